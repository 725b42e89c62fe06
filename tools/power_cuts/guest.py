"""Runs inside the emulated machine, on one disk after another."""

import mmap
import os
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from inkscore.store.pair import Pair, Writer, flush_folder
from tools.power_cuts import evening


@contextmanager
def mounted(device: str, file_system: str) -> Iterator[Path]:
    subprocess.run(["mount", "-t", file_system, device, "/mnt"], check=True)
    yield Path("/mnt") / evening.FOLDER
    subprocess.run(["umount", "/mnt"], check=True)


def without_flushes() -> None:
    """A control: commits that don't wait for the disk."""
    connect = Pair._connect

    def careless(pair: Pair) -> sqlite3.Connection:
        database = connect(pair)
        database.execute("PRAGMA synchronous = OFF")
        return database

    Pair._connect = careless


def with_sqlite_defaults() -> None:
    """A control: a database that grows, and a journal that comes and goes."""

    def create(pair: Pair, image: bytes, size: int) -> None:
        with pair.database.open("wb", buffering=0) as file:
            file.write(image)
            os.fsync(file.fileno())
        flush_folder(pair.folder)

    Pair.create = create
    Pair._connect = lambda pair: sqlite3.connect(pair.database, isolation_level=None, check_same_thread=False)
    Pair.has_fixed_size = lambda _: True
    Writer._marks = lambda _: ()


def record(device: str, file_system: str, control: str, seed: str, rounds: str) -> None:
    """Acknowledgements go to the disk's last sector, past the file system, so they are logged in order."""
    if control != "none":
        {"no-flushes": without_flushes, "defaults": with_sqlite_defaults}[control]()
    disk, sector, changes = os.open(device, os.O_RDWR | os.O_DIRECT), mmap.mmap(-1, 512), []
    last = os.lseek(disk, -len(sector), os.SEEK_END)

    def acknowledge() -> None:
        sector[:8] = len(changes).to_bytes(8)
        os.pwrite(disk, sector, last)

    with mounted(device, file_system) as folder:
        evening.play(folder, int(seed), int(rounds), lambda _: changes.append(1), acknowledge)


def restart(*disks: str) -> None:
    for disk in disks:
        with mounted(*disk.split(":")) as folder:
            print("restarted", disk, *evening.carry_on(folder))


if __name__ == "__main__":
    {"record": record, "restart": restart}[sys.argv[1]](*sys.argv[2:])
