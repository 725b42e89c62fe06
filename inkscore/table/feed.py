"""Hands the latest page to every phone that is listening, as server-sent events."""

import json
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from inkscore.table import pages
from inkscore.table.snapshot import Snapshot
from inkscore.table.views import Place

MAX_STREAMS = 48
STREAMS_A_PHONE = 2  # a browser has six connections for all of its tabs
HEARTBEAT_SECONDS = 25
_PAGES_AT_HAND = 64


@dataclass(eq=False)
class _Stream:
    phone: str
    has_left: Callable[[], bool]
    woken: threading.Event = field(default_factory=threading.Event)
    last_words: bytes | None = None

    def end(self, last_words: bytes = b"") -> None:
        self.last_words = last_words
        self.woken.set()


def _event(name: str, text: str = "") -> bytes:
    return f"event: {name}\ndata: {json.dumps(text)}\n\n".encode()


class Feed:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._streams: list[_Stream] = []
        self._last_words: bytes | None = None
        self._lock = threading.Lock()
        # Workers are served one at a time, so the loop never competes with a crowd for the interpreter.
        self._turn = threading.Lock()
        # glibc keeps freed blocks for the thread that freed them: 200 KB for each one that draws pages.
        self._drawer = ThreadPoolExecutor(1, "table-pages")
        self._drawn_from, self._drawn = snapshot, dict[tuple[str, Place], bytes]()

    def publish(self, snapshot: Snapshot, wake: bool) -> None:
        with self._lock:
            if snapshot.version >= self.snapshot.version:
                self.snapshot = snapshot
            if wake:
                for stream in self._streams:
                    stream.woken.set()

    def close(self, for_good: bool) -> None:
        with self._lock:
            self._last_words = _event("closed", pages.closed()) if for_good else b""
            for stream in self._streams:
                stream.end(self._last_words)

    def stop_drawing(self) -> None:
        """Once no worker is left to ask for a page."""
        self._drawer.shutdown()

    def page(self, phone: str, place: Place, notice: str = "") -> str:
        with self._turn:
            return self._drawer.submit(pages.page, self.snapshot, phone, place, notice).result()

    def events(self, phone: str, place: Place, has_left: Callable[[], bool]) -> Iterator[bytes]:
        stream, shown = self._admit(_Stream(phone, has_left)), None
        try:
            while stream.last_words is None:
                with self._turn:
                    snapshot = self.snapshot
                    yield _event("beat") if snapshot is shown else self._page_event(snapshot, phone, place)
                shown = snapshot
                stream.woken.wait(HEARTBEAT_SECONDS)
                stream.woken.clear()
            yield stream.last_words
        finally:
            with self._lock:
                self._streams.remove(stream)

    def _page_event(self, snapshot: Snapshot, phone: str, place: Place) -> bytes:
        """Drawn once for each seat, and once for all who watch."""
        if self._drawn_from is not snapshot or len(self._drawn) >= _PAGES_AT_HAND:
            self._drawn_from, self._drawn = snapshot, {}
        key = snapshot.table.seat_of(phone), place
        if key not in self._drawn:
            self._drawn[key] = _event(
                "page", self._drawer.submit(pages.page, snapshot, phone, place).result()
            )
        return self._drawn[key]

    def _admit(self, new: _Stream) -> _Stream:
        """Each stream holds a worker. To make room, the oldest watcher's goes before any seat's."""
        with self._lock:
            for stream in self._streams:
                if stream.has_left():
                    stream.end()
            live = [stream for stream in self._streams if stream.last_words is None]
            own = [stream for stream in live if stream.phone == new.phone]
            if len(own) >= STREAMS_A_PHONE:
                own[0].end(_event("rest"))
            elif len(live) >= MAX_STREAMS:
                min(live, key=lambda stream: bool(self.snapshot.table.seat_of(stream.phone))).end(
                    _event("rest")
                )
            new.last_words = self._last_words
            self._streams.append(new)
        return new
