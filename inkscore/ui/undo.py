"""The Undo and Redo buttons, and what is asked and said when the loop carries them out."""

from inkscore.games.records import Step
from inkscore.ui.state import Action, State, Travel
from inkscore.ui.widgets import Button
from inkscore.wording import Phrase, phrase


class UndoNotice(Phrase):
    """A notice that says what was undone. A screen may keep Redo beside it."""


def undo_button(scope: str, possible: bool) -> Button:
    action = _travel(Travel(scope)) if possible else None
    why_not = phrase("There is nothing to undo.")
    return Button("undo", phrase("Undo"), action, keys=("undo",), why_not=why_not, is_fleeting=True)


def redo_button(scope: str, possible: bool) -> Button:
    action = _travel(Travel(scope, forward=True)) if possible else None
    return Button("redo", phrase("Redo"), action, keys=("redo",), why_not=phrase("There is nothing to redo."))


def undo_buttons(state: State, scope: str) -> tuple[Button, Button]:
    steps = state.records.steps
    return (
        undo_button(scope, steps.next_undo(scope) is not None),
        redo_button(scope, steps.next_redo(scope) is not None),
    )


def _travel(travel: Travel) -> Action:
    return lambda state: state.then(travel)


def asking_first(state: State, travel: Travel, step: Step) -> State:
    from inkscore.ui.dialogs import confirming

    if travel.forward:
        title, verb = phrase("Redo {change}?", change=step.label), phrase("Redo")
    else:
        title, verb = phrase("Undo {change}?", change=step.label), phrase("Undo")
    text = phrase("Everything that was played in it since then goes too.")
    return confirming(title, text, verb, _travel(travel._replace(is_confirmed=True)))(state)


def travelled(state: State, travel: Travel, step: Step) -> State:
    """Says what was undone or redone, and lets the screen show where."""
    if travel.forward:
        # Translators: a change is named as in "round 3" or "the import".
        notice = phrase("Redid {change}", change=step.label)
    else:
        # Translators: a change is named as in "round 3" or "the import".
        notice = UndoNotice(*phrase("Undid {change}", change=step.label))
    return state.screen.travelled(state.say(notice), step)
