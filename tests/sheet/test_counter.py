"""The counter page, by touch."""

import pytest

from inkscore.cards.library import listings, shipped_text
from inkscore.games.sheet.model import Rules
from inkscore.games.sheet.scorecard import with_card
from inkscore.games.sheet.totals import totals
from tests.sheet.games import FOUR, TEN_LONG_NAMES, current, in_points, new_sheet, tally
from tests.support.golden import every_look
from tests.support.player import PANELS, SMALL, playing
from tests.support.pseudo import PSEUDO
from tests.support.tour import tour
from tests.support.walk import check_scene, walk

READER = PANELS["1072x1448"]
ANY_NUMBER = 'name = "Counter"\ncolumns = [1, 30]\npage = "counter"\nquick = [1, 5]\ndecimals = true\n'


def counter(id, names=FOUR[:2]):
    return new_sheet(with_card(Rules(), shipped_text(id) or ANY_NUMBER), names, id.capitalize())


def standing(player):
    return tuple(total or 0 for total in in_points(totals(current(player))))


def add(player, seat, *figures):
    for figure in figures:
        player.tap(f"name:{seat}")
        player.figure(figure)
        player.tap("key:main")


def correct(player, number, figure):
    player.tap("entries")
    player.find(f"entry:{number}")
    player.figure(figure)
    player.tap("done")


def test_carcassonne(tmp_path):
    with playing(tmp_path, READER, counter("carcassonne", FOUR[:3])) as player:
        player.tap("rivalry:1")
        player.tap("name:1", "key:5", "key:main")
        assert "Ada: 0 + 5 = 5" in player.texts
        player.tap("name:2", "quick:+9")
        player.tap("name:3", "key:1", "key:2")
    with playing(tmp_path, READER) as player:
        player.tap("rivalry:1")
        assert (player.screen, standing(player)) == ("counter", (5, 9, 12))
        correct(player, 1, 7)
        player.tap("finish")
        assert player.screen == "sheet"
        player.tap("key:1", "key:next", "key:3")
        player.find("closing:7:1")
        player.figure(2)
        player.tap("finish")
        assert (player.screen, tally(player)) == ("results", {"Ada": 1})
        assert [text for text in player.texts if text in ("14", "12")] == ["14", "12", "12"]
        player.tap("again")
        assert (player.screen, standing(player)) == ("counter", (0, 0, 0))


def test_cribbage(tmp_path):
    with playing(tmp_path, READER, counter("cribbage")) as player:
        player.tap("rivalry:1")
        player.tap("name:1", "quick:+2", "quick:+2")
        add(player, 2, 24, 24, 24, 24, 20)
        add(player, 1, 29, 29, 29, 24)
    with playing(tmp_path, READER) as player:
        player.tap("rivalry:1")
        correct(player, 1, 6)
        assert standing(player) == (119, 116)
        player.tap("name:1", "key:2", "key:main")
        assert (player.screen, tally(player)) == ("results", {"Ada": 1})
        player.tap("undo")
        assert (player.screen, standing(player)) == ("counter", (119, 116))


def test_life_totals(tmp_path):
    with playing(tmp_path, READER, counter("life", FOUR[:3])) as player:
        player.tap("rivalry:1")
        player.tap("name:1", "quick:-5")
        add(player, 2, -20)
        add(player, 3, -12)
    with playing(tmp_path, READER) as player:
        player.tap("rivalry:1")
        correct(player, 1, 15)
        assert standing(player) == (5, 0, 8)
        player.tap("name:1", "quick:-5")
        assert (player.screen, tally(player)) == ("results", {"Cy": 1})


def test_a_set_restarts_the_points(tmp_path):
    with playing(tmp_path, SMALL, counter("sets")) as player:
        player.tap(
            "rivalry:1", "name:2", "key:7", "key:delete", "key:4", "name:1", "key:9", *["quick:+1"] * 3
        )
        assert standing(player) == (1, 0)
        assert "Sets 1" in player.words


@pytest.mark.parametrize("between", ["name:1", "key:main", 10])
def test_two_pegs_of_two_are_four(tmp_path, between):
    with playing(tmp_path, SMALL, counter("cribbage")) as player:
        player.tap("rivalry:1", "name:1", "key:2")
        player.wait(between) if between == 10 else player.tap(between)
        player.tap("key:2")
        assert standing(player) == (4, 0)


def test_a_figure_out_of_range_is_not_entered(tmp_path):
    with playing(tmp_path, SMALL, counter("cribbage")) as player:
        player.tap("rivalry:1")
        add(player, 1, 8, 45)
        assert standing(player) == (8, 0)
        assert "Not entered" in player.words and "29" in player.words


def test_an_entry_is_one_undo_step_and_can_be_removed(tmp_path):
    with playing(tmp_path, SMALL, counter("carcassonne")) as player:
        player.tap("rivalry:1")
        add(player, 1, 4, 120)
        player.tap("undo")
        assert standing(player) == (4, 0)
        player.tap("redo", "name:2", "key:7", "key:delete", "entries", "entry:1:remove")
        assert (standing(player), len(current(player).rows)) == ((120, 0), 2)


@pytest.mark.parametrize("panel", [SMALL, READER], ids=["small", "fine"])
def test_a_digit_is_one_small_fast_update(tmp_path, panel):
    with playing(tmp_path, panel, counter("carcassonne", FOUR)) as player:
        player.tap("rivalry:1", "name:3")
        for key in "key:1", "key:2":
            (update,) = player.tap(key)
            (width, height), (_, _, across, down) = panel[0], update["box"]
            assert update["intent"] == "fast"
            assert across * down < width * height / 100


def test_choosing_a_name_takes_only_fast_updates(tmp_path):
    with playing(tmp_path, READER, counter("carcassonne", TEN_LONG_NAMES[:4])) as player:
        player.tap("rivalry:1")
        add(player, 1, *range(101, 113))  # so many that fewer fit beside the box for the figure
        for key in "name:2", "name:1", "key:next":
            assert {update["intent"] for update in player.tap(key)} == {"fast"}


@pytest.mark.parametrize("count", [1, 2, 7, 12, 30])
@pytest.mark.parametrize("panel", ["600x800", "800x600"])
def test_everyone_is_on_one_page(tmp_path, panel, count):
    names = [f"{TEN_LONG_NAMES[seat % 10]} {seat}" for seat in range(count)]
    with playing(tmp_path, PANELS[panel], counter("any", names)) as player:
        player.tap("rivalry:1")
        add(player, count, 1234)
        check_scene(player)
        assert "1234" in player.words.replace(",", "")


@pytest.mark.parametrize("id", [card.id for card in listings() if card.page == "counter"])
def test_a_random_walk(tmp_path, id):
    with playing(tmp_path, SMALL, counter(id), language=PSEUDO) as player:
        player.tap("rivalry:1")
        assert player.screen == "counter"
        walk(
            player,
            1,
            60,
            ("back", "quit", "table", "export", "share", "rename", "note", "new-game", "doctor"),
        )


@every_look
def test_how_it_looks(tmp_path, golden, panel, theme):
    with playing(tmp_path, panel, counter("carcassonne", FOUR), theme) as player:
        player.tap("rivalry:1")
        for seat, figures in enumerate([(20, 4, 9, 14), (26, 8, 27), (14, 6, 18), (36, 16)], 1):
            add(player, seat, *figures)
        tour(player, golden, "name:3 =8 @counter entries @entries")


def test_undo_stays_on_offer_when_typing_goes_on_after_a_pause(tmp_path):
    with playing(tmp_path, SMALL, counter("cribbage")) as player:
        player.tap("rivalry:1", "name:1", "key:1")
        player.wait(3)
        assert player.controls["undo"].action
        player.tap("key:2")
        assert player.controls["undo"].action
