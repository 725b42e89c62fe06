"""PocketBook's firmware, behind libinkview.c."""

import mmap
import os
import socket
import struct
import threading
from pathlib import Path
from queue import Empty, SimpleQueue

from tests.bundles.standins.parts import Glass, PacketServer, read_greys
from tests.bundles.standins.system import compile_c, eventually

TRIPLETS = {"soft": "arm-linux-gnueabi", "hard": "arm-linux-gnueabihf"}
REST, EVENT, END, CRASH = range(4)
WAVEFORMS = {"PartialUpdate": "GC16", "PartialUpdateBW": "DU", "PartialUpdateBlack": "flash"}
FINGER, DIGITIZER = 1, 2
STATUS_BAR = 60
PADDING = b"\xa5"


def build_library(abi, folder, old=False):
    flags = ["-Wl,-z,execstack", *["-DOLD_FIRMWARE"] * old]
    compile_c(f"{TRIPLETS[abi]}-gcc", "libinkview.c", folder / "libinkview.so", *flags)


class InkView(PacketServer):
    """Starts upside down and with its status bar, pads its rows, and drops updates in the background.

    Its Wi-Fi starts off, and goes off again after 100 s of `seconds` without a ping.
    """

    def __init__(self, folder, size=(758, 1024), depth=8, seen_as=None, **answers):
        self.size, self.depth = size, depth
        self.answers = {
            "GetDeviceModel": "PocketBook 628 (PB628)",
            "GetSoftwareVersion": "U628.6.8.4143",
            "get_screen_dpi": 212,
            "GetBatteryPower": 80,
            "GetOrientation": 3,
            **answers,
        }
        self.glass = Glass(size)
        self.calls = []
        self.seconds, self._pinged, self._clock_readings = 1000, 0, 0
        self.has_wifi, self.owner_connects = False, True
        self.switch_wifi = lambda on: None
        self._frames = []
        self.may_sleep = self.in_foreground = self._has_status_bar = True
        self.panel_is_free = threading.Event()
        self.panel_is_free.set()
        self._turns = SimpleQueue()
        self._canvas_path = f"{seen_as or folder}/canvas"
        self.socket_path = f"{seen_as or folder}/inkview"
        self._file = folder / "canvas"
        self._new_canvas()
        super().__init__(folder / "inkview")

    def send(self, *events):
        for event in events:
            self._turns.put((EVENT, *event, 0, 0)[:4])

    def tap(self, x, y):
        """With an unknown event, touch events of other firmware, a slip, and a lift that is nowhere."""
        self.send((0,), (47, 1, 1), (30, x - 2, y), self.frame((FINGER, x - 2, y, 30)), (31, x, y))
        self.send((40, 9, 9), (29, 0, 0), self.frame())

    def frame(self, *contacts):
        """The event for these contacts, each a device, x, y and pressure. Unknown fields hold a pen's 2."""
        newer = tuple(map(int, self.answers["GetSoftwareVersion"].split(".")[1:3])) > (6, 8)
        packed = [
            struct.pack("<?3B3i", True, 2, 2, 2, x, y, pressure)
            + (struct.pack("<4iq", 2, 2, device, 2, 2) if newer else struct.pack("<2iq", device, 2, 2))
            for device, x, y, pressure in contacts
        ]
        self._frames.append(b"".join(packed))
        return 39, len(self._frames) - 1, len(contacts)

    def pass_time(self, seconds):
        """In steps, with a few turns of the loop in each."""
        for _ in range(seconds // 10):
            self.seconds += 10
            if self.has_wifi and self.seconds - self._pinged > 100:
                self._set_wifi(False)
            readings = self._clock_readings + 2
            eventually(lambda readings=readings: self._clock_readings >= readings)

    def _set_wifi(self, on):
        self.switch_wifi(on)
        self.has_wifi, self._pinged = on, self.seconds

    def hide(self):
        self.in_foreground = False
        self.glass.picture.paste(0x33, (0, 0, *self.size))
        self.send((24,), (152, 77))

    def show(self):
        self.in_foreground = True
        self.send((151, 77), (23,))

    def end_task(self):
        self._turns.put((END, 0, 0, 0))

    def crash(self):
        self._turns.put((CRASH, 0, 0, 0))

    def resize(self, size):
        self.size, self.glass = size, Glass(size)
        self._new_canvas()

    def padding_is_intact(self):
        used, canvas = self.size[0] * self.depth // 8, self._canvas()
        rows = range(0, len(canvas), self._scanline)
        return {canvas[row + used : row + self._scanline] for row in rows} == {
            PADDING * (self._scanline - used)
        }

    def serve(self, connection):
        pid = struct.unpack("3i", connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))[0]
        self.process = Path(f"/proc/{pid}")
        while packet := connection.recv(256):
            name, *arguments = packet.decode().split()
            if name not in ("Turn", "Time"):
                self.calls.append(name)
            numbers, text = self._answer(name, *map(int, arguments))
            connection.send(struct.pack("<4i256s", *(*numbers, 0, 0, 0, 0)[:4], os.fsencode(text)))

    def _answer(self, name, first, *rest):
        if name == "Turn":
            try:
                return self._turns.get(timeout=0.02), ""
            except Empty:
                return (REST,), ""
        if name in ("GetTaskFramebuffer", "GetCanvas") and name not in self.answers:
            height = self.size[1] - STATUS_BAR * self._has_status_bar
            return (self.size[0], height, self._scanline, self.depth), self._canvas_path
        if name == "GetTouchInfoI":
            return (1,), self._frames[first]
        if name == "Time":
            self._clock_readings += 1
            return (self.seconds,), ""
        if name == "QueryNetwork":
            return (0x0202 if self.has_wifi else 0x0002,), ""
        if name == "NetConnect":
            self.glass.picture.paste(0x55, (100, 100, 400, 300))  # its dialog
            self._set_wifi(self.owner_connects and "WiFiPower" in self.calls)
            return (0 if self.has_wifi else -11,), ""
        if name == "NetMgrPing":
            self._pinged = self.seconds
        elif name == "FullUpdate":
            self._update("flash", 0, 0, *self.size)
        elif name in WAVEFORMS:
            self._update(WAVEFORMS[name], first, *rest)
        elif name == "SetPanelType":
            self._has_status_bar = first != 0
        elif name == "SetOrientation":
            self.answers["GetOrientation"] = first
            self._new_canvas()
        elif name == "iv_sleepmode":
            self.may_sleep = first == 1
        answer = self.answers.get(name, 0)
        return ((1,), answer) if isinstance(answer, str) else ((answer,), "")

    def _new_canvas(self):
        used = self.size[0] * self.depth // 8
        self._scanline = used + 10
        rows = (b"\xff" * used + PADDING * 10) * self.size[1]
        self._file.unlink(missing_ok=True)
        self._file.write_bytes(bytes(-len(rows) % mmap.PAGESIZE) + rows)

    def _canvas(self):
        return self._file.read_bytes()[-self._scanline * self.size[1] :]

    def _update(self, waveform, x, y, width, height):
        assert 0 <= x < x + width <= self.size[0] and 0 <= y < y + height <= self.size[1], "not clipped"
        self.panel_is_free.wait()
        if self.in_foreground:
            assert not self.answers["GetOrientation"], "the picture is upside down"
            right, bottom = min(x + width + 3 & ~3, self.size[0]), min(y + height + 3 & ~3, self.size[1])
            box, start = (
                (x & ~3, y & ~3, right, bottom),
                self._file.stat().st_size - self._scanline * self.size[1],
            )
            pixels = read_greys(self._file, box, self._scanline, {8: "L", 24: "RGB"}[self.depth], start)
            self.glass.drive(pixels, box, waveform)
