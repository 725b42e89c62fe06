"""Scorecards whose questions stand in the cells, played by touch and with the pen."""

import contextlib

import pytest

from inkscore.cards.library import shipped_text
from inkscore.games.people import names_of, team_of
from inkscore.games.sheet.model import Rules
from inkscore.games.sheet.scorecard import with_card
from inkscore.ink.geometry import Box
from tests.pen.writer import draw, rest
from tests.sheet.games import FOUR, current, new_sheet, person, points_of, tally
from tests.support.golden import every_look
from tests.support.player import LARGE, PANELS, SMALL, playing
from tests.support.walk import check_scene, walk
from tools.handwriting.hand import strokes_in

READER = PANELS["1072x1448"]
TURNS = """
name = "Throws"
columns = [2, 4]
page = "turns"
ends = "highest(total) >= 40"
[ask.pins]
label = "Throw"
per = "column"
range = [0, 29]
[score]
points = "pins"
"""
CHOICES = """
name = "Bids"
columns = [2, 4]
[ask.side]
label = "Side"
per = "column"
kind = "choice"
choices = { high = "High", low = "Low" }
[ask.count]
label = "Count"
per = "column"
range = [10, 50]
step = 5
[score]
points = "count if side == 'high' else -count"
[row.bonus]
label = "Bonus"
"""
PAD = """
name = "Wonders"
columns = [3, 7]
page = "pad"
[row.military]
label = "Military"
[row.treasury]
label = "Treasury"
asks = { coins = "Coins" }
points = "coins // 3"
[row.science]
label = "Science"
asks = { tablets = "Tablets", compasses = "Compasses", gears = "Gears" }
points = "tablets ** 2 + compasses ** 2 + gears ** 2 + 7 * min(tablets, compasses, gears)"
"""
ROAD = """
[row.road]
label = "Longest road"
asks.has_road = { label = "Who has it", kind = "pick", range = [0, 1] }
points = "10 * has_road"
"""


def card_sheet(text, names=FOUR, teams=0, name="Cards"):
    rivalry, *people = new_sheet(with_card(Rules(), text), names, name)
    if teams:
        sides = (team_of(map(person, names[team::teams])) for team in range(teams))
        rivalry = rivalry._replace(sides=tuple(sides))
    return rivalry, *people


@contextlib.contextmanager
def opened(folder, records=(), panel=READER, theme=None):
    with playing(folder, panel, records, theme) as player:
        player.tap("rivalry:1")
        yield player


def wizard():
    return card_sheet(shipped_text("wizard"), name="Wizard")


def spades():
    return card_sheet(shipped_text("spades"), teams=2, name="Spades")


def answer(player, *figures):
    """Types each figure, with Next only after one that did not move on by itself. Returns the taps."""
    taps = 0
    for figure in figures:
        player.figure(figure)
        taps += len(str(figure))
        if not getattr(player.app.state.screen, "moved_from", True):
            player.tap("key:next")
            taps += 1
    return taps


def wizard_hand(player, number):
    """Ada bids and takes every trick, Bo bids one in vain, and the others rightly bid none."""
    seats = [(number + step) % 4 for step in range(4)]
    bids, tricks = (number, 1, 0, 0), (number, 0, 0, 0)
    taps = answer(player, *(bids[seat] for seat in seats), *(tricks[seat] for seat in seats))
    player.tap("key:main")
    return taps + 1


def test_wizard_is_played_to_its_end_with_a_correction_and_a_restart(tmp_path):
    with opened(tmp_path, wizard()) as player:
        assert "Bo · Bid" in player.texts
        taps = [wizard_hand(player, number) for number in range(1, 6)]
        assert taps[4] == 9
        assert points_of(current(player)) == (250, -50, 100, 100)
        player.find("cell:2:2")
        player.figure(0)
        assert points_of(current(player)) == (250, -20, 100, 100)
    with opened(tmp_path) as player:
        for number in range(6, 16):
            wizard_hand(player, number)
        assert (player.screen, tally(player)) == ("results", {"Ada": 1})
        (game,) = player.records.finished_games(player.records.shelf()[0].id, 0, 1)
        assert points_of(game) == (1500, -120, 300, 300)


def spades_hand(player, number):
    """Ada and Cy bid 4 each and take 9, and Bo and Dee bid 2 each and take 4."""
    chairs = [(number + step) % 4 for step in range(4)]
    bids, tricks = (4, 2, 4, 2), (5, 2, 4, 2)
    taps = answer(player, *(bids[chair] for chair in chairs), *(tricks[chair] for chair in chairs))
    player.tap("key:main")
    return taps + 1


def test_spades_is_played_to_its_end_with_a_correction_and_a_restart(tmp_path):
    with opened(tmp_path, spades()) as player:
        assert [spades_hand(player, number) for number in (1, 2, 3)] == [9, 9, 9]
        assert points_of(current(player)) == (243, 120)
        assert {"Bags 3", "Bags 0"} <= set(player.texts)
        player.tap("cell:1:1")
        player.figure(5)
        assert points_of(current(player)) == (252, 120)
        assert "Bags 2" in player.texts
    with opened(tmp_path) as player:
        for number in range(4, 8):
            spades_hand(player, number)
        assert (player.screen, tally(player)) == ("results", {"Ada": 1, "Cy": 1})


def test_a_tick_is_offered_where_it_applies(tmp_path):
    with opened(tmp_path, spades()) as player:
        assert "ask:blind" not in player.controls
        answer(player, 0, 4, 4, 4)
        player.tap("cell:1:2", "cell:1:2", "cell:1:2", "cell:1:2", "ask:blind")
        check_scene(player)
        player.tap("key:main")
        assert "Tricks is not answered yet." in player.words
        answer(player, 0, 4, 4, 5)
        assert points_of(current(player)) == (81, 240)


def test_next_does_nothing_straight_after_a_digit_that_moved_on(tmp_path):
    with opened(tmp_path, wizard()) as player:
        player.tap("key:1", "key:next")
        assert "Cy · Bid" in player.texts
        player.tap("key:next")
        assert "Dee · Bid" in player.texts


def test_delete_takes_back_a_digit_that_moved_on(tmp_path):
    with opened(tmp_path, wizard()) as player:
        player.tap("key:1", "key:0", "key:delete")
        assert "Cy · Bid" in player.texts
        assert [bool(answers) for answers in current(player).rows[0].answers] == [False, True, False, False]


def given(player, row=0):
    return [[answer.figure // 100 for answer in cell] for cell in current(player).rows[row].answers]


@pytest.mark.parametrize(
    ("card", "keys", "answers"),
    [
        ("oh-hell", "3 same same 1", [[1], [3], [3], [3]]),
        ("oh-hell", "3 same delete 2", [[], [3], [3], [2]]),
        ("oh-hell", "3 2 2 2 3 2 2 3 same", [[2, 3], [3, 3], [2, 2], [2, 2]]),
        ("oh-hell", "3 sign 2", [[], [3], [], []]),
        ("oh-hell", "3 sign 2 2", [[], [3], [2], []]),
        ("molkky", "7 same 5", [[7], [7], [5], []]),
    ],
)
def test_keys_straight_after_a_digit_that_moved_on(tmp_path, card, keys, answers):
    rules = with_card(Rules(), shipped_text(card))._replace(same_key=True)
    with opened(tmp_path, new_sheet(rules, FOUR)) as player:
        player.tap(*(f"key:{key}" for key in keys.split()))
        assert given(player) == answers and "key:rest" not in player.controls


def test_the_next_turn_does_not_replace_a_correction_to_the_round_that_closed(tmp_path):
    with opened(tmp_path, card_sheet(shipped_text("molkky"))) as player:
        player.tap("key:7", "key:7", "key:7", "key:7", "key:delete", "key:5", "key:9")
        assert (given(player), given(player, 1)) == ([[7], [7], [7], [5]], [[9], [], [], []])


def test_the_heading_keeps_this_rounds_deal_until_it_is_finalized(tmp_path):
    with opened(tmp_path, card_sheet(shipped_text("oh-hell"))) as player:
        answer(player, 3, 2, 2, 2, 3, 2, 2, 3)
        assert "Cards 10" in player.words and "Cards 9" not in player.words
        player.tap("key:main")
        assert "Cards 9" in player.words


def test_the_list_gives_only_the_names_until_a_hand_has_counted(tmp_path):
    with opened(tmp_path, wizard()) as player:
        player.tap("key:1", "back")
        assert "Ada · Bo · Cy · Dee" in player.texts


@pytest.mark.parametrize("panel", [SMALL, LARGE])
def test_the_corner_names_a_cells_many_figures_as_they_stand(tmp_path, panel):
    with opened(tmp_path, card_sheet(shipped_text("canasta"), teams=2), panel) as player:
        at = {line.text: line.box for line in player.app.shown.texts()}
        assert at["Natural"].y == at["Melded"].y < at["Mixed"].y == at["In hand"].y < at["Red threes"].y


def test_an_answer_out_of_range_is_refused_with_the_range(tmp_path):
    with opened(tmp_path, spades()) as player:
        player.figure(15)
        assert "0 to 13" in player.words
        assert not current(player).rows[0].answers
        player.figure(12)
        assert [found.figure for found in current(player).rows[0].answers[1]] == [12_00]


def test_a_round_that_does_not_add_up_is_flagged_and_still_closes(tmp_path):
    with opened(tmp_path, spades()) as player:
        answer(player, 3, 3, 3, 3, 3, 3, 3, 3)
        player.tap("key:main")
        assert "!" in player.texts and "13" in player.words
        assert len(current(player).rows) == 2
        check_scene(player)


def test_points_and_carries_are_overruled_by_hand_and_marked(tmp_path):
    with opened(tmp_path, spades()) as player:
        spades_hand(player, 1)
        player.tap("cell:1:1", "hand", "hand:points", "key:7", "key:0", "done")
        player.tap("hand", "hand:bags", "key:9", "done")
        assert {"+70*", "Bags 9*"} <= set(player.texts)
        player.tap("cell:2:1", "key:next", "key:next", "key:next", "key:next")
        player.tap("cell:1:1", "hand", "hand:none")
        assert {"+81", "Bags 1"} <= set(player.texts)


@pytest.mark.parametrize("panel", [LARGE, READER], ids=["226 dpi", "300 dpi"])
def test_a_digit_is_one_small_fast_update_and_moving_on_is_fast(tmp_path, panel):
    with opened(tmp_path, spades(), panel) as player:
        spades_hand(player, 1)
        for figure in (3, 1, 0, 4, 1, 2, 5, 5):
            updates = player.figure(figure)
            if figure == 1:
                (update,) = updates
                box = Box(*update["box"])
                assert box.w * box.h <= 5000
                updates += player.tap("key:next")
            assert {update["intent"] for update in updates} == {"fast"}
        assert player.glass_is_fresh()


def test_choices_short_figures_and_closing_rows(tmp_path):
    with opened(tmp_path, card_sheet(CHOICES, FOUR[:2])) as player:
        player.tap("key:4")
        assert "takes no figure" in player.words
        player.tap("ask:side:high", "ask:side:low")
        assert {"High", "Low"} <= set(player.texts)
        (update,) = player.tap("key:2")
        assert update["intent"] == "fast"
        player.figure(510)
        player.tap("key:main", "finish", "closing:leave")
        assert [row.kind for row in current(player).rows] == ["round", "round"]
        player.tap("finish")
        check_scene(player)
        answer(player, 3)
        player.figure(50)
        assert points_of(current(player)) == (28, 40)
        player.tap("key:main")
        assert tally(player) == {"Bo": 1}


def test_two_turns_are_never_joined_into_one_figure(tmp_path):
    with opened(tmp_path, card_sheet(TURNS, FOUR[:2])) as player:
        for pause, reply in ((10, "turn:next"), (10, "turn:same"), (90, None)):
            player.wait(0 if reply == "turn:same" else 100)
            if reply != "turn:same":
                player.figure(2)
            player.wait(pause)
            player.figure(2)
            if reply:
                player.tap(reply)
        assert points_of(current(player)) == (4, 24)
        player.figure(9)
        assert (player.screen, tally(player)) == ("results", {"Bo": 1})
        player.tap("again")
        assert "Bo · Throw" in player.texts


def test_finishing_scrabble_in_mid_round_brings_up_its_closing_row(tmp_path):
    with opened(tmp_path, card_sheet(shipped_text("scrabble"), FOUR[:2])) as player:
        answer(player, 20, 31, 12)
        player.tap("finish")
        assert current(player).rows[-1].kind == "closing"


@pytest.mark.parametrize("key", ["key:next", "key:main"])
@pytest.mark.parametrize("visits", [(180, 60, 180, 45, 141), (180, 60, 180, 45, 131, 5, 10)])
def test_the_next_leg_of_darts_begins_on_a_new_line(tmp_path, visits, key):
    with opened(tmp_path, card_sheet(shipped_text("darts"), FOUR[:2])) as player:
        for visit in (*visits, 60, 45, 26):
            player.figure(visit)
            if not player.app.state.screen.moved_from:
                player.tap(key)
        assert points_of(current(player)) == (501 - 45, 501 - 60 - 26)


def test_a_row_that_the_card_hides_is_not_drawn(tmp_path):
    hidden = PAD.replace('label = "Treasury"', 'label = "Treasury"\nwhen = "highest(military) > 0"')
    with opened(tmp_path, card_sheet(hidden, FOUR[:3])) as player:
        assert "Treasury" not in player.texts
        player.tap("cell:3:1")
        check_scene(player)
        player.tap("cell:1:1")
        answer(player, 5)
        assert "Treasury" in player.texts


def fill_pad(player):
    answer(player, 6, -2, 11, 7, 14, 2, 2, 1, 3, 0, 0, 4, 1, 1)


def test_a_pad_takes_several_figures_in_a_row(tmp_path):
    with opened(tmp_path, card_sheet(PAD, FOUR[:3])) as player:
        fill_pad(player)
        assert "Cy · Gears" in player.texts
        answer(player, 1)
        assert points_of(current(player)) == (29, 18, 21)
        player.tap("key:main", "confirm")
        assert tally(player) == {"Ada": 1}


def test_a_row_that_picks_a_player_is_asked_in_the_strip_or_by_a_tap_on_the_cell(tmp_path):
    with opened(tmp_path, card_sheet(PAD + ROAD, FOUR[:3])) as player:
        fill_pad(player)
        answer(player, 1)
        player.tap("ask:has_road:2")
        assert points_of(current(player)) == (29, 28, 21)
        player.tap("cell:4:3")
        assert points_of(current(player)) == (29, 18, 31)
        player.tap("cell:4:3", "key:main", "confirm")
        assert tally(player) == {"Ada": 1}


@pytest.mark.long
def test_wizard_is_played_with_the_pen(tmp_path):
    def write(row, seat, figure):
        draw(player, strokes_in(str(figure), player.controls[f"cell:{row}:{seat}"].box))
        assert rest(player)["read"]["text"] == str(figure)

    names = (*FOUR, "Eve", "Fay")
    with opened(tmp_path, card_sheet(shipped_text("wizard"), names), LARGE) as player:
        player.wait(1)
        for number in range(1, 11):
            for _ in ("bids", "tricks"):
                for seat in range(1, 7):
                    write(number, seat, number if seat == 3 else 0)
            player.tap("key:main")
            player.wait(1)
        (game,) = player.records.finished_games(player.records.shelf()[0].id, 0, 1)
        assert points_of(game) == (200, 200, 750, 200, 200, 200)
        assert (names_of(player.records.people(), game.sides)[2], tally(player)) == ("Cy", {"Cy": 1})


def test_a_written_answer_out_of_range_is_refused_with_the_range(tmp_path):
    with opened(tmp_path, wizard(), LARGE) as player:
        player.wait(1)
        draw(player, strokes_in("4", player.controls["cell:1:2"].box))
        rest(player)
        assert "0 to 1" in player.words
        assert not current(player).rows[0].answers
        assert "4" not in [control.label for id, control in player.controls.items() if "reading" in id]


@pytest.mark.parametrize("card", ["spades", "choices", "turns", "pad"])
def test_a_random_walk_keeps_the_page_sound(tmp_path, card):
    own = {"choices": CHOICES, "turns": TURNS, "pad": PAD + ROAD}
    with opened(tmp_path, card_sheet(own[card]) if card in own else spades(), SMALL) as player:
        walk(player, 1, 120, avoid=("back", "more", "standings", "table"))


@every_look
def test_the_look_of_wizard_and_of_a_pad(tmp_path, golden, panel, theme):
    with opened(tmp_path / "wizard", wizard(), panel, theme) as player:
        for number in range(1, 5):
            wizard_hand(player, number)
        answer(player, 2, 1)
        golden(player, "wizard")
    with opened(tmp_path / "pad", card_sheet(PAD, FOUR[:3], name="7 Wonders"), panel, theme) as player:
        fill_pad(player)
        golden(player, "pad")
