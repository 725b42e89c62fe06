"""AppLoad's qtfb server, inside the reMarkable's own software."""

import random
import struct
import time

from PIL import Image

from tests.bundles.standins.parts import Glass, PacketServer, read_greys

KEY = 1_234_567
# By number: the default size, bytes a pixel, and Pillow's name for the layout.
FORMATS = {
    0: ((1404, 1872), 2, "BGR;16"),
    1: ((1620, 2160), 3, "RGB"),
    2: ((1620, 2160), 4, "RGBX"),
    3: ((1620, 2160), 2, "BGR;16"),
    4: ((954, 1696), 3, "RGB"),
    5: ((954, 1696), 4, "RGBX"),
    6: ((954, 1696), 2, "BGR;16"),
}
FINGER, PEN = 0x10, 0x20
PRESS, RELEASE, MOVE = range(3)


class Qtfb(PacketServer):
    """Stalls on modes and flashes, leaves junk in padding, and forwards every touch, a palm's too.

    Before 0.4 it starts black, and hangs up on modes and flashes. Before 0.6 it repaints everything on
    any update. From 0.6 on it repaints only the region, and says how the tablet is held.
    """

    def __init__(self, system, size, bits, version):
        self.glass = Glass(size)
        self.kernel = None  # has the pen's node, if the app can read one
        self.window_closed = False
        self._system, self._bits = system, bits
        self._old, self._new = version < (0, 4), version >= (0, 6)
        self._clients = []
        self._buffer = None
        self._mode = 4
        self._contact = 40
        super().__init__(system.path("tmp/qtfb.sock"))

    def open_window(self):
        self._buffer, self.window_closed = None, False

    def tap(self, x, y):
        """In turn, a finger that moves and one that is pressed again as it rests."""
        self._contact += 1
        for phase in (PRESS, PRESS if self._contact % 2 and not self._new else MOVE, RELEASE):
            self.send(FINGER + phase, self._contact, x, y)

    def write(self, points, palm):
        """One stroke, whose start comes late. Meanwhile the side of the hand lands and lifts at `palm`."""
        late = min(3, len(points) - 1) if self.kernel else 0
        for number, point in enumerate(points):
            if self.kernel:
                self.kernel.move_pen(*point, touching=True)
            if number >= late:
                self.send(PEN + (PRESS if number == late else MOVE), 0, *point)
            if number == len(points) // 2:
                self.tap(*palm)
            time.sleep(0.003)
        if self.kernel:
            self.kernel.move_pen(*points[-1], touching=False)
        self.send(PEN + RELEASE, 0, *points[-1])

    def is_tinted(self):
        """Whether a colour panel would show any grey as a colour."""
        size, _, layout = self._shape
        red, green, blue = Image.frombytes("RGB", size, self._buffer.read_bytes(), "raw", layout).split()
        return not red == green == blue

    def send(self, kind, contact, x, y, message=4):
        fields = struct.pack("<5i", kind, contact, x, y, 50 * (kind & PEN == PEN))
        packet = bytes([message, 0xEE, 0xEE, 0xEE]) + (
            fields if self._bits == 32 else b"\xee" * 4 + fields + b"\xee" * 4
        )
        for client in list(self._clients):
            try:
                client.send(packet, 0x40)  # MSG_DONTWAIT: a full socket loses input
            except OSError:
                continue

    def serve(self, connection):
        try:
            while (packet := connection.recv(64)) and self._obey(connection, packet):
                pass
        finally:
            if connection in self._clients:
                self._clients.remove(connection)
                self.window_closed |= not self._clients

    def _obey(self, connection, packet):
        """There is no error reply: whatever is refused closes the connection."""
        assert len(packet) == 24
        kind, (value,) = packet[0], struct.unpack_from("<i", packet, 4)
        if kind in (0, 2):
            return self._initialise(connection, *struct.unpack_from("<B3xiBxHH", packet))
        if connection not in self._clients or kind not in ((1,) if self._old else (1, 5, 6)):
            return False
        if kind == 5:
            assert 0 <= value <= 4
            self._mode = value
        elif not self.window_closed:
            size, depth, layout = self._shape
            assert size == self.glass.picture.size, "the page would be stretched"
            waveform = "flash" if kind == 6 else "DU" if self._mode < 3 else "GL16"
            box = (0, 0, *size)
            if self._new and (kind, value) == (1, 1):
                x, y, width, height = struct.unpack_from("<4i", packet, 8)
                box = (x, y, x + width, y + height)
            self.glass.drive(read_greys(self._buffer, box, size[0] * depth, layout), box, waveform)
        if kind != 1:
            time.sleep(1)
        return True

    def _initialise(self, connection, kind, key, number, width, height):
        assert key == KEY, "any other key has no window"
        default_size, depth, layout = FORMATS[number]
        shape = ((width, height) if kind == 2 else default_size, depth, layout)
        length = shape[0][0] * shape[0][1] * depth
        if self._buffer is None:
            self._shape, self._name = shape, random.Random(key).randrange(2**31)
            self._buffer = self._system.path(f"dev/shm/qtfb_{self._name}")
            self._buffer.write_bytes((b"\0" if self._old else b"\xff") * length)
        elif shape != self._shape:
            return False
        junk = b"\xee"
        if self._bits == 32:
            connection.send(struct.pack("<B3siI12s", 0, junk * 3, self._name, length, junk * 12))
        else:
            connection.send(struct.pack("<B7si4sQ8s", 0, junk * 7, self._name, junk * 4, length, junk * 8))
        self._clients.append(connection)
        if self._new:
            self.send(0, 0, 0, 0, message=8)
        return True
