"""A save that turns up in the folder while memory holds another.

It happens when the storage was away at the start, or when files were swapped over USB. Neither may win
at the other's cost.
"""

import sqlite3
from contextlib import closing

from inkscore.games.errors import Refused
from inkscore.games.model import Rivalry
from inkscore.games.records import LIST_SCOPE, Change, Record, Setting
from inkscore.store.contents import Contents
from inkscore.store.pair import Pair


def take_in(ours: Contents, stranger: Pair) -> str:
    """Add what only the stranger has, and say so. Where both have a record, ours stands."""
    try:
        with closing(stranger.load()) as tables:
            theirs = Contents(tables)
            records: list[Record] = []
            for each in theirs.shelf():
                records.append(each)
                if isinstance(each, Rivalry):
                    records += theirs.history(each.id)
                    if not ours.has(each.id):
                        records.append(theirs.game(each.game_id))
            new = tuple(each for each in records if not ours.has(each.id))
            ours.apply(Change(LIST_SCOPE, f"adding the games of {stranger.database.name}", new))
            for key in tables.column("SELECT key FROM settings"):
                if ours.setting(key) is None:
                    ours.apply(Setting(key, theirs.setting(key)))
        outcome = "The games that only it had were added."
    except (Refused, OSError, sqlite3.Error):
        outcome = "It could not be read."
    return (
        f"Another save appeared while inkscore was running. {outcome} "
        f"Keep {stranger.database} if anything is missing: it was not changed."
    )
