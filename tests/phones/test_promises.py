"""Who is let in, and what is refused. Every refusal must be clear and change nothing."""

import contextlib
import socket
import threading
from base64 import urlsafe_b64decode
from urllib.parse import urlsplit

import pytest

from inkscore.games.chouette.evening import Evening
from inkscore.games.chouette.replay import position_of
from inkscore.phones import feed, pages, server
from inkscore.store.disk.disk import Disk
from inkscore.store.store import Store
from tests.phones.tables import SIX, chouette, open_table, sheet
from tests.sheet.games import named
from tools.phone import Reply

PAGES = "/", "/round", "/scores", "/history", "/settle-up", "/rules"


@pytest.fixture
def table(tmp_path):
    """Ada, in the box, has just doubled everyone."""
    with open_table(tmp_path, chouette("double-all\n")) as table:
        yield table


def refused(page, status, reason):
    assert (page.status, reason in page.text) == (status, True), page.text


def connect(table):
    url = urlsplit(table.url)
    return socket.create_connection((url.hostname, url.port), timeout=60)


def test_the_link_holds_128_bits_and_earns_a_cookie_that_scripts_and_other_sites_cannot_use(table):
    token = table.url.partition("?t=")[2]
    assert len(urlsafe_b64decode(token + "==")) == 16
    reply = table.stranger().ask(f"/?t={token}")
    assert (reply.status, reply.headers["Location"]) == (303, "/")
    assert {"httponly", "samesite=lax"} <= set(reply.headers["Set-Cookie"].lower().split("; "))
    assert len(table.code) == 4 and not set(table.code) & set("AEIOUY")


@pytest.mark.parametrize(
    "cookie", ["", f"inkscore={'A' * 22}.{'B' * 22}", "inkscore=é", 'a"b=;,=[', "$x=1; a@b=2"]
)
def test_without_token_code_or_seat_a_request_learns_nothing(table, cookie):
    take = table.seat("Bo").ask().button("Take")
    stranger = table.stranger()
    stranger.cookie = cookie
    with table.unchanged():
        replies = [
            stranger.ask(path)
            for path in (*PAGES[1:], "/live/", "/live/scores", "/?t=", "/?t=é%ff".replace("é", "%C3%A9"))
        ]
        replies += [
            stranger.send(take),
            stranger.ask("/seat", {"seat": "Cy"}),
            stranger.ask("/seat", {"seat": "Zed"}),
        ]
        assert {reply.status for reply in replies} == {403}
        replies += [
            stranger.ask(path) for path in ("/", "/nowhere", "/static/phones.js", "/static/..%2fsite.py")
        ]
    for reply in replies:
        assert not any(secret in reply.html for secret in (*SIX, "Tuesday", table.code, table.url[-22:]))
        assert "Set-Cookie" not in reply.headers


def test_the_code_lets_in_however_it_is_typed(table):
    phone = table.stranger()
    assert phone.send(phone.ask().button("Join"), code=f" {' '.join(table.code.lower())}").status == 303
    assert [button.label for button in phone.ask().buttons] == list(SIX)


def test_wrong_codes_are_limited_by_address_and_in_all_but_never_lock_out_a_link_or_a_seat(table):
    bo = table.seat("Bo")
    with table.unchanged():
        for source in ("127.0.0.1", "127.0.0.2", "127.0.0.3"):
            guesser = table.stranger(source)
            assert table.stranger(source).ask("/code", {"code": table.code}).status == 303
            for _ in range(10):
                refused(guesser.ask("/code", {"code": "AAAA"}), 403, "not the code")
            refused(guesser.ask("/code", {"code": table.code}), 429, "Wait a minute")
        refused(table.stranger("127.0.0.4").ask("/code", {"code": table.code}), 429, "Wait a minute")
    bo.press("Take")
    table.seat("Cy").press("Pass")
    table.reader.wait(60)
    assert table.stranger().ask("/code", {"code": table.code}).status == 303


def test_a_watcher_sees_everything_and_can_do_nothing(table):
    take, watcher = table.seat("Bo").ask().button("Take"), table.watcher()
    for path in PAGES[1:]:
        page = watcher.ask(path)
        assert page.status == 200 and "Tuesday club" in page.text and not page.buttons
    with table.unchanged():
        refused(watcher.send(take), 403, "no seat")


def test_a_seat_cannot_act_for_another_or_for_the_organiser(table):
    bo, cy = table.seats("Bo", "Cy")
    take = bo.ask().button("Take")
    with table.unchanged():
        refused(cy.send(take), 409, "not Cy’s to decide")
        refused(cy.send(take, move="@Bo take Bo", seat="Bo"), 409, "not a move")
    table.reader.tap(*(f"do:take {name}" for name in SIX[1:]))
    stamp = bo.ask().button("Double").fields["stamp"]
    with table.unchanged():
        refused(bo.send(take, move="enter Bo 5", stamp=stamp), 409, "not Bo’s to decide")
        for move in (
            "undo",
            "stake Bo 50",
            "leave Bo",
            "pay Bo Cy 5",
            "set jacoby off",
            "win team gammon",
            "",
        ):
            assert bo.send(take, move=move, stamp=stamp).status == 409


def test_a_taken_seat_stays_taken_until_the_organiser_frees_it(table):
    first, second = table.seat("Bo"), table.watcher()
    take = first.ask().button("Take")
    with table.unchanged():
        refused(second.ask("/seat", {"seat": "Bo"}), 409, "Bo’s seat is taken")
        refused(second.ask("/seat", {"seat": "Zed"}), 409, "not at the table")
        refused(first.ask("/seat", {"seat": "Cy"}), 409, "has Bo’s seat")
        assert first.ask("/seat", {"seat": "Bo"}).status == 303
        assert first.scan().ask().button("Take")
    table.reader.tap("table", "free:Bo", "confirm")
    second.press("Bo")
    with table.unchanged():
        refused(first.send(take), 403, "no seat")


def test_of_two_phones_that_reach_for_one_seat_one_gets_it(table):
    phones = [table.watcher() for _ in range(2)]
    begun = [phone.begin("/seat", {"seat": "Bo"}) for phone in phones]
    assert sorted(phone.finish(request).status for phone, request in zip(phones, begun, strict=True)) == [
        303,
        409,
    ]


@pytest.mark.parametrize(
    "host", ["elsewhere.example", "elsewhere.example:PORT", "192.0.2.7:PORT", "127.0.0.1:1", ""]
)
def test_a_foreign_host_header_is_refused(table, host):
    bo = table.seat("Bo")
    take, host = bo.ask().button("Take"), host.replace("PORT", str(bo.url.port))
    with table.unchanged():
        refused(bo.ask(Host=host), 421, "address that the reader shows")
        refused(bo.ask(take.path, take.fields, Host=host, Origin=f"http://{host}"), 421, "address")


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "null", "http://127.0.0.1:1", "https://HERE"])
def test_a_foreign_origin_is_refused(table, origin):
    bo = table.seat("Bo")
    take, origin = bo.ask().button("Take"), origin.replace("HERE", bo.url.netloc)
    with table.unchanged():
        refused(bo.ask(take.path, take.fields, Origin=origin), 403, "another site")
        refused(bo.ask("/live/", Origin=origin), 403, "another site")


MARKUP = "<script>alert(1)</script>", '"><img src=x onerror=alert(1)>', "{{7*7}} &amp; % # é"


@pytest.mark.parametrize(
    "records",
    [chouette(names=MARKUP), sheet(MARKUP, rows=named(*MARKUP), aside=MARKUP[0])],
    ids=["chouette", "sheet"],
)
def test_markup_in_a_name_stays_text_under_a_strict_policy(tmp_path, records):
    with open_table(tmp_path, (records[0]._replace(name=MARKUP[1]), *records[1:])) as table:
        phones = table.seats(*MARKUP)
        if isinstance(records[0], Evening):
            phones[1].press("Double")
            phones[0].press("Take").press("Claim gammon")
        else:
            phones[1].press("Enter", figure="5")
        pages = [phone.ask(path) for phone in (*phones, table.watcher()) for path in PAGES]
        pages.append(phones[0].send(phones[0].ask().buttons[0], move=MARKUP[1], stamp=MARKUP[1]))
        for page in pages:
            assert "img" not in page.tags and page.html.count("<script") == 1 and MARKUP[1] in page.text
            policy = page.headers["Content-Security-Policy"]
            assert "default-src 'none'" in policy and "unsafe" not in policy
        assert all(name in pages[-2 - 4].text for name in MARKUP)


def test_a_body_over_16_kb_is_refused_before_it_is_sent(table):
    bo = table.seat("Bo")
    take = bo.ask().button("Take")
    with table.unchanged():
        refused(bo.ask(take.path, {}, **{"Content-Length": str(16 * 1024 + 1)}), 413, "Too Large")
        refused(bo.send(take, figure="9" * 16_000), 409, "too long")
        refused(bo.ask(take.path, take.fields, **{"Content-Type": "multipart/form-data"}), 415, "forms")
        with connect(table) as chunked:
            chunked.sendall(
                b"POST /play HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n4001\r\n" + b"x" * 0x4001
            )
            assert chunked.recv(100).startswith(b"HTTP/1.1 413")


def test_a_late_take_never_lands_on_a_newer_double(table):
    bo = table.seat("Bo")
    late = bo.ask().button("Take")
    table.reader.tap(*(f"do:take {name}" for name in SIX[1:]), "do:double Bo", "do:take Bo", "do:redouble Bo")
    with table.unchanged():
        refused(
            bo.send(late), 409, "moved on since you chose, so nothing was recorded. Now: Ada doubled to 8"
        )


def test_nor_on_the_same_double_made_again_after_an_undo(table):
    bo = table.seat("Bo")
    late = bo.ask().button("Take")
    table.reader.tap("do:take Bo", "undo")
    with table.unchanged():
        refused(bo.send(late), 409, "moved on")
    bo.press("Take")


def test_a_repeated_request_counts_once(table):
    bo = table.seat("Bo")
    take = bo.ask().button("Take")
    twice = [bo.begin(take.path, take.fields) for _ in range(2)]
    assert [bo.finish(request).status for request in twice] == [303, 303]
    assert table.lines == ["double-all", "@Bo take Bo"]
    table.reader.tap("undo")
    with table.unchanged():
        bo.send(take)


def test_five_answers_at_once_all_succeed_in_one_frame_without_a_flash(table):
    phones, script = table.seats(*SIX[1:]), table.reader.script
    takes = [phone.ask().button("Take") for phone in phones]
    while not script.input.inbox.empty():
        script.input.inbox.get()
    begun = [phone.begin(take.path, take.fields) for phone, take in zip(phones, takes, strict=True)]
    for _ in phones:
        script.input.inbox.get(timeout=60)
    frames = []
    table.reader.app.watchers.append(frames.append)
    updates = table.reader.wait(0)
    assert len(frames) == 1 and {update["intent"] for update in updates} <= {"fast", "grey"}
    assert [phone.finish(request).status for phone, request in zip(phones, begun, strict=True)] == [303] * 5
    assert sorted(table.lines[1:]) == [f"@{name} take {name}" for name in SIX[1:]]
    assert table.reader.glass_is_fresh()


def test_no_phone_hears_of_an_action_before_it_is_on_disk(table, tmp_path, monkeypatch):
    bo, watcher, save = table.seat("Bo"), table.watcher(), Disk.save
    take, saving, may_save = bo.ask().button("Take"), threading.Event(), threading.Event()

    def slow_save(disk):
        saving.set()
        may_save.wait(60)
        save(disk)

    monkeypatch.setattr(Disk, "save", slow_save)
    sent = bo.begin(take.path, take.fields)
    while not saving.wait(0.002):
        table.reader.script.catch_up()
    early = watcher.ask("/history").text
    sent.sock.setblocking(False)
    try:
        with pytest.raises(BlockingIOError):
            sent.sock.recv(1)
    finally:
        may_save.set()
    sent.sock.settimeout(60)
    assert "Bo takes" not in early and bo.finish(sent).status == 303
    with Store.read_only(tmp_path) as saved:
        assert position_of(saved.evening(table.record_id)).round.game("Bo").cube == 2
    assert "Bo takes Ada’s double at 2 Bo’s phone" in watcher.ask("/history").text


def test_a_phone_gets_an_error_when_its_action_cannot_be_saved(table, monkeypatch):
    bo = table.seat("Bo")
    take = bo.ask().button("Take")

    def full(disk):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Disk, "save", full)
        refused(bo.send(take), 503, "Not saved. The storage is full.")
        refused(bo.send(take), 503, "Not saved")
        assert bo.send(take).text.count("Not saved") == 1 and "Not saved" in bo.ask().text
    assert bo.send(take).status == 303
    table.reader.wait(1)
    assert "Not saved" not in bo.ask().text
    assert table.lines == ["double-all", "@Bo take Bo"]


def test_stalled_connections_hold_up_neither_the_reader_nor_other_phones(table):
    bo, cy = table.seats("Bo", "Cy")
    live, host = cy.listen("/round"), bo.url.netloc
    next(live)
    beginnings = [
        "",
        "GET / HT",
        f"POST /play HTTP/1.1\r\nHost: {host}\r\nContent-Length: 99\r\n\r\nmove=",
        f"GET /static/bold.woff HTTP/1.1\r\nHost: {host}\r\n\r\n" * 100,
    ]
    with contextlib.ExitStack() as stalled:
        for _ in range(feed.MAX_STREAMS + 30):
            stalled.callback(table.watcher().begin("/live/").close)
        for number in range(2 * server.MAX_CONNECTIONS):
            stalled.enter_context(connect(table)).sendall(beginnings[number % 4].encode())
        table.reader.tap("do:pass Dee")
        bo.press("Take")
        assert any("Bo owns it" in Reply(html).text for name, html in live if name == "page")
    assert table.lines[1:] == ["pass Dee", "@Bo take Bo"]


def test_a_phone_that_stops_reading_is_cut_off_before_its_pages_pile_up(table, monkeypatch):
    bo, actions, size = table.seat("Bo"), 40, server.MAX_UNSENT
    monkeypatch.setattr(pages, "page", lambda *_: "x" * size)
    live = bo.listen()
    with connect(table) as asleep:
        asleep.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, size)
        headers = f"Host: {bo.url.netloc}\r\nCookie: {table.watcher().cookie}"
        asleep.sendall(f"GET /live/ HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        for control in ("do:take Bo", "undo") * (actions // 2):
            assert next(live)[0] in ("page", "beat")
            table.reader.tap(control)
        received = 0
        while chunk := asleep.recv(size):
            received += len(chunk)
            assert received < 10 * size


def test_few_phones_need_few_threads_and_one_of_them_draws_every_page(tmp_path, monkeypatch):
    """Each thread that draws keeps freed memory to itself."""
    drawers, draw, before = set(), pages.page, threading.active_count()
    monkeypatch.setattr(pages, "page", lambda *given: drawers.add(threading.get_ident()) or draw(*given))
    with open_table(tmp_path, chouette()) as table:
        streams = [phone.listen() for phone in table.seats(*SIX)]
        assert [next(stream)[0] for stream in streams] == ["page"] * len(SIX)
        assert len(drawers) == 1 and threading.active_count() - before < feed.MAX_STREAMS // 2


def test_a_phones_oldest_tab_gives_up_its_stream(table):
    bo = table.seat("Bo")
    tabs = [bo.listen() for _ in range(feed.STREAMS_A_PHONE + 1)]
    assert [next(tab)[0] for tab in tabs] == ["page"] * len(tabs)
    assert [name for name, _ in tabs[0]] == ["rest"]
