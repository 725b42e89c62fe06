"""What the keys of a figure do. Each one is saved at once."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from inkscore.games.commands.scoring import enter
from inkscore.games.entry import Entry
from inkscore.games.errors import Refused
from inkscore.games.records import Change
from inkscore.games.sheet.model import Game, Spot
from inkscore.games.sheet.moves import blank_rows
from inkscore.games.sheet.order import spots_in
from inkscore.screens.sheet.editor import Draft, Editor, editing, entry_at, leaving
from inkscore.screens.sheet.moving import go_to_next_turn, unanswered
from inkscore.screens.sheet.phones_figure import is_unseen, writing_at
from inkscore.ui.state import Request, State
from inkscore.wording import Words

TURN_SECONDS = 60
"""Turn by turn, a digit that comes this long after the last is the next player's."""
DOUBTFUL_SECONDS = 5
"""On a card, one that comes this long after may be either's, and the sheet asks."""
_GOING_BACK = "delete", "plus", "times", "+", "*"


def press(key: str, state: State) -> State:
    """Handles a key of the keypad."""
    return _edit(state, lambda entry: entry.press(key), key)


def type_character(character: str, state: State) -> State:
    """Handles a key of a keyboard."""
    return _edit(state, lambda entry: entry.type(character), character)


def _edit(state: State, edit: Callable[[Entry], Entry], key: str, is_sure: bool = False) -> State:
    sheet, game = editing(state)
    spot, is_digit = sheet.spot, key.isdigit()
    if sheet.moved_from and key in _GOING_BACK and sheet.moved_from in spots_in(game, sheet.moved_from.row):
        # No figure begins with this key, so it belongs to the one that was just typed.
        spot = sheet.moved_from
        sheet = sheet.armed(spot)
    if spot is None:
        row = sheet.form_row(game) if game.rules.card else None
        notice = "" if row is None else unanswered(game, row)
        return state.say(notice or state.notice)
    draft, asked = sheet.draft_in(game), None
    if game.rules.card:
        from inkscore.screens.sheet import card_digits

        asked = card_digits.figure_asked(game, spot)
    if is_unseen(sheet, game, spot):
        return writing_at(spot, partial(_edit, edit=edit, key=key), state.swap(sheet.armed(spot)))
    sheet = sheet.seeing(game, spot)  # or this figure might pass for a phone's that once stood here
    if draft and is_digit and not is_sure and game.rules.by_turns and _may_be_over(game, draft):
        pause = state.now - draft.last_key
        if pause >= TURN_SECONDS:
            return _begin_next_turn(edit, key, state)
        if game.rules.card and pause >= DOUBTFUL_SECONDS:
            joined = partial(_edit, edit=edit, key=key, is_sure=True)
            return card_digits.ask_whose(state, draft.entry, joined, partial(_begin_next_turn, edit, key))
    entry = edit(draft.entry if draft else entry_at(game, spot))
    completes = asked is not None and card_digits.is_complete(asked, entry, is_digit)
    follows = (partial(card_digits.after_key, is_digit, completes),) if asked else ()
    if completes and is_digit:
        # It is drawn with the move, as its cell would otherwise be refreshed twice.
        return _written(state, sheet, game, entry).then(*follows)
    # The figure goes to the panel first, and into the game straight afterwards.
    sheet = replace(sheet, draft=sheet.drafting(state, game, draft, entry), moved_from=None)
    return state.swap(sheet, Request.DRAW, partial(write, entry=entry), *follows)


def _begin_next_turn(edit: Callable[[Entry], Entry], key: str, state: State) -> State:
    sheet, game = editing(state)
    spot, draft = sheet.spot, sheet.draft_in(game)
    again = partial(_edit_if_on_the_sheet, edit, key)
    if spot is None or draft is None:
        return again(state)
    return leaving(lambda state: go_to_next_turn(spot, draft.step, state).then(again))(state)


def _may_be_over(game: Game, draft: Draft) -> bool:
    """Says whether what was typed could be the whole of a turn."""
    is_complete = draft.entry.value is not None and draft.entry.text[-1].isdigit()
    return game.finished is None and is_complete and not draft.is_short


def _edit_if_on_the_sheet(edit: Callable[[Entry], Entry], key: str, state: State) -> State:
    """Types the key, unless closing the round has ended the game or raised a question."""
    return _edit(state, edit, key) if isinstance(state.screen, Editor) else state


def write(state: State, entry: Entry, token: str = "") -> State:
    """Puts the figure into the armed cell. A spoilt one puts back what was there before its first key."""
    return _written(state, *editing(state), entry, token)


def _written(state: State, sheet: Editor, game: Game, entry: Entry, token: str = "") -> State:
    spot, earlier = sheet.spot, sheet.draft_in(game)
    assert spot is not None
    draft = sheet.drafting(state, game, earlier, entry)
    change, problem = _change_for(state, game, spot, entry, draft.before)
    step = change._replace(token=token if token and not earlier else draft.step.token)
    # A sheet that is blank again is no longer stored.
    stored = next((record for record in step.put if isinstance(record, Game)), None)
    rows = stored.rows if stored else blank_rows(game.rules, len(game.sides))
    draft = draft._replace(step=step, problem=problem, rows=rows)
    return state.swap(replace(sheet, draft=draft, moved_from=None), step)


def _change_for(state: State, game: Game, spot: Spot, entry: Entry, before: Game) -> tuple[Change, Words]:
    problem: Words = entry.problem
    if not problem:
        try:
            return enter(state.records, game, spot, entry, state.now, before), ""
        except Refused as refusal:
            problem = refusal.words
    return enter(state.records, game, spot, entry_at(before, spot), state.now, before), problem
