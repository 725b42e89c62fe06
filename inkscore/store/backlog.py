"""The queue of changes between the loop's thread and the saver's."""

import threading
from collections import deque
from collections.abc import Callable

from inkscore.store.errors import NotSaved
from inkscore.store.record_table import RecordTable
from inkscore.wording import phrase

Work = Callable[[], object]


class Backlog:
    """Holds changes that the tables lack. `with backlog as table` makes them, and keeps other threads out.

    Nobody waits for the disk while inside.
    """

    def __init__(self, table: RecordTable) -> None:
        self._table = table
        self._lock = threading.RLock()
        self._work: deque[Work] = deque()
        self.changes = 0  # This counts a change only once its work is queued, so it never runs ahead.
        self.has_notes = False  # for which no commit has been asked yet
        self._fault = ""

    def add(self, *work: Work) -> None:
        """Queues one change, whose pieces are committed together."""
        self._work.extend(work)
        self.changes += 1

    def add_note(self, work: Work) -> None:
        """Queues work that counts as no change, since nothing is lost if it is never saved."""
        self._work.append(work)
        self.has_notes = True

    def check(self) -> None:
        """Raises NotSaved if queued work has failed, since the tables then lack a change."""
        if self._fault:
            raise NotSaved(phrase("inkscore has a fault: {detail}.", detail=self._fault))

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
