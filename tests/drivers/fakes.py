"""The kernel's and AppLoad's side of each driver, with the quirks that owners have reported."""

import errno
import fcntl
import json
import os
import socket
import struct
import threading
from pathlib import Path

import evdev
from evdev import ecodes as e
from evdev.eventio import EventIO

from inkscore.drivers.linux import evdev_input
from inkscore.drivers.protocols import Nib, Pen, Touch
from inkscore.drivers.remarkable import qtfb

VECTORS = json.loads((Path(__file__).parent / "vectors.json").read_text())
"""Structs compiled from the upstream headers for ARM, and dumped under emulation."""

BGRA = (16, 8, 0, 8, 8, 0, 0, 8, 0, 24, 8, 0)
RGBA = (0, 8, 0, 8, 8, 0, 16, 8, 0, 24, 8, 0)
RGB565 = (11, 5, 0, 5, 6, 0, 0, 5, 0, 0, 0, 0)
UNSET = (0,) * 12


def vector(name):
    return bytes.fromhex(VECTORS[name]["hex"])


def plain(events):
    """Touches as (phase, x, y), the pen as ("pen down", x, y) or "pen near", and anything else as it is."""
    return [_plain(event) for event in events]


def _plain(event):
    if isinstance(event, Pen):
        name = f"{'eraser' if event.eraser else 'pen'} {event.nib.value}"
        return (name, event.x, event.y) if event.nib is Nib.DOWN else name
    return (event.phase.value, event.x, event.y) if isinstance(event, Touch) else event


class FakeFramebuffer:
    """A file that answers framebuffer ioctls. Turning it changes its size and stride."""

    def __init__(self, folder, monkeypatch, size, *, depth=32, upright=0, rotate=None, pad=32, fields=BGRA):
        self.path = folder / "fb0"
        self.size, self.upright, self.pad = size, upright, pad
        self.reads_back = lambda written: written
        self.var = [0] * 40
        self.var[6], self.var[8:20] = depth, fields
        self._turn(upright if rotate is None else rotate)
        self.length = (max(size) + pad) ** 2 * 4
        with self.path.open("wb") as file:
            file.truncate(self.length)
        self.calls = []
        self.errors = []
        self._next = fcntl.ioctl
        monkeypatch.setattr(fcntl, "ioctl", self._ioctl)

    @property
    def stride(self):
        return (self.var[0] + -self.var[0] % self.pad) * self.var[6] // 8

    def pixel(self, x, y):
        with self.path.open("rb") as file:
            file.seek(y * self.stride + x * self.var[6] // 8)
            return file.read(self.var[6] // 8)

    def _turn(self, rotate):
        self.var[34] = rotate
        self.var[0:2] = self.size[::-1] if (rotate - self.upright) % 2 else self.size

    def _ioctl(self, descriptor, request, argument):
        if os.fstat(descriptor).st_ino != self.path.stat().st_ino:
            return self._next(descriptor, request, argument)
        if request == 0x4600:
            argument[:] = struct.pack("<40I", *self.var)
        elif request == 0x4601:
            self.var = list(struct.unpack("<40I", argument))
            self._turn(self.reads_back(self.var[34]))
        elif request == 0x4602:
            at_length, at_stride = (24, 48) if struct.calcsize("P") == 8 else (20, 44)
            struct.pack_into("<I", argument, at_length, self.length)
            struct.pack_into("<I", argument, at_stride, self.stride)
        else:
            self.calls.append((request, argument if isinstance(argument, int) else bytes(argument)))
            if self.errors and (number := self.errors.pop(0)):
                raise OSError(number, os.strerror(number))
        return 0


SYN = (e.EV_SYN, e.SYN_REPORT, 0)
NEXT = (e.EV_SYN, e.SYN_MT_REPORT, 0)
DROPPED = (e.EV_SYN, e.SYN_DROPPED, 0)


def mt(**axes):
    """Multitouch axes in the order given: mt(slot=1, id=7, x=10, y=20)."""
    names = {
        "id": "TRACKING_ID",
        "x": "POSITION_X",
        "y": "POSITION_Y",
        "major": "TOUCH_MAJOR",
        "tool": "TOOL_TYPE",
    }
    return [(e.EV_ABS, getattr(e, f"ABS_MT_{names.get(k, k.upper())}"), value) for k, value in axes.items()]


def single(**axes):
    return [(e.EV_ABS, getattr(e, f"ABS_{name.upper()}"), value) for name, value in axes.items()]


def key(code, value):
    return (e.EV_KEY, code, value)


def tap(x, y, tracking_id=1):
    return [*mt(id=tracking_id, x=x, y=y), SYN, *mt(id=-1), SYN]


class FakeNode(EventIO):
    """A pipe of real input_event records, which the evdev package reads as it would a device."""

    def __init__(self, path, axes, keys, bus):
        self.path = str(path)
        self.fd, self.writer = os.pipe2(os.O_NONBLOCK)
        self.axes, self.keys = axes, keys
        self.info = evdev.DeviceInfo(bus, 0, 0, 0)
        self.values, self.held = {}, []
        self.grabbed = self.busy = False

    def send(self, events):
        os.write(self.writer, b"".join(struct.pack("@llHHi", 0, 0, *event) for event in events))

    def unplug(self):
        os.close(self.writer)
        os.unlink(self.path)

    def capabilities(self, absinfo):
        return {e.EV_ABS: list(self.axes), e.EV_KEY: list(self.keys)}

    def absinfo(self, axis):
        return evdev.AbsInfo(self.values.get(axis, 0), 0, self.axes.get(axis, 0), 0, 0, 0)

    def active_keys(self):
        return self.held

    def grab(self):
        if self.busy:
            raise OSError(errno.EBUSY, "busy")
        self.grabbed = True

    def close(self):
        self.grabbed = False


class FakeInputs:
    def __init__(self, folder, monkeypatch):
        self.folder = folder / "input"
        self.folder.mkdir()
        self.nodes = {}
        monkeypatch.setattr(evdev_input, "INPUT_FOLDER", str(self.folder))
        monkeypatch.setattr(evdev, "InputDevice", self._open)

    def add(self, axes=None, keys=(), bus=0x19):
        path = self.folder / f"event{len(self.nodes)}"
        path.touch()
        os.utime(self.folder, ns=(0, len(self.nodes) + 1))
        self.nodes[str(path)] = FakeNode(path, axes or {}, keys, bus)
        return self.nodes[str(path)]

    def add_touch(self, x_max, y_max):
        return self.add({e.ABS_MT_POSITION_X: x_max, e.ABS_MT_POSITION_Y: y_max}, [e.BTN_TOUCH])

    def add_pen(self, x_max=20967, y_max=15725):
        keys = [e.BTN_TOOL_PEN, e.BTN_TOOL_RUBBER, e.BTN_TOUCH, e.BTN_STYLUS]
        return self.add({e.ABS_X: x_max, e.ABS_Y: y_max, e.ABS_PRESSURE: 4095}, keys)

    def _open(self, path):
        if path not in self.nodes:
            raise FileNotFoundError(errno.ENOENT, "No such file or directory")
        return self.nodes[path]


class FakeAppLoad:
    """Answers each greeting with `replies` in turn, and leaves the rest to the test."""

    def __init__(self, folder, monkeypatch, length=1404 * 1872 * 2, replies=None):
        monkeypatch.chdir(folder)  # a socket's path has a short limit
        monkeypatch.setattr(qtfb, "SOCKET_PATH", "qtfb.sock")
        monkeypatch.setattr(qtfb, "MEMORY_PATH", "qtfb_{}")
        self.memory = folder / "qtfb_1804289383"
        with self.memory.open("wb") as file:
            file.truncate(length)
        self.links, self.greetings = [], []
        self._listener = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._listener.bind("qtfb.sock")
        self._listener.listen()
        replies = replies or [struct.pack("<B3xiI12x", 0, 1804289383, length)] * 2
        threading.Thread(target=self._greet, args=[replies], daemon=True).start()

    def received(self, link=0):
        messages = []
        try:
            while message := self.links[link].recv(100, socket.MSG_DONTWAIT):
                messages.append(message)
        except BlockingIOError:
            pass
        return messages

    def send(self, kind, device=0, x=0, y=0, message=4):
        for link in self.links:
            link.send(struct.pack("<B3x5i", message, kind, device, x, y, 0))

    def _greet(self, replies):
        with self._listener:
            for reply in replies:
                link, _ = self._listener.accept()
                self.greetings.append(link.recv(100))
                if reply:
                    self.links.append(link)
                    link.send(reply)
                else:
                    link.close()
