"""A full table on loopback.

The app runs in a process of its own, held to one core as on a reader. The phones are threads of this one.
"""

import contextlib
import re
import socket
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from queue import SimpleQueue
from statistics import median, quantiles
from time import perf_counter, sleep

from inkscore.exchange.chouette_log import read_log
from inkscore.games.records import LIST_SCOPE, Change
from inkscore.phones.feed import HEARTBEAT_SECONDS
from inkscore.store.store import Store
from tools.benchmark import samples
from tools.benchmark.bench import Bench
from tools.benchmark.card_games import wizard_answers
from tools.benchmark.report import Measurement, ms, times
from tools.benchmark.rig import NOW
from tools.benchmark.samples import PLAYERS, deal, save_rivalry
from tools.benchmark.seeds import dice_for
from tools.phone import Phone

PHONES, STALLED = 32, 50
TWELVE = [f"Player{letter}" for letter in "ABCDEFGHIJKL"]
ROUNDS_BEFORE, ROUNDS = 40, 10
TAP_SECONDS = 0.15  # a quick typist


class ReaderProcess:
    def __init__(self, folder: Path, cleanup: contextlib.ExitStack) -> None:
        command = [sys.executable, "-m", "tools.benchmark.reader", str(folder)]
        self.process = cleanup.enter_context(
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        )
        self.tap("rivalry:1")

    def _ask(self, line: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(line, file=self.process.stdin, flush=True)
        return str(self.process.stdout.readline()).strip()

    def tap(self, id: str) -> float:
        return float(self._ask(id))

    def open_table(self) -> str:
        return self._ask("open table")

    def cpu_seconds(self) -> float:
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


class Crowd:
    """Every phone has a live page open. Watchers are spread over the tabs."""

    def __init__(self, url: str, names: list[str], tabs: list[str]) -> None:
        self.seats = {name: Phone(url).scan().press(name) for name in names}
        watchers = [(Phone(url).scan(), tabs[at % len(tabs)]) for at in range(PHONES - len(names))]
        self._arrivals: SimpleQueue[float] = SimpleQueue()
        for phone, tab in [*[(phone, "/") for phone in self.seats.values()], *watchers]:
            threading.Thread(target=self._listen, args=(phone, tab), daemon=True).start()
        self.last_arrival()

    def _listen(self, phone: Phone, tab: str) -> None:
        shown = ""
        with contextlib.suppress(OSError):  # The reader has quit.
            while True:
                for name, html in phone.listen(tab):
                    if name == "page" and html != shown:
                        shown = html
                        self._arrivals.put(perf_counter())

    def last_arrival(self) -> float:
        """When the last of the phones had its next page."""
        return max(self._arrivals.get(timeout=60) for _ in range(PHONES))

    def time(self, name: str, move: str, **typed: str) -> float:
        button = self.seats[name].ask().button(move)
        started = perf_counter()
        if (reply := self.seats[name].send(button, **typed)).status != 303:
            raise RuntimeError(reply.text)
        return self.last_arrival() - started


def _latency(what: str, taken: list[float]) -> Measurement:
    slow = quantiles(taken, n=20)[-1]
    figure = f"{ms(slow)} (median {ms(median(taken))})"
    return Measurement(f"{what} on every phone, 95th percentile", figure, "≤ 250 ms", slow / 0.25)


def _measure_cards(bench: Bench) -> Iterator[Measurement]:
    dice = dice_for("phones' cards")
    with contextlib.ExitStack() as cleanup:
        reader = ReaderProcess(bench.sample(samples.WIZARD, on_disk=True), cleanup)
        crowd = Crowd(reader.open_table(), list(PLAYERS), ["/"])
        taken = []
        for number in range(1, 9):
            for question, seat, figure in wizard_answers(dice, number, len(PLAYERS)):
                taken.append(crowd.time(PLAYERS[seat], question.title(), figure=str(figure)))
            reader.tap("key:main")
            crowd.last_arrival()
    yield _latency("32 phones, Wizard: an answer", taken)
    with contextlib.ExitStack() as cleanup:
        reader = ReaderProcess(bench.sample(samples.RIICHI, on_disk=True), cleanup)
        crowd = Crowd(reader.open_table(), list(PLAYERS), ["/"])
        taken = [crowd.time(dice.choice(PLAYERS), how) for how in ("Tsumo", "Ron") * 10]
    yield _latency(f"32 phones, {samples.RIICHI}: an answer", taken)


def _measure_chouette(folder: Path, meanwhile: Iterable[Measurement]) -> Iterator[Measurement]:
    """`meanwhile` is measured on other readers, while this one is watched at rest."""
    box, *team = TWELVE
    lines = [f"join {name} 2" for name in TWELVE]
    lines += ["double-all", *(f"take {name}" for name in team), "win box single"] * ROUNDS_BEFORE
    with Store.open(folder) as store:
        store.apply(Change(LIST_SCOPE, "the sample", (read_log("\n".join(lines), "Club", NOW),)))

    with contextlib.ExitStack() as cleanup:
        reader = ReaderProcess(folder, cleanup)
        crowd = Crowd(reader.open_table(), TWELVE, ["/", "/scores", "/history", "/settle-up"])
        for _ in range(STALLED):
            address = "127.0.0.1", crowd.seats[box].url.port or 0
            cleanup.enter_context(socket.create_connection(address)).sendall(b"GET / HT")
        moves = [(box, "Double all"), *[(name, "Take") for name in team], (box, "win box single")]
        moves += [(name, "Confirm") for name in team] + [(name, "Next round") for name in TWELVE]
        taken = [crowd.time(*move) for move in moves * (ROUNDS // 2)]
        half_way = reader.peak_megabytes()
        taken += [crowd.time(*move) for move in moves * (ROUNDS // 2)]
        before, started = reader.cpu_seconds(), perf_counter()
        yield from meanwhile
        sleep(max(0, started + HEARTBEAT_SECONDS + 1 - perf_counter()))
        idle = perf_counter() - started
        spent, megabytes = reader.cpu_seconds() - before, reader.peak_megabytes()

    yield _latency(f"12 seats, 20 watchers, {STALLED} stalled: an action", taken)
    # A part of a heartbeat's period costs nothing, so only whole ones are counted.
    share = spent / (idle // HEARTBEAT_SECONDS * HEARTBEAT_SECONDS)
    yield Measurement("32 idle phones: CPU, heartbeats included", f"{share:.3%}", "≤ 0.1%", share / 0.001)
    what, figure = f"32 phones: peak resident memory over {len(taken)} actions", f"{megabytes:.1f} MB"
    yield Measurement(what, f"{figure} ({half_way:.1f} half way)", "≤ 70 MB", megabytes / 70)


def _measure_digit(scratch: Path, cells: int = 24) -> Iterator[Measurement]:
    """Two readers are typed on in turn. Moving on from a cell sends every phone a page."""
    with contextlib.ExitStack() as cleanup:
        readers = []
        for name in ("alone", "with-phones"):
            save_rivalry(scratch / name, 0)
            deal(scratch / name, 8, seed=1)
            readers.append(ReaderProcess(scratch / name, cleanup))
        Crowd(readers[1].open_table(), list(PLAYERS), ["/"])
        readers[1].tap("key:next")

        dice = dice_for("phones")
        taken: list[list[float]] = [[], []]
        crowded: list[list[float]] = [[], []]
        for cell in range(cells):
            keys = [*str(dice.randrange(10, 200)), "next" if (cell + 1) % len(PLAYERS) else "main"]
            for key in keys:
                for reader, figures in zip(readers, taken, strict=True):
                    sleep(TAP_SECONDS / 2)
                    figures += [reader.tap(f"key:{key}")] * key.isdigit()
        for cell in range(cells):
            for reader, figures in zip(readers, crowded, strict=True):
                sleep(TAP_SECONDS / 2)
                reader.tap("key:next" if (cell + 1) % len(PLAYERS) else "key:main")
                figures.append(reader.tap(f"key:{dice.randrange(10)}"))
    yield times("32 phones: a digit on the reader", median(taken[1]), median(taken[0]), 1.25, "no table")
    ours, alone = median(crowded[1]), median(crowded[0])
    yield Measurement(
        "32 phones: a digit while their pages are going out", f"{ms(ours)}, {ours / alone:.2f} × {ms(alone)}"
    )


def measure(bench: Bench) -> Iterator[Measurement]:
    digits = _measure_digit(bench.folder(on_disk=True))
    if bench.emulated:
        yield from digits  # The other figures have no baseline, so they would be the emulator's.
    else:
        yield from _measure_chouette(bench.folder(on_disk=True), chain(digits, _measure_cards(bench)))
