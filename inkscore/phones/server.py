"""Waitress, in threads beside the loop.

One thread reads and writes every connection without blocking, and only a whole request gets a worker.
The three subclasses reach into Waitress where it has no setting that keeps a promise to the phones.
"""

import copy
import ctypes
import logging
import socket
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from typing import Any

from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.channel import ClientDisconnected, HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import TcpWSGIServer

from inkscore.phones.gate import MAX_BODY, Gate

MAX_CONNECTIONS = 160
MAX_UNSENT = 64 * 1024  # for one connection, in the kernel and again in the app
_MAX_WORKERS = 84  # one for each of 48 live pages, and thirty seats can wait for the disk at once
_STACK_BYTES = 1 << 20  # the usual 8 MB each would take a sixth of a 32-bit address space
_CLOSING_SECONDS = 5  # for the replies that are under way
_M_ARENA_MAX = -8


class _Parser(HTTPRequestParser):
    """Holds a body to the limit of the site that it is for, before any of it is read.

    `max_request_body_size` is one limit for the port, and WSGI sees a request only once it is all stored.
    """

    path: str

    def __init__(self, limits: Adjustments, gate: Gate) -> None:
        super().__init__(copy.copy(limits))
        self._gate = gate

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        self.adj.max_request_body_size = self._gate.max_body(self.path) + 1


class _Channel(HTTPChannel):
    """Bounds what a connection has yet to send.

    `outbuf_high_watermark` would block the worker for as long as the phone does not read, and WSGI can
    neither see what is unsent nor hang up.
    """

    server: "_Listener"

    def parser_class(self, limits: Adjustments) -> _Parser:  # type: ignore[override]
        return _Parser(limits, self.server.gate)

    def service(self) -> None:
        """Hangs up after one reply if more requests were sent ahead, as unread replies would pile up."""
        if len(self.requests) > 1:
            first = self.requests[0]
            first.headers = {**first.headers, "CONNECTION": "close"}
        super().service()

    def write_soon(self, data: bytes) -> int:
        """Cuts off a phone that has stopped reading. When it is back, it asks for the latest page."""
        if self.total_outbufs_len > MAX_UNSENT:
            with self.outbuf_lock, suppress(OSError):
                if self.connected and self.socket:
                    self.socket.shutdown(socket.SHUT_RDWR)
            raise ClientDisconnected
        # A new buffer for each page, or a stream would keep all that it has sent until it ends.
        self.current_outbuf_count = self.adj.outbuf_high_watermark
        return super().write_soon(data)


class _Workers:
    """Runs requests on threads that last only while there is work, since each one holds memory.

    Waitress's own pool starts all of its `threads` at once, and keeps them.
    """

    def __init__(self) -> None:
        self._lock, self._most = threading.Lock(), _MAX_WORKERS
        self._threads: set[threading.Thread] = set()
        self._waiting: deque[HTTPChannel] = deque()

    def add_task(self, channel: HTTPChannel) -> None:
        """Waitress calls this with a connection whose request has arrived whole."""
        with self._lock:
            self._waiting.append(channel)
            if len(self._threads) < self._most:
                thread = threading.Thread(target=self._work, name="worker", daemon=True)
                usual = threading.stack_size(_STACK_BYTES)
                try:
                    thread.start()
                finally:
                    threading.stack_size(usual)
                self._threads.add(thread)

    def _work(self) -> None:
        while channel := self._next():
            try:
                channel.service()
            except Exception:
                logging.getLogger("waitress").exception("A request failed")

    def _next(self) -> HTTPChannel | None:
        with self._lock:
            if self._waiting and self._most:
                return self._waiting.popleft()
            self._threads.remove(threading.current_thread())
            return None

    def close(self) -> None:
        with self._lock:
            self._most, threads = 0, tuple(self._threads)
        deadline = time.monotonic() + _CLOSING_SECONDS
        for thread in threads:
            thread.join(deadline - time.monotonic())


class _Listener(TcpWSGIServer):
    """Closes the longest idle connection when full, so that stalled ones cannot keep phones out.

    `connection_limit` only stops accepting, and a byte now and then puts off `channel_timeout` for ever.
    """

    channel_class = _Channel
    gate: Gate
    active_channels: Any  # by file descriptor, whatever the stubs say

    def handle_accept(self) -> None:
        super().handle_accept()
        if len(self.active_channels) > MAX_CONNECTIONS:
            idle = [channel for channel in self.active_channels.values() if not channel.requests]
            if idle:
                min(idle, key=lambda channel: channel.last_activity).handle_close()


def _share_one_heap() -> None:
    """Stops glibc from giving each thread a heap, which wastes megabytes when they only run in turn."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_ARENA_MAX, 1)


class Server:
    def __init__(self, gate: Gate, listening: socket.socket) -> None:
        logging.getLogger("waitress").setLevel(logging.ERROR)
        _share_one_heap()
        listening.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, MAX_UNSENT)  # connections inherit it
        limits = Adjustments(
            sockets=[listening],
            connection_limit=MAX_CONNECTIONS + 16,
            max_request_header_size=MAX_BODY,
            channel_request_lookahead=1,  # so that a phone's leaving is noticed while it is being served
            log_socket_errors=False,
            ident="inkscore",
        )
        self._channels: dict[int, Any] = {}
        address = listening.family, listening.type, listening.proto, listening.getsockname()
        self._workers = _Workers()
        self._listener = _Listener(
            gate,
            self._channels,
            _sock=listening,
            dispatcher=self._workers,  # type: ignore[arg-type]
            adj=limits,
            sockinfo=address,
            bind_socket=False,
        )
        self._listener.gate = gate
        self._serving = True
        self._thread = threading.Thread(target=self._serve, name="server", daemon=True)
        self._thread.start()

    def _serve(self) -> None:
        while self._serving:
            wasyncore.loop(timeout=3600, use_poll=True, map=self._channels, count=1)

    def close(self) -> None:
        self._workers.close()
        self._serving = False
        self._listener.pull_trigger()
        self._thread.join()
        wasyncore.close_all(self._channels)
