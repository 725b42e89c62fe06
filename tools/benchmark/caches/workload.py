"""A short but wide use of the app. Whoever measures it is handed each tap and each command."""

import contextlib
import io
from collections.abc import Callable
from functools import partial
from pathlib import Path

from inkscore.cards.library import shipped_text
from inkscore.cli.main import main
from inkscore.games.people import side_of
from inkscore.games.sheet.model import Rivalry, Rules
from inkscore.games.sheet.scorecard import with_card
from tools.benchmark import samples
from tools.benchmark.bench import Bench
from tools.benchmark.files import invented_backup, log_of, sheet_of
from tools.benchmark.parts import pen
from tools.benchmark.rig import Rig, rig
from tools.benchmark.seeds import dice_for
from tools.benchmark.walk import choose_taps
from tools.handwriting.hand import strokes_in

Timer = Callable[[str, Callable[[], object]], object]
"""Is given the name of a tap or a command, and the call that makes it."""

SHEETS = {
    "plain": (4, 4, 5),
    "turned": (11, 11, 2),
    "wizard": (4, 8, 3),
    "tarot": (4, 1, 4),
    "riichi": (4, 1, 4),
    "darts": (2, 2, 3),
    "yahtzee": (3, 3, 3),
    "life": (4, 1, 4),
}
"""The players, the figures in a round, and the rounds. A name that no card has gives a plain sheet."""
COMMAND = "command: "


def _tap(reader: Rig, timer: Timer, where: str, id: str) -> None:
    reader.finish_chores()
    what = "digit" if id.removeprefix("key:").isdigit() else id.removeprefix("key:").split(":")[0].split()[0]
    timer(f"{what} on {where}", partial(reader.tap, id))


def play_sheet(bench: Bench, timer: Timer, name: str) -> None:
    dice, folder, (players, figures, rounds) = dice_for("sheet"), bench.folder(), SHEETS[name]
    people = [samples.person_named(player) for player in samples.FIRST_NAMES[:players]]
    card = shipped_text(name)
    rules = with_card(Rules(), card) if card else Rules()
    samples.save(folder, [*people, Rivalry(name, name, tuple(map(side_of, people)), rules)])
    if name == "darts":
        samples.set_language(folder)
    with rig(folder) as reader:
        tap = partial(_tap, reader, timer, name)
        tap("rivalry:1")
        for cell in range(1, figures * rounds + 1):
            live = [control.id for control in reader.app.shown.controls() if control.action]
            if name == "life":
                tap(f"name:{1 + cell % players}")
            answers = [id for id in live if id.startswith("ask:") and id.count(":") == 2]
            for question in dict.fromkeys(id.split(":")[1] for id in answers):
                if reader.has(key := dice.choice([id for id in answers if id.split(":")[1] == question])):
                    tap(key)
            figure = str(dice.randint(10, 30))
            if name == "wizard":  # The last player bids and takes every trick.
                figure = "0" if cell % players else str(1 + (cell - 1) // figures)
            for key in *figure, "next" if cell % figures else "main":
                if reader.has(f"key:{key}"):
                    tap(f"key:{key}")
            if not reader.has("key:main"):
                reader.go_home()
                tap("rivalry:1")


def play_long_game(bench: Bench, timer: Timer) -> None:
    with rig(bench.sample(samples.LONG)) as reader:
        for id in "rivalry:1", *("key:4", "key:2", "key:next") * 3:
            _tap(reader, timer, "a long game", id)


def write_figures(bench: Bench, timer: Timer) -> None:
    with rig(bench.sample(samples.SMALL)) as reader:
        reader.tap("rivalry:1")
        cells = [control for control in reader.app.shown.controls() if control.id.startswith("cell:")][-4:]
        for figure, cell in zip(pen.FIGURES, cells * 2, strict=False):
            pen.send(reader, 3)
            pen.write(reader, strokes_in(figure, cell.box), [], [])
            timer("a written figure", partial(pen.send, reader, 0.7))
            pen.send(reader, 3)
        for id in cells[0].id, "key:4", "key:2", "key:next":
            _tap(reader, timer, "a written sheet", id)


def play_chouette(bench: Bench, timer: Timer, round_number: int = 200) -> None:
    samples.save_chouette(folder := bench.folder(), round_number)
    with rig(folder) as reader:
        moves = [f"do:{move}" for move in samples.box_wins(samples.CLUB[1:])]
        for id in "rivalry:1", *moves, "undo", "undo", "scores", "history", "back", "settle-up":
            if reader.has(id):
                _tap(reader, timer, "a chouette", id)


def look_things_up(bench: Bench, timer: Timer) -> None:
    with rig(bench.sample(samples.BIG)) as reader:
        for ids in "diary year", "people", "rivalry:3 scores settle-up", "search char:r char:i char:v":
            for id in ids.split():
                _tap(reader, timer, "a big history", id)
            reader.go_home()


def browse(bench: Bench, timer: Timer, taps: int = 75) -> None:
    with rig(bench.sample(samples.BIG)) as reader:
        for kind, id in choose_taps(reader, taps):
            reader.finish_chores()
            timer(kind, partial(reader.tap, id))


def run_commands(bench: Bench, timer: Timer) -> None:
    def run(what: str, data: Path, *words: object) -> None:
        with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO())):
            timer(COMMAND + what, partial(main, [*map(str, words), "--data", str(data)]))

    files, data = bench.folder(), bench.folder()
    contents = {
        "plays": invented_backup(200),
        "log": log_of(200),
        "sheet": sheet_of(100),
    }
    for name, content in contents.items():
        (files / name).write_bytes(content)
        run(f"import {name}", data, "import", files / name)
    run("backup", data, "export", "-o", files / "all.json")
    run("restore", bench.folder(), "import", files / "all.json")
    for ending in "csv", "pdf":
        small = bench.sample(samples.SMALL)
        run(f"export {ending}", small, "export", "Rummy", "-o", files / f"game.{ending}")


PARTS: dict[str, Callable[[Bench, Timer], None]] = {
    **{name: partial(play_sheet, name=name) for name in SHEETS},
    "pen": write_figures,
    "chouette": play_chouette,
    "look-ups": look_things_up,
    "walk": browse,
    "commands": run_commands,
}
