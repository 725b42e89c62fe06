"""Moving about the sheet, and on to the next round."""

from dataclasses import replace
from functools import partial

from inkscore.games.commands import scoring
from inkscore.games.commands.finishing import unfilled_rows
from inkscore.games.commands.turns import closes_a_round, closes_when_filled, closes_when_passed, next_turn
from inkscore.games.names import new_id
from inkscore.games.people import name_of
from inkscore.games.records import Change
from inkscore.games.sheet.cells import has_blanks, is_partly_filled, row_in_words
from inkscore.games.sheet.endings import is_over
from inkscore.games.sheet.model import ASIDE, Game, Spot
from inkscore.games.sheet.moves import can_finalize, is_round_begun
from inkscore.games.sheet.order import (
    first_blank,
    neighbour,
    next_spot,
    rows_in_play,
    spots_in,
    turn_due,
    unsure_spots,
)
from inkscore.games.sheet.totals import card_questions, open_row
from inkscore.screens.sheet import finishing
from inkscore.screens.sheet.editor import Editor, editing, editor, leaving, stepping_out
from inkscore.screens.sheet.layout import pages_beside
from inkscore.screens.sheet.unsure import ask_about_ink
from inkscore.ui.dialogs import Question
from inkscore.ui.state import Action, State
from inkscore.ui.widgets import Button, page_arrows
from inkscore.views.results import without_a_score
from inkscore.wording import Words, gettext, phrase

ARROWS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}

MAIN_LABELS = _DONE, _FINISH, _NEXT_TURN, _FINALIZE = (
    phrase("Done"),
    phrase("Finish game"),
    phrase("Next turn"),
    phrase("Finalize round"),
)


def arm(spot: Spot | None, state: State) -> State:
    return state.swap(editor(state).armed(spot))


def arm_first_blank(state: State) -> State:
    sheet, game = editing(state)
    return state.swap(sheet.armed(first_blank(game)))


def arm_in_place(spot: Spot | None, top: int, left: int, state: State) -> State:
    """Arms a spot that was tapped, and keeps the sheet scrolled as it was drawn."""
    sheet, game = editing(state)
    return state.swap(sheet.armed(spot, top=top, left=left).seeing(game, spot))


def tap_cell(spot: Spot, top: int, left: int, state: State) -> State:
    return leaving(partial(arm_in_place, spot, top, left), moves=True)(state)


def tap_arrow(name: str, state: State) -> State:
    spot = editor(state).spot

    def step(state: State) -> State:
        game = editor(state).game(state)
        return arm(neighbour(game, spot, *ARROWS[name]) if spot else next_spot(game, None), state)

    return leaving(step, moves=True)(state)


def tap_aside(state: State) -> State:
    """Moves from a cell's score to its side figure, or back."""
    spot = editor(state).spot
    return leaving(partial(arm, spot and spot._replace(ask="" if spot.ask else ASIDE)), moves=True)(state)


def tap_next(state: State) -> State:
    sheet, game = editing(state)
    if sheet.moved_from:
        # The last digit has moved on already, and a hand that is used to Next must not skip a cell.
        return state.swap(replace(sheet, moved_from=None))
    draft = sheet.draft_in(game)
    typed = draft.step if draft and not draft.problem else None
    return leaving(partial(_go_on_from, sheet.spot, typed), moves=True)(state)


def _go_on_from(spot: Spot | None, typed: Change | None, state: State) -> State:
    sheet, game = editing(state)
    if spot and game.rules.by_turns and (closes_when_passed(game, spot) or _is_cut_short(game)):
        return close_round(state, joining=typed)
    return state.swap(sheet.armed(next_spot(game, spot)))


def _is_cut_short(game: Game) -> bool:
    """Says whether a card has ended the open round before everyone's turn, as the end of a leg does."""
    row = len(game.rows) - 1
    return bool(game.rules.card) and closes_when_filled(game, row) and has_blanks(game, row)


def move_on(state: State) -> State:
    """Leaves an answer that is complete, for the next that is due. It never lands on one that is there.

    With none due the answer stays armed, as a keypad that turned grey would be slow to draw.
    """
    sheet, answered = editing(state)
    spot, draft = sheet.spot, sheet.draft_in(answered)
    assert spot is not None

    def go(state: State) -> State:
        now, game = editing(state)
        if spot.row not in rows_in_play(game):
            if game.rules.by_turns and game.finished is None and (due := first_blank(game)):
                # The next digit is the next turn, and must not replace the correction.
                return state.swap(now.armed(due, moved_from=draft and spot))
            return arm(spot if spot in spots_in(game, spot.row) else first_blank(game), state)
        blank = next_turn(game, spot)
        is_last_turn = blank is None and game.rules.by_turns and not turn_due(game) and closes_a_round(game)
        if is_last_turn or _is_cut_short(game):
            return close_round(state, joining=draft.step).then(note_the_move) if draft else close_round(state)
        # With nothing armed, the strip puts what a named row asks of the whole table.
        onward = blank or first_blank(game)
        is_waiting = onward is None and game.rows[spot.row].spec_id and unfilled_rows(game)
        return state.swap(now.armed(onward or (None if is_waiting else spot), moved_from=draft and spot))

    def note_the_move(state: State) -> State:
        now = state.screen
        is_same_game = isinstance(now, Editor) and now.game(state).id == answered.id
        return state.swap(replace(editor(state), moved_from=spot)) if is_same_game else state

    # A notice that has waited for the typing to end would hide whose answer is due next.
    return leaving(go, moves=True)(state.say("") if draft and state.notice else state)


def go_to_next_turn(spot: Spot, typed: Change, state: State) -> State:
    """Moves on as Next does, but never to a figure that is there already."""
    game = editor(state).game(state)
    if spot.row != open_row(game):
        return arm_first_blank(state)
    blank = None if _is_cut_short(game) else next_turn(game, spot)
    return close_round(state, joining=typed) if blank is None and closes_a_round(game) else arm(blank, state)


def scroll(top: int, left: int) -> Action:
    """Turns the page and lets go of the armed cell, which would otherwise stay in view."""
    return leaving(lambda state: state.swap(replace(editor(state), top=top, left=left, last_armed=None)))


def row_arrows(tops: tuple[int | None, int | None], left: int) -> tuple[Button, Button]:
    """Returns the arrows to the earlier and the later rows, whose pages begin at `tops`."""
    return page_arrows(*(None if top is None else scroll(top, left) for top in tops))


def seat_arrows(top: int, left: int, shown: int, seats: int) -> tuple[Button, Button]:
    """Returns the arrows to the players before and after those in view."""
    lefts = pages_beside(left, shown, seats)
    before, after = (None if first is None else scroll(top, first) for first in lefts)
    return (
        Button("page:left", gettext("Earlier players"), before, icon="left", keys=("swipe-right",)),
        Button("page:right", gettext("More players"), after, icon="right", keys=("swipe-left",)),
    )


def main_key(game: Game, over: bool) -> Words:
    if game.finished is not None:
        return _DONE
    if over or not (is_round_begun(game) or _awaits_first_turn(game)):
        return _FINISH
    return _NEXT_TURN if game.rules.by_turns else _FINALIZE


def _awaits_first_turn(game: Game) -> bool:
    """Says whether a card's round of turns is yet to begin. The big key reads the same all through those."""
    is_by_turns = bool(game.rules.card) and game.rules.by_turns
    return is_by_turns and open_row(game) is not None and not is_round_begun(game) and not is_over(game)


def _lacks_answers(game: Game) -> bool:
    """Says whether a card's open round has been begun, and waits for an answer before it can close."""
    return bool(game.rules.card) and is_partly_filled(game) and not can_finalize(game)


def unanswered(game: Game, row: int) -> Words:
    """Names the first question that a card's row waits for, or says nothing if there is none."""
    missing = next((asked for asked in card_questions(game, row) if asked.is_missing), None)
    return phrase("{question} is not answered yet.", question=missing.label) if missing else ""


def tap_main(state: State) -> State:
    sheet = editor(state)
    game = sheet.game(state)
    draft = sheet.draft_in(game)
    if draft and draft.problem:
        # Whoever typed it may not have seen that it was refused, and must not close the round without it.
        return leaving(partial(arm, sheet.spot))(state)
    if (turn_due(game) and not _is_cut_short(game)) or _awaits_first_turn(game):
        return leaving(partial(_hand_on, sheet.spot))(state)
    is_last_turn = draft and game.rules.by_turns and sheet.spot and sheet.spot.row == open_row(game)
    return stepping_out(partial(_main, draft.step if draft and is_last_turn else None))(state)


def _hand_on(armed: Spot | None, state: State) -> State:
    """Moves to whoever's turn is due. The big key skips nobody: only Next passes a turn without a score."""
    game = editor(state).game(state)
    turn = next_spot(game, None) if _awaits_first_turn(game) else turn_due(game)
    if not (armed and turn and armed >= turn) or armed.ask == ASIDE:
        return arm(turn, state)
    name = name_of(state.records.people(), game.sides[armed.seat])
    return arm(armed, state).say(phrase("Enter {name}’s score, or tap Next to pass.", name=name))


def _main(typed: Change | None, state: State) -> State:
    game = editor(state).game(state)
    if game.finished is not None:
        return state.pop()
    if closes_a_round(game) or (_lacks_answers(game) and not is_over(game)):
        return close_round(state, joining=typed)
    return finishing.begin(state, game)


def close_round(state: State, onward: Action = arm_first_blank, joining: Change | None = None) -> State:
    """Closes the open round and takes `onward` in the next one, unless the game is over.

    A round that closes by itself, turn by turn, is `joining` the undo step of its last figure.
    """
    records, game = state.records, editor(state).game(state)
    if unsure_spots(game):
        return ask_about_ink(state, game, lambda state, game: close_round(state, onward))
    if _lacks_answers(game):
        return arm_first_blank(state).say(unanswered(game, len(game.rows) - 1))
    if scoring.must_ask_about_blanks(game):
        return state.swap(state.screen.covered()).push(_about_blanks(state, game, onward))
    if game.rules.ending == "limit" and is_partly_filled(game):
        names = without_a_score(records.people(), game, len(game.rows) - 1)
        state = state.say(phrase("Wrote 0 for {names}.", names=names))
    change = scoring.close_round(records, game, state.now)
    return _closed(state, joining._replace(put=change.put) if joining else change, onward)


def _closed(state: State, change: Change, onward: Action) -> State:
    token = change.token or new_id()

    def check_ending(state: State) -> State:
        game = editor(state).game(state)
        return finishing.begin(state, game, token) if is_over(game) else onward(state)

    return state.swap(replace(editor(state), left=0)).then(change._replace(token=token), check_ending)


def _about_blanks(state: State, game: Game, onward: Action) -> Question:
    # The game is read again on each answer, as a phone may fill the blank while the question stands.
    def this_time(state: State) -> State:
        game = editor(state).game(state)
        return _closed(state, scoring.close_round(state.records, game, state.now, zeros=True), onward)

    def always(state: State) -> State:
        game = editor(state).game(state)
        change = scoring.close_round_with_zeros_from_now_on(state.records, game, state.now)
        return _closed(state, change, onward)

    index = len(game.rows) - 1
    return Question(
        phrase("No score for {names}", names=without_a_score(state.records.people(), game, index)),
        phrase("The lowest wins, so a blank in {row} would be an advantage.", row=row_in_words(game, index)),
        (
            Button("blank:enter", phrase("Enter it"), arm_first_blank, "main"),
            Button("blank:zero", phrase("Write 0"), this_time),
            Button("blank:always", phrase("Always write 0"), always),
        ),
        name="open-round",
    )
