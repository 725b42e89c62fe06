"""Strokes, made independent of the figure's size and of the pen's speed.

A point is a complex number here, x + yj with y downwards, so `abs` is a distance and `phase` a direction.
Lengths are in figure heights.
"""

from cmath import phase
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import pi
from typing import NamedTuple

Stroke = Sequence[tuple[float, float]]

DIRECTIONS = 8
_SEGMENTS_ACROSS = 9
_SMALLEST_SIZE = 0.25


class Extent(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2


class Segment(NamedTuple):
    """A short, straight part of a trace. `heading` runs from 0 to DIRECTIONS, and `turn` is in radians."""

    middle: complex
    length: float
    heading: float
    turn: float


class Trace(NamedTuple):
    """A stroke, or one piece of a stroke that was cut because it joins two digits."""

    points: list[complex]
    extent: Extent
    segments: list[Segment]
    starts_at_cut: bool = False
    ends_at_cut: bool = False


def traces_of(strokes: Sequence[Stroke]) -> list[Trace]:
    top = min(y for stroke in strokes for _, y in stroke)
    height = max(y for stroke in strokes for _, y in stroke) - top or 1.0
    return [trace_of([complex(x, y - top) / height for x, y in stroke]) for stroke in strokes]


def trace_of(points: list[complex]) -> Trace:
    xs = [point.real for point in points]
    ys = [point.imag for point in points]
    extent = Extent(min(xs), min(ys), max(xs), max(ys))
    even = spaced(points, max(extent.width, extent.height, _SMALLEST_SIZE) / _SEGMENTS_ACROSS)
    return Trace(even, extent, _segments(even))


def extent_of(traces: Iterable[Trace]) -> Extent:
    lefts, tops, rights, bottoms = zip(*(trace.extent for trace in traces), strict=True)
    return Extent(min(lefts), min(tops), max(rights), max(bottoms))


def spaced(points: list[complex], spacing: float) -> list[complex]:
    """Returns points about `spacing` apart, which also smooths away a tremor and the pixel grid."""
    last = points[0]
    even = [last]
    for point in points:
        distance = abs(point - last)
        if distance >= 0.7 * spacing:
            count = round(distance / spacing)
            even += [last + (point - last) * (part + 1) / count for part in range(count)]
            last = point
    if abs(points[-1] - last) > 0.1 * spacing:
        even.append(points[-1])
    return even


def _segments(points: list[complex]) -> list[Segment]:
    segments = []
    before = 0j
    for start, end in pairwise(points):
        move = end - start
        heading = phase(move) / (2 * pi) * DIRECTIONS % DIRECTIONS
        segments.append(
            Segment(start + move / 2, abs(move), heading, phase(move / before) if before else 0.0)
        )
        before = move
    return segments
