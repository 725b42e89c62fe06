"""Runs inside the emulated machine: real file systems fill up, turn read-only and go away."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from inkscore.store.errors import NotSaved
from inkscore.store.library import Library
from tests.store.saves import add_bulk, create, enter, everything, on_disk, open_score, sizes

DEVICE, FILE_SYSTEM = sys.argv[1:]
FOLDER, FILLER = Path("/mnt/inkscore"), Path("/mnt/filler")


def run(command):
    subprocess.run(command.split(), check=True)


def mount(options="rw"):
    run(f"mount -t {FILE_SYSTEM} -o {options} {DEVICE} /mnt")


def fill():
    with suppress(OSError), FILLER.open("ab", buffering=0) as file:
        while True:
            file.write(bytes(1 << 16))


def fails(library, reason):
    try:
        library.wait_saved()
    except NotSaved as error:
        assert reason in str(error), error
    else:
        raise AssertionError(f"saved although {reason}")


def recovers_unasked(library, case):
    while library.unsaved or library.problem:
        time.sleep(0.1)
    assert on_disk(FOLDER) == everything(library)
    print("passed:", FILE_SYSTEM, case)


def die_in_mid_commit():
    """Leaves a hot journal, and pages of the database that it must restore."""
    if os.fork() == 0:
        library = Library.open(FOLDER)
        library.save()
        library.wait_saved()
        library._disk._writer._database.executescript(
            "PRAGMA cache_size = 1; BEGIN; UPDATE parts SET items = zeroblob(length(items))"
        )
        os._exit(0)
    os.wait()
    assert any((FOLDER / max(sizes(FOLDER))).read_bytes()[:8])


mount()
FOLDER.mkdir()
fill()
with Library.open(FOLDER) as library:
    rummy = create(library)
    fails(library, "storage is full")
    assert not sizes(FOLDER)
    FILLER.unlink()
    recovers_unasked(library, "full at the first start")

    fill()
    enter(library, rummy, 1)
    library.wait_saved()
    add_bulk(library, 2_000_000)
    fails(library, "storage is full")
    run("date -s 2001-01-01")
    FILLER.unlink()
    recovers_unasked(library, "full, with the clock jumping back")

    run("umount -l /mnt")
    enter(library, rummy, 2)
    fails(library, "can't be found")
    assert not FOLDER.exists()
    run("date -s 2037-01-01")
    mount()
    recovers_unasked(library, "unmounted, with the clock jumping ahead")

    run("umount -l /mnt")
    enter(library, rummy, 3)
    fails(library, "can't be found")
    mount("ro")
    fails(library, "read-only")
    run("mount -o remount,rw /mnt")
    recovers_unasked(library, "read-only")

die_in_mid_commit()
before = sizes(FOLDER)
run("mount -o remount,ro /mnt")
with Library.open(FOLDER) as library:
    assert (library.opening_notice, open_score(library, rummy)) == (None, 3)
    assert "read-only" in library.problem
    enter(library, rummy, 4)
    fails(library, "read-only")
    run("mount -o remount,rw /mnt")
    recovers_unasked(library, "read-only at the start, after a cut commit")
assert sizes(FOLDER) == before
run("umount /mnt")
