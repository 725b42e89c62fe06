"""A seat's move in a chouette. It goes through the same rules, and into the same log, as a tap."""

from binascii import crc32

from inkscore.games.chouette import opening, words
from inkscore.games.chouette.actions import Action, read_line
from inkscore.games.chouette.money import read_points
from inkscore.games.chouette.replay import evening_of
from inkscore.games.chouette.requests import with_request
from inkscore.games.chouette.seats import confirmers, seat_refusal, stamp
from inkscore.games.chouette.session import Session
from inkscore.games.chouette.state import Evening
from inkscore.games.errors import Refused
from inkscore.games.names import new_id
from inkscore.games.table import OpenTable
from inkscore.screens.base import State
from inkscore.screens.chouette.recording import recorded, saved
from inkscore.screens.table.news import LAPSED, answered, waiting
from inkscore.table.views import Fields

AGREE, ROLL, YES, NO, WITHDRAW = "agree", "roll", "yes", "no", "withdraw"


def move_stamp(table: OpenTable, evening: Evening, action: Action) -> str:
    return f"{table.undos}.{stamp(evening, action)}"


def opening_stamp(session: Session, seat: str) -> str:
    """What is being accepted, or which of the seat's rolls is due."""
    facts = session.opening.stage, session.lines, len(opening.rolls_of(session, seat))
    return f"{crc32(repr(facts).encode()):08x}"


def play(
    state: State, table: OpenTable, session: Session, seat: str, fields: Fields
) -> tuple[State, OpenTable]:
    if fields.move in (AGREE, ROLL):
        return _in_opening(state, session, seat, fields), table
    if session.opening.stage != "done":
        raise Refused("The settings and the starting order have to be accepted first.")
    if fields.move in (YES, NO):
        claim = waiting(state, table, lambda each: (each.id, each.asked) == (fields.stamp, seat))
        return answered(state, table, claim, refused_by=seat if fields.move == NO else "")
    if fields.move == WITHDRAW:
        claim = waiting(state, table, lambda each: (each.id, each.action.seat) == (fields.stamp, seat))
        if not claim:
            raise Refused(LAPSED)
        return state, table._replace(requests=tuple(each for each in table.requests if each not in claim))

    evening, action = evening_of(session), _action_in(fields)
    if fields.stamp != move_stamp(table, evening, action):
        game = evening.round.game(action.name) if action.names else None
        now = f" Now: {words.status(evening.round, game)}." if game else ""
        raise Refused(f"That game has moved on since you chose, so nothing was recorded.{now}")
    if reason := seat_refusal(evening, seat, action):
        raise Refused(reason)
    action = action._replace(seat=seat)
    if confirmers(evening, seat, action):
        return state, table._replace(requests=with_request(table.requests, evening, action, new_id()))
    return recorded(state, session.id, action), table


def _action_in(fields: Fields) -> Action:
    line = fields.move
    if line.startswith("offer "):
        points = read_points(fields.figure.strip())
        if points < 0:
            raise Refused("Type the points without a sign, and choose who pays them.")
        if points and fields.sign not in ("plus", "minus"):
            raise Refused("Choose who pays.")
        line += f" {-points if fields.sign == 'minus' else points}"
    action = read_line(line)
    if action is None or action.seat:
        raise Refused("That is not a move.")
    return action


def _in_opening(state: State, session: Session, seat: str, fields: Fields) -> State:
    if fields.stamp != opening_stamp(session, seat):
        raise Refused("The table has moved on since you chose, so nothing was recorded.")
    if fields.move == AGREE:
        return saved(state, opening.accept(session, seat), f"{seat}’s acceptance")
    typed = fields.figure.strip()
    roll = int(typed) if typed.isdecimal() else 0
    return saved(state, opening.enter_roll(session, seat, roll), f"{seat}’s roll of {roll}")
