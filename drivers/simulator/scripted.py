"""A device for scripts: touches come from a queue, and the panel keeps a list of what it was asked."""

import time
from collections import deque
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue

from PIL import Image

from inkscore.drivers.pixels import Layout, PixelMemory
from inkscore.drivers.protocols import Event, Intent, Region
from inkscore.drivers.simulator.panel import SimulatedPanel


class RecordingPanel:
    """Packs pixels as a reMarkable's driver would, and puts off the simulation, so that timings are true."""

    def __init__(self, size: tuple[int, int], dpi: int) -> None:
        self.size, self.dpi = size, dpi
        self.last_request = 0.0  # by `time.perf_counter`
        self._memory = PixelMemory(bytearray(size[0] * size[1] * 2), Layout(size, size[0] * 2, 16))
        self._simulated = SimulatedPanel(size, dpi)
        self._waiting: list[Callable[[], None]] = []
        self._refreshes: list[tuple[Region, Intent]] = []

    def write(self, x: int, y: int, pixels: Image.Image) -> None:
        self._memory.write(x, y, pixels)
        self._waiting.append(partial(self._simulated.write, x, y, pixels))

    def fill(self, region: Region, grey: int) -> None:
        self._memory.fill(region, grey)
        self._waiting.append(partial(self._simulated.fill, region, grey))

    def refresh(self, region: Region, intent: Intent) -> None:
        self._waiting.append(partial(self._simulated.refresh, region, intent))
        self._refreshes.append((region, intent))
        self.last_request = time.perf_counter()

    def develop(self) -> list[tuple[Region, Intent]]:
        """Brings the glass up to date, and returns the refreshes since the last call."""
        waiting, refreshes = self._waiting, self._refreshes
        self._waiting, self._refreshes = [], []
        for request in waiting:
            request()
        return refreshes

    @property
    def glass(self) -> Image.Image:
        return self._simulated.glass

    def close(self) -> None:
        self._memory.release()


class ScriptedInput:
    """`wait` never sleeps, as the script's time is virtual."""

    def __init__(self) -> None:
        self.events: deque[Event] = deque()
        # What the script sleeps on between commands: its next line, or None for an interrupt.
        self.inbox: SimpleQueue[str | None] = SimpleQueue()

    def wait(self, timeout: float | None) -> list[Event]:
        return [self.events.popleft() for _ in range(len(self.events))]

    def interrupt(self) -> None:
        self.inbox.put(None)

    def close(self) -> None:
        """Nothing is held."""
