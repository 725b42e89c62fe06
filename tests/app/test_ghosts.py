"""A spent ghost budget is flashed away at the next pause, whatever spent it."""

import pytest

from inkscore.app import FLASH_SECONDS
from inkscore.drivers.protocols import Nib, Pen
from tests.sheet.games import sheet
from tests.support.player import SMALL, playing


def flashes(updates):
    return [update for update in updates if update["intent"] == "flash"]


@pytest.mark.parametrize("turn", ["tap page:{}", "key page-{}"])
def test_forty_page_turns_flash_now_and_then(tmp_path, turn):
    with playing(tmp_path, SMALL, sheet([(n, 2 * n, 3, 4) for n in range(40)])) as player:
        player.tap("rivalry:1")
        updates = [player.script.reply_to(turn.format(way))["updates"] for way in ("up", "down") * 20]
        assert 1 <= sum(bool(flashes(refreshes)) for refreshes in updates) <= 3


@pytest.mark.parametrize("slow_flash", [False, True])
def test_a_spent_budget_is_cleared_when_idle_and_only_once(tmp_path, slow_flash):
    with playing(tmp_path, SMALL, sheet(), slow_flash=slow_flash) as player:
        player.tap("rivalry:1")
        player.wait(FLASH_SECONDS)
        typed = [player.tap(key) for key in ("key:7", "key:delete") * 15]
        assert not any(map(flashes, typed)) and not flashes(player.wait(FLASH_SECONDS - 1))
        hovering = [player.script.send(Pen(Nib.NEAR, 9, 9), after=0.5)["updates"] for _ in range(20)]
        assert not any(map(flashes, hovering))
        assert flashes(player.wait(FLASH_SECONDS))
        assert player.wait(60) == [] and player.glass_is_fresh()
