"""Prints what each cache saves, then each hand-made memo. Arguments choose among `workload.PARTS`."""

import gc
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median
from time import thread_time

from tools.benchmark.caches.meter import Meter


def main() -> int:
    meter = Meter()
    meter.install()
    from tools.benchmark.bench import Bench
    from tools.benchmark.caches.workload import COMMAND, PARTS

    taken: dict[str, list[float]] = defaultdict(list)
    saved: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))

    def timer(what: str, call: Callable[[], object]) -> None:
        meter.saved.clear()
        gc.disable()  # A collection would be credited to whichever cache it fell in.
        meter.is_on, meter.spent, started = True, 0, thread_time()
        call()
        taken[what].append(thread_time() - started - meter.spent)
        meter.is_on = False
        gc.enable()
        for cache, seconds in meter.saved.items():
            saved[cache][what].append(seconds)

    with tempfile.TemporaryDirectory(prefix="inkscore-bench-") as scratch:
        bench = Bench(Path(scratch), 1, 0, False)
        for name in sys.argv[1:] or PARTS:
            PARTS[name](bench, timer)

    print("| cache | best tap, ms | mean tap, ms | of a digit | of a command |\n|---|---|--:|---|---|")
    for cache, uses in sorted(saved.items()):
        taps = {what: seconds for what, seconds in uses.items() if not what.startswith(COMMAND)}
        every = [seconds for kind in taps.values() for seconds in kind]
        shares = {what: sum(uses[what]) / sum(taken[what]) for what in uses}
        cells = (
            _best({what: 1000 * median(seconds) for what, seconds in taps.items()}, ".2f"),
            f"{1000 * sum(every) / len(every):.2f}" if every else "",
            _best({what: shares[what] for what in uses if what.startswith("digit")}, ".0%"),
            _best({what: shares[what] for what in uses if what.startswith(COMMAND)}, ".1%"),
        )
        print(f"| {cache} | {' | '.join(cells)} |")
    _print_slight(saved, taken)
    return 0 if sys.argv[1:] else subprocess.call([sys.executable, "-m", "tools.benchmark.caches.memos"])


def _print_slight(saved: dict[str, dict[str, list[float]]], taken: dict[str, list[float]]) -> None:
    """Prints what the caches that never save a millisecond save together, in each tap on a sheet."""
    slight = [uses for uses in saved.values() if max(map(median, uses.values())) < 0.001]
    print("\n| tap | mean ms | slight caches | together, ms |\n|---|--:|--:|--:|")
    for what, seconds in taken.items():
        sums = [sum(uses[what]) / len(seconds) for uses in slight if what in uses]
        if sum(sums) >= 0.001:
            print(f"| {what} | {1000 * mean(seconds):.1f} | {len(sums)} | {1000 * sum(sums):.1f} |")
    print(flush=True)


def _best(figures: dict[str, float], form: str) -> str:
    what = max(figures, key=figures.__getitem__, default="")
    return what and f"{figures[what]:{form}} ({what})"


sys.exit(main())
