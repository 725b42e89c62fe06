"""AppLoad's qtfb server, inside the reMarkable's own software."""

import random
import struct
import time

from tests.bundles.standins.parts import Glass, PacketServer, grey_picture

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
    """Repaints everything on any update, stalls on modes and flashes, and leaves junk in padding.

    An `old` server starts black, and hangs up on modes and flashes.
    """

    def __init__(self, system, size, bits, old=False):
        self.glass = Glass(size)
        self.window_closed = False
        self._system, self._bits, self._old = system, bits, old
        self._clients = []
        self._buffer = None
        self._mode = 4
        self._contact = 40
        super().__init__(system.path("tmp/qtfb.sock"))

    def tap(self, x, y):
        """In turn: a plain finger, one pressed again as it rests, and the pen."""
        self._contact += 1
        tool = PEN if self._contact % 3 == 0 else FINGER
        for phase in (PRESS, PRESS if self._contact % 3 == 1 else MOVE, RELEASE):
            self.send(tool + phase, 0 if tool == PEN else self._contact, x, y)

    def send(self, kind, contact, x, y):
        fields = struct.pack("<5i", kind, contact, x, y, 50 * (kind & PEN == PEN))
        packet = b"\4\xee\xee\xee" + (fields if self._bits == 32 else b"\xee" * 4 + fields + b"\xee" * 4)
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
            memory = grey_picture(self._buffer.read_bytes(), size, size[0] * depth, layout)
            waveform = "flash" if kind == 6 else "DU" if self._mode < 3 else "GL16"
            self.glass.drive(
                memory.resize(self.glass.picture.size), (0, 0, *self.glass.picture.size), waveform
            )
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
        return True
