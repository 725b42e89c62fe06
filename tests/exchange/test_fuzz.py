"""Mangled files are read or refused in one line. Whatever is read can be exported and read again."""

import random

from inkscore.exchange import exporting
from inkscore.exchange.backup import History, backup_of
from inkscore.exchange.csv_cells import whole_number
from inkscore.exchange.csv_sheet import read_sheet, sheet_csv
from inkscore.exchange.reading import decode
from inkscore.games import sheet
from inkscore.games.checks import dealer
from inkscore.games.endings import is_over
from inkscore.games.errors import Refused
from inkscore.games.model import Rules
from inkscore.games.starting_points import STARTING_POINTS
from inkscore.games.statistics import running_totals, statistics
from inkscore.games.totals import totals
from tests.exchange.mangling import accepted_backups, mangled_bytes
from tests.exchange.support import (
    NOW,
    backup_bytes,
    holding,
    merge,
)
from tests.support.system import EXAMPLES

ROUNDS = 1000


def test_cells():
    chance = random.Random(1)
    for _ in range(10 * ROUNDS):
        cell = "".join(chance.choices("0019.,'’ -−+()eE٣²", k=chance.randint(1, 7)))
        try:
            value = whole_number(cell, chance.choice(",;\t"))
        except Refused:
            continue
        digits = "".join(str(int(each)) for each in cell if each.isdecimal())
        assert "e" in cell.lower() or str(abs(value)).strip("0") == digits.strip("0"), cell
        assert value <= 0 if set(cell) & set("-−(") else value >= 0, cell


def test_sheets():
    chance, accepted = random.Random(2), 0
    samples = [(EXAMPLES / name).read_bytes() for name in ("hearts.csv", "rummy.csv")]
    samples += [b"Title\n;Ada;Bo\nBirds;1,0;2\nEggs;1.440;\nTotal;1441;2\n", b"Ada\tBo\n1\t2"]
    for _ in range(ROUNDS):
        content = mangled_bytes(chance.choice(samples), chance)
        try:
            found = read_sheet(decode(content), chance.choice((Rules(), STARTING_POINTS["Hearts"])))
        except Refused as problem:
            assert len(str(problem).splitlines()) == 1, content
            continue
        accepted += 1
        rivalry, game = sheet.new_rivalry("Fuzz", found.names, found.rules, NOW)
        game = game._replace(rows=found.rows)
        again = read_sheet(decode(sheet_csv(found.names, game)), Rules())
        assert (again.names, totals(game._replace(rows=again.rows))) == (found.names, totals(game)), content
        merge(holding(), backup_bytes(holding(rivalry, game)))
    assert accepted > ROUNDS // 20


def test_backups():
    accepted = list(accepted_backups(ROUNDS))
    assert len(accepted) > ROUNDS // 20
    for backup, records in accepted:
        assert merge(records, backup).startswith("Nothing to add"), backup
        restored = holding()
        merge(restored, backup_bytes(records))
        assert backup_of(restored) == backup_of(records), backup
        for each in backup_of(records).shelf:
            if isinstance(each, History):
                statistics(each.rivalry, each.finished)
                for game in (*each.finished, each.in_progress):
                    dealer(game), is_over(game), running_totals(game)
                    exporting.export_game(each.rivalry, game, "text")
            else:
                exporting.export_session(each, "chouette"), exporting.export_session(each, "text")
