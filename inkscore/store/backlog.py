"""Where the loop's thread and the saver's meet."""

import threading
from collections import deque
from collections.abc import Callable

from inkscore.store.errors import NotSaved
from inkscore.store.ledger import Ledger


class Backlog:
    """Work that the ledger is owed. `with backlog as ledger` does it, and keeps other threads out.

    Nobody waits for the disk while inside.
    """

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._lock = threading.Lock()
        self._work: deque[Callable[[], None]] = deque()
        self.changes = 0  # ever made. It rises after the work is queued, so it never runs ahead.
        self._fault = ""

    def add(self, work: Callable[[], None]) -> None:
        self._work.append(work)
        self.changes += 1

    def check(self) -> None:
        """After a bug in the work the ledger lacks a change, and must not pass for saved."""
        if self._fault:
            raise NotSaved(f"inkscore has a fault: {self._fault}.")

    def __enter__(self) -> Ledger:
        self._lock.acquire()
        try:
            while self._work:
                self._work.popleft()()
        except BaseException as error:
            self._fault = repr(error)
            self._lock.release()
            raise
        return self._ledger

    def __exit__(self, *_: object) -> None:
        self._lock.release()
