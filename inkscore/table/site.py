"""The routes. They read snapshots, and change things only by posting an action to the loop."""

from collections.abc import Set
from functools import partial
from http.cookies import CookieError
from queue import Empty, SimpleQueue
from typing import Any

from bottle import Bottle, HTTPResponse, request

from inkscore.app import App
from inkscore.games.errors import Refused
from inkscore.screens.base import Action, State
from inkscore.table import moves, pages
from inkscore.table.door import Door, TooManyTries
from inkscore.table.feed import Feed
from inkscore.table.snapshot import Snapshot
from inkscore.table.views import TABS, Fields, Place

COOKIE = "inkscore"
COOKIE_SECONDS = 30 * 24 * 3600
ANSWER_SECONDS = 30
_NO_ANSWER = "The reader has not answered. See whether it shows your move before you send it again."
_HEADERS = {
    "Content-Type": "text/html; charset=utf-8",
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def _reply(status: int, body: object = "", headers: dict[str, str] | None = None) -> Any:
    return HTTPResponse(body, status, _HEADERS | (headers or {}))


def _go_home() -> Any:
    return _reply(303, headers={"Location": "/"})


def _fields() -> Fields:
    if request.content_type.partition(";")[0].strip() != "application/x-www-form-urlencoded":
        raise _reply(415, pages.message("That is not one of this table’s forms."))
    return Fields(*[request.forms.getunicode(name, "") for name in Fields._fields])


def _place(tab: str) -> Place:
    before = request.query.get("before", "")
    return Place(tab, int(before) if before.isascii() and before.isdigit() and len(before) < 7 else 0)


class Site:
    def __init__(self, app: App, snapshot: Snapshot, hosts: Set[str]) -> None:
        self._app, self._hosts = app, hosts
        self._door = Door(snapshot.table, app.clock.steady)
        self._waiting: set[SimpleQueue[str | None]] = set()
        self._closed = False
        self.feed = Feed(snapshot)

        self.routes = routes = Bottle()
        tab = f"<tab:re:{'|'.join(TABS)}|>"
        routes.add_hook("before_request", self._check_sender)
        routes.route(f"/{tab}", "GET", self._page)
        routes.route(f"/live/{tab}", "GET", self._live)
        routes.route("/static/<name>", "GET", self._static)
        routes.route("/code", "POST", self._code)
        routes.route("/seat", "POST", self._seat)
        routes.route("/play", "POST", self._play)
        for status in (400, 404, 405, 500):
            routes.error(status, self._error)

    def close(self, for_good: bool) -> None:
        """Lets go of every worker that is waiting."""
        self._closed = True
        self.feed.close(for_good)
        for answer in tuple(self._waiting):
            answer.put(_NO_ANSWER)

    def _check_sender(self) -> None:
        """Keeps out another site's page, whether it posts to us or has pointed its own name at us."""
        host = request.environ.get("HTTP_HOST", "").lower()
        if host not in self._hosts:
            raise _reply(421, pages.message("Open the address that the reader shows."))
        if request.environ.get("HTTP_ORIGIN", f"http://{host}").lower() != f"http://{host}":
            raise _reply(403, pages.message("That request came from another site, so it was ignored."))

    def _known_phone(self) -> str:
        try:
            return self._door.phone_with(request.get_cookie(COOKIE, ""))
        except CookieError:
            return ""

    def _phone(self) -> str:
        if phone := self._known_phone():
            return phone
        raise _reply(403, pages.door("Type the code first." if request.method == "POST" else ""))

    def _let_in(self) -> Any:
        reply = _go_home()
        if not self._known_phone():
            cookie = self._door.new_cookie()
            reply.set_cookie(COOKIE, cookie, max_age=COOKIE_SECONDS, path="/", httponly=True, samesite="lax")
        return reply

    def _page(self, tab: str) -> Any:
        if "t" in request.query:
            if self._door.is_token(request.query.getunicode("t", "")):
                return self._let_in()
            return _reply(403, pages.door("That link is not for this table. Scan again, or type the code."))
        if not tab and not self._known_phone():
            return _reply(200, pages.door())
        return _reply(200, self.feed.page(self._phone(), _place(tab)))

    def _live(self, tab: str) -> Any:
        events = self.feed.events(self._phone(), _place(tab), request.environ["waitress.client_disconnected"])
        return _reply(200, events, {"Content-Type": "text/event-stream"})

    def _static(self, name: str) -> Any:
        if name not in pages.ASSETS:
            return _reply(404, pages.message("There is no such page."))
        kind, content = pages.ASSETS[name]
        return _reply(200, content, {"Content-Type": kind, "Cache-Control": "max-age=604800"})

    def _error(self, error: Any) -> Any:
        text = "There is no such page." if error.status_code in (404, 405) else "That did not work."
        return _reply(error.status_code, pages.message(text))

    def _code(self) -> Any:
        try:
            if self._door.is_code(_fields().code, request.environ["REMOTE_ADDR"]):
                return self._let_in()
        except TooManyTries as refusal:
            return _reply(429, pages.door(str(refusal)), {"Retry-After": "60"})
        return _reply(403, pages.door("That is not the code. It is on the reader, under Table."))

    def _seat(self) -> Any:
        phone = self._phone()
        return self._post(phone, partial(moves.take_seat, self.feed.snapshot.table.token, phone, _fields()))

    def _play(self) -> Any:
        phone, table = self._phone(), self.feed.snapshot.table
        if not table.seat_of(phone):
            return _reply(403, self.feed.page(phone, Place(), moves.NO_SEAT))
        return self._post(phone, partial(moves.play, table.token, phone, _fields()))

    def _post(self, phone: str, action: Action) -> Any:
        """Answers once the action is on disk, or with the reason why it is not."""
        answer: SimpleQueue[str | None] = SimpleQueue()
        refused = False

        def watched(state: State) -> State:
            nonlocal refused
            try:
                return action(state)
            except Refused:
                refused = True
                raise

        self._waiting.add(answer)
        try:
            if self._closed:
                raise Empty
            self._app.post(watched, answer.put)
            reason = answer.get(timeout=ANSWER_SECONDS)
        except Empty:
            reason = _NO_ANSWER
        finally:
            self._waiting.remove(answer)
        if reason is None:
            return _go_home()
        if not refused and reason is not _NO_ANSWER:
            reason = f"Not saved. {reason} The reader has your move and keeps trying to save it."
        return _reply(409 if refused else 503, self.feed.page(phone, Place(), reason))
