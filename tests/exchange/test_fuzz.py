"""Damaged files are read or refused in one line, and sound ones are read."""

import json
import random

import pytest

from inkscore.exchange.backup.reading import read_backup
from inkscore.exchange.backup.writing import write_backup
from inkscore.exchange.histories.bgg import read_bgg
from inkscore.exchange.histories.bgstats import read_bgstats
from inkscore.exchange.spreadsheets.cells import Notation, points_in
from inkscore.exchange.spreadsheets.sheet_csv import sheet_csv
from inkscore.games.errors import Refused
from inkscore.games.figures import MAX_SCORE
from inkscore.games.people import by_id
from inkscore.wording.formats import plain_figure
from tests.exchange.support import HISTORIES, NOW, SPREADSHEETS, bring_in, holding, read, totals_of
from tests.sheet.games import PLAIN, TO_100
from tests.support.mangling import mangled_bytes, mangled_json, mangled_text
from tests.support.system import EXAMPLES, cases

NOTATIONS = Notation("", ","), Notation("", "."), Notation(), Notation(".", ","), Notation(",", ".")


def test_every_figure_that_we_write_is_read():
    chance = random.Random(0)
    for _ in range(3000):
        score = chance.randint(-MAX_SCORE, MAX_SCORE) // 10 ** chance.randint(0, 10)
        text = plain_figure(score).replace(".", chance.choice(".,"))
        assert points_in(text, chance.choice(NOTATIONS)) == score


def test_a_cell_keeps_its_digits_and_its_sign():
    chance, accepted = random.Random(1), 0
    for _ in range(10_000):
        cell = "".join(chance.choices("0019.,'’ -−+()eE٣²$", k=chance.randint(1, 7)))
        try:
            value = points_in(cell, chance.choice(NOTATIONS))
        except Refused:
            continue
        accepted += 1
        digits = "".join(str(int(character)) for character in cell if character.isdecimal())
        assert "e" in cell.lower() or str(abs(value)).strip("0") == digits.strip("0"), cell
        assert value <= 0 if set(cell) & set("-−(") else value >= 0, cell
    assert accepted > 500


def can_be_kept(history):
    """It goes into a store, and from there through a backup, whose reader checks every value."""
    records = holding()
    bring_in(records, history)
    read_backup(write_backup(records), NOW)


@pytest.mark.long
def test_sheets():
    chance, accepted = random.Random(2), 0
    samples = [path.read_bytes() for path in (*sorted(SPREADSHEETS.glob("*.csv")), EXAMPLES / "rummy.csv")]
    samples += [b"Title\n;Ada;Bo\nBirds;1,5;2\nEggs;1440;\nTotal;1441,5;2\n", b"Ada\tBo\n1\t2"]
    for _ in range(1500):
        content = mangled_bytes(chance.choice(samples), chance)
        try:
            history = read(content, chance.choice((PLAIN, TO_100)))
        except Refused as problem:
            assert len(str(problem).splitlines()) == 1, content
            continue
        accepted += 1
        if any(row.scores.count(None) < len(row.scores) for row in history.games[0].rows):
            again = read(sheet_csv(by_id(history.people), history.games[0]))
            assert totals_of(again) == totals_of(history)[:1], content
        can_be_kept(history)
    assert accepted > 300


@pytest.mark.parametrize("name", ["bgstats-sample.json", "bgg-plays-sample.xml"])
def test_histories(name):
    chance, content, accepted = random.Random(3), (HISTORIES / name).read_bytes(), 0
    for _ in range(cases(150)):
        try:
            if name.endswith(".json"):
                history = read_bgstats(json.loads(json.dumps(mangled_json(content, chance))))
            else:
                history = read_bgg(mangled_text(content.decode(), chance))
        except Refused as problem:
            assert len(str(problem).splitlines()) == 1
            continue
        accepted += 1
        can_be_kept(history)
    assert accepted > cases(5)
