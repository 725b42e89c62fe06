"""The owner's corrections, laid over any driver: a turned picture and another touch transform."""

from collections.abc import Sequence
from itertools import product
from math import dist

from PIL import Image

from inkscore.drivers.protocols import Device, Event, Input, Intent, Panel, Region, Touch
from inkscore.drivers.settings import Settings
from inkscore.drivers.transform import STRAIGHT, TURNS, Transform

Point = tuple[int, int]

# Pillow counts anticlockwise.
_TRANSPOSES = {
    90: Image.Transpose.ROTATE_270,
    180: Image.Transpose.ROTATE_180,
    270: Image.Transpose.ROTATE_90,
}
# How far, as a share of the panel, a tap may land from its mark and still be taken as aimed at it.
_AIM = 0.12


def adjusted(device: Device, settings: Settings, built_in: Transform) -> Device:
    """`built_in` is the transform that the driver has already applied to its sensor's axes."""
    turned = settings.rotation or settings.dpi not in (None, device.panel.dpi)
    panel = AdjustedPanel(device.panel, settings.rotation, settings.dpi) if turned else device.panel
    touch = AdjustedInput(device.input, device.panel, built_in, settings.touch or built_in, settings.rotation)
    return device._replace(panel=panel, input=touch)


def wait_until_shown(panel: Panel) -> bool:
    """Block until the last refresh is on the glass, to time it. False where the panel cannot say."""
    wait = getattr(panel, "wait_until_shown", None)
    return bool(wait and wait())


class AdjustedPanel:
    def __init__(self, panel: Panel, rotation: int, dpi: int | None) -> None:
        self._panel = panel
        self._turn = TURNS[rotation]
        self._transpose = _TRANSPOSES.get(rotation)
        self.dpi = dpi or panel.dpi

    @property
    def size(self) -> tuple[int, int]:
        return _turned(self._panel.size, self._turn)

    def write(self, x: int, y: int, pixels: Image.Image) -> None:
        x, y, _, _ = self._on_panel((x, y, *pixels.size))
        self._panel.write(x, y, pixels if self._transpose is None else pixels.transpose(self._transpose))

    def refresh(self, region: Region, intent: Intent) -> None:
        self._panel.refresh(self._on_panel(region), intent)

    def wait_until_shown(self) -> bool:
        return wait_until_shown(self._panel)

    def close(self) -> None:
        self._panel.close()

    def _on_panel(self, region: Region) -> Region:
        x, y, width, height = region
        if self._turn.swap:
            x, y, width, height = y, x, height, width
        if self._turn.mirror_x:
            x = self._panel.size[0] - x - width
        if self._turn.mirror_y:
            y = self._panel.size[1] - y - height
        return x, y, width, height


class AdjustedInput:
    """`touch` lays the sensor's axes on the unturned panel, and may be replaced while the app runs."""

    def __init__(
        self, source: Input, panel: Panel, built_in: Transform, touch: Transform, rotation: int
    ) -> None:
        self.touch = touch
        self._source = source
        self._panel = panel
        self._to_sensor = built_in.inverse()
        self._to_picture = TURNS[rotation].inverse()

    def wait(self, timeout: float | None) -> list[Event]:
        events = self._source.wait(timeout)
        correction = self._correction(self.touch)
        if correction == STRAIGHT and not self._to_picture.swap:
            return events
        size = self._panel.size
        picture = _turned(size, self._to_picture)
        return [
            Touch(event.phase, event.contact, *correction.place(event.x, event.y, size, picture))
            if isinstance(event, Touch)
            else event
            for event in events
        ]

    def fit(self, taps: Sequence[tuple[Point, Point]]) -> Transform | None:
        """The one `touch` that puts each (mark, reported tap) together; None if none or several do."""
        width, height = _turned(self._panel.size, self._to_picture)
        undo = self._correction(self.touch).inverse()

        def fits(candidate: Transform) -> bool:
            redo = undo.then(self._correction(candidate))
            return all(
                dist((mark[0] / width, mark[1] / height), redo.apply(x / width, y / height)) < _AIM
                for mark, (x, y) in taps
            )

        found = list(filter(fits, map(Transform._make, product((False, True), repeat=3))))
        return found[0] if len(found) == 1 else None

    def interrupt(self) -> None:
        self._source.interrupt()

    def close(self) -> None:
        self._source.close()

    def _correction(self, touch: Transform) -> Transform:
        return self._to_sensor.then(touch).then(self._to_picture)


def _turned(size: tuple[int, int], turn: Transform) -> tuple[int, int]:
    return (size[1], size[0]) if turn.swap else size
