"""Each ruling of the manual, with figures worked out from its words."""

import pytest

from inkscore.games.chouette import words
from inkscore.games.chouette.legal import advisers, awaited
from inkscore.games.errors import Refused
from tests.chouette.logs import cents, evening_of, payments, play, points

BO_ON_4 = "double Bo; take Bo; redouble Bo; take Bo"
THREE_PASS = "double-all; pass Bo; pass Cy; pass Dee"
LAST_MAN = {"players": 5, "last_man": "on"}
PARTNERS = {"partner": "4"}


@pytest.mark.parametrize(
    ("setup", "moves", "bo_wins"),
    [
        ({}, "win team single", 1),
        ({}, "tie; tie; win team single", 1),
        ({"automatics": "first"}, "tie; tie; tie; win team single", 2),
        ({"automatics": "first"}, "tie; enter Bo 0; win box single; tie; win team single", 2),
        ({"automatics": "all"}, "tie; tie; tie; win team single", 8),
        ({"automatics": "all"}, "tie;" * 14 + "win team single", 4096),
        ({"automatics": "box"}, "tie; tie; win team single", 4),
        ({"automatics": "all"}, "pay Cy Dee 1; tie; double Bo; take Bo; win team single", 4),
        ({}, "win team backgammon", 1),
        ({"automatics": "all"}, "tie; win team gammon", 2),
        ({"jacoby": "off"}, "win team gammon", 2),
        ({"jacoby": "off"}, "win box backgammon", -3),
        ({}, "double Bo; take Bo; win team backgammon", 6),
        ({}, "double Bo; pass Bo", 1),
        ({}, "double-all; pass Bo", -1),
        ({}, "double Bo; take Bo; redouble Bo; pass Bo", -2),
        ({}, "double Bo; beaver Bo; pass Bo", -2),
        ({}, "double Bo; beaver Bo; take Bo; win team single", 4),
        ({}, "double Bo; beaver Bo; raccoon Bo; pass Bo", 4),
        ({}, "double Bo; beaver Bo; raccoon Bo; take Bo; win box single", -8),
        ({}, f"{BO_ON_4}; offer Bo box 12; accept Bo", 12),
        ({}, f"{BO_ON_4}; offer Bo box -3; accept Bo", -3),
        ({}, f"{BO_ON_4}; offer Bo player 3; accept Bo", -3),
        ({}, f"{BO_ON_4}; offer Bo player -3; accept Bo", 3),
        ({}, f"{BO_ON_4}; offer Bo player 0; accept Bo", 0),
        ({}, f"{BO_ON_4}; offer Bo box 1; decline Bo; win team single", 4),
        ({}, f"{BO_ON_4}; offer Bo box 1; double Cy; accept Bo", 1),
        ({"automatics": "all"}, "tie; tie; offer Bo box 2; accept Bo", 2),
        ({}, "enter Bo -7", -7),
        ({"box_doubles": "any"}, "redouble Bo; pass Bo", -1),
        ({"box_doubles": "any"}, "redouble Bo; double Cy; take Bo; take Cy; win team gammon", 4),
        ({"box_doubles": "any"}, "redouble Cy; take Cy; win team gammon", 1),
        ({"players": 2}, "double-all; take Bo; win team gammon", 4),
        ({}, "double Cy; win box single Bo Dee", -1),
    ],
)
def test_what_a_game_pays(setup, moves, bo_wins):
    assert points(play(moves, **setup)).get("Bo", 0) == bo_wins


@pytest.mark.parametrize(
    ("moves", "cube", "owner"),
    [
        ("double Bo; take Bo", 2, "box"),
        ("double-all; take Bo", 2, "player"),
        ("double Bo; beaver Bo; take Bo", 4, "box"),
        ("double Bo; beaver Bo; raccoon Bo; take Bo", 8, "box"),
        ("double-all; beaver Bo; take Cy; take Dee; raccoon Bo; take Bo", 8, "player"),
        ("double Bo; take Bo; double-all; take Cy; take Dee", 2, "box"),
    ],
)
def test_who_owns_the_cube(moves, cube, owner):
    game = play(moves).round.game("Bo")
    assert (game.cube, game.owner, game.pending) == (cube, owner, "")


@pytest.mark.parametrize(
    ("setup", "moves", "reason"),
    [
        ({}, "set jacoby off", "Settings are fixed"),
        ({}, "double Bo; tie", "only before play begins"),
        ({}, "redouble Bo", "doubles all of those at once"),
        ({}, "double Bo; double-all", "Ada must answer Bo’s double first"),
        ({}, "double Bo; double Bo", "Ada must answer Bo’s double first"),
        ({}, "double Bo; take Bo; double Bo", "Only Ada, who owns the cube"),
        ({}, "double-all; take Bo; take Cy; take Dee; redouble Bo", "Only Bo, who owns the cube"),
        ({}, "double-all; take Bo; take Cy; take Dee; double-all", "No cube is left in the middle"),
        ({}, "double-all; take Bo; double Bo", "Cy and Dee must answer Ada’s double first"),
        ({}, "double-all; beaver Bo; take Cy; take Bo", "Dee must answer Ada’s double first"),
        ({}, "double-all; take Bo; take Cy; enter Bo 1", "Dee must answer"),
        ({}, "take Bo", "no double to answer"),
        ({}, "double Ada", "Ada is the box"),
        ({}, "double Zed", "Nobody called “Zed”"),
        ({}, "double Bo; raccoon Bo", "A raccoon answers a beaver"),
        ({}, "double Bo; beaver Bo; beaver Bo", "A beaver answers a double"),
        ({}, "double Bo; beaver Bo; raccoon Bo; raccoon Bo", "this is a raccoon"),
        ({"beavers": "off"}, "double Bo; beaver Bo", "Beavers are off"),
        ({"raccoons": "off"}, "double Bo; beaver Bo; raccoon Bo", "Raccoons are off"),
        ({"automatics": "all"}, "tie;" * 12 + "double Bo", "above 4096"),
        ({"automatics": "all"}, "tie;" * 12 + "double-all", "above 4096"),
        ({"automatics": "all"}, "tie;" * 11 + "double Bo; beaver Bo", "above 4096"),
        ({"automatics": "all"}, "tie;" * 10 + "double Bo; beaver Bo; raccoon Bo", "above 4096"),
        ({}, "double Bo; take Bo; offer Bo box 1", "4 or more"),
        ({"settlements": "off"}, f"{BO_ON_4}; offer Bo box 1", "Settlements are off"),
        ({}, f"{BO_ON_4}; offer Bo box -13", "12 points at most"),
        ({}, f"{BO_ON_4}; double Bo; offer Bo box 1", "must answer"),
        ({}, f"{BO_ON_4}; offer Bo box 1; offer Bo player 1", "Ada’s offer must be answered first"),
        ({}, f"{BO_ON_4}; offer Bo box 1; double Bo; take Bo; accept Bo", "no offer"),
        ({}, f"{BO_ON_4}; offer Bo box 1; enter Bo 2; accept Bo", "Bo’s game is over"),
        (PARTNERS, f"{BO_ON_4}; offer Bo box 1; partner Bo; accept Bo", "Bo’s game is over"),
        (
            {"automatics": "all"},
            "tie; tie; offer Bo box 1; double-all; take Bo; take Cy; take Dee; accept Bo",
            "no offer",
        ),
        ({"players": 5}, "partner Bo", "6 or more"),
        ({"players": 8, "partner": "0"}, "partner Bo", "Partners are off"),
        (PARTNERS, "partner Bo; partner Cy", "Bo is already the partner"),
        (PARTNERS, "double Cy; partner Bo", "must answer"),
        (PARTNERS, "win box single Cy Dee; partner Bo", "only game left"),
        ({}, "double Bo; win box single", "must answer"),
        ({}, "double Bo; enter Bo 1", "must answer"),
        ({}, "win box single Bo bo", "Bo is named twice"),
        (LAST_MAN, f"{THREE_PASS}; take Eli; win box single", "Eli must stand or fold first"),
        (LAST_MAN, f"{THREE_PASS}; beaver Eli; take Eli", "Eli must stand or fold first"),
        (LAST_MAN, "double-all; pass Bo; pass Cy; stand Eli", "Dee and Eli must answer"),
        (LAST_MAN, "double-all; pass Bo; pass Cy; take Dee; fold Eli", "Eli must answer"),
        ({"players": 5}, f"{THREE_PASS}; stand Eli", "Eli must answer"),
        (LAST_MAN, f"{THREE_PASS}; take Eli; stand Eli; double Eli; take Eli; offer Eli box 49", "48 points"),
        (PARTNERS, "partner Bo; leave Cy", "Cy is still playing"),
        ({}, "enter Bo 1; leave Ada", "Ada is still playing"),
        ({}, "enter Bo 1; leave Bo; leave Bo", "Bo has left"),
        (PARTNERS, "enter Bo 1; leave Bo; partner Bo", "Bo has left"),
        ({}, "tie; join Zed 1; double Zed", "Zed is not in this round"),
        ({"players": 11}, "tie; join Zed 1; join Yul 1", "table is full"),
        ({}, "tie; order Bo Ada Cy Dee", "Round 1 has begun"),
        ({"box_doubles": "any"}, "double-all; take Bo; take Cy; take Dee; redouble Bo", "Only Bo"),
        ({}, "double Bo; stake Bo 2", "Round 1 has begun"),
        ({}, "join Zed", "needs a stake"),
        ({}, "join BO 1", "Bo is already at the table"),
        ({"players": 12}, "join Zed 1", "table is full"),
        ({}, "order Bo Ada Cy", "leaves out Dee"),
        ({}, "leave Dee; order Bo Ada Cy Dee", "Dee has left"),
        ({}, "leave Dee; leave Cy; leave Bo; tie", "needs 2 players"),
        ({}, "pay Bo Bo 1", "named twice"),
    ],
)
def test_the_last_move_is_refused(setup, moves, reason):
    play(moves.rpartition(";")[0], **setup)
    with pytest.raises(Refused, match=reason):
        play(moves, **setup)


def test_a_point_is_worth_the_lower_stake():
    position = play("win box single", stakes=[2, 5, 0.5, 2])
    assert cents(position) == {"Ada": 450, "Bo": -200, "Cy": -50, "Dee": -200}


def test_jacoby_is_judged_cube_by_cube():
    assert points(play("double Bo; take Bo; win team gammon")) == {"Bo": 4, "Cy": 1, "Dee": 1, "Ada": -6}


def test_a_tie_may_follow_a_partner_and_leaves_their_game_alone():
    position = play("partner Bo; tie; win box single", automatics="all", **PARTNERS)
    assert points(position) == {"Ada": 1 + 2, "Bo": -1 + 2, "Cy": -2, "Dee": -2}


def test_the_last_man_pays_each_passer_at_their_own_price():
    position = play(
        f"{THREE_PASS}; take Eli; stand Eli; win team gammon", stakes=[3, 1, 2, 5, 4], last_man="on"
    )
    assert points(position) == {"Eli": 16 - 3, "Ada": 3 - 16}
    assert cents(position) == {"Eli": 4800 - 700, "Ada": 600 - 4800, "Dee": 400 - 300}


@pytest.mark.parametrize(
    ("moves", "eli_wins"),
    [
        ("take Eli; fold Eli", -1),
        ("beaver Eli; fold Eli", -1),
        ("pass Eli", -1),
        ("beaver Eli; stand Eli; pass Eli", 2 * 4 - 3),
        ("beaver Eli; stand Eli; take Eli; win box single", -4 * 4 - 3),
        ("take Eli; stand Eli; double Eli; pass Eli", 2 * 4 - 3),
        ("take Eli; stand Eli; enter Eli 5", 5 - 3),
        ("stand eli; win team single", 2 * 4 - 3),
        ("fold Eli", -1),
        ("take Eli; stand Eli; double Eli; take Eli; offer Eli box 48; accept Eli", 48 - 3),
    ],
)
def test_the_last_mans_cubes_move_as_one(moves, eli_wins):
    assert points(play(f"{THREE_PASS}; {moves}", **LAST_MAN))["Eli"] == eli_wins


def test_folding_costs_the_cube_as_it_was_before_the_double():
    assert points(play(f"tie; {THREE_PASS}; take Eli; fold Eli", automatics="all", **LAST_MAN))["Eli"] == -2


@pytest.mark.parametrize(
    ("setup", "moves", "lone"),
    [
        (LAST_MAN, "double-all; take Eli; pass Bo; pass Cy; pass Dee", "Eli"),
        (LAST_MAN, "double Bo; pass Bo; double-all; pass Cy; pass Dee; take Eli", "Eli"),
        ({"players": 5}, f"{THREE_PASS}; take Eli", ""),
        ({"last_man": "on"}, "double-all; pass Bo; pass Cy; take Dee", ""),
        (LAST_MAN, "double Bo; pass Bo; double Cy; pass Cy; double-all; pass Dee; take Eli", ""),
        (LAST_MAN, f"double Eli; take Eli; {THREE_PASS}", ""),
        (LAST_MAN, "double Bo; take Bo; double-all; pass Cy; pass Dee; take Eli", ""),
        (LAST_MAN, "double-all; pass Bo; pass Cy; take Dee; take Eli; double Dee; pass Dee", ""),
    ],
)
def test_when_there_is_a_last_man(setup, moves, lone):
    assert play(moves, **setup).round.lone == lone


def test_only_passers_of_the_first_double_sell_their_cubes():
    position = play("double Bo; pass Bo; double-all; pass Cy; pass Dee; take Eli; stand Eli", **LAST_MAN)
    assert position.round.game("Eli").held == 3
    assert points(position) == {"Bo": 1, "Ada": 1, "Eli": -2}


def test_a_live_partner_pays_the_cube_and_shares_only_later_games():
    position = play("double Bo; take Bo; win team single Cy; partner Bo; win box single", **PARTNERS)
    assert points(position) == {"Ada": -1 + 2 + 0.5, "Bo": -2 + 0.5, "Cy": 1, "Dee": -1}


def test_a_partner_who_is_out_or_a_free_one_pays_nothing():
    assert points(play("partner Bo", partner_fee="none", **PARTNERS)) == {}
    assert points(play("enter Bo 3; partner Bo", **PARTNERS)) == {"Bo": 3, "Ada": -3}


@pytest.mark.parametrize(("side", "sign"), [("box", 1), ("team", -1)])
def test_the_odd_cent_of_the_round_goes_to_the_box(side, sign):
    setup = {"stakes": [5, 0.01, 0.25, 0.25, 0.25], "partner_fee": "none", **PARTNERS}
    one_by_one = "".join(f"; win {side} single {name}" for name in ("Cy", "Dee", "Eli"))
    won = cents(play("partner Bo" + one_by_one, **setup))
    assert (won["Ada"], won["Bo"]) == (38 * sign, 37 * sign)


def test_the_request_tells_a_partner_the_price():
    assert words.partner_terms(play(stakes=[5, 1, 2, 10], **PARTNERS), "Bo") == (
        "Bo gives up their own game and pays Ada 1 ($1.00). "
        "The two share what Ada then wins or loses, and Bo’s half is $1.00 to $2.50 a point."
    )


@pytest.mark.parametrize(
    ("setup", "moves", "order"),
    [
        ({}, "win box single", "Ada Cy Dee Bo"),
        ({}, "win team single", "Bo Cy Dee Ada"),
        ({}, "enter Bo 0; win team single", "Ada Cy Dee Bo"),
        ({}, "enter Bo 1; win box single", "Bo Cy Dee Ada"),
        (PARTNERS, "enter Bo 1; partner Bo; win team single", "Ada Cy Dee Bo"),
        ({"retention": "standup"}, "enter Bo 2; win box single", "Bo Cy Dee Ada"),
        ({"retention": "standup"}, "enter Bo -2; win team single", "Ada Cy Dee Bo"),
        ({"retention": "standup"}, "enter Bo -1; enter Cy -1; enter Dee 4", "Dee Cy Bo Ada"),
        ({"retention": "standup"}, "enter Bo 0; enter Cy -1; enter Dee 4", "Dee Bo Cy Ada"),
        ({"retention": "standup"}, "enter Bo 1; enter Cy -1; enter Dee 4", "Bo Dee Cy Ada"),
        # Money decides, not points: the box is two points up and a dollar down.
        (
            {"retention": "standup", "stakes": [5, 1, 1, 4]},
            "enter Bo -1; enter Cy -2; enter Dee 1",
            "Dee Cy Bo Ada",
        ),
        # The partner carries half of the loss of 2, so the box breaks even on the fee.
        ({"retention": "standup", **PARTNERS}, "partner Dee; win team single", "Bo Cy Dee Ada"),
        ({"retention": "standup", **PARTNERS}, "partner Bo; win team single", "Ada Cy Dee Bo"),
        (
            {"retention": "standup", **PARTNERS},
            "enter Bo 1; partner Bo; enter Cy 0; enter Dee 2",
            "Dee Cy Bo Ada",
        ),
        # The passers are level after the last man's fee, and still count as beaten.
        (
            {"retention": "standup", **LAST_MAN},
            f"{THREE_PASS}; take Eli; stand Eli; win team single",
            "Eli Cy Dee Bo Ada",
        ),
        ({"players": 2}, "win team single", "Bo Ada"),
        ({"players": 2}, "win box single", "Ada Bo"),
        ({}, "tie; join Eli 1", "Ada Bo Cy Dee"),
        ({}, "tie; join Eli 1; win team single", "Bo Cy Dee Ada Eli"),
        ({}, "tie; join Eli 1; leave Eli; win team single", "Bo Cy Dee Ada"),
        ({}, "enter Bo 1; leave Bo; win box single", "Cy Dee Ada"),
        ({}, "enter Cy 1; leave Cy; join Cy; win box single", "Ada Dee Bo Cy"),
        ({}, "join Eli 1; leave Bo; join Bo", "Ada Cy Dee Eli Bo"),
        ({}, "win box single; leave Ada; order dee BO Cy", "Dee Bo Cy"),
    ],
)
def test_the_next_order(setup, moves, order):
    assert play(moves, **setup).order == tuple(order.split())


def test_a_leaver_keeps_their_balance_and_returns_at_their_stake():
    position = play("win box single; leave Bo; stake Ada 9; join Bo; win box single", stakes=[1, 3, 2, 2])
    assert cents(position)["Bo"] == -100 - 300


def test_a_latecomer_changes_nothing_in_the_round_that_is_being_played():
    assert "Eli" not in points(play("tie; join Eli 1; win box single"))
    with pytest.raises(Refused, match="6 or more"):
        play("tie; join Fay 1; partner Bo", players=5)


def test_the_last_man_is_told_what_a_point_will_be_worth():
    position = play(f"{THREE_PASS}; take Eli", stakes=[3, 1, 2, 5, 4], last_man="on")
    assert words.last_man_terms(position, "Eli") == (
        "To stand, Eli pays 3 ($7.00) and plays 4 cubes: $12.00 a point to both Eli and Ada. Folding costs 1."
    )


def test_a_payment_changes_no_score_and_may_exceed_the_debt():
    moves = "enter Bo -2; double-all; pay Bo Ada 5"
    assert cents(play(moves)) == {"Ada": 200, "Bo": -200}
    assert payments(evening_of(moves)) == [("Ada", "Bo", 300)]


def test_the_first_live_player_acts_as_captain():
    played = play("double-all; pass Bo").round
    assert [words.role(played, name) for name in ("Bo", "Cy", "Dee")] == ["Captain", "Acting captain", "Crew"]


@pytest.mark.parametrize(("rule", "names"), [("after-cube", ["Dee"]), ("full", ["Cy", "Dee"]), ("never", [])])
def test_who_may_advise(rule, names):
    assert advisers(play("double Dee; take Dee", consultation=rule)) == names


def test_whose_answer_is_awaited():
    assert awaited(play("double-all; beaver Bo").round) == ("Cy", "Dee")
    assert awaited(play("double Cy; double Dee").round) == ("Ada",)
    assert awaited(play(f"{BO_ON_4}; offer Bo box 1").round) == ("Bo",)
