"""Whether a row or a column follows from others, and whether that could be chance.

A line that is minus the sum of the others is never suspect: in a zero-sum game every column is.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from math import gcd, prod
from statistics import fmean, pvariance
from typing import NamedTuple

from inkscore.games.figures import WHOLE, Points, Score

Figures = Sequence[Score]

TELLING_ODDS = 200
_SAMPLE_ROWS = 50
_FAR_MORE = 4  # as a ratio of variances
_LEAST_FREEDOM = 4  # degrees, as in three columns of three rows
_LONG_LADDER = 5
_ROWS_TO_A_SUBTOTAL = 6  # at most


class Match(NamedTuple):
    what: str  # "the total", "the highest"
    is_telling: bool
    is_exact: bool = True


def is_telling(figures: Iterable[Score], among: Iterable[Score] = (), tries: int = 1) -> bool:
    """Whether it is too much for chance that these figures all came out right, in that many tries.

    A figure is one of about as many as its size, counted in the steps in which the game scores.
    """
    sizes = [abs(each) for each in figures if each][:50]
    step = gcd(*sizes, *filter(None, among))
    return prod(size // step + 1 for size in sizes) >= TELLING_ODDS * tries


def _is_average(figure: Points, parts: list[Points]) -> bool:
    """To as many decimals as it shows."""
    step = next(each for each in (WHOLE, 10, 1) if figure % each == 0)
    return abs(figure * len(parts) - sum(parts)) * 2 <= step * len(parts)


_SUMMARIES: dict[str, Callable[[Points, list[Points]], bool]] = {
    "the total": lambda figure, parts: figure == sum(parts),
    "the highest": lambda figure, parts: figure == max(parts),
    "the lowest": lambda figure, parts: figure == min(parts),
    "the spread": lambda figure, parts: figure == max(parts) - min(parts),
    "the difference": lambda figure, parts: len(parts) == 2 and figure == parts[0] - parts[1],
    "the average": _is_average,
}


def summary_of(line: Figures, others: Sequence[Figures]) -> Match | None:
    """What each figure of the line is, of those in the same place in the others."""
    for what, holds in _SUMMARIES.items():
        cases = set()  # A case that repeats another, or mirrors it, is no further evidence.
        for place, figure in enumerate(line):
            parts = [each for other in others if (each := other[place]) is not None]
            if figure is None and not parts:
                continue
            if figure is None or not holds(figure, parts or [0]):
                break
            if len(parts) - parts.count(0) > 1 or (figure and what == "the total" and len(others) > 2):
                cases.add(tuple(map(abs, (figure, *parts))))
        else:
            if cases:
                # Partners have equal scores, and scores that are evenly spaced have a middle one.
                is_natural = (
                    list(line) in map(list, others)
                    or all(len(case) == 3 and len(set(case)) == 1 for case in cases)
                    or (what == "the average" and not any(case[0] % WHOLE for case in cases))
                )
                parts = [each for case in cases for each in case]
                telling = len(cases) > 1 and is_telling([case[0] for case in cases], parts)
                return Match(what, telling and not is_natural)
    return None


def nearly_sums(line: Figures, others: Sequence[Figures]) -> Match | None:
    """The total of the others, or the running total of one, but for a few slips."""
    line, others = line[:_SAMPLE_ROWS], [each[:_SAMPLE_ROWS] for each in others]
    rows = [list(filter(None, parts)) for parts in zip(*others, strict=True)]
    readings = [("the total", [sum(parts) if len(parts) > 1 else None for parts in rows])] if rows else []
    for other in others:
        steps = zip((None, *line), other, strict=False)
        readings.append(("the running total", [a + b if a and b else None for a, b in steps]))
    for what, sums in readings:
        cases = [(a, b) for a, b in zip(line, sums, strict=True) if b is not None]
        right = {a for a, b in cases if a == b}
        wrong = sum(a != b for a, b in cases)
        if len(right) > 2 * max(1, wrong) and is_telling(right, line, len(readings) * len(cases) ** wrong):
            return Match(f"nearly {what}", is_telling=True, is_exact=False)
    return None


def is_zero_sum(lines: Sequence[Figures]) -> bool:
    return any(lines[0]) and not any(sum(filter(None, row)) for row in zip(*lines, strict=True))


def never_totals(line: Figures, others: Sequence[Figures]) -> bool:
    rows = zip(line, *others, strict=True)
    return all(figure is not None and figure != sum(filter(None, parts)) for figure, *parts in rows)


def is_difference(line: Figures, others: Sequence[Figures]) -> bool:
    """Whether it is one of the others less all the rest, as winnings are the cash-out less the buy-ins."""
    rows = [[each or 0 for each in row] for row in zip(line, *others, strict=True)]
    return not all(figure == sum(parts) for figure, *parts in rows) and any(
        all(figure == 2 * parts[at] - sum(parts) for figure, *parts in rows) for at in range(len(others))
    )


def are_unlike(lines: Sequence[Figures]) -> bool:
    """Whether they seem to count different things, where players' scores would be much of a size."""
    return _keep_apart(lines) or _differ_more_than_rows(lines)


def _differ_more_than_rows(lines: Sequence[Figures]) -> bool:
    """An analysis of variance. The lines differ far more than the rows do, and than chance would have it."""
    table = [[each or 0 for each in line] for line in lines]
    rows = list(zip(*table, strict=True))
    if (len(table) - 1) * (len(rows) - 1) < _LEAST_FREEDOM:
        return False
    means = [fmean(line) for line in table]
    of_lines, of_rows = pvariance(means), pvariance(map(fmean, rows))
    rest = pvariance([each for line in table for each in line]) - of_lines - of_rows
    is_beyond_chance = of_lines * (len(rows) - 1) > _FAR_MORE * rest
    # One player is often twice as good as another, but hardly five times.
    return is_beyond_chance and of_lines > _FAR_MORE * of_rows and max(means) > 5 * min(means) >= 0


def _keep_apart(lines: Sequence[Figures]) -> bool:
    """Each keeps to its own range, and one is far larger."""
    filled = [[each for each in line if each] for line in lines]
    ranges = sorted((min(each), max(each)) for each in filled if len(each) > 2)
    is_apart = len(ranges) == len(lines) > 1 and all(low[1] < high[0] for low, high in pairwise(ranges))
    return is_apart and 0 < 2 * ranges[0][1] < ranges[-1][0]


def running_total_of(line: Figures, other: Figures) -> Match | None:
    """It may start again at any row, as it does with a new game, or count down, as at darts."""
    steps = zip(pairwise(line), other[1:], strict=True)
    if len(line) > 2 and all(before and after == before - (part or 0) for (before, after), part in steps):
        return Match("the running total", is_telling(set(other[1:]), line)) if any(other[1:]) else None
    running, sums = 0, []
    for figure, part in zip(line, other, strict=True):
        if figure is None:
            running += part or 0
            continue
        if figure not in (running + (part or 0), part):
            return None
        if running and part and figure != part:
            sums.append(figure)
        running = figure
    return Match("the running total", len(sums) > 1 and is_telling(sums, other)) if sums else None


def subtotals_in(rows: Sequence[Figures]) -> list[int]:
    """The rows that are the totals so far, if there are too many of them for chance."""
    # Some sheets have a subtotal under the very first round, and in some the second round equals the first.
    found = max((_repeating_totals(rows, first) for first in (2, 1)), key=len) if len(rows) > 3 else []
    figures = {abs(figure or 0) for index in found for figure in rows[index]}
    is_habit = len(found) > 1 and len(found) * _ROWS_TO_A_SUBTOTAL >= len(rows)
    return found if is_habit and is_telling(figures, [*rows[0], *rows[1]], tries=len(rows)) else []


def _repeating_totals(rows: Sequence[Figures], first: int) -> list[int]:
    found: list[int] = []
    running = [0] * len(rows[0])
    for index, row in enumerate(rows):
        figures = [figure or 0 for figure in row]
        if figures == running and index >= first and found[-1:] != [index - 1]:
            found.append(index)
        else:
            running = [total + figure for total, figure in zip(running, figures, strict=True)]
    return found


def is_counter(line: Figures) -> bool:
    """1, 2, 3, or the same from 0."""
    numbers = [each for each in line if each is not None]
    return bool(numbers) and numbers[0] in (0, WHOLE) and all(b - a == WHOLE for a, b in pairwise(numbers))


def odds_against(line: Figures, others: Sequence[Figures]) -> int:
    """How many lines of this length a player could have had, with scores as large as the others'."""
    largest = max((abs(each) for other in others for each in other if each), default=0)
    return prod(largest // WHOLE + 1 for each in line if each is not None)


def is_ladder(line: Figures) -> bool:
    """3, 4, 5, 6, 7, or down, or down and up again: how some games name their rounds."""
    steps = [(b or 0) - (a or 0) for a, b in pairwise(line)]
    turns = sum(a != b for a, b in pairwise(steps))
    return set(steps) <= {WHOLE, -WHOLE} and turns < 2 and len(line) >= _LONG_LADDER + 2 * turns


def mostly_counts(line: Figures) -> bool:
    """Whether half its steps or more are 1, up or down."""
    steps = [abs(b - a) for a, b in pairwise(each for each in line if each is not None)]
    return steps.count(WHOLE) * 2 >= len(steps)


def is_ranking(line: Figures, others: Sequence[Figures], games: Sequence[object]) -> bool:
    """Whether it gives the places in each game by the totals of the others, whichever end wins."""
    by_game: dict[object, list[tuple[Points, Score]]] = {}
    for at, game in enumerate(games):
        by_game.setdefault(game, []).append((sum(other[at] or 0 for other in others), line[at]))

    def ranks(results: list[tuple[Points, Score]], sign: int) -> bool:
        totals = sorted(sign * total for total, _ in results)
        return all(place == WHOLE * (bisect_left(totals, sign * total) + 1) for total, place in results)

    has_places = len(set(line)) > 1
    return has_places and any(all(ranks(each, sign) for each in by_game.values()) for sign in (1, -1))


def counts_wins(line: Figures, rows: Sequence[Figures]) -> bool:
    """Whether it says how many of the rows each player won, whichever end wins."""
    scored = [[each or 0 for each in row] for row in rows]
    return any(
        [each or 0 for each in line]
        == [WHOLE * sum(row[seat] == best(row) for row in scored) for seat in range(len(line))]
        for best in (max, min)
    )


def is_stepped(line: Figures) -> bool:
    """1, 1, 2, 2, 2, 3: how sittings are numbered."""
    numbers = [each for each in line if each is not None]
    steps = {b - a for a, b in pairwise(numbers)}
    return steps == {0, WHOLE} and numbers[0] > 0 and not numbers[0] % WHOLE


def is_recount(line: Figures) -> bool:
    """1, 2, 3, 1, 2: the rounds of several games."""
    numbers = [each for each in line if each is not None]
    counts_on = all(after in (before + WHOLE, WHOLE) for before, after in pairwise(numbers))
    return counts_on and numbers[:2] == [WHOLE, 2 * WHOLE] and numbers.count(2 * WHOLE) > 1


def are_years(line: Figures) -> bool:
    years = [each / WHOLE for each in line if each is not None]
    return len(years) > 1 and all(year.is_integer() and 1990 <= year <= 2040 for year in years)
