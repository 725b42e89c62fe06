"""A reader's own Python, under qemu-user, serves a table."""

import subprocess
import sys

from tests.support.system import ROOT, needs
from tools.bundling.emulate import OFFLINE, prepare

# The emulator has a network of its own, with only loopback, so the phone has to be in there too.
INSIDE = """
import contextlib, subprocess, sys
from pathlib import Path
from tools.organiser import Organiser
from tools.phone import Phone

python, data = sys.argv[1:]
with contextlib.closing(Organiser(Path(data), "600x800@167", python)) as reader:
    url = reader.open_table()
    bo, watcher = Phone(url).scan().press("Bo"), Phone(url).scan().listen()
    next(watcher)
    bo.press("Enter", figure="4321")
    reader.tap("back")
    print("4321" in next(watcher)[1], "4321" in reader.texts(), bo.ask("/static/bold.woff").status)
listing = "from inkscore.phones.addresses import *; print(hosts_for(EVERY_INTERFACE))"
subprocess.run([python, "-c", listing], check=True)
"""


def test_a_zip_opens_a_table_and_takes_a_phones_score(tmp_path):
    for program, package in {
        "qemu-arm": "qemu-user",
        "busybox": "busybox-static",
        "unshare": "util-linux",
    }.items():
        needs(program, package)
    python, data = prepare("kobo", [], tmp_path), tmp_path / "data"
    importing = "import", ROOT / "tests/examples/rummy.csv", "--data", data
    subprocess.run([sys.executable, "-m", "inkscore", *importing], check=True)
    done = subprocess.run(
        [*OFFLINE, sys.executable, "-c", INSIDE, python, data],
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert (done.stdout, done.stderr) == ("True True 200\n[]\n", "")
