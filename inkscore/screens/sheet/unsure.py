"""The question that keeps a round or a game from being closed over unsure ink."""

from collections.abc import Callable

from inkscore.games.commands.scoring import game_in_play
from inkscore.games.commands.unsure_ink import rub_out
from inkscore.games.people import name_of
from inkscore.games.sheet.cells import row_in_words
from inkscore.games.sheet.model import Game
from inkscore.games.sheet.order import unsure_spots
from inkscore.ui.dialogs import Question
from inkscore.ui.state import State
from inkscore.ui.widgets import Button


def ask_about_ink(state: State, game: Game, go_on: Callable[[State, Game], State]) -> State:
    # The game is read again, as a phone may score while the question stands.
    def current(state: State) -> Game:
        return game_in_play(state.records, state.records.rivalry(game.rivalry_id))

    def without_it(state: State) -> State:
        if spots := unsure_spots(current(state)):
            state = state.then(rub_out(state.records, current(state), spots, state.now))
        return state.then(lambda state: go_on(state, current(state)))

    first, *others = unsure_spots(game)
    name = name_of(state.records.people(), game.sides[first.seat])
    more = f", nor could {len(others)} more" if others else ""
    question = Question(
        "Some ink is not counted",
        f"{name}’s figure in {row_in_words(game, first.row)} could not be read for sure{more}.",
        (
            Button("ink:settle", "Go to it", lambda state: state.swap(state.screen.covered()), "main"),
            Button("ink:drop", "Rub it out", without_it),
        ),
        name="unsure-ink",
    )
    return state.swap(state.screen.covered()).push(question)
