import subprocess
import sys
from math import cos, sin
from random import Random

import pytest

from inkscore.drivers.protocols import Nib, Pen
from tests.pen.writer import box, draw, intents, on_sheet
from tests.sheet.games import current, scores, sheet
from tests.support.system import ROOT
from tools.handwriting.hand import strokes_in

ROUNDS = [(10, 20, 30, 40)] * 3


def spiral(cell):
    x, y = cell.centre
    return [
        [(round(x + turn / 4 * cos(turn / 4)), round(y + turn / 4 * sin(turn / 4))) for turn in range(160)]
    ]


def thousand_strokes(area):
    dice = Random(1)

    def point():
        return dice.randrange(area.x, area.right), dice.randrange(area.y, area.bottom)

    return [[point() for _ in range(4)] for _ in range(1000)]


def hatching(cell):
    return [
        [(cell.x + 20 + step % 200, cell.y + 20), (cell.x + 20 + step % 200, cell.y + 70)]
        for step in range(1000)
    ]


BAD_INK = {
    "doodle": lambda player: spiral(box(player, "cell:2:2")),
    "doodle on the keypad": lambda player: spiral(box(player, "key:5")),
    "word": lambda player: strokes_in("what", box(player, "cell:2:2")),
    "word on the keypad": lambda player: strokes_in("what", box(player, "key:5")),
    "cross": lambda player: strokes_in("x", box(player, "cell:2:2")),
    "line across": lambda player: [[box(player, "cell:2:1").centre, box(player, "cell:2:4").centre]],
    "line down": lambda player: [[box(player, "cell:1:1").centre, box(player, "key:8").centre]],
    "line up": lambda player: [[box(player, "key:8").centre, box(player, "cell:1:1").centre]],
    "thousand strokes": lambda player: hatching(box(player, "cell:2:2")),
    "thousand strokes all over": lambda player: thousand_strokes(
        box(player, "cell:1:1").union(box(player, "cell:3:4"))
    ),
}


@pytest.mark.parametrize("name", BAD_INK)
def test_bad_ink_costs_no_score_and_no_flash(tmp_path, name):
    with on_sheet(tmp_path, *sheet(ROUNDS)) as player:
        replies = draw(player, BAD_INK[name](player))
        replies += [player.script.send(after=seconds) for seconds in (1, 10)]
        assert scores(current(player)) == [*ROUNDS, (None,) * 4]
        assert "flash" not in intents(replies)
        assert player.screen == "sheet" and player.glass_is_fresh()


def test_a_pen_that_never_lifts_runs_dry(tmp_path):
    with on_sheet(tmp_path, *sheet(ROUNDS)) as player:
        x, y = box(player, "cell:2:2").centre
        samples = [
            Pen(Nib.DOWN, round(x + 90 * cos(t / 9)), round(y + 35 * sin(t / 7))) for t in range(20_000)
        ]
        replies = [player.script.send(*samples[t : t + 20], after=0.1) for t in range(0, len(samples), 20)]
        assert intents(replies) == {"fast"} and not intents(replies[200:])
        assert "flash" not in intents([player.script.send(after=seconds) for seconds in (3, 10)])
        assert scores(current(player)) == [*ROUNDS, (None,) * 4] and player.glass_is_fresh()


def test_a_reader_without_a_pen_loads_none_of_this(tmp_path):
    program = f"""
import sys
from pathlib import Path
from tests.sheet.games import sheet
from tests.support.player import playing
with playing(Path({str(tmp_path)!r}), records=sheet()) as player:
    player.tap("rivalry:1")
    player.round(1, 2, 3, 4)
print([name for name in sys.modules if {{"pen", "handwriting", "strokes"}} & set(name.split("."))])
"""
    loaded = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert loaded.stdout == "[]\n"
