import pytest

from inkscore.doctor.pen_meter import PenMeter
from inkscore.drivers.protocols import Nib, Pen
from inkscore.games.records import Setting
from inkscore.ink.geometry import Box
from tests.doctor.reader import examining, tap_marks
from tests.support.golden import every_look
from tests.support.player import LARGE, PANELS
from tests.support.walk import check_scene
from tools.handwriting.hand import strokes_in


def reach_pen_page(player):
    player.tap("doctor:start")
    tap_marks(player)
    player.tap(
        "doctor:next", "doctor:yes", *["doctor:draw", "doctor:yes"] * 3, "doctor:no-keys", "doctor:pen"
    )


def write(player, asked, text):
    label = next(text.box for text in player.app.shown.texts() if text.text == asked)
    page = player.app.page
    box = player.app.writing_box(label.x + page.gap, label.bottom + page.list_row // 2).box
    for stroke in strokes_in(text, Box(*box)):
        player.script.pen(" ".join(f"{round(x)},{round(y)}" for x, y in stroke))
    player.wait(3)


def test_the_report_holds_what_was_read_and_strokes_that_play_again(tmp_path):
    with examining(tmp_path, LARGE) as player:
        reach_pen_page(player)
        for asked, text in ("17", "36"), ("17", "17"), ("−24", "-24"), ("50", "42"):
            write(player, asked, text)
        page = player.glass.tobytes()
        player.tap("doctor:next")
        assert player.screen == "doctor-summary" and "2 right, 1 wrong, 0 unsure." in player.words
        report = [line.strip() for line in (tmp_path / "inkscore-report.log").read_text().splitlines()]
        assert any(line.startswith("50 in the box") and line.endswith("read as 42") for line in report)

        player.tap("doctor:pen")
        for line in report:
            player.script.reply_to(line if line.startswith("pen ") else "wait 3")
        player.wait(3)
        assert player.glass.tobytes() == page


@pytest.mark.parametrize(
    ("stamped", "words"),
    [
        (True, "200 samples a second, 18 ms late and 30 at worst. Heard nearness."),
        (False, "200 samples a second, delay unknown. Heard nearness."),
    ],
)
def test_the_rate_leaves_out_the_time_between_strokes(monkeypatch, stamped, words):
    meter = PenMeter()
    assert str(meter.in_words()) == "No stroke of a pen was heard."
    for start, late in (10, 0.006), (20, 0.030):
        for count in range(51):
            taken = start + count / 200
            monkeypatch.setattr("time.monotonic", lambda came=taken + late: came)
            meter.follow(
                Pen(Nib.DOWN if count < 50 else Nib.NEAR, 5, count, False, taken if stamped else None)
            )
    assert str(meter.in_words()) == words


@pytest.mark.parametrize("panel", PANELS)
def test_the_page_fits(tmp_path, panel):
    with examining(tmp_path, PANELS[panel]) as player:
        reach_pen_page(player)
        for asked in "17", "369", "100":
            write(player, asked, asked)
        check_scene(player)
        player.tap("doctor:next")
        check_scene(player)
        assert "…" not in player.words.partition("Pen")[2]


@every_look
def test_how_it_looks(tmp_path, golden, panel, theme):
    with examining(tmp_path, panel) as player:
        player.app.post(lambda state: state.then(Setting("theme", theme)))
        player.wait(1)
        reach_pen_page(player)
        for asked, text in ("17", "17"), ("−24", "-24"), ("8.5", "8.5"):
            write(player, asked, text)
        golden(player, "doctor-pen")
