"""Totals that arithmetic can't prove, weighed by the chance that honest scores would look like them.

Each weight is the logarithm of odds against honest scores, so that weights add up.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise
from math import gcd, lgamma, log, pi
from operator import eq
from statistics import fmean, median_low

from inkscore.exchange.spreadsheets.arithmetic import TELLING_ODDS, Figures
from inkscore.games.figures import Points

_SAMPLE_ROWS = 200
_SLIPS = 0.2  # the share of wrong figures in a row of totals that has any
_USUAL_SLIP = 10  # in the steps in which the game scores, as when a carry is dropped
_FEW_STEPS = 8  # A score below this may well come twice.
# These were set on simulated games, such as tests/exchange/test_likelihood.py plays.
_BUILDING_UP = 1.6
_ODDS_BY_STEPS, _ODDS_WITH_ORDER = 50, 10_000


def _chance(distance: float, usual: float) -> float:
    """Of one whole number, by Cauchy's law, whose long tails allow for a freak round."""
    return usual / (pi * (usual**2 + distance**2))


class Rounds:
    """What the scores in a table are like."""

    def __init__(self, rows: Sequence[Figures]) -> None:
        figures = [each for row in rows[:_SAMPLE_ROWS] for each in row if each is not None] or [0]
        self._step, self._middle = gcd(*figures) or 1, median_low(figures)
        self._spread = fmean(abs(each - self._middle) for each in figures) / self._step + 1
        # Some scores come again and again, as 0 does.
        self._shares = {each: (count - 2) / len(figures) for each, count in Counter(figures).items()}

    def weight_as_totals(self, row: Figures, totals: Figures) -> float:
        """For the row's being these totals, slips and all, rather than one more round."""
        # Partners' figures, and those that mirror each other, say one thing twice.
        pairs = {abs(a): (a, b or 0) for a, b in zip(row, totals, strict=True) if a is not None}
        return sum(log(self._as_total(a - b) / self._as_score(a)) for a, b in pairs.values())

    def _as_total(self, miss: Points) -> float:
        return _SLIPS * _chance(miss / self._step, _USUAL_SLIP) if miss else 1 - _SLIPS

    def _as_score(self, figure: Points) -> float:
        return max(_chance((figure - self._middle) / self._step, self._spread), self._shares.get(figure, 0))


def slipped_total(
    rows: Sequence[Figures], unnumbered: Collection[int], are_named: bool
) -> tuple[int, Figures] | None:
    """Where some rows are the totals so far, the first of them that is wrong, and what it should be."""
    if len(rows) < 3 or not unnumbered:
        return None
    rounds, running = Rounds(rows), [0] * len(rows[0])
    evidence, slip, since = 0.0, None, 0
    for index, row in enumerate(rows):
        since += 1
        right = sum(map(eq, row, running))
        # Named rows differ in size, so there the size of the last one says nothing.
        is_near = right * 2 >= len(row) - row.count(None) or (index == len(rows) - 1 and not are_named)
        may_be_total = is_near and index in unnumbered and index > 1 and since > 1
        weight = rounds.weight_as_totals(row, running) if may_be_total else 0
        if weight <= 1:
            running = [total + (figure or 0) for total, figure in zip(running, row, strict=True)]
            continue
        # Any of the rows since the last total could have come near by chance, but only one is at the foot.
        evidence += weight - (log(since - 1) if index < len(rows) - 1 else 0)
        # Whoever slipped goes on from what they wrote.
        stated = [total if figure is None else figure for total, figure in zip(running, row, strict=True)]
        slip = slip or ((index, running) if list(row) != running else None)
        running, since = stated, 0
    return slip if evidence >= log(TELLING_ODDS) else None


def are_running_totals(rows: Sequence[Figures]) -> bool:
    """Whether the rows look like the totals so far, with the rounds themselves never written down."""
    if len(rows) < 3:
        return False
    lines = [[each for each in line if each is not None] for line in zip(*rows[:_SAMPLE_ROWS], strict=True)]
    kinds = [len({b - a for a, b in pairwise(line)}) for line in lines]
    # No game gives the same score in every round, so 10, 20, 30 are no totals.
    lines = [line for line, count in zip(lines, kinds, strict=True) if count > 1]
    if not lines or max(kinds) < min(3, len(rows) - 1):
        return False
    step = gcd(*(each for line in lines for each in line))
    # Partners' figures, and those of two who play against each other, say one thing twice.
    unlike = {tuple(abs(b - a) for a, b in pairwise(line)): line for line in lines}
    lines = [[each // step for each in line] for line in unlike.values()]
    first, last = (fmean(line[at] for line in lines) for at in (0, -1))
    # Totals count up from nothing, or down from a start that all share, as at darts, or chips change hands.
    start = first + (first - last) / (len(rows) - 1) if first >= last >= 0 else 0
    by_steps = sum(_weight_of_steps(line, start) for line in lines)
    by_order = sum(_weight_of_order(line if last >= first else line[::-1]) for line in lines)
    # Scores rise too where a game builds up, but then the first is large beside the steps.
    builds_up = 0 < _BUILDING_UP * (last - first) < first * (fmean(map(len, lines)) - 1)
    enough = log(_ODDS_WITH_ORDER) * (2 if builds_up else 1)
    return by_steps >= log(_ODDS_BY_STEPS) or by_steps + by_order >= enough


def _weight_of_steps(line: list[int], start: float) -> float:
    """Totals vary more than the steps between them do. With honest scores it is the other way round."""
    steps = [b - a for a, b in pairwise([start, *line])]
    return (len(line) - 1) / 2 * log((_variance(line) + 1) / (_variance(steps) + 1))


def _variance(figures: Sequence[float]) -> float:
    mean = fmean(figures)
    return fmean((each - mean) ** 2 for each in figures)


def _weight_of_order(line: list[int]) -> float:
    """Of all the orders that n figures could be in, at most (d + 1)ⁿ dip only d times."""
    ties = sum(lgamma(count + 1) for each, count in Counter(line).items() if abs(each) < _FEW_STEPS)
    dips = sum(b < a for a, b in pairwise(line))
    return max(0, lgamma(len(line) + 1) - ties - len(line) * log(dips + 1))
