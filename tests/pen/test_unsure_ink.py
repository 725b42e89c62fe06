import re

import pytest

from inkscore.exchange.backup.reading import read_backup
from inkscore.exchange.backup.writing import write_backup
from inkscore.games.commands.turns import after_turn
from inkscore.games.errors import Refused
from inkscore.games.sheet.model import Game, Rules
from inkscore.games.sheet.moves import reseat
from tests.pen.writer import inked_seats, on_sheet, write, write_unsurely
from tests.sheet.games import TO_100, current, new_sheet, scores, sheet, tally
from tests.support.player import LARGE, NOW, playing

BLANK = None, None, None, None


def test_it_counts_for_nothing_and_stays_through_a_restart(tmp_path):
    with on_sheet(tmp_path, *new_sheet()) as player:
        write_unsurely(player, "cell:1:3")
        cell = player.controls["cell:1:3"].box
        edges = cell.x, cell.y, cell.right, cell.bottom
        before = player.glass.crop(edges).tobytes()
    with playing(tmp_path, LARGE) as player:
        player.tap("rivalry:1")
        assert scores(current(player)) == [BLANK] and "?" in player.texts
        assert player.glass.crop(edges).tobytes() == before
        assert player.controls["reading:1"].label == "25"
        player.tap("reading:1")
        assert scores(current(player)) == [(None, None, 25, None)] and not inked_seats(player)
        player.tap("undo")
        assert inked_seats(player) == [2]


@pytest.mark.parametrize("settle", ["type", "write", "rub out"])
def test_it_gives_way(tmp_path, settle):
    with on_sheet(tmp_path, *sheet(open_round=(8, None, None, None))) as player:
        write_unsurely(player, "cell:1:1")
        assert scores(current(player))[0][0] == 8
        if settle == "type":
            player.figure(3)
        elif settle == "write":
            write(player, "cell:1:1", "3")
        else:
            player.tap("reading:none")
        player.wait(3)
        assert scores(current(player))[0][0] == (8 if settle == "rub out" else 3)
        assert not inked_seats(player) and "?" not in player.texts and player.glass_is_fresh()


def test_a_round_is_not_closed_over_it_without_a_question(tmp_path):
    with on_sheet(tmp_path, *sheet(open_round=(1, None, 3, 4), rules=TO_100)) as player:
        write_unsurely(player, "cell:1:2")
        player.tap("cell:1:4", "key:main")
        assert player.screen == "unsure-ink" and "Bo’s figure in round 1" in player.words
        player.tap("ink:settle")
        assert "reading:1" in player.controls and len(current(player).rows) == 1
        player.tap("key:main", "ink:drop")
        assert scores(current(player)) == [(1, 0, 3, 4), BLANK] and not inked_seats(player)


def test_nor_is_a_game(tmp_path):
    with on_sheet(tmp_path, *sheet([(1, 2, 3, 4)])) as player:
        write_unsurely(player, "cell:1:1")
        player.tap("finish")
        assert player.screen == "unsure-ink"
        player.tap("ink:drop")
        assert player.screen == "finish"


def test_nor_is_a_game_that_ends_by_a_turn(tmp_path):
    rules = Rules(ending="target", goal=121_00, by_turns=True)
    with on_sheet(tmp_path, *sheet([(100, 100)], rules=rules, names=("Ada", "Bo"))) as player:
        write_unsurely(player, "cell:2:1")
        write(player, "cell:2:2", "30")
        assert player.screen == "unsure-ink" and not tally(player)


def test_it_follows_its_player_to_another_seat(tmp_path):
    with on_sheet(tmp_path) as player:
        write_unsurely(player, "cell:1:1")
        game = current(player)
        assert reseat(game, game.sides[::-1]).rows[0].inks == game.rows[0].inks[::-1]


def test_a_side_figure_and_its_score_each_keep_their_own(tmp_path):
    with on_sheet(tmp_path, *sheet(rules=Rules(aside="Bid"))) as player:
        write(player, "aside:1:1", "w")
        write_unsurely(player, "cell:1:1")
        player.tap("reading:1")
        assert [ink.aside for ink in current(player).rows[0].cell(0).inks] == [True]


def test_a_backup_holds_it(tmp_path):
    with on_sheet(tmp_path) as player:
        write_unsurely(player, "cell:1:2")
        backup = read_backup(write_backup(player.records), NOW)
        assert [record.rows for record in backup.records if isinstance(record, Game)] == [
            current(player).rows
        ]


def test_a_backup_with_empty_ink_is_refused(tmp_path):
    with on_sheet(tmp_path) as player:
        write_unsurely(player, "cell:1:2")
        spoilt = re.sub(rb'("strokes": *\[)', rb"\1[],", write_backup(player.records))
    with pytest.raises(Refused, match="ink has strokes"):
        read_backup(spoilt, NOW)


def test_a_phone_does_not_close_a_turn_over_it(tmp_path):
    rules = Rules(ending="target", goal=121_00, by_turns=True)
    with on_sheet(tmp_path, *sheet(open_round=(5, 6), rules=rules, names=("Ada", "Bo"))) as player:
        assert after_turn(player.records, current(player), NOW)
        write_unsurely(player, "cell:1:1")
        assert after_turn(player.records, current(player), NOW) is None
