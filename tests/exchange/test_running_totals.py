"""Totals that nothing labels are never added up in silence, and honest scores are hardly ever refused."""

import json
import random
from itertools import accumulate

import pytest

from inkscore.cli.main import main
from inkscore.exchange.spreadsheets.findings import Ambiguous
from inkscore.exchange.spreadsheets.sheet_csv import sheet_csv
from inkscore.games.errors import Refused
from inkscore.games.people import by_id
from tests.exchange.support import SPREADSHEETS, read, totals_of, understood
from tests.sheet.games import sheet

RISING = [(10, 5), (30, 12), (35, 42), (60, 50), (82, 77)]
SCORES = {
    "even": lambda chance: chance.randint(0, 40),
    "signed": lambda chance: chance.randint(-40, 90),
    "small": lambda chance: chance.randint(0, 5),
    "skewed": lambda chance: int(chance.lognormvariate(3, 0.55)),
    "often none": lambda chance: 50 * chance.randint(6, 30) * (chance.random() < 0.7),
}


def csv(rows, labels=None):
    names = ["Ada", "Bo", "Cy", "Dee", "Eli"][: len(rows[0])]
    table = [names, *rows]
    if labels:
        table = [[label, *row] for label, row in zip(["Round", *labels], table, strict=False)]
    return "\n".join(",".join(map(str, row)) for row in table)


def numbered(rows):
    return csv(rows, range(1, len(rows) + 1))


def is_refused(text):
    try:
        read(text)
    except Refused:
        return True
    return False


def names_running(text):
    try:
        choices = [choice for remark in understood(text).remarks for choice in remark.choices]
    except Ambiguous as doubt:
        choices = doubt.choices
    return any(choice.mapping.running for choice in choices)


def games(kind, fewest=3):
    chance = random.Random(kind)
    for _ in range(200):
        players, rounds = chance.randint(2, 5), chance.randint(fewest, 12)
        yield [[SCORES[kind](chance) for _ in range(players)] for _ in range(rounds)]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Round,Ada,Bo/1,10,5/2,20,7/3,9,9/,40,21", 5),
        ("Round,Ada,Bo/1,10,5/2,20,7/3,9,9/,40,22", 5),
        ("Round,Ada,Bo/,39,22/1,10,5/2,20,7/3,9,9", 2),
        ("Ada,Bo/10,5/20,7/9,9/14,22/31,8/85,51", 7),
        ("Ada,Bo/10,5/20,7/30,12/5,30/35,42/15,8/50,51/10,10/60,61", 8),
    ],
)
def test_a_row_of_totals_with_a_slip_is_refused(text, line):
    with pytest.raises(Refused, match=f"line {line}, column A: this row is nearly the totals"):
        read(text.replace("/", "\n"))


def test_no_empty_cell_turns_totals_into_rounds():
    rows = [line.split(",") for line in (SPREADSHEETS / "running-total-rows.csv").read_text().split()[1:]]
    for line, row in enumerate(rows):
        for seat in range(2):
            emptied = [*row[:seat], "", *row[seat + 1 :]]
            text = csv([*rows[:line], emptied, *rows[line + 1 :]])
            assert is_refused(text), (line, seat)


@pytest.mark.parametrize(
    "rows",
    [
        RISING,
        [*RISING, (70, 90), (95, 104), (120, 111), (131, 140), (150, 162)],
        [(441, 456), (396, 371), (311, 345), (251, 245), (170, 200)],
        [(1040, 980, 980), (1100, 950, 950), (1080, 1010, 910), (1150, 990, 860), (1190, 970, 840)],
        [(25, ""), ("", 31), (47, ""), ("", 58), (80, ""), ("", 71), (104, "")],
    ],
)
def test_totals_so_far_are_not_added_up_in_silence(rows):
    assert names_running(numbered(rows))
    last = [next(figure for figure in reversed(column) if figure != "") for column in zip(*rows, strict=True)]
    assert list(totals_of(read(numbered(rows), running=True))[0].values()) == last


def test_rounds_that_rise_are_read_once_the_file_or_the_user_says_so():
    expected = [{"Ada": 217, "Bo": 186}]
    _, game, *people = sheet(RISING, names=("Ada", "Bo"))
    assert totals_of(read(sheet_csv(by_id(people), game))) == expected
    assert totals_of(read(f"{numbered(RISING)}\nTotal,217,186")) == expected
    history = read(numbered(RISING), players=("Ada", "Bo"))
    assert totals_of(history) == expected
    assert "the totals so far" in str(understood(numbered(RISING), players=("Ada", "Bo")).remarks[0].text)


@pytest.mark.long
@pytest.mark.parametrize("kind", SCORES)
def test_honest_games_are_hardly_ever_refused(kind):
    assert sum(is_refused(form(rows)) for rows in games(kind) for form in (csv, numbered)) <= 4


@pytest.mark.parametrize("kind", SCORES)
@pytest.mark.long
def test_their_running_totals_are_refused_or_reported(kind):
    sheets = (list(zip(*map(accumulate, zip(*rows, strict=True)), strict=True)) for rows in games(kind, 7))
    assert sum(names_running(numbered(rows)) for rows in sheets) >= 195


def test_a_sheets_own_subtotals_are_not_added_up():
    rounds = [(57, -55, 20, 85), (40, 95, 0, 35), (110, 15, -25, 60), (25, 70, 105, -10)]
    so_far = list(zip(*map(accumulate, zip(*rounds, strict=True)), strict=True))
    with pytest.raises(Ambiguous, match="may be the totals so far"):
        read(csv([*so_far, (277, "", 112, "")]))
    paper = [rounds[0], *(row for pair in zip(rounds[1:], so_far[1:], strict=True) for row in pair)]
    assert tuple(totals_of(read(csv(paper)))[0].values()) == so_far[-1]


def test_json_comes_with_the_report(capsys):
    assert main(["score", str(SPREADSHEETS / "max-and-min-rows.csv"), "--json"]) == 0
    printed = capsys.readouterr()
    assert set(json.loads(printed.out)) == {"kind", "players", "rounds", "leaders"}
    assert printed.err.startswith("These rows are left out: “Max” and “Min”.")
