"""Exports to read: text, pictures and PDFs. Another program, Poppler, reads the PDFs."""

import io
import subprocess
from types import SimpleNamespace

import pytest
from PIL import Image

from inkscore.exchange import exporting
from inkscore.exchange.documents import picture, sheet_report
from inkscore.games.people import guest, team_of
from inkscore.games.sheet import moves
from inkscore.games.sheet.model import ASIDE, Rules, Spot
from inkscore.ink.painter import paint
from tests.exchange.support import club_night, finished, holding, rummy
from tests.sheet.games import HEARTS, RUMMY, TO_100, sheet
from tests.support.rule_sets import RULE_SETS
from tests.support.system import needs

TWO = "Ada", "Bo"


def subject_of(rivalry, game, *people):
    return exporting.subject_of(holding(rivalry, game, *people), exporting.Pick(rivalry, game))


def text_of(subject):
    return exporting.made(subject, "text").decode()


def poppler(program, subject, *options):
    command = [needs(program, "poppler-utils"), *options, "-", *(["-"] if program == "pdftotext" else [])]
    done = subprocess.run(command, input=exporting.made(subject, "pdf"), capture_output=True, check=True)
    assert not done.stderr
    return done.stdout.decode()


def pdf_pages(subject):
    """Each page's lines, with single spaces."""
    pages = poppler("pdftotext", subject, "-layout", "-enc", "UTF-8").split("\f")[:-1]
    return [[" ".join(line.split()) for line in page.splitlines() if line.strip()] for page in pages]


@pytest.fixture
def pictured(monkeypatch):
    """The texts in a subject's picture."""

    def pictured(subject):
        texts = []

        def noting(scene, edges):
            texts.extend(text.text for text in scene.texts())
            assert all(text.box.right <= edges[2] and text.box.bottom <= edges[3] for text in scene.texts())
            return paint(scene, edges)

        monkeypatch.setattr(picture, "paint", noting)
        exporting.made(subject, "png")
        return texts

    return pictured


def marathon(names, rounds, score):
    return subject_of(*sheet([(score,) * len(names)] * rounds, names=names, name="Marathon"))


def spades():
    rules = RULE_SETS["Spades"]._replace(round_names=("Warm-up",))
    rivalry, game, *_ = sheet([(71, -40), (52, 63)], rules=rules, names=TWO, name="Spades")
    people = sheet()[2:]
    for spot, bid in ((0, 0), 7), ((0, 1), 4), ((1, 0), 5), ((1, 1), 6):
        game = moves.set_figure(game, Spot(*spot, ask=ASIDE), bid * 100)
    sides = team_of(people[::2], "Owls"), team_of(people[1::2])
    return rivalry._replace(sides=sides), game._replace(sides=sides), *people


def quiz():
    rivalry, game, *_ = sheet(
        [[at / 2 for at in range(30)], [0.1] * 30, [0.2] * 30], names=map(str, range(30))
    )
    sides = tuple(guest(f"The Very Long Team Name {at}") for at in range(1, 31))
    return rivalry._replace(name="Quiz", sides=sides), game._replace(sides=sides, rules=Rules(compact=True))


def won_without_scores():
    rivalry, game, *people = sheet(names=TWO)
    sides = (team_of(people),)
    return rivalry._replace(game_id=None), finished(game._replace(sides=sides, rows=()), 0), *people


def played(name, *rows):
    return sheet(rows, rules=RULE_SETS[name], names=TWO, name=name)


FEATURES = {
    "teams, side figures and named rounds": (
        spades,
        ["Owls", "Ada & Cy", "Bo & Dee", "Warm-up", "Bid 7", "Bid 11"],
    ),
    "thirty columns of decimals": (quiz, ["Name 30", "14.8", "0.3"]),
    "computed rows": (
        lambda: played("Yahtzee", *[(3 * face, face) for face in range(1, 7)]),
        ["63", "35", "98", "21"],
    ),
    "a bust": (lambda: played("Darts 501", (461, 100), (60, 100)), ["bust 60", "40", "301", "down from 501"]),
    "money": (
        lambda: played("Poker", (20, 20), (32.1, 7.9)),
        ["−20.00", "32.10", "$12.10", "−$12.10", "Bo pays Ada $12.10"],
    ),
    "a result without scores": (won_without_scores, ["Ada & Bo won"]),
}


@pytest.mark.parametrize("feature", FEATURES)
def test_every_export_shows(feature, pictured):
    make, wanted = FEATURES[feature]
    subject = subject_of(*make())
    pdf = " ".join(poppler("pdftotext", subject, "-raw", "-enc", "UTF-8").split())
    for shown in text_of(subject), " ".join(pictured(subject)), pdf:
        assert [text for text in wanted if text not in shown] == []


def test_a_message_has_the_ranking_and_the_rounds():
    rivalry, game, *others = rummy()
    game = moves.set_figure(game, Spot(1, 1), None)._replace(note="Close")
    assert text_of(subject_of(rivalry, game, *others)) == (
        "Rummy\nGame 1 · finished · highest wins · 2025-06-15\nAda won.\nClose\n\n"
        "1. Ada 97\n2. Bo −55\n\nAda / Bo\nRound 1: 57 / −55\nRound 2: 40 / –\n"
    )


def test_a_long_games_message_still_adds_up():
    lines = text_of(marathon(TWO, 100, 0.1)).splitlines()
    assert lines[-41:-39] == ["60 earlier rows: 6 / 6", "Round 61: 0.1 / 0.1"]


def test_a_picture_shows_the_sheet(pictured):
    shown = pictured(subject_of(*sheet(HEARTS, rules=TO_100)))
    assert shown[-6:] == ["Total", "63", "101", "48", "48", "Cy and Dee share the lead. The game is over."]
    assert (shown.count("Subtotal"), shown.count("eliminated")) == (6, 1)


def test_the_tally_in_each_format(pictured):
    rivalry, first, *others = rummy()
    ignored = first._replace(id="ignored", number=3, counted=False)
    subject = exporting.subject_of(
        holding(rivalry, first, ignored, *others), exporting.Pick(rivalry, is_all=True)
    )
    assert text_of(subject) == "Rummy\nTally · 1 game\n\nAda: won 1 of 1\nBo: won 0 of 1\n"
    assert exporting.made(subject, "csv").decode("utf-8-sig") == "Player,Won,Played\r\nAda,1,1\r\nBo,0,1\r\n"
    assert pictured(subject)[2:] == ["Player", "Won", "Played", "Ada", "1", "1", "Bo", "0", "1"]
    assert pdf_pages(subject)[0][2:5] == ["Player Won Played", "Ada 1 1", "Bo 0 1"]


def test_the_tally_of_a_money_game_has_each_players_sum(pictured):
    rivalry, game, *people = played("Poker", (20, 20), (32.1, 7.9))
    records = holding(rivalry._replace(game_id=None), finished(game, 0), *people)
    subject = exporting.subject_of(records, exporting.Pick(rivalry, is_all=True))
    assert text_of(subject).endswith("Money\nAda +$12.10\nBo −$12.10\n")
    assert exporting.made(subject, "csv").endswith(b"Player,Money\r\nAda,12.10\r\nBo,-12.10\r\n")
    assert pictured(subject)[-4:] == ["Ada", "+$12.10", "Bo", "−$12.10"]


def evening(name="Tuesday club"):
    night = club_night(name)
    return exporting.subject_of(holding(*night), exporting.Pick(night[0]))


GOLDEN = {
    "rummy": lambda: subject_of(
        *sheet(RUMMY[:-1], RUMMY[-1], names=("Ada", "Bo", "Cy", "Zoë"), name="Rummy")
    ),
    "spades": lambda: subject_of(*spades()),
    "club-night": evening,
}


@pytest.mark.parametrize("name", GOLDEN)
def test_golden(golden, name):
    content = exporting.made(GOLDEN[name](), "png")
    glass = Image.open(io.BytesIO(content)).point(lambda grey: round(grey / 17) * 17)
    golden(SimpleNamespace(glass=glass, records=holding()), f"export-{name}")


def test_a_long_game_has_a_subtotal_every_ten_rounds():
    listing = marathon(TWO, 105, 1).document().parts[0]
    assert [line.cells[1] for line in listing.lines if line.kind == "sum"][-3:] == ["90", "100", "105"]


def test_a_long_games_picture_shows_its_end_and_says_so(pictured):
    shown = pictured(marathon(TWO, 100, 1))
    assert shown[4:8] == ["Round 61", "1", "1", "Subtotal"]
    assert shown[-5:-1] == ["Total", "100", "100", "Not shown: 60 earlier rows. The PDF has all."]


def test_every_page_has_the_names_and_no_figure_is_lost_or_cut():
    pages = pdf_pages(marathon(tuple(f"{letter}ω Amadeus" for letter in "ABCDEFGHIJ"), 25, -999_999_999.99))
    assert len(pages) > 2
    for number, lines in enumerate(pages, 1):
        assert "Jω" in " ".join(lines)
        assert lines[-1] == f"Marathon Page {number} of {len(pages)}"
        assert next(line for line in lines if line.startswith(("Round", "Subtotal"))).startswith("Round")
    words = " ".join(line for lines in pages for line in lines).split()
    assert (words.count("−999999999.99"), words.count("−24999999999.75")) == (250, 10)


def test_a_pdf_is_a4_with_its_title_and_its_own_fonts():
    subject = evening("Zoë’s (club)")
    info = " ".join(poppler("pdfinfo", subject, "-enc", "UTF-8").split())
    assert all(fact in info for fact in ("Title: Zoë’s (club)", "(A4)"))
    fonts = poppler("pdffonts", subject).splitlines()[2:]
    assert len(fonts) == 2 and all("IBMPlexSans" in line and "yes yes yes" in line for line in fonts)
    assert pdf_pages(subject)[0][0] == "Zoë’s (club)"


def test_a_long_pdf_is_small_and_tells_how_far_it_has_got():
    subject = marathon(("Ada", "Bo", "Cy", "Dee"), 1000, 57)
    assert len(exporting.made(subject, "pdf")) < 200_000
    assert [words.split()[1] for words in exporting.making(subject, "pdf")] == ["20", "40"]


def test_a_cell_shows_its_bust_beside_its_side_figure():
    rules = Rules(ending="target", goal=50_00, exact=True, aside="Darts")
    _, game, *people = sheet([(60, 20)], rules=rules, names=TWO)
    game = moves.set_figure(game, Spot(0, 0, ASIDE), 3_00)
    text = sheet_report.as_text({person.id: person for person in people}, "Darts", game)
    assert "0 (bust 60, Darts 3) / 20" in text
