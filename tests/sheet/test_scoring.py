"""A plain sheet, by touch."""

import pytest

from inkscore.drivers.protocols import Phase, Signal, Touch
from inkscore.games.sheet.model import Rules
from tests.sheet.games import (
    PLAIN,
    RUMMY,
    TEN_LONG_NAMES,
    current,
    diamonds,
    line_of,
    named,
    names,
    new_sheet,
    points_of,
    scores,
    sheet,
    tally,
)
from tests.sheet.ranking import placed
from tests.support.player import LARGE, PANELS, SMALL, playing


@pytest.fixture
def rummy(tmp_path):
    with playing(tmp_path, LARGE, sheet(RUMMY[:4], RUMMY[4])) as player:
        player.tap("rivalry:1")
        yield player


def test_a_first_score_takes_four_taps_and_the_names_and_a_later_one_two(tmp_path):
    with playing(tmp_path) as player:
        player.tap("preset:Plain")
        player.tap("char:a", "char:d", "char:a", "add", "char:z", "char:o", "layout", "char:ë")
        player.tap("done", "start", "key:7")
        assert names(player) == ("Ada", "Zoë")
    with playing(tmp_path) as player:
        player.tap("rivalry:1", "key:9")
        assert scores(current(player)) == [(7, 9)]


def test_an_evening_of_rummy(tmp_path):
    with playing(tmp_path, LARGE, sheet()) as player:
        player.tap("rivalry:1")
        assert "Subtotal" not in player.texts
        for row in RUMMY:
            player.round(*row)
        assert scores(current(player))[:5] == RUMMY
        assert line_of(player, "Subtotal") == ["277", "125", "112", "170"]
        player.tap("key:main", "confirm")
        assert (player.screen, placed(player, 1)) == ("results", ["Ada", "277", "1"])
        player.tap("again")
        assert "Ada won game 1" in player.texts
        assert (tally(player), scores(current(player))) == ({"Ada": 1}, [(None,) * 4])


@pytest.mark.parametrize(
    "pause",
    [
        lambda player: player.tap("key:next"),
        lambda player: player.wait(2),
        lambda player: player.tap("more", "cancel"),
    ],
    ids=["focus moves", "two idle seconds", "the menu opens"],
)
def test_subtotals_and_the_diamond_follow_at_a_pause(rummy, pause):
    rummy.figure(200)
    rummy.wait(0.9)
    assert (line_of(rummy, "Subtotal")[1], diamonds(rummy)) == ("125", [1])
    pause(rummy)
    assert (line_of(rummy, "Subtotal")[1], diamonds(rummy)) == ("325", [2])


def test_a_pause_does_not_end_the_figure(rummy):
    rummy.figure(1)
    rummy.wait(10)
    rummy.figure(5)
    assert scores(current(rummy))[4][1] == 15


def test_the_sleep_view_counts_a_half_typed_figure_and_waking_flashes(rummy):
    rummy.figure(200)
    rummy.script.send(Signal.POWER)
    assert (rummy.screen, "325" in rummy.texts, rummy.controls) == ("asleep", True, {})
    updates = rummy.script.send(Signal.POWER)["updates"]
    assert (rummy.screen, updates) == ("sheet", [{"box": [0, 0, 1404, 1872], "intent": "flash"}])


def test_the_keypad_has_fourteen_keys_in_a_quarter_of_the_page_and_greys_with_no_cell(tmp_path):
    with playing(tmp_path, LARGE, sheet([], (1, 2, 3, 4))) as player:
        player.tap("rivalry:1")
        keys = {id: control for id, control in player.controls.items() if id.startswith("key:")}
        assert len(keys) == 14
        assert 1872 - min(key.box.y for key in keys.values()) <= 1872 / 4
        assert {id for id, key in keys.items() if key.action} == {"key:next", "key:main"}


def test_no_part_of_a_figure_shows_beside_a_dialog(rummy):
    rummy.tap("finish", "finish:count")
    top, bottom = rummy.controls["winner:1"].box, rummy.controls["confirm"].box
    assert rummy.glass.crop((bottom.right + 60, top.y, 1404, bottom.bottom)).getextrema() == (255, 255)


def test_a_tenth_digit_is_refused(rummy):
    rummy.figure(1234567890)
    assert scores(current(rummy))[4][1] == 123456789
    assert "nine digits" in rummy.words


def test_a_double_tap_on_the_big_key_does_not_finish_the_game(rummy):
    x, y = rummy.controls["key:main"].box.centre
    tap = Touch(Phase.DOWN, 0, x, y), Touch(Phase.UP, 0, x, y)
    rummy.script.send(*tap)
    rummy.script.send(*tap, after=0.3)
    assert (rummy.screen, len(current(rummy).rows)) == ("sheet", 6)
    rummy.script.send(*tap, after=0.5)
    assert rummy.screen == "finish"


def test_taps_made_during_a_refresh_all_count(rummy):
    events = []
    for id in ("cell:5:4", "key:1", "key:1", "key:0", "key:main", "key:7"):
        x, y = rummy.controls[id].box.centre
        events += [Touch(Phase.DOWN, 0, x, y), Touch(Phase.UP, 0, x, y)]
    rummy.script.send(*events)
    assert scores(current(rummy))[4:] == [(45, None, 12, 110), (7, None, None, None)]


def test_an_empty_game_is_never_recorded_unasked(tmp_path):
    with playing(tmp_path, SMALL, sheet()) as player:
        player.tap("rivalry:1", "key:main")
        assert player.controls["confirm"].action is None
        player.tap("winner:2", "confirm")
        assert (player.screen, tally(player), "Bo wins" in player.texts) == ("results", {"Bo": 1}, True)


def test_a_tie_has_no_proposal(tmp_path):
    with playing(tmp_path, SMALL, sheet([(9, 9, 1, 1)])) as player:
        player.tap("rivalry:1", "key:main")
        assert player.controls["confirm"].action is None
        player.tap("winner:3", "confirm")
        assert tally(player) == {"Cy": 1}


@pytest.mark.parametrize(
    ("taps", "wins", "words"),
    [
        (["winner:shared"], {"Ada": 1, "Bo": 1}, "Ada and Bo shared game 1"),
        (["winner:none"], {}, "Nobody won game 1"),
    ],
)
def test_shared_wins_and_no_winner(tmp_path, taps, wins, words):
    with playing(tmp_path, SMALL, sheet([(9, 9, 1, 1)])) as player:
        player.tap("rivalry:1", "key:main", *taps, "confirm", "again")
        assert (tally(player), words in player.texts) == (wins, True)


@pytest.mark.parametrize(("answer", "winner", "rounds"), [("count", "Bo", 2), ("drop", "Ada", 1)])
def test_a_partly_filled_round_is_asked_about(tmp_path, answer, winner, rounds):
    with playing(tmp_path, SMALL, sheet([(9, 1, 1, 1)])) as player:
        player.tap("rivalry:1", "cell:2:2", "key:5", "key:0", "finish", "finish:complete", "finish")
        player.tap(f"finish:{answer}", "confirm")
        (game,) = player.records.history(current(player).rivalry_id)
        assert (tally(player), len(game.rows)) == ({winner: 1}, rounds)


def test_a_finished_game_is_corrected_without_disturbing_the_next(rummy):
    rummy.tap("finish", "finish:count", "confirm", "again", "key:8", "standings", "game:1", "cell:1:2")
    rummy.figure(500)
    rummy.wait(2)
    assert "Bo won" in rummy.texts
    rummy.tap("key:main")
    assert (rummy.screen, tally(rummy)) == ("standings", {"Bo": 1})
    assert scores(current(rummy)) == [(8, None, None, None)]


def test_notes_and_deleting_a_finished_game(rummy):
    rummy.tap("finish", "finish:count", "confirm", "again", "standings", "game:1", "note")
    rummy.type("On the train")
    rummy.tap("done", "key:main")
    assert "On the train" in rummy.texts
    rummy.tap("game:1", "delete", "confirm")
    assert (rummy.screen, tally(rummy)) == ("standings", {})
    rummy.tap("undo")
    assert tally(rummy) == {"Ada": 1}


def test_a_game_keeps_the_direction_that_it_was_played_under(rummy):
    rummy.tap("finish", "finish:count", "confirm", "again", "rules", "lowest", "done", "standings", "game:1")
    assert (diamonds(rummy), current(rummy).rules.lowest_wins) == ([1], True)


def test_a_latecomer_and_a_change_of_seats(rummy):
    rummy.tap("players", "add")
    rummy.type("Eli")
    rummy.tap("done", "key:9", "key:0", "done", "seats", "player:5:up", "done", "done")
    assert points_of(current(rummy)) == (277, 125, 112, 90, 170)
    assert line_of(rummy, "Start") == ["90"]
    rummy.tap("undo", "undo")
    assert scores(current(rummy)) == RUMMY


def test_a_sum_keeps_its_parts_for_later(tmp_path):
    with playing(tmp_path, SMALL, sheet()) as player:
        player.tap("rivalry:1", "key:1", "key:2", "sum", "key:7", "sum", "key:sign", "key:3")
    with playing(tmp_path) as player:
        player.tap("rivalry:1", "cell:1:1")
        assert "12 + 7 − 3 = 16" in player.texts
        player.tap("key:delete", "key:9")
        assert scores(current(player))[0][0] == 10


def test_a_hardware_keyboard(tmp_path):
    with playing(tmp_path, SMALL, sheet()) as player:
        player.tap("rivalry:1")
        for line in (
            "type -55",
            "key tab",
            "type 12+7-3",
            "key right",
            "type 19",
            "key backspace",
            "key enter",
        ):
            player.script.reply_to(line)
        assert scores(current(player)) == [(-55, 16, 1, None), (None,) * 4]
        for line in ("key up", "type 4", "key undo", "key undo", "key redo"):
            player.script.reply_to(line)
        assert scores(current(player)) == [(-55, 16, 1, None), (None,) * 4]


def test_named_rows_are_all_there_from_the_start_with_one_total(tmp_path):
    with playing(tmp_path, LARGE, sheet(rules=Rules(rows=named("Birds", "Eggs", "Food")))) as player:
        player.tap("rivalry:1", "key:4", "cell:3:1", "key:5", "key:next")
        assert line_of(player, "Total") == ["9"]
        assert ("Subtotal" in player.texts, player.controls["key:main"].label) == (False, "Finish game")
        player.tap("key:main")
        assert "Some players have no score for Birds and Food. Still empty: Eggs." in player.words


def test_the_sheet_is_ready_for_a_score_after_a_look_elsewhere(rummy):
    for route in (("standings", "back"), ("finish", "cancel"), ("players", "done")):
        rummy.tap(*route, "key:7")
        assert scores(current(rummy))[4][1] == 7
        rummy.tap("key:delete")


def test_a_game_that_was_finished_too_soon_is_resumed(rummy):
    rummy.tap("finish", "finish:count", "confirm", "again", "standings", "game:1", "resume", "key:3")
    assert (tally(rummy), scores(current(rummy))[4:]) == ({}, [RUMMY[4], (3, None, None, None)])


def test_a_long_game_moves_in_jumps_and_the_armed_cell_stays_in_view(tmp_path):
    with playing(tmp_path, SMALL, sheet([(1, 2, 3, 4)] * 30)) as player:
        player.tap("rivalry:1")
        assert "cell:31:1" in player.controls
        for line in ("swipe down", "tap page:up", "key page-up"):
            before = set(player.controls)
            player.script.reply_to(line)
            assert not any(id.startswith("cell:") for id in before & set(player.controls))
        assert (player.controls["key:1"].action, "Ada" in player.texts) == (None, True)
        player.tap("key:next", "key:5", "key:main")
        assert "cell:32:1" in player.controls


@pytest.mark.parametrize("panel", PANELS)
def test_figures_shrink_and_then_page_sideways_but_are_never_cut(tmp_path, panel):
    row = (-999999,) * 10
    with playing(tmp_path, PANELS[panel], sheet([row], rules=PLAIN, names=TEN_LONG_NAMES)) as player:
        player.tap("rivalry:1")
        for seat in range(10):
            player.figure(-999999)
            player.wait(2)
            figures = [text for text in player.app.shown.texts() if text.text.startswith("−")]
            assert {figure.text for figure in figures} <= {"−999999", "−1999998"}
            assert min(figure.box.h for figure in figures) >= int(2.5 * PANELS[panel][1] / 25.4)
            cell = player.controls[f"cell:2:{seat + 1}"].box
            assert any(cell.union(figure.box) == cell for figure in figures)
            player.tap("key:next")
        assert scores(current(player)) == [row, row]


def test_a_winner_who_led_follows_a_correction_and_one_chosen_against_the_totals_stays(tmp_path):
    with playing(tmp_path, LARGE, sheet([(10, 30)], names=("Ada", "Bo"))) as player:
        player.tap("rivalry:1", "key:main", "confirm", "sheet", "cell:1:1", "key:9", "key:9", "key:next")
        assert (tally(player), "Ada won after all" in player.texts) == ({"Ada": 1}, True)
        player.tap("winner", "winner:2", "confirm", "cell:1:1", "key:5", "key:0", "key:next")
        assert tally(player) == {"Bo": 1}
        assert "The win stays with Bo, as chosen. Best total: Ada." in player.words


def test_scores_can_be_added_to_a_result_that_had_none(tmp_path):
    with playing(tmp_path, SMALL, new_sheet(names=("Ada", "Bo"))) as player:
        player.tap("rivalry:1", "key:main", "winner:1", "confirm", "sheet", "cell:1:2", "key:7", "key:next")
        (game,) = player.records.history(player.records.shelf()[0].id)
        assert (scores(game), tally(player)) == ([(None, 7)], {"Ada": 1})


def test_a_game_in_play_takes_a_note(tmp_path):
    with playing(tmp_path, SMALL, new_sheet()) as player:
        player.tap("rivalry:1", "note")
        player.type("House rules")
        player.tap("done", "key:7")
        assert (current(player).note, scores(current(player))[0][0]) == ("House rules", 7)
