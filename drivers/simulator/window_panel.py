"""The simulated panel as the window needs it: it remembers its refreshes and can take its time."""

import time
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from inkscore.drivers.protocols import Intent, Region
from inkscore.drivers.simulator.panel import WAVEFORM_SECONDS, SimulatedPanel, check_region, develop


class Refresh(NamedTuple):
    region: Region
    intent: Intent


class _Step(NamedTuple):
    """One change of the glass that a waveform still owes."""

    start: float
    due: float
    refresh: Refresh
    pixels: Image.Image


def _overlap(a: Region, b: Region) -> bool:
    return a[0] < b[0] + b[2] and b[0] < a[0] + a[2] and a[1] < b[1] + b[3] and b[1] < a[1] + a[3]


class WindowPanel(SimulatedPanel):
    def __init__(self, size: tuple[int, int], dpi: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.delayed = False
        self._clock = clock
        super().__init__(size, dpi)

    def resize(self, size: tuple[int, int]) -> None:
        super().resize(size)
        self.last_frame: list[Refresh] = []
        self._this_frame: list[Refresh] = []
        self._steps: list[_Step] = []

    def refresh(self, region: Region, intent: Intent) -> None:
        check_region(region, self.size)
        refresh = Refresh(region, intent)
        self._this_frame.append(refresh)
        start, due = self._slot(refresh)
        x, y, width, height = region
        if intent is Intent.FLASH and self.delayed:
            self._steps.append(_Step(start, start, refresh, Image.new("L", (width, height), 0)))
        self._steps.append(_Step(start, due, refresh, self.memory.crop((x, y, x + width, y + height))))

    def _slot(self, refresh: Refresh) -> tuple[float, float]:
        """Like a controller: wait for waveforms running on the same pixels, then go with all who waited."""
        now = self._clock()
        ahead = [step for step in self._steps if _overlap(step.refresh.region, refresh.region)]
        start = max([now, *(step.due if step.start <= now else step.start for step in ahead)])
        return start, max([start + WAVEFORM_SECONDS[refresh.intent], *(step.due for step in ahead)])

    def advance(self) -> list[Region]:
        """Close the frame and bring the glass up to the present. Returns where it changed."""
        if self._this_frame:
            self.last_frame, self._this_frame = self._this_frame, []
        now = self._clock() if self.delayed else float("inf")
        done = sorted((step for step in self._steps if step.due <= now), key=lambda step: step.due)
        self._steps = [step for step in self._steps if step.due > now]
        for step in done:
            develop(self.glass, step.pixels, step.refresh.region[:2], step.refresh.intent)
        return [step.refresh.region for step in done]

    def seconds_to_next_change(self) -> float:
        return min((step.due for step in self._steps), default=float("inf")) - self._clock()
