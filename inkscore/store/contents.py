"""The records as the loop sees them. A change lands in plain objects at once, and in the tables later."""

import json
from collections import Counter, OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from time import time
from typing import Any, TypeVar, cast

from inkscore.games.chouette.session import Session
from inkscore.games.errors import Refused
from inkscore.games.model import Game, Rivalry
from inkscore.games.records import LIST_SCOPE, Change, Record, Setting, Step
from inkscore.games.sheet import new_game
from inkscore.store.backlog import Backlog
from inkscore.store.codec import to_json
from inkscore.store.errors import Damaged
from inkscore.store.history import Edit, History, shelf_ids
from inkscore.store.ledger import Entry, Ledger
from inkscore.store.tables import Tables

GAMES_AT_HAND = 128
PAGES_AT_HAND = 4

Kind = TypeVar("Kind", Rivalry, Game, Session)


class Contents:
    """Implements `Records`. It belongs to one thread, apart from its backlog."""

    def __init__(self, tables: Tables) -> None:
        self._ledger = ledger = Ledger(tables)
        self._history = History(ledger)
        self._backlog = Backlog(ledger)
        self._settings = ledger.settings()
        self._shelf = {entry.id: cast(Rivalry | Session, ledger.read(entry)) for entry in ledger.shelf()}
        self._listed: tuple[Rivalry | Session, ...] | None = None
        self._games: OrderedDict[str, Game] = OrderedDict()
        # By rivalry, until a finished game changes.
        self._outcomes: dict[str, Counter[tuple[str, ...]]] = {}
        self._tallies: dict[str, Mapping[str, int]] = {}
        self._pages: dict[str, dict[tuple[int, int], tuple[Game, ...]]] = {}
        # By scope and whether it is undone, until the next change.
        self._next_steps: dict[tuple[str, bool], Step | None] = {}
        # By scope, the token of a step that can be joined, and its net effect so far.
        self._open_steps: dict[str, tuple[str, dict[str, Edit]]] = {}

    def shelf(self) -> Sequence[Rivalry | Session]:
        if self._listed is None:
            self._listed = tuple(reversed(self._shelf.values()))
        return self._listed

    def rivalry(self, rivalry_id: str) -> Rivalry:
        return _expect(Rivalry, self._shelf.get(rivalry_id))

    def session(self, session_id: str) -> Session:
        return _expect(Session, self._shelf.get(session_id))

    def game(self, game_id: str) -> Game:
        return _expect(Game, self._lookup(game_id))

    def has(self, record_id: str) -> bool:
        if record_id in self._shelf or record_id in self._games:
            return True
        with self._backlog as ledger:
            return ledger.find(record_id) is not None

    def _lookup(self, record_id: str) -> Record | None:
        if record_id in self._games:
            self._games.move_to_end(record_id)
            return self._games[record_id]
        if record_id in self._shelf:
            return self._shelf[record_id]
        with self._backlog as ledger:
            entry = ledger.find(record_id)
            return entry and self._keep(self._read_game(entry))

    def _read_game(self, entry: Entry) -> Game:
        try:
            return self._games.get(entry.id) or cast(Game, self._ledger.read(entry))
        except Damaged:
            raise self._set_aside(entry) from None

    def _set_aside(self, entry: Entry) -> Damaged:
        """One spoilt game must not block its rivalry. Its bytes stay in the save, out of sight for good."""
        ledger = self._ledger
        rivalry = self.rivalry(ledger.between(entry.owner, entry.owner)[0].id)
        ledger.hide(entry, 1)
        self._history.drop_steps(entry.owner)
        if entry.id == rivalry.game_id:
            ledger.add(new_game(rivalry, entry.place, int(time()))[1]._replace(id=entry.id))
        self._forget_about(rivalry.id)
        self._backlog.changes += 1
        return Damaged(
            f"Game {entry.place} of {rivalry.name} is damaged and can't be read. The app sets it aside."
        )

    def _keep(self, game: Game) -> Game:
        self._games[game.id] = game
        self._games.move_to_end(game.id)
        if len(self._games) > GAMES_AT_HAND:
            self._games.popitem(last=False)
        return game

    def _outcomes_of(self, rivalry_id: str) -> Counter[tuple[str, ...]]:
        if rivalry_id not in self._outcomes:
            with self._backlog as ledger:
                self._outcomes[rivalry_id] = ledger.outcomes(ledger.key_of(self.rivalry(rivalry_id).id))
        return self._outcomes[rivalry_id]

    def tally(self, rivalry_id: str) -> Mapping[str, int]:
        if rivalry_id not in self._tallies:
            wins: Counter[str] = Counter()
            for winners, count in self._outcomes_of(rivalry_id).items():
                wins += dict.fromkeys(winners, count)
            self._tallies[rivalry_id] = wins
        return self._tallies[rivalry_id]

    def finished_count(self, rivalry_id: str) -> int:
        return self._outcomes_of(rivalry_id).total()

    def finished_games(self, rivalry_id: str, start: int, count: int) -> Sequence[Game]:
        pages = self._pages.setdefault(rivalry_id, {})
        if (start, count) not in pages:
            with self._backlog as ledger:
                entries = ledger.finished(ledger.key_of(self.rivalry(rivalry_id).id), start, count)
                if len(pages) >= PAGES_AT_HAND:
                    del pages[next(iter(pages))]
                pages[start, count] = tuple(self._keep(self._read_game(entry)) for entry in entries)
        return pages[start, count]

    def history(self, rivalry_id: str) -> Iterator[Game]:
        with self._backlog as ledger:
            keys = ledger.finished_keys(ledger.key_of(self.rivalry(rivalry_id).id))
        for key in keys:
            with self._backlog as ledger:
                entry = ledger.entry(key)
                game = self._read_game(entry) if entry and not entry.hidden else None
            if game:
                yield game

    def setting(self, key: str) -> Any:
        return self._settings.get(key)

    def next_undo(self, scope: str) -> Step | None:
        return self._next_step(scope, undone=False)

    def next_redo(self, scope: str) -> Step | None:
        return self._next_step(scope, undone=True)

    def _next_step(self, scope: str, undone: bool) -> Step | None:
        if (scope, undone) not in self._next_steps:
            if scope != LIST_SCOPE and scope not in self._shelf:
                return None
            with self._backlog:
                self._next_steps[scope, undone] = self._history.peek(scope, undone=undone)
        return self._next_steps[scope, undone]

    def undo(self, scope: str) -> Step | None:
        return self._turn(scope, undone=False)

    def redo(self, scope: str) -> Step | None:
        return self._turn(scope, undone=True)

    def _turn(self, scope: str, undone: bool) -> Step | None:
        step = self._next_step(scope, undone)
        if step:
            try:
                with self._backlog:
                    edits = self._history.turn(scope, {**self._shelf, **self._games}, undone=undone)
            finally:  # A refusal may have dropped steps.
                self._backlog.changes += 1
                self._open_steps, self._next_steps = {}, {}
            self._show(edits)
        return step

    def apply(self, change: Change | Setting) -> None:
        """Touches memory only. Working out and encoding the difference waits for the next save."""
        if isinstance(change, Setting):
            if (text := to_json(change.value)) != to_json(self.setting(change.key)):
                # As it will read after a restart, and out of the caller's reach.
                self._settings[change.key] = json.loads(text)
                self._backlog.add(partial(self._ledger.set, change.key, json.loads(text)))
            return
        edits = self._edits(change)
        if not edits:
            return
        token, net = self._open_steps.pop(change.scope, ("", {}))
        joins = bool(token) and token == change.token
        self._backlog.add(partial(self._history.record, change, [*edits.values()], joins))
        self._show([*edits.values()])
        if joins:
            for record_id, edit in edits.items():
                net[record_id] = Edit(net.get(record_id, edit).before, edit.after)
            if all(before == after for before, after in net.values()):
                return  # The step has vanished.
        if change.token:
            self._open_steps[change.scope] = change.token, net if joins else edits
        self._next_steps = {
            (change.scope, False): Step(change.label, change.place),
            (change.scope, True): None,
        }

    def _edits(self, change: Change) -> dict[str, Edit]:
        """What the change really does, by id. Whatever is wrong with it is raised before it does any."""
        if change.scope != LIST_SCOPE and change.scope not in self._shelf:
            raise Refused("That game is no longer here.")
        wanted: dict[str, Record | None] = {record.id: record for record in change.put}
        for record in change.remove:
            wanted[record.id] = None
        edits = {}
        for record_id, after in wanted.items():
            before = self._lookup(record_id)
            if before == after:
                continue
            if isinstance(after, Game):
                _expect(Rivalry, wanted.get(after.rivalry_id, self._shelf.get(after.rivalry_id)))
            if before and after and change.scope == LIST_SCOPE:
                raise ValueError(f"{change.label}: the list's scope cannot alter a record")
            edits[record_id] = Edit(before, after)
        return edits

    def _show(self, edits: Sequence[Edit]) -> None:
        self._next_steps = {}
        for before, after in edits:
            if isinstance(before, Game):
                self._games.pop(before.id, None)
                self._count(before, -1)
            elif before and not after:
                self._take_off_shelf(before.id)
        for _, after in edits:
            if isinstance(after, Game):
                self._count(self._keep(after), 1)
            elif after:
                self._shelf[after.id] = after
                self._listed = None
        for record_id in shelf_ids(edits):
            if record_id in self._shelf and record_id != next(reversed(self._shelf)):
                self._shelf[record_id] = self._shelf.pop(record_id)
                self._listed = None

    def _count(self, game: Game, by: int) -> None:
        if game.finished is not None:
            self._tallies.pop(game.rivalry_id, None)
            self._pages.pop(game.rivalry_id, None)
            if game.rivalry_id in self._outcomes:
                self._outcomes[game.rivalry_id][game.winners] += by

    def _take_off_shelf(self, record_id: str) -> None:
        del self._shelf[record_id]
        self._forget_about(record_id)
        self._games = OrderedDict(each for each in self._games.items() if each[1].rivalry_id != record_id)
        self._listed = None

    def _forget_about(self, record_id: str) -> None:
        for held in (self._outcomes, self._tallies, self._pages, self._open_steps):
            held.pop(record_id, None)
        self._next_steps = {}


def _expect(kind: type[Kind], record: Record | None) -> Kind:
    if not isinstance(record, kind):
        raise Refused(f"That {kind.__name__.lower()} is no longer here.")
    return record
