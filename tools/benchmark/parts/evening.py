"""A whole evening of Rummy, counted in what the panel has to do."""

from collections.abc import Callable, Iterator

from inkscore.drivers.protocols import Intent
from inkscore.drivers.simulator.panel import WAVEFORM_SECONDS
from tools.benchmark import samples
from tools.benchmark.baseline import Baseline
from tools.benchmark.bench import Bench
from tools.benchmark.report import Measurement
from tools.benchmark.rig import rig
from tools.benchmark.seeds import dice_for

Frame = list[tuple[int, Intent]]
"""One tap's updates, as pixels and intent."""


def evening_taps(games: int = 3) -> Iterator[str]:
    """Games of eight rounds, each with one slip that is undone."""
    dice = dice_for("evening")
    yield "rivalry:1"
    for _ in range(games):
        for number in range(8):
            if number == 4:
                yield from ("key:9", "undo")
            for last in ("next", "next", "next", "main"):
                keys = ["sign" if digit == "-" else digit for digit in str(5 * dice.randint(-6, 30))]
                yield from (f"key:{key}" for key in (*keys, last))
        yield from ("key:main", "winner:1", "confirm", "again")
    yield from ("standings", "back", "back")


def measure(bench: Bench) -> Iterator[Measurement]:
    if bench.emulated:
        return  # It counts updates, and no time is taken.
    folder, baseline = bench.folder(), Baseline()
    samples.save_rivalry(folder, 3)
    ours: list[Frame] = []
    lumas: list[Frame] = []
    with rig(folder) as app:
        baseline.show(app.app.shown)
        for id in evening_taps():
            app.tap(id)
            ours.append([(w * h, intent) for (_, _, w, h), intent in app.panel.updates])
            baseline.show(app.app.shown)
            lumas.append(
                [((right - x) * (bottom - y), Intent.GREY) for x, y, right, bottom in baseline.updates]
            )
    evening = "an evening"
    yield Measurement(evening, f"{len(ours)} taps, {_counts(ours)}")
    yield Measurement(f"{evening}, by luma.core's damage in GL16", _counts(lumas))
    least = len(ours) * WAVEFORM_SECONDS[Intent.FAST]
    yield _panel_time(f"{evening}: panel time, side by side", _seconds(ours, max), least, 1.1, "one DU a tap")
    what = f"{evening}: panel time, one after another"
    yield _panel_time(what, _seconds(ours, sum), _seconds(lumas, sum), 0.5, "luma.core's")


def _counts(frames: list[Frame]) -> str:
    updates = [update for frame in frames for update in frame]
    pixels, flashes = sum(area for area, _ in updates), sum(intent is Intent.FLASH for _, intent in updates)
    return f"{len(updates):,} updates, {pixels:,} pixels, {flashes} flashes"


def _seconds(frames: list[Frame], together: Callable[[list[float]], float]) -> float:
    return sum(together([WAVEFORM_SECONDS[intent] for _, intent in frame]) for frame in frames if frame)


def _panel_time(what: str, ours: float, other: float, most: float, of: str) -> Measurement:
    figure = f"{ours:.0f} s, {ours / other:.2f} × {other:.0f} s"
    return Measurement(what, figure, f"≤ {most:g} × {of}", ours / other / most)
