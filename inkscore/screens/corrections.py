"""What follows when a closed round or a total is corrected in a game with an ending."""

from functools import partial

from inkscore.games.endings import front_runners, is_over
from inkscore.games.model import Game
from inkscore.games.records import Change
from inkscore.games.rivalry import following
from inkscore.games.sheet import resume
from inkscore.games.totals import has_score
from inkscore.screens import finishing, links
from inkscore.screens.base import State


def after_correction(state: State, before: Game, step: Change) -> State:
    """Checks the ending again. Whatever that changes joins `step`, the correction's own."""
    if before.rules.ending == "none":
        return state
    game = state.records.game(before.id)
    if game.finished is None:
        if is_over(game):
            return state if game.rows[:-1] == before.rows[:-1] else finishing.begin(state, game, step.token)
        return (
            state.swap(state.screen.changed(top=None)).say("The game goes on.") if is_over(before) else state
        )
    if is_over(before) and not is_over(game) and can_resume(state, game):
        return resumed(state, game, step)
    ahead = front_runners(game)
    if len(ahead) > 1 and ahead != front_runners(before):
        return finishing.choose_winner(state, game, token=step.token)
    if game.winners != before.winners:
        return state.say(finishing.outcome(state.records.rivalry(game.rivalry_id), game, "after all"))
    return state


def can_resume(state: State, game: Game) -> bool:
    """Only the last game can go on, and only while the table has not moved on."""
    records = state.records
    current = records.game(records.rivalry(game.rivalry_id).game_id)
    same_table = {each.id for each in game.players} == {each.id for each in current.players}
    is_last = records.finished_games(game.rivalry_id, 0, 1)[0].id == game.id
    return same_table and is_last and not has_score(current.rows)


def resumed(state: State, game: Game, step: Change) -> State:
    rivalry = state.records.rivalry(game.rivalry_id)
    put = following(resume(game), rivalry), rivalry._replace(game_id=game.id)
    change = step._replace(put=put, remove=(state.records.game(rivalry.game_id),))
    return state.home().say("The game goes on.").then(change, partial(links.sheet, rivalry_id=rivalry.id))


def ask_to_resume(state: State, game: Game) -> State:
    if not can_resume(state, game):
        return state.say("Only the last game can go on, before the next one has a score or other players.")
    return resumed(state, game, Change(game.rivalry_id, f"resuming game {game.number}"))
