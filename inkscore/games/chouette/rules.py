"""What each action does to an evening."""

from inkscore.games.chouette.actions import BETWEEN_ROUNDS, RESULTS, Action, Side, other
from inkscore.games.chouette.refusals import refusal
from inkscore.games.chouette.state import (
    MAX_CUBE,
    MIN_PLAYERS,
    Account,
    Evening,
    Matchup,
    Offer,
    Round,
    accounts_now,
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


def apply(evening: Evening, action: Action) -> Evening:
    action = spelt_as_joined(evening, action)
    if reason := refusal(evening, action):
        raise Refused(reason)
    if action.verb == "set":
        return evening._replace(settings=evening.settings.with_value(action.setting, action.value))
    if action.verb == "pay":
        return _pay(evening, action)
    if action.verb in BETWEEN_ROUNDS:
        return _reseat(evening, action)
    settings, accounts, order, _, rounds_played, last_round = evening
    played = _play(evening, action)
    evening = Evening(settings, accounts, order, played, rounds_played, last_round)
    for game in played.games:
        if not game.ending:
            return evening
    accounts, order = accounts_now(evening), _rotated(evening)
    return Evening(
        settings, accounts, order, _new_round([accounts[each] for each in order]), rounds_played + 1, played
    )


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
    return evening._replace(
        accounts=accounts, order=order, round=_new_round([accounts[each] for each in order])
    )


def _new_round(seated: list[Account]) -> Round:
    if len(seated) < MIN_PLAYERS:
        return Round()
    box, *team = seated
    return Round(box.name, tuple([Matchup(each.name, min(each.stake, box.stake)) for each in team]))


def _rotated(evening: Evening) -> tuple[str, ...]:
    played = evening.round
    box, captain, *crew = evening.order
    winners = [game.name for game in played.games if game.points > 0 and game.name != played.partner]
    if evening.settings.retention == "winner" or earnings(played)[box][1] >= 0:
        return (captain, *crew, box) if captain in winners else (box, *crew, captain)
    captain_lost = played.games[0].points < 0 or captain == played.partner
    queue = (*crew, captain) if captain_lost else (captain, *crew)
    return (*winners, *[name for name in queue if name not in winners], box)


def _play(evening: Evening, action: Action) -> Round:
    played, verb = evening.round, action.verb
    if verb == "tie":
        return _tie(evening)
    names = action.names
    if verb == "double-all":
        names = tuple([game.name for game in played.live() if game.owner is None])
        played = played._replace(doubled=names, unanswered=names)
    elif not names:
        names = tuple([game.name for game in played.live()])
    games = tuple([_move(evening, game, action) if game.name in names else game for game in played.games])
    if verb == "partner":
        played = played._replace(games=games, partner=action.name)
        return played._replace(phase="rolling") if played.phase == "waiting" else played
    played = Round(played.box, games, "playing", *played[3:])
    if verb == "stand":
        fees = [(played.lone, each, price_between(evening, played.lone, each)) for each in played.passers()]
        return played._replace(lone="", fees=tuple(fees))
    if verb == "fold":
        return played._replace(lone="")
    if played.unanswered and verb != "double-all":
        left = tuple([name for name in played.unanswered if name not in names])
        return played._replace(unanswered=left, lone="" if left else last_man(evening, played))
    return played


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
    if verb in ("double", "redouble", "double-all"):
        return _cube(game, game.cube, game.owner, "double", "box" if verb == "double" else "player")
    if verb == "take":
        return _cube(game, 2 * game.cube, game.answerer if game.pending == "double" else game.owner, "", None)
    if verb in ("beaver", "raccoon"):
        owner = game.answerer if verb == "beaver" else game.owner
        return _cube(game, 2 * game.cube, owner, verb, other(game.answerer))
    if verb == "offer":
        offer = Offer(action.side or "box", action.amount or 0)
        return game._replace(offer=offer, offers_made=game.offers_made + 1)
    if verb == "decline":
        return game._replace(offer=None)
    if verb == "stand":
        return game._replace(held=1 + len(evening.round.passers()))
    if game.ending:  # an opponent who is already out has become the partner
        return game
    ending = action.value if verb == "win" else verb
    points, shared = points_won(evening, game, action), bool(evening.round.partner)
    return Matchup(*game[:4], "", None, game.held, None, game.offers_made, ending, points, shared)


def _cube(game: Matchup, cube: int, owner: Side | None, pending: str, answerer: Side | None) -> Matchup:
    """Turning the cube also withdraws an offer."""
    return Matchup(game.name, game.price, cube, owner, pending, answerer, game.held, None, game.offers_made)


def points_won(evening: Evening, game: Matchup, action: Action) -> int:
    """What the opponent wins by an action that ends their game."""
    verb = action.verb
    if verb == "win":
        plain = game.owner is None and evening.settings.jacoby == "on"
        points = game.cube * game.held * (1 if plain else RESULTS[action.value])
        return -points if action.side == "box" else points
    if verb == "pass":
        return game.cube * game.held * (1 if game.answerer == "box" else -1)
    if verb == "fold":
        return -evening.round.centre
    if verb == "partner":
        return -partner_fee(evening, game)
    if verb == "accept" and game.offer:
        return game.offer.points if game.offer.side == "box" else -game.offer.points
    return action.amount or 0
