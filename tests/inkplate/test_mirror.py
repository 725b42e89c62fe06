import threading

import pytest

from inkscore.cli import scoreboard
from inkscore.cli.scoreboard import Mirror, open_mirror
from inkscore.drivers.simulator.panel import SimulatedPanel
from inkscore.games.errors import Refused
from inkscore.views.board import Board, Standing
from tests.inkplate.stand_in import FirstGeneration, SecondGeneration, eventually


def standings(total):
    return Board("Rummy", "Game 1", (Standing("Ada", str(total), leads=True), Standing("Zoë", "−55")))


class Sticky(SimulatedPanel):
    """A write does not return until it is let go."""

    def __init__(self):
        super().__init__((800, 600), 167)
        self.writing, self.let_go = threading.Event(), threading.Event()

    def write(self, x, y, pixels):
        self.writing.set()
        self.let_go.wait()
        super().write(x, y, pixels)


@pytest.fixture
def drawn(monkeypatch):
    """Each board that is laid out, and the thread that did it."""
    calls, board_scene = [], scoreboard.board_scene

    def noting(board, page):
        calls.append((board, threading.current_thread().name))
        return board_scene(board, page)

    monkeypatch.setattr(scoreboard, "board_scene", noting)
    return calls


def test_drawing_is_off_the_callers_thread_and_stale_frames_are_dropped(drawn):
    panel = Sticky()
    mirror = Mirror(panel)
    assert panel.writing.wait(30)
    for total in range(100):
        mirror.show(standings(total))
    panel.let_go.set()
    mirror.close()
    assert drawn == [(None, "scoreboard"), (standings(99), "scoreboard")]


def test_the_same_standings_or_none_are_not_drawn_again(drawn):
    mirror = Mirror(SimulatedPanel((800, 600), 167))
    mirror.show(standings(1))
    eventually(lambda: (standings(1), "scoreboard") in drawn)
    drawn.clear()
    mirror.show(standings(1))
    mirror.show(None)
    mirror.close()
    assert drawn == []


@pytest.mark.parametrize("firmware", [FirstGeneration, SecondGeneration])
def test_the_standings_reach_the_board(tmp_path, firmware):
    reference = Sticky()
    reference.let_go.set()
    board = firmware(tmp_path / "pci-0:1.0-port0", (800, 600)).plug()
    mirrors = Mirror(reference), open_mirror(f" Inkplate 6 :{board.path}")
    for mirror in mirrors:
        mirror.show(standings(277))
    mirrors[0].close()
    expected = reference.memory.point(lambda value: 255 * (value >= 128))
    assert expected.histogram()[0] > 20_000
    try:
        eventually(lambda: board.glass == expected)
    finally:
        mirrors[1].close()
        board.unplug()


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("inkplate-7:COM3", "'inkplate-7' is not one of inkplate-4tempera"),
        ("/dev/ttyUSB0", "MODEL:PORT"),
        ("inkplate-10", "needs a port"),
        ("inkplate-10: ", "needs a port"),
    ],
)
def test_a_bad_option_names_its_cause(option, cause):
    with pytest.raises(Refused, match=cause):
        open_mirror(option)
