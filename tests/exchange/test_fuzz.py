"""Mangled files are read or refused in one line. Whatever is read can be exported and read again."""

import json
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
from tests.exchange.support import (
    AWKWARD_NAMES,
    NOW,
    backup_bytes,
    club_night,
    holding,
    merge,
    rummy,
    with_rounds,
)
from tests.support.system import EXAMPLES

ROUNDS = 2000

PIECES = [
    *(each.encode() for each in (*AWKWARD_NAMES, *",;\t\n\r\"'.-−+() 019eE²٣\ufeff\u2028\x85\xa0\u0344")),
    *(
        b"\0",
        b"\xff\xfe",
        b"\xe9",
        b"sep=,\n",
        b"sep= \n",
        b"\nTotal,",
        b"\nAdjustment,",
        b"000",
        b",,,",
        b"\n\n",
    ),
]
VALUES = [
    *(None, True, False, 0, 1, 2, -1, 1.5, 10**6, 2**31, 2**63, 1e400, "", " ", "x", "list", "\n", "\udc00"),
    *(
        "limit",
        "target",
        "rounds",
        "start",
        "rolls",
        "order",
        "settings",
        "12+7",
        "# note",
        "Ada",
        "\u0344" * 60,
    ),
    *([], {}, [[]], [None], [None, None], ["Ada"], [["Ada", 2]], [{"row": 1, "kind": "start"}]),
]


def mangled_bytes(content, chance):
    content = bytearray(content)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(content) + 1)
        content[at : at + chance.choice((0, 0, 1, 3, 20))] = chance.choice([b"", *PIECES])
    return bytes(content)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def mangled_json(content, chance):
    backup = json.loads(content)
    for _ in range(chance.randint(1, 2)):
        everywhere = list(places(backup))
        (parent, key), (other, other_key) = chance.choice(everywhere), chance.choice(everywhere)
        how = chance.random()
        if how < 0.25:
            del parent[key]
        else:
            parent[key] = json.loads(json.dumps(other[other_key] if how < 0.45 else chance.choice(VALUES)))
    return backup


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


def sample_backup():
    hearts, game = sheet.new_rivalry(
        "Hearts", ("Cy", "Dee"), STARTING_POINTS["Hearts"]._replace(play_on=True), NOW
    )
    game = sheet.set_score(sheet.set_total(with_rounds(game, (3, 23)), 0, 120), 0, 0, 3, "1+2")
    birds = sheet.new_rivalry(
        "Birds", ("Eli", "Fay"), Rules(row_names=("Eggs", "Food"), dealer_mark=True), NOW
    )
    night = club_night()
    return backup_bytes(holding(*rummy(), hearts, game, *birds, night._replace(lines=night.lines[:12])))


def accepted_backups(count):
    """Stores that took a mangled backup, out of that many tries."""
    chance, content = random.Random(3), sample_backup()
    for _ in range(count):
        backup = mangled_json(content, chance) if chance.random() < 0.85 else mangled_bytes(content, chance)
        records = holding()
        try:
            merge(records, backup)
        except Refused as problem:
            assert len(str(problem).splitlines()) == 1 and not records.shelf(), backup
        else:
            yield backup, records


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
