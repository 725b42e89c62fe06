"""What the form's keys do. Each answer is saved at once."""

from dataclasses import replace
from functools import partial

from inkscore.games.cards.play import CardAsked
from inkscore.games.commands import answers
from inkscore.games.names import new_id
from inkscore.games.records import Change
from inkscore.games.sheet.endings import is_over
from inkscore.games.sheet.model import Game, Spot
from inkscore.games.sheet.order import first_blank
from inkscore.games.sheet.questions import Asked, round_questions, row_questions
from inkscore.games.sheet.scorecard import NOT_ASKED
from inkscore.screens.sheet import finishing
from inkscore.screens.sheet.card.asking import toggled
from inkscore.screens.sheet.corrections import after_correction
from inkscore.screens.sheet.editor import FormAt, editing, editor, leaving
from inkscore.screens.sheet.form.blocks import NOBODY
from inkscore.screens.sheet.form.printed import asked_early, undecided_ids
from inkscore.screens.sheet.moving import unanswered
from inkscore.screens.sheet.phones_figure import writing_at
from inkscore.ui.state import State
from inkscore.wording import phrase


def _show(at: FormAt, armed: Spot | None, state: State) -> State:
    """Puts the form on that row. A figure stays armed if it can, as a keypad that turns grey is slow."""
    sheet = editor(state)
    typed = [asked for asked in row_questions(sheet.game(state), at.row) if asked.takes_keys]
    spots = [asked.spot for asked in typed if asked.spot == armed]
    if at.page is None:
        missing = [asked.spot for asked in typed if asked.is_missing]
        spots = [*missing, *spots, *(asked.spot for asked in typed if asked.is_due)]
    return state.swap(sheet.armed(spots[0] if spots else None, form_at=at))


def choose(at: FormAt, source: CardAsked, value: int | str, state: State) -> State:
    """Answers with a key's value. For a pick that is a seat, which joins those picked or leaves them."""
    armed, id = editor(state).spot, source.question.id

    def answer(state: State) -> State:
        records, before = state.records, editor(state).game(state)
        if at.row >= len(before.rows):
            return state
        shown = next((asked for asked in round_questions(before, at.row) if asked.question.id == id), None)
        if not shown and id not in undecided_ids(before, at.row):
            return state.say(NOT_ASKED)
        asked = with_picking(shown or asked_early(before, at.row, source), at)
        seats = _picked(asked, int(value)) if asked.question.kind == "pick" else None
        picking = (id, seats) if seats is not None and len(seats) < (asked.least or 0) else None
        picked = None if picking else seats
        if not shown:
            change = answers.answer_early(
                records, before, asked, value if seats is None else picked, state.now
            )
        elif seats is None:
            change = answers.answer(records, before, asked.spot, value, state.now)
        else:
            change = answers.pick(records, before, at.row, id, picked, state.now)
        step, show = change._replace(token=new_id()), partial(_show, at._replace(picking=picking), armed)
        return state.then(step, show, partial(_follow_up, before, step))

    return leaving(partial(writing_at, Spot(at.row, 0, ask=id), answer), moves=True)(state)


def with_picking(asked: Asked, at: FormAt) -> Asked:
    """Gives a pick that still has too few seats those that it has."""
    if at.picking and at.picking[0] == asked.question.id and asked.value is None:
        return asked._replace(value=at.picking[1])
    return asked


def _picked(asked: Asked, seat: int) -> tuple[int, ...]:
    """Returns the seats after a tap on this one. A pick of one stays when it is tapped again."""
    seats = asked.value if isinstance(asked.value, tuple) else ()
    if seat == NOBODY:
        return ()
    return (seat,) if asked.most == 1 else toggled(seats, seat, asked.most)


def _follow_up(before: Game, step: Change, state: State) -> State:
    """Decides a finished game again. One in play waits for Done, as it may seem to end between two taps."""
    game = editor(state).game(state)
    return state if game.finished is None else after_correction(state, before, game, step)


def arm_field(at: FormAt, id: str, state: State) -> State:
    spot = Spot(at.row, 0, ask=id)

    def arm(state: State) -> State:
        sheet, game = editing(state)
        return state.swap(sheet.armed(spot, form_at=at).seeing(game, spot))

    return leaving(arm, moves=True)(state)


def turn_to(page: int | None, state: State) -> State:
    """Shows another page of the form."""
    sheet = editor(state)
    at = FormAt(sheet.form_row(sheet.game(state)) or 0, page)
    return leaving(partial(_show, at, None), moves=True)(state)


def say_no_more(state: State) -> State:
    return state.say(phrase("There is nothing more to ask so far."))


def reopen(row: int, top: int, left: int, state: State) -> State:
    """Brings a round's answers back into the form. The rounds in view stay where they are."""

    def show(state: State) -> State:
        sheet = replace(editor(state), top=top, left=left, last_armed=Spot(row, left))
        return _show(FormAt(row), None, state.swap(sheet))

    return leaving(show, moves=True)(state)


def put_away(row: int, state: State) -> State:
    """Returns from a reopened round to the one in play, unless the correction has left a question open."""

    def leave(state: State) -> State:
        game = editor(state).game(state)
        # A notice from leaving the figure may be that it was refused, so the round stays in view then too.
        if notice := unanswered(game, row) or state.notice:
            return _show(FormAt(row), None, state).say(notice)
        state = state.swap(editor(state).armed(first_blank(game), form_at=None, top=None))
        return finishing.begin(state, game) if is_over(game) else state

    return leaving(leave, moves=True)(state)
