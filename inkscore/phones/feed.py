"""Hands the latest page to every phone that is listening, as server-sent events."""

import json
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial

from inkscore.phones import pages
from inkscore.phones.look_ups import LookedUp, LookUps
from inkscore.phones.parts import Location
from inkscore.phones.snapshot import Snapshot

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
    def __init__(self, snapshot: Snapshot, look_ups: LookUps) -> None:
        self.snapshot, self._look_ups = snapshot, look_ups
        self._streams: list[_Stream] = []
        self._last_words: bytes | None = None
        self._lock = threading.Lock()
        # Workers are served one at a time, so the loop never competes with a crowd for the interpreter.
        self._turn = threading.Lock()
        # glibc keeps freed blocks for the thread that freed them: 200 KB for each one that draws pages.
        self._drawer = ThreadPoolExecutor(1, "table-pages")
        self._drawn_from, self._drawn = snapshot, dict[tuple[str, Location], bytes]()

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
        with self._turn:
            self._drawer.shutdown()

    def page(self, phone: str, location: Location, notice: str = "") -> str:
        looked_up = self._look_ups.get(self.snapshot.facts, location, afresh=True)
        with self._turn:
            if looked_up:  # An earlier game may have been corrected, which makes no new snapshot.
                self._drawn = {}
            return self._draw(self.snapshot, phone, location, looked_up, notice)

    def _draw(
        self, snapshot: Snapshot, phone: str, location: Location, looked_up: LookedUp, notice: str = ""
    ) -> str:
        draw = partial(pages.page, snapshot, phone, location, looked_up, notice)
        # A request may outlive its table, and with it the thread that draws.
        return draw() if self._last_words is not None else self._drawer.submit(draw).result()

    def events(self, phone: str, location: Location, has_left: Callable[[], bool]) -> Iterator[bytes]:
        stream, shown = self._admit(_Stream(phone, has_left)), None
        try:
            while stream.last_words is None:
                if self.snapshot is shown:
                    yield _event("beat")
                else:
                    shown = self.snapshot
                    looked_up = self._look_ups.get(shown.facts, location)
                    with self._turn:
                        yield self._page_event(shown, phone, location, looked_up)
                stream.woken.wait(HEARTBEAT_SECONDS)
                stream.woken.clear()
            yield stream.last_words
        finally:
            with self._lock:
                self._streams.remove(stream)

    def _page_event(self, snapshot: Snapshot, phone: str, location: Location, looked_up: LookedUp) -> bytes:
        """Drawn once for each seat, and once for all who watch."""
        if self._drawn_from is not snapshot or len(self._drawn) >= _PAGES_AT_HAND:
            self._drawn_from, self._drawn = snapshot, {}
        key = snapshot.table.seat_of(phone), location
        if key not in self._drawn:
            self._drawn[key] = _event("page", self._draw(snapshot, phone, location, looked_up))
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
