"""Rivalries, games, sessions and settings as rows.

A record is known here by a key of its own, because an id can come back (from a backup, say) while undo
still holds the hidden record that had it.
"""

import json
from collections import Counter
from typing import Any, NamedTuple

from inkscore.games.model import Game
from inkscore.games.records import Record
from inkscore.store import codec
from inkscore.store.errors import Damaged
from inkscore.store.tables import Tables

SHELF = 0
"""The owner of rivalries and sessions, and the scope of the list's steps."""

ITEMS_PER_PART = 64
PARTS_PER_RECORD = 1 << 20

_FINISHED = "owner = ? AND hidden = 0 AND winners IS NOT NULL"


class Entry(NamedTuple):
    key: int
    id: str
    kind: str
    owner: int  # the key of a game's rivalry
    hidden: int  # how many undo steps are holding it out of sight
    place: int  # a game's number; on the shelf, the higher the later changed
    winners: str | None  # JSON, and None unless it is a finished game
    head: bytes


class Ledger:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        # A step's key is above any that it mentions, so no key is reused while something refers to it.
        self._last_key: int = tables.value(
            "SELECT max(ifnull((SELECT max(key) FROM records), 0), ifnull((SELECT max(key) FROM steps), 0))"
        )

    def new_key(self) -> int:
        self._last_key += 1
        return self._last_key

    def _entries(self, condition: str, *values: Any) -> list[Entry]:
        return list(map(Entry._make, self.tables.rows(f"SELECT * FROM records WHERE {condition}", *values)))

    def between(self, first: int, last: int) -> list[Entry]:
        return self._entries("key BETWEEN ? AND ?", first, last)

    def entry(self, key: int) -> Entry | None:
        return next(iter(self.between(key, key)), None)

    def is_visible(self, entry: Entry) -> bool:
        return not entry.hidden and not self.tables.value(
            "SELECT hidden FROM records WHERE key = ?", entry.owner
        )

    def find(self, record_id: str) -> Entry | None:
        return next(filter(self.is_visible, self._entries("id = ?", record_id)), None)

    def key_of(self, record_id: str) -> int:
        entry = self.find(record_id)
        assert entry, record_id
        return entry.key

    def shelf(self) -> list[Entry]:
        """The latest changed last."""
        return self._entries(f"owner = {SHELF} AND hidden = 0 ORDER BY place")

    def finished(self, owner: int, start: int, count: int) -> list[Entry]:
        order = "ORDER BY place DESC, key DESC LIMIT ? OFFSET ?"
        return self._entries(f"{_FINISHED} {order}", owner, count, start)

    def finished_keys(self, owner: int) -> list[int]:
        return self.tables.column(f"SELECT key FROM records WHERE {_FINISHED} ORDER BY place, key", owner)

    def outcomes(self, owner: int) -> Counter[tuple[str, ...]]:
        """How many finished games each set of winners has."""
        rows = self.tables.rows(f"SELECT winners, count(*) FROM records WHERE {_FINISHED} GROUP BY 1", owner)
        return Counter({tuple(json.loads(winners)): count for winners, count in rows})

    def read(self, entry: Entry) -> Record:
        items: list[Any] = []
        parts = self.tables.rows("SELECT * FROM parts WHERE key BETWEEN ? AND ?", *_parts(entry))
        for _, part in parts:
            items += codec.unpack(part)
        head = codec.unpack(entry.head)
        # A game that lacked a part would show wrong totals.
        if [key for key, _ in parts] != [*_parts_for(entry, len(items))] or head[0] != entry.id:
            raise Damaged(codec.DAMAGED)
        return codec.record_from(entry.kind, head, codec.items_from(entry.kind, items))

    def check(self) -> None:
        """Raises Damaged unless the tables are sound. Games and steps are checked as they are read."""
        if not self.tables.are_sound():
            raise Damaged(codec.DAMAGED)
        self.settings()
        for entry in self.shelf():
            self.read(entry)

    def add(self, record: Record) -> Entry:
        owner = self.key_of(record.rivalry_id) if isinstance(record, Game) else SHELF
        entry = Entry(self.new_key(), record.id, codec.kind_of(record), owner, 0, 0, None, b"")
        self._write_head(entry, record)
        self._write_parts(entry, None, codec.items_of(record))
        return entry

    def alter(self, entry: Entry, before: Record, after: Record) -> None:
        if codec.head_of(before) != codec.head_of(after):
            self._write_head(entry, after)
        self._write_parts(entry, codec.items_of(before), codec.items_of(after))

    def _write_head(self, entry: Entry, record: Record) -> None:
        if isinstance(record, Game):
            winners = None if record.finished is None else codec.to_json(record.winners)
            entry = entry._replace(place=record.number, winners=winners)
        self.tables.put("records", entry._replace(head=codec.pack(codec.head_of(record))))

    def _write_parts(self, entry: Entry, old: tuple[Any, ...] | None, new: tuple[Any, ...]) -> None:
        had, needed = range(0) if old is None else _parts_for(entry, len(old)), _parts_for(entry, len(new))
        for key, start in zip(needed, range(0, len(new) + 1, ITEMS_PER_PART), strict=True):
            items = new[start : start + ITEMS_PER_PART]
            if old is None or key not in had or items != old[start : start + ITEMS_PER_PART]:
                self.tables.put("parts", (key, codec.pack(codec.plain_items(items))))
        for key in had[len(needed) :]:
            self.tables.delete("parts", key)

    def hide(self, entry: Entry, by: int) -> Entry:
        """A hidden rivalry takes its games out of sight without touching them."""
        entry = entry._replace(hidden=entry.hidden + by)
        self.tables.put("records", entry)
        return entry

    def bring_to_front(self, record_id: str) -> None:
        entry = self.find(record_id)
        if entry:
            others = f"SELECT place FROM records WHERE owner = {SHELF} AND hidden = 0 AND key != ?"
            front = self.tables.value(f"{others} ORDER BY place DESC LIMIT 1", entry.key) or 0
            if entry.place <= front:
                self.tables.put("records", entry._replace(place=front + 1))

    def purge(self, entry: Entry) -> None:
        for game in self._entries("owner = ?", entry.key):
            self.purge(game)
        for key in self.tables.column("SELECT key FROM parts WHERE key BETWEEN ? AND ?", *_parts(entry)):
            self.tables.delete("parts", key)
        self.tables.delete("records", entry.key)

    def settings(self) -> dict[str, Any]:
        return {key: codec.unpack(value) for key, value in self.tables.rows("SELECT * FROM settings")}

    def set(self, key: str, value: Any) -> None:
        if value is None:
            self.tables.delete("settings", key)
        else:
            self.tables.put("settings", (key, codec.pack(value)))


def _parts(entry: Entry) -> tuple[int, int]:
    return entry.key * PARTS_PER_RECORD, (entry.key + 1) * PARTS_PER_RECORD - 1


def _parts_for(entry: Entry, items: int) -> range:
    """The last part is never full, even if that leaves it empty, so that a missing one shows."""
    first = entry.key * PARTS_PER_RECORD
    return range(first, first + items // ITEMS_PER_PART + 1)
