"""Runs inside the emulated machine: real file systems fill up, turn read-only and go away."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from inkscore.store.errors import NotSaved
from inkscore.store.store import Store
from tests.store.saves import add_bulk, create, enter, everything, on_disk, open_score, sizes, unpacked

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


def fails(store, reason):
    try:
        store.wait_saved()
    except NotSaved as error:
        assert reason in str(error), error
    else:
        raise AssertionError(f"saved although {reason}")


def recovers_unasked(store, case):
    deadline = time.monotonic() + 120
    while store.persistence.unsaved or store.persistence.problem:
        assert time.monotonic() < deadline, store.persistence.problem
        time.sleep(0.1)
    assert on_disk(FOLDER) == everything(store)
    print("passed:", FILE_SYSTEM, case)


def die_in_mid_commit():
    """Leaves a hot journal, and pages of the database that it must restore."""
    if os.fork() == 0:
        store = Store.open(FOLDER)
        store.save()
        store.wait_saved()
        store.persistence._disk._writer._database.executescript(
            "PRAGMA cache_size = 1; BEGIN; UPDATE parts SET items = zeroblob(length(items))"
        )
        os._exit(0)
    os.wait()
    assert any((FOLDER / max(sizes(FOLDER))).read_bytes()[:8])


mount()
FOLDER.mkdir()
fill()
with Store.open(FOLDER) as store:
    rummy = create(store)
    fails(store, "storage is full")
    assert not sizes(FOLDER)
    FILLER.unlink()
    recovers_unasked(store, "full at the first start")

    fill()
    enter(store, rummy, 1)
    store.wait_saved()
    add_bulk(store, 2_000_000)
    fails(store, "storage is full")
    run("date -s 2001-01-01")
    FILLER.unlink()
    recovers_unasked(store, "full, with the clock jumping back")

    run("umount -l /mnt")
    enter(store, rummy, 2)
    fails(store, "can't be found")
    assert not FOLDER.exists()
    run("date -s 2037-01-01")
    mount()
    recovers_unasked(store, "unmounted, with the clock jumping ahead")

    run("umount -l /mnt")
    enter(store, rummy, 3)
    fails(store, "can't be found")
    mount("ro")
    fails(store, "read-only")
    run("mount -o remount,rw /mnt")
    recovers_unasked(store, "read-only")

die_in_mid_commit()
before = sizes(FOLDER)
run("mount -o remount,ro /mnt")
with Store.open(FOLDER) as store:
    assert (store.take_notice(), open_score(store, rummy)) == (None, 3)
    assert "read-only" in str(store.persistence.problem)
    enter(store, rummy, 4)
    fails(store, "read-only")
    run("mount -o remount,rw /mnt")
    recovers_unasked(store, "read-only at the start, after a cut commit")
assert sizes(FOLDER) == before

run(f"rm -r {FOLDER}")  # The disk has no room for both.
FOLDER = unpacked("format-1-played", Path("/mnt/upgraded"))
run("mount -o remount,ro /mnt")
with Store.open(FOLDER) as store:
    assert (store.take_notice(), len(store.shelf())) == (None, 6)
    enter(store, store.shelf()[-1].id, 4)
    fails(store, "read-only")
    run("mount -o remount,rw /mnt")
    recovers_unasked(store, "read-only at the start, with a save of format 1")
run("umount /mnt")
