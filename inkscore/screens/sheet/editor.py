"""A sheet's state: which game it shows, the armed cell, and what has been typed there."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from inkscore.games.commands.scoring import game_at
from inkscore.games.entry import Entry
from inkscore.games.figures import Score
from inkscore.games.names import new_id
from inkscore.games.records import Change, Place
from inkscore.games.sheet.cells import figure_at, ink_at
from inkscore.games.sheet.endings import is_over
from inkscore.games.sheet.model import Game, Row, Spot
from inkscore.games.sheet.moves import with_room_for_scores
from inkscore.games.sheet.order import first_blank, rows_shown
from inkscore.games.sheet.totals import open_row
from inkscore.screens.sheet.corrections import after_correction
from inkscore.ui.state import Action, Reservation, Screen, State
from inkscore.views.board import Board
from inkscore.views.results import scoreboard
from inkscore.wording import Words, phrase


class Draft(NamedTuple):
    """The figure in the armed cell, or a counter's entry, from its first key until it is left."""

    entry: Entry
    before: Game  # as the first key found it
    step: Change  # that the last key made. Its token makes one undo step of all the keys.
    problem: Words  # why the figure is spoilt. The cell has its old value meanwhile.
    rows: tuple[Row, ...]  # as the last key left them
    last_key: int  # seconds since 1970
    # Until the typing pauses, the rest of the page shows this game. A digit then refreshes only its cell.
    frozen: Game | None
    # Whether each was on offer before the typing began, as the page says until it pauses.
    could_undo: bool
    could_redo: bool
    is_short: bool = False  # a further digit may bring the figure into its range, so nothing is said yet


class LastWritten(NamedTuple):
    """The pen's latest figure."""

    game_number: int
    spot: Spot
    replaced: Entry
    token: str  # of its undo step
    entered: Entry | None = None
    runner_up: Entry | None = None
    strokes: tuple[tuple[tuple[int, int], ...], ...] = ()  # for the runner-up to learn from

    def is_at(self, game: Game, spot: Spot) -> bool:
        return (self.game_number, self.spot) == (game.number, spot)


class FormAt(NamedTuple):
    """Where a card's form stands."""

    row: int
    page: int | None = None  # of its questions, where the user has turned to one
    picking: tuple[str, tuple[int, ...]] | None = None  # a pick's id and its seats, while they are too few


def entry_at(game: Game, spot: Spot) -> Entry:
    return Entry.of(figure_at(game, spot), "" if spot.ask else game.rows[spot.row].cell(spot.seat).sum)


@dataclass(frozen=True)
class Editor(Screen):
    rivalry_id: str
    game_id: str | None = None  # a finished game, or None for the one in play
    spot: Spot | None = None  # the armed cell
    draft: Draft | None = None
    # The first row and seat in view, where the user has chosen them.
    top: int | None = None
    left: int = 0
    last_armed: Spot | None = None  # play may have moved on since `top` and `left` were chosen
    arming: bool = False  # the first blank is to be armed as soon as the sheet is in view
    last_figure: Score = None  # that was entered here, for the Same key
    last_written: LastWritten | None = None
    moved_from: Spot | None = None  # where the last key was a digit that moved on by itself
    form_at: FormAt | None = None
    unseen: frozenset[tuple[Place, Hashable]] = frozenset()  # phones' answers, perhaps unnoticed

    def game(self, state: State) -> Game:
        game = game_at(state.records, self.rivalry_id, self.game_id)
        return with_room_for_scores(game) if self.game_id else game

    def fitting(self, game: Game) -> Self:
        """Arms the first blank if the armed cell is gone, as it is when a phone has ended the game."""
        spot = self.spot
        if spot is None or (spot.row < len(game.rows) and spot.seat < len(game.sides)):
            return self
        return self.armed(first_blank(game))

    def draft_in(self, game: Game) -> Draft | None:
        """Returns what was typed, unless that figure has been changed from elsewhere since."""
        draft, spot = self.draft, self.spot
        if not (draft and spot):
            return None
        if game.rows[spot.row] is draft.rows[spot.row]:
            return draft
        return draft if entry_at(game, spot) == entry_at(game._replace(rows=draft.rows), spot) else None

    def drafting(self, state: State, game: Game, draft: Draft | None, entry: Entry) -> Draft:
        """Returns the draft as a key leaves it, before it is saved. The first key begins an undo step."""
        before, step = (
            (draft.before, draft.step) if draft else (game, Change(self.rivalry_id, "", token=new_id()))
        )
        look = self.shown(game), self.shows_undo(state), self.shows_redo(state)
        return Draft(entry, before, step, entry.problem, game.rows, state.now, *look)

    def filled_by_phone(self, place: Place, answer: Hashable) -> Screen:
        return replace(self, unseen=self.unseen | {(place, answer)})

    def seeing(self, game: Game, spot: Spot | None) -> Self:
        """Notes that the organiser knows what stands at the spot."""
        here = Place(game.id, spot)
        seen = {(place, answer) for place, answer in self.unseen if place == here}
        return replace(self, unseen=self.unseen - seen) if seen else self

    def without_row(self, index: int) -> Self:
        """Follows the deletion of a row, after which the phones' later answers stand one row higher."""
        unseen = (
            (Place(game_id, spot._replace(row=spot.row - 1) if spot.row > index else spot), answer)
            for (game_id, spot), answer in self.unseen
            if spot and spot.row != index
        )
        return replace(self, unseen=frozenset(unseen), top=None, last_armed=None)

    def shown(self, game: Game) -> Game:
        """Returns the game that the subtotals, the diamond and the scoreboard show."""
        draft = self.draft
        return draft.frozen if draft and draft.frozen and draft.rows == game.rows else game

    def shows_undo(self, state: State) -> bool:
        if self.draft and self.draft.frozen and not self.draft.could_undo:
            return False
        return state.records.steps.next_undo(self.rivalry_id) is not None

    def shows_redo(self, state: State) -> bool:
        if self.draft and self.draft.frozen and self.draft.could_redo:
            return True
        return state.records.steps.next_redo(self.rivalry_id) is not None

    def armed(self, spot: Spot | None, **fields: Any) -> Self:
        """Arms the spot, and sets any other `fields` in the same copy."""
        at = self.form_at if spot is None or (self.form_at and self.form_at.row == spot.row) else None
        fields = {"arming": False, "moved_from": None, "form_at": at, **fields}
        return replace(self, spot=spot, last_armed=spot or self.focus, draft=None, **fields)

    def form_row(self, game: Game) -> int | None:
        """Returns the row that a card's form asks about: the armed one, a reopened one, or the open round."""
        rows = (self.spot and self.spot.row, self.form_at and self.form_at.row, open_row(game))
        return next((row for row in rows if isinstance(row, int) and row < rows_shown(game)), None)

    @property
    def focus(self) -> Spot | None:
        """The cell that stays in view, so that letting go of it turns no page."""
        return self.spot or (None if self.top is None else self.last_armed)

    @property
    def typing(self) -> bool:
        return self.draft is not None and self.draft.frozen is not None

    def covered(self) -> Screen:
        return self.armed(None, arming=True, form_at=None)

    def ready(self, state: State) -> State:
        return state.swap(self.armed(first_blank(self.game(state)))) if self.arming else state

    def settle(self, state: State) -> State:
        return state.swap(replace(self, draft=self.draft._replace(frozen=None))) if self.draft else state

    def reserves(self, state: State) -> Reservation | None:
        if self.game_id or not self.draft or not (self.typing or self.draft.entry.text):
            return None
        return Reservation(self.rivalry_id, Place(self.game(state).id, self.spot), self.draft.last_key)

    def board(self, state: State) -> Board:
        name = state.records.rivalry(self.rivalry_id).name
        return scoreboard(state.records.people(), name, self.shown(self.game(state)))


def editing(state: State) -> tuple[Editor, Game]:
    """Returns the sheet in view and its game."""
    screen = state.screen
    assert isinstance(screen, Editor)
    game = screen.game(state)
    return screen.fitting(game), game


def editor(state: State) -> Editor:
    return editing(state)[0]


def leaving(action: Action, moves: bool = False) -> Action:
    """Wraps an action so that it first leaves the armed cell. It is dropped if that opens another screen.

    An action that `moves` about the sheet still follows when a correction has put the game back in play.
    """

    def leave(state: State) -> State:
        sheet, game = editing(state)
        draft = sheet.draft_in(game)
        if draft is None:
            return action(state.swap(sheet.armed(None)))
        last = sheet.last_figure if draft.problem or draft.entry.value is None else draft.entry.value
        # A game that is no longer over has a new round, which must come into view.
        goes_on = game.finished is None and is_over(draft.before) and not is_over(game)
        state = state.swap(sheet.armed(None, last_figure=last, top=None if goes_on else sheet.top))
        if draft.problem:
            return action(state.say(phrase("Not entered. {reason}", reason=draft.problem)))
        if sheet.spot and (ink := ink_at(draft.before, sheet.spot)):
            from inkscore.ui.own_hand import teach

            # A figure that was picked, typed or written in place of unsure ink tells what the ink said.
            state = teach(ink.strokes, draft.entry.text, state)

        def go_on(state: State) -> State:
            now = state.screen
            if not isinstance(now, Editor) or now.game(state).sides != game.sides:
                return state
            return action(state) if moves or now.game_id == sheet.game_id else state

        return after_correction(state, draft.before, game, draft.step).then(go_on)

    return leave


def stepping_out(action: Action) -> Action:
    """Wraps an action that opens something over the sheet. On the way back, the first blank is armed."""
    return leaving(lambda state: action(state.swap(state.screen.covered())))


def corrected(state: State, before: Game, change: Change) -> State:
    """Makes a change to the sheet, and ends, resumes or re-decides the game if that calls for it."""
    step = change._replace(token=new_id())

    def follow_up(state: State) -> State:
        return after_correction(state, before, editing(state)[1], step)

    return state.then(step, follow_up)
