"""When a game is over by its rules, and how its players rank. The open round never counts."""

from typing import NamedTuple

from inkscore.games.model import Game, Rules, Score
from inkscore.games.names import counted
from inkscore.games.totals import (
    best_seats,
    closed_totals,
    eliminated,
    leaders,
    open_row,
    round_number,
    seats_in_play,
    totals,
    totals_through,
)


def _closed_rows(game: Game) -> int:
    index = open_row(game)
    return len(game.rows) if index is None else index


def is_over(game: Game) -> bool:
    rules = game.rules
    if rules.ending == "limit":
        return len(seats_in_play(game)) <= 1 if rules.play_on else bool(eliminated(game))
    if rules.ending == "target":
        return any(total is not None and total >= rules.goal for total in closed_totals(game))
    return rules.ending == "rounds" and round_number(game, _closed_rows(game) - 1) >= rules.goal


def front_runners(game: Game) -> tuple[int, ...]:
    """The seats that win if the game is recorded as it stands."""
    if playing := seats_in_play(game):
        # Only the eliminated may have a score yet.
        return leaders(game) or tuple(seat for seat in playing if seat not in eliminated(game))
    # The last ones in went out together, and only they can win.
    lasted = _rows_lasted(game)
    return best_seats(totals(game), True, [seat for seat, rows in enumerate(lasted) if rows == max(lasted)])


def with_winners_following(before: Game, after: Game) -> Game:
    """A finished game after a correction. Winners that its ending named move with the figures.

    In a new tie they stand if they are part of it, and otherwise it is shared until someone chooses.
    """
    if before.finished is None or before.rules.ending == "none" or not before.winners:
        return after
    was, ahead = ([game.players[seat].id for seat in front_runners(game)] for game in (before, after))
    stand = not set(before.winners) <= set(was) or set(before.winners) <= set(ahead)
    return after._replace(winners=before.winners if stand else tuple(ahead))


def _rows_lasted(game: Game) -> list[int]:
    """For each seat, how many rows there were when it was last under the limit."""
    lasted: dict[int, int] = {}
    seats = range(len(game.players))
    count = _closed_rows(game)
    running = [total or 0 for total in totals_through(game, count)]
    while count and len(lasted) < len(seats):
        for seat in seats:
            if running[seat] < game.rules.goal:
                lasted.setdefault(seat, count)
            running[seat] -= game.rows[count - 1].scores[seat] or 0
        count -= 1
    return [lasted.get(seat, 0) for seat in seats]


class Placing(NamedTuple):
    place: int  # from 1; equals share one
    seat: int
    total: Score
    won: bool
    out: bool
    last_round: int  # that they began under the limit, where the eliminated drop out; otherwise 0


def ranking(game: Game) -> tuple[Placing, ...]:
    """Recorded winners first. Then, where the eliminated drop out, whoever lasted longer. Then by total."""
    scores, out = totals(game), eliminated(game)
    lasted = _rows_lasted(game) if game.rules.play_on and out else [0] * len(scores)
    direction = 1 if game.rules.lowest_wins else -1
    won = [player.id in game.winners for player in game.players]
    keys = [
        (False, False, 0, 0) if won[seat] else (True, score is None, -lasted[seat], direction * (score or 0))
        for seat, score in enumerate(scores)
    ]
    order = sorted(keys)
    placings = (
        Placing(
            order.index(key) + 1,
            seat,
            scores[seat],
            won[seat],
            seat in out,
            round_number(game, lasted[seat]) * game.rules.play_on,
        )
        for seat, key in enumerate(keys)
    )
    return tuple(sorted(placings))


def ending_in_words(rules: Rules) -> str:
    if rules.ending == "none":
        return ""
    if rules.ending == "rounds":
        return counted(rules.goal, "round")
    return f"to {rules.goal}" if rules.ending == "target" else f"out at {rules.goal}"


def rules_in_words(rules: Rules) -> str:
    direction = "lowest wins" if rules.lowest_wins else "highest wins"
    return " · ".join(filter(None, (ending_in_words(rules), direction)))
