"""The extra care that an action needs when it comes from one player's phone."""

from binascii import crc32

from inkscore.games.chouette.actions import Action
from inkscore.games.chouette.legal import legal_actions
from inkscore.games.chouette.refusals import refusal
from inkscore.games.chouette.state import Evening


def seat_refusal(evening: Evening, seat: str, action: Action) -> str:
    """Why this seat cannot take the action, or nothing if it can."""
    if reason := refusal(evening, action):
        return reason
    listed = action._replace(amount=None, seat="") in legal_actions(evening, seat)
    return "" if listed else f"That is not {seat}’s to decide."


def confirmers(evening: Evening, seat: str, action: Action) -> tuple[str, ...]:
    """Who must agree before it is recorded: the partner who is asked, or the losers of a claimed win."""
    played = evening.round
    if action.verb == "partner":
        return action.names
    if action.verb != "win" or (action.side == "box") != (seat == played.box):
        return ()
    if action.side == "player":
        return (played.box,)
    return action.names or tuple(game.name for game in played.live())


def stamp(evening: Evening, action: Action) -> str:
    """Names the state in which an action was chosen: its own games, or all of them if it names none.

    Moves in other games leave it as it is, so simultaneous answers do not get in each other's way.
    """
    played = evening.round
    games = [game for game in played.games if not action.names or game.name in action.names]
    ties = played.ties if action.verb == "tie" else None
    facts = evening.rounds_played, played.box, ties, games
    return f"{crc32(repr(facts).encode()):08x}"
