"""What a tap costs the panel. Counts of updates and pixels are exact."""

from statistics import mean

import pytest

from inkscore.games.model import Rules
from inkscore.ink.geometry import Box
from tests.sheet.games import HEARTS, PLAIN, sheet
from tests.support.player import LARGE, SMALL, playing

EVERY_AID = Rules(lowest_wins=True, ending="limit", goal=5000, dealer_mark=True, round_sums=(26, 78))


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("rules", [PLAIN, EVERY_AID], ids=["plain", "bars, dealer and round sums"])
def test_a_digit_is_one_small_fast_update_inside_its_cell(tmp_path, rules, theme):
    with playing(tmp_path, LARGE, sheet(HEARTS[:7], rules=rules), theme) as player:
        player.tap("rivalry:1", "key:1", "key:next")
        pixels = []
        for seat, score in [(2, 7), (3, 48), (4, 905), (1, 26), (2, 130), (3, 5)]:
            player.tap(f"cell:8:{seat}")
            for digit in str(score):
                (update,) = player.tap(f"key:{digit}")
                box, cell = Box(*update["box"]), player.controls[f"cell:8:{seat}"].box
                assert (update["intent"], cell.union(box)) == ("fast", cell)
                pixels.append(box.w * box.h)
        assert mean(pixels) <= 5000
        assert player.glass_is_fresh()


@pytest.mark.parametrize("before", [["key:main"], ["undo"], ["key:main", "key:main", "confirm"]], ids=str)
@pytest.mark.parametrize("panel", [SMALL, LARGE])
def test_a_first_digit_refreshes_only_its_cell_and_the_controls_that_it_changes(tmp_path, panel, before):
    with playing(tmp_path, panel, sheet(HEARTS[:2])) as player:
        player.tap("rivalry:1", "key:1", *before)
        was = player.controls
        updates = player.tap("key:4")
        changed = [
            each.box
            for id, each in player.controls.items()
            if (each.label, bool(each.action)) != (was[id].label, bool(was[id].action))
        ]
        for update in updates:
            assert any(box.union(Box(*update["box"])) == box for box in changed), update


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
