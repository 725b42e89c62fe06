"""`inkscore serve` on loopback, from a tap in a tablet-sized Chromium to its painted pixels."""

import contextlib
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median, quantiles
from typing import Any, NamedTuple

from tools.benchmark import samples
from tools.benchmark.bench import Bench
from tools.benchmark.card_games import wizard_answers
from tools.benchmark.parts.evening import evening_taps
from tools.benchmark.report import Measurement, at_most, ms
from tools.benchmark.seeds import dice_for
from tools.serving import OFFLINE_CHROMIUM, TABLET_DENSITY, TABLET_SIZE, Serving, Tablet

# From the finger's lifting to the end of the first frame that is rendered after the canvas has changed.
_STOPWATCH = """
const draw = CanvasRenderingContext2D.prototype.drawImage;
let lifted = null, stop = null;
addEventListener("pointerup", event => {
    lifted = event.timeStamp;
    window.painted = new Promise(resolve => setTimeout(stop = resolve, 3000, null));
}, true);
CanvasRenderingContext2D.prototype.drawImage = function (...what) {
    draw.apply(this, what);
    const [since, resolve] = [lifted, stop];
    lifted = null;
    if (since !== null) requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - since)));
};
"""


class _Timed(NamedTuple):
    kind: str
    seconds: float
    ours: int  # bytes: what the page sends, and the whole reply
    browsers: int  # bytes of the headers that the browser adds to any request


def _kind(id: str, stays_on_sheet: bool) -> str:
    if not stays_on_sheet:
        return "another screen"
    if id.removeprefix("key:").isdigit():
        return "a digit"
    return {"key:next": "Next", "key:main": "a finalized round"}.get(id, "another key")


def _wizard_taps(rounds: int) -> Iterator[str]:
    """Before round 10 a digit is a whole answer, and moves on by itself."""
    dice = dice_for("browser")
    yield "rivalry:1"
    for number in range(1, rounds + 1):
        yield from (f"key:{figure}" for _, _, figure in wizard_answers(dice, number, len(samples.PLAYERS)))
        yield "key:main"


def _play(page: Any, link: str, ids: Iterable[str]) -> Iterator[_Timed]:
    page.add_init_script(_STOPWATCH)
    tablet, requests = Tablet(page, link), []
    page.on("request", lambda request: requests.append(request))
    for id in ids:
        was_on_sheet = tablet.has("key:next")
        tablet.wait_for(id, "[aria-disabled=false]")
        box = page.locator(f'[data-id="{id}"]').bounding_box()
        page.wait_for_timeout(50)
        requests.clear()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        milliseconds = page.evaluate("painted")
        tablet.settle()
        if milliseconds is None:
            assert id.startswith("winner:"), f"{id} painted nothing"
            continue  # The leader was ticked already.
        kind = _kind(id, was_on_sheet and tablet.has("key:next"))
        sizes = [request.sizes() for request in requests if request.method == "POST"]
        headers = sum(size["requestHeadersSize"] for size in sizes)
        yield _Timed(kind, milliseconds / 1000, sum(sum(size.values()) for size in sizes) - headers, headers)


def _measurements(title: str, taps: list[_Timed]) -> Iterator[Measurement]:
    slow = quantiles([tap.seconds for tap in taps], n=20)[-1]
    yield at_most(f"{title}: tap to painted pixels, 95th percentile", 1000 * slow, 50, "ms")
    for kind in dict.fromkeys(tap.kind for tap in taps):
        alike = [tap for tap in taps if tap.kind == kind]
        seconds, size = median(tap.seconds for tap in alike), median(tap.ours for tap in alike)
        yield Measurement(f"{title}: {kind}, median", f"{ms(seconds)}, {size:,.0f} bytes")


def measure(bench: Bench) -> Iterator[Measurement]:
    if bench.emulated:
        return  # A reader's zip holds no browser.
    from playwright.sync_api import sync_playwright

    def played(folder: Path, ids: Iterable[str]) -> list[_Timed]:
        viewport = {"width": TABLET_SIZE[0], "height": TABLET_SIZE[1]}
        page = browser.new_page(viewport=viewport, device_scale_factor=TABLET_DENSITY, has_touch=True)
        with contextlib.closing(Serving(folder)) as host, page:
            return list(_play(page, host.link, ids))

    samples.set_language(cards := bench.sample(samples.WIZARDS, on_disk=True))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE_CHROMIUM)
        rummy = played(bench.sample(samples.BIG, on_disk=True), evening_taps(2))
        wizard = played(cards, _wizard_taps(7))
    yield from _measurements("browser", rummy)
    yield from _measurements("browser, Wizard in Ukrainian", wizard)
    heaviest = max(tap.ours for tap in rummy if tap.kind == "a digit")
    yield at_most("browser: the heaviest digit, both ways", heaviest, 2048, "bytes")
    yield Measurement("browser: the headers that Chromium adds to a call", f"{rummy[-1].browsers:,} bytes")
