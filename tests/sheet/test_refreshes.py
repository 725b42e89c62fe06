"""What a tap costs the panel. Counts of updates and pixels are exact."""

from random import Random
from statistics import mean

import pytest

from inkscore.ink.geometry import Box
from tests.sheet.games import BARS, EVERYTHING, FORMULAS, HEARTS, PLAIN, sheet
from tests.support.player import LARGE, PANELS, SMALL, playing

every_kind = pytest.mark.parametrize(
    "rules", [PLAIN, BARS, EVERYTHING, FORMULAS], ids=["plain", "bars", "everything", "formulas"]
)


@pytest.mark.parametrize("theme", ["light", "dark"])
@every_kind
def test_a_digit_is_one_small_fast_update_inside_its_cell(tmp_path, rules, theme):
    with playing(tmp_path, LARGE, sheet(HEARTS[: 6 if rules.rows else 7], rules=rules), theme) as player:
        player.tap("rivalry:1", "cell:8:1", "key:1", "key:next")
        pixels = []
        figures = [("cell:8:2", 7), ("cell:8:3", 48), ("cell:8:1", 905), ("cell:8:2", 130), ("cell:8:3", 5)]
        for id, score in figures + ([("aside:8:2", 12)] if rules.aside else []):
            player.tap(id)
            for digit in str(score):
                (update,) = player.tap(f"key:{digit}")
                box, cell = Box(*update["box"]), player.controls[id].box
                assert (update["intent"], cell.union(box)) == ("fast", cell)
                pixels.append(box.w * box.h)
        assert mean(pixels) <= 5000
        assert player.glass_is_fresh()


@pytest.mark.parametrize("panel", [LARGE, PANELS["1072x1448"]], ids=["226 dpi", "300 dpi"])
@every_kind
def test_moving_to_another_cell_takes_only_fast_updates(tmp_path, rules, panel):
    # Sums of money are so wide that the smaller page would turn sideways, which is no mere move.
    with playing(tmp_path, panel, sheet(HEARTS[:1], rules=rules._replace(currency=""))) as player:
        player.tap("rivalry:1", "cell:2:1")
        updates = []
        for score, move in ((40, "key:next"), (-95, "cell:2:4"), (123, "cell:1:3"), (7, "key:next")):
            player.figure(score)
            updates += player.tap(move)
        assert {update["intent"] for update in updates} == {"fast"}
        assert player.glass_is_fresh()


@pytest.mark.parametrize("seed", [1, 24])
def test_finalizing_redraws_a_seventh_of_the_page_on_average(tmp_path, seed):
    dice, pixels = Random(seed), []
    with playing(tmp_path, LARGE, sheet()) as player:
        player.tap("rivalry:1")
        for _ in range(16):
            updates = player.round(*(dice.randint(5, 120) for _ in range(4)))
            pixels.append(sum(update["box"][2] * update["box"][3] for update in updates))
    assert mean(pixels) <= 400_000


@pytest.mark.parametrize(
    "before", [["key:main"], ["undo"], ["key:main", "key:main", "confirm", "again"]], ids=str
)
@pytest.mark.parametrize("panel", [SMALL, LARGE])
def test_a_first_digit_refreshes_only_its_cell_and_the_controls_that_it_changes(tmp_path, panel, before):
    with playing(tmp_path, panel, sheet(HEARTS[:2])) as player:
        player.tap("rivalry:1", "key:1", *before)
        was = player.controls
        updates = player.tap("key:4")
        changed = [
            control.box
            for id, control in player.controls.items()
            if (control.label, bool(control.action)) != (was[id].label, bool(was[id].action))
        ]
        for update in updates:
            assert any(box.union(Box(*update["box"])) == box for box in changed), update


def test_redo_keeps_its_look_until_the_typing_pauses_but_redoes_nothing(tmp_path):
    with playing(tmp_path, LARGE, sheet(HEARTS[:2])) as player:
        player.tap("rivalry:1", "key:1", "key:next", "key:2", "undo")
        assert [update["intent"] for update in player.tap("key:4")] == ["fast"]
        player.tap("redo")
        assert player.controls["cell:3:2"].label == "4"
        player.wait(3)
        assert player.controls["redo"].action is None


def test_ghosts_are_flashed_at_a_pause_and_never_while_typing(tmp_path):
    with playing(tmp_path, SMALL, sheet()) as player:
        player.tap("rivalry:1")
        typing = [update for _ in range(30) for key in ("key:8", "key:delete") for update in player.tap(key)]
        typing += player.tap("key:8") + player.wait(3) + player.tap("key:next")
        assert "flash" not in {update["intent"] for update in typing}
        assert "flash" in {update["intent"] for update in player.tap("key:main")}
        player.tap("key:8")
        assert "flash" not in {update["intent"] for update in player.tap("key:main")}


def test_a_theme_change_and_a_request_flash_the_whole_page(tmp_path):
    whole = {"box": [0, 0, 600, 800], "intent": "flash"}
    with playing(tmp_path) as player:
        assert player.glass.getpixel((0, 0)) == 255
        assert player.tap("theme") == [whole]
        assert player.tap("flash")[-1] == whole
    with playing(tmp_path) as player:
        assert player.glass.getpixel((0, 0)) == 0


def test_a_panel_whose_flash_stalls_is_flashed_only_when_idle(tmp_path):
    with playing(tmp_path, slow_flash=True) as player:
        assert {update["intent"] for update in player.tap("theme")} == {"grey"}
        assert [update["intent"] for update in player.wait(10)] == ["flash"]
        assert player.wait(100) == []
