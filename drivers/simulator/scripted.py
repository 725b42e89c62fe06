"""A device for scripts: touches come from a queue, and the panel keeps a list of what it was asked."""

import time
from collections import deque
from collections.abc import Callable
from queue import SimpleQueue

from PIL import Image

from inkscore.drivers.pixels import Layout, PixelMemory
from inkscore.drivers.protocols import Event, Intent, Region
from inkscore.drivers.simulator.panel import SimulatedPanel, check_region


class RecordingPanel:
    """Checks each request at once, but simulates it only when somebody looks at the glass."""

    _most_waiting = 3000  # requests, so that a long script that never looks does not pile up pixels

    def __init__(self, size: tuple[int, int], dpi: int) -> None:
        self.size, self.dpi = size, dpi
        self.last_request = 0.0  # by `time.perf_counter`
        self._simulated: SimulatedPanel | None = None
        self._waiting: list[Callable[[SimulatedPanel], None]] = []
        self._refreshes: list[tuple[Region, Intent]] = []

    def write(self, x: int, y: int, pixels: Image.Image) -> None:
        assert pixels.mode == "L"
        check_region((x, y, *pixels.size), self.size)
        self._waiting.append(lambda panel: panel.write(x, y, pixels))

    def fill(self, region: Region, grey: int) -> None:
        check_region(region, self.size)
        self._waiting.append(lambda panel: panel.fill(region, grey))

    def refresh(self, region: Region, intent: Intent) -> None:
        check_region(region, self.size)
        self._waiting.append(lambda panel: panel.refresh(region, intent))
        self._refreshes.append((region, intent))
        self.last_request = time.perf_counter()

    def take_refreshes(self) -> list[tuple[Region, Intent]]:
        """Returns the refreshes since the last call."""
        if len(self._waiting) > self._most_waiting:
            self._simulate()
        refreshes, self._refreshes = self._refreshes, []
        return refreshes

    @property
    def glass(self) -> Image.Image:
        return self._simulate().glass

    def _simulate(self) -> SimulatedPanel:
        self._simulated = self._simulated or SimulatedPanel(self.size, self.dpi)
        waiting, self._waiting = self._waiting, []
        for request in waiting:
            request(self._simulated)
        return self._simulated

    def close(self) -> None:
        """Nothing is held, and e-ink keeps its picture."""


class PackingPanel(RecordingPanel):
    """Also packs pixels as a reMarkable's driver would, so that the times that `drive` reports are true."""

    _most_waiting = 0  # as it may run on a reader, where memory is short

    def __init__(self, size: tuple[int, int], dpi: int) -> None:
        super().__init__(size, dpi)
        self._memory = PixelMemory(bytearray(size[0] * size[1] * 2), Layout(size, size[0] * 2, 16))

    def write(self, x: int, y: int, pixels: Image.Image) -> None:
        super().write(x, y, pixels)
        self._memory.write(x, y, pixels)

    def fill(self, region: Region, grey: int) -> None:
        super().fill(region, grey)
        self._memory.fill(region, grey)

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
