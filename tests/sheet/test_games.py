"""A real hand of each kind of game, by touch on a 6-inch page, to figures worked out by hand."""

import contextlib

import pytest

from inkscore.exchange.documents.sheet_report import as_text
from inkscore.games.people import guest, side_of, team_of
from inkscore.games.sheet.model import Rules
from tests.sheet.games import FOUR, current, line_of, names, new_sheet, person, points_of, scores, tally
from tests.sheet.ranking import placed
from tests.support.player import LARGE, SMALL, playing
from tests.support.rule_sets import RULE_SETS
from tests.support.tour import tour
from tests.support.walk import check_scene

FIVE = *FOUR, "Eli"
_KEYS = {"-": "key:sign", ".": "key:point", "+": "sum"}


@contextlib.contextmanager
def game_of(tmp_path, name, players=FOUR, sides=None, panel=SMALL):
    rivalry, *people = new_sheet(RULE_SETS[name], players, name)
    with playing(tmp_path, panel, (rivalry._replace(sides=sides or rivalry.sides), *people)) as player:
        player.tap("rivalry:1")
        yield player
        check_scene(player)


def play(player, route):
    """A figure is keyed in, and a word is the key of that name. Returns the number of taps."""
    ids = []
    for word in route.split():
        ids += (
            [f"key:{word}"]
            if word.isalpha()
            else [_KEYS.get(character, f"key:{character}") for character in word]
        )
    for id in ids:
        assert id in player.controls, f"{id} takes more than one tap"
        player.tap(id)
    return len(ids)


def flags(player):
    return [text for text in player.texts if text.startswith("Sum ")]


def dealer_column(player):
    (badge,) = (text.box for text in player.app.shown.texts() if text.text == "D")
    cells = (
        id
        for id, control in player.controls.items()
        if id.startswith("cell:") and control.box.x <= badge.x < control.box.right
    )
    return int(next(cells).split(":")[2])


def test_rummy_takes_no_more_taps_than_its_digits_and_moves(tmp_path):
    with game_of(tmp_path, "Rummy 500") as player:
        assert play(player, "57 next -55 next 20 next 85 main") == 13
        play(player, "40 next 95 next 0 next 35 main")
        assert {"97", "40", "20", "120"} <= set(player.texts)


@pytest.mark.parametrize("count", [3, 4, 5])
def test_hearts_never_flags_a_shot_moon(tmp_path, count):
    with game_of(tmp_path, "Hearts", FIVE[:count], panel=LARGE) as player:
        player.round(0, *[26] * (count - 1))
        player.round(-26, *[0] * (count - 1))
        player.round(13, 13, *[0] * (count - 2))
        assert (points_of(current(player)), flags(player)) == ((-13, 39, *[26] * (count - 2)), [])
        player.round(26, 25, *[0] * (count - 2))
        assert flags(player) == ["Sum 51"]


def test_a_limit_game_names_those_whose_zeros_it_writes(tmp_path):
    with game_of(tmp_path, "Hearts") as player:
        play(player, "13 next next 13 main")
        assert (scores(current(player))[0], "Wrote 0 for Bo and Dee." in player.words) == (
            (13, 0, 13, 0),
            True,
        )


def test_spades_has_two_teams_bids_and_four_dealers(tmp_path):
    ada, bo, cy, dee = map(person, FOUR)
    with game_of(tmp_path, "Spades", sides=(team_of([ada, cy]), team_of([bo, dee]))) as player:
        dealers = []
        for hand in (
            "7 next 5 next 71 next 50",
            "4 next 9 next 40 next -90",
            "10 next 3 next 200 next 30",
            "6 next 6 next 189 next 61",
        ):
            dealers += [name for name in FOUR if name in player.texts]
            play(player, f"{hand} main")
        assert dealers == ["Ada", "Bo", "Cy", "Dee"]
        assert (player.screen, tally(player)) == ("results", {"Ada": 1, "Cy": 1})
        assert (placed(player, 1)[1], placed(player, 2)) == ("500", ["Bo & Dee", "51", "0"])


def test_doppelkopf_for_five_has_one_sitting_out(tmp_path):
    with game_of(tmp_path, "Doppelkopf", FIVE) as player:
        assert play(player, "3 next same rest main") <= 7
        assert play(player, "2 next next same rest main") <= 7
        assert play(player, "-1 same same rest main") <= 7
        assert scores(current(player))[:3] == [
            (None, 3, 3, -3, -3),
            (2, None, -2, 2, -2),
            (-1, -1, None, -1, 3),
        ]
        assert (points_of(current(player)), flags(player)) == ((1, 2, 1, -2, -2), [])
        assert "cell:4:4" not in player.controls


def test_in_doppelkopf_the_dealer_sits_out_only_while_there_are_five(tmp_path):
    with game_of(tmp_path, "Doppelkopf") as player:
        play(player, "1 same rest main")
        tour(player, None, "players add =Eli done done done")
        play(player, "2 same rest main")
        tour(player, None, "players tick:Eli remove done")
        play(player, "3 same rest main")
        assert scores(current(player))[:4] == [(1, 1, -1, -1), (2, None, 2, -2), (3, 3, -3, -3), (None,) * 4]


def test_an_export_says_who_sat_out_and_who_pays_whom(tmp_path):
    with game_of(tmp_path, "Doppelkopf", FIVE) as player:
        tour(player, None, "rules figures currency known:€ done done")
        play(player, "3 same rest main")
        people = player.records.people()
        player.tap("finish", "winner:shared", "confirm")
        (game,) = player.records.finished_games(current(player).rivalry_id, 0, 1)
        lines = as_text(people, "Doppelkopf", game).splitlines()
        assert "Round 1: – (sat out) / 3.00 / 3.00 / −3.00 / −3.00" in lines
        payments = [line.split() for line in lines if " pays " in line]
        assert sorted((payer, amount) for payer, _, _, amount in payments) == [
            ("Dee", "€3.00"),
            ("Eli", "€3.00"),
        ]


@pytest.mark.parametrize(("name", "words"), [("", "Ada & Cy lead."), ("Red", "Red leads.")])
def test_partners_lead_and_a_named_team_leads(tmp_path, name, words):
    sides = team_of(map(person, FOUR[::2]), name), team_of(map(person, FOUR[1::2]))
    with game_of(tmp_path, "Plain", sides=sides) as player:
        play(player, "5 next 3 main main")
        assert words in player.texts


def test_a_lone_column_never_sits_out(tmp_path):
    with playing(
        tmp_path, SMALL, new_sheet(Rules(dealer_mark=True, dealer_sits_out=True), ["Ada"])
    ) as player:
        player.tap("rivalry:1")
        play(player, "7 main")
        assert points_of(current(player)) == (7,)


@pytest.mark.parametrize("pause", [False, True])
def test_turn_by_turn_a_round_closes_in_the_undo_step_of_its_last_figure(tmp_path, pause):
    with game_of(tmp_path, "Scrabble", FOUR[:2]) as player:
        play(player, "12 next 30")
        if pause:
            player.wait(60)
            player.tap("key:5", "undo")
        else:
            player.tap("key:next")
        player.tap("undo")
        assert (scores(current(player)), "Undid Bo’s 30 in round 1" in player.words) == ([(12, None)], True)
        player.tap("redo")
        assert scores(current(player)) == [(12, 30), (None, None)]


def test_the_rest_is_refused_where_it_does_not_divide_and_is_one_undo_step(tmp_path):
    with game_of(tmp_path, "Doppelkopf", FIVE) as player:
        play(player, "4 rest")
        assert "−4 does not divide among 3 blanks." in player.words
        play(player, "3 rest")
        assert scores(current(player)) == [(None, 3, -1, -1, -1)]
        player.tap("undo")
        assert scores(current(player)) == [(None, 3, None, None, None)]


@pytest.mark.parametrize("name", ["Wizard", "Oh Hell"])
def test_bids_come_first_and_their_sum_is_shown(tmp_path, name):
    with game_of(tmp_path, name, FOUR[:3]) as player:
        play(player, "1 next 0 next 1 next")
        assert ("Bid 2" in player.texts, points_of(current(player))) == (True, (None,) * 3)
        play(player, "30 next 20 next -10 main 2 next 1 next")
        assert (points_of(current(player)), "Bid 3" in player.texts) == ((30, 20, -10), True)
        player.tap("cell:1:3", "key:aside", "key:0", "key:next")
        assert (scores(current(player))[0], "Bid 1" in player.texts) == ((30, 20, -10), True)


def test_phase_10_carries_the_phase_and_whoever_went_out_scores_0(tmp_path):
    with game_of(tmp_path, "Phase 10", FOUR[:3]) as player:
        play(player, "1 next 1 next 1 next next 35 next 110 main")
        play(player, "2 next 2 next next 15 next next 20 main")
        game = current(player)
        assert [row.asides for row in game.rows] == [(1_00,) * 3, (2_00, 2_00, 1_00), (2_00, 2_00, 1_00)]
        assert (scores(game)[:2], points_of(game)) == ([(0, 35, 110), (15, 0, 20)], (15, 35, 130))


@pytest.mark.parametrize(
    ("answer", "first", "asks_again"),
    [("enter", (4, None), True), ("zero", (4, 0), True), ("always", (4, 0), False)],
)
def test_a_blank_never_wins_by_accident(tmp_path, answer, first, asks_again):
    with game_of(tmp_path, "Golf", FOUR[:2]) as player:
        play(player, "4 main")
        assert "No score for Bo" in player.texts
        player.tap(f"blank:{answer}")
        assert scores(current(player))[0] == first
        if answer == "enter":
            play(player, "5 main")
        play(player, "3 main")
        assert (player.screen == "open-round") == asks_again


def test_yahtzee_adds_its_bonus_at_63_on_two_pages(tmp_path):
    with game_of(tmp_path, "Yahtzee", FOUR[:2]) as player:
        play(player, "3 next 2 next 6 next 6 next 9 next 9 next 12 next 12 next 15 next 15 next 18 next 18")
        player.wait(2)
        assert line_of(player, RULE_SETS["Yahtzee"].rows[6].name) == ["63", "62"]
        assert line_of(player, RULE_SETS["Yahtzee"].rows[7].name) == ["35", "0"]
        play(player, "next 22 next 0 next 0 next 25")
        player.wait(2)
        assert (points_of(current(player)), {"120", "87"} <= set(player.texts)) == ((120, 87), True)
        assert ("cell:16:2" in player.controls, player.controls["page:down"].action) == (True, None)
        player.tap("page:up")
        assert "cell:1:1" in player.controls


def test_in_7_wonders_three_leave_and_one_joins_in_six_taps(tmp_path):
    fay = new_sheet(names=("Fay",), name="Solo")
    with playing(tmp_path, SMALL, (*new_sheet(RULE_SETS["7 Wonders"], FIVE), *fay)) as player:
        player.tap("rivalry:1")
        for id in ("names", "tick:Bo", "tick:Cy", "tick:Eli", "tick:Fay", "done"):
            player.script.tap(id)
        assert names(player) == ("Ada", "Dee", "Fay")
        play(
            player,
            " next ".join(
                [
                    "9",
                    "-2",
                    "18",
                    "4",
                    "7",
                    "2",
                    "10",
                    "3",
                    "8",
                    "14",
                    "22",
                    "5",
                    "0",
                    "6",
                    "4",
                    "8",
                    "0",
                    "7",
                    "26",
                    "13",
                    "1",
                ]
            )
            + " main",
        )
        player.tap("confirm")
        assert [placed(player, place)[-2] for place in "123"] == ["71", "49", "45"]


def test_mexican_train_has_thirteen_named_rounds_and_a_dealer(tmp_path):
    with game_of(tmp_path, "Mexican Train", FOUR[:3]) as player:
        for played in range(13):
            assert (f"Double {12 - played}" in player.texts, dealer_column(player)) == (True, played % 3 + 1)
            player.round(played, 12, 0 if played % 2 else 20)
        assert (player.screen, tally(player)) == ("results", {"Ada": 1})
        assert [placed(player, place)[-2] for place in "123"] == ["78", "140", "156"]


def test_in_cribbage_the_first_to_121_wins_although_the_next_hand_is_higher(tmp_path):
    with game_of(tmp_path, "Cribbage", FOUR[:2]) as player:
        play(player, "60 next 58 next 55 next 60 next")
        assert scores(current(player)) == [(60, 58), (55, 60), (None, None)]
        play(player, "6 next")
        assert (player.screen, tally(player), placed(player, 2)) == (
            "results",
            {"Ada": 1},
            ["Bo", "118", "0"],
        )
        player.tap("undo")
        assert (points_of(current(player)), tally(player)) == ((115, 118), {})


def test_in_scrabble_a_figure_left_for_a_minute_is_not_extended(tmp_path):
    with game_of(tmp_path, "Scrabble", FOUR[:2]) as player:
        for word in ("24", "31", "8"):
            play(player, word)
            player.wait(60)
        assert scores(current(player)) == [(24, 31), (8, None)]
        play(player, "1")
        player.wait(30)
        play(player, "5")
        assert points_of(current(player)) == (32, 46)


def test_darts_count_down_and_60_on_40_left_is_a_bust(tmp_path):
    with game_of(tmp_path, "Darts 501", FOUR[:2], panel=LARGE) as player:
        play(player, "180 next 100 next 180 next 45 next 101 next 26 next 60 next 41 next")
        assert (line_of(player, "Left"), line_of(player, "Round 4")[-2:]) == (["40", "289"], ["0", "41"])
        play(player, "40 next")
        assert (player.screen, tally(player)) == ("results", {"Ada": 1})


@pytest.mark.parametrize(("answer", "wins"), [("winner:1", {"Ada": 1, "Bo": 1}), ("winner:none", {})])
def test_a_co_operative_game_is_recorded_in_three_taps_from_the_first_screen(tmp_path, answer, wins):
    with game_of(tmp_path, "Co-operative", FOUR[:2], (team_of(map(person, FOUR[:2])),)) as player:
        player.script.tap("key:main")
        assert [player.controls[id].label for id in ("winner:1", "winner:none")] == ["Won", "Lost"]
        player.script.tap(answer)
        assert (tally(player), f"Ada & Bo {'win' if wins else 'lost'}" in player.texts) == (wins, True)


def test_a_solo_game_that_reaches_its_limit_is_not_won_unasked(tmp_path):
    with game_of(tmp_path, "Skyjo", FOUR[:1], (side_of(person("Ada")),)) as player:
        play(player, "100 main")
        assert (player.screen, tally(player)) == ("finish", {})


def test_a_pub_quiz_has_half_points_and_a_ranked_scoreboard(tmp_path):
    teams = tuple(guest(f"Table {number}") for number in range(1, 15))
    with game_of(tmp_path, "Pub quiz", FOUR[:1], teams) as player:
        first = ["3", "7.5", "6", "8", "2.5", "9.5", "4", "5", "5.5", "1", "0", "6.5", "7", "9"]
        play(player, " next ".join(first) + " main")
        play(player, "7.5 next .5 main")
        player.tap("scoreboard")
        assert [text for text in player.texts if text.startswith("Table")][:3] == [
            "Table 1",
            "Table 6",
            "Table 14",
        ]
        assert line_of(player, "Table 1")[-1] == "10.5"


def test_a_poker_night_adds_up_in_cents_and_says_who_pays_whom(tmp_path):
    with game_of(tmp_path, "Poker", FOUR[:3]) as player:
        play(player, "20+20 next 20 next 20.50 next 12.35 next 58.15 next 9 main")
        assert "The totals add up to −$1.00, not to zero." in player.words
        player.tap("finish:complete", "cell:2:3")
        play(player, "10 next")
        assert line_of(player, "Total") == ["−$27.65", "$38.15", "−$10.50"]
        player.tap("key:main", "confirm", "settle-up")
        assert all(words in player.words for words in ("Ada pays Bo", "$27.65", "Cy pays Bo", "$10.50"))


@pytest.mark.parametrize("name", ["Plain", "Hearts"])
@pytest.mark.parametrize(("panel", "rounds"), [(SMALL, 7), (((1072, 1448), 300), 7), (LARGE, 12)])
def test_compact_shows_more_rounds_and_one_total(tmp_path, name, panel, rounds):
    with game_of(tmp_path, name, FOUR[:2], panel=panel) as player:
        player.tap("compact")
        for _ in range(rounds - 1):
            player.round(3, 4)
        assert {"cell:1:1", f"cell:{rounds}:1"} <= set(player.controls)
        assert ("Subtotal" in player.texts, player.texts.count(str(4 * (rounds - 1)))) == (False, 1)
