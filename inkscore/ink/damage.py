"""Finds where two scenes may differ, without looking at a pixel."""

from collections.abc import Iterable
from operator import itemgetter

from inkscore.ink.scene import Edges, Fragment, Mark, Scene

# Painting, comparing and packing a tile has a fixed cost of about this many pixels.
_TILE_COST = 12_000
_NEAR = 48


def damaged_tiles(old: Scene, new: Scene, size: tuple[int, int]) -> list[Edges]:
    """Rectangles on the page that together cover every mark that came or went."""
    before, after = set(old.backdrop + old.fragments), set(new.backdrop + new.fragments)
    changed = _marks(before - after) ^ _marks(after - before)
    if old.backdrop or new.backdrop:
        # A mark that moves from a dialog to behind one is unchanged, but no longer shows.
        changed |= _marks(set(old.fragments) - after) & _marks(set(new.backdrop) - before)
        changed |= _marks(set(new.fragments) - before) & _marks(set(old.backdrop) - after)
    width, height = size
    clipped = [(max(a, 0), max(b, 0), min(c, width), min(d, height)) for a, b, c, d in _tiles(changed)]
    return [edges for edges in clipped if edges[0] < edges[2] and edges[1] < edges[3]]


def _marks(fragments: Iterable[Fragment]) -> set[Mark]:
    marks: set[Mark] = set()
    for fragment in fragments:
        marks.update(fragment.marks)
    return marks


def _tiles(marks: set[Mark]) -> list[Edges]:
    """Sweeps down the page, joining neighbours wherever one tile is cheaper than two."""
    finished: list[Edges] = []
    growing: list[Edges] = []
    for x0, y0, x1, y1, _, _ in sorted(marks, key=itemgetter(1, 0, 2, 3)):
        allowance = (x1 - x0) * (y1 - y0) + _TILE_COST
        for index in range(len(growing) - 1, -1, -1):
            left, top, right, bottom = growing[index]
            if bottom + _NEAR < y0:
                finished.append(growing.pop(index))
                continue
            new_left, new_right = left if left < x0 else x0, right if right > x1 else x1
            new_bottom = bottom if bottom > y1 else y1
            if (new_right - new_left) * (new_bottom - top) <= (right - left) * (bottom - top) + allowance:
                growing[index] = new_left, top, new_right, new_bottom
                break
        else:
            growing.append((x0, y0, x1, y1))
    return finished + growing
