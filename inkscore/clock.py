"""The two kinds of time. Timers never use the wall clock, which a reader may set at any moment."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

UTC_OFFSET = "utc_offset"
"""The setting that holds the owner's time zone, in minutes east of UTC, where the system's is not theirs."""


class Clock:
    _offset: int | None = None
    _system_zone: str | None = None

    def steady(self) -> float:
        """It also counts the time that a reader spends suspended."""
        return time.clock_gettime(time.CLOCK_BOOTTIME) if sys.platform == "linux" else time.monotonic()

    def wall(self) -> int:
        return max(0, int(time.time()))

    @property
    def has_zone(self) -> bool:
        """Whether local time ever differs from UTC."""
        return bool(time.timezone or time.daylight)

    @contextmanager
    def in_zone(self, offset: int | None) -> Iterator[None]:
        self.set_zone(offset)
        try:
            yield
        finally:
            self.set_zone(None)

    def set_zone(self, offset: int | None) -> None:
        """Sets the zone of the whole process, and so of every date. None goes back to the system's."""
        if offset == self._offset or sys.platform == "win32":
            return
        if self._offset is None:
            self._system_zone = os.environ.get("TZ")
        self._offset = offset
        if offset is not None:
            # POSIX counts westwards.
            os.environ["TZ"] = f"OWN{'-' if offset > 0 else '+'}{abs(offset) // 60}:{abs(offset) % 60:02}"
        elif self._system_zone is None:
            del os.environ["TZ"]
        else:
            os.environ["TZ"] = self._system_zone
        time.tzset()


class VirtualClock(Clock):
    """Moves only when it is told to."""

    def __init__(self, started: int) -> None:
        self.started, self.elapsed = started, 0.0

    def steady(self) -> float:
        return self.elapsed

    def wall(self) -> int:
        return self.started + int(self.elapsed)
