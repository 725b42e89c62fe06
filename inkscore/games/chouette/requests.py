"""What one phone has asked and someone else must agree to: a claimed win, or a partnership.

A claim on the whole board is one request for each game, so nobody agrees to another's loss.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from inkscore.games.chouette.actions import Action, line_of, read_line
from inkscore.games.chouette.money import money
from inkscore.games.chouette.refusals import refusal
from inkscore.games.chouette.rules import points_won
from inkscore.games.chouette.seats import confirmers, stamp
from inkscore.games.chouette.state import Evening
from inkscore.games.chouette.words import partner_terms, who_pays
from inkscore.games.names import listed


class Request(NamedTuple):
    id: str  # shared by the games of one claim
    line: str  # what the log would get, naming the seat that asks and one game
    stamp: str
    asked: str
    refused_by: str = ""  # it is then kept only to tell the asker

    @property
    def action(self) -> Action:
        action = read_line(self.line)
        assert action is not None
        return action


def with_request(
    requests: Iterable[Request], evening: Evening, action: Action, id: str
) -> tuple[Request, ...]:
    """It replaces an earlier invitation, or what that seat has claimed in the same games."""
    names = action.names or tuple(game.name for game in evening.round.live())

    def replaced(old: Action) -> bool:
        return (old.verb, old.seat) == (action.verb, action.seat) and (old.verb != "win" or old.name in names)

    singles = [action._replace(names=(name,)) for name in names]
    return (
        *[each for each in requests if not replaced(each.action)],
        *[
            Request(id, line_of(each), stamp(evening, each), *confirmers(evening, action.seat, each))
            for each in singles
        ],
    )


def standing(requests: Iterable[Request], evening: Evening) -> tuple[Request, ...]:
    """A request lapses when its game moves on."""
    return tuple(
        each
        for each in requests
        if each.stamp == stamp(evening, each.action) and not refusal(evening, each.action)
    )


def asked_of(requests: Iterable[Request], seat: str) -> list[Request]:
    return [each for each in requests if each.asked == seat and not each.refused_by]


def by_claim(requests: Iterable[Request]) -> list[list[Request]]:
    groups: dict[tuple[str, str], list[Request]] = {}
    for each in requests:
        groups.setdefault((each.id, each.refused_by), []).append(each)
    return list(groups.values())


def agreed_action(claim: Sequence[Request], evening: Evening) -> Action:
    action, names = claim[0].action, tuple(each.action.name for each in claim)
    whole_board = len(names) > 1 and len(names) == len(evening.round.live())
    return action._replace(names=() if whole_board else names)


def in_words(claim: Sequence[Request]) -> str:
    action = claim[0].action
    if action.verb == "partner":
        return f"{action.seat} asks {action.name} to be partner"
    losers = listed(each.asked for each in claim) if len(claim) < 4 else f"{len(claim)} players"
    return f"{action.seat} claims a {action.value}{' game' * (action.value == 'single')} against {losers}"


def terms(claim: Sequence[Request], evening: Evening) -> str:
    """What agreeing costs."""
    played, action = evening.round, claim[0].action
    if action.verb == "partner":
        return partner_terms(evening, action.name)
    names = [each.action.name for each in claim]
    won = [(game, points_won(evening, game, action)) for game in played.games if game.name in names]
    amount = money(sum(game.price * points for game, points in won), evening.settings.currency)
    if len(won) > 1:
        return f"They pay {action.seat} {-sum(points for _, points in won)} in all ({amount})."
    return f"{who_pays(played, *won[0])} ({amount})."
