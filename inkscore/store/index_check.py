"""Compares the indexes of `records` with their table, a few rows at a time, and mends what differs.

A large save opens with only its structure checked. A flipped bit in an index would then hide a game.
"""

from collections import Counter

from inkscore.store.entries import IndexEntry
from inkscore.store.tables import Tables

ROWS_AT_ONCE = 250

_COLUMNS = {
    "by_id": ("id",),
    "by_place": ("owner", "hidden", "status", "place"),
    "by_outcome": ("owner", "hidden", "status", "winners", "losers"),
    "by_original": ("copy_of",),
}
_SLICE = "SELECT key FROM records NOT INDEXED WHERE key > ? ORDER BY key LIMIT ?"


def _lacking(index: str) -> str:
    """The query for the keys, in a range, that the index does not find as the table has them."""
    first, *others = _COLUMNS[index]
    same = "".join(f" AND found.{column} IS stored.{column}" for column in others)
    return (
        "SELECT key FROM records AS stored NOT INDEXED WHERE key > ? AND key <= ?"
        f" AND {first} IS NOT NULL AND NOT EXISTS (SELECT 1 FROM records AS found INDEXED BY {index}"
        f" WHERE found.{first} = stored.{first}{same} AND found.key = stored.key)"
    )


class IndexCheck:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._last_key = 0
        # Rows that are added later get higher keys, and sound entries.
        rows = 0 if tables.are_indexes_checked else tables.value("SELECT count(*) FROM records")
        self.steps_left: int = -(-rows // ROWS_AT_ONCE)

    def step(self) -> bool:
        """Checks the next rows. True if damage has been mended in memory, now or since the last step."""
        tables, start = self._tables, self._last_key
        self.steps_left -= 1
        self._last_key = max(tables.column(_SLICE, start, ROWS_AT_ONCE), default=start)
        lacking = [key for each in _COLUMNS for key in tables.column(_lacking(each), start, self._last_key)]
        if lacking:
            outvoted = [self._as_indexed(key) for key, indexes in Counter(lacking).items() if indexes == 2]
            tables.mend_indexes()
            for entry in filter(None, outvoted):
                tables.put("records", entry)
        was_mended, tables.were_indexes_mended = tables.were_indexes_mended, False
        return was_mended

    def _as_indexed(self, key: int) -> IndexEntry | None:
        """Where two indexes agree against the table, the bit has flipped in the table."""
        query = "SELECT owner, hidden, status FROM records INDEXED BY {} WHERE +key = ?"
        one, other = (self._tables.rows(query.format(index), key) for index in ("by_place", "by_outcome"))
        if one != other or len(one) != 1:
            return None
        [(owner, hidden, status)], [row] = one, self._tables.rows("SELECT * FROM records WHERE key = ?", key)
        return IndexEntry(*row)._replace(owner=owner, hidden=hidden, status=status)
