"""What a written figure, a chosen reading and the eraser do to the sheet."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from inkscore.games.commands.scoring import with_winners_following
from inkscore.games.commands.turns import closes_when_filled, is_full
from inkscore.games.commands.unsure_ink import leave_ink, rub_out
from inkscore.games.entry import Entry
from inkscore.games.errors import Refused
from inkscore.games.names import new_id
from inkscore.games.people import Side
from inkscore.games.records import PEN_USED, Change, Setting
from inkscore.games.sheet.cells import figure_at, ink_at
from inkscore.games.sheet.model import ASIDE, Game, Spot
from inkscore.games.sheet.moves import set_figure
from inkscore.games.sheet.order import first_blank, spots_in
from inkscore.ink.geometry import Box
from inkscore.screens.sheet import figure_keys, moving
from inkscore.screens.sheet.editor import Editor, LastWritten, editor, entry_at, leaving
from inkscore.screens.sheet.pen.marking import kept_strokes
from inkscore.screens.sheet.pen.meanings import entry_of, ink_offering, meanings_of
from inkscore.screens.sheet.phones_figure import writing_at
from inkscore.ui.own_hand import teach
from inkscore.ui.state import Action, State
from inkscore.ui.writing_box import Written
from inkscore.wording import Words, phrase

_GONE = phrase("Not entered, as the sheet changed while it was being written.")


class PenSpot(NamedTuple):
    """A cell as the pen found it, with the rows and seats that were in view."""

    rivalry_id: str
    game_number: int
    sides: tuple[Side, ...]
    spot: Spot  # in the row after the last, if the figure is to begin the next round
    rows: range
    seats: range


def write(target: PenSpot, box: Box, written: Written, covers: bool, state: State) -> State:
    """Enters the figure or leaves its ink. `covers` says that it was written over the cell's print."""

    def begin(state: State) -> State:
        game = editor(state).game(state)
        if target.spot.row < len(game.rows):
            return _write(target, box, written, covers, state)
        # Unsure ink may be a doodle, so it closes only a round that lacks nothing.
        if not (written.sure or (written.texts and is_full(game, len(game.rows) - 1))):
            return moving.arm_first_blank(state).say(
                phrase("That could not be read, so the round is still open.")
            )
        return moving.close_round(state, _on_the_sheet(target, partial(_write, target, box, written, covers)))

    if not state.records.setting(PEN_USED):
        state = state.then(Setting(PEN_USED, True))
    return _on_the_sheet(target, begin)(state)


def clear(target: PenSpot, state: State) -> State:
    def wipe(state: State) -> State:
        game, spot = editor(state).game(state), target.spot
        if spot not in spots_in(game, spot.row):
            return moving.arm_first_blank(state)
        state = state.swap(replace(editor(state).armed(spot), last_written=None))
        if figure_at(game, spot) is not None:
            return figure_keys.write(state, Entry()).then(leaving(partial(moving.arm, spot), moves=True))
        return rub_out_ink(spot, state) if ink_at(game, spot) else state

    return _on_the_sheet(target, wipe)(state)


def choose(target: PenSpot, entry: Entry, state: State) -> State:
    """Enters one of the readings on offer for unsure ink."""
    return _on_the_sheet(target, partial(_enter_whole, target, entry, None, new_id()))(state)


def take_runner_up(target: PenSpot, last: LastWritten, state: State) -> State:
    """Swaps the written figure for its runner-up, within the written figure's undo step."""
    assert last.runner_up is not None
    state = teach(last.strokes, last.runner_up.text, state)
    return _on_the_sheet(target, partial(_enter_whole, target, last.runner_up, last.entered, last.token))(
        state
    )


def rub_out_ink(spot: Spot, state: State) -> State:
    return state.then(rub_out(state.records, editor(state).game(state), [spot], state.now))


def _on_the_sheet(target: PenSpot, action: Action) -> Action:
    """Wraps an action so that it first leaves any typed figure, and holds the page still under the pen."""

    def hold_still(state: State) -> State:
        state = state.swap(replace(editor(state), top=target.rows.start, left=target.seats.start))
        return writing_at(target.spot, action, state)

    def check(state: State) -> State:
        # A phone may have ended the game, or the figure before this one may have.
        sheet = state.screen
        if not isinstance(sheet, Editor) or sheet.rivalry_id != target.rivalry_id:
            raise Refused(_GONE)
        game = sheet.game(state)
        if (game.number, game.sides) != (target.game_number, target.sides):
            raise Refused(_GONE)
        return leaving(hold_still, moves=True)(state)

    return check


def _write(target: PenSpot, box: Box, written: Written, covers: bool, state: State) -> State:
    sheet, spot = editor(state), target.spot
    game, last = sheet.game(state), sheet.last_written
    if spot not in spots_in(game, spot.row):
        return moving.arm_first_blank(state).say(_GONE)
    if not (written.continues and last and last.is_at(game, spot)):
        last = LastWritten(game.number, spot, entry_at(game, spot), new_id())
    entries, sure = meanings_of(written, last.replaced, covers, game.rules)
    refusal = _refusal(game, spot, entries[0]) if entries else ""
    if game.rules.card:
        # A card's range rules out some readings, and the strip gives it if the likeliest is among them.
        entries = tuple(entry for entry in entries if not _refusal(game, spot, entry))
        state = state.say(refusal or state.notice)
    if sure and not refusal:
        last = last._replace(strokes=kept_strokes(written.strokes, box))
        state = state.swap(replace(sheet, last_written=last))
        return _enter_whole(target, entries[0], next(iter(entries[1:]), None), last.token, state)
    # If the first part of this ink was taken for a figure, that is taken back.
    game = with_winners_following(game, set_figure(game, spot, last.replaced.value, last.replaced.kept_sum))
    ink = ink_offering(kept_strokes(written.strokes, box), entries)
    change = leave_ink(state.records, game, spot, ink, state.now)._replace(token=last.token)
    return state.swap(replace(sheet.armed(spot), last_written=last._replace(runner_up=None)), change)


def is_in_range(game: Game, spot: Spot, text: str) -> bool:
    """Says whether a card takes that reading. Other sheets, and a round to come, have no ranges."""
    if not game.rules.card or spot.row >= len(game.rows):
        return True
    return not _refusal(game, spot, entry_of(text, entry_at(game, spot).text))


def _refusal(game: Game, spot: Spot, entry: Entry) -> Words:
    """Says why the cell does not take that figure, or nothing if it does."""
    try:
        set_figure(game, spot, entry.value)
    except Refused as refusal:
        return refusal.words
    return ""


def _enter_whole(target: PenSpot, entry: Entry, runner_up: Entry | None, token: str, state: State) -> State:
    sheet, spot = editor(state), target.spot
    game, last = sheet.game(state), sheet.last_written
    if not (last and last.token == token):
        last = LastWritten(game.number, spot, entry_at(game, spot), token)
    last = last._replace(spot=spot, entered=entry, runner_up=runner_up)
    state = state.swap(replace(sheet, last_written=last))

    notice = state.notice

    def go_on(state: State) -> State:
        # The loop keeps an old notice while a figure is typed, but this figure is already whole.
        state, draft = state.say(notice), editor(state).draft
        return leaving(partial(_go_on, target, draft.step if draft else None), moves=True)(state)

    return figure_keys.write(moving.arm(spot, state), entry, token).then(go_on)


def _go_on(target: PenSpot, step: Change | None, state: State) -> State:
    """Arms the next blank, unless that would turn the page. Turn by turn, a full round closes."""
    game, row = editor(state).game(state), target.spot.row
    if closes_when_filled(game, row) and target.spot.ask != ASIDE:
        return moving.close_round(state, joining=step)
    blank = first_blank(game)
    return moving.arm(
        blank if blank and blank.row in target.rows and blank.seat in target.seats else None, state
    )
