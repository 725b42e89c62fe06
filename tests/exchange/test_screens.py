import os
import shutil
from itertools import islice
from pathlib import Path

import pytest

from inkscore.exchange.backup import backup_of
from inkscore.games.model import Rules
from inkscore.games.sheet import new_rivalry
from inkscore.screens.base import opening
from inkscore.screens.files.work import Working
from tests.exchange.mangling import accepted_backups
from tests.exchange.support import NOW, backup_bytes, club_night, holding, merge, rummy, with_rounds
from tests.support.golden import every_look
from tests.support.player import PANELS, SMALL, playing
from tests.support.system import EXAMPLES
from tests.support.walk import walk

DATA, FILES = Path("inkscore"), Path("inkscore/files")


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    """The screens show the folder's path, so it is a relative one."""
    monkeypatch.chdir(tmp_path)
    FILES.mkdir(parents=True)


def fill_folder():
    for name in "hearts.csv", "rummy.csv", "club-night.chouette":
        shutil.copy(EXAMPLES / name, FILES)
    (FILES / "inkscore backup 2025-06-15.json").write_bytes(backup_bytes(holding(*rummy())))
    (FILES / "mistyped.csv").write_text("Ada,Bo\n57,4O\n")
    for age, path in enumerate(sorted(FILES.iterdir())):
        os.utime(path, (0, NOW - age))


def choose(player, name):
    player.tap("files", "files:import")
    player.tap(next(id for id, control in player.controls.items() if control.label == name))


@every_look
def test_golden(golden, panel, theme):
    fill_folder()
    with playing(DATA, panel, rummy(), theme) as player:
        player.tap("files")
        golden(player, "files")
        player.tap("files:import")
        golden(player, "files-import")
        player.tap("file:4")
        golden(player, "files-rules")
        player.tap("import:highest")
        golden(player, "files-refused")
        player.tap("cancel", "back", "back", "rivalry:1", "export")
        golden(player, "files-export")
        player.script.app.post(opening(Working()))
        player.wait(0)
        golden(player, "files-working")


def test_a_sheet_is_imported_and_the_import_undone():
    fill_folder()
    with playing(DATA) as player:
        choose(player, "hearts.csv")
        player.tap("import:lowest")
        assert "Imported hearts: 8 rounds" in player.words
        player.tap("cancel")
        assert player.screen == "rivalries"
        assert [each.rules.lowest_wins for each in player.records.shelf()] == [True]
        player.tap("undo")
        assert not player.records.shelf()


def test_a_sheet_is_imported_with_a_limit():
    fill_folder()
    with playing(DATA) as player:
        choose(player, "hearts.csv")
        player.tap("import:limit", "key:0", "done")
        assert "A limit is a number from 1" in player.words
        player.tap("key:delete", "key:1", "key:0", "key:0", "done", "cancel", "rivalry:1")
        assert player.records.shelf()[0].rules == Rules(True, "limit", 100)
        assert "The game is over." in player.texts


def test_a_bad_or_vanished_file_is_explained_and_changes_nothing():
    fill_folder()
    with playing(DATA) as player:
        choose(player, "mistyped.csv")
        player.tap("import:highest")
        assert "mistyped.csv: line 2, column B" in player.words
        (FILES / "club-night.chouette").unlink()
        player.tap("cancel", "file:1", "confirm")
        assert "No such file" in player.words
        assert not player.records.shelf()


def test_a_backup_made_on_one_reader_restores_on_another():
    with playing(DATA, records=(*rummy(), club_night())) as player:
        player.tap("files", "files:backup")
        (saved,) = FILES.iterdir()
        assert saved.name in player.words
        original = backup_of(player.records)
    shutil.copytree(FILES, "other/files")
    with playing(Path("other")) as player:
        choose(player, saved.name)
        player.tap("confirm")
    with playing(Path("other")) as player:
        assert backup_of(player.records) == original


@pytest.mark.parametrize(
    ("entry", "forms", "names"),
    [
        (
            "rivalry:1",
            ("png", "pdf", "text", "csv", "csv", "json"),
            [f"Rummy game 2{end}" for end in (".png", ".pdf", ".txt", ".csv", " (2).csv")]
            + ["Rummy backup 2026-09-21.json"],
        ),
        (
            "rivalry:2",
            ("png", "pdf", "text", "csv", "chouette"),
            [f"Tuesday club 2025-06-15.{end}" for end in ("png", "pdf", "txt", "csv", "chouette")],
        ),
    ],
)
def test_each_export_is_a_new_file(entry, forms, names):
    with playing(DATA, records=(*rummy(), club_night())) as player:
        player.tap(entry)
        for form in forms:
            player.tap("export", f"export:{form}", "cancel")
    assert sorted(each.name for each in FILES.iterdir()) == sorted(names)


def test_a_folder_that_has_gone_is_explained():
    with playing(DATA, records=rummy()) as player:
        FILES.rmdir()
        player.tap("files", "files:backup")
        assert "Nothing was saved" in player.texts
        assert "this folder is gone" in player.words


def test_a_game_imported_past_its_limit_is_over_and_asks_who_won():
    rivalry, game = new_rivalry("Hearts", ("Ada", "Bo", "Cy"), Rules(True, "limit", 100), NOW)
    with playing(DATA, records=(rivalry, with_rounds(game, (101, 48, 48)))) as player:
        player.tap("rivalry:1")
        assert "The game is over." in player.texts
        player.tap("key:main")
        assert "Who won" in player.words


@pytest.mark.parametrize("panel", PANELS)
def test_walk(panel):
    fill_folder()
    for number in range(14):
        shutil.copy(EXAMPLES / "rummy.csv", FILES / f"{'Александра ' * 9}{number}.csv")

    def its_backup_restores(player):
        restored = holding()
        merge(restored, backup_bytes(player.records))
        assert backup_of(restored) == backup_of(player.records)

    seen = set()
    with playing(DATA, PANELS[panel], (*rummy(), club_night())) as player:
        for seed, way_in in enumerate([("files",), ("files", "files:import"), ("rivalry:1", "export")]):
            player.app.post(lambda state: state.home())
            player.wait(3)
            player.tap(*way_in)
            seen |= walk(player, f"{panel} {seed}", 10, ("back", "table"))
            its_backup_restores(player)
    assert seen >= {"files", "import", "export"}


def test_whatever_backup_is_accepted_can_be_played():
    for number, (backup, _) in enumerate(islice(accepted_backups(200), 10)):
        with playing(Path(str(number)), SMALL) as player:
            merge(player.records, backup)
            for position in range(1, len(player.records.shelf()) + 1):
                player.app.post(lambda state: state.home())
                player.wait(3)
                player.tap(f"rivalry:{position}")
                walk(player, number, 5, ("table",))
