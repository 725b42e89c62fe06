"""Turns the simple settings under Rules into cards, so that the engine does their arithmetic too."""

from collections.abc import Sequence
from functools import lru_cache

from inkscore.games.cards import closing, scoring
from inkscore.games.cards.card import POINTS, Card, Slot
from inkscore.games.cards.loading import load
from inkscore.games.cards.play import Hand
from inkscore.games.figures import WHOLE, Points, Score
from inkscore.games.sheet.model import Formula, Row, RowSpec
from inkscore.wording.formats import plain_figure

_HEAD = 'name = "Rules"\ncolumns = [1, 30]\n'
_FIGURE = '{ label = "Figure", per = "column", step = 0.01 }'

_BUSTS = f"""{_HEAD}page = "turns"
house.goal = {{ label = "Goal", default = 0 }}
ask.before = {_FIGURE}
ask.entry = {_FIGURE}
score.points = "0 if before + entry > goal else entry"
"""
_OTHERS_TAKE_IT = "sum(points == 0) == 1 and sum(points == wanted) == columns - 1"
_TAKEN_OFF = "sum(points == -wanted) == 1 and sum(points == 0) == columns - 1"
_ROUND_SUM = f"""{_HEAD}decimals = true
house.wanted = {{ label = "Sum", default = 0, step = 0.01 }}
house.sweep = {{ label = "Sweep", kind = "tick" }}
[[check]]
when = "sum(points) != wanted and not (sweep and wanted != 0 and ({_OTHERS_TAKE_IT} or {_TAKEN_OFF}))"
says = "It does not add up."
"""


def with_busts(rows: tuple[Row, ...], goal: Points) -> tuple[Row, ...]:
    """Scores 0 for each entry that would pass the goal.

    It runs the card's one formula by itself, since each tap in a long game asks for every entry.
    """
    [(_, formula)] = load(_BUSTS).score
    counted = list(rows)
    for seat in range(len(rows[0].scores) if rows else 0):
        total = 0
        for at, row in enumerate(rows):
            points = entry = row.scores[seat] or 0
            if row.kind == "round":
                points = formula.run({"before": total, "entry": entry, "goal": goal})
            if points != entry:
                counted[at] = counted[at].with_cell(seat, counted[at].cell(seat)._replace(score=points))
            total += points
    return tuple(counted)


@lru_cache(maxsize=512)
def breaks_round_sums(sums: tuple[Points, ...], sweep: bool, scores: tuple[Points, ...]) -> bool:
    card, members = load(_ROUND_SUM), (1,) * len(scores)
    hand = Hand({Slot(POINTS, seat): score for seat, score in enumerate(scores)})
    states = (scoring.opening(card, {"wanted": wanted, "sweep": sweep}, members) for wanted in sums)
    return all(scoring.score(card, state, hand).flags for state in states)


@lru_cache(maxsize=8)
def _pad(specs: tuple[RowSpec, ...]) -> Card:
    """Writes named rows as a card. A bonus is a count of 1 or 0, and a subtotal is shown apart, so is 0."""
    ids, worths, lines = [spec.id for spec in specs], list[str](), [_HEAD + 'page = "pad"']
    for at, spec in enumerate(specs):
        formula = spec.formula or Formula("times", points=WHOLE)
        asks, points, worth = "", "0", plain_figure(formula.points)
        if formula.kind == "times":
            asks, points = f"count{at} = {_FIGURE}", f"count{at} * {worth}"
        elif formula.kind == "bonus":
            subtotal = "+".join(worths[: ids.index(formula.of)]) or "0"
            points = f"1 if {subtotal} >= {plain_figure(formula.threshold)} else 0"
        worths.append(f"row{at}*{worth}" if formula.kind == "bonus" else f"row{at}")
        lines.append(f'row.row{at} = {{ label = "Row", asks = {{ {asks} }}, points = "{points}" }}')
    return load("\n".join(lines))


def with_computed_rows(rows: tuple[Row, ...], named: tuple[RowSpec, ...]) -> tuple[Row, ...]:
    """Multiplies counts and fills in bonuses. Adjustments below the last named row play no part."""
    by_id = {spec.id: spec for spec in named}
    end = max((at + 1 for at, row in enumerate(rows) if row.spec_id in by_id), default=0)
    if not end:
        return rows
    specs = tuple(by_id.get(row.spec_id, RowSpec("", "")) for row in rows[:end])
    counts = {
        Slot(f"count{at}", seat): count
        for at, row in enumerate(rows[:end])
        for seat, count in enumerate(row.scores)
        if count is not None
    }
    ids, seats = [spec.id for spec in specs], range(len(rows[0].scores))
    subtotals = {
        at: ids.index(spec.formula.of)
        for at, spec in enumerate(specs)
        if spec.formula and spec.formula.kind == "bonus"
    }
    # Nothing is earned before there is a figure to add up, however low the threshold.
    unbegun = {
        Slot(f"row{at}", seat): 0
        for at, subtotal in subtotals.items()
        for seat in seats
        if all(row.scores[seat] is None for row in rows[:subtotal])
    }
    card, counted = _pad(specs), list(rows)
    scored = closing.close(card, scoring.opening(card, {}, (1,) * len(seats)), counts, unbegun).rows
    for at, spec in enumerate(specs):
        points = scored[at].points
        if spec.formula and spec.formula.kind == "bonus":
            points = _bonuses(spec.formula.points, points, counted[: subtotals[at]], specs)
        if spec.formula and spec.formula.kind != "subtotal":
            counted[at] = rows[at]._replace(scores=points)
    return tuple(counted)


def _bonuses(
    worth: Points, earned: Sequence[Score], above: list[Row], specs: Sequence[RowSpec]
) -> tuple[Score, ...]:
    """Returns a bonus row's cells. Each stays blank until it is either earned or out of reach."""
    due = [row for row, spec in zip(above, specs, strict=False) if spec.id and not spec.is_computed]
    bonuses: list[Score] = []
    for seat, is_earned in enumerate(earned):
        is_begun = any(row.scores[seat] is not None for row in above)
        is_decided = is_earned or all(row.scores[seat] is not None for row in due)
        bonuses.append((worth if is_earned else 0) if is_begun and is_decided else None)
    return tuple(bonuses)
