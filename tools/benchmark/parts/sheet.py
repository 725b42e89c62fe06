"""From a touch on a sheet to its update request, in small, long and much-played rivalries."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median

from inkscore.drivers.protocols import Intent
from tools.benchmark import samples
from tools.benchmark.baseline import Baseline
from tools.benchmark.bench import Bench
from tools.benchmark.report import Measurement, at_most, ms, share_of, times, without_exception
from tools.benchmark.rig import Rig, rig
from tools.benchmark.seeds import dice_for

PARTS_OF_BASELINE = {
    "one digit": 10,
    "next cell": 4,
    "tap a cell": 4,
    "finalize a round": 2,
    "finalize a round, and the page jumps": 2,
    "open a sheet": 2,
    "open the standings": 2,
    "back to the list": 2,
}
TRANSLATED = "in Ukrainian"

Timings = dict[str, list[float]]
Updates = dict[str, list[list[tuple[int, Intent]]]]
"""For each kind of tap, what each one asked of the panel, as pixels and intent."""


def _updates(app: Rig) -> list[tuple[int, Intent]]:
    return [(w * h, intent) for (_, _, w, h), intent in app.panel.updates]


def _two_rounds(folder: Path, seed: int, ours: Timings, theirs: Timings, updates: Updates) -> None:
    """On a newly started app, so that the game comes from disk. The baseline follows each tap."""
    dice, baseline = dice_for("two rounds", seed), Baseline()
    with rig(folder) as app:
        baseline.show(app.app.shown)

        def tap(what: str, id: str, counted_as: str = "") -> None:
            ours[what].append(app.tap(id))
            theirs[what].append(baseline.show(app.app.shown))
            updates[counted_as or what].append(_updates(app))

        tap("open a sheet", "rivalry:1")
        for finalizing in ("finalize a round", "finalize a round, and the page jumps"):
            cells = [control for control in app.app.shown.controls() if control.id.startswith("cell:")][-4:]
            for seat in range(4):
                length = 1 + (seed + seat) % 3
                figure = str(dice.randrange(10 ** (length - 1), 10**length))
                for count, digit in enumerate(figure, 1):
                    tap(
                        "one digit",
                        f"key:{digit}",
                        "a round's first digit" if (seat, count) == (0, 1) else "",
                    )
                    theirs["floor"].append(baseline.floor(cells[seat].box, figure[:count], 42))
                if seat == 1:
                    tap("tap a cell", cells[2].id)
                elif seat < 3:
                    tap("next cell", "key:next")
            tap(finalizing, "key:main")
        tap("open the standings", "standings")
        tap("back to the sheet", "back")
        tap("back to the list", "back")


def _times(bench: Bench, updates: Updates) -> Iterator[Measurement]:
    folders = {name: bench.sample(name) for name in samples.RUMMIES} | {
        TRANSLATED: bench.sample(samples.SMALL)
    }
    samples.set_language(folders[TRANSLATED])
    ours: dict[str, Timings] = {name: defaultdict(list) for name in folders}
    theirs: dict[str, Timings] = {name: defaultdict(list) for name in folders}
    for run in range(bench.runs):
        for index, (name, folder) in enumerate(folders.items()):
            seed, (rounds, _) = (
                run * len(folders) + index + 1,
                samples.RUMMIES.get(name, samples.RUMMIES[samples.SMALL]),
            )
            samples.deal(folder, rounds, seed)
            _two_rounds(folder, seed, ours[name], theirs[name], updates)

    small = {what: median(seconds) for what, seconds in ours[samples.SMALL].items()}
    baseline = {what: median(seconds) for what, seconds in theirs[samples.SMALL].items()}
    floor = baseline["floor"]
    yield Measurement("one digit, against the floor", f"{small['one digit'] / floor:.2f} × {ms(floor)}")
    for what, parts in PARTS_OF_BASELINE.items():
        yield share_of(what, small[what], baseline[what], parts)
        translated = median(ours[TRANSLATED][what]), median(theirs[TRANSLATED][what])
        yield share_of(f"{TRANSLATED}: {what}", *translated, parts)
        for name in samples.LONG, samples.MANY:
            yield times(f"{name}: {what}", median(ours[name][what]), small[what], 3, "small")


def _refreshes(updates: Updates) -> Iterator[Measurement]:
    digits, firsts = updates["one digit"], updates["a round's first digit"]
    # A round's first digit also changes the big key's label.
    usual = sum([intent for _, intent in updates] == [Intent.FAST] for updates in digits)
    usual += sum(
        [intent for _, intent in updates] in ([Intent.FAST], [Intent.FAST] * 2) for updates in firsts
    )
    yield without_exception("one digit: updates", usual, len(digits + firsts), "one fast update")
    yield at_most("one digit: mean area", mean(map(_pixels, digits + firsts)), 5000, "pixels")
    yield at_most("one digit: largest area, after a round's first", max(map(_pixels, digits)), 5000, "pixels")
    moves = updates["next cell"] + updates["tap a cell"]
    fast = sum(all(intent is Intent.FAST for _, intent in updates) for updates in moves)
    yield without_exception("next cell, or a tap on one: updates", fast, len(moves), "only fast updates")


def _pixels(updates: list[tuple[int, Intent]]) -> int:
    return sum(pixels for pixels, _ in updates)


def _sixteen_rounds(bench: Bench) -> Measurement:
    dice, folder, areas = dice_for("sixteen rounds"), bench.folder(), []
    samples.save_rivalry(folder, 0)
    with rig(folder) as app:
        app.tap("rivalry:1")
        for _ in range(16):
            for last in ("next", "next", "next", "main"):
                for key in (*str(dice.randint(5, 120)), last):
                    app.tap(f"key:{key}")
            areas.append(_pixels(_updates(app)))
    return at_most("finalize a round: mean area over 16 rounds", mean(areas), 400_000, "pixels")


def measure(bench: Bench) -> Iterator[Measurement]:
    updates: Updates = defaultdict(list)
    yield from _times(bench, updates)
    yield from _refreshes(updates)
    yield _sixteen_rounds(bench)
