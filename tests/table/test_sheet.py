"""Scoring an ordinary sheet from phones."""

import pytest

from inkscore.games.errors import Refused
from inkscore.table.sheet_moves import read_score
from tests.table.tables import open_table, sheet
from tools.phone import Page


@pytest.fixture
def table(tmp_path):
    with open_table(tmp_path, sheet()) as table:
        yield table


@pytest.mark.parametrize(
    ("typed", "minus", "text"),
    [
        ("40", False, "40"),
        (" 007 ", False, "7"),
        ("+5", False, "5"),
        ("− 5", False, "-5"),
        ("5", True, "-5"),
        ("-5", True, "-5"),
        ("0", True, "0"),
        ("1,440", False, "1440"),
        ("12,0", False, "12"),
        ("٤٢", False, "42"),
        ("12 + 7–3", False, "12+7-3"),
        ("12+7", True, "-12+7"),
    ],
)
def test_a_score_is_read_as_people_type_it(typed, minus, text):
    assert read_score(typed, minus).text == text


@pytest.mark.parametrize(
    "typed", ["", "ten", "1.5", "1 2", "1.000", "5-", "--5", "1000000", "999999+1", "1" + "+1" * 20]
)
def test_anything_else_is_refused(typed):
    with pytest.raises(Refused):
        read_score(typed, False)


def test_a_phone_writes_only_its_own_cell_and_undo_is_the_organisers(table):
    bo, cy = table.seats("Bo", "Cy")
    assert "Enter your score for round 1 · Rummy" in bo.ask().html
    borrowed = bo.ask().button("Enter")
    cy.send(borrowed, figure="12+7", seat=table.reader.records.rivalry(table.record_id).players[1].id)
    bo.send(borrowed, figure="5", sign="minus")
    assert table.rows == [(None, -5, 19, None)] and "−5" in table.reader.texts
    assert "Enter your score" not in bo.ask().html
    bo.press("Change", figure="6")
    table.reader.tap("undo")
    assert "Undid Bo’s 6 in round 1, from their phone" in table.reader.words
    assert table.rows == [(None, -5, 19, None)]


def test_a_score_never_lands_in_a_later_round_or_on_a_figure_it_has_not_seen(table):
    reader, bo = table.reader, table.seat("Bo")
    late = bo.ask().button("Enter")
    reader.tap("cell:1:2", "key:9", "key:next")
    with table.unchanged():
        assert "just been changed to 9" in bo.send(late, figure="5").text
    reader.tap("key:main")
    with table.unchanged():
        assert "no longer open" in bo.send(late, figure="5").text


def test_a_phone_never_disturbs_the_figure_being_typed(table):
    reader, (ada, bo) = table.reader, table.seats("Ada", "Bo")
    reader.tap("cell:1:1", "key:1")
    bo.press("Enter", figure="40")
    reader.tap("key:2")
    for pause in (0, 5):
        reader.wait(pause)
        with table.unchanged():
            assert "organiser is writing your score" in ada.send(ada.ask().button("Change"), figure="7").text
    assert [each["intent"] for each in reader.tap("key:3")] == ["fast"]
    assert table.rows == [(123, 40, None, None)] and reader.glass_is_fresh()


def test_a_minus_alone_is_the_start_of_the_organisers_figure(table):
    reader, ada = table.reader, table.seat("Ada")
    reader.tap("cell:1:1", "key:sign")
    reader.wait(5)
    assert "organiser is writing your score" in ada.send(ada.ask().button("Enter"), figure="7").text
    reader.tap("key:4")
    assert table.rows == [(-4, None, None, None)]


def test_a_form_follows_its_player_through_reseating_removal_and_undo(table):
    reader, (cy, dee) = table.reader, table.seats("Cy", "Dee")
    cys, dees = cy.ask().button("Enter"), dee.ask().button("Enter")
    reader.tap("more", "players", "player:3:up")
    cy.send(cys, figure="33")
    assert table.rows == [(None, 33, None, None)]
    reader.tap("player:4:remove")
    with table.unchanged():
        assert "no seat" in dee.send(dees, figure="9").text
    reader.tap("done", "undo")
    dee.send(dees, figure="9")
    assert table.rows == [(None, 33, None, 9)]


def test_a_half_typed_figure_counts_at_once_and_wakes_the_phones_at_the_pause(table):
    reader, bo = table.reader, table.seat("Bo")
    live = bo.listen()
    next(live)
    reader.tap("cell:1:1", "key:1", "key:2")
    assert "Ada 12 " in bo.ask().text
    reader.tap("key:3")
    reader.wait(2)
    assert "Ada 123 " in Page(next(live)[1]).text


def test_no_score_slips_in_while_the_winner_is_being_chosen(table):
    bo = table.seat("Bo")
    table.reader.tap("key:next")
    table.reader.round(1, 2, 3, 4)
    table.reader.tap("finish")
    with table.unchanged():
        assert "finishing this game" in bo.send(bo.ask().button("Enter"), figure="50").text


def test_seats_follow_the_players_into_the_next_game_and_the_eliminated_cannot_score(tmp_path):
    with open_table(tmp_path, sheet(lowest_wins=True, ending="limit", goal=10, play_on=True)) as table:
        reader, bo = table.reader, table.seat("Bo")
        bo.press("Enter", figure="10")
        reader.tap("key:main")
        assert "You are out" in bo.ask().text and not bo.ask().buttons
        reader.round(1, 10, 10)
        assert "Ada won game 1." in bo.ask().text
        bo.press("Enter", figure="3")
        assert table.rows == [(None, 3, None, None)]


def test_named_rows_are_entered_in_any_order(tmp_path):
    with open_table(tmp_path, sheet(row_names=("Birds", "Eggs", "Eggs"))) as table:
        bo = table.seat("Bo")
        bo.press("score 2", figure="4").press("Enter", figure="30")
        assert [row[1] for row in table.rows] == [30, None, 4]
        assert "Enter your score for Eggs" in bo.ask().text


def test_a_long_game_is_paged_with_true_subtotals(tmp_path):
    rivalry, game = sheet(("Ada", "Bo"))
    rows = tuple(game.rows[0]._replace(scores=(1, 100)) for _ in range(50)) + game.rows
    with open_table(tmp_path, (rivalry, game._replace(rows=rows))) as table:
        watcher = table.watcher()
        assert "/?before=43" in watcher.ask().html
        assert watcher.ask("/?before=43").text.count("subtotal") == 16
        assert "43 1 subtotal 43 100 subtotal 4300 Earlier" in watcher.ask("/?before=43").text
