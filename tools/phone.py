"""A phone without a browser: it keeps its cookie, reads pages and sends their forms."""

import http.client
import json
import select
from collections.abc import Callable, Iterator
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit


class FormButton(NamedTuple):
    label: str
    path: str
    fields: dict[str, str]
    question: str = ""  # the label of its form's field


class Reply(HTMLParser):
    def __init__(self, html: str, status: int = 200, headers: dict[str, str] | None = None) -> None:
        super().__init__()
        self.html, self.status, self.headers = html, status, headers or {}
        self.buttons: list[FormButton] = []
        self.tags: set[str] = set()
        self._words: list[str] = []
        self._form = self._button = FormButton("", "", {})
        self._label_from, self._sends = 0, False
        self.feed(html)
        self.text = " ".join(self._words)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        field = {given["name"]: given.get("value", "")} if "name" in given else {}
        self.tags.add(tag)
        if tag == "form":
            self._form = FormButton("", given["action"], {})
        elif tag == "label":
            self._label_from = len(self._words)
        elif tag == "input" and given.get("type") == "hidden":
            self._form.fields.update(field)
        elif tag == "button":
            self._sends = given.get("type", "submit") == "submit"
            self._button = self._form._replace(fields=self._form.fields | field)
            self._label_from = len(self._words)

    def handle_data(self, data: str) -> None:
        self._words += data.split()

    def handle_endtag(self, tag: str) -> None:
        if tag == "label" and not self._form.question:
            self._form = self._form._replace(question=" ".join(self._words[self._label_from :]))
        if tag == "button" and self._sends:
            self.buttons.append(self._button._replace(label=" ".join(self._words[self._label_from :])))

    def button(self, start: str) -> FormButton:
        """The first whose label, move or question starts so."""
        for button in self.buttons:
            if any(
                text.startswith(start)
                for text in (button.label, button.fields.get("move", ""), button.question)
            ):
                return button
        raise LookupError(f"no button {start!r} in: {self.text}")


class Phone:
    """`meanwhile` is called while a reply is awaited, for a test that runs the app's loop itself."""

    def __init__(self, url: str, meanwhile: Callable[[], None] = lambda: None, source: str = "") -> None:
        self.url, self.meanwhile, self.source, self.cookie = urlsplit(url), meanwhile, source, ""

    def begin(
        self, path: str, fields: dict[str, str] | None = None, **headers: str
    ) -> http.client.HTTPConnection:
        source = (self.source, 0) if self.source else None
        connection = http.client.HTTPConnection(self.url.netloc, timeout=60, source_address=source)
        sent = {"Cookie": self.cookie} if self.cookie else {}
        if fields is None:
            connection.request("GET", path, headers=sent | headers)
        else:
            sent |= {
                "Content-Type": "application/x-www-form-urlencoded",
                "Origin": f"http://{self.url.netloc}",
            }
            connection.request("POST", path, urlencode(fields), sent | headers)
        return connection

    def finish(self, connection: http.client.HTTPConnection) -> Reply:
        for _ in range(30_000):
            if select.select([connection.sock], [], [], 0.002)[0]:
                break
            self.meanwhile()
        reply = connection.getresponse()
        self.cookie = reply.getheader("Set-Cookie", self.cookie).partition(";")[0]
        page = Reply(reply.read().decode(errors="replace"), reply.status, dict(reply.getheaders()))
        connection.close()
        return page

    def ask(self, path: str = "/", fields: dict[str, str] | None = None, **headers: str) -> Reply:
        return self.finish(self.begin(path, fields, **headers))

    def scan(self) -> "Phone":
        self.ask(f"/?{self.url.query}")
        return self

    def send(self, button: FormButton, **typed: str) -> Reply:
        return self.ask(button.path, button.fields | typed)

    def press(self, start: str, **typed: str) -> "Phone":
        """Loads the page and presses that button, which must succeed."""
        reply = self.send(self.ask().button(start), **typed)
        if reply.status != 303:
            raise RuntimeError(f"{start}: {reply.status} {reply.text}")
        return self

    def listen(self, path: str = "/") -> Iterator[tuple[str, str]]:
        """Each event's name and text, as a live page gets them."""
        with self.begin(f"/live{path}").getresponse() as reply:
            for line in reply:
                if line.startswith(b"event: "):
                    yield line[7:].strip().decode(), json.loads(reply.readline().removeprefix(b"data: "))
