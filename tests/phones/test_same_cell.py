"""A phone and the organiser write in one cell."""

import pytest

from inkscore.cards.library import shipped_text
from inkscore.games.sheet.cells import answer_at, figure_at
from inkscore.games.sheet.model import Rules, Spot
from inkscore.games.sheet.scorecard import with_card
from tests.pen.writer import write
from tests.phones.tables import SIX, open_table, sheet
from tests.sheet.games import new_sheet

ASKED = "A phone has entered 40 here"


@pytest.fixture
def table(tmp_path):
    with open_table(tmp_path, sheet(same_key=True)) as table:
        yield table


@pytest.fixture
def oh_hell(tmp_path):
    with open_table(tmp_path, new_sheet(with_card(Rules(), shipped_text("oh-hell")), SIX[:4])) as table:
        yield table


@pytest.mark.parametrize("key", ["key:5", "key:delete", "key:sign"])
def test_a_key_asks_before_it_changes_a_figure_that_arrived_in_the_armed_cell(table, key):
    table.seat("Ada").press("Enter", figure="40")
    with table.unchanged():
        table.reader.tap(key)
    assert ASKED in table.reader.words
    table.reader.tap("phone:keep", "key:7")
    assert table.rows == [(40, 7, None, None)]


def test_the_key_counts_once_the_organiser_chooses_to_change_the_figure(table):
    table.seat("Ada").press("Enter", figure="40")
    table.reader.tap("key:5", "phone:change", "key:7")
    assert table.rows == [(57, None, None, None)]


@pytest.mark.parametrize(("keys", "changed"), [(("key:next", "key:5"), 5), (("key:same",), 3)])
def test_moving_on_to_a_phones_figure_asks_too(table, keys, changed):
    table.reader.tap("key:3")
    table.seat("Bo").press("Enter", figure="40")
    table.reader.tap(*keys)
    assert ASKED in table.reader.words and table.rows == [(3, 40, None, None)]
    table.reader.tap("phone:change")
    assert table.rows == [(3, changed, None, None)]


def test_a_figure_that_changes_under_the_question_is_asked_about_again(table):
    ada = table.seat("Ada").press("Enter", figure="4")
    table.reader.tap("key:5")
    ada.press("Change", figure="40")
    table.reader.tap("phone:change")
    assert ASKED in table.reader.words and table.rows == [(40, None, None, None)]


def test_a_cell_that_is_tapped_is_corrected_without_a_question(table):
    table.seat("Bo").press("Enter", figure="40")
    table.reader.tap("cell:1:2", "key:5")
    assert table.rows == [(None, 5, None, None)]


def test_a_phones_bid_is_not_typed_over(oh_hell):
    oh_hell.seat("Bo").press("Bid", figure="3")
    oh_hell.reader.tap("key:2", "phone:keep", "key:4")
    assert [figure_at(oh_hell.game, Spot(0, seat, ask="bid")) for seat in (1, 2)] == [3_00, 4_00]


def test_another_answer_in_the_cell_does_not_cut_the_organisers_figure_in_two(oh_hell):
    bo = oh_hell.seat("Bo")
    oh_hell.reader.tap("key:1")
    bo.press("Tricks", figure="9")
    oh_hell.reader.tap("key:0")
    assert [figure_at(oh_hell.game, Spot(0, 1, ask=ask)) for ask in ("bid", "tricks")] == [10_00, 9_00]


def test_a_notice_gives_way_to_the_next_question_when_a_digit_moves_on(oh_hell):
    oh_hell.reader.tap("key:3", "undo", "key:2")
    assert "Cy · Bid" in oh_hell.reader.texts


def test_the_pen_asks_before_it_writes_over_a_phones_figure(table):
    table.seat("Bo").press("Enter", figure="40")
    table.reader.wait(1)
    with table.unchanged():
        write(table.reader, "cell:1:2", "25")
    assert ASKED in table.reader.words
    table.reader.tap("phone:change")
    assert table.rows == [(None, 25, None, None)]


def test_rest_leaves_a_phones_figure_in_the_armed_cell(tmp_path):
    with open_table(tmp_path, sheet(round_sums=(100_00,))) as table:
        table.seat("Ada").press("Enter", figure="40")
        table.reader.tap("key:rest")
        assert table.rows == [(40, 20, 20, 20)]


def test_the_organisers_own_figure_is_not_taken_for_a_phones_that_was_undone(table):
    table.reader.tap("key:3")
    table.seat("Bo").press("Enter", figure="40")
    table.reader.tap("undo", "key:5", "key:7")
    assert table.rows == [(3, 57, None, None)]


def test_a_figure_is_not_cut_in_two_where_a_phones_round_was_deleted(table):
    table.reader.round(1, 2, 3, 4)
    table.reader.tap("key:3")
    table.seat("Bo").press("Enter", figure="4")
    table.reader.tap("key:main", "cell:2:1", "delete-round", "done")
    table.reader.tap("key:1", "key:next", "key:4", "key:5")
    assert table.rows == [(1, 2, 3, 4), (1, 45, None, None)]


def test_a_phones_figure_is_still_asked_about_when_its_round_has_moved_up(table):
    table.reader.round(1, 2, 3, 4)
    table.seat("Bo").press("Enter", figure="40")
    table.reader.tap("cell:1:1", "delete-round", "done")
    table.reader.tap("key:3", "key:next", "key:5")
    assert ASKED in table.reader.words and table.rows == [(3, 40, None, None)]


def test_a_figure_is_not_cut_in_two_in_the_seat_that_a_phones_player_has_left(table):
    table.seat("Ada").press("Enter", figure="4")
    table.reader.tap("players", "seats", "player:2:up", "done", "done")
    table.reader.tap("key:4", "key:5")
    assert table.rows == [(45, 4, None, None)]


KEYED = """
name = "Keys"
columns = [2, 4]
{}
[score]
points = "1"
"""
TICK = '[ask.it]\nlabel = "It"\nkind = "tick"\nper = "{per}"'
CHOICE = '[ask.it]\nlabel = "It"\nkind = "choice"\nper = "{per}"\nchoices = {{ high = "High", low = "Low" }}'
PICK = '[ask.it]\nlabel = "It"\nkind = "pick"'
FIGURE = '\n[ask.count]\nlabel = "Count"\nper = "column"\nrange = [0, 50]'


@pytest.mark.parametrize(
    ("question", "pressed", "key", "sent", "changed"),
    [
        (TICK.format(per="column") + FIGURE, "Yes", "ask:it", 1_00, 0),
        (CHOICE.format(per="column"), "High", "ask:it:low", "high", "low"),
        (CHOICE.format(per="round"), "High", "ask:it:low", "high", "low"),
        (PICK, "Bo", "ask:it:3", (1,), (2,)),
    ],
)
def test_a_cards_keys_ask_before_they_change_a_phones_answer(tmp_path, question, pressed, key, sent, changed):
    with open_table(tmp_path, new_sheet(with_card(Rules(), KEYED.format(question)), SIX[:4])) as table:
        spot = Spot(0, 0, ask="it")
        table.seat("Ada").press(pressed)
        table.reader.wait(1)
        table.reader.tap(key)
        assert f"A phone has entered {pressed} here" in table.reader.words
        assert answer_at(table.game, spot) == sent
        table.reader.tap("phone:change")
        assert answer_at(table.game, spot) == changed
