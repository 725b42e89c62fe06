"""Turns touches into taps and swipes."""

from typing import Literal, NamedTuple

from inkscore.drivers.protocols import Phase, Touch

SWIPE_MM = 10
HOLD_SECONDS = 3
_MOST_CONTACTS = 32


class Tap(NamedTuple):
    x: int
    y: int


Stroke = Literal["swipe-up", "swipe-down", "swipe-left", "swipe-right", "hold"]
"""Scenes take these as they take keys. A hand that rested on the glass is a hold, never a tap."""


class Gestures:
    """Each contact is followed on its own, so two thumbs that overlap make two taps."""

    def __init__(self, dpi: int) -> None:
        self._swipe = SWIPE_MM * dpi / 25.4
        self._landed: dict[int, tuple[Touch, float]] = {}

    def follow(self, touch: Touch, now: float) -> Tap | Stroke | None:
        if touch.phase is Phase.DOWN:
            self._landed[touch.contact] = touch, now
            if len(self._landed) > _MOST_CONTACTS:  # some devices lose a release
                del self._landed[next(iter(self._landed))]
            return None
        start, since = self._landed.pop(touch.contact, (None, now))
        if start is None or touch.phase is Phase.CANCEL:
            return None
        across, down = touch.x - start.x, touch.y - start.y
        if max(abs(across), abs(down)) < self._swipe:
            return Tap(start.x, start.y) if now - since < HOLD_SECONDS else "hold"
        if abs(across) > abs(down):
            return "swipe-right" if across > 0 else "swipe-left"
        return "swipe-down" if down > 0 else "swipe-up"
