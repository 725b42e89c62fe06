"""A save that turns up in the folder while memory holds another.

It happens when the storage was away at the start, or when files were swapped over USB. Neither may win
at the other's cost.
"""

import sqlite3
from contextlib import closing

from inkscore.games.errors import Refused
from inkscore.games.merging.everything import everything_in
from inkscore.games.merging.merge import merge
from inkscore.games.records import Setting
from inkscore.store.contents import Contents
from inkscore.store.disk.pair import Pair
from inkscore.views.merging import summary


def take_in(ours: Contents, other: Pair) -> str | None:
    """Merges it, and says what came of that. None if it can no longer be read."""
    try:
        with closing(other.load()) as tables:
            theirs = Contents(tables)
            merged = merge(ours, everything_in(theirs), f"merging {other.database.name}")
            ours.apply(merged.change)
            for key in tables.column("SELECT key FROM settings"):
                if ours.setting(key) is None:
                    ours.apply(Setting(key, theirs.setting(key)))
    except (Refused, OSError, sqlite3.Error):
        return None
    ours.notices += theirs.notices
    return (
        f"Another save appeared while inkscore was running. {summary(merged, 'it')} "
        f"{other.database} was not changed."
    )
