"""Before round 1: everyone accepts the settings, rolls for a place, and accepts the order."""

from collections.abc import Sequence

from inkscore.games.chouette.actions import Action
from inkscore.games.chouette.replay import evening_of, record
from inkscore.games.chouette.session import Opening, Session
from inkscore.games.chouette.settings import HOUSE_RULES, Settings
from inkscore.games.chouette.state import MIN_PLAYERS
from inkscore.games.errors import Refused
from inkscore.games.names import new_id

MIN_ROLL, MAX_ROLL = 2, 24


def new_session(name: str, settings: Settings, players: Sequence[tuple[str, int]], now: int) -> Session:
    """`players` are names with their stakes in cents."""
    if len(players) < MIN_PLAYERS:
        raise Refused(f"A chouette needs at least {MIN_PLAYERS} players.")
    changed = [key for key in ("currency", *HOUSE_RULES) if settings.value(key) != Settings().value(key)]
    return record(
        Session(new_id(), name, now, (), Opening("settings")),
        *[Action("set", setting=key, value=settings.value(key)) for key in changed],
        *[Action("join", (player,), amount=stake) for player, stake in players],
    )


def rolls_of(session: Session, name: str) -> tuple[int, ...]:
    return tuple(roll for roller, roll in session.opening.rolls if roller == name)


def waiting_for(session: Session) -> tuple[str, ...]:
    """Who has yet to accept, or to roll, in this stage."""
    opening, order = session.opening, evening_of(session).order
    if opening.stage == "done":
        return ()
    if opening.stage != "rolls":
        return tuple(name for name in order if name not in opening.accepted)
    rolls = {name: rolls_of(session, name) for name in order}
    tied = [
        name
        for name, own in rolls.items()
        if any(rival != name and theirs[: len(own)] == own for rival, theirs in rolls.items())
    ]
    return tuple([name for name in order if not rolls[name]] or tied)


def accept(session: Session, *names: str) -> Session:
    """Accept the settings or the order. The last acceptance opens the next stage."""
    opening = session.opening
    if opening.stage not in ("settings", "order"):
        raise Refused("There is nothing to accept now.")
    for name in names:
        if name not in waiting_for(session):
            raise Refused(f"{name} has nothing to accept now.")
    session = session._replace(opening=opening._replace(accepted=opening.accepted + names))
    if waiting_for(session):
        return session
    return session._replace(opening=Opening("rolls") if opening.stage == "settings" else Opening())


def enter_roll(session: Session, name: str, roll: int) -> Session:
    opening = session.opening
    if opening.stage != "rolls" or name not in waiting_for(session):
        raise Refused(f"It is not for {name} to roll now.")
    if not MIN_ROLL <= roll <= MAX_ROLL:
        raise Refused(f"A roll is a number from {MIN_ROLL} to {MAX_ROLL}.")
    session = session._replace(opening=opening._replace(rolls=(*opening.rolls, (name, roll))))
    if waiting_for(session):
        return session
    # Rolls compare first to first, then second to second, so a re-roll only orders those who tied.
    order = sorted(evening_of(session).order, key=lambda each: rolls_of(session, each), reverse=True)
    return _ordered(session, tuple(order), session.opening.rolls)


def set_order(session: Session, order: tuple[str, ...]) -> Session:
    """The organiser's order, in place of any rolls. Everyone has to accept it afresh."""
    if session.opening.stage not in ("rolls", "order"):
        raise Refused("The starting order is set after the settings are accepted, and before play.")
    return _ordered(session, order, ())


def _ordered(session: Session, order: tuple[str, ...], rolls: tuple[tuple[str, int], ...]) -> Session:
    if order != evening_of(session).order:
        session = record(session, Action("order", order))
    return session._replace(opening=Opening("order", (), rolls))
