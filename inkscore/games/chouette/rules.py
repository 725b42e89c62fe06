"""What each action does to an evening.

Opening a session replays all of it, so the usual actions build their tuples directly (`_replace` takes three
times as long), and the few ways in which one game can change are worked out once each.
"""

from collections.abc import Mapping
from functools import lru_cache

from inkscore.games.chouette.actions import ANSWERS, BETWEEN_ROUNDS, RESULTS, Action, other
from inkscore.games.chouette.refusals import refusal
from inkscore.games.chouette.state import (
    MAX_CUBE,
    MIN_PLAYERS,
    Account,
    Evening,
    Matchup,
    Offer,
    Round,
    credited,
    earnings,
    last_man,
    partner_fee,
    price_between,
)
from inkscore.games.errors import Refused


def spelt_as_joined(evening: Evening, action: Action) -> Action:
    """Letter case does not matter in a name: the spelling of its first `join` stands."""
    for name in action.names:
        if name not in evening.accounts:
            break
    else:
        if not action.seat or action.seat in evening.accounts:
            return action
    known = {name.casefold(): name for name in evening.accounts}
    seat, *names = (known.get(name.casefold(), name) for name in (action.seat, *action.names))
    return action._replace(names=tuple(names), seat=seat)


def in_full(evening: Evening, action: Action) -> tuple[Action, ...]:
    """A last man who has yet to answer may just stand, which includes the take, or fold, which is a pass."""
    played = evening.round
    choosing = action.verb in ("stand", "fold") and played.unanswered == action.names
    if not choosing or last_man(evening, played.games) != action.name:
        return (action,)
    return (
        (action._replace(verb="take"), action) if action.verb == "stand" else (action._replace(verb="pass"),)
    )


def apply(evening: Evening, action: Action) -> Evening:
    action = spelt_as_joined(evening, action)
    if reason := refusal(evening, action):
        raise Refused(reason)
    settings, accounts, order, played, rounds_played, last_round = evening
    verb = action.verb
    if verb in ANSWERS:
        played = _answer(evening, action.names[0], verb)
    elif verb == "double-all":
        played = _double_all(played)
    elif verb == "set":
        return evening._replace(settings=settings.with_value(action.setting, action.value))
    elif verb == "pay":
        return _pay(evening, action)
    elif verb in BETWEEN_ROUNDS:
        return _reseat(evening, action)
    else:
        played = _tie(evening) if verb == "tie" else _play(evening, action)
    for game in played.games:
        if not game.ending:
            return Evening(settings, accounts, order, played, rounds_played, last_round)
    accounts, order = credited(accounts, played), _rotated(evening, played)
    return Evening(settings, accounts, order, _new_round(accounts, order), rounds_played + 1, played)


def _pay(evening: Evening, action: Action) -> Evening:
    accounts, cents = dict(evening.accounts), action.amount or 0
    for name, paid in zip(action.names, (cents, -cents), strict=True):
        accounts[name] = accounts[name]._replace(paid=accounts[name].paid + paid)
    return evening._replace(accounts=accounts)


def _reseat(evening: Evening, action: Action) -> Evening:
    accounts, order, name = dict(evening.accounts), evening.order, action.name
    if action.amount is not None:
        accounts[name] = accounts.get(name, Account(name, 0))._replace(stake=action.amount)
    if action.verb == "join":
        order += (name,)
    elif action.verb == "leave":
        order = tuple(each for each in order if each != name)
    elif action.verb == "order":
        order = action.names
    return evening._replace(accounts=accounts, order=order, round=_new_round(accounts, order))


_new_game = lru_cache(maxsize=256)(Matchup)


def _new_round(accounts: Mapping[str, Account], order: tuple[str, ...]) -> Round:
    if len(order) < MIN_PLAYERS:
        return Round()
    stake = accounts[order[0]].stake
    return Round(order[0], tuple([_new_game(name, min(accounts[name].stake, stake)) for name in order[1:]]))


def _rotated(evening: Evening, played: Round) -> tuple[str, ...]:
    box, captain, *crew = evening.order
    winners = [game.name for game in played.games if game.points > 0 and game.name != played.partner]
    if evening.settings.retention == "winner" or earnings(played)[box][1] >= 0:
        return (captain, *crew, box) if captain in winners else (box, *crew, captain)
    captain_lost = played.games[0].points < 0 or captain == played.partner
    queue = (*crew, captain) if captain_lost else (captain, *crew)
    return (*winners, *[name for name in queue if name not in winners], box)


def _double_all(played: Round) -> Round:
    games, names = list(played.games), []
    for at, game in enumerate(games):
        if game.owner is None and not game.ending:
            games[at] = _turned(game, "double-all")
            names.append(game.name)
    return played._replace(games=tuple(games), phase="playing", doubled=tuple(names), unanswered=tuple(names))


def _answer(evening: Evening, name: str, verb: str) -> Round:
    box, games, phase, ties, centre, doubled, unanswered, lone, fees, partner = evening.round
    at = evening.order.index(name) - 1
    game = games[at]
    game = _ended(game, verb, _won_by_pass(game), bool(partner)) if verb == "pass" else _turned(game, verb)
    games = (*games[:at], game, *games[at + 1 :])
    if unanswered:
        at = unanswered.index(name)
        unanswered = unanswered[:at] + unanswered[at + 1 :]
        lone = "" if unanswered else last_man(evening, games)
    return Round(box, games, phase, ties, centre, doubled, unanswered, lone, fees, partner)


def _play(evening: Evening, action: Action) -> Round:
    played, verb, names = evening.round, action.verb, action.names
    games = tuple(
        [
            game if game.ending or (names and game.name not in names) else _move(evening, game, action)
            for game in played.games
        ]
    )
    if verb == "partner":
        played = played._replace(games=games, partner=action.name)
        return played._replace(phase="rolling") if played.phase == "waiting" else played
    played = Round(played.box, games, "playing", *played[3:])
    if verb == "stand":
        fees = [(played.lone, each, price_between(evening, played.lone, each)) for each in played.passers()]
        return played._replace(lone="", fees=tuple(fees))
    return played._replace(lone="") if verb == "fold" else played


def tie_doubles(evening: Evening) -> bool:
    """Whether a tie now would raise the cubes."""
    automatics, played = evening.settings.automatics, evening.round
    return played.centre < MAX_CUBE and (
        automatics in ("box", "all") or (automatics == "first" and not played.ties)
    )


def _tie(evening: Evening) -> Round:
    played = evening.round
    centre = played.centre * (2 if tie_doubles(evening) else 1)
    games = tuple(game if game.ending else game._replace(cube=centre) for game in played.games)
    return played._replace(games=games, phase="rolling", ties=played.ties + 1, centre=centre)


def _move(evening: Evening, game: Matchup, action: Action) -> Matchup:
    verb = action.verb
    if verb in ("double", "redouble"):
        return _turned(game, verb)
    if verb == "offer":
        offer = Offer(action.side or "box", action.amount or 0)
        return game._replace(offer=offer, offers_made=game.offers_made + 1)
    if verb == "decline":
        return game._replace(offer=None)
    if verb == "stand":
        return game._replace(held=1 + len(evening.round.passers()))
    ending = action.value if verb == "win" else verb
    return _ended(game, ending, points_won(evening, game, action), bool(evening.round.partner))


@lru_cache(maxsize=1024)
def _turned(game: Matchup, verb: str) -> Matchup:
    """After a double, or any answer but a pass. Turning the cube also withdraws an offer."""
    if verb not in ANSWERS:
        return game._replace(pending="double", answerer="box" if verb == "double" else "player", offer=None)
    game = game._replace(cube=2 * game.cube, owner=game.answerer if game.pending == "double" else game.owner)
    if verb == "take":
        return game._replace(pending="", answerer=None)
    return game._replace(pending=verb, answerer=other(game.answerer))


@lru_cache(maxsize=1024)
def _ended(game: Matchup, ending: str, points: int, shared: bool) -> Matchup:
    return game._replace(pending="", answerer=None, offer=None, ending=ending, points=points, shared=shared)


def _won_by_pass(game: Matchup) -> int:
    return game.cube * game.held * (1 if game.answerer == "box" else -1)


def points_won(evening: Evening, game: Matchup, action: Action) -> int:
    """What the opponent wins by an action that ends their game."""
    verb = action.verb
    if verb == "win":
        plain = game.owner is None and evening.settings.jacoby == "on"
        points = game.cube * game.held * (1 if plain else RESULTS[action.value])
        return -points if action.side == "box" else points
    if verb == "pass":
        return _won_by_pass(game)
    if verb == "fold":
        return -evening.round.centre
    if verb == "partner":
        return -partner_fee(evening, game)
    if verb == "accept" and game.offer:
        return game.offer.points if game.offer.side == "box" else -game.offer.points
    return action.amount or 0
