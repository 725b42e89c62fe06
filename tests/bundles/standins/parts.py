"""What the stand-ins share: e-ink glass, and a socket served in the background."""

import socket
import threading
from contextlib import suppress

from PIL import Image, ImageChops


class Glass:
    """Sixteen greys. A two-level waveform leaves a pixel as it was if it should become grey."""

    def __init__(self, size):
        self.picture = Image.new("L", size, 0x77)
        self.updates = []

    def drive(self, pixels, box, waveform):
        wanted = pixels.point(lambda grey: grey // 16 * 17)
        reachable = wanted.point(lambda grey: 255 * (grey in (0, 255))) if waveform == "DU" else None
        self.picture.paste(wanted, box, reachable)
        self.updates.append((waveform, box))


def read_greys(path, box, stride, layout, start=0):
    """A box of the pixels in a file. `layout` is one of Pillow's raw modes. A colour cast shows as dark."""
    left, top, right, bottom = box
    size, pixel = (right - left, bottom - top), {"L": 1, "BGR;16": 2, "RGB": 3}.get(layout, 4)
    with path.open("rb") as file:
        file.seek(start + top * stride)
        data = file.read(size[1] * stride)[left * pixel :] + bytes(left * pixel)
    if layout == "L":
        return Image.frombytes("L", size, data, "raw", "L", stride)
    red, green, blue = Image.frombytes("RGB", size, data, "raw", layout, stride).split()
    if layout == "BGR;16":
        # Pillow stretches five and six bits to eight, which can round across a level.
        red, blue = (band.point(lambda v: round(v * 31 / 255) << 3) for band in (red, blue))
        green = green.point(lambda v: round(v * 63 / 255) << 2)
    return ImageChops.darker(ImageChops.darker(red, green), blue)


class PacketServer:
    """Calls `serve(connection)` on a thread for each client. What goes wrong there fails `close`."""

    def __init__(self, path):
        self.complaints = []
        self._listener = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._listener.bind(str(path))
        self._listener.listen()
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        assert self.complaints == []

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._attend, args=self._listener.accept()[:1], daemon=True).start()

    def _attend(self, connection):
        try:
            with connection, suppress(ConnectionError):
                self.serve(connection)
        except Exception as problem:
            self.complaints.append(repr(problem))
