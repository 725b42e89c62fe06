"""From a touch to its update request: small, long and much-played rivalries, and chouettes."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import mean, median
from time import perf_counter

from inkscore.drivers.protocols import Intent
from inkscore.games.chouette.settle import settle_up
from tools.benchmark import samples
from tools.benchmark.baseline import Baseline
from tools.benchmark.report import Row, ms, share_of, times
from tools.benchmark.rig import rig

# The round in play and the finished games. Round 1,001 sits on the page where round 8 does.
CASES = {"small": (8, 10), "a 1,000-round game": (1001, 10), "10,000 stored games": (8, 10_000)}

PARTS_OF_BASELINE = {
    "one digit": 20,
    "next cell": 5,
    "finalize a round": 2,
    "finalize a round, and the page jumps": 2,
    "open a sheet": 2,
    "open the standings": 2,
    "back to the list": 2,
}

Timings = dict[str, list[float]]


def prepare(scratch: Path) -> dict[str, Path]:
    folders = {case: scratch / str(index) for index, case in enumerate(CASES)}
    for case, (rounds, games) in CASES.items():
        samples.save_rivalry(folders[case], games)
        samples.deal(folders[case], rounds, seed=0)
    return folders


def _two_rounds(folder: Path, seed: int, ours: Timings, theirs: Timings, pixels: list[float]) -> None:
    """On a newly started app, so that the game comes from disk. The baseline follows each tap."""
    dice, baseline = Random(seed), Baseline()
    with rig(folder) as app:
        baseline.show(app.app.shown)

        def tap(what: str, id: str) -> None:
            ours[what].append(app.tap(id))
            theirs[what].append(baseline.show(app.app.shown))

        tap("open a sheet", "rivalry:1")
        for finalizing in ("finalize a round", "finalize a round, and the page jumps"):
            for seat in range(4):
                length = 1 + (seed + seat) % 3
                figure = str(dice.randrange(10 ** (length - 1), 10**length))
                for count, digit in enumerate(figure, 1):
                    tap("one digit", f"key:{digit}")
                    cell = [each.box for each in app.app.shown.controls() if each.id.startswith("cell:")][-1]
                    theirs["floor"].append(baseline.floor(cell, figure[:count], 42))
                    pixels.append(sum(w * h for (_, _, w, h), _ in app.panel.updates))
                    label_changes = seat == 0 and count == 1
                    usual = [intent for _, intent in app.panel.updates] == [Intent.FAST] * (1 + label_changes)
                    ours["unusual digits"].append(not usual)
                if seat < 3:
                    tap("next cell", "key:next")
            tap(finalizing, "key:main")
        tap("open the standings", "standings")
        tap("back to the sheet", "back")
        tap("back to the list", "back")


def measure_sheets(folders: dict[str, Path], runs: int) -> tuple[list[Row], float]:
    """The rows, and the baseline's time for a digit."""
    ours: dict[str, Timings] = {case: defaultdict(list) for case in CASES}
    theirs: dict[str, Timings] = {case: defaultdict(list) for case in CASES}
    pixels: dict[str, list[float]] = defaultdict(list)
    for run in range(runs):
        for index, (case, (rounds, _)) in enumerate(CASES.items()):
            seed = run * len(CASES) + index + 1
            samples.deal(folders[case], rounds, seed)
            _two_rounds(folders[case], seed, ours[case], theirs[case], pixels[case])

    small = {what: median(seconds) for what, seconds in ours["small"].items()}
    baseline = {what: median(seconds) for what, seconds in theirs["small"].items()}
    unusual, digits, area = sum(ours["small"]["unusual digits"]), len(pixels["small"]), mean(pixels["small"])
    rows = [
        Row(
            "one digit: updates",
            f"{digits - unusual} of {digits} digits as budgeted",
            "1 fast, plus the big key's label",
            not unusual,
        ),
        Row("one digit: pixels, mean", f"{area:,.0f}", "≤ 5,000", area <= 5000),
        *(share_of(what, small[what], baseline[what], parts) for what, parts in PARTS_OF_BASELINE.items()),
        Row(
            "one digit, against the floor",
            f"{small['one digit'] / baseline['floor']:.2f} × {ms(baseline['floor'])}",
            "towards 2 ×",
        ),
    ]
    for case in list(CASES)[1:]:
        rows += [
            times(f"{case}: {what}", median(ours[case][what]), small[what], 1.25, "small")
            for what in PARTS_OF_BASELINE
        ]
    return rows, baseline["one digit"]


def measure_statistics(folders: dict[str, Path]) -> Iterator[Row]:
    """The one screen that reads every game, as no total is stored."""
    for case in ("small", "10,000 stored games"):
        with rig(folders[case]) as app:
            seconds = [app.tap(id) for id in ("rivalry:1", "standings", "statistics")][-1]
        yield Row(f"open the statistics of {CASES[case][1]:,} games", ms(seconds))


def measure_chouettes(scratch: Path, runs: int, repaint: float) -> Iterator[Row]:
    taken: Timings = defaultdict(list)
    for number in (5, 500):
        samples.save_chouette(scratch / f"chouette-{number}", number)
    with rig(scratch / "chouette-5") as early, rig(scratch / "chouette-500") as late:
        apps = {"early": early, "late": late}
        opening = {when: app.tap("rivalry:1") for when, app in apps.items()}
        moves = [
            "double-all",
            *(f"take {name}" for name in ("Bo", "Cy", "Dee", "Eli", "Fay")),
            "win box single",
        ]
        for _ in range(runs):
            for id in [f"do:{move}" for move in moves] + ["undo"] * len(moves):
                for when, app in apps.items():
                    taken[f"{when} {id[:2]}"].append(app.tap(id))
    yield times(
        "chouette, round 500: an action", median(taken["late do"]), median(taken["early do"]), 1.25, "round 5"
    )
    yield times(
        "chouette, round 500: undo", median(taken["late un"]), median(taken["early un"]), 1.25, "round 5"
    )
    yield Row("chouette, round 500: first opening, which replays it", ms(opening["late"]))

    balances = samples.hard_balances(16)
    for _ in range(5):
        started = perf_counter()
        settle_up(balances)
        taken["settle"].append(perf_counter() - started)
    yield times("settle-up for 16 balances", median(taken["settle"]), repaint, 20, "a baseline repaint")
