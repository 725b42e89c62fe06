"""Records and settings as rows. A record is an entry, a head of its fields, and parts that hold its items."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from sys import intern
from typing import Any, cast

from inkscore.games.codec import field_codecs, record_codec
from inkscore.games.names import derived_id
from inkscore.games.records import Outcome, Record
from inkscore.games.sheet.model import Game
from inkscore.store.edits import ITEMS
from inkscore.store.entries import (
    KINDS,
    TOP,
    IndexEntry,
    describing,
    entry_differs,
    kind_of,
    outcome_from,
)
from inkscore.store.errors import Damaged
from inkscore.store.packing import SAVED, pack, to_json, unpack
from inkscore.store.tables import Tables

ITEMS_PER_PART = 64
PARTS_PER_RECORD = 1 << 20

_ITEMS_FIELD = {kind: name for kind in KINDS.values() for name in ITEMS if name in kind._fields}
_CARD = "card:"  # starts the name of a setting that holds a card's text, which records refer to
_LISTED = f"owner = {TOP} AND hidden = 0 AND status = 'listed'"
_BATCH = 64  # records

_Unpacked = tuple[str, tuple[int, ...], Any]  # a table, a row's first columns, and what its last is to hold


class RecordTable:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        # A step's key is above any that it mentions, so no key is reused while something refers to it.
        self.last_key: int = tables.value(
            "SELECT max(ifnull((SELECT max(key) FROM records), 0), ifnull((SELECT max(key) FROM steps), 0))"
        )

    def entries(self, condition: str, *values: Any, order: str = "key") -> list[IndexEntry]:
        query = f"SELECT * FROM records WHERE status != 'damaged' AND {condition} ORDER BY {order}"
        return list(map(IndexEntry._make, self.tables.rows(query, *values)))

    def between(self, first: int, last: int) -> list[IndexEntry]:
        return self.entries("key BETWEEN ? AND ?", first, last)

    def top_entries(self, status: str) -> list[IndexEntry]:
        return self.entries(f"owner = {TOP} AND hidden = 0 AND status = ?", status)

    def is_visible(self, entry: IndexEntry) -> bool:
        """Says whether neither the record nor its rivalry is hidden by an undo step."""
        if entry.hidden or entry.owner == TOP:
            return not entry.hidden
        return any(not rivalry.hidden for rivalry in self.between(entry.owner, entry.owner))

    def find(self, record_id: str) -> IndexEntry | None:
        return next(filter(self.is_visible, self.entries("id = ?", record_id)), None)

    def entry_of(self, record_id: str) -> IndexEntry:
        """Finds a record that is known to be here, even if its index is damaged and not yet checked."""
        entry = self.find(record_id) or next(
            filter(self.is_visible, self.entries("+id = ?", record_id)), None
        )
        assert entry, record_id
        return entry

    def listed_ids(self) -> list[str]:
        """Returns the ids in the list, the latest changed last."""
        return self.tables.column(f"SELECT id FROM records WHERE {_LISTED} ORDER BY place, key")

    def games(self, rivalry_id: str, status: str, start: int = 0, count: int = -1) -> list[str]:
        """Returns the ids of a rivalry's games, the highest number first."""
        return self.tables.column(
            "SELECT id FROM records WHERE owner = ? AND hidden = 0 AND status = ?"
            " ORDER BY place DESC, key DESC LIMIT ? OFFSET ?",
            *(self.entry_of(rivalry_id).key, status, count, start),
        )

    def summaries(self, rivalry_id: str, before: int, start: int = 0, count: int = -1) -> list[Any]:
        """Returns the index's facts about the finished games below that number, the highest first."""
        return self.tables.rows(
            "SELECT id, winners, losers, summary FROM records WHERE owner = ? AND hidden = 0"
            " AND status = 'finished' AND place < ? ORDER BY place DESC, key DESC LIMIT ? OFFSET ?",
            *(self.entry_of(rivalry_id).key, before, count, start),
        )

    def all_games(self, rivalry_id: str) -> list[IndexEntry]:
        return self.entries("owner = ? AND hidden = 0", self.entry_of(rivalry_id).key, order="place, key")

    def highest_number(self, rivalry_id: str) -> int:
        query = "SELECT max(place) FROM records WHERE owner = ? AND hidden = 0 AND status = ?"
        owner = self.entry_of(rivalry_id).key
        return max(int(self.tables.value(query, owner, status) or 0) for status in ("playing", "finished"))

    def copies(self, record_id: str) -> list[str]:
        return [
            copy.id for copy in self.entries("copy_of = ?", record_id, order="id") if self.is_visible(copy)
        ]

    def rivalry_ids(self) -> list[str]:
        return self.tables.column(f"SELECT id FROM records WHERE {_LISTED} AND kind = 'rivalry' ORDER BY key")

    def outcomes(self, rivalry_id: str) -> list[Outcome]:
        return self._grouped(self.entry_of(rivalry_id), "winners, losers")

    def wins(self, rivalry_id: str) -> list[Outcome]:
        """Returns outcomes without their losers. There are far fewer of those where the players change."""
        return self._grouped(self.entry_of(rivalry_id), "winners")

    def _grouped(self, rivalry: IndexEntry, columns: str) -> list[Outcome]:
        games = "owner = ? AND hidden = 0 AND status = 'finished'"
        query = f"SELECT count(*), {columns} FROM records WHERE {games} GROUP BY {columns}"
        with suppress(Damaged):
            return [outcome_from(rivalry.id, *row) for row in self.tables.rows(query, rivalry.key)]
        # The index is damaged, so the games themselves are asked.
        outcomes = []
        for entry in self.entries(games, rivalry.key):
            with suppress(Damaged):
                sound = describing(entry, self.read(entry))
                outcomes.append(outcome_from(rivalry.id, 1, sound.winners, sound.losers))
        return outcomes

    def named_in_games(self, person_ids: tuple[str, ...]) -> list[str]:
        """Returns the ids that some game names. Searching the outcomes is far quicker than decoding them."""
        outcomes = self.tables.value(
            "SELECT CAST(group_concat(winners || losers) AS BLOB) FROM records WHERE hidden = 0"
            f" AND owner IN (SELECT key FROM records WHERE {_LISTED}) AND status IN ('playing', 'finished')"
        )
        return [id for id in person_ids if to_json(id).encode() in (outcomes or b"")]

    def games_naming(self, person_id: str) -> list[str]:
        """Returns the ids of the finished games that name this person."""
        return self.tables.column(
            f"SELECT id FROM records WHERE owner IN (SELECT key FROM records WHERE {_LISTED})"
            " AND hidden = 0 AND status = 'finished' AND instr(winners || losers, ?)",
            to_json(person_id),
        )

    def version(self, entry: IndexEntry) -> int:
        """Returns the key of the undo step that last altered the record."""
        return int(self.tables.value("SELECT version FROM heads WHERE key = ?", entry.key) or 0)

    def read(self, entry: IndexEntry) -> Record:
        fields = unpack(self.tables.value("SELECT fields FROM heads WHERE key = ?", entry.key))
        if entry.kind not in KINDS or fields["id"] != entry.id:
            raise Damaged
        if name := fields.get("rules", {}).get("card"):
            fields["rules"]["card"] = self._card(name)
        if name := _ITEMS_FIELD.get(KINDS[entry.kind]):
            parts = self.tables.rows("SELECT * FROM parts WHERE key BETWEEN ? AND ?", *_all_parts(entry))
            fields[name] = list(chain.from_iterable(unpack(part) for _, part in parts))
            # A game that lacked a part would show wrong totals.
            if [key for key, _ in parts] != list(_parts_for(entry, len(fields[name]))):
                raise Damaged
        return cast(Record, record_codec(KINDS[entry.kind], SAVED).decode(fields))

    def add(self, records: Sequence[Record], version: int = 0) -> list[IndexEntry]:
        """Adds the records, whose rivalries must come before their games.

        Taking a batch through one stage at a time keeps that stage's code in the processor's cache, which
        saves a third of the time.
        """
        keys: dict[str, int] = {}
        entries = []
        for record in records:
            self.last_key = keys[record.id] = self.last_key + 1
            owner = TOP
            if isinstance(record, Game):
                owner = keys[record.rivalry_id] = (
                    keys.get(record.rivalry_id) or self.entry_of(record.rivalry_id).key
                )
            entries.append(describing(IndexEntry(self.last_key, record.id, kind_of(record), owner), record))
        for entry in entries:
            self.tables.put("records", entry)
        for start in range(0, len(records), _BATCH):
            batch = zip(entries[start : start + _BATCH], records[start : start + _BATCH], strict=True)
            self._put([row for entry, record in batch for row in self._rows(entry, record, version)])
        return entries

    def alter(self, entry: IndexEntry, before: Record, after: Record, version: int | None = None) -> None:
        if entry_differs(before, after):
            self.tables.put("records", describing(entry, after))
        self.write(entry, after, self.version(entry) if version is None else version, before)

    def write(self, entry: IndexEntry, record: Record, version: int, before: Record | None = None) -> None:
        """Writes the record's head, and the parts in which it differs from `before`."""
        self._put([*self._rows(entry, record, version, before)])
        if before and (name := _ITEMS_FIELD.get(type(record))):
            had, needed = (_parts_for(entry, len(getattr(state, name))) for state in (before, record))
            for key in had[len(needed) :]:
                self.tables.delete("parts", key)

    def _rows(
        self, entry: IndexEntry, record: Record, version: int, before: Record | None = None
    ) -> Iterator[_Unpacked]:
        name = _ITEMS_FIELD.get(type(record))
        no_items: dict[str, Any] = {name: ()} if name else {}
        fields = record_codec(type(record), SAVED).encode(record._replace(**no_items))
        if text := fields.get("rules", {}).get("card"):
            fields["rules"]["card"] = self._keep_card(text)
        yield "heads", (entry.key, version), fields
        if not name:
            return
        old, new = getattr(before, name, ()), getattr(record, name)
        had = _parts_for(entry, len(old)) if before else range(0)
        for key, start in zip(
            _parts_for(entry, len(new)), range(0, len(new) + 1, ITEMS_PER_PART), strict=True
        ):
            items = new[start : start + ITEMS_PER_PART]
            if key not in had or items != old[start : start + ITEMS_PER_PART]:
                yield "parts", (key,), field_codecs(type(record), SAVED)[name].encode(items)

    def _put(self, rows: list[_Unpacked]) -> None:
        bodies = [pack(plain) for _, _, plain in rows]
        for (table, start, _), body in zip(rows, bodies, strict=True):
            self.tables.put(table, (*start, body))

    def _card(self, name: str) -> str:
        if not isinstance(text := self.setting(name), str):
            raise Damaged
        return intern(text)

    def _keep_card(self, text: str) -> str:
        """Stores a card's text unless it is here and sound, and returns the name to refer to it by."""
        name = _CARD + derived_id(text)
        try:
            self._card(name)
        except Damaged:
            self.set(name, text)
        return name

    def hide(self, entry: IndexEntry, by: int) -> None:
        self.tables.put("records", entry._replace(hidden=entry.hidden + by))

    def bring_to_front(self, record_id: str) -> None:
        front = self.tables.value(f"SELECT max(place) FROM records WHERE {_LISTED}")
        self.tables.put("records", self.entry_of(record_id)._replace(place=front + 1))

    def purge(self, entry: IndexEntry) -> None:
        for game in self.entries("owner = ?", entry.key):
            self.purge(game)
        for key in self.tables.column("SELECT key FROM parts WHERE key BETWEEN ? AND ?", *_all_parts(entry)):
            self.tables.delete("parts", key)
        self.tables.delete("heads", entry.key)
        self.tables.delete("records", entry.key)

    def setting_names(self) -> list[str]:
        return self.tables.column("SELECT key FROM settings WHERE key NOT LIKE ?", f"{_CARD}%")

    def setting(self, name: str) -> Any:
        body = self.tables.value("SELECT value FROM settings WHERE key = ?", name)
        return None if body is None else unpack(body)

    def set(self, name: str, value: Any) -> None:
        if value is None:
            self.tables.delete("settings", name)
        else:
            self.tables.put("settings", (name, pack(value)))


def _all_parts(entry: IndexEntry) -> tuple[int, int]:
    return entry.key * PARTS_PER_RECORD, (entry.key + 1) * PARTS_PER_RECORD - 1


def _parts_for(entry: IndexEntry, items: int) -> range:
    """Returns the keys of the parts. The last is never full, and may be empty, so a missing one shows."""
    first = entry.key * PARTS_PER_RECORD
    return range(first, first + items // ITEMS_PER_PART + 1)
