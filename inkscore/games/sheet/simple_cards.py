"""Does the arithmetic of the settings under Rules: busts, computed rows and round sums."""

from inkscore.games.figures import WHOLE, Points, Score
from inkscore.games.sheet.model import Formula, Row, RowSpec


def with_busts(rows: tuple[Row, ...], goal: Points) -> tuple[Row, ...]:
    """Scores 0 for each entry that would pass the goal."""
    counted = list(rows)
    for seat in range(len(rows[0].scores) if rows else 0):
        total = 0
        for at, row in enumerate(counted):
            points = row.scores[seat] or 0
            if points and row.kind == "round" and total + points > goal:
                counted[at] = row._replace(scores=(*row.scores[:seat], 0, *row.scores[seat + 1 :]))
            else:
                total += points
    return tuple(counted)


def with_computed_rows(rows: tuple[Row, ...], named: tuple[RowSpec, ...]) -> tuple[Row, ...]:
    """Multiplies counts and fills in bonuses."""
    formulas = {spec.id: spec.formula for spec in named}
    entered = {spec.id for spec in named if not spec.is_computed}
    counted: list[Row] = []
    for row in rows:
        formula = formulas.get(row.spec_id)
        if formula and formula.kind == "times":
            row = row._replace(
                scores=tuple(count and count * formula.points // WHOLE for count in row.scores)
            )
        elif formula and formula.kind == "bonus":
            added = counted[: [above.spec_id for above in counted].index(formula.of)]
            bonuses = (_bonus(formula, added, entered, seat) for seat in range(len(row.scores)))
            row = row._replace(scores=tuple(bonuses))
        counted.append(row)
    return tuple(counted)


def _bonus(formula: Formula, added: list[Row], entered: set[str], seat: int) -> Score:
    """Returns a bonus's cell. It stays blank until the bonus is either earned or out of reach."""
    figures = [score for row in added if (score := row.scores[seat]) is not None]
    if figures and sum(figures) >= formula.threshold:
        return formula.points
    is_open = any(row.scores[seat] is None for row in added if row.spec_id in entered)
    return None if is_open or not figures else 0


def is_sweep(scores: list[Points], round_sum: Points) -> bool:
    """Says whether one side took it all: the others each have the round sum, or it is taken off."""
    others = len(scores) - 1
    return sorted(scores) in (sorted([0, *[round_sum] * others]), sorted([-round_sum, *[0] * others]))
