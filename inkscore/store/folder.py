"""The data folder: who may write in it, and which of its pairs is the save."""

import os
import sqlite3
import sys
from pathlib import Path
from typing import NamedTuple

from inkscore.store.errors import AlreadyRunning, Damaged
from inkscore.store.ledger import Ledger
from inkscore.store.pair import Pair, flush_folder
from inkscore.store.tables import Tables


class Claim:
    """The right to write in a folder. The system ends it with the process, however that ends."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "lock" if sys.platform == "win32" else folder
        try:
            if sys.platform == "win32":
                import msvcrt

                self._descriptor = os.open(self._path, os.O_CREAT | os.O_RDWR)
                msvcrt.locking(self._descriptor, msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                self._descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
                fcntl.flock(self._descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            if not hasattr(self, "_descriptor"):
                raise
            self.release()
            raise AlreadyRunning(f"inkscore is already running on {folder}.") from None

    def is_in_place(self) -> bool:
        try:
            return os.path.samestat(os.fstat(self._descriptor), self._path.stat())
        except OSError:
            return False

    def release(self) -> None:
        os.close(self._descriptor)


def make_folder(folder: Path) -> None:
    if not folder.exists():
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        flush_folder(folder)
        flush_folder(folder.parent)


def pairs_in(folder: Path) -> list[Pair]:
    """The highest number first. Either file is enough to take a number."""
    names = (name.removesuffix("-journal") for name in os.listdir(folder))
    numbers = {name[7:-3] for name in names if name.startswith("scores-") and name.endswith(".db")}
    return sorted((Pair(folder, int(each)) for each in numbers if each.isdecimal()), reverse=True)


class Found(NamedTuple):
    pair: Pair | None  # the highest that can be read
    tables: Tables
    damaged: tuple[Pair, ...] = ()  # the higher ones

    @property
    def notice(self) -> str | None:
        if not self.damaged:
            return None
        names = " and ".join(each.database.name for each in self.damaged)
        source = f"the backup, {self.pair.database.name}" if self.pair else "an empty list"
        return (
            f"The save is damaged and can't be read, so inkscore continues from {source}. "
            f"Keep {names} in {self.damaged[0].folder}: nothing there was overwritten."
        )


def find_save(folder: Path) -> Found:
    damaged: list[Pair] = []
    for pair in pairs_in(folder):
        if not pair.database.exists() or pair.is_unfinished():
            continue
        try:
            tables = pair.load()
            ledger = Ledger(tables)
            ledger.settings()
            for entry in ledger.shelf():
                ledger.read(entry)
            return Found(pair, tables, tuple(damaged))
        except (Damaged, OSError, sqlite3.DatabaseError) as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
                raise AlreadyRunning(f"Another program is using {pair.database}.") from None
            damaged.append(pair)
    return Found(None, Tables(), tuple(damaged))
