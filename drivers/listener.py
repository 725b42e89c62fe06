"""Hears an input all the time, so that a pen's points are not lost while the app paints or saves.

The kernel keeps a fraction of a second of them for an event node, and AppLoad's socket 278.
"""

import sys
import threading
from collections import deque

from inkscore.drivers.protocols import Event, Input
from inkscore.drivers.waiting import Waiter

# A socket gives one packet a call, and after each call this thread waits its turn for the interpreter.
# At the usual 5 ms a turn, it would fall behind a pen.
_TURN_SECONDS = 0.0005


class Listener:
    """An input that reads another on a thread, from the first `wait` on."""

    def __init__(self, source: Input) -> None:
        self._source = source
        self._heard: deque[Event] = deque()
        self._failure: Exception | None = None
        self._closed = False
        self._waiter = Waiter()
        self._thread = threading.Thread(target=self._listen, name="listener", daemon=True)

    def wait(self, timeout: float | None) -> list[Event]:
        if self._thread.ident is None:
            sys.setswitchinterval(_TURN_SECONDS)
            self._thread.start()
        self._waiter.wait((), 0 if self._failure else timeout)
        # What was heard before a failure counts first, and the next wait fails.
        if self._failure and not self._heard:
            raise self._failure
        return [self._heard.popleft() for _ in range(len(self._heard))]

    def interrupt(self) -> None:
        self._waiter.interrupt()

    def close(self) -> None:
        self._closed = True
        self._source.interrupt()
        if self._thread.is_alive():
            self._thread.join()
        self._source.close()
        self._waiter.close()

    def _listen(self) -> None:
        try:
            while not self._closed:
                if events := self._source.wait(None):
                    self._heard.extend(events)
                    self._waiter.interrupt()
        except Exception as problem:
            self._failure = problem
            self._waiter.interrupt()
