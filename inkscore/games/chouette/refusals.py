"""What the rules forbid, and why, in a player's words. An empty reason means that it is allowed."""

from inkscore.games.chouette.actions import ANSWERS, BETWEEN_ROUNDS, Action
from inkscore.games.chouette.state import (
    MAX_CUBE,
    MAX_PEOPLE,
    MAX_PLAYERS,
    MIN_PLAYERS,
    Evening,
    Matchup,
    Round,
    settlement_limit,
)
from inkscore.games.names import listed

_TOO_HIGH = f"No cube goes above {MAX_CUBE}."


def refusal(evening: Evening, action: Action) -> str:
    """Why `action` cannot be taken now. A figure or a name that is still to be chosen may be left out."""
    verb, names = action.verb, action.names
    if verb == "set":
        return "Settings are fixed once the first player has joined." if evening.accounts else ""
    if verb != "join":
        for name in names:
            if name not in evening.accounts:
                return f"Nobody called “{name}” has joined."
    if len(names) > 1 and len(set(names)) < len(names):
        return f"{next(name for name in names if names.count(name) > 1)} is named twice."
    if verb == "pay":
        return "" if len(evening.accounts) > 1 else "A payment needs two players."
    if verb in BETWEEN_ROUNDS:
        return _between_rounds(evening, action)
    return _in_round(evening, action)


def _between_rounds(evening: Evening, action: Action) -> str:
    if evening.round.phase != "waiting":
        return (
            f"Round {evening.rounds_played + 1} has begun. Players, stakes and order change between rounds."
        )
    if action.verb == "join":
        return _join(evening, action)
    for name in action.names:
        if name not in evening.order:
            return f"{name} has left the table."
    missing = [name for name in evening.order if name not in action.names]
    if action.verb == "order" and action.names and missing:
        return f"The order leaves out {listed(missing)}."
    return ""


def _join(evening: Evening, action: Action) -> str:
    if action.names and action.name in evening.order:
        return f"{action.name} is already at the table."
    if len(evening.order) >= MAX_PLAYERS:
        return f"The table is full: {MAX_PLAYERS} can play at a time."
    if action.names and action.name not in evening.accounts:
        if action.amount is None:
            return f"{action.name} is new, and needs a stake."
        if len(evening.accounts) >= MAX_PEOPLE:
            return f"A session holds {MAX_PEOPLE} people at most."
    return ""


def _in_round(evening: Evening, action: Action) -> str:
    played, verb = evening.round, action.verb
    if not played.games:
        return f"A round needs {MIN_PLAYERS} players, and the table has {len(evening.order)}."
    games = []
    for name in action.names:
        game = played.game(name)
        if game is None:
            return f"{name} is the box: name the opponent." if name == played.box else f"{name} has left."
        if game.ending and verb != "partner":
            return f"{name}’s game is over."
        games.append(game)
    if played.unanswered and not (verb in ANSWERS and action.name in played.unanswered):
        return f"{listed(played.unanswered)} must answer {played.box}’s double first."
    if verb in ("stand", "fold"):
        return "" if action.name == played.lone else f"{action.name} is not the last man standing."
    if played.lone:
        return f"{played.lone} must stand or fold first."
    if verb in ANSWERS:
        return _answer(evening, games[0], verb)
    if verb == "tie":
        return "A tie counts only before play begins." if played.phase == "playing" else ""
    if verb in ("accept", "decline"):
        return "" if games[0].offer else f"There is no offer in {action.name}’s game."
    if verb == "partner":
        return _partner(evening, action.name)
    if waiting := _unanswered(played, games or played.live()):
        return waiting
    if verb == "double-all":
        if all(game.owner for game in played.live()):
            return "No cube is left in the middle."
        return _TOO_HIGH if played.centre >= MAX_CUBE else ""
    if verb in ("double", "redouble"):
        return _double(played, games[0], verb)
    return _offer(evening, games[0], action.amount) if verb == "offer" else ""


def _unanswered(played: Round, games: list[Matchup]) -> str:
    for game in games:
        if game.pending:
            asker = game.name if game.answerer == "box" else played.box
            return f"{played.who(game, game.answerer)} must answer {asker}’s {game.pending} first."
    return ""


def _double(played: Round, game: Matchup, verb: str) -> str:
    if verb == "redouble" and game.owner is None:
        return f"{game.name}’s cube is in the middle, and the box doubles all of those at once (double-all)."
    if game.owner == ("box" if verb == "double" else "player"):
        return f"Only {played.who(game, game.owner)}, who owns the cube, may turn it."
    return _TOO_HIGH if game.cube >= MAX_CUBE else ""


def _answer(evening: Evening, game: Matchup, verb: str) -> str:
    if not game.pending:
        return f"There is no double to answer in {game.name}’s game."
    if verb in ("take", "pass"):
        return ""
    if evening.settings.beavers == "off":
        return "Beavers are off in this session."
    if verb == "raccoon" and evening.settings.raccoons == "off":
        return "Raccoons are off in this session."
    answered = "double" if verb == "beaver" else "beaver"
    if game.pending != answered:
        return f"A {verb} answers a {answered}, and this is a {game.pending}."
    return _TOO_HIGH if 4 * game.cube > MAX_CUBE else ""


def _offer(evening: Evening, game: Matchup, points: int | None) -> str:
    if evening.settings.settlements == "off":
        return "Settlements are off in this session."
    if game.cube < 4:
        return f"A settlement needs a cube on 4 or more, and {game.name}’s is on {game.cube}."
    if game.offer:
        return f"{evening.round.who(game, game.offer.side)}’s offer must be answered first."
    if abs(points or 0) > settlement_limit(game):
        return f"This game can be settled for {settlement_limit(game)} points at most."
    return ""


def _partner(evening: Evening, name: str) -> str:
    played, needed = evening.round, int(evening.settings.partner)
    if not needed:
        return "Partners are off in this session."
    if len(evening.order) < needed:
        return f"The box may take a partner only when {needed} or more are playing."
    if played.partner:
        return f"{played.partner} is already the partner in this round."
    if all(game.name == name for game in played.live()):
        return f"{name}’s is the only game left, so there would be nothing to share."
    return _unanswered(played, played.live())
