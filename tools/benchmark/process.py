"""What takes a process of its own to measure: the time to the first frame, and memory."""

import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter

from tools.benchmark.report import Row, times

_PILLOW_ONLY = """
import os
from PIL import Image, ImageDraw, ImageFont
os.write(1, b".")
os._exit(0)
"""

# The real command line. Only the opening of /dev/fb0 is replaced, by memory and an ioctl that reports.
_FIRST_FRAME = """
import os, sys
from inkscore.cli.main import main
from inkscore.drivers import fbdev

def requested(*_):
    os.write(1, b".")
    os._exit(0)

def open_memory(path, model):
    import mmap
    from inkscore.drivers.controllers import CONTROLLERS
    from inkscore.drivers.framebuffer import FramebufferPanel
    from inkscore.drivers.pixels import Layout
    layout = Layout(model.size, 2816, 16)
    return FramebufferPanel(mmap.mmap(-1, layout.length), layout, model.dpi, CONTROLLERS["rm1"], requested)

fbdev.open_framebuffer = open_memory
main(["run", "--device", "remarkable-1", "--data", sys.argv[1]])
"""


def _seconds_to_report(*arguments: str) -> float:
    started = perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", *arguments], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as child:
        assert child.stdout is not None
        if child.stdout.read(1) != b".":
            raise RuntimeError("the app ended before its first frame")
        return perf_counter() - started


def measure_start(folders: dict[str, Path], runs: int) -> Iterator[Row]:
    taken = defaultdict(list)
    for _ in range(runs):
        taken["Pillow"].append(_seconds_to_report(_PILLOW_ONLY))
        for case, folder in folders.items():
            taken[case].append(_seconds_to_report(_FIRST_FRAME, str(folder)))
    small = median(taken["small"])
    yield times("process start to first frame", small, median(taken["Pillow"]), 3, "importing Pillow")
    for case in list(folders)[1:]:
        yield times(f"{case}: start to first frame", median(taken[case]), small, 1.25, "small")


def _resident(folder: Path, taps: int) -> list[float]:
    """Megabytes, after each tenth of the taps."""
    printed = subprocess.check_output([sys.executable, "-m", "tools.benchmark.child", str(folder), str(taps)])
    return [int(word) * 1024 / 1e6 for word in printed.split()]


def measure_memory(folders: dict[str, Path], taps: int, emulated: bool) -> Iterator[Row]:
    """Under emulation the figures include the emulator, so they are not held to the budget."""
    sizes = _resident(folders["small"], taps)
    yield Row(
        "resident memory, framebuffer included",
        f"{max(sizes):.1f} MB",
        "≤ 45 MB",
        None if emulated else max(sizes) <= 45,
    )
    figure = f"{sizes[1]:.1f}, {sizes[4]:.1f} and {sizes[-1]:.1f} MB"
    what = f"resident after {taps // 5:,}, {taps // 2:,} and {taps:,} taps"
    yield Row(what, figure, "flat: within 3%", None if emulated else sizes[-1] <= 1.03 * sizes[1])
    for case in list(folders)[1:]:
        most = max(_resident(folders[case], taps // 10))
        yield Row(f"{case}: resident memory", f"{most:.1f} MB", "≤ 45 MB", None if emulated else most <= 45)
