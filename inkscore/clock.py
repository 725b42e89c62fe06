"""The two kinds of time. Timers never use the wall clock, which a reader may set at any moment."""

import sys
import time


class Clock:
    def steady(self) -> float:
        """It also counts the time that a reader spends suspended."""
        return time.clock_gettime(time.CLOCK_BOOTTIME) if sys.platform == "linux" else time.monotonic()

    def wall(self) -> int:
        return max(0, int(time.time()))


class VirtualClock(Clock):
    """Moves only when it is told to."""

    def __init__(self, started: int) -> None:
        self.started, self.elapsed = started, 0.0

    def steady(self) -> float:
        return self.elapsed

    def wall(self) -> int:
        return self.started + int(self.elapsed)
