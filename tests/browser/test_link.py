"""The link is the only way in."""

import base64
import http.client
import json
import signal
from urllib.parse import urlsplit

import zxingcpp
from PIL import Image

from inkscore.exchange.reading import MAX_BACKUP
from tests.sheet.games import sheet

CALL = {"tab": "t", "visit": "v", "take": True, "picture": 0, "viewport": [600, 800, 1, True], "deeds": []}


def ask(address, body=None, **headers):
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.netloc, timeout=60)
    content = json.dumps(body) if isinstance(body, dict) else body
    connection.request("GET" if body is None else "POST", f"{parts.path}?{parts.query}", content, headers)
    reply = connection.getresponse()
    status, text = reply.status, reply.read().decode()
    connection.close()
    return status, text


def test_the_first_line_is_the_link_and_a_code_for_it_follows(serve):
    host = serve()
    assert len(base64.urlsafe_b64decode(host.link.split("/")[3] + "==")) == 16
    host.process.send_signal(signal.SIGTERM)
    *rows, _ = host.process.stdout.read().splitlines()
    lit = [255 * (block in light) for row in rows for light in ("█▀", "█▄") for block in row]
    code = Image.frombytes("L", (len(rows[0]), 2 * len(rows)), bytes(lit))
    assert zxingcpp.read_barcode(code.resize((code.width * 6, code.height * 6), 0)).text == host.link
    assert host.process.wait() == 0


def test_the_link_outlives_a_restart_until_a_new_one_is_asked_for(serve, tmp_path):
    first = serve(sheet())
    ask(first.link + "call", CALL)
    first.close()
    second = serve()
    second.close()
    third = serve((), "--new-link")
    assert first.link == second.link != third.link
    assert (ask(first.link)[0], ask(third.link)[0], ask(third.link.rstrip("/"))[0]) == (404, 200, 301)


def test_without_the_secret_nothing_is_shown_or_taken(serve):
    link = serve(sheet()).link
    root, almost = link.rsplit("/", 2)[0] + "/", link[:-2] + ("B/" if link[-2] == "A" else "A/")
    for start in root, almost:
        for path, body in ("", None), ("page.js", None), ("call", CALL), ("bell", None), ("upload", "x"):
            assert ask(start + path, body) == (404, "There is no such page.")
    assert ask(link + "call", CALL, Host="example.test")[0] == 421
    assert ask(link + "call", CALL, Origin="http://example.test")[0] == 403
    assert ask(link + "upload", b"", **{"Content-Length": str(MAX_BACKUP + 1)})[0] == 413
    assert ask(link + "download/1")[0] == 404


def test_an_upload_stays_in_the_files_folder_whatever_its_name(serve, tmp_path):
    link = serve().link
    ask(link + "call", CALL)
    assert ask(link + "upload?visit=other&name=a.csv", "Ada\n1\n") == (200, '{"replaced":true}')
    for name in "..%2F..%2Fa.csv", "", "a.%2F..", "%ff%00" + "x" * 400 + ".csv":
        assert ask(link + f"upload?visit=v&name={name}", "Ada\n1\n") == (200, "{}")
    while json.loads(ask(link + "call", CALL | {"deeds": [[1, 0, "key", "x"]]})[1])["done"] != 1:
        pass
    uploads = [path for path in tmp_path.rglob("*") if path.is_file() and path.read_bytes() == b"Ada\n1\n"]
    assert [upload.parent for upload in uploads] == [tmp_path / "data/files"] * 4


def test_a_call_that_the_page_would_not_make_is_refused_and_the_app_goes_on(serve):
    link = serve(sheet()).link
    deeds = (
        [[]],
        [[1, 1, "key", "quit"]],
        [[1, 1, "touch", "hover", 0, 1, 1]],
        [[1, 1, "pen", "down", 1.5, 1, False]],
    )
    viewports = [0, 0, 1, True], [float("nan"), 9, 1, True], ["9", 9, 1, True], []
    bad = [b"", b"\xff", b"[" * 100_000, {}, *(CALL | {"deeds": sent} for sent in deeds)]
    bad += [CALL | {"viewport": viewport} for viewport in viewports]
    assert {ask(link + "call", body)[0] for body in bad} == {400}
    assert ask(link + "call", b" " * 300_000)[0] == 413
    picture = json.loads(ask(link + "call", CALL)[1])["picture"]
    far = [[1, picture, "pen", "down", 10**30, -5, False], [2, picture, "key", "\ud800"]]
    while (reply := json.loads(ask(link + "call", CALL | {"deeds": far})[1]))["done"] != 2:
        pass
    assert "Cards" in str(reply["texts"])
