"""From the start of a process to its first frame."""

import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter

from tools.benchmark import samples
from tools.benchmark.bench import Bench
from tools.benchmark.report import Measurement, times
from tools.benchmark.rig import rig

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
from inkscore.drivers.linux import fbdev

def requested(*_):
    os.write(1, b".")
    os._exit(0)

def open_memory(path, model):
    import mmap
    from inkscore.drivers.linux.controllers import CONTROLLERS
    from inkscore.drivers.linux.framebuffer import FramebufferPanel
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


def seconds_to_first_frame(folder: Path) -> float:
    return _seconds_to_report(_FIRST_FRAME, str(folder))


def _cut_off(bench: Bench) -> Path:
    """A big history as it is on a reader that is switched off in the middle of a card's game."""
    folder = bench.sample(samples.BIG)
    samples.SAMPLES[samples.WIZARD](folder)
    with rig(folder) as reader:
        for id in "rivalry:1", *(f"key:{figure}" for figure in "10011000"):  # a round of bids and tricks
            reader.tap(id)
        return shutil.copytree(folder, bench.folder(on_disk=True) / "data")


def measure(bench: Bench) -> Iterator[Measurement]:
    names = samples.SMALL, samples.BIG, samples.RIICHI, samples.LONG, samples.MANY
    folders = {name: bench.sample(name, on_disk=True) for name in names}
    for name in samples.SMALL, samples.BIG:
        folder = folders[f"{name}, in Ukrainian"] = bench.sample(name, on_disk=True)
        samples.set_language(folder)
    folders[f"{samples.BIG}, switched off during a card's game"] = _cut_off(bench)
    taken = defaultdict(list)
    for _ in range(bench.runs):
        taken["Pillow"].append(_seconds_to_report(_PILLOW_ONLY))
        for name, folder in folders.items():
            taken[name].append(seconds_to_first_frame(folder))
    seconds = {name: median(runs) for name, runs in taken.items()}
    for name in folders:
        yield times(f"{name}: start to first frame", seconds[name], seconds["Pillow"], 3, "importing Pillow")
    for name in samples.LONG, samples.MANY:
        yield times(
            f"{name}: start, beside a small save's", seconds[name], seconds[samples.SMALL], 1.25, "small"
        )
