import io
import subprocess
from types import SimpleNamespace

import pytest
from PIL import Image, ImageChops

from inkscore.exchange import chouette_statement, pages, sheet_report
from inkscore.exchange.exporting import export_game, export_session
from inkscore.exchange.importing import read_file
from inkscore.exchange.pdf import write_pdf
from inkscore.games import sheet
from inkscore.games.model import Rules
from inkscore.ink.painter import paint
from tests.exchange.support import NOW, club_night, holding, rummy, with_rounds
from tests.support.system import EXAMPLES, needs


@pytest.fixture
def scenes(monkeypatch):
    """Each page that gets painted or printed, with its edges."""
    painted = []

    def noting(scene, edges):
        painted.append((scene, edges))
        return paint(scene, edges)

    def noting_pages(title, scenes, count, size, dpi):
        painted.extend((scene, (0, 0, *size)) for scene in scenes)
        return write_pdf(title, [scene for scene, _ in painted], count, size, dpi)

    monkeypatch.setattr(pages, "paint", noting)
    monkeypatch.setattr(pages, "write_pdf", noting_pages)
    return painted


def texts(scene):
    return [each.text for each in scene.texts()]


def long_game(players, rounds, score):
    rivalry, game = sheet.new_rivalry("Marathon", players, Rules(), NOW)
    return sheet_report.as_document(rivalry, with_rounds(game, *[(score,) * len(players)] * rounds))


def test_a_message_has_the_ranking_and_the_rounds():
    rivalry, game, _ = rummy()
    assert sheet_report.as_text(rivalry, sheet.set_score(game, 1, 1, None)._replace(note="Close")) == (
        "Rummy\nGame 1 · highest wins · 2025-06-15\nAda won.\nClose\n\n"
        "1. Ada 97\n2. Bo −55\n\nAda / Bo\nRound 1: 57 / −55\nRound 2: 40 / –\n"
    )


def test_a_long_games_message_still_adds_up():
    rivalry, game = sheet.new_rivalry("Marathon", ("Ada", "Bo"), Rules(), NOW)
    lines = sheet_report.as_text(rivalry, with_rounds(game, *[(1, 2)] * 100)).splitlines()
    assert lines[-41:-39] == ["60 earlier rows: 60 / 120", "Round 61: 1 / 2"]


def test_a_picture_shows_the_sheet(scenes):
    found = read_file(EXAMPLES / "hearts.csv", NOW, Rules(True, "limit", 100))
    picture = Image.open(io.BytesIO(pages.as_png(sheet_report.as_document(*found))))
    assert (picture.format, picture.mode, picture.width) == ("PNG", "L", 1404)
    shown = texts(scenes[0][0])
    assert shown[-6:] == ["Total", "63", "101", "48", "48", "Cy and Dee share the lead."]
    assert (shown.count("Subtotal"), shown.count("eliminated")) == (6, 1)


@pytest.mark.parametrize("name", ["rummy.csv", "club-night.chouette"])
def test_golden(golden, name):
    found = read_file(EXAMPLES / name, NOW, Rules(), "Rummy" if name.endswith("csv") else "Tuesday club")
    content = export_game(*found, "png") if name.endswith("csv") else export_session(found, "png")
    glass = Image.open(io.BytesIO(content)).point(lambda grey: round(grey / 17) * 17)
    golden(SimpleNamespace(glass=glass, records=holding()), f"export-{name.partition('.')[0]}")


def test_a_long_game_has_a_subtotal_every_ten_rounds():
    (table, _) = long_game(("Ada", "Bo"), 105, 1).parts
    assert [line.cells[1] for line in table.lines if line.kind == "sum"][-3:] == ["90", "100", "105"]


def test_named_rows_have_one_total(scenes):
    rivalry, game = sheet.new_rivalry("Birds", ("Ada", "Bo"), Rules(row_names=("Eggs", "Food", "Cards")), NOW)
    pages.as_png(sheet_report.as_document(rivalry, sheet.set_score(game, 1, 0, 4)))
    assert texts(scenes[0][0])[4:-1] == ["Eggs", "Food", "4", "Cards", "Total", "4"]


def test_a_long_games_picture_shows_its_end_and_says_so(scenes):
    pages.as_png(long_game(("Ada", "Bo"), 100, 1))
    shown = texts(scenes[0][0])
    assert shown[4:8] == ["Round 61", "1", "1", "Subtotal"]
    assert shown[-5:-1] == ["Total", "100", "100", "Not shown: 60 earlier rows. The PDF has all."]


def test_every_page_has_the_names_and_no_figure_is_lost_or_cut(scenes):
    players = tuple(f"{letter} Wolfgang Amadeus" for letter in "ABCDEFGHIJ")
    pages.as_pdf(long_game(players, 25, -999_999))
    assert len(scenes) > 2
    for number, (scene, (_, _, width, height)) in enumerate(scenes, 1):
        shown = texts(scene)
        assert sum(text.startswith("J Wolf") for text in shown) == 1
        assert shown[-1] == f"Page {number} of {len(scenes)}"
        assert next(text for text in shown if text.startswith(("Round", "Subtotal"))).startswith("Round")
        assert all(text.box.right < width and text.box.bottom < height for text in scene.texts())
    everything = [text for scene, _ in scenes for text in texts(scene)]
    assert (everything.count("−999999"), everything.count("−24999975")) == (250, 10)


def test_another_program_reads_the_pdf_as_it_was_painted(scenes, tmp_path):
    document = chouette_statement.as_document(club_night("Zoë’s (club)"))
    (tmp_path / "a.pdf").write_bytes(pages.as_pdf(document._replace(parts=document.parts * 2)))
    info = subprocess.run(
        [needs("pdfinfo", "poppler-utils"), "-enc", "UTF-8", "a.pdf"], cwd=tmp_path, capture_output=True
    )
    words = " ".join(info.stdout.decode().split())
    assert not info.stderr
    assert all(fact in words for fact in ("Title: Zoë’s (club)", "Pages: 2", "(A4)"))
    subprocess.run(["pdftoppm", "-gray", "-r", "600", "a.pdf", "page"], cwd=tmp_path, check=True)
    for path, (scene, edges) in zip(sorted(tmp_path.glob("page-*")), scenes, strict=True):
        # The two round edges differently, so they are compared in squares of half a millimetre.
        read, painted = Image.open(path), paint(scene, edges)
        read = read.crop((0, read.height - painted.height, painted.width - 8, read.height)).reduce(12)
        painted = painted.crop((0, 0, painted.width - 8, painted.height)).reduce(12)
        assert ImageChops.difference(read, painted).getextrema()[1] < 80


def test_a_long_games_pdf_is_small():
    assert len(pages.as_pdf(long_game(("Ada", "Bo", "Cy", "Dee"), 300, 57))) < 400_000
