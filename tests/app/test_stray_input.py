"""Input that lands on something the person did not mean does nothing, and a quick scorer loses nothing."""

import pytest

from inkscore.drivers.protocols import Key, Nib, Pen, Phase, Signal, Touch
from tests.sheet.games import TO_100, current, sheet
from tests.support.player import LARGE, playing

AWAY = Pen(Nib.AWAY, 0, 0)


@pytest.fixture
def player(tmp_path):
    """One more round ends this game."""
    records = sheet([(90, 60, 65)], rules=TO_100, names=("Ada", "Bo", "Cy"))
    with playing(tmp_path, LARGE, records) as player:
        player.tap("rivalry:1")
        yield player


def place(player, control):
    return player.controls[control].box.centre


def finger(point):
    return Touch(Phase.DOWN, 0, *point), Touch(Phase.UP, 0, *point)


def hurry(player, *points, apart=0.15):
    for point in points:
        player.script.send(*finger(point), after=apart)


@pytest.mark.parametrize("taps", [2, 6])
def test_drumming_on_a_sleeping_page_only_wakes_it(player, taps):
    player.figure(13)
    main = place(player, "key:main")
    player.script.send(Signal.SLEEP)
    before = current(player)
    hurry(player, *[main] * taps, apart=0.3)
    assert (player.screen, current(player)) == ("sheet", before)
    player.tap("key:main")
    assert current(player) != before


def test_a_key_pressed_twice_to_wake_types_nothing(player):
    player.script.send(Signal.SLEEP)
    before = current(player)
    player.script.send(Key("7"))
    player.script.send(Key("7"), after=0.2)
    assert (player.screen, current(player)) == ("sheet", before)


def test_the_hand_that_opens_the_cover_presses_nothing(player):
    seven, before = place(player, "key:7"), current(player)
    player.script.send(Signal.SLEEP)
    player.script.send(Signal.WAKE)
    hurry(player, seven)
    assert current(player) == before


def test_a_figure_begun_on_an_unseen_page_is_ignored_whole(player):
    one, five, before = place(player, "key:1"), place(player, "key:5"), current(player)
    player.tap("back", "rivalry:1")
    hurry(player, one, five, apart=0.4)
    assert current(player) == before


def test_a_finger_that_landed_before_the_page_appeared_presses_nothing_on_it(player):
    seven, before = place(player, "key:7"), current(player)
    player.tap("back")
    row = place(player, "rivalry:1")
    player.script.send(Touch(Phase.DOWN, 1, *seven), *finger(row))
    player.script.send(Touch(Phase.UP, 1, *seven), after=2)
    assert (player.screen, current(player)) == ("sheet", before)


def test_a_tap_just_after_a_page_turn_does_not_open_the_row_that_came(tmp_path):
    with playing(
        tmp_path, LARGE, [record for n in range(20) for record in sheet(name=f"Game {n}")]
    ) as player:
        row = place(player, "rivalry:1")
        player.tap("page:down")
        hurry(player, row)
        assert player.screen == "rivalries"


@pytest.mark.long
@pytest.mark.parametrize("apart", [0.15, 1])
def test_a_quick_scorer_loses_no_tap(tmp_path, apart):
    with playing(tmp_path, LARGE, sheet(names=("Ada", "Bo"))) as player:
        player.tap("rivalry:1")
        player.wait(1)
        for _ in range(20):
            for key in "1", "1", "next", "2", "0", "main":
                hurry(player, place(player, f"key:{key}"), apart=apart)
        assert {"220", "400"} <= set(player.texts)


@pytest.mark.parametrize("nib", [Nib.NEAR, Nib.DOWN])
def test_a_palm_presses_nothing_around_the_pen(player, nib):
    seven, before = place(player, "key:7"), current(player)
    land, lift = finger(seven)
    send, pen = player.script.send, Pen(nib, 700, 5)
    send(land)
    send(pen, lift, after=0.1)
    send(land, lift, after=0.1)
    send(land, AWAY, after=0.1)
    send(lift, after=1.5)
    send(pen, AWAY)
    send(land, lift, after=0.4)
    assert current(player) == before
    send(land, lift)
    assert current(player) != before


def test_fingers_work_again_when_the_pen_s_last_sample_is_lost(player):
    before = current(player)
    player.script.send(Pen(Nib.DOWN, 700, 5))
    player.wait(10)
    player.tap("key:7")
    assert current(player) != before


@pytest.mark.parametrize(("eraser", "screen"), [(False, "rivalries"), (True, "sheet")])
def test_the_pen_taps_but_its_eraser_does_not(player, eraser, screen):
    player.script.send(Pen(Nib.DOWN, *place(player, "back"), eraser), AWAY)
    assert player.screen == screen
