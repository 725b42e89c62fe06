"""The shipped games' own rules, played by commands. Figures are in hundredths."""

import pytest

from inkscore.games.commands import answers, finishing, scoring, turns
from inkscore.games.commands import rivalry as rivalries
from inkscore.games.entry import Entry
from inkscore.games.errors import Refused
from inkscore.games.sheet.endings import front_runners, is_over
from inkscore.games.sheet.model import Spot
from inkscore.games.sheet.order import first_blank, spots_in
from inkscore.games.sheet.questions import row_questions
from inkscore.games.sheet.rules import under_rules
from inkscore.games.sheet.scorecard import with_house
from inkscore.games.sheet.totals import totals
from inkscore.views import sheet
from tests.sheet.card_table import Table


def test_wizard_takes_bids_from_the_dealers_left_and_ends():
    table = Table("wizard", (1,) * 6)
    assert [(spot.ask, spot.seat) for spot in spots_in(table.game, 0)][:7] == [
        *(("bid", seat) for seat in (1, 2, 3, 4, 5, 0)),
        ("tricks", 1),
    ]
    for number in range(1, 11):
        assert not is_over(table.game)
        table.round(*[number, 0, 0, 0, 0, 0] * 2)
    assert is_over(table.game) and not finishing.doubts_about(table.game)


def bags(table):
    return [heading.carries[0].text for heading in sheet.headings(table.store.people(), table.game, {})]


def test_spades_counts_bags_and_a_correction_carries_through_them():
    table = Table("spades", (2, 2))
    table.round(2, 2, 2, 2, 2, 5, 2, 4)
    table.round(2, 2, 2, 2, 5, 2, 4, 2)
    assert (totals(table.game), bags(table)) == ((-1000, 8000), ["0", "0"])
    table.do(scoring.enter, Spot(0, 0, ask="bid"), Entry.read("3"))
    assert (totals(table.game), bags(table)) == ((9900, 8000), ["9", "0"])


def test_later_formulas_see_an_overruled_carry_and_overruled_points_are_marked():
    table = Table("spades", (2, 2))
    table.round(2, 2, 2, 2, 2, 5, 2, 4)
    table.do(scoring.enter, Spot(0, 0, ask="bags"), Entry.read("1"))
    table.do(scoring.enter, Spot(0, 1), Entry.read("7"))
    table.round(2, 2, 2, 2, 5, 2, 4, 2)
    assert (totals(table.game), bags(table)) == ((9000, 4700), ["6", "0"])
    assert [cell.by_hand for cell in sheet.lines(table.game)[0].cells] == [False, True]


def test_phase_10_is_won_by_whoever_finishes_and_not_by_the_lowest_total():
    table = Table("phase-10")
    for number in range(10):
        for asked in row_questions(table.game, number):
            is_first = asked.spot.seat == 0
            if asked.question.kind == "pick":
                table.do(answers.pick, number, asked.spot.ask, (0, 1) if number < 6 else (0,))
            elif asked.question.kind == "tick":
                table.do(answers.answer, asked.spot, is_first or number < 6)
            elif asked.is_due:
                table.do(
                    answers.answer, asked.spot, 5000 if is_first and number < 6 else 0 if is_first else 500
                )
        table.do(scoring.close_round)
    assert totals(table.game)[0] > totals(table.game)[1]
    assert is_over(table.game) and front_runners(table.game) == (0,)


def test_darts_refuses_450_and_never_leaves_1():
    table = Table("darts")
    with pytest.raises(Refused, match="180"):
        table.type(450)
    table.type(180, 0, 180, 0, 140)
    assert totals(table.game) == (14100, 50100)


def test_a_life_total_that_reaches_0_loses():
    table = Table("life")
    table.do(answers.add_entry, 0, -2000)
    table.do(turns.after_turn)
    assert (totals(table.last_game), table.last_game.winners) == ((0, 2000), ("p10",))


def test_two_pegs_of_2_are_4_and_a_blanked_entry_goes():
    table = Table("cribbage")
    for _ in range(3):
        table.do(answers.add_entry, 0, 200)
    table.do(scoring.enter, Spot(1, 0), Entry())
    assert totals(table.game)[0] == 400 and len(table.game.rows) == 3


def test_farkle_gives_everyone_a_last_turn_and_play_again_passes_the_start_on():
    table = Table("farkle", (1, 1, 1))
    table.type(1000, 10000, 1000)
    assert not table.store.finished_count("table")
    table.type(10000)
    assert table.last_game.winners == ("p00",)
    assert first_blank(table.game).seat == 1


def test_a_full_yahtzee_sheet_raises_no_doubt():
    table = Table("yahtzee")
    while spot := first_blank(table.game):
        [asked] = [asked for asked in row_questions(table.game, spot.row) if asked.spot == spot]
        table.do(answers.answer, spot, asked.question.choices[0][0] if asked.question.choices else 0)
    assert table.game.id and not finishing.doubts_about(table.game)


def test_a_new_leg_is_started_by_the_next_player():
    table = Table("darts")
    table.type(180, 0, 180, 0, 141)
    assert totals(table.game) == (50100, 50100)
    assert first_blank(table.game)[:2] == (4, 1)


def test_a_pad_has_only_the_rows_that_its_house_answers_show():
    table = Table("wingspan")
    table.type(5)
    rivalry = table.store.rivalry("table")
    rules = with_house(rivalry.rules, "side", "green")
    game = under_rules(table.game, rules)
    table.store.apply(rivalries.amend(table.store, rivalry._replace(rules=rules), "the rules", game=game))
    assert "goal_1" not in [spec.id for spec in rivalry.rules.rows]
    assert {"goal_1", "goals"} & {row.spec_id for row in table.game.rows} == {"goal_1"}
    assert totals(table.game)[0] == 500
    assert table.device.clone().records.game(table.game.id).rows == table.game.rows
