"""Where the loop's thread and the saver's meet."""

import threading
from collections import deque
from collections.abc import Callable

from inkscore.store.errors import NotSaved
from inkscore.store.record_table import RecordTable

Work = Callable[[], object]


class Backlog:
    """Work that the tables are owed. `with backlog as table` does it, and keeps other threads out.

    Nobody waits for the disk while inside.
    """

    def __init__(self, table: RecordTable) -> None:
        self._table = table
        self._lock = threading.Lock()
        self._work: deque[Work] = deque()
        self.changes = 0  # ever made. It rises after the work is queued, so it never runs ahead.
        self._fault = ""

    def add(self, *work: Work) -> None:
        """What is added together is committed together."""
        self._work.extend(work)
        self.changes += 1

    def check(self) -> None:
        """After a bug in the work the tables lack a change, and must not pass for saved."""
        if self._fault:
            raise NotSaved(f"inkscore has a fault: {self._fault}.")

    def __enter__(self) -> RecordTable:
        self._lock.acquire()
        try:
            while self._work:
                self._work.popleft()()
        except BaseException as error:
            self._fault = repr(error)
            self._lock.release()
            raise
        return self._table

    def __exit__(self, *_: object) -> None:
        self._lock.release()
