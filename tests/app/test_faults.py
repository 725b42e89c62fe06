"""What the loop does when the world around it fails, or nothing happens at all."""

import time

import pytest

from inkscore.app import HAND_BACK_SECONDS
from inkscore.drivers.errors import DeviceError
from inkscore.drivers.protocols import Battery, Signal
from inkscore.games.commands import scoring
from inkscore.games.entry import Entry
from inkscore.games.errors import Refused
from inkscore.games.records import Setting
from inkscore.games.sheet.model import Spot
from inkscore.screens.home.screen import Home
from inkscore.store.disk.saver import Saver
from inkscore.store.store import Store
from tests.sheet.games import HEARTS, current, scores, sheet
from tests.support.player import SMALL, playing
from tests.support.walk import check_scene


def saved_scores(folder):
    with Store.read_only(folder) as store:
        return scores(store.game(store.shelf()[0].game_id))


def test_play_goes_on_under_a_banner_while_the_storage_is_away(tmp_path):
    folder, away = tmp_path / "data", tmp_path / "away"
    with playing(folder, SMALL, sheet(), taken_over=True) as player:
        player.tap("rivalry:1", "key:1")
        folder.rename(away)
        assert "Not saved" in player.script.reply_to("tap key:2")["error"]
        assert any(text.startswith("Not saved") for text in player.texts)
        check_scene(player)

        for line in (f"wait {HAND_BACK_SECONDS + 1}", "tap more", "tap quit"):
            player.script.reply_to(line)
        assert (player.screen, player.app.running) == ("quit-unsaved", True)
        check_scene(player)
        player.script.reply_to("tap cancel")

        away.rename(folder)
        while player.records.persistence.problem:
            time.sleep(0.05)
        player.wait(1)
        assert not any(text.startswith("Not saved") for text in player.texts)
        assert saved_scores(folder)[0][0] == 12


def test_a_screen_is_made_ready_until_it_asks_for_nothing_more(tmp_path):
    class Counting(Home):
        def ready(self, state):
            count = state.records.setting("count") or 0
            return state.then(Setting("count", count + 1)) if count < 3 else state

    with playing(tmp_path, SMALL, sheet()) as player:
        player.app.state = player.app.state.swap(Counting())
        player.script.reply_to("key page-down")
        assert (player.records.setting("count"), player.app.state.effects) == (3, ())


def test_quitting_unsaved_is_the_users_choice(tmp_path):
    with playing(tmp_path / "data", SMALL, sheet()) as player:
        (tmp_path / "data").rename(tmp_path / "away")
        for line in ("tap rivalry:1", "tap key:1", "tap more", "tap quit", "tap confirm"):
            assert player.app.running
            player.script.reply_to(line)
        assert not player.app.running


def test_a_damaged_save_is_kept_and_reported(tmp_path):
    with playing(tmp_path, SMALL, sheet()):
        pass
    (save,) = tmp_path.glob("scores-*.db")
    spoilt = b"\xa5" * save.stat().st_size
    save.write_bytes(spoilt)
    with playing(tmp_path) as player:
        assert (player.screen, save.name in player.words) == ("message", True)
        check_scene(player)
        player.tap("cancel", "theme")
    assert save.read_bytes() == spoilt


def test_a_full_save_is_copied_at_a_pause_under_a_message(tmp_path, monkeypatch):
    with playing(tmp_path, SMALL, sheet()) as player:
        player.tap("rivalry:1")
        said = []
        monkeypatch.setattr(Saver, "needs_room", property(lambda _: not said))
        make_room = player.records.make_room

        def watched():
            said.append(player.glass_is_fresh())
            make_room()

        player.records.make_room = watched
        player.tap("key:1", "key:next")
        assert said == []
        player.tap("key:main")
        assert (said, player.glass_is_fresh()) == ([False], True)
    assert (len(list(tmp_path.glob("scores-*.db"))), saved_scores(tmp_path)[0][0]) == (2, 1)


@pytest.mark.parametrize("part", ["panel", "input"])
def test_a_device_that_fails_in_mid_game_ends_the_app_with_every_digit_saved(tmp_path, part):
    def fail(*_):
        raise DeviceError("it has gone")

    with pytest.raises(DeviceError), playing(tmp_path, SMALL, sheet()) as player:
        player.tap("rivalry:1", "key:4")
        if part == "panel":
            player.script.panel.refresh = fail
        else:
            player.tap("key:2")
            player.script.input.wait = fail
        player.tap("key:2")
    assert saved_scores(tmp_path)[0][0] == 42


def test_a_clock_that_jumps_reorders_nothing(tmp_path):
    with playing(tmp_path, SMALL, sheet()) as player:
        player.tap("rivalry:1")
        for winner, year in (("winner:1", 2090), ("winner:2", 1971), ("winner:3", 2020)):
            player.script.clock.started = (year - 1970) * 31_557_600
            player.round(1, 2, 3, 4)
            player.tap("key:main", winner, "confirm", "again")
        player.tap("standings")
        assert [text for text in player.texts if text.endswith(" won")][1:] == ["Cy won", "Bo won", "Ada won"]


def test_an_idle_app_sleeps_with_no_timer(tmp_path):
    with playing(tmp_path, SMALL, sheet()) as player:
        player.tap("rivalry:1", "key:4")
        timeouts = []
        player.script.input.wait = lambda timeout: timeouts.append(timeout) or []
        player.wait(2)
        player.wait(1)
        assert (timeouts[0], set(timeouts[1:])) == (0, {None})


@pytest.mark.parametrize("taken_over", [True, False])
def test_a_long_idle_hands_back_a_reader_that_was_taken_over(tmp_path, taken_over):
    with playing(tmp_path, SMALL, sheet(), taken_over=taken_over) as player:
        player.tap("rivalry:1", "key:4")
        player.wait(HAND_BACK_SECONDS - 1)
        assert player.app.running
        player.wait(2)
        assert player.app.running != taken_over


def test_a_low_battery_shows_until_it_is_charging(tmp_path):
    battery = [Battery(80, False)]
    with playing(tmp_path, battery=lambda: battery[0]) as player:
        for battery[0], shown in ((Battery(12, False), True), (Battery(12, True), False)):
            player.script.send(Signal.WAKE)
            assert ("Battery low: 12%" in player.texts) == shown
        battery[0] = Battery(7, False)
        assert player.wait(600) == []
        player.tap("new")
        assert "Battery low: 7%" in player.texts


def test_posted_actions_share_a_frame_never_flash_and_leave_typing_alone(tmp_path):
    def entering(seat, score):
        def enter(state):
            entry = Entry.read(str(score))
            return state.then(scoring.enter(state.records, current(player), Spot(2, seat), entry, state.now))

        return enter

    def refuse(state):
        raise Refused("No.")

    with playing(tmp_path, SMALL, sheet(HEARTS[:2])) as player:
        player.tap("rivalry:1", "key:1")
        replies, frames = [], []
        player.app.watchers.append(frames.append)
        for action in (entering(1, 7), refuse, entering(2, 8)):
            player.app.post(action, replies.append)
        updates = player.wait(0)
        assert (len(frames), "flash" in {update["intent"] for update in updates}) == (1, False)
        player.tap("key:2")
        assert (replies, scores(current(player))[2]) == (["No.", None, None], (12, 7, 8, None))


def test_quit_is_in_the_menu(tmp_path):
    with playing(tmp_path, SMALL, sheet(HEARTS[:2])) as player:
        player.tap("rivalry:1", "standings", "quit")
        assert not player.app.running
