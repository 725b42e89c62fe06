"""The app on a simulated reader whose touch sensor may be laid any way."""

import contextlib

from inkscore.cli.assembly import Setup, assembled
from inkscore.cli.script import Script
from inkscore.clock import VirtualClock
from inkscore.drivers.adjust import adjusted
from inkscore.drivers.protocols import Device, Touch
from inkscore.drivers.settings import read_settings
from inkscore.drivers.simulator.scripted import RecordingPanel, ScriptedInput
from inkscore.drivers.transform import STRAIGHT
from inkscore.screens.doctor.screen import MARKS, Doctor
from tests.support.player import NOW, SMALL, Player

REASONS = ("/mnt/onboard/.kobo/version says model 391, firmware '4.41.23145'",)


class Sensor(ScriptedInput):
    """Reports a finger so that `needs` is the transform that puts it right."""

    def __init__(self, size, needs):
        super().__init__()
        self.size, self.fault = size, needs.inverse()

    def wait(self, timeout):
        return [
            Touch(*event[:2], *self.fault.place(event.x, event.y, self.size, self.size))
            if isinstance(event, Touch)
            else event
            for event in super().wait(timeout)
        ]


@contextlib.contextmanager
def examining(folder, panel=SMALL, needs=STRAIGHT):
    glass, sensor, clock = RecordingPanel(*panel), Sensor(panel[0], needs), VirtualClock(NOW)
    device = adjusted(Device("Kobo Clara BW", glass, sensor), read_settings(folder), STRAIGHT)
    with assembled(device, Setup(folder, reasons=REASONS), clock, Doctor()) as app:
        yield Player(Script(app, glass, sensor, clock))


def tap_mark(player, index, off=0):
    (across, down), (width, height) = MARKS[index], player.glass.size
    player.script.tap(f"{round(across * width) + off} {round(down * height)}")


def tap_marks(player, off=0):
    for index in range(len(MARKS)):
        tap_mark(player, index, off)
