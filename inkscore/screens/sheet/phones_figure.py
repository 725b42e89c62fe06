"""Asking before the organiser changes an answer that came from a phone, which they may not have seen."""

from inkscore.games.people import People
from inkscore.games.records import Place
from inkscore.games.sheet.cells import answer_at, figure_at
from inkscore.games.sheet.model import Game, Spot
from inkscore.screens.sheet.editor import Editor, editing
from inkscore.screens.sheet.moving import arm_first_blank
from inkscore.ui.dialogs import Question
from inkscore.ui.state import Action, State
from inkscore.ui.widgets import Button
from inkscore.wording import pgettext, phrase
from inkscore.wording.formats import figure


def is_unseen(sheet: Editor, game: Game, spot: Spot) -> bool:
    """Says whether a phone's answer stands at the spot, and the organiser has not tapped it since."""
    return bool(sheet.unseen) and (Place(game.id, spot), answer_at(game, spot)) in sheet.unseen


def writing_at(spot: Spot, write: Action, state: State) -> State:
    """Takes an action that writes at the spot, but asks first if what stands there is unseen."""
    sheet, game = editing(state)
    if not is_unseen(sheet, game, spot):
        return write(state)

    def change(state: State) -> State:
        # A phone may have changed the answer again, or ended the game, while the question stood.
        sheet, now = editing(state)
        if now.id != game.id:
            return state
        is_as_asked = answer_at(now, spot) == answer_at(game, spot)
        return writing_at(spot, write, state.swap(sheet.seeing(now, spot)) if is_as_asked else state)

    question = Question(
        phrase("A phone has entered {figure} here", figure=_in_words(state.records.people(), game, spot)),
        phrase("Keep it and go on to the next blank, or change it?"),
        (
            Button("phone:change", phrase("Change it"), change),
            Button("phone:keep", phrase("Keep it"), arm_first_blank, "main"),
        ),
        name="phones-figure",
    )
    return state.push(question)


def _in_words(people: People, game: Game, spot: Spot) -> str:
    if game.rules.card:
        from inkscore.games.sheet.questions import asked_at
        from inkscore.views.answers import answer_text

        if asked := asked_at(game, spot):
            is_tick = asked.question.kind == "tick"
            none = pgettext("answer", "No") if is_tick else pgettext("pick no player", "Nobody")
            return answer_text(people, game, asked) or none
    return figure(figure_at(game, spot))
