"""Everything that is kept, and the one way in to it."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Self

from inkscore.games.errors import Refused
from inkscore.store.contents import Contents
from inkscore.store.disk.disk import Disk
from inkscore.store.disk.folder import Folder, Found, find_save
from inkscore.store.disk.saver import Callback, Saver, reason_for
from inkscore.store.errors import Damaged, NewerSave, NotSaved
from inkscore.store.tables import Tables


class Store(Contents):
    """`Contents` with a disk behind them. Make one with `open` or `read_only`."""

    def __init__(self, folder: Folder, found: Found, on_status: Callable[[], None]) -> None:
        super().__init__(found.tables)
        self._disk = Disk(folder, found, self._backlog)
        self._saver = Saver(self._disk, self._backlog, on_status)
        self._on_status = on_status
        if found.notice:
            self.notices.insert(0, found.notice)

    @classmethod
    def open(
        cls, folder: Path, on_status: Callable[[], None] = lambda: None, *, checks_later: bool = False
    ) -> Self:
        """Raises AlreadyRunning or NewerSave.

        `on_status` is called from any thread as `problem` changes, and once an index has been mended.
        A caller that `checks_later` does the `index_checks` itself, when it has time.
        """
        place, found, problem = Folder(folder), None, None
        try:
            place.claim()
            found = find_save(folder)
            place.check_writable()
        except OSError as error:
            problem = reason_for(error)
        except Refused:
            place.release()
            raise
        try:
            store = cls(place, found or Found(None, Tables()), on_status)
        except NewerSave:
            place.release()
            raise
        store._saver.problem = problem
        if not checks_later:
            store.check_indexes()
        return store

    @classmethod
    def read_only(cls, folder: Path) -> Self:
        """The save as of its latest commit, whoever is writing it. A backup never stands in for it."""
        try:
            found = find_save(folder)
        except FileNotFoundError:
            found = Found(None, Tables())
        except OSError as error:
            raise Refused(f"{folder}: {error.strerror}.") from None
        if found.damaged:
            found.tables.close()
            path = found.damaged[0].database
            trouble = "damaged. Keep it, and start" if path.exists() else "missing. Put it back, or start"
            raise Damaged(f"{path} is {trouble} inkscore to carry on.")
        store = cls(Folder(folder, read_only=True), found, lambda: None)
        store.check_indexes()
        return store

    def _indexes_were_mended(self) -> None:
        super()._indexes_were_mended()
        self._disk.is_damaged = True
        self._on_status()

    @property
    def problem(self) -> str | None:
        """Why saving is failing, as a sentence."""
        return self._saver.problem

    @property
    def unsaved(self) -> bool:
        return self._saver.unsaved

    @property
    def saving(self) -> bool:
        """Whether the disk is being written. Waiting to try again after a failure does not count."""
        return self._saver.saving

    @property
    def needs_room(self) -> bool:
        return self._disk.crowded or self._disk.is_damaged or self._disk.stranger is not None

    def save(self) -> None:
        """Start a commit and return. Changes made while one is under way share the next."""
        self._saver.save()

    def when_saved(self, callback: Callback) -> None:
        """Calls back, from any thread, with None once all changes so far are on disk, or with why not."""
        self._saver.when_saved(callback)

    def wait_saved(self) -> None:
        if reason := self._wait(make_room=False):
            raise NotSaved(f"Not saved. {reason}")

    def make_room(self) -> None:
        """Copy everything into a new pair of files. It blocks meanwhile, and may leave a notice."""
        if stranger := self._disk.stranger:
            from inkscore.store.disk.recovery import take_in

            if notice := take_in(self, stranger):
                self.notices.append(notice)
                self._disk.taken_in = stranger
        self._wait(make_room=stranger is None)

    def _wait(self, make_room: bool) -> str | None:
        done = threading.Event()
        reasons = []

        def answer(reason: str | None) -> None:
            reasons.append(reason)
            done.set()

        self._saver.when_saved(answer, make_room=make_room)
        done.wait()
        return reasons[0]

    def close(self) -> None:
        """Makes a last attempt to save. To know that it worked, call `wait_saved` first."""
        if self.unsaved and self._wait(make_room=False) and self._disk.stranger:
            self.make_room()
        self._saver.close()
        self._disk.close()
        self._table.tables.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
