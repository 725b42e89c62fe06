"""Changes to a rivalry. Each reaches the game in progress and later ones, never a finished one."""

from inkscore.games.errors import Refused
from inkscore.games.model import MAX_PLAYERS, Game, Player, Rivalry, Rules
from inkscore.games.names import new_id, same_name
from inkscore.games.sheet import blank_rows, reseat
from inkscore.games.totals import has_score


def _check_unused(name: str, others: tuple[Player, ...]) -> None:
    if any(same_name(name, other.name) for other in others):
        raise Refused(f"There is already a player called {name}.")


def with_player(rivalry: Rivalry, name: str) -> Rivalry:
    """Someone who played before comes back with their wins."""
    if len(rivalry.players) >= MAX_PLAYERS:
        raise Refused(f"A sheet holds {MAX_PLAYERS} players at most.")
    _check_unused(name, rivalry.players)
    former = rivalry.former_players
    player = next((each for each in former if same_name(each.name, name)), Player(new_id(), name))
    return rivalry._replace(
        players=(*rivalry.players, player), former_players=tuple(each for each in former if each != player)
    )


def without_player(rivalry: Rivalry, player: Player, remember: bool) -> Rivalry:
    players = tuple(each for each in rivalry.players if each != player)
    return rivalry._replace(players=players, former_players=rivalry.former_players + (player,) * remember)


def with_player_renamed(rivalry: Rivalry, player: Player, name: str) -> Rivalry:
    _check_unused(name, tuple(each for each in rivalry.players + rivalry.former_players if each != player))
    players = tuple(each._replace(name=name) if each == player else each for each in rivalry.players)
    return rivalry._replace(players=players)


def with_rules(rivalry: Rivalry, rules: Rules) -> Rivalry:
    """Settles what a new choice contradicts: a limit is lowest-wins, a target highest-wins."""
    if rules.lowest_wins != rivalry.rules.lowest_wins and rules.ending in ("limit", "target"):
        if rules.ending == rivalry.rules.ending:
            rules = rules._replace(ending="limit" if rules.lowest_wins else "target")
    elif rules.ending in ("limit", "target"):
        rules = rules._replace(lowest_wins=rules.ending == "limit")
    if rules.row_names:
        rules = rules._replace(ending="none")
    play_on, goal = rules.play_on and rules.ending == "limit", 0 if rules.ending == "none" else rules.goal
    return rivalry._replace(rules=rules._replace(play_on=play_on, goal=goal))


def following(game: Game, rivalry: Rivalry) -> Game:
    """The game in progress, brought in line with its rivalry.

    Named rows take their scores with them when they move or are renamed. A change that would lose a score,
    or turn scored rounds into named rows, waits for the next game.
    """
    if game.players != rivalry.players:
        game = reseat(game, rivalry.players)
    old, new = game.rules.row_names, rivalry.rules.row_names
    blank = blank_rows(rivalry.rules, len(game.players))
    if old == new:
        return game._replace(rules=rivalry.rules)
    if not has_score(game.rows):
        return game._replace(rules=rivalry.rules, rows=blank)
    if not (old and new):
        return game
    differing = [index for index, (was, now) in enumerate(zip(old, new, strict=False)) if was != now]
    if len(old) == len(new) and len(differing) == 1:
        return game._replace(rules=rivalry.rules)
    waiting = list(zip(old, game.rows, strict=False))
    rows = []
    for name in new:
        match = next((index for index, (was, _) in enumerate(waiting) if was == name), None)
        rows.append(blank[0] if match is None else waiting.pop(match)[1])
    if has_score(row for _, row in waiting):
        return game
    return game._replace(rules=rivalry.rules, rows=(*rows, *game.rows[len(old) :]))
