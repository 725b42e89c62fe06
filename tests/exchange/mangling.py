"""Seeded damage to files."""

import json
import random

from inkscore.games import sheet
from inkscore.games.errors import Refused
from inkscore.games.model import Rules
from inkscore.games.starting_points import STARTING_POINTS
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
