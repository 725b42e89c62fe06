"""What a player does with a phone in Chromium, and what a poor network does to it."""

import contextlib
import re

from playwright.sync_api import Error, expect

expect.set_options(timeout=60_000)


def button(page, label):
    return page.get_by_role("button", name=re.compile(f"^{label}")).first


def press(page, label, figure=None):
    """Returns once the reader has answered, and the page has had its say."""
    if figure is not None:
        page.get_by_role("textbox").first.fill(str(figure))
    with page.expect_response(lambda reply: reply.request.method == "POST") as sent:
        button(page, label).click()
    assert sent.value.status == 303
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def shows(page, text):
    expect(page.locator("body")).to_contain_text(text, use_inner_text=True)


def seated(page, url, name):
    page.goto(url)
    press(page, name)
    expect(page.locator("#seats")).to_have_count(0)
    return page


def field_for(page, row):
    """Taps the player's own cell in that row."""
    page.get_by_role("link", name=f"Your {row}").click()
    return page.get_by_role("textbox", name=row)


class Network:
    """A phone’s stream falls silent, and each form waits until the test says what becomes of it."""

    def __init__(self, page):
        self.page, self._waiting, self._streams = page, [], []
        page.route("**/play", lambda route: self._waiting.append(route))
        page.route("**/live/**", lambda route: self._streams.append(route))
        page.reload()

    def _next_form(self):
        for _ in range(3000):
            if self._waiting:
                return self._waiting.pop(0)
            self.page.wait_for_timeout(20)
        raise TimeoutError("the phone has sent nothing")

    def lose_form(self):
        self._next_form().abort()

    def pass_form(self):
        """The reader gets the form. Its reply is held, for `deliver` or `lose_reply`."""
        self._route = self._next_form()
        self._reply = self._route.fetch()

    def deliver(self):
        self._route.fulfill(response=self._reply)
        self.page.wait_for_timeout(300)

    def lose_reply(self):
        self._route.abort()

    def mend(self):
        for route in (*self._waiting, *self._streams):
            with contextlib.suppress(Error):  # The page has given up on it.
                route.continue_()
        self.page.unroute_all()
