"""A counter's state, and what its keys do. Each key is saved at once, and Add only ends the entry."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple, Self

from inkscore.games.commands import scoring
from inkscore.games.commands.answers import add_entry
from inkscore.games.entry import Entry
from inkscore.games.errors import Refused
from inkscore.games.figures import Points
from inkscore.games.names import new_id
from inkscore.games.records import Change, Place
from inkscore.games.sheet.cells import figure_at
from inkscore.games.sheet.endings import is_over
from inkscore.games.sheet.model import Answer, Game, Spot
from inkscore.games.sheet.totals import open_row, seats_in_play
from inkscore.screens.sheet import finishing
from inkscore.screens.sheet.editor import Editor
from inkscore.ui.state import Action, Request, Reservation, State
from inkscore.views.counter import entry_spot
from inkscore.wording import Words, phrase

NO_NAME = phrase("Tap a name first.")
ENTRY_SECONDS = 10
"""A digit that comes this long after the last begins a new entry, so two pegs of 2 are never 22."""


class Pending(NamedTuple):
    """The entry that is being typed."""

    entry: Entry
    before: Game  # as the first key found it
    could_undo: bool  # before the first key
    token: str  # makes one undo step of all the keys
    last_key: int  # seconds since 1970
    row: int | None = None  # where it is saved, once it has a digit
    problem: Words = ""  # why it is not saved
    is_paused: bool = False  # until then the page shows `before`, so a digit refreshes only its box


@dataclass(frozen=True)
class Counting(Editor):
    seat: int | None = None  # whose points come next
    pending: Pending | None = None

    def armed(self, spot: Spot | None, **fields: Any) -> Self:
        return replace(self, pending=None, **fields)

    def shown(self, game: Game) -> Game:
        return self.pending.before if self.pending and self.typing else game

    def chosen(self, game: Game) -> int | None:
        """Returns the chosen seat, unless it has gone since."""
        return self.seat if self.seat is not None and self.seat < len(game.sides) else None

    @property
    def typing(self) -> bool:
        return self.pending is not None and not self.pending.is_paused

    def settle(self, state: State) -> State:
        return state.swap(replace(self, pending=self.pending and self.pending._replace(is_paused=True)))

    def reserves(self, state: State) -> Reservation | None:
        if not (self.pending and self.typing):
            return None
        return Reservation(self.rivalry_id, Place(self.game(state).id), self.pending.last_key)


def _counting(state: State) -> Counting:
    assert isinstance(state.screen, Counting)
    return state.screen


def press(key: str, state: State) -> State:
    return edit(lambda entry: entry.press(key), key.isdigit(), state)


def edit(change: Callable[[Entry], Entry], is_digit: bool, state: State) -> State:
    screen = _counting(state)
    game, pending = screen.game(state), screen.pending
    if screen.chosen(game) is None:
        raise Refused(NO_NAME)
    if pending and pending.row is not None:
        is_late = is_digit and state.now - pending.last_key >= ENTRY_SECONDS
        if is_late or not _is_as_typed(screen, game):
            return ending_entry(partial(edit, change, is_digit))(state)
    can_undo = state.records.steps.next_undo(screen.rivalry_id) is not None
    pending = pending or Pending(Entry(), game, can_undo, new_id(), state.now)
    pending = pending._replace(
        entry=change(pending.entry),
        before=screen.shown(game),
        last_key=state.now,
        is_paused=False,
    )
    # The figure goes to the panel first, and into the game straight afterwards.
    return state.swap(replace(screen, pending=pending), Request.DRAW, _save)


def _is_as_typed(screen: Counting, game: Game) -> bool:
    """Says whether the saved entry is still in its place, which a phone may have changed."""
    pending, seat = screen.pending, screen.seat
    assert pending and pending.row is not None and seat is not None
    return (
        pending.row < len(game.rows)
        and figure_at(game, entry_spot(game, pending.row, seat)) == pending.entry.value
    )


def _adding(state: State, game: Game, seat: int, points: Points) -> Change:
    if id := entry_spot(game, len(game.rows) - 1, seat).ask:
        return add_entry(state.records, game, seat, None, state.now, [Answer(id, points)])
    return add_entry(state.records, game, seat, points, state.now)


def _save(state: State) -> State:
    screen = _counting(state)
    game, pending, seat, records = screen.game(state), screen.pending, screen.seat, state.records
    assert pending and seat is not None
    entry, row, problem, change = pending.entry, pending.row, pending.entry.problem, None
    try:
        if entry.value is not None and row is None:
            change, row = _adding(state, game, seat, entry.value), open_row(game)
        elif entry.value is not None and row is not None:
            change = scoring.enter(records, game, entry_spot(game, row, seat), entry, state.now)
    except Refused as refusal:
        problem = refusal.words
    if change is None and row is not None:
        change, row = scoring.enter(records, game, entry_spot(game, row, seat), Entry(), state.now), None
    state = state.swap(replace(screen, pending=pending._replace(row=row, problem=problem)))
    return state.then(change._replace(token=pending.token)) if change else state


def ending_entry(action: Action) -> Action:
    """Wraps an action so that it first ends the entry being typed. It is dropped if that ends the game."""

    def end(state: State) -> State:
        screen = _counting(state)
        pending, state = screen.pending, state.swap(screen.armed(None))
        if pending and pending.problem:
            return action(state.say(phrase("Not entered. {reason}", reason=pending.problem)))
        if pending and pending.row is not None and is_over(screen.game(state)):
            return finish_if_over(pending.token, state)
        return action(state)

    return end


def finish_if_over(token: str, state: State) -> State:
    """Records a game that an entry has ended, in the entry's undo step. Closing rows are filled in first."""
    game = _counting(state).game(state)
    has_ended = is_over(game) and game.rows[-1].kind != "closing"
    return finishing.begin(state, game, token) if has_ended else state


def choose(seat: int) -> Action:
    return ending_entry(lambda state: state.swap(replace(_counting(state), seat=seat)))


def choose_next(state: State) -> State:
    screen = _counting(state)
    seats = seats_in_play(screen.game(state))
    later = [seat for seat in seats if screen.seat is None or seat > screen.seat]
    return choose((*later, *seats, 0)[0])(state)


def add_amount(points: Points) -> Action:
    """Returns the action of a quick amount, which is a whole entry."""

    def add(state: State) -> State:
        screen, token = _counting(state), new_id()
        game = screen.game(state)
        if (seat := screen.chosen(game)) is None:
            raise Refused(NO_NAME)
        change = _adding(state, game, seat, points)
        return state.then(change._replace(token=token), partial(finish_if_over, token))

    def add_with_sign(state: State) -> State:
        pending = _counting(state).pending
        is_negated = pending is not None and pending.entry.text == "-"
        return ending_entry(add_amount(-abs(points)) if is_negated else add)(state)

    return add_with_sign


def tap_main(state: State) -> State:
    screen = _counting(state)
    game = screen.game(state)
    if screen.pending:
        return ending_entry(lambda state: state)(state)
    if is_over(game):
        return finishing.begin(state, game)
    raise Refused(NO_NAME if screen.chosen(game) is None else phrase("Type a number first."))
