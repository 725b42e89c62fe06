"""The store's one cache: the records in use, and the answers to queries about them."""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar, cast

from inkscore.games.chouette.evening import Evening
from inkscore.games.people import Person, by_id
from inkscore.games.records import Record, is_copy, listed_id, person_ids_in
from inkscore.games.sheet.model import Game, Rivalry
from inkscore.games.sources import Source
from inkscore.store.backlog import Backlog
from inkscore.store.edits import Edit
from inkscore.store.entries import IndexEntry, entry_differs
from inkscore.store.errors import Damaged
from inkscore.store.record_table import RecordTable
from inkscore.wording import Words

if TYPE_CHECKING:
    from inkscore.store.damage import Repair

RECENT_GAMES = 32  # more than any page shows

Answer = TypeVar("Answer")


class Cache:
    """Belongs to the loop's thread. It never writes to the tables: damage that it finds joins `repairs`."""

    def __init__(self, backlog: Backlog, tell: Callable[[Words], None]) -> None:
        self._backlog, self._tell = backlog, tell
        self.repairs: dict[int, Repair] = {}  # by the key of the record
        # Who is who. An answer that depends on the people takes this as an argument.
        self.identities: frozenset[tuple[str, str]] = frozenset()
        self.reload()

    def reload(self) -> None:
        """Forgets everything, and reads the people and the order of the list."""
        self._recent: OrderedDict[str, Record] = OrderedDict()
        self.forget_answers()
        with self._backlog as table:
            # The latest changed is last. An entry is None until it is read, which keeps the start short.
            self.shelf: dict[str, Rivalry | Evening | None] = dict.fromkeys(table.listed_ids())
            self.persons: dict[str, Person] = {}
            for person in self.read_all(table.top_entries("person")):
                self._hold(person)
        self._index_people()

    def _index_people(self) -> None:
        self.people = by_id(self.persons.values())
        identities = frozenset([(id, person.id) for id, person in self.people.items()])
        if identities != self.identities:  # A renaming keeps the same object, which is quick to compare.
            self.identities = identities

    def forget_answers(self) -> None:
        self._answers: dict[str | None, dict[object, Any]] = {}
        self.derived: dict[object, Any] = {}  # lasts until any change
        self._listed: tuple[Rivalry | Evening, ...] | None = None
        self._seated: tuple[object, set[str]] = None, set()  # and the list that they were found in

    def listed(self) -> Sequence[Rivalry | Evening]:
        """Returns the whole list, as the same object until it changes."""
        if self._listed is None:
            self._listed = tuple(self.find_all([*reversed(self.shelf)]))
        return self._listed

    def seated(self) -> set[str]:
        """Returns the ids of the people whom the list's entries name."""
        if (listed := self.listed()) is not self._seated[0]:
            self._seated = listed, {id for entry in listed for id in person_ids_in(entry)}
        return self._seated[1]

    def answer(self, rivalry_id: str | None, query: Callable[..., Answer], *arguments: object) -> Answer:
        """Remembers `query(table, *arguments)` until an index entry of that rivalry, or of any, changes."""
        known, key = self._answers.setdefault(rivalry_id, {}), (query, arguments)
        if key not in known:
            with self._backlog as table:
                known[key] = query(table, *arguments)
        return cast(Answer, known[key])

    def held(self, record_id: str) -> Record | None:
        return self._recent.get(record_id) or self.shelf.get(record_id) or self.persons.get(record_id)

    def entry(self, record_id: str) -> IndexEntry | None:
        """Returns the index entry of a record that is in sight and has not been found unreadable."""
        with self._backlog as table:
            entry = table.entry_of(record_id) if record_id in self.shelf else table.find(record_id)
        repair = entry and self.repairs.get(entry.key)
        return None if repair and not repair.stand_in else entry

    def find(self, record_id: str, keep: bool = True) -> Record | None:
        """Returns the record, if any. A pass over a history must not `keep` games, or it evicts all else."""
        if record_id in self._recent:
            self._recent.move_to_end(record_id)
        if record := self.held(record_id):
            return record
        entry = self.entry(record_id)
        record = entry and self.read(entry)
        if record and keep:
            self._hold(record)
        return record

    def find_all(self, ids: Iterable[str], keep: bool = True) -> Iterator[Any]:
        for record_id in ids:
            with suppress(Damaged):
                if record := self.find(record_id, keep):
                    yield record

    def read(self, entry: IndexEntry) -> Record:
        """Decodes a record. For a damaged one it returns the stand-in, or raises Damaged."""
        if entry.key not in self.repairs:
            with self._backlog as table:
                try:
                    return table.read(entry)
                except Damaged:
                    self._note_damage(table, entry)
        repair = self.repairs[entry.key]
        if not repair.stand_in:
            raise Damaged(repair.notice)
        return repair.stand_in

    def read_all(self, entries: Iterable[IndexEntry]) -> list[Any]:
        """Returns the records of entries that are in sight, without the unreadable ones."""
        records = []
        for entry in entries:
            with suppress(Damaged):
                records.append(self.held(entry.id) or self.read(entry))
        return records

    def _note_damage(self, table: RecordTable, entry: IndexEntry) -> None:
        from inkscore.store.damage import plan_repair  # Only a damaged save needs it.

        self.repairs[entry.key] = repair = plan_repair(table, entry)
        self._tell(repair.notice)
        self.derived.clear()
        if repair.stand_in or not table.is_visible(entry):
            return
        self.shelf.pop(entry.id, None)
        self._listed = None
        for rivalry in self.read_all(table.between(entry.owner, entry.owner)):
            if rivalry.game_id == entry.id:
                self._hold(rivalry._replace(game_id=None))

    def follow(self, edits: Sequence[Edit]) -> list[str]:
        """Takes in the edits. Returns the ids of the list's entries that they move to its front, in turn."""
        front = next(reversed(self.shelf), None)
        self.derived.clear()
        for before, after in edits:
            if before and not after:
                self._drop(before)
        for edit in edits:
            before, after = edit
            if after:
                self._hold(after)
            if isinstance(edit.record, Person):
                continue
            if not (before and after) or entry_differs(before, after):
                for rivalry_id in listed_id(before or edit.record), listed_id(edit.record), None:
                    self._answers.pop(rivalry_id, None)
        touched = dict.fromkeys(listed_id(edit.record) for edit in edits if edit.can_be_undone)
        moving = [record_id for record_id in reversed(touched) if record_id in self.shelf]
        if moving == [front]:
            moving = []
        for record_id in moving:
            self.shelf[record_id] = self.shelf.pop(record_id)
        if moving or not all(isinstance(edit.record, Game | Person) for edit in edits):
            self._listed = None
        if any(isinstance(edit.record, Person) for edit in edits):
            self._index_people()
        return moving

    def _hold(self, record: Record) -> None:
        if isinstance(record, Person):
            self.persons[record.id] = record
        elif isinstance(record, Game | Source) or is_copy(record):
            self._recent[record.id] = record
            if len(self._recent) > RECENT_GAMES:
                self._recent.popitem(last=False)
        else:
            self.shelf[record.id] = record

    def _drop(self, record: Record) -> None:
        for held in (self.persons, self._recent, self.shelf):
            held.pop(record.id, None)
        for game in [game for game in self._recent.values() if listed_id(game) == record.id]:
            del self._recent[game.id]
