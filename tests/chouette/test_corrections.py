"""Corrections, adjustments and opening balances, with figures worked out from the manual's words."""

import pytest

from inkscore.games.chouette.replay import timeline_of
from inkscore.games.errors import Refused
from inkscore.views.chouette.rounds import grid_backwards, round_report
from tests.chouette.logs import cents, evening_of, payments, play, points


def test_a_correction_is_at_its_rounds_price_and_leaves_the_order():
    moves = "win box single; stake Bo 1; win box single"
    position = play(f"{moves}; correct 1 Bo 4", stakes=[5, 3, 1])
    assert cents(position) == {"Bo": 4 * 300 - 100, "Cy": -200, "Ada": -900}
    assert position.order == play(moves, players=3).order


def test_a_partners_share_follows_a_correction_only_where_they_had_one():
    moves = "enter Cy -1; partner Bo; win box single"
    assert points(play(f"{moves}; correct 1 Dee 3", partner="4")) == {
        "Dee": 3,
        "Ada": 0.5,
        "Cy": -1,
        "Bo": -2.5,
    }
    assert points(play(f"{moves}; correct 1 Cy 3", partner="4")) == {
        "Cy": 3,
        "Bo": -0.5,
        "Dee": -1,
        "Ada": -1.5,
    }


def test_a_correction_in_the_round_in_play_counts_at_once_and_does_not_move_the_box():
    assert points(play("enter Bo -1; correct 1 Bo 2")) == {"Bo": 2, "Ada": -2}
    assert play("enter Bo -1; correct 1 Bo 2; win box single").order[0] == "Ada"


def test_a_correction_is_of_the_game_against_the_box_and_not_of_an_extra():
    moves = "double-all; take Bo; pass Cy; extras Cy; win team single; correct 1 Cy -2"
    assert points(play(moves, players=3, last_man="extras")) == {"Bo": 5, "Cy": -5}


def test_an_adjustment_is_at_its_rounds_price_or_at_todays():
    moves = "enter Bo 0; enter Cy 0; stake Bo 1"
    assert cents(play(f"{moves}; adjust Bo Cy 1.5 1", stakes=[1, 3, 2])) == {"Cy": 300, "Bo": -300}
    assert cents(play(f"{moves}; leave Cy; adjust Bo Cy 1.5", stakes=[1, 3, 2])) == {"Cy": 150, "Bo": -150}


def test_an_odd_half_cent_is_dropped():
    position = play("adjust Bo Cy 1.5", stakes=[1, 0.25, 1])
    assert (cents(position), points(position)) == ({"Cy": 37, "Bo": -37}, {"Cy": 1.5, "Bo": -1.5})


def test_both_are_allowed_while_a_double_waits():
    assert points(play("win box single; double-all; correct 1 Bo 0; adjust Cy Dee 1"))["Ada"] == 2


def test_the_history_shows_both_where_they_were_written_and_in_the_round_that_they_name():
    timeline = timeline_of(
        evening_of("win box single; win box single; correct 1 Bo 2; adjust Bo Cy 0.5 1", players=3)
    )
    first, third = round_report(timeline, 1), round_report(timeline, 3)
    assert first.made[1][:4] == ("Bo", "Corrected: Ada pays Bo 2", "+$2.00", "+2 points")
    assert first.adjustments == ["Adjusted: Bo gives Cy 0.5 points ($0.50)"]
    assert [happening.sentence for happening in third.happenings] == [
        "Round 1 corrected: Ada pays Bo 2, where it was “Bo pays Ada 1”",
        "Round 1 adjusted: Bo gives Cy 0.5 points ($0.50)",
    ]
    rows = [[row.label, *map(row.figure, ("Ada", "Bo", "Cy"))] for row in grid_backwards(timeline.position)]
    assert rows[::-1] == [
        ["1", "−1", "+2", "−1"],
        ["Adj.", "−1", "+1.5", "−0.5"],
        ["2", "+1", "+0.5", "−1.5"],
    ]


def test_an_opening_balance_changes_no_score_and_may_name_someone_who_is_not_playing():
    evening = evening_of("forward Zed 5; forward ada -5; enter Bo -2; pay Ada Zed 1")
    assert payments(evening) == [("Ada", "Zed", 200), ("Bo", "Zed", 200)]
    assert cents(timeline_of(evening).position) == {"Ada": 200, "Bo": -200}


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("correct 1 Bo 1", "Round 1 has not been played"),
        ("win box single; correct 2 Bo 1", "Round 2 has not been played"),
        ("tie; correct 1 Bo 1", "not over yet"),
        ("win box single; correct 1 Ada 1", "Ada was the box in round 1"),
        ("win box single; join Eli 1; correct 1 Eli 1", "Eli did not play in round 1"),
        ("win box single; join Eli 1; adjust Bo Eli 1 1", "Eli did not play in round 1"),
        ("adjust Bo Cy 1 1", "Round 1 has not been played"),
        ("adjust Bo bo 1", "named twice"),
        ("adjust Bo Zed 1", "Nobody called “Zed”"),
        ("forward Zed 0; pay Zed Bo 1; adjust Bo Zed 1", "Zed has not joined"),
        ("forward Zed 0; join Zed", "needs a stake"),
        ("tie; forward Ada 1", "before the first round"),
        ("forward Ada 0; forward ADA 1", "already"),
    ],
)
def test_the_last_move_is_refused(moves, reason):
    play(moves.rpartition(";")[0])
    with pytest.raises(Refused, match=reason):
        play(moves)


def test_opening_balances_that_do_not_add_up_are_refused_at_the_last_of_them():
    with pytest.raises(Refused, match=r"^line 6: .* add up to zero, and \$1.00 too much is owing"):
        play("forward Ada 2; forward Bo -3; win box single")
