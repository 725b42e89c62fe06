"""What a sheet adds up to, and who leads it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from inkscore.games.model import Game, Row, Score

Totals = tuple[Score, ...]

_LONG = 16  # rows


def add(totals: Totals, scores: Sequence[Score]) -> Totals:
    return tuple(
        total if score is None else (total or 0) + score for total, score in zip(totals, scores, strict=True)
    )


def column_totals(rows: tuple[Row, ...], seats: int) -> Totals:
    """Each column's sum, or a blank for a column without a score."""
    if not rows:
        return (None,) * seats
    return tuple(
        sum(filter(None, column)) or (None if column.count(None) == len(column) else 0)
        for column in zip(*[row.scores for row in rows], strict=True)
    )


class _Start(NamedTuple):
    """All but the last few rows of a long game, added up."""

    of: tuple[Row, ...]
    rows: tuple[Row, ...]
    totals: Totals
    rounds: int


_latest = _Start((), (), (), 0)


def _start(game: Game, count: int) -> _Start | None:
    """One that lies within the first `count` rows, if the game has one.

    Play only asks about the end of one sheet, so with the latest remembered, a thousandth round costs
    what a tenth does.
    """
    global _latest
    length = (len(game.rows) // _LONG - 1) * _LONG
    if not 0 < length <= count:
        return None
    start = _latest
    if start.of is not game.rows:
        rows = game.rows[:length]
        if rows != start.rows:
            start = _Start((), rows, column_totals(rows, len(game.players)), _rounds_in(rows))
        _latest = start = start._replace(of=game.rows)
    return start


def totals_through(game: Game, count: int) -> Totals:
    """The totals of the first `count` rows."""
    seats, start = len(game.players), _start(game, count)
    if start is None:
        return column_totals(game.rows[:count], seats)
    return add(start.totals, column_totals(game.rows[len(start.rows) : count], seats))


def totals(game: Game) -> Totals:
    return totals_through(game, len(game.rows))


def open_row(game: Game) -> int | None:
    """The index of the open round. A finished game has none, nor has a sheet of named rows."""
    return None if game.finished is not None or game.rules.row_names else len(game.rows) - 1


def closed_totals(game: Game) -> Totals:
    index = open_row(game)
    return totals_through(game, len(game.rows) if index is None else index)


def has_score(rows: Iterable[Row]) -> bool:
    return any(row.scores.count(None) < len(row.scores) for row in rows)


def eliminated(game: Game) -> frozenset[int]:
    """The seats at or above the limit. The open round never counts."""
    if game.rules.ending != "limit":
        return frozenset()
    reached = enumerate(closed_totals(game))
    return frozenset(seat for seat, total in reached if total is not None and total >= game.rules.goal)


def seats_in_play(game: Game) -> tuple[int, ...]:
    out = eliminated(game) if game.rules.play_on else frozenset()
    return tuple(seat for seat in range(len(game.players)) if seat not in out)


def is_partly_filled(game: Game) -> bool:
    """Whether the open round has both a score and a blank that someone should still fill."""
    index = open_row(game)
    if index is None:
        return False
    row = game.rows[index]
    return has_score([row]) and any(row.scores[seat] is None for seat in seats_in_play(game))


def best_seats(scores: Totals, lowest_wins: bool, among: Iterable[int]) -> tuple[int, ...]:
    scored = {seat: score for seat in among if (score := scores[seat]) is not None}
    best = (min if lowest_wins else max)(scored.values(), default=None)
    return tuple(seat for seat, score in scored.items() if score == best)


def leaders(game: Game) -> tuple[int, ...]:
    """The seats that get the diamond."""
    compared = totals(game)
    # When the lowest wins, whoever has not yet entered a score would otherwise seem to lead.
    if game.rules.lowest_wins and is_partly_filled(game):
        earlier = closed_totals(game)
        if any(total is not None for total in earlier):
            compared = earlier
    seats, out = range(len(game.players)), eliminated(game)
    among = [seat for seat in seats if seat not in out] or seats
    return best_seats(compared, game.rules.lowest_wins, among)


def round_number(game: Game, index: int) -> int:
    """How many rounds there are up to and including that row."""
    start = _start(game, index + 1)
    if start is None:
        return _rounds_in(game.rows[: index + 1])
    return start.rounds + _rounds_in(game.rows[len(start.rows) : index + 1])


def _rounds_in(rows: tuple[Row, ...]) -> int:
    return [row.kind for row in rows].count("round")


def row_label(game: Game, index: int, number: int) -> str:
    """The label of the row at `index`, which has `number` rounds up to and including it."""
    kind = game.rows[index].kind
    if kind != "round":
        return kind.capitalize()
    return game.rules.row_names[number - 1] if game.rules.row_names else f"Round {number}"
