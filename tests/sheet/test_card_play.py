"""What holds for any card: answers, endings, corrections and changes of players."""

import subprocess
import sys

import pytest

from inkscore.games.commands import corrections, finishing, scoring
from inkscore.games.entry import Entry
from inkscore.games.errors import Refused
from inkscore.games.people import Side
from inkscore.games.sheet import playing
from inkscore.games.sheet.cells import flags_of
from inkscore.games.sheet.coming_and_going import with_latecomer, with_leaver
from inkscore.games.sheet.endings import front_runners, is_over
from inkscore.games.sheet.model import Spot
from inkscore.games.sheet.order import spots_in
from inkscore.games.sheet.scorecard import closing_rows
from inkscore.games.sheet.totals import totals
from inkscore.views import sheet
from tests.backup.devices import NOW
from tests.sheet.card_table import TO_TEN, Table

WITH_BONUS = TO_TEN + '[row.extra]\nlabel = "Extra"\n'


def test_an_answer_outside_its_range_is_refused_with_the_range():
    with pytest.raises(Refused, match=r"0.*1"):
        Table("wizard", (1, 1, 1)).type(2)


def test_a_half_answered_round_does_not_close():
    with pytest.raises(Refused, match="Tricks is not answered"):
        Table("wizard", (1, 1, 1)).round(0, 1, 0)


def test_a_correction_that_ends_the_game_earlier_leaves_later_rounds_flagged_and_uncounted():
    table = Table(TO_TEN)
    table.round(1, 2)
    table.round(1, 1)
    table.do(scoring.enter, Spot(0, 0, ask="made"), Entry.read("5"))
    assert totals(table.game) == (1000, 400) and is_over(table.game)
    assert [line.uncounted for line in sheet.lines(table.game)] == [False, True] and flags_of(table.game, 1)
    assert finishing.doubts_about(table.game) == [finishing.Doubt.FLAGGED_ROWS]


def test_closing_rows_come_with_the_ending_and_go_with_it():
    table = Table(WITH_BONUS)
    table.round(5, 2)
    assert closing_rows(table.game) == [1] and not is_over(table.game)
    table.do(scoring.enter, Spot(0, 0, ask="made"), Entry.read("4"))
    assert [row.kind for row in table.game.rows] == ["round", "round"]
    table.round(1, 0)
    table.type(0, 7)
    assert is_over(table.game) and front_runners(table.game) == (1,)


def test_a_tie_can_be_played_on():
    table = Table(TO_TEN)
    table.round(5, 5)
    table.do(finishing.play_further_round)
    table.round(0, 1)
    assert is_over(table.game) and front_runners(table.game) == (1,)


def test_joining_and_leaving_change_no_old_hand():
    table = Table(TO_TEN)
    table.round(1, 2)
    game = with_latecomer(table.game, Side("cy", "Cy"), 0)
    assert totals(game) == (200, 400, 0)
    game = with_leaver(game, 1)
    assert totals(game) == (200, 400, 0)
    assert [spot.seat for spot in spots_in(game, len(game.rows) - 1)] == [0, 2]


def test_a_finished_game_runs_no_formula_and_its_points_follow_a_correction(monkeypatch):
    table = Table(TO_TEN)
    table.round(5, 2)
    game = table.finish()
    table.store.apply(scoring.enter(table.store, game, Spot(0, 1, ask="made"), Entry.read("6"), NOW))
    assert table.last_game.winners == ("p10",)
    with monkeypatch.context() as patch:
        patch.delattr(playing, "played")
        assert totals(table.last_game) == (1000, 1200)
    table.store.apply(corrections.resume(table.store, table.last_game))
    table.round(2, 0)
    assert totals(table.game) == (1400, 1200)


def test_a_new_number_does_not_move_the_deal():
    table = Table(TO_TEN.replace("made * columns", "made * deals").replace("ends", 'dealer = "deals"\nends'))
    table.round(1, 1)
    assert totals(table.game._replace(number=2)) == totals(table.game) == (100, 0)


def test_a_finished_game_loses_its_closing_rows_with_its_ending():
    table = Table(WITH_BONUS + 'asks = {}\npoints = "100 * (total >= 10)"')
    table.round(5, 2)
    table.finish()
    for figure, expected in (("4", (800, 400)), ("6", (11200, 400))):
        table.store.apply(
            scoring.enter(table.store, table.last_game, Spot(0, 0, ask="made"), Entry.read(figure), NOW)
        )
        assert totals(table.last_game) == expected and is_over(table.last_game) == (figure == "6")


def test_a_plain_sheet_does_not_import_the_engine():
    code = (
        "import sys, inkscore.views.sheet, inkscore.games.commands.answers, inkscore.store.store;"
        "sys.exit('inkscore.games.cards.loading' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
