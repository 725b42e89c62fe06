"""How a game comes to be recorded: by hand or by its ending. And what can be done to one that is."""

from functools import partial

from inkscore.games.endings import front_runners, is_over
from inkscore.games.model import MAX_NOTE, Game, Rivalry
from inkscore.games.names import listed, new_id
from inkscore.games.records import Change, Place
from inkscore.games.sheet import blank_rows, can_finalize, drop_open_round, finish, new_game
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


def begin(state: State, game: Game, token: str = "") -> State:
    if not has_score(game.rows):
        return state.push(message("Nothing to record", "A game is finished once it has a score."))
    over = is_over(game)
    if over and not can_finalize(game):
        return conclude(state, game, token or new_id())
    go_on = Button("finish:complete", "Complete it", partial(links.sheet, rivalry_id=game.rivalry_id), "main")
    count = Button("finish:count", "Count it as it is", partial(choose_winner, game=game, token=token))
    drop = Button("finish:drop", "Drop it", partial(choose_winner, game=game, drop=True, token=token))
    number = round_number(game, len(game.rows))
    answers: tuple[Button, ...]
    if over:
        title, text = "The game is over", f"It ended before round {number}, which has a score already."
        answers = drop._replace(label=f"Drop round {number}", style="main"), count
    elif is_partly_filled(game):
        title, text = f"Round {number} is partly filled", "Some players have no score in it yet."
        answers = (go_on, count, drop) if has_score(game.rows[:-1]) else (go_on, count)
    elif gaps := _rows_with_gaps(game):
        title, text, answers = (
            "The sheet is partly filled",
            f"Some players have no score for {gaps[0]}.",
            (go_on, count),
        )
    else:
        return choose_winner(state, game)
    return state.push(Question(title, text, answers, name="open-round"))


def _rows_with_gaps(game: Game) -> list[str]:
    named = zip(game.rules.row_names, game.rows, strict=False)
    return [name for name, row in named if has_score([row]) and None in row.scores]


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
        return state.then(_change_to(done, "the winner of", token))
    change = Change(
        rivalry.id,
        f"the end of game {game.number}",
        (done, *new_game(rivalry, game.number + 1, state.now)),
        token=token,
    )
    state = state.home().then(change, partial(links.sheet, rivalry_id=rivalry.id))
    return state if game.rules.ending == "none" else state.then(partial(show_results, game=done))


def conclude(state: State, game: Game, token: str) -> State:
    """Ends a game that is over by its rules. That joins the undo step with this token, which caused it."""
    ahead = front_runners(to_record(state, game))
    if len(ahead) == 1:
        return record(state, game, (game.players[ahead[0]].id,), token)
    return show_results(state, game, token)


def _change_to(game: Game, what: str, token: str = "") -> Change:
    """Its place is no cell, so undoing it shows just the game."""
    place = Place(game.id, len(game.rows), 0)
    return Change(game.rivalry_id, f"{what} game {game.number}", (game,), place=place, token=token)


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
        return state.then(_change_to(game._replace(note=note), "the note on"))

    return state.push(
        TextEntry(f"Note on game {game.number}", keep, game.note, limit=MAX_NOTE, may_be_empty=True)
    )
