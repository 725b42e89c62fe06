"""Figures that need not be typed: Same, Rest, and the adjustment that makes a total."""

from dataclasses import replace

from inkscore.games.commands import scoring
from inkscore.games.entry import Entry
from inkscore.games.errors import Refused
from inkscore.games.figures import Points
from inkscore.games.people import name_of
from inkscore.games.sheet.cells import takes_decimals
from inkscore.games.sheet.order import figure_before, later_in_row
from inkscore.games.sheet.totals import totals
from inkscore.screens.sheet.editor import corrected, editor, leaving, stepping_out
from inkscore.screens.sheet.figure_keys import write
from inkscore.screens.sheet.moving import arm, tap_next
from inkscore.screens.sheet.phones_figure import writing_at
from inkscore.ui.number_entry import NumberEntry
from inkscore.ui.state import Action, State
from inkscore.views.rules import shown_total
from inkscore.wording import phrase


def tap_same(state: State) -> State:
    """Repeats the last figure. If it was just typed in the armed cell, the copy goes in the next one."""
    sheet = editor(state)
    game, spot = sheet.game(state), sheet.spot
    assert spot is not None
    draft = sheet.draft_in(game)
    if draft and draft.problem:
        raise Refused(draft.problem)
    if draft is None or draft.entry.value is None:
        return _repeat(state)
    onward = later_in_row(game, spot)
    if not onward:
        raise Refused(phrase("This is the last cell of its row."))
    return leaving(lambda state: _repeat(arm(onward[0], state)), moves=True)(state)


def _repeat(state: State) -> State:
    sheet = editor(state)
    assert sheet.spot is not None
    figure = figure_before(sheet.game(state), sheet.spot) if sheet.last_figure is None else sheet.last_figure
    if figure is None:
        raise Refused(phrase("There is no figure to repeat yet."))
    return writing_at(sheet.spot, lambda state: write(state, Entry.of(figure)).then(tap_next), state)


def tap_rest(state: State) -> State:
    sheet = editor(state)
    spot, draft = sheet.spot, sheet.draft_in(sheet.game(state))
    assert spot is not None
    if draft and draft.problem:
        raise Refused(draft.problem)

    def fill(state: State) -> State:
        game = editor(state).game(state)
        try:
            change = scoring.enter_rest(state.records, game, spot.row, state.now)
        except Refused as refusal:
            return arm(spot, state).say(refusal.words)
        return corrected(state.swap(state.screen.covered()), game, change)

    return leaving(fill, moves=True)(state)


def tap_total(seat: int) -> Action:
    def adjust(state: State, shown: Points) -> State:
        game = editor(state).game(state)
        # Counting down is its own inverse, so this turns what is left back into a total.
        total = shown_total(game.rules, shown) or 0
        change = scoring.enter_total(state.records, game, seat, total, state.now)
        return corrected(state.swap(replace(editor(state), top=None)), game, change)

    def ask(state: State) -> State:
        game = editor(state).game(state)
        title = phrase("{name}’s total", name=name_of(state.records.people(), game.sides[seat]))
        text = phrase("The difference is written as an adjustment, so the column still adds up.")
        entry = Entry.of(shown_total(game.rules, totals(game)[seat]))
        return state.push(NumberEntry(title, text, adjust, entry, takes_decimals(game)))

    return stepping_out(ask)
