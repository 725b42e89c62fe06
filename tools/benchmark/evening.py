"""A whole evening of Rummy, counted in what the panel has to do."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from inkscore.drivers.protocols import Intent
from inkscore.drivers.simulated import WAVEFORM_SECONDS
from tools.benchmark import samples
from tools.benchmark.baseline import Baseline
from tools.benchmark.report import print_table
from tools.benchmark.rig import SIZE, rig

Frame = list[tuple[int, Intent]]
"""One tap's updates, as pixels and intent."""


def _taps() -> Iterator[str]:
    """Three games of eight rounds, each with one slip that is undone."""
    dice = Random(5)
    yield "rivalry:1"
    for _ in range(3):
        for number in range(8):
            if number == 4:
                yield from ("key:9", "undo")
            for last in ("next", "next", "next", "main"):
                keys = ["sign" if each == "-" else each for each in str(5 * dice.randint(-6, 30))]
                yield from (f"key:{key}" for key in (*keys, last))
        yield from ("key:main", "winner:1", "confirm")
    yield from ("standings", "back", "back")


def print_evening(scratch: Path) -> None:
    samples.save_rivalry(scratch / "evening", 3)
    ours: list[Frame] = []
    lumas: list[Frame] = []
    baseline = Baseline()
    with rig(scratch / "evening") as app:
        baseline.show(app.app.shown)
        for id in _taps():
            app.tap(id)
            ours.append([(w * h, intent) for (_, _, w, h), intent in app.panel.updates])
            baseline.show(app.app.shown)
            lumas.append(
                [((right - x) * (bottom - y), Intent.GREY) for x, y, right, bottom in baseline.updates]
            )
    full: list[Frame] = [[(SIZE[0] * SIZE[1], Intent.FLASH)]] * len(ours)
    heads = (
        f"an evening of {len(ours)} taps",
        "updates",
        "pixels",
        "flashes",
        "panel time, side by side",
        "one after another",
    )
    ways = {"inkscore": ours, "luma.core's damage, in GL16": lumas, "a full refresh for each tap": full}
    print_table(heads, ((name, *_totals(frames)) for name, frames in ways.items()))


def _totals(frames: list[Frame]) -> tuple[str, ...]:
    updates = [update for frame in frames for update in frame]
    return (
        f"{len(updates):,}",
        f"{sum(pixels for pixels, _ in updates):,}",
        f"{sum(intent is Intent.FLASH for _, intent in updates):,}",
        f"{sum(max((WAVEFORM_SECONDS[intent] for _, intent in frame), default=0) for frame in frames):.0f} s",
        f"{sum(WAVEFORM_SECONDS[intent] for _, intent in updates):.0f} s",
    )
