"""The commands that print something and end, each from the start of its process."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import median

from tools.benchmark import samples
from tools.benchmark.bench import Bench
from tools.benchmark.command import seconds_for
from tools.benchmark.report import Measurement, ms


def measure(bench: Bench) -> Iterator[Measurement]:
    saves = {name: bench.sample(name) for name in (samples.SMALL, samples.BIG)}
    taken = defaultdict(list)
    for _ in range(min(3, bench.runs)):
        for name, save in saves.items():
            files = bench.folder()
            commands = {
                "people": ("people",),
                "export a game as CSV": ("export", "Rummy", "-o", files / "game.csv"),
                "export a game as PNG": ("export", "Rummy", "-o", files / "game.png"),
                "export a tally": ("export", "Rummy", "--tally", "--format", "text"),
                "export every play": ("export", "-o", files / "all.bgsplay"),
                "export a backup": ("export", "-o", files / "all.json"),
                "score a game": ("score", files / "game.csv"),
                "score every play": ("score", files / "all.bgsplay"),
            }
            for what, words in commands.items():
                taken[what, name].append(seconds_for(*words, "--data", save))
    for what in commands:
        small, big = (ms(median(taken[what, name])) for name in saves)
        yield Measurement(f"command line: {what}", f"{small}; {big} with {samples.BIG}")
