"""Records as JSON. A record is a head of a few fields, and items: a game's rows or a session's lines.

Fields are stored by position, so reordering those of a record changes the format.
"""

import json
import zlib
from collections.abc import Sequence
from itertools import repeat
from operator import itemgetter
from typing import Any

from inkscore.games.chouette.session import Opening, Session
from inkscore.games.model import Game, Player, Rivalry, Row, Rules
from inkscore.games.records import Record
from inkscore.store.errors import Damaged

DAMAGED = "Part of the save is damaged."

to_json = json.JSONEncoder(separators=(",", ":")).encode


def pack(value: Any) -> bytes:
    # Chosen for its checksum, which SQLite lacks: a flipped bit must not become a wrong score.
    return zlib.compress(to_json(value).encode())


def unpack(body: bytes) -> Any:
    try:
        return json.loads(zlib.decompress(body).decode())
    except (zlib.error, TypeError) as error:
        raise Damaged(DAMAGED) from error


def kind_of(record: Record) -> str:
    return "game" if isinstance(record, Game) else "session" if isinstance(record, Session) else "rivalry"


def items_of(record: Record) -> tuple[Any, ...]:
    return record.rows if isinstance(record, Game) else record.lines if isinstance(record, Session) else ()


def head_of(record: Record) -> Record:
    if isinstance(record, Game):
        return record._replace(rows=())
    return record._replace(lines=()) if isinstance(record, Session) else record


def plain_items(items: Sequence[Any]) -> list[Any]:
    """An ordinary round is stored as its scores alone."""
    return [
        each.scores if isinstance(each, Row) and each.kind == "round" and not each.sums else each
        for each in items
    ]


def items_from(kind: str, plain: list[Any]) -> tuple[Any, ...]:
    if kind != "game":
        return tuple(plain)
    if list in map(type, map(itemgetter(0), plain)):
        return tuple(Row(*_frozen(each)) if type(each[0]) is list else Row(tuple(each)) for each in plain)
    # With no line of Python for each row, a long game opens in a third of the time.
    return tuple(map(tuple.__new__, repeat(Row), zip(map(tuple, plain), repeat("round"), repeat(()))))


def record_from(kind: str, head: Sequence[Any], items: tuple[Any, ...]) -> Record:
    fields = map(_frozen, head)
    if kind == "game":
        game = Game(*fields)
        return game._replace(players=_players(game.players), rules=Rules._make(game.rules), rows=items)
    if kind == "session":
        session = Session(*fields)
        return session._replace(lines=items, opening=Opening._make(session.opening))
    if kind != "rivalry":
        raise Damaged(DAMAGED)
    rivalry = Rivalry(*fields)
    return rivalry._replace(
        players=_players(rivalry.players),
        rules=Rules._make(rivalry.rules),
        former_players=_players(rivalry.former_players),
    )


def _players(plain: Sequence[Any]) -> tuple[Player, ...]:
    return tuple(map(Player._make, plain))


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if type(value) is list else value
