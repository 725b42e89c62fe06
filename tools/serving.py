"""`inkscore serve` in a process of its own on loopback, and an organiser at a browser."""

import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

# With no names to look up, none of Chromium's own traffic can slip through.
OFFLINE_CHROMIUM = [
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
TABLET_SIZE, TABLET_DENSITY = (768, 1024), 2

_PATIENCE_SECONDS = 60


class Serving:
    def __init__(self, data: Path, *options: str) -> None:
        command = [sys.executable, "-m", "inkscore", "serve", "--data", str(data), "--listen", "127.0.0.1:0"]
        self.process = subprocess.Popen([*command, *options], stdout=subprocess.PIPE, encoding="utf-8")
        assert self.process.stdout
        self.link = self.process.stdout.readline().strip()

    def close(self) -> None:
        """Kills it, as a pulled plug would."""
        with self.process:
            self.process.kill()


class Tablet:
    """`page` is Playwright's, or a `tools.firefox.Firefox`."""

    def __init__(self, page: Any, link: str) -> None:
        self.page = page
        page.goto(link)
        self.settle()

    def until(self, expression: str) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not self.page.evaluate(f"!!({expression})"):
            if time.monotonic() > deadline:
                raise TimeoutError(f"{expression} stays false on: {self.texts} {self.notice}")
            time.sleep(0.01)

    def settle(self) -> None:
        """Waits until the app has answered all that was sent."""
        self.until("document.querySelector('#page[aria-busy=false]')")

    def wait_for(self, id: str, state: str = "") -> None:
        self.until(f"document.querySelector({json.dumps(selector(id) + state)})")

    @property
    def texts(self) -> list[str]:
        return list(self.page.evaluate("[...document.querySelectorAll('#texts p')].map(p => p.textContent)"))

    @property
    def notice(self) -> str:
        return str(self.page.evaluate("document.getElementById('notice').textContent"))

    def has(self, id: str) -> bool:
        return bool(self.page.evaluate(f"!!document.querySelector({json.dumps(selector(id))})"))

    def tap(self, *ids: str) -> None:
        """Each control in turn, by way of the menu if it is folded there."""
        for id in ids:
            if not self.has(id) and self.has("more"):
                self.tap("more")
            self.wait_for(id, "[aria-disabled=false]")
            self.page.click(selector(id))
            self.settle()


def selector(id: str) -> str:
    return f'[data-id="{id}"]'
