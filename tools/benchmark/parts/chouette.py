"""An evening's taps, early and late, and the search for the fewest payments."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import median
from time import perf_counter

from inkscore.games import notes
from inkscore.games.chouette import replay
from inkscore.games.settling import settle_up
from tools.benchmark import samples
from tools.benchmark.bench import Bench
from tools.benchmark.report import Measurement, ms, times
from tools.benchmark.rig import rig


def measure(bench: Bench) -> Iterator[Measurement]:
    taken, folders = defaultdict(list), {number: bench.folder() for number in (5, 500)}
    for number, folder in folders.items():
        samples.save_chouette(folder, number)
    replay._replay_for.cache_clear()  # Saving the samples has replayed them.
    with rig(folders[5]) as early, rig(folders[500]) as late:
        apps = {"early": early, "late": late}
        opening = {when: app.tap("rivalry:1") for when, app in apps.items()}
        moves = samples.box_wins(samples.CLUB[1:])
        for _ in range(bench.runs):
            for id in [f"do:{move}" for move in moves] + ["undo"] * len(moves):
                for when, app in apps.items():
                    taken[when, "undo" if id == "undo" else "an action"].append(app.tap(id))
    for what in "an action", "undo":
        late_time, early_time = median(taken["late", what]), median(taken["early", what])
        yield times(f"chouette, round 500: {what}", late_time, early_time, 3, "round 5")
    yield Measurement("chouette, round 500: first opening, which replays it", ms(opening["late"]))

    balances, settling = samples.hard_balances(16), []
    for _ in range(5):
        started = perf_counter()
        settle_up(balances)
        settling.append(perf_counter() - started)
    yield times("settle-up for 16 balances", median(settling), bench.page_baseline(), 10, "a page's baseline")

    yield from _measure_club(bench)


def _measure_club(bench: Bench) -> Iterator[Measurement]:
    """The first opening replays the whole club and notes the result, which later starts of the app use."""
    folder = bench.sample(samples.BIG)
    with rig(folder) as app:
        first = app.tap("rivalry:3")
    yield Measurement(
        "a club of 100 evenings: the first opening after a restore, with its notices", ms(first)
    )
    ways = {
        "opening an evening": (),
        "Settle up": ("scores", "settle-up"),
        "Season": ("scores", "club"),
        "History": ("scores", "history"),
    }
    for what, ids in ways.items():
        taken, pages = [], []
        for _ in range(bench.runs):
            notes._replayed_closing.cache_clear()
            with rig(folder) as app:
                taken.append([app.tap(id) for id in ("rivalry:3", *ids)][-1])
            pages.append(bench.page_baseline())
        label = f"a club of 100 evenings: {what} after a restart"
        yield times(label, median(taken), median(pages), 1, "a page's baseline")
