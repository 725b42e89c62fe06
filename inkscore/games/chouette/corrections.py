"""Corrections, each of which is one more line of the log. None changes the order of play."""

from inkscore.games.chouette.earnings import earnings, transferred, with_earnings
from inkscore.games.chouette.moves import Move
from inkscore.games.chouette.state import Adjustment, Position, Round, Transfer


def correction_refusal(position: Position, move: Move) -> str:
    if move.verb == "correct" and not move.names:
        has_result = position.rounds_played or any(game.ending for game in position.round.games)
        return "" if has_result else "No game has ended yet."
    for name in move.names:
        if not position.stake_of(name):
            return f"{name} has not joined tonight, and so has no price for a point."
    if not move.round:
        players = [account for account in position.accounts.values() if account.stake]
        return "" if len(players) > 1 else "An adjustment needs two players."
    played = position.numbered(move.round)
    if played is None:
        return f"Round {move.round} has not been played."
    for name in move.names:
        if name not in played.stakes:
            return f"{name} did not play in round {move.round}."
    if move.verb == "adjust":
        return ""
    game = played.own_game(move.name)
    if game is None:
        return f"{move.name} was the box in round {move.round}: name the opponent."
    return "" if game.ending else f"{move.name}’s game is not over yet."


def corrected(position: Position, move: Move) -> Position:
    old = position.numbered(move.round)
    assert old is not None
    games = list(old.games)
    at = [game.name for game in games].index(move.name)  # their own game comes before any extra
    first, points = games[at].first_points, move.amount or 0
    games[at] = games[at]._replace(points=points, miswritten=None if points == first else first)
    new = old._replace(games=tuple(games))
    if move.round > position.rounds_played:
        return position._replace(round=new)
    taken_back = {name: (-halves, -cents) for name, (halves, cents) in earnings(old).items()}
    accounts = with_earnings(with_earnings(position.accounts, taken_back), earnings(new))
    return position._replace(accounts=accounts, past=position.past.replacing(move.round - 1, new))


def as_first_recorded(played: Round) -> Round:
    """The round without its corrections, which is what decides the next order."""
    if all(game.miswritten is None for game in played.games):
        return played
    return played._replace(games=tuple(game._replace(points=game.first_points) for game in played.games))


def transfer_of(position: Position, move: Move) -> Transfer:
    """What an `adjust` moves. An odd half cent is dropped."""
    (payer, payee), halves = move.names, move.amount or 0
    played = position.numbered(move.round)
    price = played.price_between(payer, payee) if played else min(map(position.stake_of, move.names))
    return Transfer(payer, payee, halves, halves * price // 2)


def adjusted(position: Position, move: Move) -> Position:
    transfer = transfer_of(position, move)
    return position._replace(
        accounts=with_earnings(position.accounts, transferred([transfer])),
        adjustments=position.adjustments.plus(Adjustment(move.round or position.rounds_played, transfer)),
    )
