"""Watches for a low battery, with no timer of its own, so that an idle reader stays asleep."""

from collections.abc import Callable

from inkscore.drivers.protocols import Battery

LOW_PERCENT = 15
READ_EVERY_SECONDS = 60


class BatteryWatch:
    def __init__(self, read: Callable[[], Battery | None]) -> None:
        self._read = read
        self._read_at = 0.0
        self.low: int | None = None  # the percentage, while it calls for a warning

    def read(self, now: float) -> None:
        battery, self._read_at = self._read(), now
        self.low = (
            battery.percent if battery and not battery.charging and battery.percent <= LOW_PERCENT else None
        )

    def has_changed(self, now: float) -> bool:
        before = self.low
        if now - self._read_at >= READ_EVERY_SECONDS:
            self.read(now)
        return self.low != before
