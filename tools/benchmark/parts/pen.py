"""From a pen's sample to its ink's update request, and reading a figure beside $P."""

from collections.abc import Callable, Iterator
from statistics import mean, median
from time import perf_counter, process_time

from inkscore.drivers.protocols import Intent, Nib, Pen
from inkscore.handwriting.network import Network
from inkscore.handwriting.reading import WEIGHTS, read
from tools.benchmark import samples
from tools.benchmark.bench import Bench
from tools.benchmark.report import Measurement, ms, share_of, times, without_exception
from tools.benchmark.rig import Rig, rig
from tools.handwriting import point_clouds
from tools.handwriting.hand import Stroke, strokes_in, strokes_of

FIGURES = "7", "42", "-35", "120", "58", "96"


def _cpu(work: Callable[..., object], *arguments: object) -> float:
    started = process_time()
    work(*arguments)
    return process_time() - started


def _reading(bench: Bench) -> Iterator[Measurement]:
    known = point_clouds.templates()
    yield Measurement("pen: load the weights", ms(_cpu(Network, WEIGHTS.read_bytes())))
    read(strokes_of("0", 0, 0, 53))
    ours, theirs = {}, {}
    for text in (*"0123456789", *FIGURES):
        strokes = strokes_of(text, 0, 0, 53)
        ours[text] = median(_cpu(read, strokes) for _ in range(bench.runs))
        if len(text) == 1:
            theirs[text] = _cpu(point_clouds.nearest, strokes, known)
    digit = mean(ours[text] for text in theirs)
    yield share_of("pen: read a digit, beside $P", digit, mean(theirs.values()), 100)
    # $P is given the digits already parted, and the signs for nothing.
    by_digit = mean(sum(theirs.get(character, 0) for character in text) for text in FIGURES)
    figure = mean(ours[text] for text in FIGURES)
    yield Measurement(
        "pen: read a figure, beside $P", f"{ms(figure)}, 1/{by_digit / figure:.0f} of {ms(by_digit)}"
    )


def send(app: Rig, seconds: float, *samples: Pen) -> float | None:
    """Returns the time until the last update request, if there was one."""
    app.clock.elapsed += seconds
    app.panel.updates = []
    app.input.events.extend(samples)
    app.app.step()
    return app.panel.last_request - app.input.woken if app.panel.updates else None


def write(app: Rig, strokes: list[Stroke], points: list[float], intents: list[list[Intent]]) -> None:
    for stroke in strokes:
        for x, y in stroke:
            if (seconds := send(app, 0.017, Pen(Nib.DOWN, x, y))) is not None:
                points.append(seconds)
                intents.append([intent for _, intent in app.panel.updates])
        send(app, 0.017, Pen(Nib.NEAR, *stroke[-1]))


def _on_the_sheet(bench: Bench) -> Iterator[Measurement]:
    points, intents, printed, pages, digits = [], [], [], [], []
    with rig(bench.sample(samples.SMALL)) as app:
        app.tap("rivalry:1")
        cells = [control for control in app.app.shown.controls() if control.id.startswith("cell:")][-4:]
        for run in range(bench.runs):
            cell = cells[run % len(cells)]
            send(app, 3)
            write(app, strokes_in(FIGURES[run % len(FIGURES)], cell.box), points, intents)
            printed.append(send(app, 0.7))
            pages.append(bench.page_baseline())
            send(app, 3)
            app.tap(cell.id)
            digits += [app.tap(f"key:{digit}") for digit in str(123 + 97 * run % 800)]
        send(app, 3)
        stroke = [
            Pen(Nib.DOWN, cell.box.x + 9 * step, cell.box.y + 20 + step % 2 * 9) for step in range(1, 6)
        ]
        started = perf_counter()
        for _ in range(1000):
            send(app, 0.1, *stroke, stroke[-1]._replace(nib=Nib.NEAR))
        send(app, 0.7)
        thousand = perf_counter() - started
    yield times("pen: a point to its update request", median(points), median(digits), 1, "a digit")
    yield without_exception(
        "pen: a point's updates", intents.count([Intent.FAST]), len(intents), "one fast update"
    )
    yield times("pen: a figure to its print", median(printed), median(pages), 0.5, "a page's baseline")
    yield Measurement("pen: a thousand strokes in a cell, in all", ms(thousand))


def measure(bench: Bench) -> Iterator[Measurement]:
    yield from _reading(bench)
    yield from _on_the_sheet(bench)
