"""The data folder: who may write in it, and which of its pairs is the save."""

import errno
import os
import sqlite3
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from inkscore.drivers.storage import flush, flush_folder
from inkscore.store.disk.pair import Pair, primary_code
from inkscore.store.errors import AlreadyRunning, Damaged, NotSaved
from inkscore.store.tables import Tables


class Folder:
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        self._read_only = read_only
        # Locking the folder itself needs no file on FAT. Windows can't do that.
        self._locked = path / "lock" if sys.platform == "win32" else path
        self._descriptor: int | None = None
        self._existed = False

    def claim(self) -> bool:
        """Take the right to write here, which ends with the process. True if it was ours already."""
        if self._read_only:
            raise NotSaved("The save is open for reading only.")
        with suppress(OSError):
            if self._descriptor is not None and os.path.samestat(
                os.fstat(self._descriptor), self._locked.stat()
            ):
                return True
        self.release()
        # A folder that has gone is waited for. Made anew, it could lie under a card that is unmounted.
        if not self._existed:
            make_folder(self.path)
        try:
            if sys.platform == "win32":
                import msvcrt

                self._descriptor = os.open(self._locked, os.O_CREAT | os.O_RDWR)
                msvcrt.locking(self._descriptor, msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                self._descriptor = os.open(self._locked, os.O_RDONLY | os.O_DIRECTORY)
                fcntl.flock(self._descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            taken = self._descriptor is not None and error.errno in (errno.EAGAIN, errno.EACCES)
            self.release()
            if taken:
                raise AlreadyRunning(f"inkscore is already running on {self.path}.") from None
            raise
        self._existed = True
        return False

    def check_writable(self) -> None:
        if not os.access(self.path, os.W_OK):
            raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    def release(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None


def make_folder(folder: Path) -> None:
    if not folder.exists():
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        # On FAT, flushing either folder could write the new name ahead of what it points to. Flushing a
        # file inside writes the folder's cluster and first entries, and leaves its name for later.
        with open(folder / "NEW", "wb") as file:
            os.utime(file.name)
            flush(file.fileno())
        (folder / "NEW").unlink(missing_ok=True)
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
        source = f"the backup, {self.pair.database.name}" if self.pair else "an empty list"
        names = " and ".join(each.database.name for each in self.damaged if each.database.exists())
        if not names:
            return f"The save, {self.damaged[0].database}, is missing, so inkscore continues from {source}."
        return (
            f"The save is damaged and can't be read, so inkscore continues from {source}. "
            f"Keep {names} in {self.damaged[0].folder}: nothing there was overwritten."
        )


def find_save(folder: Path) -> Found:
    damaged: list[Pair] = []
    for pair in pairs_in(folder):
        if pair.is_unfinished() or not (pair.database.exists() or pair.journal.exists()):
            continue
        try:
            return Found(pair, pair.load(), tuple(damaged))
        except (Damaged, OSError, sqlite3.DatabaseError, TypeError, ValueError) as error:
            if primary_code(error) == sqlite3.SQLITE_BUSY:
                raise AlreadyRunning(f"Another program is using {pair.database}.") from None
            damaged.append(pair)
    return Found(None, Tables(), tuple(damaged))
