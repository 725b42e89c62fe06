"""Undo and redo. A step holds patches for what it altered, and only the keys of what it added or removed.

Those records stay in the ledger, hidden, until the step that could bring them back is forgotten.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from inkscore.games.errors import Refused
from inkscore.games.model import Game, Rivalry
from inkscore.games.records import LIST_SCOPE, Change, Place, Record, Step
from inkscore.store import codec
from inkscore.store.errors import Damaged
from inkscore.store.ledger import SHELF, Entry, Ledger
from inkscore.store.patches import Patch, difference

MAX_STEPS = 1000

Runs = list[list[int]]
"""Keys as [first, last] runs, so that an import of any size is one run."""


class Edit(NamedTuple):
    """What became of one record. None is for not there."""

    before: Record | None
    after: Record | None

    @property
    def record(self) -> Record:
        record = self.after or self.before
        assert record
        return record


class _Stored(NamedTuple):
    key: int
    scope: int
    undone: bool
    label: str
    place: Place | None
    patches: dict[int, Patch]
    added: Runs
    removed: Runs
    is_spoilt: bool = False

    @property
    def out_of_sight(self) -> Runs:
        return self.added if self.undone else self.removed

    @property
    def in_sight(self) -> Runs:
        return self.removed if self.undone else self.added


def shelf_ids(edits: Sequence[Edit]) -> list[str]:
    """The rivalries and sessions concerned, in the order that they move to the front of the shelf."""
    records = (edit.record for edit in edits)
    return [*dict.fromkeys(each.rivalry_id if isinstance(each, Game) else each.id for each in records)][::-1]


class History:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._tables = ledger.tables

    def record(self, change: Change, edits: Sequence[Edit], joins: bool) -> None:
        """Carry out the edits as a new step, or as more of the scope's latest."""
        scope = self._scope_key(change.scope)
        for abandoned in self._steps("scope = ? AND undone", scope):
            self._forget(abandoned)
        step = self._next(scope, undone=False) if joins else None
        if step:
            self._tables.delete("steps", step.key)
        else:
            step = _Stored(0, scope, False, "", None, {}, [], [])
        for edit in sorted(edits, key=_order_of_work):
            self._carry_out(edit, step)
        self._bring_to_front(edits)
        if step.patches or step.added or step.removed:
            self._write(step._replace(key=self._ledger.new_key(), label=change.label, place=change.place))
            self._trim()

    def _carry_out(self, edit: Edit, step: _Stored) -> None:
        before, after = edit
        if before is None:
            entry = self._ledger.add(edit.record)
            if not _within(step.added, entry.owner):
                _extend(step.added, entry.key)
            return
        found = self._ledger.find(before.id)
        assert found
        if after is None and _within(step.added, found.key):
            self._ledger.purge(found)
            step.added[:] = [run for run in step.added if self._ledger.between(*run)]
            step.patches.pop(found.key, None)
        elif after is None:
            self._ledger.hide(found, 1)
            _extend(step.removed, found.key)
        else:
            self._ledger.alter(found, before, after)
            earlier = step.patches.pop(found.key, None)
            origin = earlier.inverse().applied_to(before) if earlier else before
            if origin != after:
                step.patches[found.key] = difference(origin, after)

    def peek(self, scope: str, *, undone: bool) -> Step | None:
        step = self._next(self._scope_key(scope), undone)
        return step and Step(step.label, step.place, self._hides_later_work(step))

    def turn(self, scope: str, known: Mapping[str, Record], *, undone: bool) -> list[Edit]:
        """Undo the latest step, or redo the first undone one. `known` has the shelf and some games."""
        ledger, step = self._ledger, self._next(self._scope_key(scope), undone)
        assert step
        if step.is_spoilt:
            # Without it, the steps beyond would patch the wrong figures.
            for beyond in self._steps("scope = ? AND undone = ?", step.scope, undone):
                self._forget(beyond)
            raise Damaged(
                f"{'Redo' if undone else 'Undo'} ends here: a step is damaged. The scores are safe."
            )

        def read(entry: Entry) -> Record:
            return (ledger.is_visible(entry) and known.get(entry.id)) or ledger.read(entry)

        # All else that can fail comes before the first write.
        leaving, coming = self._entries(step.in_sight), self._entries(step.out_of_sight)
        leaving_ids = {entry.id for entry in leaving}
        if any(each.hidden == 1 and each.id not in leaving_ids and ledger.find(each.id) for each in coming):
            raise Refused("That would bring back a game that is here already.")
        in_play = {
            each.game_id
            for each in known.values()
            if isinstance(each, Rivalry) and each.id not in leaving_ids
        }
        if step.scope == SHELF and leaving_ids & in_play:
            raise Refused("That would take away a game in progress.")
        patched = self._entries([[key, key] for key in step.patches])
        old = {entry.key: read(entry) for entry in leaving + coming + patched}
        was_visible = {entry.key for entry in leaving + patched if ledger.is_visible(entry)}

        new = dict(old)
        for entry in patched:
            patch = step.patches[entry.key]
            new[entry.key] = (patch if undone else patch.inverse()).applied_to(old[entry.key])
            ledger.alter(entry, old[entry.key], new[entry.key])
        for runs, by in ((step.in_sight, 1), (step.out_of_sight, -1)):
            for entry in self._entries(runs):
                ledger.hide(entry, by)
        self._write(step._replace(undone=not undone))

        edits = []
        for entry in self._entries([[key, key] for key in old]):
            before = old[entry.key] if entry.key in was_visible else None
            after = new[entry.key] if ledger.is_visible(entry) else None
            if before or after:
                edits.append(Edit(before, after))
        self._bring_to_front(edits)
        return edits

    def _bring_to_front(self, edits: Sequence[Edit]) -> None:
        for record_id in shelf_ids(edits):
            self._ledger.bring_to_front(record_id)

    def _hides_later_work(self, step: _Stored) -> bool:
        if step.scope != SHELF:
            return False
        later = "key > ? AND NOT undone AND scope"
        for first, last in step.in_sight:
            query = f"SELECT 1 FROM steps WHERE {later} BETWEEN ? AND ? LIMIT 1"
            if self._tables.value(query, step.key, first, last):
                return True
            # Games that were merged into a rivalry, and corrected there.
            owners = "SELECT owner FROM records WHERE key BETWEEN ? AND ? AND owner"
            for other in self._steps(f"{later} IN ({owners})", step.key, first, last):
                if any(first <= key <= last for key in other.patches):
                    return True
        return False

    def _trim(self) -> None:
        while self._tables.value("SELECT count(*) FROM steps") > MAX_STEPS:
            scope, undone, key = self._tables.rows("SELECT scope, undone, min(key) FROM steps")[0]
            # The steps to redo after an undone one build on it.
            for step in self._steps("scope = ? AND undone", scope) if undone else self._steps("key = ?", key):
                self._forget(step)

    def _forget(self, step: _Stored) -> None:
        self._tables.delete("steps", step.key)
        for entry in self._entries(step.out_of_sight):
            self._ledger.purge(entry)
            if entry.owner == SHELF:
                self.drop_steps(entry.key)

    def drop_steps(self, scope: int) -> None:
        for key in self._tables.column("SELECT key FROM steps WHERE scope = ?", scope):
            self._tables.delete("steps", key)

    def _scope_key(self, scope: str) -> int:
        return SHELF if scope == LIST_SCOPE else self._ledger.key_of(scope)

    def _entries(self, runs: Runs) -> list[Entry]:
        return [entry for first, last in runs for entry in self._ledger.between(first, last)]

    def _next(self, scope: int, undone: bool) -> _Stored | None:
        which = "undone ORDER BY key" if undone else "NOT undone ORDER BY key DESC"
        return next(iter(self._steps(f"scope = ? AND {which} LIMIT 1", scope)), None)

    def _steps(self, condition: str, *values: int) -> list[_Stored]:
        steps = []
        for key, scope, undone, body in self._tables.rows(f"SELECT * FROM steps WHERE {condition}", *values):
            try:
                label, place, plain, added, removed = codec.unpack(body)
            except Damaged:
                steps.append(_Stored(key, scope, undone, "a damaged step", None, {}, [], [], is_spoilt=True))
                continue
            patches = {record: Patch(*patch) for record, patch in plain}
            steps.append(_Stored(key, scope, undone, label, place and Place(*place), patches, added, removed))
        return steps

    def _write(self, step: _Stored) -> None:
        body = step.label, step.place, [*step.patches.items()], step.added, step.removed
        self._tables.put("steps", (step.key, step.scope, step.undone, codec.pack(body)))


def _order_of_work(edit: Edit) -> int:
    """A game needs its rivalry in sight: new rivalries come first, and removed ones last."""
    return 1 if isinstance(edit.record, Game) else 0 if edit.after else 2


def _within(runs: Runs, key: int) -> bool:
    return any(first <= key <= last for first, last in runs)


def _extend(runs: Runs, key: int) -> None:
    if runs and runs[-1][1] == key - 1:
        runs[-1][1] = key
    else:
        runs.append([key, key])
