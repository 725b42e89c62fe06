"""Keeps a tap from landing on a control that the panel has not shown yet."""

from collections import deque

from inkscore.ink.geometry import Box
from inkscore.ink.scene import Control, Scene

SHOWING_SECONDS = 0.7
"""The slowest refresh takes 0.45 s, and an eye needs a little more."""


class TapGuard:
    """Taps made during a refresh all count, unless the control under the finger has changed its meaning."""

    def __init__(self, slop: int) -> None:
        self._slop = slop
        # Until when, which scene may still be on the glass, and where that matters (None: anywhere).
        self._fading: deque[tuple[float, Scene, Box | None]] = deque(maxlen=16)

    def control_at(self, scene: Scene, x: int, y: int, now: float) -> Control | None:
        control = scene.control_at(x, y, self._slop)
        while self._fading and self._fading[0][0] <= now:
            self._fading.popleft()
        if control is None:
            return None
        for _, old, place in self._fading:
            if place is None or place.inset(-self._slop).holds(x, y):
                seen = old.control_at(x, y, self._slop)
                if (
                    seen is None
                    or seen.id != control.id
                    or (seen.label != control.label and not control.relabels)
                ):
                    return None
        self._fading.append((now + SHOWING_SECONDS, scene, control.box))
        return control

    def answered(self, now: float) -> None:
        """The last control's frame has been requested only now, which on a slow reader is long after."""
        self._fading[-1] = (now + SHOWING_SECONDS, *self._fading[-1][1:])

    def changing_unasked(self, scene: Scene, now: float) -> None:
        """The scene is about to be replaced by someone who is not at the panel."""
        self._fading.append((now + SHOWING_SECONDS, scene, None))
