"""A name is never taken for a part of a figure, for a namesake or for the leader."""

import json
import shutil

import pytest

from inkscore.cli.main import main
from inkscore.exchange.chouette_log import read_log
from inkscore.exchange.documents.chouette_statement import summary_text
from inkscore.exchange.folder import kind_at_a_glance
from inkscore.games.clubs import statement_alone
from inkscore.games.people import Person, guest, side_of
from inkscore.games.records import LIST_SCOPE, Change
from inkscore.games.sheet.model import Game, Rivalry, Row, Rules
from inkscore.store.store import Store
from tests.backup.devices import rummy
from tests.support.player import NOW, playing
from tests.support.system import EXAMPLES


def in_play(sides, *rows):
    rivalry = Rivalry("quiz", "Quiz", tuple(sides), Rules(), "game")
    return rivalry, Game("game", "quiz", 1, rivalry.sides, rivalry.rules, tuple(map(Row, rows)), NOW)


@pytest.mark.parametrize(("name", "line"), [("Wren 2", "Wren: 2 · Wren 2: 1"), ("Bo", "Wren 2 · Bo 1")])
def test_a_name_that_ends_in_a_digit_gives_its_whole_line_colons(tmp_path, name, line):
    with playing(tmp_path, records=in_play(map(guest, ("Wren", name)), (200, 100))) as player:
        assert f"Now: {line}" in player.words.replace("\xa0", " ")


def test_a_statement_keeps_such_a_name_from_its_money():
    text = summary_text(statement_alone(read_log('join "Wren 2" 1\njoin Bo 1\nwin box single', "Club", NOW)))
    assert {"Wren 2: +$1.00 (+1 point)", "Bo pays Wren 2: $1.00"} <= set(text.splitlines())


def test_the_armed_column_is_not_taken_for_a_leader_who_is_out_of_sight(tmp_path):
    sides = [guest(f"The Quizzly Bears number {number}") for number in range(1, 31)]
    with playing(tmp_path, records=in_play(sides, (100,) * 27 + (900,) * 3, (None,) * 30)) as player:
        player.tap("rivalry:1")
        assert "3 share the lead · Entering for The Quizzly Bears number 1" in player.words


def test_the_people_command_tells_namesakes_apart_as_the_screen_does(tmp_path, capfd):
    namesakes = Person("a", "Ada"), Person("b", "Ada")
    rivalry, game = in_play(map(side_of, namesakes), (200, 100))
    with Store.open(tmp_path) as store:
        records = *namesakes, rivalry._replace(game_id=None), game._replace(finished=NOW, winners=("b",))
        store.apply(Change(LIST_SCOPE, "the import", records))
    main(["people", "--data", str(tmp_path)])
    assert "     1       1  Ada (2)" in capfd.readouterr().out.splitlines()
    main(["people", "--json", "--data", str(tmp_path)])
    assert {standing["name"]: standing["won"] for standing in json.loads(capfd.readouterr().out)} == {
        "Ada": 0,
        "Ada (2)": 1,
    }


def test_the_import_list_tells_json_files_apart(tmp_path):
    shutil.copy(EXAMPLES / "histories" / "bgstats-sample.json", tmp_path / "a.json")
    (tmp_path / "b.json").write_text(rummy().backup().decode(), "utf-16")
    (tmp_path / "c.json").write_text("[]")
    assert [kind_at_a_glance(tmp_path / f"{stem}.json") for stem in "abc"] == ["BG Stats", "Backup", "JSON"]
