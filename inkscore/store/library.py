"""Everything that is kept, and the one way in to it."""

import os
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Self

from inkscore.store.contents import Contents
from inkscore.store.disk import Disk
from inkscore.store.errors import Damaged, NotSaved
from inkscore.store.folder import Claim, Found, find_save, make_folder
from inkscore.store.saver import Callback, Saver, reason_for
from inkscore.store.tables import Tables


class Library(Contents):
    """`Contents` with a disk behind them. Make one with `open` or `read_only`."""

    def __init__(self, found: Found) -> None:
        super().__init__(found.tables)
        self._saving: tuple[Saver, Disk] | None = None
        self.opening_notice = found.notice

    @classmethod
    def open(cls, folder: Path, on_status: Callable[[], None] = lambda: None) -> Self:
        """Raises AlreadyRunning or NewerSave. `on_status` is called from any thread as `problem` changes."""
        claim = problem = None
        try:
            make_folder(folder)
            claim = Claim(folder)
            found = find_save(folder)
            if not os.access(folder, os.W_OK):
                problem = "The storage is read-only."
        except OSError as error:
            found, problem = Found(None, Tables()), reason_for(error)
        except BaseException:
            if claim:
                claim.release()
            raise
        library = cls(found)
        disk = Disk(folder, claim, found, library._backlog)
        saver = Saver(disk, library._backlog, on_status)
        saver.problem = problem
        library._saving = saver, disk
        return library

    @classmethod
    def read_only(cls, folder: Path) -> Self:
        """The save as of its latest commit, whoever is writing it."""
        try:
            found = find_save(folder)
        except FileNotFoundError:
            found = Found(None, Tables())
        except OSError as error:
            raise Damaged(f"{folder}: {error.strerror}.") from None
        if found.damaged:
            found.tables.close()
            raise Damaged(f"{found.damaged[0].database} is damaged. Keep it, and start inkscore to carry on.")
        return cls(found)

    @property
    def problem(self) -> str | None:
        """Why saving is failing, as a sentence."""
        return self._saving[0].problem if self._saving else None

    @property
    def unsaved(self) -> bool:
        return self._saving[0].unsaved if self._saving else self._backlog.changes > 0

    @property
    def needs_room(self) -> bool:
        return self._saving is not None and self._saving[1].needs_room

    def save(self) -> None:
        """Start a commit and return. Changes made while one is under way share the next."""
        if self._saving:
            self._saving[0].save()

    def when_saved(self, callback: Callback) -> None:
        """Calls back, from any thread, with None once all changes so far are on disk, or with why not."""
        if self._saving:
            self._saving[0].when_saved(callback)
        else:
            callback("The save is open for reading only." if self.unsaved else None)

    def wait_saved(self) -> None:
        if reason := _wait_for(self.when_saved):
            raise NotSaved(f"Not saved. {reason}")

    def make_room(self) -> None:
        """Copy everything into a new pair of files. It blocks for as long as that takes."""
        if self._saving:
            saver = self._saving[0]
            _wait_for(lambda callback: saver.when_saved(callback, make_room=True))

    def close(self) -> None:
        """Makes a last attempt to save. To know that it worked, call `wait_saved` first."""
        if self._saving:
            self._saving[0].close()
        self._ledger.tables.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _wait_for(start: Callable[[Callback], None]) -> str | None:
    done = threading.Event()
    reasons = []

    def answer(reason: str | None) -> None:
        reasons.append(reason)
        done.set()

    start(answer)
    done.wait()
    return reasons[0]
