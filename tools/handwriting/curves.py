"""The curves that the outlines in styles.py describe. Tests and benchmarks draw with them, without numpy."""

from collections.abc import Sequence


def arcs_of(outline: str) -> list[list[list[complex]]]:
    """Returns each stroke's arcs, and each arc's points."""
    return [
        [[complex(*map(float, point.split(","))) for point in arc.split()] for arc in stroke.split(";")]
        for stroke in outline.split("|")
    ]


def traced(arcs: Sequence[Sequence]) -> list:
    """Returns the points of one stroke. Each arc sets out from the end of the one before."""
    points = spline(arcs[0])
    for arc in arcs[1:]:
        points += spline([points[-1], *arc])
    return points


def spline(points: Sequence) -> list:
    """Returns a Catmull-Rom spline through the points, which may be anything that adds and scales."""
    padded = [2 * points[0] - points[1], *points, 2 * points[-1] - points[-2]]
    parts = 8 if len(points) < 4 else 5
    curve = []
    for a, b, c, d in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        for t in (part / parts for part in range(parts)):
            curve.append(
                b + ((c - a) * t + (2 * a - 5 * b + 4 * c - d) * t**2 + (3 * (b - c) + d - a) * t**3) / 2
            )
    return [*curve, points[-1]]
