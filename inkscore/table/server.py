"""Waitress, in threads beside the loop.

One thread reads and writes every connection without blocking, and only a whole request gets a worker.
"""

import ctypes
import logging
import socket
import sys
import threading
from typing import TYPE_CHECKING, Any

from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer

from inkscore.table.feed import MAX_STREAMS

if TYPE_CHECKING:
    from _typeshed.wsgi import WSGIApplication

MAX_BODY = 16 * 1024
MAX_CONNECTIONS = 160
_SPARE_WORKERS = 16  # beyond one for each live page: twelve seats can wait for the disk at once
_STACK_BYTES = 1 << 20  # the usual 8 MB each would take a sixth of a 32-bit address space
_M_ARENA_MAX = -8


class _Channel(HTTPChannel):
    def service(self) -> None:
        """No browser sends requests ahead. A client that did, and read nothing, would pile up replies."""
        if len(self.requests) > 1:
            first = self.requests[0]
            first.headers = {**first.headers, "CONNECTION": "close"}
        super().service()

    def write_soon(self, data: bytes) -> int:
        """A new buffer for each page, or a stream would keep all that it has sent until it ends."""
        self.current_outbuf_count = self.adj.outbuf_high_watermark
        return super().write_soon(data)


class _Listener(TcpWSGIServer):
    channel_class = _Channel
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
    def __init__(self, site: "WSGIApplication", listening: socket.socket) -> None:
        logging.getLogger("waitress").setLevel(logging.ERROR)
        _share_one_heap()
        limits = Adjustments(
            sockets=[listening],
            threads=MAX_STREAMS + _SPARE_WORKERS,
            connection_limit=MAX_CONNECTIONS + 16,
            max_request_body_size=MAX_BODY + 1,
            max_request_header_size=MAX_BODY,
            channel_request_lookahead=1,  # so that a phone's leaving is noticed while it is being served
            log_socket_errors=False,
            ident="inkscore",
        )
        self._channels: dict[int, Any] = {}
        address = listening.family, listening.type, listening.proto, listening.getsockname()
        usual = threading.stack_size(_STACK_BYTES)
        try:
            self._listener = _Listener(
                site, self._channels, _sock=listening, adj=limits, sockinfo=address, bind_socket=False
            )
        finally:
            threading.stack_size(usual)
        self._serving = True
        self._thread = threading.Thread(target=self._serve, name="table", daemon=True)
        self._thread.start()

    def _serve(self) -> None:
        while self._serving:
            wasyncore.loop(timeout=3600, use_poll=True, map=self._channels, count=1)

    def close(self) -> None:
        self._listener.task_dispatcher.shutdown()
        self._serving = False
        self._listener.pull_trigger()
        self._thread.join()
        wasyncore.close_all(self._channels)
