"""Waitress, in threads beside the loop.

One thread reads and writes every connection without blocking, and only a whole request gets a worker.
"""

import copy
import ctypes
import logging
import socket
import sys
import threading
from contextlib import suppress
from typing import Any

from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.channel import ClientDisconnected, HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import TcpWSGIServer
from waitress.task import ThreadedTaskDispatcher

from inkscore.phones.gate import MAX_BODY, Gate

MAX_CONNECTIONS = 160
MAX_UNSENT = 64 * 1024  # for one connection, in the kernel and again in the app
_MAX_WORKERS = 84  # one for each of 48 live pages, and thirty seats can wait for the disk at once
_STACK_BYTES = 1 << 20  # the usual 8 MB each would take a sixth of a 32-bit address space
_M_ARENA_MAX = -8


class _Parser(HTTPRequestParser):
    """Holds a body to the limit of the site that it is for, before any of it is read."""

    path: str

    def __init__(self, limits: Adjustments, gate: Gate) -> None:
        super().__init__(copy.copy(limits))
        self._gate = gate

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        self.adj.max_request_body_size = self._gate.max_body(self.path) + 1


class _Channel(HTTPChannel):
    server: "_Listener"

    def parser_class(self, limits: Adjustments) -> _Parser:  # type: ignore[override]
        return _Parser(limits, self.server.gate)

    def service(self) -> None:
        """No browser sends requests ahead. A client that did, and read nothing, would pile up replies."""
        if len(self.requests) > 1:
            first = self.requests[0]
            first.headers = {**first.headers, "CONNECTION": "close"}
        super().service()

    def write_soon(self, data: bytes) -> int:
        """A phone that has stopped reading is cut off. When it is back, it asks for the latest page."""
        if self.total_outbufs_len > MAX_UNSENT:
            with self.outbuf_lock, suppress(OSError):
                if self.connected and self.socket:
                    self.socket.shutdown(socket.SHUT_RDWR)
            raise ClientDisconnected
        # A new buffer for each page, or a stream would keep all that it has sent until it ends.
        self.current_outbuf_count = self.adj.outbuf_high_watermark
        return super().write_soon(data)


class _Workers(ThreadedTaskDispatcher):
    """Started as they are needed, since each one holds memory."""

    def __init__(self) -> None:
        super().__init__()
        self._hiring, self._most = threading.Lock(), _MAX_WORKERS

    def add_task(self, task: Any) -> None:
        with self._hiring:
            super().add_task(task)
            with self.lock:
                all_busy = self.active_count + len(self.queue) > len(self.threads)
            if all_busy and len(self.threads) < self._most:
                usual = threading.stack_size(_STACK_BYTES)
                try:
                    self.set_thread_count(len(self.threads) + 1)
                finally:
                    threading.stack_size(usual)

    def dismiss(self) -> None:
        with self._hiring:
            self._most = 0
        self.shutdown()


class _Listener(TcpWSGIServer):
    channel_class = _Channel
    gate: Gate
    active_channels: Any  # by file descriptor, whatever the stubs say

    def handle_accept(self) -> None:
        """When full, Waitress would stop accepting, and stalled connections could keep phones out."""
        super().handle_accept()
        if len(self.active_channels) > MAX_CONNECTIONS:
            idle = [channel for channel in self.active_channels.values() if not channel.requests]
            if idle:
                min(idle, key=lambda channel: channel.last_activity).handle_close()


def _share_one_heap() -> None:
    """glibc gives threads heaps of their own, which wastes megabytes on ones that only run in turn."""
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
            dispatcher=self._workers,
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
        self._workers.dismiss()
        self._serving = False
        self._listener.pull_trigger()
        self._thread.join()
        wasyncore.close_all(self._channels)
