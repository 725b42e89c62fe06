"""The questions on the way to recording a game, and the actions on a whole game."""

from functools import partial

from inkscore.games.commands import corrections, finishing
from inkscore.games.commands.finishing import Doubt
from inkscore.games.commands.scoring import game_in_play
from inkscore.games.names import new_id
from inkscore.games.sheet.cells import row_in_words
from inkscore.games.sheet.endings import is_over
from inkscore.games.sheet.model import Game
from inkscore.games.sheet.order import unsure_spots
from inkscore.games.sheet.totals import has_score
from inkscore.screens.sheet.unsure import ask_about_ink
from inkscore.ui.dialogs import Question, confirming
from inkscore.ui.routes import ToExport, ToNote, ToResults, ToSheet, ToStandings, ToWinner
from inkscore.ui.state import State, going
from inkscore.ui.widgets import Button
from inkscore.views.results import doubt_in_words


def begin(state: State, game: Game, token: str = "") -> State:
    if unsure_spots(game):
        return ask_about_ink(state, game, partial(begin, token=token))
    doubt = finishing.doubt_about(game)
    if doubt is None:
        return conclude(state, game, token or new_id()) if is_over(game) else choose_winner(state, game)
    complete = Button("finish:complete", "Complete it", going(ToSheet(game.rivalry_id)), "main")
    count = Button("finish:count", "Count it as it is", partial(choose_winner, game=game, token=token))
    drop = Button("finish:drop", "Drop it", partial(choose_winner, game=game, drop=True, token=token))
    answers: tuple[Button, ...] = complete, count
    if doubt is Doubt.ROUND_AFTER_THE_END:
        answers = drop._replace(label=f"Drop {row_in_words(game, len(game.rows) - 1)}", style="main"), count
    elif doubt is Doubt.PARTLY_FILLED_ROUND and has_score(game.rows[:-1]):
        answers += (drop,)
    elif doubt is Doubt.MONEY_OUT_OF_BALANCE:
        answers = complete._replace(label="Correct it"), count
    title, text = doubt_in_words(state.records.people(), game, doubt)
    return state.push(Question(title, text, answers, name="open-round"))


def conclude(state: State, game: Game, token: str) -> State:
    """Ends a game that is over by its rules. That joins the undo step with this token, which caused it."""
    if winner := finishing.clear_winner(finishing.as_recorded(game, state.now)):
        return record(state, game, (winner,), token)
    if len(game.sides) == 1:
        return choose_winner(state, game, token=token)
    return show_results(state, game, token)


def choose_winner(state: State, game: Game, drop: bool = False, token: str = "") -> State:
    return state.then(ToWinner(game.rivalry_id, None if game.finished is None else game.id, drop, token))


def show_results(state: State, game: Game, token: str = "") -> State:
    return state.then(ToResults(game.rivalry_id, game.id, token))


def record(state: State, game: Game, winners: tuple[str, ...], token: str = "", drop: bool = False) -> State:
    """The game in play gives way to its results, with the next sheet beneath them."""
    change = finishing.record(state.records, game, winners, state.now, drop)._replace(token=token)
    if game.finished is not None:
        return state.then(change)
    recorded = next(each for each in change.put if isinstance(each, Game))
    return state.home().then(change, ToSheet(game.rivalry_id), ToResults(game.rivalry_id, recorded.id))


def reset(state: State, game: Game) -> State:
    def abandon(state: State) -> State:
        now = game_in_play(state.records, state.records.rivalry(game.rivalry_id))
        return state.then(finishing.reset(state.records, now), ToSheet(game.rivalry_id))

    ask = confirming("Reset this game?", "Its scores are wiped and nothing is recorded.", "Reset", abandon)
    return ask(state)


def delete(state: State, game: Game) -> State:
    def remove(state: State) -> State:
        back = ToSheet(game.rivalry_id), ToStandings(game.rivalry_id)
        return state.say(f"Deleted game {game.number}").then(*back, corrections.delete(state.records, game))

    ask = confirming(f"Delete game {game.number}?", "It no longer counts in the tally.", "Delete", remove)
    return ask(state)


def edit_note(state: State, game: Game) -> State:
    return state.then(ToNote(game.rivalry_id, None if game.finished is None else game.id))


def export(state: State, game: Game) -> State:
    return state.then(ToExport(game.rivalry_id, None if game.finished is None else game.id))
