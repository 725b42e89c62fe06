"""Times, by a direct call, the work of the caches that the workload never hits."""

from collections.abc import Callable
from time import thread_time
from timeit import repeat

from inkscore.games import notes
from inkscore.games.chouette.chain import Chain
from inkscore.games.sheet import simple_cards
from inkscore.games.sheet.model import RowSpec, UnsureInk
from inkscore.handwriting import lessons
from inkscore.ink.geometry import Box
from inkscore.ink.page import Page
from inkscore.screens.sheet.layout import grid_for
from inkscore.screens.sheet.pen import marking
from inkscore.screens.sheet.rows import Band
from inkscore.ui import qr_code
from tools.benchmark import samples
from tools.benchmark.rig import DPI, SIZE


def _grow(rounds: Chain[int] | tuple[int, ...]) -> None:
    for number in range(10_000):
        rounds = rounds.plus(number) if isinstance(rounds, Chain) else (*rounds, number)


def print_unreached() -> None:
    log = (*(f"join {name} 2" for name in samples.CLUB), *samples.box_wins(samples.CLUB[1:]) * 25)
    rows = tuple(RowSpec(name, name) for name in samples.FIRST_NAMES)
    stroke = tuple((step, 3 * step) for step in range(20))
    lesson, page = "1:" + " ".join(f"{x},{y}" for x, y in stroke), Page(SIZE, DPI)
    band = Band(grid_for(page, (), 4, "000", 40, False, False), 300, 90, 0, 0, True)
    calls: dict[str, Callable[[], object]] = {
        "notes._replayed_closing, 25 rounds": lambda: notes._replayed_closing.__wrapped__(log),
        "simple_cards._pad, 12 rows": lambda: simple_cards._pad.__wrapped__(rows),
        "simple_cards.breaks_round_sums": lambda: simple_cards.breaks_round_sums.__wrapped__(
            (2600,), False, (0, 1300, 600, 700)
        ),
        "lessons._shape_in": lambda: lessons._shape_in.__wrapped__(lesson),
        "marking._marked": lambda: marking._marked.__wrapped__(
            page, Box(0, 0, 300, 90), UnsureInk(strokes=(stroke,)), ()
        ),
        "marking._dividers, 8 rows": lambda: [marking._dividers.__wrapped__(page, band) for _ in range(8)],
        "qr_code._modules": lambda: qr_code._modules.__wrapped__("http://127.0.0.1:8080/" + "k" * 22),
        "10,000 rounds in a Chain": lambda: _grow(Chain()),
        "10,000 rounds in a tuple": lambda: _grow(()),
    }
    print("\n| work | ms |\n|---|--:|")
    for what, call in calls.items():
        seconds = min(repeat(call, timer=thread_time, number=1, repeat=2))
        print(f"| {what} | {1000 * seconds:.2f} |", flush=True)
