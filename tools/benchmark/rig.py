"""The real app and store on a reMarkable 1's framebuffer driver, over memory in place of a device."""

import contextlib
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from time import perf_counter

from inkscore.cli.assembly import Setup, assembled
from inkscore.clock import VirtualClock
from inkscore.drivers.linux.controllers import CONTROLLERS
from inkscore.drivers.linux.framebuffer import FramebufferPanel
from inkscore.drivers.pixels import Layout
from inkscore.drivers.protocols import Device, Event, Intent, Phase, Region, Touch
from inkscore.drivers.simulator.scripted import ScriptedInput

SIZE, DPI, STRIDE = (1404, 1872), 226, 2816
NOW = 1_790_000_000


class TimedPanel(FramebufferPanel):
    def __init__(self) -> None:
        memory = bytearray(STRIDE * SIZE[1])
        super().__init__(memory, Layout(SIZE, STRIDE, 16), DPI, CONTROLLERS["rm1"], lambda *_: None)
        self.updates: list[tuple[Region, Intent]] = []
        self.first_request = self.last_request = 0.0  # of those in `updates`

    def refresh(self, region: Region, intent: Intent) -> None:
        super().refresh(region, intent)
        self.last_request = perf_counter()
        if not self.updates:
            self.first_request = self.last_request
        self.updates.append((region, intent))


class TimedInput(ScriptedInput):
    woken = 0.0

    def wait(self, timeout: float | None) -> list[Event]:
        self.woken = perf_counter()
        return super().wait(timeout)


class Rig:
    def __init__(self, folder: Path, cleanup: contextlib.ExitStack) -> None:
        self.panel, self.input, self.clock = TimedPanel(), TimedInput(), VirtualClock(NOW)
        device = Device("Benchmark", self.panel, self.input)
        self.app = cleanup.enter_context(
            assembled(device, Setup(folder, listen=("127.0.0.1", 0), language=None), self.clock)
        )

        # As `inkscore run` does while the first flash is under way.
        import_module("inkscore.screens.sheet.screen")

    def has(self, id: str) -> bool:
        return any(control.id == id for control in self.app.shown.controls())

    def go_home(self) -> None:
        self.app.post(lambda state: state.home())
        self.app.step()

    def finish_chores(self) -> None:
        """As the app does in the second that a person takes before a tap."""
        self.clock.elapsed += 1
        while self.app.chores:
            self.app.step()

    def tap(self, id: str, wait_for_disk: bool = True) -> float:
        """Seconds from the finger's lifting to the last update request. It looks in the menu too."""
        if not self.has(id) and self.has("more"):
            self.tap("more")
        x, y = next(control for control in self.app.shown.controls() if control.id == id).box.centre
        self.finish_chores()
        self.input.events.append(Touch(Phase.DOWN, 0, x, y))
        self.app.step()
        self.panel.updates = []
        self.input.events.append(Touch(Phase.UP, 0, x, y))
        self.app.step()
        if wait_for_disk:
            self.app.store.wait_saved()
        return self.panel.last_request - self.input.woken


@contextlib.contextmanager
def rig(folder: Path) -> Iterator[Rig]:
    with contextlib.ExitStack() as cleanup:
        yield Rig(folder, cleanup)
