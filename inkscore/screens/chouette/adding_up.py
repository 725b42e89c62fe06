"""Opening an evening notes how the club's others closed, so that none of its pages waits for their replay."""

from collections.abc import Sequence
from functools import partial

from inkscore.games.chouette.evening import Evening
from inkscore.games.clubs import others_in_club
from inkscore.games.notes import has_note, noting
from inkscore.screens.chouette.evening import EveningPage
from inkscore.ui.state import Action, Request, State
from inkscore.wording import Words, formatted, nphrase
from inkscore.wording.formats import number

_MANY_LINES = 1_500
"""Replaying this many takes about as long as drawing a page."""

_STEPS = 4


def open_evening(state: State, evening_id: str) -> State:
    """Opens the evening. After a restore or an upgrade there may be years to add up, so it shows progress."""
    others = others_in_club(state.records, state.records.evening(evening_id))
    waiting = [evening for evening in others if not has_note(state.records, evening)]

    def show(state: State) -> State:
        return state.say("").push(EveningPage(evening_id))

    if not waiting:
        return show(state)
    if sum(len(evening.lines) for evening in waiting) < _MANY_LINES:
        return state.then(show, Request.DRAW, partial(_noted, waiting))
    size = len(waiting) // _STEPS + 1
    for done in range(0, len(waiting), size):
        notice = nphrase(
            "Adding up the club: {done} of {count} evening…",
            "Adding up the club: {done} of {count} evenings…",
            len(waiting),
            done=formatted(number, done),
        )
        state = state.then(_saying(notice), Request.DRAW, partial(_noted, waiting[done : done + size]))
    return state.then(show)


def _saying(notice: Words) -> Action:
    return lambda state: state.say(notice)


def _noted(evenings: Sequence[Evening], state: State) -> State:
    return state.then(noting(state.records, evenings))
