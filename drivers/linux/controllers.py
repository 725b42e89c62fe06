"""The update ioctls of e-ink controllers. The same request number means different things on each."""

from struct import Struct
from typing import NamedTuple

from inkscore.drivers.protocols import Intent, Region

PARTIAL, FULL = 0, 1
AMBIENT = 0x1000
WAIT_UNTIL_COMPLETE = 0xC008462F


class Waveform(NamedTuple):
    number: int
    update_mode: int
    # i.MX: temperature, flags, dither mode and quantisation. MediaTek: flags and dither mode.
    options: tuple[int, ...]


class Controller(NamedTuple):
    send: int
    update: Struct
    waveforms: dict[Intent, Waveform]
    alignment: int
    wait_until_submitted: int | None = None

    def request(self, region: Region, intent: Intent, marker: int, panel: tuple[int, int]) -> bytes:
        left, width = self._span(region[0], region[2], panel[0])
        top, height = self._span(region[1], region[3], panel[1])
        number, update_mode, options = self.waveforms[intent]
        return self.update.pack(top, left, width, height, number, update_mode, marker, *options)

    def _span(self, start: int, length: int, limit: int) -> tuple[int, int]:
        end = min(start + length + -(start + length) % self.alignment, limit)
        # An update one pixel wide or high can hang the kernel.
        start = min(start - start % self.alignment, end - 2)
        return start, end - start


_IMX = Struct("<7IiI2i28x")

# Fast is DU, grey is GL16 and a flash is a full GC16.
CONTROLLERS = {
    "rm1": Controller(
        0x4048462E,
        _IMX,
        {
            # Claiming 24 °C makes DU quicker than the sensor's reading does.
            Intent.FAST: Waveform(1, PARTIAL, (24, 0, 0, 0)),
            Intent.GREY: Waveform(3, PARTIAL, (AMBIENT, 0, 0, 0)),
            Intent.FLASH: Waveform(2, FULL, (AMBIENT, 0, 0, 0)),
        },
        alignment=2,
    ),
    "mk7": Controller(
        0x4048462E,
        _IMX,
        {
            Intent.FAST: Waveform(1, PARTIAL, (AMBIENT, 0, 0, 0)),
            Intent.GREY: Waveform(5, PARTIAL, (AMBIENT, 0, 0, 0)),
            Intent.FLASH: Waveform(2, FULL, (AMBIENT, 0, 0, 0)),
        },
        alignment=8,
    ),
    "hwtcon": Controller(
        0x4024462E,
        Struct("<8Ii"),
        {
            Intent.FAST: Waveform(1, PARTIAL, (0, 0)),
            Intent.GREY: Waveform(3, PARTIAL, (0, 0)),
            Intent.FLASH: Waveform(2, FULL, (0, 0)),
        },
        alignment=16,  # any less, and it sometimes stops a pixel short
        wait_until_submitted=0x40044637,
    ),
}
