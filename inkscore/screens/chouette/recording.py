"""How a tap becomes a line of the log and an undo step."""

from inkscore.games.chouette import actions
from inkscore.games.chouette.actions import line_of
from inkscore.games.chouette.refusals import refusal
from inkscore.games.chouette.replay import evening_of, record
from inkscore.games.chouette.seats import stamp
from inkscore.games.chouette.session import Session
from inkscore.games.chouette.state import Evening
from inkscore.games.chouette.words import describe
from inkscore.games.errors import Refused
from inkscore.games.records import Change
from inkscore.screens.base import Action, State
from inkscore.screens.widgets import Button

Move = actions.Action
"""On screens, "action" already means what a control does."""


def evening_in(state: State, session_id: str) -> Evening:
    return evening_of(state.records.session(session_id))


def saved(state: State, session: Session, label: str) -> State:
    return state.then(Change(session.id, label, put=(session,)))


def recorded(state: State, session_id: str, move: Move, seen: Evening | None = None) -> State:
    """A dialog passes the evening as it `seen` it, since a phone may have moved that game on meanwhile."""
    session = state.records.session(session_id)
    before = evening_of(session)
    if seen and stamp(seen, move) != stamp(before, move):
        raise Refused("That game has moved on, so nothing was recorded.")
    return saved(state, record(session, move), f"“{describe(before, move)}”")


def move_button(
    session_id: str, move: Move, label: str, why_not: str = "", seen: Evening | None = None
) -> Button:
    action = None if why_not else lambda state: recorded(state, session_id, move, seen)
    return Button(f"do:{line_of(move)}", label, action, why_not=why_not)


def button_for(evening: Evening, move: Move, id: str, label: str, action: Action) -> Button:
    """A button that leads to `move`, switched off with the rules' reason while they forbid it."""
    why_not = refusal(evening, move)
    return Button(id, label, None if why_not else action, why_not=why_not)
