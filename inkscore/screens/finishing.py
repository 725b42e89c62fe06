"""How a game comes to be recorded: by hand, by its ending, or again after a correction."""

from functools import partial

from inkscore.games.endings import front_runners, is_over
from inkscore.games.model import MAX_NOTE, Game, Rivalry
from inkscore.games.names import listed, new_id
from inkscore.games.records import Change
from inkscore.games.sheet import blank_rows, can_finalize, drop_open_round, finish, new_game, resume
from inkscore.games.totals import has_score, is_partly_filled, round_number
from inkscore.screens import links
from inkscore.screens.base import State
from inkscore.screens.dialogs import Question, confirming, message
from inkscore.screens.widgets import Button


def outcome(rivalry: Rivalry, game: Game, what: str = "") -> str:
    """'Ada won', or with `what`, 'Ada won game 3'."""
    names = [rivalry.name_of(player) for player in game.players if player.id in game.winners]
    if not names:
        return f"Nobody won {what}" if what else "No winner"
    return (
        f"{names[0]} won {what}".rstrip()
        if len(names) == 1
        else f"{listed(names)} shared {what or 'the win'}"
    )


def begin(state: State, game: Game) -> State:
    if not has_score(game.rows):
        return state.push(message("Nothing to record", "A game is finished once it has a score."))
    if is_over(game) and not can_finalize(game):
        return saved_or_ended(state, game, "", new_id())
    if not is_partly_filled(game):
        return choose_winner(state, game)
    answers = [
        Button("finish:complete", "Complete it", partial(links.sheet, rivalry_id=game.rivalry_id), "main"),
        Button("finish:count", "Count it as it is", partial(choose_winner, game=game)),
    ]
    if has_score(game.rows[:-1]):
        answers.append(Button("finish:drop", "Drop it", partial(choose_winner, game=game, drop=True)))
    title = f"Round {round_number(game, len(game.rows))} is partly filled"
    return state.push(
        Question(title, "Some players have no score in it yet.", tuple(answers), name="open-round")
    )


def choose_winner(state: State, game: Game, drop: bool = False, token: str = "") -> State:
    from inkscore.screens.winner import Winner

    return state.push(Winner(game.id, drop, token))


def show_results(state: State, game: Game, token: str = "") -> State:
    from inkscore.screens.results import Results

    return state.push(Results(game.rivalry_id, game.id, token))


def to_record(state: State, game: Game, drop: bool = False) -> Game:
    """The game as it would go into the standings."""
    return finish(drop_open_round(game) if drop else game, game.winners, state.now)


def record(state: State, game: Game, winners: tuple[str, ...], token: str = "", drop: bool = False) -> State:
    """Recording the game in progress starts the next one."""
    rivalry = state.records.rivalry(game.rivalry_id)
    done = to_record(state, game, drop)._replace(winners=winners)
    if game.finished is not None:
        return state.then(Change(rivalry.id, f"the winner of game {game.number}", (done,), token=token))
    change = Change(
        rivalry.id,
        f"the end of game {game.number}",
        (done, *new_game(rivalry, game.number + 1, state.now)),
        token=token,
    )
    state = state.then(change, partial(links.sheet, rivalry_id=rivalry.id))
    return state if game.rules.ending == "none" else state.then(partial(show_results, game=done))


def saved_or_ended(state: State, game: Game, label: str, token: str) -> State:
    """Saves the game in progress. If it is over, its ending joins the same undo step."""
    if label:
        state = state.then(Change(game.rivalry_id, label, (game,), token=token))
    if not is_over(game):
        return state
    ahead = front_runners(to_record(state, game))
    if len(ahead) == 1:
        return record(state.home(), game, (game.players[ahead[0]].id,), token)
    return show_results(state, game, token)


def after_correction(state: State, before: Game, token: str) -> State:
    """Checks the ending again. The stack is replaced only if that leads somewhere else."""
    if before.rules.ending == "none":
        return state
    game = state.records.game(before.id)
    if game.finished is None:
        closed_changed = game.rows[:-1] != before.rows[:-1]
        return saved_or_ended(state, game, "", token) if closed_changed and not can_finalize(game) else state
    if not is_over(before):
        return state
    if not is_over(game):
        return _resumed(state, game, token)
    was, ahead = ({game.players[seat].id for seat in front_runners(each)} for each in (before, game))
    if not game.winners or not was.issuperset(game.winners) or ahead.issuperset(game.winners):
        return state
    if len(ahead) > 1:
        return choose_winner(state, game, token=token)
    state = record(state, game, tuple(ahead), token)
    return state.say(
        outcome(state.records.rivalry(game.rivalry_id), game._replace(winners=tuple(ahead)), "after all")
    )


def _resumed(state: State, game: Game, token: str) -> State:
    """A game that turns out not to have ended goes on, unless the table has moved on since."""
    rivalry = state.records.rivalry(game.rivalry_id)
    current = state.records.game(rivalry.game_id)
    seated = [player.id for player in game.players] == [player.id for player in current.players]
    if (
        has_score(current.rows)
        or not seated
        or state.records.finished_games(rivalry.id, 0, 1)[0].id != game.id
    ):
        return state.say("This game now stops short of its ending. Its result stands.")
    put = resume(game), rivalry._replace(game_id=game.id)
    change = Change(
        rivalry.id, f"the correction that reopened game {game.number}", put, (current,), token=token
    )
    return state.home().say("The game goes on.").then(change, partial(links.sheet, rivalry_id=rivalry.id))


def reset(state: State, game: Game) -> State:
    def abandon(state: State) -> State:
        rivalry = state.records.rivalry(game.rivalry_id)
        rows = blank_rows(rivalry.rules, len(game.players))
        empty = game._replace(rules=rivalry.rules, rows=rows, started=state.now)
        change = Change(rivalry.id, f"resetting game {game.number}", (empty,))
        return state.then(change, partial(links.sheet, rivalry_id=rivalry.id))

    return confirming("Reset this game?", "Its scores are wiped and nothing is recorded.", "Reset", abandon)(
        state
    )


def delete(state: State, game: Game) -> State:
    def remove(state: State) -> State:
        change = Change(game.rivalry_id, f"deleting game {game.number}", remove=(game,))
        back = links.standings(links.sheet(state, game.rivalry_id), game)
        return back.say(f"Deleted game {game.number}").then(change)

    return confirming(f"Delete game {game.number}?", "It no longer counts in the tally.", "Delete", remove)(
        state
    )


def edit_note(state: State, game: Game) -> State:
    from inkscore.screens.text_entry import TextEntry

    def keep(state: State, note: str) -> State:
        return state.then(
            Change(game.rivalry_id, f"the note on game {game.number}", (game._replace(note=note),))
        )

    return state.push(
        TextEntry(f"Note on game {game.number}", keep, game.note, limit=MAX_NOTE, may_be_empty=True)
    )
