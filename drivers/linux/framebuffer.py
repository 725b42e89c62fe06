"""A panel in mapped memory, refreshed through its controller's ioctl."""

import errno
import struct
from collections.abc import Callable
from mmap import mmap

from inkscore.drivers.errors import DeviceError
from inkscore.drivers.linux.controllers import WAIT_UNTIL_COMPLETE, Controller
from inkscore.drivers.pixels import Layout, PixelMemory
from inkscore.drivers.protocols import Intent, Region

Ioctl = Callable[[int, bytearray | int], object]

FBIOBLANK = 0x4611
_UNBLANK = 0


class FramebufferPanel:
    """With no controller it is an ordinary screen, which shows its memory without being asked."""

    def __init__(
        self,
        buffer: mmap | bytearray,
        layout: Layout,
        dpi: int,
        controller: Controller | None,
        ioctl: Ioctl,
        *,
        can_wait: bool = True,
        on_close: Callable[[], None] = lambda: None,
    ) -> None:
        self.size = layout.size
        self.dpi = dpi
        self._memory = PixelMemory(buffer, layout)
        self.write, self.fill = self._memory.write, self._memory.fill
        self._controller = controller
        self._ioctl = ioctl
        self._can_wait = can_wait
        self._on_close = on_close
        self._marker = 0

    def refresh(self, region: Region, intent: Intent) -> None:
        if self._controller is None:
            return
        self._marker = self._marker % 0xFFFFFFFF + 1
        request = bytearray(self._controller.request(region, intent, self._marker, self.size))
        try:
            self._send(self._controller.send, request)
        except OSError as problem:
            raise DeviceError(f"the panel refused an update: {problem.strerror}") from None

    def wait_until_shown(self) -> bool:
        """Block until the last update is on the glass; False if the panel cannot say. Not for play."""
        if self._controller is None or not self._can_wait or not self._marker:
            return False
        try:
            if submitted := self._controller.wait_until_submitted:
                self._ioctl(submitted, bytearray(struct.pack("<I", self._marker)))
            self._ioctl(WAIT_UNTIL_COMPLETE, bytearray(struct.pack("<2I", self._marker, 0)))
        except OSError:
            return False
        return True

    def close(self) -> None:
        self._memory.release()
        self._on_close()

    def _send(self, number: int, request: bytearray) -> None:
        try:
            self._ioctl(number, request)
        except OSError as problem:
            if problem.errno == errno.EPERM:  # something blanked the screen
                self._ioctl(FBIOBLANK, _UNBLANK)
            elif problem.errno != errno.EINTR:
                raise
            self._ioctl(number, request)
