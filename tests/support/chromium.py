"""Debian's Chromium, kept off every network but loopback."""

import contextlib

from playwright.sync_api import sync_playwright

from tests.support.system import needs
from tools.serving import OFFLINE_CHROMIUM


@contextlib.contextmanager
def chromium():
    program = needs("chromium", "chromium")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=OFFLINE_CHROMIUM) as browser,
    ):
        yield browser


@contextlib.contextmanager
def watched_pages(browser, usual_size, usual_density):
    """Gives a function that opens a page with cookies of its own.

    No page may log a script error, break the security policy or ask anything of another host.
    """
    faults = []

    def new_page(size=usual_size, density=usual_density, **options):
        viewport = {"width": size[0], "height": size[1]}
        context = browser.new_context(viewport=viewport, device_scale_factor=density, **options)
        cleanup.enter_context(context).set_default_timeout(60_000)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
        return page

    with contextlib.ExitStack() as cleanup:
        yield new_page
    assert not faults
