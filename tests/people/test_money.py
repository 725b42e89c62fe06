"""Settling up a game for money, and the sums over a season."""

from tests.people.histories import history, poker
from tests.sheet.games import sheet
from tests.support.player import SMALL, playing
from tests.support.tour import tour


def test_who_pays_whom(tmp_path):
    with playing(tmp_path, SMALL, poker()) as player:
        player.tap("rivalry:1", "standings", "game:1", "settle-up")
        assert {"Cy pays Ada", "$20.00", "Bo pays Ada", "$5.50"} <= set(player.texts)


def test_no_payment_is_proposed_while_the_money_does_not_add_up(tmp_path):
    rules = poker()[0].rules
    with playing(tmp_path, SMALL, sheet([(20, 20), (30, 9.5)], rules=rules, names=["Ada", "Bo"])) as player:
        player.tap("rivalry:1", "settle-up")
        assert ("add up to −$0.50, not to zero" in player.words, "pays" in player.words) == (True, False)


def test_the_season_is_summed_whole_and_by_year_without_games_left_out(tmp_path):
    with playing(tmp_path, SMALL, poker()) as player:
        player.tap("rivalry:1", "standings", "season")
        sums = [text for text in player.texts if "$" in text]
        assert sums == ["+$26.75", "−$4.50", "−$10.00", "−$12.25"]
        player.tap("year", "year")
        assert [text for text in player.texts if "$" in text] == ["+$25.50", "−$5.50", "−$20.00"]
        tour(player, None, "back game:1 details counted:off done back season")
        assert [text for text in player.texts if "$" in text] == ["+$32.25", "+$10.00", "−$12.25", "−$30.00"]


def test_a_sheet_of_points_says_nothing_of_money(tmp_path):
    with playing(tmp_path, SMALL, history("Snap", [{"Ada*": 2, "Bo": 1}])) as player:
        player.tap("rivalry:1", "more")
        assert "settle-up" not in player.controls
        player.tap("cancel", "standings", "more")
        assert "Season" not in player.texts
