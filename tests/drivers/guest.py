"""Runs inside the emulated machine: plays the real app through uinput, and reports as one JSON line."""

import base64
import fcntl
import json
import os
import signal
import struct
import subprocess
import sys
import time
import zlib
from contextlib import contextmanager
from pathlib import Path

from evdev import AbsInfo, UInput
from evdev import ecodes as e

WIDTH, HEIGHT, ROW = 1404, 1872, 1408
SENSOR = 4096
SELECT_CALLS = ("23", "270")
screen = os.open("/dev/fb0", os.O_RDWR)


def mode():
    return list(struct.unpack("<40I", fcntl.ioctl(screen, 0x4600, bytes(160))))


def set_mode(width, height, row):
    wanted = mode()
    wanted[:7] = width, height, row, height, 0, 0, 16
    wanted[8:20] = [11, 5, 0, 5, 6, 0, 0, 5, 0, 0, 0, 0]
    fcntl.ioctl(screen, 0x4601, struct.pack("<40I", *wanted))


def node(keys, **axes):
    ranges = [(getattr(e, f"ABS_{name}"), AbsInfo(0, 0, most, 0, 0, 0)) for name, most in axes.items()]
    return UInput({e.EV_KEY: keys, e.EV_ABS: ranges} if axes else {e.EV_KEY: keys})


def send(device, button=None, **axes):
    for name, value in axes.items():
        device.write(e.EV_ABS, getattr(e, f"ABS_{name}"), value)
    if button:
        device.write(e.EV_KEY, *button)
    device.syn()


def raw(x, y):
    """The sensors lie on their side, which settings.ini has to put right."""
    return y * SENSOR // HEIGHT, (WIDTH - x) * SENSOR // WIDTH


def start(device):
    command = [sys.executable, "-m", "inkscore", "run", "--data", "/data", "--device", device]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True)


def until_idle(app):
    """Until the app is in a select with no timeout, and its last frame has had time to be seen."""
    while app.poll() is None:
        call = Path(f"/proc/{app.pid}/syscall").read_text().split()
        if call[0] in SELECT_CALLS and call[5] == "0x0":
            time.sleep(1)
            return
        time.sleep(0.1)
    sys.exit(app.stderr.read())


@contextmanager
def stalled(app):
    app.send_signal(signal.SIGSTOP)
    os.waitpid(app.pid, os.WUNTRACED)
    yield
    app.send_signal(signal.SIGCONT)
    until_idle(app)


def finger(at, wobbles=0):
    x, y = raw(*at)
    send(touch, MT_TRACKING_ID=next(tracking_ids), MT_POSITION_X=x, MT_POSITION_Y=y)
    for wobble in range(wobbles):
        send(touch, MT_TOUCH_MAJOR=1 + wobble % 2)
    send(touch, MT_TRACKING_ID=-1)


def ending(app):
    return [app.wait(), app.stderr.read()]


controls = json.loads(Path("/controls.json").read_text())
tracking_ids = iter(range(1, 1000))
last = SENSOR - 1
touch = node([], MT_SLOT=1, MT_TRACKING_ID=65535, MT_POSITION_X=last, MT_POSITION_Y=last, MT_TOUCH_MAJOR=9)
pen = node([e.BTN_TOUCH, e.BTN_STYLUS], X=last, Y=last)
report = {}

# vfb has no update ioctl, so to the reMarkable 1 driver it is a panel that fails.
set_mode(HEIGHT, WIDTH, HEIGHT)
found = mode()
report["failed panel"] = ending(start("remarkable-1"))
report["mode restored"] = mode() == found

set_mode(WIDTH, HEIGHT, ROW)
app = start("/dev/fb0")
until_idle(app)
with stalled(app):
    finger(controls["rivalry:1"])
with stalled(app):
    for control in ("key:1", "key:1", "key:next", "key:2"):
        finger(controls[control])
with stalled(app):
    finger(controls["key:7"], wobbles=3000)  # overflows the kernel's queue, so it must not count
keyboard = node([e.KEY_Q, e.KEY_TAB, e.KEY_4])
with stalled(app):
    finger(controls["key:7"])  # the same place again, which the kernel does not repeat
with stalled(app):
    for code in (e.KEY_TAB, e.KEY_4):
        send(keyboard, (code, 1))
        send(keyboard, (code, 0))
for control in ("key:next", "key:5", "key:main"):
    with stalled(app):
        x, y = raw(*controls[control])
        send(pen, (e.BTN_TOUCH, 1), X=x, Y=y)
        send(pen, (e.BTN_TOUCH, 0))
report["memory"] = base64.b64encode(zlib.compress(os.pread(screen, ROW * 2 * HEIGHT, 0))).decode()

touch.close()
report["failed touch"] = ending(app)
backup = subprocess.check_output(
    [sys.executable, "-m", "inkscore", "export", "--format=json", "--data=/data"]
)
report["rounds"] = json.loads(backup)["rivalries"][0]["games"][0]["rounds"]
print("REPORT", json.dumps(report), flush=True)
