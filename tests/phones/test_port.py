"""Several sites behind one port."""

import contextlib
import socket
import threading
import tracemalloc
from http.client import HTTPConnection

import pytest

from inkscore.phones import server
from inkscore.phones.port import Port
from tests.phones.tables import LOOPBACK
from tools.phone import Phone


def echo(environ, start_response):
    start_response("200 OK", [("cache-control", "max-age=1")])
    size = len(environ["wsgi.input"].read())
    return [f"[{environ['SCRIPT_NAME']}] {environ['PATH_INFO']} {size}".encode()]


@pytest.fixture
def port():
    with contextlib.closing(Port(LOOPBACK)) as port:
        yield port


def test_a_site_is_reached_only_by_its_folders_whole_name(port):
    phone = Phone(port.mount("secret", echo))
    assert phone.url.path == "/secret/"
    assert phone.ask("/secret/a/b").text == "[/secret] /a/b 0"
    assert {phone.ask(path).status for path in ("/", "/secre/", "/secrets/", "/%C3%A9")} == {404}
    port.mount("", echo)
    assert phone.ask("/secrets/").text == "[] /secrets/ 0"


def test_every_site_is_under_the_same_checks_and_has_its_own_limit_of_size(port):
    phone, large = Phone(port.mount("uploads", echo, max_body=100_000)), {"a": "x" * 99_998}
    port.mount("", echo)
    assert phone.ask("/uploads/", Host="elsewhere.example").status == 421
    assert phone.ask("/uploads/", Origin="http://elsewhere.example").status == 403
    reply = phone.ask("/uploads/", large)
    assert reply.text.endswith(" 100000") and reply.headers["Cache-Control"] == "max-age=1"
    assert "default-src 'none'" in reply.headers["Content-Security-Policy"]
    assert phone.ask("/", {"a": "x" * 17_000}).status == 413
    assert phone.ask("/uploads/", {}, **{"Content-Length": "100001"}).status == 413
    assert phone.ask("/", {}, **{"Content-Length": "20000"}).status == 413


def test_it_listens_and_keeps_the_reader_awake_until_the_last_site_goes():
    awake = []
    with contextlib.closing(Port(LOOPBACK, awake.append)) as port:
        phone = Phone(port.mount("one", echo))
        port.mount("two", echo)
        port.unmount("one")
        assert (phone.ask("/one/").status, phone.ask("/two/").status, awake) == (404, 200, [True])
        port.unmount("two")
        assert awake == [True, False]
        with socket.socket() as probe:
            assert probe.connect_ex(("127.0.0.1", phone.url.port))


def test_a_full_port_closes_its_longest_idle_connection(port, monkeypatch):
    monkeypatch.setattr(server, "MAX_CONNECTIONS", 1)
    phone = Phone(port.mount("", echo))
    with socket.create_connection((phone.url.hostname, phone.url.port), timeout=20) as idle:
        assert phone.ask("/").status == 200
        assert idle.recv(1) == b""


def test_requests_sent_ahead_of_their_replies_end_the_connection(port):
    url = Phone(port.mount("", echo)).url
    with socket.create_connection((url.hostname, url.port), timeout=60) as eager:
        request = f"GET / HTTP/1.1\r\nHost: {url.netloc}\r\n"
        eager.sendall((f"{request}\r\n" * 20 + f"{request}Connection: close\r\n\r\n").encode())
        with eager.makefile("rb") as replies:
            # The first reply may be under way before the second request is seen.
            assert replies.read().count(b"200 OK") in (1, 2)


def test_a_stream_keeps_nothing_that_it_has_sent(port):
    page, count, was_read, held = b"x" * 16_000, 50, threading.Semaphore(0), []

    def stream(_, start_response):
        start_response("200 OK", [("Content-Length", str(len(page) * (count + 1)))])
        for _ in range(count):
            yield page
            was_read.acquire(timeout=60)
        held.append(tracemalloc.get_traced_memory()[0])
        yield page

    url = Phone(port.mount("", stream)).url
    with contextlib.closing(HTTPConnection(url.netloc, timeout=60)) as connection:
        connection.request("GET", "/")
        reply = connection.getresponse()
        tracemalloc.start()
        try:
            while reply.read(len(page)):
                was_read.release()
        finally:
            tracemalloc.stop()
    assert held[0] < 10 * len(page)
