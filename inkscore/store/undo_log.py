"""Undo and redo. A step holds patches for what it altered, and only the keys of what it added or removed.

Those records stay in the table, hidden, until the step that could bring them back is forgotten.

Scopes are undone independently, yet two can alter one record, as an import and a sheet do. So each record has
a version, and a patch is applied only to the version that it left behind.
"""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from inkscore.games.codec import record_codec
from inkscore.games.errors import Refused
from inkscore.games.records import (
    LIST_SCOPE,
    PEOPLE_SCOPE,
    Change,
    Record,
    Step,
    contents_of,
    listed_id,
    with_counts_of,
    with_edits_counted,
)
from inkscore.games.sheet.model import Game, Rivalry
from inkscore.store.edits import Edit, Patch, difference
from inkscore.store.entries import TOP, IndexEntry
from inkscore.store.errors import Damaged
from inkscore.store.migrations.titles_2_to_3 import with_spot_upgraded
from inkscore.store.packing import SAVED, pack, unpack, unpacked_text
from inkscore.store.record_table import RecordTable
from inkscore.wording import Words, phrase

MAX_STEPS = 1000

SHARED_SCOPES = {LIST_SCOPE: TOP, PEOPLE_SCOPE: -1}
"""Any other scope is stored as the key of its record."""

_PURGED = "deleted games"
"""The setting that holds the ids of the games whose deletion can no longer be undone."""

Runs = list[list[int]]
"""Keys as [first, last] runs, so that an import of any size is one run."""


class _Alteration(NamedTuple):
    key: int
    patch: Patch
    version: int | None  # the record's before the step; None for a new number, which suits any version


class StoredStep(NamedTuple):
    key: int
    scope: int
    undone: bool
    added: Runs
    removed: Runs
    altered: str = (
        "[]"  # as JSON. An import can alter thousands, and its undo is announced before they are read.
    )
    is_damaged: bool = False

    def alterations(self) -> list[_Alteration]:
        items = json.loads(self.altered)
        return [_Alteration(item["key"], Patch(**item["patch"]), item["version"]) for item in items]

    @property
    def out_of_sight(self) -> Runs:
        return self.added if self.undone else self.removed

    @property
    def in_sight(self) -> Runs:
        return self.removed if self.undone else self.added

    @property
    def size(self) -> int:
        """Counts the records that it touches. Games that go with their rivalry do not count."""
        altered = self.altered.count('"patch":{')
        return altered + sum(last - first + 1 for first, last in self.added + self.removed)


class UndoLog:
    def __init__(self, table: RecordTable) -> None:
        self.table = table
        self._tables = table.tables

    def record(self, change: Change, edits: Sequence[Edit], replaced: Sequence[Edit] = ()) -> None:
        """Carries out the edits as a step. It replaces the latest step if that one's edits are given."""
        scope = self._scope_key(change.scope)
        if replaced:
            self._take_back(self.next(change.scope, undone=False), replaced)
        step = StoredStep(self.table.last_key + len(edits) + 1, scope, False, [], [])
        alterations: list[_Alteration] = []
        for are_new, run in groupby(sorted(edits, key=_order_of_work), key=lambda edit: not edit.before):
            if are_new:
                self._add([edit.record for edit in run], step)
            else:
                for edit in run:
                    alterations += self._carry_out(edit, step, change.is_merge)
        self.table.last_key = step.key
        if alterations or step.added or step.removed:
            self._forget("scope = ? AND undone", scope)
            title = record_codec(Step, SAVED).encode(Step(change.label, change.place))
            altered = [{**item._asdict(), "patch": item.patch._asdict()} for item in alterations]
            body = {"altered": altered, "added": step.added, "removed": step.removed}
            self._tables.put("steps", (step.key, scope, False, pack(title), pack(body)))
            self._trim()

    def _add(self, records: Sequence[Record], step: StoredStep) -> None:
        for entry in self.table.add(records, step.key):
            if not any(first <= entry.owner <= last for first, last in step.added):
                _extend(step.added, entry.key)

    def _carry_out(self, edit: Edit, step: StoredStep, is_merge: bool) -> list[_Alteration]:
        before, after = edit
        assert before
        if after and listed_id(before) != listed_id(after):  # A game moves to another rivalry.
            self._carry_out(Edit(before, None), step, is_merge)
            self._add([after], step)
            return []
        entry = self.table.entry_of(before.id)
        if after is None:
            self.table.hide(entry, 1)
            _extend(step.removed, entry.key)
            return []
        # Taking back a merge takes back its count too, or the old copy would pass for the later one.
        keeps_count = is_merge and contents_of(before) != contents_of(after)
        patch = difference(before, after if keeps_count else with_counts_of(before, after))
        if keeps_count:
            patch.old["edits"], patch.new["edits"] = before.edits, after.edits
        is_new_version = bool(patch.new.keys() - {"number"})
        version = self.table.version(entry) if is_new_version else None
        self.table.alter(entry, before, after, step.key if is_new_version else None)
        return [_Alteration(entry.key, patch, version)] if patch.new else []

    def _take_back(self, step: StoredStep, edits: Sequence[Edit]) -> None:
        self._tables.delete("steps", step.key)
        for entry in self._entries(step.added):
            self.table.purge(entry)
        for entry in self._entries(step.removed):
            self.table.hide(entry, -1)
        versions = {altered.key: altered.version for altered in step.alterations()}
        for before, after in edits:
            if before and after:
                entry = self.table.entry_of(before.id)
                self.table.alter(entry, after, before, versions.get(entry.key))

    def peek(self, scope: str, undone: bool) -> Step | None:
        return self._title(_next_in_scope(undone), self._scope_key(scope))

    def _title(self, condition: str, value: int) -> Step | None:
        for title in self._tables.column(f"SELECT title FROM steps WHERE {condition}", value):
            try:
                step: Step = record_codec(Step, SAVED).decode(with_spot_upgraded(unpack(title)))
            except Damaged:
                return Step(phrase("a damaged step"))
            return step
        return None

    def next(self, scope: str, undone: bool) -> StoredStep:
        """Reads the scope's latest step, or its first undone one, which must exist."""
        [step] = self._steps(_next_in_scope(undone), self._scope_key(scope))
        return step

    def hides_later_work(self, step: StoredStep) -> bool:
        query = (
            "SELECT 1 FROM records JOIN heads USING (key) WHERE NOT hidden AND version > ?3"
            " AND (key BETWEEN ?1 AND ?2 OR owner BETWEEN ?1 AND ?2) LIMIT 1"
        )
        return any(self._tables.value(query, *run, step.key) for run in step.in_sight)

    def turn(
        self, step: StoredStep, read: Callable[[IndexEntry], Record], on_progress: Callable[[int], None]
    ) -> list[Edit]:
        """Undoes the step, or redoes an undone one. A refusal comes before the first write."""
        table, undone = self.table, step.undone
        if step.is_damaged:
            # Without it, the steps beyond would patch the wrong figures.
            self._forget("scope = ? AND undone = ?", step.scope, undone)
            if undone:
                raise Damaged(phrase("Redo ends here: a step is damaged. The scores are safe."))
            raise Damaged(phrase("Undo ends here: a step is damaged. The scores are safe."))

        altered = [
            (entry, item) for item in step.alterations() for entry in table.between(item.key, item.key)
        ]
        leaving = [entry for entry in self._entries(step.in_sight) if table.is_visible(entry)]
        returning = [entry for entry in self._entries(step.out_of_sight) if entry.hidden == 1]
        entries, records = [entry for entry, _ in altered] + leaving + returning, dict[int, Record]()
        for third in range(3):  # Reading takes about three quarters of the time.
            records |= {entry.key: read(entry) for entry in entries[third::3]}
            on_progress(25 * (third + 1))

        writes = [(entry, *self._turned(step, entry, item, records[entry.key])) for entry, item in altered]
        edits = [Edit(records[entry.key], None) for entry in leaving]
        edits += [Edit(before, after) for entry, before, after, _ in writes if table.is_visible(entry)]
        edits += [Edit(None, records[entry.key]) for entry in returning]
        self._check(edits, read)

        for entry, before, after, version in writes:
            table.alter(entry, before, after, version)
        for runs, by in ((step.in_sight, 1), (step.out_of_sight, -1)):
            for entry in self._entries(runs):
                table.hide(entry, by)
        [(title, body)] = self._tables.rows("SELECT title, body FROM steps WHERE key = ?", step.key)
        self._tables.put("steps", (step.key, step.scope, not undone, title, body))
        return edits

    def _turned(
        self, step: StoredStep, entry: IndexEntry, alteration: _Alteration, record: Record
    ) -> tuple[Record, Record, int | None]:
        """Returns the record as it is, as it will be, and the version that it will have."""
        _, patch, version = alteration
        if version is not None:
            expected, version = (version, step.key) if step.undone else (step.key, version)
            if self.table.version(entry) != expected:
                raise Refused(self._in_the_way(step, entry))
        after = (patch if step.undone else patch.inverse()).applied_to(record)
        return record, after if "edits" in patch.new else with_edits_counted(record, after), version

    def _in_the_way(self, step: StoredStep, entry: IndexEntry) -> Words:
        title: Words = entry.name or "?"
        for rivalry in self.table.between(entry.owner, entry.owner):
            title = phrase("Game {number} of {rivalry}", number=entry.place, rivalry=rivalry.name or "?")
        if step.undone:
            return phrase("{title} has changed since, so this can’t be redone.", title=title)
        if later := self._title("key = ?", self.table.version(entry)):
            return phrase("{title} has changed since. Undo {step} first.", title=title, step=later.label)
        return phrase("{title} has changed since, so this can’t be undone.", title=title)

    def _check(self, edits: Sequence[Edit], read: Callable[[IndexEntry], Record]) -> None:
        """Refuses what would double a record, or leave a rivalry without the game that it has in play."""
        leaving = {before.id for before, after in edits if before and not after}
        afterwards = dict.fromkeys(leaving) | {after.id: after for _, after in edits if after}

        def after_turn(record_id: str) -> Record | None:
            if record_id in afterwards:
                return afterwards[record_id]
            entry = self.table.find(record_id)
            return entry and read(entry)

        for before, after in edits:
            if after and not before and after.id not in leaving and self.table.find(after.id):
                raise Refused(phrase("That would bring back something that is here already."))
        # A rivalry that comes back whole brings its game with it.
        touched = (edit.record for edit in edits if edit.before or isinstance(edit.record, Game))
        for rivalry in map(after_turn, dict.fromkeys(map(listed_id, touched))):
            if isinstance(rivalry, Rivalry) and rivalry.game_id:
                game = after_turn(rivalry.game_id)
                if not isinstance(game, Game) or game.finished is not None:
                    raise Refused(phrase("That would take away a game in progress."))

    def hidden_counts(self) -> Counter[int]:
        """Counts, by a record's key, the steps that hold it out of sight."""
        runs = (run for step in self._steps("TRUE") for run in step.out_of_sight)
        return Counter(key for first, last in runs for key in range(first, last + 1))

    def removed_games(self) -> list[str]:
        """Returns the ids of the games that were ever removed by a step that has not been undone."""
        held = (id for step in self._steps("NOT undone") for id in self._games_in(step.removed))
        return [*self._purged_games(), *held]

    def _purged_games(self) -> list[str]:
        try:
            return self.table.setting(_PURGED) or []
        except Damaged:
            return []

    def _games_in(self, runs: Runs) -> list[str]:
        condition = "kind = 'game' AND (key BETWEEN ?1 AND ?2 OR owner BETWEEN ?1 AND ?2)"
        return [entry.id for run in runs for entry in self.table.entries(condition, *run)]

    def _trim(self) -> None:
        while self._tables.value("SELECT count(*) FROM steps") > MAX_STEPS:
            scope, undone, key = self._tables.rows("SELECT scope, undone, min(key) FROM steps")[0]
            if undone:  # The steps to redo after it build on it.
                self._forget("scope = ? AND undone", scope)
            else:
                self._forget("key = ?", key)

    def forget_scope(self, scope: int) -> None:
        self._forget("scope = ?", scope)

    def _forget(self, condition: str, *values: int) -> None:
        for step in self._steps(condition, *values):
            self._tables.delete("steps", step.key)
            if not step.undone and (ids := self._games_in(step.removed)):
                self.table.set(_PURGED, sorted({*self._purged_games(), *ids}))
            for entry in self._entries(step.out_of_sight):
                self.table.purge(entry)
                if entry.owner == TOP:
                    self.forget_scope(entry.key)

    def _scope_key(self, scope: str) -> int:
        return SHARED_SCOPES[scope] if scope in SHARED_SCOPES else self.table.entry_of(scope).key

    def _entries(self, runs: Runs) -> list[IndexEntry]:
        return [entry for first, last in runs for entry in self.table.between(first, last)]

    def _steps(self, condition: str, *values: int) -> list[StoredStep]:
        query = f"SELECT key, scope, undone, body FROM steps WHERE {condition}"
        return [_step_from(*row) for row in self._tables.rows(query, *values)]


def _step_from(key: int, scope: int, undone: bool, body: bytes) -> StoredStep:
    try:
        # The runs come last, and hold only numbers.
        altered, _, runs = unpacked_text(body).removeprefix('{"altered":').rpartition(',"added":')
    except Damaged:
        return StoredStep(key, scope, undone, [], [], is_damaged=True)
    plain = json.loads(f'{{"added":{runs}')
    return StoredStep(key, scope, undone, plain["added"], plain["removed"], altered)


def _next_in_scope(undone: bool) -> str:
    return f"scope = ? AND {'undone ORDER BY key' if undone else 'NOT undone ORDER BY key DESC'} LIMIT 1"


def _order_of_work(edit: Edit) -> int:
    """Sorts new rivalries first and removed ones last, because a game needs its rivalry in sight."""
    return 1 if isinstance(edit.record, Game) else 0 if edit.after else 2


def _extend(runs: Runs, key: int) -> None:
    if runs and runs[-1][1] == key - 1:
        runs[-1][1] = key
    else:
        runs.append([key, key])
