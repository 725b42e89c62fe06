import os
import shutil
from pathlib import Path

import pytest

from inkscore.exchange.backup.reading import read_backup
from inkscore.exchange.backup.writing import write_backup
from inkscore.screens.files.work import Working
from inkscore.store.store import Store
from inkscore.ui.state import opening
from inkscore.wording.language import ENGLISH
from tests.exchange.support import HISTORIES, NOW, SPREADSHEETS, bring_in, club_night, holding, rummy
from tests.sheet.games import TO_100
from tests.support.golden import every_look
from tests.support.player import PANELS, playing
from tests.support.pseudo import PSEUDO
from tests.support.system import EXAMPLES
from tests.support.walk import check_scene, walk
from tools.benchmark.files import invented_backup

DATA, FILES = Path("inkscore"), Path("inkscore/files")


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    """The screens show the folder's path, so it is a relative one."""
    monkeypatch.chdir(tmp_path)
    FILES.mkdir(parents=True)


def fill_folder():
    for name in "hearts.csv", "rummy.csv", "club-night.chouette":
        shutil.copy(EXAMPLES / name, FILES)
    (FILES / "inkscore backup 2025-06-15.json").write_bytes(write_backup(holding(*rummy())))
    shutil.copy(HISTORIES / "bgstats-sample.json", FILES / "BGStatsExport.json")
    shutil.copy(SPREADSHEETS / "log-id-and-sitting.csv", FILES / "log.csv")
    (FILES / "doubtful.csv").write_text("Ada,Bo,Both\n31,17,48\n22,51,73\n")
    (FILES / "mistyped.csv").write_text("Ada,Bo\n57,4O\n")
    for age, path in enumerate(sorted(FILES.iterdir())):
        os.utime(path, (0, NOW - age))


def choose(player, name):
    player.tap("files", "files:import")
    player.tap(next(id for id, control in player.controls.items() if control.label == name))


def tour(player, look):
    player.tap("files")
    look(player, "files")
    player.tap("files:import")
    look(player, "files-import")
    for number, name in (1, "history"), (6, "games"), (7, "refused"), (8, "sheet"):
        player.find(f"file:{number}")
        look(player, f"files-{name}")
        player.tap("back")
    player.tap("back", "back", "rivalry:1", "standings", "export", "export:tally")
    look(player, "files-export")
    player.script.app.post(opening(Working("Page 40 of 460")))
    player.wait(0)
    look(player, "files-working")


@every_look
def test_golden(golden, panel, theme):
    fill_folder()
    with playing(DATA, panel, rummy(), theme) as player:
        tour(player, golden)


@pytest.mark.parametrize("panel", [((559, 737), 167), ((737, 559), 167), PANELS["954x1696"]], ids=str)
def test_every_screen_fits(panel):
    fill_folder()
    (FILES / "log.csv").write_text("Date,Game,Ada,Bo\n3/2/21,Gin,30,12\n4/2/21,Gin,3,39\n")
    os.utime(FILES / "log.csv", (0, NOW - 5))
    with playing(DATA, panel, rummy()) as player:
        tour(player, lambda player, name: check_scene(player))


def test_a_table_is_turned_on_screen():
    (FILES / "heroes.csv").write_text(",Gold,Fame\nAda,10,25\nBo,5,37\n")
    with playing(DATA) as player:
        choose(player, "heroes.csv")
        assert "may be the players" in player.words and not player.controls["import:next"].action
        player.tap("answer:1")
        assert "Bo\xa042 · Ada\xa035" in player.words
        player.tap("import:again", "answer:2")
        assert "Fame\xa062 · Gold\xa015" in player.words


def test_a_long_history_shows_progress_and_is_one_undo_step(monkeypatch):
    (FILES / "BGStatsExport.json").write_bytes(invented_backup(300))
    steps, view = [], Working.view
    monkeypatch.setattr(Working, "view", lambda self, *rest: steps.append(self.step) or view(self, *rest))
    with playing(DATA) as player:
        choose(player, "BGStatsExport.json")
        assert (player.screen, list(player.records.shelf())) == ("import-preview", [])
        player.tap("confirm")
        assert "300 finished games." in player.words
        assert steps == ["", "Looking through 300 games", "", "Storing the games"]
        player.tap("cancel", "undo")
        assert not player.records.shelf()


def test_another_devices_save_is_imported():
    with Store.open(Path("other")) as store:
        bring_in(store, HISTORIES / "bgg-plays-two-pages.xml")
    shutil.copy("other/scores-1.db", FILES)
    with playing(DATA) as player:
        choose(player, "scores-1.db")
        player.tap("confirm")
        assert "Added 2 rivalries and 2 finished games." in player.words


def test_export_on_the_standings_names_what_it_will_write():
    with playing(DATA, records=rummy()) as player:
        player.tap("rivalry:1", "standings", "export")
        assert "Rummy, game 2, in progress." in player.texts
        player.tap("export:tally")
        assert "Rummy, the tally of 1 game." in player.texts
        player.tap("export:text", "cancel", "export", "export:tally", "export:bgsplay")
    assert "Ada: won 1 of 1" in (FILES / "Rummy tally.txt").read_text(encoding="utf-8")
    assert '"playerScores"' in (FILES / "Rummy tally.bgsplay").read_text(encoding="utf-8")


def test_a_sheet_is_imported_and_the_import_undone():
    fill_folder()
    with playing(DATA) as player:
        choose(player, "hearts.csv")
        player.tap("import:next", "lowest:1", "confirm")
        assert "Imported hearts: 8 rounds" in player.words
        player.tap("cancel")
        assert player.screen == "rivalries"
        assert [rivalry.rules.lowest_wins for rivalry in player.records.shelf()] == [True]
        player.tap("undo")
        assert not player.records.shelf()


def test_a_sheet_is_imported_with_a_limit():
    fill_folder()
    with playing(DATA) as player:
        choose(player, "hearts.csv")
        player.tap("import:next", "import:limit", "key:0", "done")
        assert "A limit is a number above 0" in player.words
        player.tap("key:delete", "key:1", "key:0", "key:0", "done", "confirm", "cancel", "rivalry:1")
        assert player.records.shelf()[0].rules == TO_100
        assert "The game is over." in player.texts


def test_a_bad_or_vanished_file_is_explained_and_changes_nothing():
    fill_folder()
    with playing(DATA) as player:
        choose(player, "mistyped.csv")
        assert "Line 2, column B" in player.words
        (FILES / "club-night.chouette").unlink()
        player.tap("back", "file:2")
        assert "No such file" in player.words
        assert not player.records.shelf()


def test_a_backup_made_on_one_reader_restores_on_another():
    with playing(DATA, records=(*rummy(), *club_night())) as player:
        player.tap("files", "files:backup")
        (saved,) = FILES.iterdir()
        assert saved.name in player.words
        original = write_backup(player.records)
    shutil.copytree(FILES, "other/files")
    with playing(Path("other")) as player:
        choose(player, saved.name)
        player.tap("confirm")
    with playing(Path("other")) as player:
        assert write_backup(player.records) == original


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
    with playing(DATA, records=(*rummy(), *club_night())) as player:
        player.tap(entry)
        for form in forms:
            player.tap("export", f"export:{form}", "cancel")
    assert sorted(file.name for file in FILES.iterdir()) == sorted(names)


def test_a_folder_that_has_gone_is_explained():
    with playing(DATA, records=rummy()) as player:
        FILES.rmdir()
        player.tap("files", "files:backup")
        assert "Nothing was saved" in player.texts
        assert "this folder is gone" in player.words


@pytest.mark.parametrize("panel", PANELS)
def test_walk(panel):
    fill_folder()
    for number in range(14):
        shutil.copy(EXAMPLES / "rummy.csv", FILES / f"{'Александра ' * 9}{number}.csv")

    def its_backup_restores(player):
        restored = holding()
        bring_in(restored, read_backup(write_backup(player.records), NOW))
        assert write_backup(restored) == write_backup(player.records)

    seen = set()
    language = PSEUDO if panel == "600x800" else ENGLISH
    with playing(DATA, PANELS[panel], (*rummy(), *club_night()), language=language) as player:
        player.typed.update(f"{path.name} {path.read_text(encoding='utf-8')}" for path in FILES.iterdir())
        for seed, way_in in enumerate(
            [("files",), ("files", "files:import"), ("rivalry:1", "export"), ("rivalry:1", "export", "share")]
        ):
            player.app.post(lambda state: state.home())
            player.wait(3)
            player.tap(*way_in)
            seen |= walk(player, f"{panel} {seed}", 10, ("back", "table"))
            its_backup_restores(player)
    assert seen >= {"files", "import", "export", "share"}
