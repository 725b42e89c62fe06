"""The thread that waits for the disk, so that the loop never has to."""

import errno
import sqlite3
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from inkscore.drivers.storage import NoFolderSyncs, NoLocks, UnsteadyNumbers
from inkscore.games.errors import Refused
from inkscore.store.backlog import Backlog
from inkscore.store.disk.disk import Disk
from inkscore.store.disk.folder import Folder, Found, pair_at
from inkscore.store.disk.pair import primary_code
from inkscore.store.persistence import Callback
from inkscore.wording import Words, phrase

RETRY_SECONDS = 2.0


def _reason_for(error: Exception) -> Words:
    """Gives the cause of a failed save, in a player's words."""
    if isinstance(error, Refused):
        return error.words
    if isinstance(error, NoLocks):
        return phrase("This storage can't lock files, so saving here isn't safe.")
    if isinstance(error, NoFolderSyncs):
        return phrase("This storage can't sync folders, so saving here isn't safe.")
    if isinstance(error, UnsteadyNumbers):
        return phrase("This storage keeps renumbering its files, so saving here isn't safe.")
    number = getattr(error, "errno", None)
    code = primary_code(error)
    if number in (errno.ENOSPC, errno.EDQUOT) or code == sqlite3.SQLITE_FULL:
        return phrase("The storage is full.")
    if number in (errno.EROFS, errno.EACCES, errno.EPERM) or code == sqlite3.SQLITE_READONLY:
        return phrase("The storage is read-only.")
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return phrase("The storage can't be found.")
    if code == sqlite3.SQLITE_BUSY:
        return phrase("Another program is using the save.")
    return phrase("The storage failed: {detail}.", detail=getattr(error, "strerror", None) or str(error))


class Saver:
    """Implements `Persistence` on a folder."""

    def __init__(
        self,
        folder: Folder,
        found: Found,
        backlog: Backlog,
        on_status: Callable[[], None],
        error: OSError | None = None,
    ) -> None:
        self._disk = Disk(folder, found, backlog)
        self._backlog = backlog
        self._on_status = on_status
        self._signal = threading.Condition()
        self._thread: threading.Thread | None = None
        self._asked = self._busy = self._closing = self._room_asked = False
        self._waiting: list[tuple[int, Callback]] = []
        self._saved = 0
        self.problem = _reason_for(error) if error else None

    @property
    def unsaved(self) -> bool:
        return self._saved != self._backlog.changes

    @property
    def saving(self) -> bool:
        with self._signal:
            return self._asked or self._busy

    @property
    def needs_room(self) -> bool:
        return self._disk.crowded or self._disk.is_damaged or self.other_save is not None

    @property
    def other_save(self) -> Path | None:
        pair = self._disk.other_save
        return pair and pair.database

    def mark_damaged(self) -> None:
        self._disk.is_damaged = True
        self._on_status()

    def mark_merged(self, other_save: Path) -> None:
        self._disk.merged_save = pair_at(other_save)

    def save(self) -> None:
        # The first call also prepares the files, so that the first digit need not.
        if self.unsaved or self._backlog.has_notes or not self._thread:
            self._backlog.has_notes = False
            self._ask()

    def _ask(self) -> None:
        with self._signal:
            self._asked = True
            self._signal.notify()
            if not self._thread:
                self._thread = threading.Thread(target=self._run, name="saver", daemon=True)
                self._thread.start()

    def when_saved(self, callback: Callback, *, make_room: bool = False) -> None:
        with self._signal:
            if not self._closing and (self.unsaved or self._busy or self._asked or self.problem or make_room):
                self._room_asked |= make_room
                self._waiting.append((self._backlog.changes, callback))
                self._ask()
                return
        callback(phrase("The save is closed.") if self.unsaved else None)

    def wait(self, *, make_room: bool = False) -> Words | None:
        from queue import SimpleQueue  # The first frame waits for no save, so it is not imported for it.

        reasons: SimpleQueue[Words | None] = SimpleQueue()
        self.when_saved(reasons.put, make_room=make_room)
        return reasons.get()

    def _run(self) -> None:
        while True:
            with self._signal:
                self._busy = False
                pause = RETRY_SECONDS if self.problem else None
                self._signal.wait_for(lambda: self._asked or self._closing, pause)
                if self._closing and not self._asked:
                    return
                waiting, make_room = self._waiting, self._room_asked
                self._waiting, self._room_asked, self._asked, self._busy = [], False, False, True
            self._attempt(make_room)
            for changes, callback in waiting:
                _tell(callback, self.problem if changes > self._saved else None)

    def _attempt(self, make_room: bool) -> None:
        changes, before = self._backlog.changes, self.problem
        try:
            (self._disk.make_room if make_room else self._disk.save)()
        except Exception as error:  # Whatever it is, the player must learn that nothing was saved.
            self.problem = _reason_for(error)
        else:
            self._saved, self.problem = changes, None
        if self.problem != before:
            _tell(self._on_status)

    def close(self) -> None:
        with self._signal:
            self._closing = True
            self._signal.notify()
        if self._thread:
            self._thread.join()
        self._disk.close()


def _tell(listener: Callable[..., None], *news: Words | None) -> None:
    try:
        listener(*news)
    except Exception as error:  # A listener's fault must not end the saving.
        sys.excepthook(type(error), error, error.__traceback__)
