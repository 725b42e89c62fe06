"""What a sheet adds up to."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from inkscore.games.figures import WHOLE, Points, Score
from inkscore.games.memo import remembering_last
from inkscore.games.sheet.model import Formula, Game, Row, RowSpec, Rules

Totals = tuple[Score, ...]

_LAST_ROWS = 16


def add(totals: Totals, scores: Sequence[Score]) -> Totals:
    return tuple(
        total if score is None else (total or 0) + score for total, score in zip(totals, scores, strict=True)
    )


def column_totals(rows: Sequence[Row], seats: int) -> Totals:
    """Each column's sum, or a blank for a column without a score."""
    if not rows:
        return (None,) * seats
    return tuple(
        sum(filter(None, column)) or (None if column.count(None) == len(column) else 0)
        for column in zip(*[row.scores for row in rows], strict=True)
    )


def has_score(rows: Iterable[Row]) -> bool:
    return any(row.scores.count(None) < len(row.scores) for row in rows)


def spec_of(rules: Rules, row: Row) -> RowSpec | None:
    return next((spec for spec in rules.rows if spec.id == row.spec_id), None) if row.spec_id else None


def is_computed(rules: Rules, row: Row) -> bool:
    spec = spec_of(rules, row)
    return spec is not None and spec.is_computed


def counted_rows(game: Game) -> tuple[Row, ...]:
    """The rows with the points that count, so that each column adds up to its total.

    A count is multiplied, a bonus is filled in, a subtotal is blank and a bust is 0.
    """
    if game.rules.exact:
        return _without_busts(game.rows, game.rules.goal)
    if any(spec.formula for spec in game.rules.rows):
        return _with_formulas(game.rows, game.rules)
    return game.rows


@remembering_last
def _without_busts(rows: tuple[Row, ...], target: Points) -> tuple[Row, ...]:
    counted: list[Row] = []
    running: Totals = (None,) * len(rows[0].scores) if rows else ()
    for row in rows:
        busts = [(after or 0) > target and row.kind == "round" for after in add(running, row.scores)]
        if any(busts):
            pairs = zip(row.scores, busts, strict=True)
            row = row._replace(scores=tuple(0 if bust and score else score for score, bust in pairs))
        running = add(running, row.scores)
        counted.append(row)
    return tuple(counted)


@remembering_last
def _with_formulas(rows: tuple[Row, ...], rules: Rules) -> tuple[Row, ...]:
    counted: list[Row] = []
    for row in rows:
        spec = spec_of(rules, row)
        formula = spec.formula if spec else None
        if formula and formula.kind == "times":
            row = row._replace(
                scores=tuple(count and count * formula.points // WHOLE for count in row.scores)
            )
        elif formula and formula.kind == "bonus":
            row = row._replace(scores=_bonuses(formula, counted, rules))
        counted.append(row)
    return tuple(counted)


def _bonuses(formula: Formula, above: list[Row], rules: Rules) -> Totals:
    """A bonus stays blank until it is either earned or out of reach."""
    added = above[: [row.spec_id for row in above].index(formula.of)]
    entered = [row for row in added if row.spec_id and not is_computed(rules, row)]
    bonuses: list[Score] = []
    for seat, subtotal in enumerate(column_totals(added, len(above[0].scores))):
        if subtotal is not None and subtotal >= formula.threshold:
            bonuses.append(formula.points)
        elif subtotal is None or any(row.scores[seat] is None for row in entered):
            bonuses.append(None)
        else:
            bonuses.append(0)
    return tuple(bonuses)


class _Head(NamedTuple):
    """The first rows of a long game, added up."""

    length: int
    totals: Totals
    rounds: int


@remembering_last
def _added_up(rows: tuple[Row, ...], seats: int) -> _Head:
    return _Head(len(rows), column_totals(rows, seats), _rounds_in(rows))


@remembering_last
def _head_of(rows: tuple[Row, ...], seats: int) -> _Head:
    """Play changes only the last rows. With the rest remembered, round 1,000 costs what round 10 does."""
    return _added_up(rows[: (len(rows) // _LAST_ROWS - 1) * _LAST_ROWS], seats)


def _head_within(game: Game, count: int) -> _Head | None:
    if len(game.rows) < 2 * _LAST_ROWS:
        return None
    head = _head_of(counted_rows(game), len(game.sides))
    return head if head.length <= count else None


def totals_through(game: Game, count: int) -> Totals:
    """The totals of the first `count` rows."""
    rows, seats = counted_rows(game), len(game.sides)
    if head := _head_within(game, count):
        return add(head.totals, column_totals(rows[head.length : count], seats))
    return column_totals(rows[:count], seats)


def totals(game: Game) -> Totals:
    return totals_through(game, len(game.rows))


def round_number(game: Game, index: int) -> int:
    """How many rounds there are up to and including that row."""
    if head := _head_within(game, index + 1):
        return head.rounds + _rounds_in(game.rows[head.length : index + 1])
    return _rounds_in(game.rows[: index + 1])


def _rounds_in(rows: tuple[Row, ...]) -> int:
    return [row.kind for row in rows].count("round")


def open_row(game: Game) -> int | None:
    """The index of the open round. A finished game has none, nor has a sheet of named rows."""
    return None if game.finished is not None or game.rules.rows else len(game.rows) - 1


def closed_rows(game: Game) -> int:
    index = open_row(game)
    return len(game.rows) if index is None else index


def deciding_rows(game: Game) -> int:
    """How many rows the ending looks at. The open round is one of them only when playing turn by turn."""
    return len(game.rows) if game.rules.by_turns else closed_rows(game)


def eliminated(game: Game) -> frozenset[int]:
    """The seats at or above the limit."""
    if game.rules.ending != "limit":
        return frozenset()
    reached = enumerate(totals_through(game, deciding_rows(game)))
    return frozenset(seat for seat, total in reached if total is not None and total >= game.rules.goal)


def seats_in_play(game: Game) -> tuple[int, ...]:
    out = eliminated(game) if game.rules.play_on else frozenset()
    return tuple(seat for seat in range(len(game.sides)) if seat not in out)
