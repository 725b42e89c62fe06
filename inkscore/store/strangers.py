"""A save that turns up in the folder while memory holds another.

It happens when the storage was away at the start, or when files were swapped over USB. Neither may win
at the other's cost.
"""

import sqlite3
from contextlib import closing, suppress

from inkscore.games.errors import Refused
from inkscore.games.model import Rivalry
from inkscore.games.records import LIST_SCOPE, Change, Record, Setting
from inkscore.store.contents import Contents
from inkscore.store.errors import Damaged
from inkscore.store.pair import Pair


def take_in(ours: Contents, stranger: Pair) -> str | None:
    """Add what only the stranger has, and say so. None if it can no longer be read."""
    try:
        tables = stranger.load()
    except (Refused, OSError, sqlite3.Error):
        return None
    with closing(tables):
        theirs = Contents(tables)
        ours.apply(Change(LIST_SCOPE, f"adding {stranger.database.name}", _only_in(theirs, ours)))
        for key in tables.column("SELECT key FROM settings"):
            if ours.setting(key) is None:
                ours.apply(Setting(key, theirs.setting(key)))
    return (
        "Another save appeared while inkscore was running. The games that only it had were added. "
        f"Keep {stranger.database} if anything is missing: it was not changed."
    )


def _only_in(theirs: Contents, ours: Contents) -> tuple[Record, ...]:
    while True:
        with suppress(Damaged):  # Each spoilt game is set aside as it is met.
            records: list[Record] = [*theirs.shelf()]
            for rivalry in (each for each in theirs.shelf() if isinstance(each, Rivalry)):
                records += theirs.history(rivalry.id)
                if not ours.has(rivalry.id):
                    records.append(theirs.game(rivalry.game_id))
            return tuple(each for each in records if not ours.has(each.id))
