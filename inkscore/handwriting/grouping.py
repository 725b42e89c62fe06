"""The sets of traces that might each be one character."""

from collections.abc import Sequence

from inkscore.handwriting.traces import Trace, extent_of

# The indexes of a character's traces, in the order of writing.
Group = tuple[int, ...]

_MOST_TRACES = 4
_WIDEST_GAP = 0.22
_WIDEST_CHARACTER = 2.2
_MOST_WINDING = 7  # ink, in multiples of the character's size. More is a doodle.


def groups_of(traces: Sequence[Trace]) -> list[Group]:
    """Returns runs of traces in time, and runs from left to right, as a bar may be added afterwards."""
    in_time = list(range(len(traces)))
    across = sorted(in_time, key=lambda index: traces[index].extent.middle.real)
    runs = {
        tuple(sorted(order[start : start + count]))
        for order in (in_time, across)
        for start in in_time
        for count in range(1, _MOST_TRACES + 1)
    }
    return sorted(run for run in runs if _hold_together([traces[index] for index in run]))


def widest_gap(traces: Sequence[Trace]) -> float:
    """Returns the widest space between the traces, from left to right. It is negative if they overlap."""
    first, *others = sorted(trace.extent for trace in traces)
    right = first.right
    gap = -1.0
    for extent in others:
        gap = max(gap, extent.left - right)
        right = max(right, extent.right)
    return gap


def _hold_together(traces: Sequence[Trace]) -> bool:
    extent = extent_of(traces)
    length = sum(segment.length for trace in traces for segment in trace.segments)
    if length > _MOST_WINDING * max(extent.width, extent.height, 0.5):
        return False
    return len(traces) == 1 or (widest_gap(traces) <= _WIDEST_GAP and extent.width <= _WIDEST_CHARACTER)
