"""The optional aids beside a sheet: whose deal it is, and whether a round adds up."""

from inkscore.games.model import Game
from inkscore.games.totals import (
    Totals,
    add,
    has_score,
    is_partly_filled,
    open_row,
    round_number,
    seats_in_play,
    totals_through,
)


def dealer(game: Game) -> int | None:
    """The deal moves one seat a round, and each game's first deal one seat on from the last game's."""
    if not game.rules.dealer_mark or game.finished is not None:
        return None
    seats, playing = len(game.players), seats_in_play(game)
    first = (game.number - 1) % seats
    if game.rules.row_names:
        return first
    if len(playing) == seats:
        return (first + round_number(game, len(game.rows)) - 1) % seats
    if not playing:
        return None

    def next_in(seat: int, running: Totals) -> int:
        onward = (each % seats for each in range(seat, seat + seats))
        return next((each for each in onward if (running[each] or 0) < game.rules.goal), seat % seats)

    # It passes over those who are out, so it depends on when they went.
    seat, running = first, totals_through(game, 0)
    for row in game.rows[:-1]:
        running = add(running, row.scores)
        seat = next_in(seat + (row.kind == "round"), running)
    return seat


def unexpected_sum(game: Game, index: int) -> int | None:
    """What the round adds up to, if that is not what it should. The open round is checked once it is full."""
    row = game.rows[index]
    if not game.rules.round_sums or row.kind != "round" or not has_score([row]):
        return None
    if index == open_row(game) and is_partly_filled(game):
        return None
    total = sum(filter(None, row.scores))
    return None if total in game.rules.round_sums else total
