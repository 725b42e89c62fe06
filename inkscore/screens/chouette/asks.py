"""The dialogs that open from a round: one game's options, and the box's choice of a partner."""

from inkscore.games.chouette import words
from inkscore.games.chouette.actions import RESULTS
from inkscore.games.chouette.legal import SIDES, legal_actions
from inkscore.games.chouette.money import money
from inkscore.games.chouette.refusals import refusal
from inkscore.games.chouette.state import Evening
from inkscore.games.errors import Refused
from inkscore.screens.base import State, opening
from inkscore.screens.chouette.amounts import Points
from inkscore.screens.chouette.choices import Choices
from inkscore.screens.chouette.recording import Move, button_for, evening_in, move_button
from inkscore.screens.dialogs import Question
from inkscore.screens.widgets import Button


def ask_offer(session_id: str, name: str, state: State) -> State:
    evening = evening_in(state, session_id)
    game = evening.round.game(name)
    return state.push(Points(session_id, evening, game, "box")) if game else state


def ask_about_game(session_id: str, name: str, state: State) -> State:
    evening, names = evening_in(state, session_id), (name,)
    played, game = evening.round, evening.round.game(name)
    if game is None or game.ending:
        raise Refused(f"{name}’s game is over.")

    def one_tap(move: Move, label: str) -> Button:
        return move_button(session_id, move, label, refusal(evening, move), evening)

    buttons = [
        one_tap(Move("win", names, side, value=result), f"{'Loses' if side == 'box' else 'Wins'} {result}")
        for result in RESULTS
        for side in reversed(SIDES)
    ]
    offer, enter = Points(session_id, evening, game, "box"), Points(session_id, evening, game, None)
    buttons += [
        button_for(evening, Move("enter", names), "enter", "Enter points", opening(enter)),
        button_for(evening, Move("offer", names, "box"), "offer", "Offer to settle", opening(offer)),
    ]
    for verb, label in ("double", "Doubles the box"), ("redouble", "Box doubles"):
        if game.offer and not refusal(evening, Move(verb, names)):
            buttons[-1] = one_tap(Move(verb, names), label)
    price = money(game.price, evening.settings.currency)
    text = f"Cube on {game.cube}, at {price} a point. {words.status(played, game)}."
    return state.push(Choices("game", f"{name}’s game", text, tuple(buttons), across=2))


def _invitation(session_id: str, evening: Evening, move: Move) -> Question:
    agrees = move_button(session_id, move, "Accepts", seen=evening)._replace(style="main")
    return Question(
        f"Will {move.name} be the partner?",
        words.partner_terms(evening, move.name),
        (agrees,),
        "Refuses",
        "invitation",
    )


def ask_partner(session_id: str, state: State) -> State:
    evening = evening_in(state, session_id)
    live = [game.name for game in evening.round.live()]
    buttons = [
        Button(
            f"ask:{move.name}",
            move.name if move.name in live else f"{move.name} (out)",
            opening(_invitation(session_id, evening, move)),
        )
        for move in legal_actions(evening)
        if move.verb == "partner"
    ]
    text = "The two go halves on every game that ends afterwards. Who is asked?"
    return state.push(Choices("partner", "Take a partner?", text, tuple(buttons), cancel="Play alone"))
