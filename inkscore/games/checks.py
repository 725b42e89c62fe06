"""The optional aids beside a sheet: whose deal it is, and whether a round adds up."""

from inkscore.games.model import Game
from inkscore.games.totals import has_score, is_partly_filled, open_row, round_number, seats_in_play


def dealer(game: Game) -> int | None:
    """The deal moves one seat a round, and each game's first deal one seat on from the last game's."""
    if not game.rules.dealer_mark or game.finished is not None:
        return None
    seats = seats_in_play(game)
    rounds = 1 if game.rules.row_names else round_number(game, len(game.rows))
    return seats[(game.number + rounds - 2) % len(seats)] if seats else None


def unexpected_sum(game: Game, index: int) -> int | None:
    """What the round adds up to, if that is not what it should. The open round is checked once it is full."""
    row = game.rows[index]
    if not game.rules.round_sums or row.kind != "round" or not has_score([row]):
        return None
    if index == open_row(game) and is_partly_filled(game):
        return None
    total = sum(filter(None, row.scores))
    return None if total in game.rules.round_sums else total
