"""Several sites behind one port."""

import contextlib
import socket

import pytest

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
