"""What the store needs from whatever keeps its tables. `disk.saver.Saver` keeps them in a pair of files."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from inkscore.wording import Words

Callback = Callable[[Words | None], None]


class Persistence(Protocol):
    problem: Words | None  # why saving is failing

    @property
    def unsaved(self) -> bool: ...

    @property
    def saving(self) -> bool:
        """Is true while the disk is being written. Waiting to try again does not count."""

    @property
    def needs_room(self) -> bool: ...

    @property
    def other_save(self) -> Path | None:
        """Names a save that has appeared, and blocks saving until it has been merged."""

    def save(self) -> None:
        """Starts a commit and returns. Changes made while one is under way share the next."""

    def when_saved(self, callback: Callback) -> None:
        """Calls back, from any thread, with None once all changes so far are kept, or with why not."""

    def wait(self, *, make_room: bool = False) -> Words | None:
        """Waits until all changes so far are kept, or returns why they can't be."""

    def mark_damaged(self) -> None:
        """Notes that the kept copy has a fault which memory no longer has."""

    def mark_merged(self, other_save: Path) -> None:
        """Notes that memory now holds everything in that save."""

    def close(self) -> None:
        """Waits for a commit that is under way, and lets go of the storage."""


class MemoryOnly:
    """Keeps nothing, for a store that is only read or is thrown away."""

    problem: Words | None = None
    other_save = None
    unsaved = saving = needs_room = False

    def when_saved(self, callback: Callback) -> None:
        callback(None)

    def _ignore(self, *_: object, **__: object) -> None:
        pass

    save = wait = mark_damaged = mark_merged = close = _ignore
