"""Where two long sequences differ."""

from collections.abc import Sequence
from typing import Any, NamedTuple

_STRIDE = 64


class Splice(NamedTuple):
    at: int  # the first item that differs
    old: Sequence[Any]
    new: Sequence[Any]


def splice(old: Sequence[Any], new: Sequence[Any]) -> Splice:
    at = _shared_start(old, new)
    tail = _shared_start(old[at:][::-1], new[at:][::-1])
    return Splice(at, old[at : len(old) - tail], new[at : len(new) - tail])


def _shared_start(one: Sequence[Any], other: Sequence[Any]) -> int:
    count, most = 0, min(len(one), len(other))
    # Comparing slices keeps the walk over a long game in C.
    for stride in (_STRIDE, 1):
        while count + stride <= most and one[count : count + stride] == other[count : count + stride]:
            count += stride
    return count
