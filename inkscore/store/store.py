"""The records: reading them through one cache, checking changes to them, and repairing damage.

A store holds two other parts, which callers use directly: `steps` for undo, and `persistence` for the disk.
"""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from sys import maxsize
from typing import Any, Self, TypeVar, cast

from inkscore.games.chouette.evening import Evening
from inkscore.games.errors import Refused
from inkscore.games.people import People, Person, Side, credited
from inkscore.games.records import (
    HANDWRITING,
    NOTES,
    Change,
    DatedGame,
    Outcome,
    Record,
    Setting,
    with_edits_counted,
)
from inkscore.games.sheet.model import Game, Rivalry, Rules
from inkscore.games.sheet.summary import GameSummary
from inkscore.games.sources import Source
from inkscore.store.backlog import Backlog
from inkscore.store.cache import Cache
from inkscore.store.disk.folder import Folder, find_for_reading, find_for_writing, pair_at
from inkscore.store.disk.saver import Saver
from inkscore.store.edits import Edit
from inkscore.store.entries import TOP, IndexEntry, dated_from, describing, summary_from
from inkscore.store.errors import Damaged, NotSaved
from inkscore.store.packing import to_json
from inkscore.store.persistence import MemoryOnly, Persistence
from inkscore.store.record_table import RecordTable
from inkscore.store.tables import Tables
from inkscore.store.undo_log import UndoLog
from inkscore.store.undo_steps import UndoSteps
from inkscore.wording import Words, ngettext, phrase
from inkscore.wording.formats import sentences

MOST_NOTICES = 3
_FIRST_SUMMARIES = 32  # Most callers stop early, so the batches start small and grow.
_MOST_SUMMARIES = 512  # in a batch, as the memory that a larger one takes is never given back
_GONE: dict[type, Words] = {
    Rivalry: phrase("That rivalry is no longer here."),
    Game: phrase("That game is no longer here."),
    Evening: phrase("That evening is no longer here."),
}

Kind = TypeVar("Kind", Rivalry, Game, Evening)
Answer = TypeVar("Answer")


class Store:
    """Implements `Records`, on one thread. A change lands in the cache at once, and in the tables later.

    `Store()` is empty and lives in memory. `open` and `read_only` give the save in a folder.
    """

    def __init__(self, tables: Tables | None = None) -> None:
        self.notices: list[Words] = []  # about the save, until the player has been told
        self._table = RecordTable(tables or Tables())
        self._log = UndoLog(self._table)
        self._backlog = Backlog(self._table)
        self._cache = Cache(self._backlog, self.notices.append)
        self.steps = UndoSteps(self._log, self._backlog, self._cache, self.repair)
        self.persistence: Persistence = MemoryOnly()
        self._settings = {}
        for name in self._table.setting_names():
            try:
                self._settings[name] = self._table.setting(name)
            except Damaged:
                self._backlog.add(partial(self._table.set, name, None))
                self.notices.append(
                    phrase("The setting “{name}” was damaged, and is back to its default.", name=name)
                )

    @classmethod
    def open(
        cls, folder: Path, on_status: Callable[[], None] = lambda: None, *, checks_later: bool = False
    ) -> Self:
        """Opens the save for writing. Raises AlreadyRunning or NewerSave.

        `on_status` is called from any thread when saving fails or resumes, or an index has been rebuilt.
        A caller that `checks_later` calls `check_indexes` itself, when it is idle.
        """
        place = Folder(folder)
        try:
            found, error = find_for_writing(place)
            store = cls(found.tables)
        except Refused:
            place.release()
            raise
        store.persistence = Saver(place, found, store._backlog, on_status, error)
        if found.notice:
            store.notices.insert(0, found.notice)
        if not checks_later:
            store.check_indexes()
        return store

    @classmethod
    def read_only(cls, folder: Path) -> Self:
        """Opens the save as of its latest commit, whoever is writing it."""
        found = find_for_reading(folder)
        store = cls(found.tables)
        store.persistence = Saver(Folder(folder, read_only=True), found, store._backlog, lambda: None)
        store.check_indexes()
        return store

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Reading. `Records` describes these methods.

    def shelf(self) -> Sequence[Rivalry | Evening]:
        return self._cache.listed()

    def shelf_length(self) -> int:
        return len(self._cache.shelf)

    def shelf_page(self, start: int, count: int) -> Sequence[Rivalry | Evening]:
        return tuple(self._cache.find_all([*islice(reversed(self._cache.shelf), start, start + count)]))

    def people(self) -> People:
        return self._cache.people

    def sources(self) -> Sequence[Source]:
        return self._cache.answer(None, self._sources)

    def _sources(self, table: RecordTable) -> Sequence[Source]:
        return tuple(self._cache.read_all(table.top_entries("source")))

    def setting(self, key: str) -> Any:
        return self._settings.get(key)

    def rivalry(self, rivalry_id: str) -> Rivalry:
        return _expect(Rivalry, self._cache.find(rivalry_id))

    def evening(self, evening_id: str) -> Evening:
        return _expect(Evening, self._cache.find(evening_id))

    def game(self, game_id: str) -> Game:
        return _expect(Game, self._cache.find(game_id))

    def has(self, record_id: str) -> bool:
        return bool(self._cache.held(record_id) or self._cache.entry(record_id))

    def derived(self, work: Callable[..., Answer], *arguments: Hashable) -> Answer:
        key = work, arguments
        if key not in self._cache.derived:
            self._cache.derived[key] = work(self, *arguments)
        return cast(Answer, self._cache.derived[key])

    def named_people(self) -> Sequence[Person]:
        people, seated = self.people(), self._cache.seated()
        others = tuple(sorted(people.keys() - seated))
        ids = seated.union(self._cache.answer(None, RecordTable.named_in_games, others) if others else ())
        named = {people[person_id].id for person_id in ids if person_id in people}
        return [person for person in self._cache.persons.values() if person.id in named]

    def outcomes(self, rivalry_id: str | None = None) -> Sequence[Outcome]:
        if rivalry_id:
            return self._ask(RecordTable.outcomes, rivalry_id)
        return self._cache.answer(None, self._of_every_rivalry, RecordTable.outcomes)

    def outcomes_of(self, person: Person, only_won: bool = False) -> Sequence[Outcome]:
        by_person = self._cache.answer(None, self._by_person, only_won)
        found = [by_person[person_id] for person_id in person.ids if person_id in by_person]
        if len(found) < 2:
            return found[0] if found else ()
        theirs = {id(outcome) for outcomes in found for outcome in outcomes}
        return [outcome for outcome in self.outcomes() if id(outcome) in theirs]

    def _by_person(self, table: RecordTable, only_won: bool) -> Mapping[str, list[Outcome]]:
        found = defaultdict(list)
        for outcome in self.outcomes():
            sides = outcome.winners if only_won else outcome.winners + outcome.losers
            for person_id in {person_id for side in sides for person_id in side.people}:
                found[person_id].append(outcome)
        return found

    def dated_games(self, rivalry_id: str | None = None) -> Sequence[DatedGame]:
        if rivalry_id:
            return self._ask(self._dated_games, rivalry_id)
        return self._cache.answer(None, self._of_every_rivalry, self._dated_games)

    def _of_every_rivalry(self, table: RecordTable, query: Callable[..., list[Answer]]) -> list[Answer]:
        """Joins the rivalries' answers. Each is cached apart, so a new game has only one worked out again."""
        return [item for id in table.rivalry_ids() for item in self._cache.answer(id, query, id)]

    def _dated_games(self, table: RecordTable, rivalry_id: str) -> list[DatedGame]:
        rows = table.summaries(rivalry_id, maxsize)
        return list(self._decoded(partial(dated_from, rivalry_id), reversed(rows)))

    def tally(self, rivalry_id: str) -> Mapping[str, int]:
        return self._ask(self._tally, rivalry_id, self._cache.identities)

    def _tally(self, table: RecordTable, rivalry_id: str, _identities: object) -> Mapping[str, int]:
        wins: Counter[str] = Counter()
        for outcome in self._ask(RecordTable.wins, rivalry_id):
            if outcome.counted:
                for person_id in credited(self.people(), outcome.winners):
                    wins[person_id] += outcome.games
        return wins

    def finished_count(self, rivalry_id: str) -> int:
        return sum(outcome.games for outcome in self._ask(RecordTable.wins, rivalry_id))

    def next_number(self, rivalry_id: str) -> int:
        return self._ask(RecordTable.highest_number, rivalry_id) + 1

    def last_finished(self, rivalry_id: str) -> int | None:
        return self._ask(self._last_finished, rivalry_id)

    def _last_finished(self, table: RecordTable, rivalry_id: str) -> int | None:
        rows = table.summaries(rivalry_id, maxsize, count=1)
        return next((game.finished for game in self._decoded(partial(dated_from, rivalry_id), rows)), None)

    def finished_games(self, rivalry_id: str, start: int, count: int) -> Sequence[Game]:
        return tuple(self._cache.find_all(self._ask(RecordTable.games, rivalry_id, "finished", start, count)))

    def history(self, rivalry_id: str) -> Iterator[Game]:
        with self._backlog as table:
            ids = table.games(self.rivalry(rivalry_id).id, "finished")
        return self._cache.find_all(reversed(ids), keep=False)

    def summaries(self, rivalry_id: str, before: int | None = None) -> Iterator[GameSummary]:
        rivalry_id = self.rivalry(rivalry_id).id
        before = self.next_number(rivalry_id) if before is None else before
        start, count = 0, _FIRST_SUMMARIES
        while True:
            with self._backlog as table:
                rows = table.summaries(rivalry_id, before, start, count)
            yield from self._decoded(summary_from, rows)
            if len(rows) < count:
                return
            start, count = start + count, min(count * 4, _MOST_SUMMARIES)

    def _decoded(self, decode: Callable[..., Answer], rows: Iterable[Any]) -> Iterator[Answer]:
        """Decodes rows of `RecordTable.summaries`. A damaged row is worked out again from its game."""
        for row in rows:
            try:
                yield decode(*row)
            except Damaged:
                for game in self._cache.find_all([row[0]], keep=False):
                    entry = describing(IndexEntry(0, game.id, "game", TOP), game)
                    if entry.summary:
                        yield decode(game.id, entry.winners, entry.losers, entry.summary)

    def games_of(self, rivalry_id: str) -> Sequence[Game]:
        with self._backlog as table:
            return self._cache.read_all(table.all_games(self.rivalry(rivalry_id).id))

    def outlines_of(self, rivalry_id: str) -> Sequence[Game]:
        with self._backlog as table:
            entries = table.all_games(self.rivalry(rivalry_id).id)
        outlines, tables, rules = [], dict[tuple[Side, ...], tuple[Side, ...]](), Rules()
        # Each is read whole, so that a damaged one is left out here too.
        for game in (game for entry in entries for game in self._cache.read_all([entry])):
            sides = tables.setdefault(game.sides, game.sides)
            outlines.append(Game(game.id, rivalry_id, game.number, sides, rules, (), 0, copy_of=game.copy_of))
        return outlines

    def games_with(self, person_id: str) -> Iterator[Game]:
        person = self.people().get(person_id, Person(person_id, ""))
        with self._backlog as table:
            ids = dict.fromkeys(game_id for id in person.ids for game_id in table.games_naming(id))
        return self._cache.find_all(ids, keep=False)

    def set_aside(self, rivalry_id: str) -> Sequence[Game]:
        in_play = self.rivalry(rivalry_id).game_id
        ids = self._ask(RecordTable.games, rivalry_id, "playing")
        return tuple(self._cache.find_all(game_id for game_id in ids if game_id != in_play))

    def copies(self, record_id: str) -> Sequence[Game | Evening]:
        return tuple(self._cache.find_all(self._cache.answer(None, RecordTable.copies, record_id)))

    def deleted_games(self) -> set[str]:
        with self._backlog as table:
            return {game_id for game_id in self._log.removed_games() if not table.find(game_id)}

    def _ask(self, query: Callable[..., Answer], rivalry_id: str, *arguments: object) -> Answer:
        return self._cache.answer(self.rivalry(rivalry_id).id, query, rivalry_id, *arguments)

    # Changing

    def apply(self, change: Change | Setting) -> None:
        """Changes the cache only. Working out and encoding the difference waits for the next save."""
        if isinstance(change, Setting):
            if (text := to_json(change.value)) != to_json(self.setting(change.key)):
                # These copies read as they will after a restart, and the caller can't alter them.
                self._settings[change.key] = json.loads(text)
                work = partial(self._table.set, change.key, json.loads(text))
                if change.key in NOTES:
                    self._backlog.add_note(work)
                else:
                    self._cache.derived.clear()
                    self._backlog.add(work)
        elif edits := self._edits(change):
            self.steps.add(change, edits)

    def _edits(self, change: Change) -> list[Edit]:
        """Works out what the change really does, and refuses a wrong one before any of it is done."""
        if not self.steps.has_scope(change.scope):
            raise Refused(_GONE[Game])
        wanted: dict[str, Record | None] = {record.id: record for record in change.put}
        wanted |= dict.fromkeys(record.id for record in change.remove)
        edits = []
        for record_id, after in wanted.items():
            before = self._cache.find(record_id)
            if before and after:
                if type(before) is not type(after):
                    raise Refused(phrase("The id {id} belongs to something else.", id=record_id))
                after = after if change.is_merge else with_edits_counted(before, after)
            if isinstance(after, Game):
                owner = after.rivalry_id
                _expect(Rivalry, wanted[owner] if owner in wanted else self._cache.find(owner))
            if before != after:
                edits.append(Edit(before, after))
        return edits

    # Damage

    def repair(self) -> None:
        """Writes the repairs for the damage that reads have found. Every change and save begins with this."""
        if repairs := self._cache.repairs:
            from inkscore.store.damage import carry_out

            self._backlog.add(*(partial(carry_out, self._table, self._log, r) for r in repairs.values()))
            repairs.clear()
            self._cache.forget_answers()
            self.steps.latest = None  # A repair forgets undo steps.

    def check_indexes(self) -> None:
        """Makes the check that the start of a large save leaves out. Until then, damage may hide a record."""
        with self._backlog as table:
            if table.tables.check_indexes():
                return
            from inkscore.store.damage import rebuild_entries

            self._cache.repairs.clear()  # They were planned from entries that may be wrong.
            self._backlog.add(partial(rebuild_entries, table, self._log))
        self._cache.reload()
        self.notices.append(phrase("An index of the save was damaged, and was made again."))
        self.persistence.mark_damaged()

    def take_notice(self) -> str | None:
        """Returns what the player has yet to be told about the save, and forgets it."""
        notices, more = self.notices[:MOST_NOTICES], len(self.notices) - MOST_NOTICES
        self.notices.clear()
        if more > 0:
            notices.append(ngettext("And {count} more like these.", "And {count} more like these.", more))
        return sentences(notices) or None

    # Saving. Each of these writes the repairs first, so that they are saved too.

    def save(self) -> None:
        self.repair()
        self.persistence.save()

    def wait_saved(self) -> None:
        self.repair()
        if reason := self.persistence.wait():
            raise NotSaved(phrase("Not saved. {reason}", reason=reason))

    def make_room(self) -> None:
        """Copies everything into a new pair of files. It blocks meanwhile, and may leave a notice."""
        if other_save := self.persistence.other_save:
            # If it can no longer be read, the next attempt to save finds that out too.
            with suppress(Refused, OSError, sqlite3.Error):
                self._merge_in(other_save)
        self.repair()
        self.persistence.wait(make_room=other_save is None)

    def _merge_in(self, other_save: Path) -> None:
        """Merges a save that has appeared in the folder, so that neither wins at the other's cost."""
        from inkscore.games.merging.everything import everything_in
        from inkscore.games.merging.merge import merge
        from inkscore.views.merging import merge_report

        with closing(Store(pair_at(other_save).load())) as theirs:
            theirs.check_indexes()
            merged = merge(self, everything_in(theirs), phrase("merging {file}", file=other_save.name))
        self.apply(merged.change)
        for key, value in theirs._settings.items():
            if self.setting(key) is None and key != HANDWRITING:
                self.apply(Setting(key, value))
        notice = phrase(
            "Another save appeared while inkscore was running. {summary} {file} was not changed.",
            summary=merge_report(merged, phrase("Nothing to add: everything in it is already here.")),
            file=str(other_save),
        )
        self.notices += [*theirs.notices, notice]
        self.persistence.mark_merged(other_save)

    def close(self) -> None:
        """Makes a last attempt to save. To know that it worked, call `wait_saved` first."""
        self.repair()
        if self.persistence.unsaved and self.persistence.wait() and self.persistence.other_save:
            self.make_room()
        self.persistence.close()
        self._table.tables.close()


def _expect(kind: type[Kind], record: Record | None) -> Kind:
    if not isinstance(record, kind):
        raise Refused(_GONE[kind])
    return record
