"""What a sheet adds up to, and who leads it."""

from collections.abc import Iterable, Sequence

from inkscore.games.model import Game, Row, Score

Totals = tuple[Score, ...]

_last_sum: tuple[tuple[Row, ...], Totals] = ((), ())


def add(totals: Totals, scores: Sequence[Score]) -> Totals:
    return tuple(
        total if score is None else (total or 0) + score for total, score in zip(totals, scores, strict=True)
    )


def column_totals(rows: tuple[Row, ...], seats: int) -> Totals:
    """Each column's sum, or a blank for a column without a score."""
    if not rows:
        return (None,) * seats
    return tuple(
        None if column.count(None) == len(column) else sum(filter(None, column))
        for column in zip(*[row.scores for row in rows], strict=True)
    )


def totals_through(game: Game, count: int) -> Totals:
    """The totals of the first `count` rows.

    Play only ever asks about the end of one sheet, so the sum of a long prefix is remembered, and a
    thousandth round costs what a tenth does.
    """
    global _last_sum
    seats = len(game.players)
    head, tail = game.rows[: max(0, count - 16) // 16 * 16], game.rows[max(0, count - 16) // 16 * 16 : count]
    if not head:
        return column_totals(tail, seats)
    rows, head_totals = _last_sum
    if rows != head:
        head_totals = column_totals(head, seats)
        _last_sum = head, head_totals
    return add(head_totals, column_totals(tail, seats))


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
    return [row.kind for row in game.rows[: index + 1]].count("round")


def row_label(game: Game, index: int, number: int) -> str:
    """The label of the row at `index`, which has `number` rounds up to and including it."""
    kind = game.rows[index].kind
    if kind != "round":
        return kind.capitalize()
    return game.rules.row_names[number - 1] if game.rules.row_names else f"Round {number}"
