"""The real app on Debian's kernel under qemu-system, with vfb for a panel and uinput for touch."""

import base64
import json
import re
import shutil
import zlib
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from inkscore import __version__
from inkscore.cli.main import main
from tests.support.player import LARGE, playing
from tests.support.system import EXAMPLES, needs
from tools.kernel import PROGRAMS, boot, build_initramfs


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    """The same round in the simulator, which also says where the controls are."""
    folder = tmp_path_factory.mktemp("kernel")
    assert (
        main(
            [
                "import",
                str(EXAMPLES / "hearts.csv"),
                "--lowest",
                "--name",
                "Hearts",
                "--data",
                str(folder / "data"),
            ]
        )
        == 0
    )
    with playing(shutil.copytree(folder / "data", folder / "simulated"), LARGE) as player:
        controls = player.controls
        player.tap("rivalry:1")
        controls |= player.controls
        player.tap("key:1", "key:1", "key:next", "key:2", "key:7", "key:next", "key:4")
        for control in ("key:next", "key:5", "key:main"):
            player.script.pen("{},{}".format(*controls[control].box.centre))
            player.wait(1)
        player.wait(10)
        places = {name: control.box.centre for name, control in controls.items()}
        (folder / "controls.json").write_text(json.dumps(places))
        yield SimpleNamespace(folder=folder, player=player)


@pytest.fixture(scope="module")
def report(simulated):
    for program, package in PROGRAMS.items():
        needs(program, package)
    folder = simulated.folder
    (folder / "data/settings.ini").write_text("dpi = 226\ntouch = swap-xy mirror-x\n")
    files = {"/guest.py": Path(__file__).with_name("guest.py")}
    initrd = build_initramfs(
        folder,
        "python /guest.py",
        modules=["vfb vfb_enable=1 videomemorysize=8000000", "evdev", "uinput"],
        packages=["evdev-binary", "pillow", "platformdirs"],
        files=files | {f"/{name}": folder / name for name in ("data", "controls.json")},
    )
    # The kernel's own console must not draw on the panel.
    console = boot(initrd, arguments=["fbcon=map:1"])
    initrd.unlink()
    return json.loads(re.search(r"REPORT (.*)", console)[1])


def test_the_framebuffer_holds_the_golden_page(report, simulated, golden):
    memory = zlib.decompress(base64.b64decode(report["memory"]))
    colour = Image.frombytes("RGB", LARGE[0], memory, "raw", "BGR;16", 1408 * 2)
    red, green, blue = (band.point(lambda value: (value >> 4) * 17) for band in colour.split())
    golden(SimpleNamespace(glass=green, records=simulated.player.records), "real-kernel")
    assert red == green == blue
    assert green.tobytes() == simulated.player.glass.tobytes()


def test_finger_pen_and_keyboard_count_and_a_dropped_touch_does_not(report):
    assert report["rounds"][8] == [11, 27, 4, 5]


def test_a_touch_panel_that_vanishes_ends_the_app_with_one_line(report):
    status, message = report["failed touch"]
    assert status == 2
    started, message = message.split("\n", 1)
    assert started == f"inkscore {__version__} on Linux framebuffer, 1404x1872@226"
    assert re.fullmatch(r"inkscore: the touch panel, /dev/input/event\d+, failed: No such device\n", message)


def test_a_panel_that_refuses_updates_ends_the_app_and_gets_its_mode_back(report):
    message = f"inkscore {__version__} on reMarkable 1, 1404x1872@226\n"
    message += "inkscore: the panel refused an update: Inappropriate ioctl for device\n"
    assert (report["failed panel"], report["mode restored"]) == ([2, message], True)
