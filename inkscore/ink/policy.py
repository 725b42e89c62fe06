"""Which changes share an update, and when ghosts are flashed away."""

from collections import Counter
from typing import NamedTuple

from inkscore.drivers.protocols import Intent
from inkscore.ink.scene import Edges

MOST_UPDATES = 6
"""In one frame. A panel's controller runs few at a time, and many look like a page falling apart."""

GHOST_BUDGET = 24
"""Updates that one region takes before it is flashed. No panel has been measured, so it is a setting."""


class Update(NamedTuple):
    edges: Edges
    intent: Intent


def merged(updates: list[Update], gap: int) -> list[Update]:
    """Updates within `gap` of each other become one, with the stronger intent."""
    groups: list[Update] = []
    for (x0, y0, x1, y1), intent in updates:
        index = 0
        while index < len(groups):
            (left, top, right, bottom), other = groups[index]
            if left - gap < x1 and x0 < right + gap and top - gap < y1 and y0 < bottom + gap:
                x0, y0, x1, y1 = min(x0, left), min(y0, top), max(x1, right), max(y1, bottom)
                intent = max(intent, other)
                del groups[index]
                index = 0
            else:
                index += 1
        groups.append(Update((x0, y0, x1, y1), intent))
    return groups if len(groups) <= MOST_UPDATES else merged(groups, gap * 2)


class Ghosts:
    """Counts the updates that each square of the page has taken since it was last flashed."""

    def __init__(self, size: tuple[int, int], square: int, budget: int) -> None:
        self._size, self._square, self._budget = size, square, budget
        self._counts: Counter[tuple[int, int]] = Counter()

    def count(self, update: Update) -> None:
        (left, top, right, bottom), side = update.edges, self._square
        if update.intent is Intent.FLASH:
            for square in list(self._counts):
                x0, y0, x1, y1 = self._edges(square, square)
                if left <= x0 and top <= y0 and x1 <= right and y1 <= bottom:
                    del self._counts[square]
        else:
            across, down = (
                range(left // side, (right - 1) // side + 1),
                range(top // side, (bottom - 1) // side + 1),
            )
            self._counts.update([(column, row) for row in down for column in across])

    def spent(self) -> Edges | None:
        """What to flash, once a square is over budget. Squares half way there go with it."""
        if max(self._counts.values(), default=0) < self._budget:
            return None
        columns, rows = zip(
            *(at for at, count in self._counts.items() if 2 * count >= self._budget), strict=True
        )
        return self._edges((min(columns), min(rows)), (max(columns), max(rows)))

    def _edges(self, first: tuple[int, int], last: tuple[int, int]) -> Edges:
        side, (width, height) = self._square, self._size
        return (
            first[0] * side,
            first[1] * side,
            min(width, (last[0] + 1) * side),
            min(height, (last[1] + 1) * side),
        )
