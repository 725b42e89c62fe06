"""One game with its players across the top, as people save and type it, and as we write it."""

from itertools import permutations
from typing import NamedTuple

import pytest
from hypothesis import given, settings

from inkscore.exchange.spreadsheets.sheet_csv import sheet_csv
from inkscore.games.errors import Refused
from inkscore.games.people import by_id, names_of, team_of
from inkscore.games.sheet import moves
from inkscore.games.sheet.model import ASIDE, MAX_ROUNDS, Rules, Spot
from inkscore.games.sheet.totals import counted_rows, has_score, totals
from tests.exchange import support
from tests.exchange.support import finished, played
from tests.sheet.games import TO_100 as LIMIT
from tests.sheet.games import scores, sheet
from tests.support.rule_sets import RULE_SETS
from tests.support.system import cases

CLEAN = "Ada,Zoë\n57,-55\n40,1440\n"


class Found(NamedTuple):
    names: tuple
    rules: Rules
    rows: tuple


def read(text, rules=Rules()):  # noqa: B008
    history = support.read(text, rules)
    (game,) = history.games
    return Found(names_of(by_id(history.people), game.sides), game.rules, game.rows)


def figures(text, rules=Rules()):  # noqa: B008
    return [list(row) for row in scores(read(text, rules))]


def row_names(found):
    return tuple(spec.name for spec in found.rules.rows)


def written(rivalry, game, *people):
    return sheet_csv(by_id(people), game).decode("utf-8-sig")


def test_a_full_last_row_is_finalized_and_a_new_round_opens():
    assert read(CLEAN).names == ("Ada", "Zoë")
    assert figures(CLEAN) == [[57, -55], [40, 1440], [None, None]]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ",\t"),
        CLEAN.replace(",", " ,  "),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\r\n"),
        CLEAN.replace("\n", ",,\n,,,\n"),
        CLEAN.rstrip(),
        CLEAN + "\x1a",
        "\x85\ufeff" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        '"SEP=|"\r\n' + CLEAN.replace(",", "|"),
        "Friday rummy\n" + CLEAN,
        f"```csv\n{CLEAN}-----\n```",
        ",Ada,Zoë\n1,57,-55\nTea break\n2,40,1440\nScored by Bo\n",
        "2024\n" + CLEAN,
        "Rummy; at Ada's\n\n" + CLEAN,
        "Rummy, Friday, at Ada's\n\n" + CLEAN,
        "Rummy, March 3, 2024\n" + CLEAN,
        "Game:,7\n" + CLEAN,
        '"Rummy\nnight",\n' + CLEAN,
        "Rummy, Friday\nScored by Bo, in ink\nAda;Zoë\n57,0;-55,0\n40,0;1.440,0\n",
        ",,Ada,,Zoë\n,,57,,-55\n,,40,,1440\n",
        '"Ada","Zoë"\n"57","-55"\n "40" ,"1,440"\n',
        "Ada,Zoë\n+57,−55\n40.0,1.440\n",
        "Ada;Zoë\n057;(55)\n40,00;1\xa0440\n",
        "Ada,Zoë\n5.7E+01,'-55\n\u200b40,1'440\n",
        *(
            f"{title},Ada,Zoë\n1,57,-55\n2,40,1440\n"
            for title in ("", "#", "ROUND", "hand", "Runde", "Manche", "Nr.")
        ),
        "Ronda,Ada,Zoë\n1,57,-55\n2,40,1440\n",
        "When,Ada,Zoë\nMonday,57,-55\nTuesday,40,1440\n",
        "Played,Ada,Zoë\n1.3.2024,57,-55\n8.3.2024,40,1440\n",
        "Label,Ada,Zoë\n1st,57,-55\n2nd,40,1440\n",
        ",Ada,Zoë\nRound 1,57,-55\nFinal,40,1440\n",
        "Who dealt,Ada,Zoë\nAda,57,-55\nZoë,40,1440\n",
        ",Round,Ada,Zoë\n0,1,57,-55\n1,2,40,1440\n",
        "Ada,Zoë,Total,Notes\n57,-55,2,close\n40,1440,1480,\n",
        "Round,Ada,Zoë\n1,57,-55\nsubtotal,57,-55\n2,40,1440\nSubtotal,40,1440\nTOTAL:,97,1385\n",
        "Round,Ada,Zoë\nTotal,97,1385\n1,57,-55\n2,40,1440\n",
        "Round,Ada,Zoë\n1,57,-55\n2,40,1440\n3,,\n4,,\nTotal,97,\n",
        "Round,Ada,Zoë\n1,57,-55\n2,40,1440\nFinal score,97,1385\nAverage,48.5,692.5\nRank,2,1\n",
        "Runda;Ada;Zoë\n1;57;-55\n2;40;1440\nRazem;97;1385\n",
        "index,Ada,Zoë\n0,57,-55\n1,40,1440\n",
        "Rummy, Friday, at Ada's\nRound,Ada,Zoë\n1,57,-55\n2,40,1440\n",
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        b"\xfe\xff" + CLEAN.encode("utf-16-be"),
    ],
)
def test_every_ordinary_form_reads_as_the_clean_file(text):
    assert read(text) == read(CLEAN)


@pytest.mark.parametrize("header", ["Ü\tRenée\tÑu", "Þór\tAna\tBo", "É\tИван\tÉé", "coding: cp1252\tZoë\t€"])
def test_utf_8_is_never_mistaken_for_windows_1252(header):
    assert read(f"{header}\n+3\t−5\t1.440\n").names == tuple(header.split("\t"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_short_accented_names_come_through_each_encoding(encoding):
    for names in permutations(("Ü", "Éé", "Šárka", "€", "D’Arcy", "Øy", "Bo"), 2):
        assert read(f"{';'.join(names)}\n1\xa0440;5\n".encode(encoding)).names == names


@pytest.mark.parametrize(
    ("row", "first"),
    [
        ('Ada,Bo\n"1,000",2', [1000, 2]),
        ("Ada;Bo\n1.000;2", [1000, 2]),
        ("Ada;Bo\n1.125;2", [1125, 2]),
        ("Ada,Bo\n1.125,2\n850,7", [1125, 2]),
        ("Ada,Bo\n1.125,2\n7,1.250.000", [1125, 2]),
        ("Ada\tBo\n1,440\t1.440", [1440, 1440]),
        ("Ada;Bo\n1,000.00;1.000,00", [1000, 1000]),
        ("Ada;Bo\n0.000;-999999", [0, -999999]),
        ("Ada,Bo\n12.5,0.500", [12.5, 0.5]),
        ("Ada;Bo\n1,25;1.000,75", [1.25, 1000.75]),
        ("Ada,Bo\n2.5,1.250", [2.5, 1.25]),
        ("Ada,Bo\n0.30000000000000004,-0.09999999999999998", [0.3, -0.1]),
        ("Ada;Bo;Cy\n-$12.50;($3);4 €", [-12.5, -3, 4]),
        ("Ada,Bo,Cy\n-,2,—", [None, 2, None]),
        ("Round,Ada\n1,2", [2]),
        ("Ronda,Bo\n12,5", [12, 5]),
        ("Ada,Bo\n1,5\n2,5\n3,5", [1, 5]),
        ("Round,Ada,Bo\n1,1,5\n2,2,5\n3,3,5\n4,4,5", [1, 5]),
        ('"Smith, A";"Jones, B"\n1;2', [1, 2]),
        ("Smith, A;Jones, B\n1;2", [1, 2]),
    ],
)
def test_first_round(row, first):
    assert figures(row)[0] == first


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ada,Bo\n1.000,2", "line 2, column A: .*“1.000” could be 1 or 1000"),
        ("Ada;Bo\n1;2,000", "line 2, column B: .*could be 2 or 2000"),
        ("Ada\tBo\n1,000\t2", "could be 1 or 1000"),
        ("Round,Ada,Bo\n1,1.125,5\n2,2.375,7", "line 2, column B: .*could be 1.125 or 1125"),
        ("Round,Ada,Bo\n1,1.250,5\n2,2.750,7", "line 2, column B: .*could be 1.25 or 1250"),
        ("Ada;Bo\n1,125;5\n2;7", "line 2, column A: .*could be 1.125 or 1125"),
        ("Ada,Bo\n12.500,7", "could be 12.5 or 12500"),
        ("Ada,Bo\n1.5,2\n\n\n3,12.125", "line 5, column B: under “Bo”, “12.125” .* two decimals at most"),
        ("Ada,Bo\n0.001,2", "two decimals"),
        ("Ada,Bo\n1,abc", "line 2, column B: .*“abc” is not a score"),
        ("Ada,Bo\nabc,1\nxyz,2", "line 2, column A: .*“abc” is not a score"),
        ("Ada,Bo,Cy\n1,2,#REF!\n3,4,#REF!", "line 2, column C: .*not a score"),
        ("Ada,Bo\n1.23E+05,2", "rounded"),
        ("Ada,Bo,Cy\n12 pts,2,3\n5 pts,3,4", "line 2, column A: .*not a score"),
        ("Ada,Bo,Cy\n1O,2,3\n4,5,6", "line 2, column A: .*“1O” is not a score"),
        ("Ada,Bo\n1,2\n1,2,3,4", "line 3, column C: “3” has no name above it"),
        ("Ada,Bo\n1,1000000000", "nine digits"),
        ("Ada,Bo\n1," + "9" * 5000, "not a score"),
        ("Ada,ADA\n1,2", "line 1, column B: the name “ADA” is repeated"),
        ("1,2\n3,4", "line 1, column A: “1” is a number"),
        ("Rummy\nAda,2,Cy\n3,4,5", "line 2, column B: “2” is a number"),
        ("Ada,Bo,Cy\n1,0,0\n2,0,0\n3,0,0\n4,0,0", "line 1, column A: “Ada” counts in steps of 1"),
        ("Round,Ada,Bo\n1,1,2\nTotal,1,3", "line 3, column C: the total for Bo is 3, but .* 2"),
        ("Round,Ada,Bo\n1,1,2\nSubtotal,1,2\n2,5,5\nTotal,5,5", "line 5, column B"),
        ("Round,Ada,Bo\n1,1,2\n2,3,4\n,4,6", "line 4, column A: this row equals the totals"),
        ("Runde;Ada;Bo\n1;1;2\n2;3;4\nEndstand;4;6", "line 4, column A: this row equals the totals"),
        ("#,Ada,Bo\n1,1,2\n2,3,4\nSo far,4,6\n3,1,1", "line 4, column A: this row equals the totals"),
        ("Ada,Bo\n5,6\n7,8\n3,3\n15,17", "line 5, column A: this row equals the totals"),
        ("Round,Ada,Bo\n1,1,2\nTotal,1,2\nOwes,3,0", "line 4, column A: “Owes” is under the rounds"),
        ("Dealer,Ada,Bo\n21,5,6", "line 1, column A: “Dealer” holds numbers"),
        ("Round 1,Round 2\n1,2\n4,5", "line 1, column A: “Round 1” is a round"),
        ("Ada,Bo,Total\n1,2,4", "line 2, column C: the row's total is 4"),
        ("Round,Ada,Bo\nx,x,x\n1,1,2", "line 2, column B: .*“x” is not a score"),
        ("Rummy, Friday\nAda,Bo\n1,2", "line 2, column A: .*“Ada” is not a score"),
        ('Ada,"Bo\n1,2\n', "line 1: a quotation mark is never closed"),
        ("Ada\n1\n2", "two or more names"),
        (
            ",".join(f"Player {number}" for number in range(31)),
            "column AE: .*1 to 30 players, and this one has 31",
        ),
        ("Ada," + "B" * 61, "line 1, column B: .*1 to 60 characters"),
        (",,\n;;\n", "two or more names"),
        (b"PK\3\4\0\0", "not text"),
        (b"Ada,\x81\x8d\n", "not text"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_refused_with_its_place(text, message):
    with pytest.raises(Refused, match=message):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "Ada,Bo\n1,2\n3,4\n4,6",
        "Round,Ada,Bo\n1,1,2\n2,3,4\n3,4,6",
        "Category,Ada,Bo\nEggs,1,2\nFood,3,4\nCards,4,6",
        ",Ada,Bo\nEggs,1,2\nFood,3,4\nCards,4,6\nTotal,8,12",
        ",Ada,Bo\nEggs,1,2\nFood,3,4\nTotal,4,6\nBonus,4,6\nGrand total,8,12",
    ],
)
def test_a_round_may_equal_the_totals_by_chance(text):
    assert figures(text)[:3] == [[1, 2], [3, 4], [4, 6]]


def test_a_blank_is_not_a_zero_and_a_last_row_with_one_is_the_open_round():
    assert figures("Ada,Bo,Cy\n0,,1\n2,3\n") == [[0, None, 1], [2, 3, None]]


def test_a_limit_finalizes_every_row_with_visible_zeros():
    assert figures("Ada,Bo,Cy\n0,,1\n200,3\n", LIMIT) == [[0, 0, 1], [200, 3, 0], [None] * 3]


def test_words_in_the_first_column_name_a_fixed_sheet():
    found = read(",Ada,Bo\nMilitary,6,-2\nTreasury,3,4\nScience,,\nTotal,9,2\n")
    assert row_names(found) == ("Military", "Treasury", "Science")
    assert scores(found) == [(6, -2), (3, 4), (None, None)]


def test_a_column_headed_category_names_the_rows_wherever_it_is():
    assert row_names(read("Ada,Bo,Category\n6,2,1s\n3,4,2s\n")) == ("1s", "2s")


def test_a_game_with_a_limit_has_rounds_whatever_their_labels():
    assert read(",Ada,Bo\nHearts,6,2\nQueens,3,4\n", LIMIT).rules == LIMIT


@pytest.mark.long
def test_the_longest_game_is_read_and_one_more_round_is_not():
    assert len(read("Ada,Bo\n" + "5,6\n" * MAX_ROUNDS).rows) == MAX_ROUNDS + 1
    for last in "5,6", "5,":
        with pytest.raises(Refused, match="line 10002, column A: a game holds 10,000 rounds"):
            read("Ada,Bo\n" + "5,6\n" * MAX_ROUNDS + last)


def test_the_widest_game_is_read():
    names = [f"{first}{second}" for first in "ABC" for second in "abcdefghij"]
    assert (
        read(",".join(names) + "\n" + ",".join(["999999999.99"] * 30)).rows[0].scores
        == (999_999_999_99,) * 30
    )


def test_names_stay_text_in_a_spreadsheet():
    records = sheet([(1, -2, 3, 0, 5)], names=("=A1", "+1", "-x", "@y", "Bo"))
    assert written(*records) == "Round,'=A1,'+1,'-x,'@y,Bo\r\n1,1,-2,3,0,5\r\n"


def test_a_semicolon_in_a_name_does_not_become_the_separator():
    assert read(written(*sheet(names=("Ada", "Bo;Cy")))).names == ("Ada", "Bo;Cy")


def test_a_closed_round_with_a_blank_comes_back_closed():
    records = sheet([(1, None)], names=("Ada", "Bo"))
    assert read(written(*records)).rows == records[1].rows


def test_figures_that_look_like_something_else_are_marked_as_scores():
    records = sheet([(31, 17, 48), (22, 51, 73), (9, 14, 23)], names=("Ada", "Bo", "Cy"))
    assert written(*records).startswith("Round,'Ada,'Bo,'Cy\r\n")
    assert read(written(*records)).rows == records[1].rows


@pytest.mark.parametrize("quiet", [0, 300, 1000])
def test_a_long_game_is_marked_too(quiet):
    rounds = [(0, 0, 0)] * quiet + [(at % 37, at % 23, at % 37 + at % 23) for at in range(300)]
    assert read(written(*sheet(rounds, names=("Ada", "Bo", "Cy")))).names == ("Ada", "Bo", "Cy")


def test_a_round_called_player_is_not_taken_for_the_headings():
    records = sheet([(3, 4)], rules=Rules(round_names=("Player",)), names=("Ada", "Bo"))
    assert read(written(*records)).rows == records[1].rows


def test_teams_decimals_side_figures_and_named_rounds_come_back():
    rules = Rules(aside="Bid", round_names=("Music", "Film"))
    rivalry, game, *people = sheet([(0.1, -2.25), (0.2, 7)], rules=rules, names=("Ada", "Bo"))
    people = sheet()[2:]
    game = moves.set_figure(game, Spot(0, 1, ask=ASIDE), 4_00)
    game = game._replace(sides=(team_of(people[:2]), team_of(people[2:])))
    text = written(rivalry, game, *people)
    assert text.splitlines() == [
        "Round,Ada & Bo,Ada & Bo (Bid),Cy & Dee,Cy & Dee (Bid)",
        "Music,0.1,,-2.25,4",
        "Film,0.2,,7,",
    ]
    back = support.read(text)
    assert (back.games[0].rules, back.games[0].rows) == (rules, game.rows)
    assert [person.name for person in back.people] == ["Ada", "Bo", "Cy", "Dee"]
    assert totals(back.games[0]) == (30, 475)


def test_busts_and_computed_rows_are_written_as_they_count():
    darts = sheet([(461, 100), (60, 100)], rules=RULE_SETS["Darts 501"], names=("Ada", "Bo"))
    assert written(*darts).splitlines()[::2] == ["Round,Ada,Ada (entered),Bo,Bo (entered)", "2,0,60,100,"]
    upper = [(3,), (6,), (9,), (12,), (15,), (18,)]
    text = written(*sheet(upper, rules=RULE_SETS["Yahtzee"], names=("Ada",)))
    assert [line.rpartition(",")[2] for line in text.splitlines()[7:9]] == ["63", "35"]
    assert support.totals_of(support.read(text)) == [{"Ada": 98}]


def test_a_result_without_scores_is_written_under_the_names():
    rivalry, game, *people = sheet(names=("Ada", "Bo"))
    text = written(rivalry, finished(game, 1), *people)
    assert text == "Round,Ada,Bo\r\nResult: Bo won.\r\n"
    assert read(text).names == ("Ada", "Bo")


@given(played())
@settings(max_examples=cases(200))
def test_export_then_import_gives_the_same_sheet(records):
    _, game, *people = records
    back = read(written(*records))
    assert back.names == names_of(by_id(people), game.sides)
    counting = [spec for spec in game.rules.rows if not spec.formula or spec.formula.kind != "subtotal"]
    assert row_names(back) == tuple(spec.name for spec in counting)

    def scored(rows):
        return [(row.scores, row.kind, row.asides) for row in rows if has_score([row])]

    assert scored(back.rows) == scored(counted_rows(game))
