"""Scoring an ordinary sheet from phones."""

import pytest

from inkscore.games.errors import Refused
from inkscore.phones.parts import Fields
from inkscore.phones.sheet_moves import read_figure
from tests.phones.tables import open_table, sheet
from tests.sheet import games
from tools.phone import Reply


@pytest.fixture
def table(tmp_path):
    with open_table(tmp_path, sheet()) as table:
        yield table


@pytest.mark.parametrize(
    ("typed", "sign", "hundredths"),
    [
        (" 007 ", "", 7_00),
        ("+5", "", 5_00),
        ("− 5", "", -5_00),
        ("5", "minus", -5_00),
        ("-5", "minus", -5_00),
        ("+5", "minus", -5_00),
        ("0", "minus", 0),
        ("12.5", "", 12_50),
        ("64,5", "", 64_50),
        ("3*4", "", 12_00),
        ("3×4+.5", "", 12_50),
        ("12 + 7–3", "", 16_00),
        ("12+7", "minus", -5_00),
    ],
)
def test_a_score_is_read_as_people_type_it(typed, sign, hundredths):
    assert read_figure(Fields(figure=typed, sign=sign)).value == hundredths


@pytest.mark.parametrize("typed", ["", "5-", "1..5", "999999999+1", "1" + "+1" * 20])
def test_anything_else_is_refused(typed):
    with pytest.raises(Refused):
        read_figure(Fields(figure=typed))


def test_a_figure_is_refused_whole_with_the_reason(table):
    bo = table.seat("Bo")
    enter = bo.ask().button("Enter")
    reasons = {
        "1o5": "can’t take “o”",
        "1 2": "a space",
        "1,440": "two decimals",
        "1234567890": "nine digits",
    }
    with table.unchanged():
        for typed, reason in reasons.items():
            reply = bo.send(enter, figure=typed)
            assert reply.status == 409 and reason in reply.text


def test_a_phone_writes_only_its_own_cell_and_undo_is_the_organisers(table):
    bo, cy = table.seats("Bo", "Cy")
    assert "Enter your score for round 1 · Rummy" in bo.ask().html
    on_blank_sheet = bo.ask().button("Enter")
    with table.unchanged():
        assert cy.send(on_blank_sheet, figure="12+7").status == 409
    cy.press("Enter", figure="12+7")
    bo.send(on_blank_sheet, figure="5", sign="minus")
    assert table.rows == [(None, -5, 19, None)] and "−5" in table.reader.texts
    assert "Enter your score" not in bo.ask().html
    bo.press("Change", figure="6")
    table.reader.tap("undo")
    assert "Undid Bo’s 6 in round 1, from their phone" in table.reader.words
    assert table.rows == [(None, -5, 19, None)]


def test_a_form_never_passes_into_the_next_game_or_one_started_again(table):
    reader, bo = table.reader, table.seat("Bo")
    on_blank_sheet = bo.ask().button("Enter")
    reader.tap("cell:1:1", "key:5", "key:next")
    begun = bo.ask().button("Enter")
    reader.tap("reset", "confirm")
    with table.unchanged():
        assert "started again" in bo.send(begun, figure="5").text
    table.finish(1, 2, 3, 4)
    with table.unchanged():
        assert "no longer open" in bo.send(on_blank_sheet, figure="5").text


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
    for pause in (0, 3):
        reader.wait(pause)
        with table.unchanged():
            assert "organiser is writing your score" in ada.send(ada.ask().button("Change"), figure="7").text
    assert [update["intent"] for update in reader.tap("key:3")] == ["fast"]
    assert table.rows == [(123, 40, None, None)] and reader.glass_is_fresh()


def test_a_minus_alone_is_the_start_of_the_organisers_figure(table):
    reader, ada = table.reader, table.seat("Ada")
    reader.tap("cell:1:1", "key:sign")
    reader.wait(3)
    assert "organiser is writing your score" in ada.send(ada.ask().button("Enter"), figure="7").text
    reader.tap("key:4")
    assert table.rows == [(-4, None, None, None)]


def test_a_cursor_that_is_left_in_a_cell_stops_blocking_its_player(table):
    reader, ada = table.reader, table.seat("Ada")
    reader.tap("cell:1:1", "key:1", "key:2")
    reader.wait(5)
    ada.press("Change", figure="7")
    assert table.rows == [(7, None, None, None)] and "7" in reader.texts and "12" not in reader.texts


def test_a_form_follows_its_player_through_reseating_removal_and_undo(table):
    reader, (cy, dee) = table.reader, table.seats("Cy", "Dee")
    cys, dees = cy.ask().button("Enter"), dee.ask().button("Enter")
    reader.tap("more", "players", "seats", "player:3:up")
    cy.send(cys, figure="33")
    assert table.rows == [(None, 33, None, None)]
    reader.tap("player:4:remove")
    with table.unchanged():
        assert "no seat" in dee.send(dees, figure="9").text
    reader.tap("done", "done", "undo")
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
    assert "Ada 123 " in Reply(next(live)[1]).text


def test_no_score_slips_in_while_the_winner_is_being_chosen(table):
    bo = table.seat("Bo")
    table.reader.tap("key:next")
    table.reader.round(1, 2, 3, 4)
    table.reader.tap("finish")
    with table.unchanged():
        assert "finishing this game" in bo.send(bo.ask().button("Enter"), figure="50").text


def test_seats_follow_the_players_into_the_next_game_and_the_eliminated_cannot_score(tmp_path):
    with open_table(tmp_path, sheet(lowest_wins=True, ending="limit", goal=10_00, play_on=True)) as table:
        reader, bo = table.reader, table.seat("Bo")
        bo.press("Enter", figure="10")
        reader.tap("key:main")
        assert "You are out" in bo.ask().text and not bo.ask().buttons
        reader.round(1, 10, 10)
        assert "Ada won game 1" in bo.ask().text
        bo.press("Enter", figure="3")
        assert table.rows == [(None, 3, None, None)]


def test_named_rows_are_entered_in_any_order(tmp_path):
    with open_table(tmp_path, sheet(rows=games.named("Birds", "Eggs", "Food"))) as table:
        bo = table.seat("Bo")
        bo.press("Bo’s score for Food", figure="4").press("Enter", figure="30")
        assert [row[1] for row in table.rows] == [30, None, 4]
        assert "Enter your score for Eggs" in bo.ask().text


def test_a_long_game_is_paged_with_true_subtotals(tmp_path):
    with open_table(tmp_path, games.sheet([(1, 100)] * 50, names=("Ada", "Bo"))) as table:
        watcher = table.watcher()
        assert "/?before=43" in watcher.ask().html
        assert watcher.ask("/?before=43").text.count("subtotal") == 16
        assert "43 1 subtotal 43 100 subtotal 4300 Earlier" in watcher.ask("/?before=43").text


def test_the_end_of_a_game_shows_winner_totals_and_tally_until_it_is_dismissed(table):
    (bo, cy), watcher = table.seats("Bo", "Cy"), table.watcher()
    table.finish(10, 40, 30, 20)
    result = "Bo won game 1 1 round · highest wins Bo winner 40 1 won Cy 30"
    late = cy.ask().button("Next game")
    cy.press("Enter", figure="3")
    bo.press("Next game")
    assert result in cy.ask().text and result in watcher.ask().text
    assert "won game" not in bo.ask().text + watcher.ask("/?seen=1").text + table.seat("Ada").ask().text
    table.finish(9, 1)
    cy.send(late)
    assert all("Ada won game 2" in page.text for page in (bo.ask(), cy.ask(), watcher.ask("/?seen=1")))


def test_earlier_games_can_be_looked_up_but_no_other_rivalrys(tmp_path):
    rivalry, game, *people = games.sheet([(7, 3)], names=("Ada", "Bo"))
    done = game._replace(rows=game.rows[:1], winners=(game.sides[0].id,))
    earlier = [done._replace(id=f"g{number}", number=number, finished=number) for number in range(1, 31)]
    other = rivalry._replace(id="other", name="Other", game_id=None)
    private = done._replace(id="private", rivalry_id="other", finished=1, note="A secret")
    records = rivalry._replace(game_id=None), other, private, *earlier, *people
    with open_table(tmp_path, records) as table:
        bo = table.seat("Bo")
        latest = bo.ask("/games")
        assert "Ada 30 games 30 won Bo 30 games Earlier games Ada won Ada 7 · Bo 3 Game 30" in latest.text
        assert "/games?before=18" in latest.html and "Game 18" not in latest.text
        assert "/games?game=g7" in bo.ask("/games?before=18").html
        assert "Game 7 · finished" in (one := bo.ask("/games?game=g7").text) and "1 7 3 Sheet Games" in one
        for id in ("private", "nothing", rivalry.id):
            assert "Tally" in (page := bo.ask(f"/games?game={id}").text) and "secret" not in page
