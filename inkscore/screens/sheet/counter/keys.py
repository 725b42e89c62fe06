"""A counter's state, and what its keys do. Each key is saved at once, and Add only ends the entry."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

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
from inkscore.wording import phrase

NO_NAME = phrase("Tap a name first.")
ENTRY_SECONDS = 10
"""A digit that comes this long after the last begins a new entry, so two pegs of 2 are never 22."""


@dataclass(frozen=True)
class Counting(Editor):
    seat: int | None = None  # whose points come next
    row: int | None = None  # where the draft is saved, once it has a digit

    def armed(self, spot: Spot | None, **fields: Any) -> Self:
        return replace(self, draft=None, row=None, **fields)

    def shown(self, game: Game) -> Game:
        return (self.draft and self.draft.frozen) or game

    def chosen(self, game: Game) -> int | None:
        """Returns the chosen seat, unless it has gone since."""
        return self.seat if self.seat is not None and self.seat < len(game.sides) else None

    def reserves(self, state: State) -> Reservation | None:
        if not (self.draft and self.typing):
            return None
        return Reservation(self.rivalry_id, Place(self.game(state).id), self.draft.last_key)


def _counting(state: State) -> Counting:
    assert isinstance(state.screen, Counting)
    return state.screen


def press(key: str, state: State) -> State:
    return edit(lambda entry: entry.press(key), key.isdigit(), state)


def edit(change: Callable[[Entry], Entry], is_digit: bool, state: State) -> State:
    screen = _counting(state)
    game, draft = screen.game(state), screen.draft
    if screen.chosen(game) is None:
        raise Refused(NO_NAME)
    if draft and screen.row is not None:
        is_late = is_digit and state.now - draft.last_key >= ENTRY_SECONDS
        if is_late or not _is_as_typed(screen, game):
            return ending_entry(partial(edit, change, is_digit))(state)
    ahead = screen.drafting(state, game, draft, change(draft.entry if draft else Entry()))
    ahead = ahead._replace(problem=draft.problem if draft else "")  # until saving finds otherwise
    # The figure goes to the panel first, and into the game straight afterwards.
    return state.swap(replace(screen, draft=ahead), Request.DRAW, _save)


def _is_as_typed(screen: Counting, game: Game) -> bool:
    """Says whether the saved entry is still in its place, which a phone may have changed."""
    draft, row, seat = screen.draft, screen.row, screen.seat
    assert draft and row is not None and seat is not None
    return row < len(game.rows) and figure_at(game, entry_spot(game, row, seat)) == draft.entry.value


def _adding(state: State, game: Game, seat: int, points: Points) -> Change:
    if id := entry_spot(game, len(game.rows) - 1, seat).ask:
        return add_entry(state.records, game, seat, None, state.now, [Answer(id, points)])
    return add_entry(state.records, game, seat, points, state.now)


def _save(state: State) -> State:
    screen = _counting(state)
    game, draft, seat, records = screen.game(state), screen.draft, screen.seat, state.records
    assert draft and seat is not None
    entry, row, problem, change = draft.entry, screen.row, draft.entry.problem, None
    try:
        if entry.value is not None and row is None:
            change, row = _adding(state, game, seat, entry.value), open_row(game)
        elif entry.value is not None and row is not None:
            change = scoring.enter(records, game, entry_spot(game, row, seat), entry, state.now)
    except Refused as refusal:
        problem = refusal.words
    if change is None and row is not None:
        change, row = scoring.enter(records, game, entry_spot(game, row, seat), Entry(), state.now), None
    state = state.swap(replace(screen, draft=draft._replace(problem=problem), row=row))
    return state.then(change._replace(token=draft.step.token)) if change else state


def ending_entry(action: Action) -> Action:
    """Wraps an action so that it first ends the entry being typed. It is dropped if that ends the game."""

    def end(state: State) -> State:
        screen = _counting(state)
        draft, state = screen.draft, state.swap(screen.armed(None))
        if draft and draft.problem:
            return action(state.say(phrase("Not entered. {reason}", reason=draft.problem)))
        if draft and screen.row is not None and is_over(screen.game(state)):
            return finish_if_over(draft.step.token, state)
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
        draft = _counting(state).draft
        is_negated = draft is not None and draft.entry.text == "-"
        return ending_entry(add_amount(-abs(points)) if is_negated else add)(state)

    return add_with_sign


def tap_main(state: State) -> State:
    screen = _counting(state)
    game = screen.game(state)
    if screen.draft:
        return ending_entry(lambda state: state)(state)
    if is_over(game):
        return finishing.begin(state, game)
    raise Refused(NO_NAME if screen.chosen(game) is None else phrase("Type a number first."))
