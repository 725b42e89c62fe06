"""The data folder: who may write in it, and which of its pairs is the save."""

import errno
import os
import sqlite3
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from inkscore.drivers.storage import NoLocks, Unfit, check_numbers, flush, flush_folder, refusal_as
from inkscore.games.errors import Refused
from inkscore.store.disk.pair import Pair, primary_code
from inkscore.store.errors import AlreadyRunning, Damaged, NotSaved
from inkscore.store.tables import Tables
from inkscore.wording import Words, formatted, phrase
from inkscore.wording.formats import listed


class Folder:
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        self._read_only = read_only
        # Locking the folder itself needs no file on FAT. Windows can't do that.
        self._locked = path / "lock" if sys.platform == "win32" else path
        self._descriptor: int | None = None
        self._existed = False

    def claim(self) -> bool:
        """Takes the right to write here, which ends with the process. True if it was ours already."""
        if self._read_only:
            raise NotSaved(phrase("The save is open for reading only."))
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
                with refusal_as(NoLocks):
                    fcntl.flock(self._descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            taken = self._descriptor is not None and error.errno in (errno.EAGAIN, errno.EACCES)
            self.release()
            if taken:
                raise AlreadyRunning(
                    phrase("inkscore is already running on {folder}.", folder=str(self.path))
                ) from None
            raise
        self._existed = True
        return False

    def check_writable(self) -> None:
        if not os.access(self.path, os.W_OK):
            raise OSError(errno.EROFS, os.strerror(errno.EROFS))
        check_numbers(self.path)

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
    """Returns the pairs, the highest number first. Either file is enough to take a number."""
    names = (name.removesuffix("-journal") for name in os.listdir(folder))
    numbers = {name[7:-3] for name in names if name.startswith("scores-") and name.endswith(".db")}
    return sorted((Pair(folder, int(text)) for text in numbers if text.isdecimal()), reverse=True)


def pair_at(database: Path) -> Pair:
    return Pair(database.parent, int(database.stem.removeprefix("scores-")))


class Found(NamedTuple):
    pair: Pair | None  # the highest that can be read
    tables: Tables
    damaged: tuple[Pair, ...] = ()  # the higher ones

    @property
    def notice(self) -> Words | None:
        if not self.damaged:
            return None
        source = phrase("an empty list")
        if self.pair:
            source = phrase("the backup, {file}", file=self.pair.database.name)
        names = tuple(pair.database.name for pair in self.damaged if pair.database.exists())
        if not names:
            return phrase(
                "The save, {file}, is missing, so inkscore continues from {source}.",
                file=str(self.damaged[0].database),
                source=source,
            )
        return phrase(
            "The save is damaged and can't be read, so inkscore continues from {source}. "
            "Keep {files} in {folder}: nothing there was overwritten.",
            source=source,
            files=formatted(listed, names),
            folder=str(self.damaged[0].folder),
        )


def find_for_writing(folder: Folder) -> tuple[Found, OSError | None]:
    """Claims the folder and finds its save. Play can begin without either, so an OSError is returned."""
    found = None
    try:
        folder.claim()
        found = find_save(folder.path)
        folder.check_writable()
    except OSError as error:
        return found or Found(None, Tables()), error
    return found, None


def find_for_reading(folder: Path) -> Found:
    """Finds the current save for the command line, and never lets a backup stand in for it."""
    try:
        found = find_save(folder)
    except FileNotFoundError:
        return Found(None, Tables())
    except OSError as error:
        raise Refused(f"{folder}: {error.strerror}.") from None
    if found.damaged:
        found.tables.close()
        path = found.damaged[0].database
        trouble = "damaged. Keep it, and start" if path.exists() else "missing. Put it back, or start"
        raise Damaged(f"{path} is {trouble} inkscore to carry on.")
    return found


def find_save(folder: Path) -> Found:
    damaged: list[Pair] = []
    for pair in pairs_in(folder):
        if pair.is_unfinished() or not (pair.database.exists() or pair.journal.exists()):
            continue
        try:
            return Found(pair, pair.load(), tuple(damaged))
        except Unfit:
            raise
        except (Damaged, OSError, sqlite3.DatabaseError, TypeError, ValueError) as error:
            if primary_code(error) == sqlite3.SQLITE_BUSY:
                raise AlreadyRunning(
                    phrase("Another program is using {file}.", file=str(pair.database))
                ) from None
            damaged.append(pair)
    return Found(None, Tables(), tuple(damaged))
