"""Rectangles, and the ways that layouts cut them up."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple


class Box(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    @property
    def right(self) -> int:
        return self.x + self.w

    @property
    def bottom(self) -> int:
        return self.y + self.h

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.w // 2, self.y + self.h // 2

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.w and self.y <= y < self.y + self.h

    def overlaps(self, other: "Box") -> bool:
        return (
            self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom
        )

    def inset(self, across: int, down: int | None = None) -> "Box":
        down = across if down is None else down
        return _box((self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down))

    def centred(self, w: int | None = None, h: int | None = None) -> "Box":
        w, h = self.w if w is None else w, self.h if h is None else h
        return _box((self.x + (self.w - w) // 2, self.y + (self.h - h) // 2, w, h))

    def cut_top(self, height: int, gap: int = 0) -> tuple["Box", "Box"]:
        """Returns the piece that is cut off, and the rest. The other three cuts answer in the same order."""
        x, y, w, h = self
        return _box((x, y, w, height)), _box((x, y + height + gap, w, h - height - gap))

    def cut_bottom(self, height: int, gap: int = 0) -> tuple["Box", "Box"]:
        x, y, w, h = self
        return _box((x, y + h - height, w, height)), _box((x, y, w, h - height - gap))

    def cut_left(self, width: int, gap: int = 0) -> tuple["Box", "Box"]:
        x, y, w, h = self
        return _box((x, y, width, h)), _box((x + width + gap, y, w - width - gap, h))

    def cut_right(self, width: int, gap: int = 0) -> tuple["Box", "Box"]:
        x, y, w, h = self
        return _box((x + w - width, y, width, h)), _box((x, y, w - width - gap, h))

    def columns(self, count: int, gap: int = 0) -> list["Box"]:
        return [_box((self.x + at, self.y, w, self.h)) for at, w in _shares(self.w, count, gap)]

    def rows(self, count: int, gap: int = 0) -> list["Box"]:
        return [_box((self.x, self.y + at, self.w, h)) for at, h in _shares(self.h, count, gap)]

    def grid(self, across: int, down: int, gap: int = 0) -> list["Box"]:
        """Returns equal cells in reading order."""
        return [cell for row in self.rows(down, gap) for cell in row.columns(across, gap)]

    def stack(self, h: int, gap: int = 0) -> list["Box"]:
        """Returns as many rows of that height as fit, from the top."""
        return [_box((self.x, y, self.w, h)) for y in range(self.y, self.bottom - h + 1, h + gap)]

    def union(self, other: "Box") -> "Box":
        x, y = min(self.x, other.x), min(self.y, other.y)
        return _box((x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y))


# A page makes a thousand boxes, and this takes half the time of `Box(x, y, w, h)`.
_box: Callable[[tuple[int, int, int, int]], Box] = partial(tuple.__new__, Box)


def _shares(length: int, count: int, gap: int) -> list[tuple[int, int]]:
    starts = [(length + gap) * index // count for index in range(count + 1)]
    return [(starts[index], starts[index + 1] - starts[index] - gap) for index in range(count)]


def parts_of(total: int, size: int) -> int:
    """Counts how many parts of that size hold the total."""
    return -(-total // size)
