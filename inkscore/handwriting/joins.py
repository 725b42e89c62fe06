"""Cuts a stroke where the pen may have run on from one digit to the next, as in 00 or 50."""

from itertools import accumulate, groupby

from inkscore.handwriting.traces import Trace, trace_of

_MOST_OVERLAP = 0.14
_SMALLEST_PIECE = 0.3
_FEWEST_SEGMENTS = 4
_MOST_CUTS = 3
# Most hands lean to the right, so digits part along a line that leans too.
_LEAN = 0.15


def pieces_of(trace: Trace) -> list[Trace]:
    """Returns the trace's pieces, or the trace alone if no cut parts it into a left and a right."""
    cuts = cuts_in(trace)
    if not cuts:
        return [trace]
    last = len(trace.points) - 1
    return [
        trace_of(trace.points[start : end + 1])._replace(starts_at_cut=start > 0, ends_at_cut=end < last)
        for start, end in zip([0, *cuts], [*cuts, last], strict=True)
    ]


def cuts_in(trace: Trace) -> list[int]:
    """Returns the indexes of points where all that went before lies to the left of all that follows."""
    xs = [point.real + _LEAN * point.imag for point in trace.points]
    rightmost_before = accumulate(xs, max)
    leftmost_after = reversed(list(accumulate(reversed(xs), min)))
    overlaps = [right - left for right, left in zip(rightmost_before, leftmost_after, strict=True)]
    cuts = []
    inner = range(_FEWEST_SEGMENTS, len(xs) - _FEWEST_SEGMENTS)
    for parts, run in groupby(inner, key=lambda index: overlaps[index] < _MOST_OVERLAP):
        if parts:
            indexes = list(run)
            least = min(overlaps[index] for index in indexes)
            cleanest = [index for index in indexes if overlaps[index] <= least + 0.01]
            cuts.append(cleanest[len(cleanest) // 2])
    return [cut for cut in cuts if _leaves_two_digits(trace.points, cut)][:_MOST_CUTS]


def _leaves_two_digits(points: list[complex], cut: int) -> bool:
    # What goes before may be flat, as the bar of a 5 is.
    heights = [point.imag for point in points[cut:]]
    reach = max(abs(point - points[cut]) for point in points[:cut])
    return reach >= _SMALLEST_PIECE and max(heights) - min(heights) >= _SMALLEST_PIECE
