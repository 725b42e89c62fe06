"""A sheet's state, and what its cells and keys do to it."""

from dataclasses import dataclass
from functools import partial

from inkscore.games.endings import is_over, with_winners_following
from inkscore.games.entry import Entry
from inkscore.games.errors import Refused
from inkscore.games.model import Game
from inkscore.games.names import figure, new_id
from inkscore.games.records import Change, Place
from inkscore.games.sheet import can_finalize, finalize, set_score, set_total, sum_in
from inkscore.games.totals import has_score, is_partly_filled, round_number, totals
from inkscore.screens import finishing
from inkscore.screens.base import Action, Request, Screen, State
from inkscore.screens.corrections import after_correction
from inkscore.screens.sheet.cursor import Cursor, cursor_at, first_blank, moved, next_cell

_KEYS = {**{digit: digit for digit in "0123456789"}, "+": "plus", "backspace": "delete"}
_ARROWS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}


@dataclass(frozen=True)
class Editor(Screen):
    rivalry_id: str
    game_id: str | None = None  # a finished game, or None for the one in progress
    cursor: Cursor | None = None
    # The first row and seat in view, where the user has chosen them.
    top: int | None = None
    left: int = 0
    arming: bool = False  # the first blank is to be armed as soon as the sheet is in view

    def game(self, state: State) -> Game:
        return state.records.game(self.game_id or state.records.rivalry(self.rivalry_id).game_id)

    def with_cursor(self, cursor: Cursor | None) -> "Editor":
        return type(self)(self.rivalry_id, self.game_id, cursor, self.top, self.left)

    @property
    def typing(self) -> bool:
        return self.cursor is not None and self.cursor.typed is not None

    def covered(self) -> Screen:
        return self.changed(cursor=None, arming=True)

    def ready(self, state: State) -> State:
        return state.swap(self.with_cursor(first_blank(self.game(state)))) if self.arming else state

    def settle(self, state: State) -> State:
        if self.cursor is None:
            return state
        return state.swap(self.with_cursor(self.cursor._replace(settled=None, typed=None)))

    def key(self, state: State, name: str) -> State:
        cursor = self.cursor
        if name in _ARROWS:
            return leaving(partial(_step, cursor, *_ARROWS[name]), moves=True)(state)
        if cursor is None:
            return state
        if name in ("-", "−"):
            entry = cursor.entry_in(self.game(state))
            return press("sign" if entry.replace or entry.value is None else "minus", state)
        return press(_KEYS[name], state) if name in _KEYS else state


def editor(state: State) -> Editor:
    screen = state.stack[-1]
    assert isinstance(screen, Editor)
    return screen


def press(key: str, state: State) -> State:
    """The figure goes to the panel first, and into the game straight afterwards."""
    sheet = editor(state)
    game, cursor = sheet.game(state), sheet.cursor
    assert cursor is not None
    row, seat, where, token, _, _, before, step, _, _ = cursor
    entry = cursor.entry_in(game).press(key)
    if game.finished is not None and not has_score(set_score(game, row, seat, entry.value).rows):
        raise Refused("A finished game needs a score. Type over this one, or delete the game.")
    cursor = Cursor(row, seat, where, token, entry, True, before, step, cursor.shown(game), game)
    return state.swap(sheet.with_cursor(cursor), Request.DRAW, _enter_figure)


def _enter_figure(state: State) -> State:
    sheet = editor(state)
    game, cursor = sheet.game(state), sheet.cursor
    assert cursor is not None and cursor.entry is not None
    row, seat, value, parts = cursor.row, cursor.seat, cursor.entry.value, cursor.entry.kept_sum
    if value == game.rows[row].scores[seat] and parts == sum_in(game.rows[row], seat):
        return state.swap(sheet.with_cursor(cursor._replace(ahead=False)))
    before = cursor.before or game
    typed = with_winners_following(before, set_score(game, row, seat, value, parts))
    totals(typed)  # added up now, so that the next tap finds a long game's start ready
    name = state.records.rivalry(sheet.rivalry_id).name_of(game.players[seat])
    label = f"{name}’s {figure(value) or 'blank'} in {cursor.where}"
    step = Change(sheet.rivalry_id, label, (typed,), place=Place(game.id, row, seat), token=cursor.token)
    return state.swap(
        sheet.with_cursor(cursor._replace(ahead=False, before=before, step=step, typed=typed)), step
    )


def leaving(action: Action, moves: bool = False) -> Action:
    """The action, taken with no cell armed, unless the figure just corrected leads somewhere else.

    One that `moves` about the sheet still follows when the correction has put the game back in play.
    """

    def leave(state: State) -> State:
        sheet = editor(state)
        cursor, state = sheet.cursor, state.swap(sheet.with_cursor(None))
        if cursor is None or cursor.before is None or cursor.step is None:
            return action(state)
        seating = cursor.before.players

        def go_on(state: State) -> State:
            now = state.screen
            if not isinstance(now, Editor) or now.game(state).players != seating:
                return state
            return action(state) if moves or now.game_id == sheet.game_id else state

        return after_correction(state, cursor.before, cursor.step).then(go_on)

    return leave


def stepping_out(action: Action) -> Action:
    """For what opens over the sheet. On the way back, the first blank is armed."""
    return leaving(lambda state: action(state.swap(state.screen.covered())))


def _arm(cursor: Cursor | None, state: State) -> State:
    return state.swap(editor(state).with_cursor(cursor))


def _step(cursor: Cursor | None, down: int, across: int, state: State) -> State:
    game = editor(state).game(state)
    if cursor is None:
        return _arm(next_cell(game, None), state)
    here = cursor_at(game, cursor.row, cursor.seat)
    return _arm(moved(game, cursor.row + down, cursor.seat, across) or here, state)


def tap_cell(row: int, seat: int, top: int, left: int, state: State) -> State:
    def arm(state: State) -> State:
        sheet = editor(state)
        return state.swap(
            sheet.changed(cursor=cursor_at(sheet.game(state), row, seat), top=top, left=left, arming=False)
        )

    return leaving(arm, moves=True)(state)


def tap_next(state: State) -> State:
    cursor = editor(state).cursor
    return leaving(lambda state: _arm(next_cell(editor(state).game(state), cursor), state), moves=True)(state)


def scroll(top: int, left: int) -> Action:
    """The armed cell is always in view, so moving away lets go of it."""
    return leaving(lambda state: state.swap(state.screen.changed(top=top, left=left)))


def main_key(game: Game, over: bool) -> str:
    if game.finished is not None:
        return "Done"
    return "Finalize round" if can_finalize(game) and not over else "Finish game"


@stepping_out
def tap_main(state: State) -> State:
    sheet = editor(state)
    game = sheet.game(state)
    if game.finished is not None:
        return state.pop()
    if not can_finalize(game) or is_over(game):
        return finishing.begin(state, game)
    closed, token = finalize(game), new_id()
    over = is_over(closed)
    if over and game.rules.ending == "rounds" and game.rules.lowest_wins and is_partly_filled(game):
        return finishing.begin(state, game)  # a blank in the last round would be an advantage
    label = f"finalizing round {round_number(game, len(game.rows))}"
    state = state.swap(sheet.changed(left=0)).then(Change(sheet.rivalry_id, label, (closed,), token=token))
    return finishing.conclude(state, closed, token) if over else state


def tap_total(seat: int) -> Action:
    def ask(state: State) -> State:
        from inkscore.screens.number_entry import NumberEntry

        sheet = editor(state)
        game = sheet.game(state)
        name = state.records.rivalry(sheet.rivalry_id).name_of(game.players[seat])

        def adjust(state: State, total: int) -> State:
            before = sheet.game(state)
            after = with_winners_following(before, set_total(before, seat, total))
            label, place = f"{name}’s total of {figure(total)}", Place(after.id, len(after.rows), seat)
            step = Change(sheet.rivalry_id, label, (after,), place=place, token=new_id())
            return state.swap(sheet.changed(top=None)).then(
                step, partial(after_correction, before=before, step=step)
            )

        text = "The difference is written as an adjustment, so the column still adds up."
        return state.push(NumberEntry(f"{name}’s total", text, adjust, Entry.of(totals(game)[seat])))

    return stepping_out(ask)
