"""Makes changes as undo steps, and undoes and redoes them, in both the cache and the undo log."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from inkscore.games.people import Person
from inkscore.games.records import Change, Record, Step
from inkscore.games.sheet.model import Game, Rivalry
from inkscore.games.sheet.numbering import are_in_order, renumbered
from inkscore.store.backlog import Backlog, Work
from inkscore.store.cache import Cache
from inkscore.store.edits import Edit, joined
from inkscore.store.entries import IndexEntry, entry_differs
from inkscore.store.errors import Damaged
from inkscore.store.undo_log import SHARED_SCOPES, StoredStep, UndoLog


class Turn(NamedTuple):
    """The next undo or redo of a scope, read once. It holds only until the next change."""

    step: Step
    stored: StoredStep
    hides_later_work: bool  # It takes away a record that has changed since the step.


class _LatestStep(NamedTuple):
    change: Change  # without its records
    edits: Sequence[Edit]  # net of the changes that it has joined; kept only while more can join it


class UndoSteps:
    def __init__(self, log: UndoLog, backlog: Backlog, cache: Cache, repair: Callable[[], None]) -> None:
        self._log, self._table, self._backlog, self._cache = log, log.table, backlog, cache
        self._repair = repair
        self.latest: _LatestStep | None = None  # Knowing it spares a digit any query.

    def has_scope(self, scope: str) -> bool:
        return scope in SHARED_SCOPES or scope in self._cache.shelf

    def add(self, change: Change, edits: Sequence[Edit]) -> None:
        """Makes the edits a new step, or part of the latest one if the change has its scope and token."""
        self._repair()
        people, undoable = [], []
        for edit in edits:
            if isinstance(edit.after, Person) and not edit.before:
                people.append(edit.after)
            else:
                undoable.append(edit)
        latest = self.latest
        replaced: Sequence[Edit] = ()
        if latest and (latest.change.scope, latest.change.token) == (change.scope, change.token):
            replaced = latest.edits
        net = joined(replaced, undoable)
        self._publish(
            edits, partial(self._table.add, people), partial(self._log.record, change, net, replaced)
        )
        self.latest = None
        if any(edit.can_be_undone for edit in net):
            self.latest = _LatestStep(change._replace(put=(), remove=()), net if change.token else ())

    def next_undo(self, scope: str) -> Step | None:
        return self._next_step(scope, forward=False)

    def next_redo(self, scope: str) -> Step | None:
        return self._next_step(scope, forward=True)

    def _next_step(self, scope: str, forward: bool) -> Step | None:
        if not self.has_scope(scope):
            return None
        if self.latest and self.latest.change.scope == scope:
            return None if forward else Step(self.latest.change.label, self.latest.change.place)
        with self._backlog:
            return self._log.peek(scope, forward)

    def next_turn(self, scope: str, forward: bool = False) -> Turn | None:
        self._repair()  # A repair forgets steps, so it comes first.
        if step := self._next_step(scope, forward):
            with self._backlog:
                stored = self._log.next(scope, forward)
                return Turn(step, stored, self._log.hides_later_work(stored))
        return None

    def undo(self, scope: str) -> Step | None:
        return (turn := self.next_turn(scope)) and self.take(turn)

    def redo(self, scope: str) -> Step | None:
        return (turn := self.next_turn(scope, forward=True)) and self.take(turn)

    def take(self, turn: Turn, on_progress: Callable[[int], None] = lambda _: None) -> Step:
        """Undoes or redoes the step. `on_progress` gets a few percentages, all before anything changes."""
        self.latest = None
        with self._backlog:
            self._backlog.add()  # Even a refusal may drop steps, which has to be saved.
            edits = self._log.turn(turn.stored, self._sound_record, on_progress)
            self._publish(edits)
            moved = (new for old, new in edits if new and (not old or entry_differs(old, new)))
            for rivalry_id in dict.fromkeys(game.rivalry_id for game in moved if isinstance(game, Game)):
                if isinstance(rivalry := self._cache.find(rivalry_id), Rivalry):
                    self._keep_numbers_in_order(rivalry)
        return turn.step

    def _publish(self, edits: Sequence[Edit], *work: Work) -> None:
        """Shows the edits to readers, and queues the work that stores them and the list's new order."""
        moves = [partial(self._table.bring_to_front, record_id) for record_id in self._cache.follow(edits)]
        self._backlog.add(*work, *moves)

    def _sound_record(self, entry: IndexEntry) -> Record:
        """Reads a record for a step to patch. A stand-in would not fit the patch, so it raises Damaged."""
        record = (self._table.is_visible(entry) and self._cache.held(entry.id)) or self._cache.read(entry)
        if repair := self._cache.repairs.get(entry.key):
            raise Damaged(repair.notice)
        return record

    def _keep_numbers_in_order(self, rivalry: Rivalry) -> None:
        """Renumbers the games, with no undo step, if one has come back to find its number taken."""
        with self._backlog as table:
            entries = table.all_games(rivalry.id)
            finished = {entry.id: entry.place for entry in entries if entry.status == "finished"}
            unfinished = {entry.id: entry.place for entry in entries if entry.status == "playing"}
            if are_in_order(finished, unfinished, rivalry.game_id):
                return
            games = {game.id: game for game in self._cache.read_all(entries)}
            for game in renumbered(games.values(), rivalry.game_id):
                if game != games[game.id]:
                    table.alter(table.entry_of(game.id), games[game.id], game)
                    self._publish([Edit(games[game.id], game)])
