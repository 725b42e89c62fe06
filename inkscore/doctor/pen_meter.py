"""Measures how often a pen's samples come, and how late. No reader's maker says."""

import time
from collections import deque
from itertools import pairwise
from statistics import median

from inkscore.drivers.protocols import Nib, Pen

_KEPT = 5000


class PenMeter:
    def __init__(self) -> None:
        self._samples: deque[tuple[Pen, float]] = deque(maxlen=_KEPT)  # each with the time that it came
        self._senses: set[str] = set()

    def follow(self, pen: Pen) -> None:
        if pen.nib is Nib.NEAR:
            self._senses.add("nearness")
        if pen.eraser:
            self._senses.add("the eraser")
        # Of a pen that hovers, only the sample that ends a stroke is kept.
        if pen.nib is Nib.DOWN or (self._samples and self._samples[-1][0].nib is Nib.DOWN):
            self._samples.append((pen, time.monotonic()))

    def in_words(self) -> str:
        times = [(pen.nib, came if pen.sampled is None else pen.sampled) for pen, came in self._samples]
        gaps = [end - start for (one, start), (other, end) in pairwise(times) if one is other is Nib.DOWN]
        if sum(gaps) <= 0:
            return "No stroke of a pen was heard."
        delays = [1000 * (came - pen.sampled) for pen, came in self._samples if pen.sampled is not None]
        late = f"{median(delays):.0f} ms late and {max(delays):.0f} at worst" if delays else "delay unknown"
        senses = f" Heard {' and '.join(sorted(self._senses))}." if self._senses else ""
        return f"{len(gaps) / sum(gaps):.0f} samples a second, {late}.{senses}"
