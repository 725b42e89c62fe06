"""What depends on the word size, on the 32-bit ARM Python that readers get."""

import subprocess

from tests.drivers.fakes import vector
from tests.support.system import needs
from tools.bundling.build import programs
from tools.bundling.emulate import OFFLINE, prepare
from tools.bundling.targets import TARGETS

PROGRAM = """
import sys
from evdev.eventio import EventIO
from PIL import Image
from inkscore.drivers.pixels import Layout, PixelMemory

node = EventIO()
node.fd = sys.stdin.fileno()
print([(event.type, event.code, event.value) for event in node.read()])
for depth in (16, 32):
    memory = bytearray(depth // 2)
    PixelMemory(memory, Layout((2, 2), depth // 4, depth)).write(1, 1, Image.new("L", (1, 1), 0x88))
    print(memory.lstrip(b"\\0").hex())
"""


def test_input_event_vectors_and_pixel_packing(tmp_path):
    for program, package in programs(TARGETS["kobo"]).items():
        needs(program, package)
    records = b"".join(vector(f"linux.{name}.arm32") for name in ("mt_position_x", "mt_lift", "syn_dropped"))
    printed = subprocess.check_output([*OFFLINE, prepare("kobo", [], tmp_path), "-c", PROGRAM], input=records)
    assert printed.decode().splitlines() == ["[(3, 53, 467), (3, 57, -1), (0, 3, 0)]", "518c", "888888ff"]
