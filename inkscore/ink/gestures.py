"""Turns touches into taps and swipes."""

from typing import Literal, NamedTuple

from inkscore.drivers.protocols import Phase, Touch

SWIPE_MM = 10
HOLD_SECONDS = 3


class Tap(NamedTuple):
    x: int
    y: int
    held: bool


class Swipe(NamedTuple):
    direction: Literal["up", "down", "left", "right"]  # the way that the finger went


class Gestures:
    """Each contact is followed on its own, so two thumbs that overlap make two taps."""

    def __init__(self, dpi: int) -> None:
        self._swipe = SWIPE_MM * dpi / 25.4
        self._landed: dict[int, tuple[Touch, float]] = {}

    def follow(self, touch: Touch, now: float) -> Tap | Swipe | None:
        if touch.phase is Phase.DOWN:
            self._landed[touch.contact] = touch, now
            return None
        start, since = self._landed.pop(touch.contact, (None, now))
        if start is None or touch.phase is Phase.CANCEL:
            return None
        across, down = touch.x - start.x, touch.y - start.y
        if max(abs(across), abs(down)) < self._swipe:
            return Tap(start.x, start.y, now - since >= HOLD_SECONDS)
        if abs(across) > abs(down):
            return Swipe("right" if across > 0 else "left")
        return Swipe("down" if down > 0 else "up")
