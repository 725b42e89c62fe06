"""The promises about saving, as the real command keeps them."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from inkscore.cli.main import main
from inkscore.games.records import Setting
from inkscore.store.disk.folder import Folder
from inkscore.store.errors import NotSaved
from inkscore.store.store import Store
from inkscore.store.tables import FORMAT
from tests.store.saves import create, enter, files, finish, flip_a_bit, open_score, overwrite, unpacked
from tests.support.player import playing
from tests.support.system import EXAMPLES

INKSCORE = [sys.executable, "-m", "inkscore"]


class Driven(subprocess.Popen):
    def ask(self, *commands):
        for command in commands:
            print(command, file=self.stdin, flush=True)
            reply = json.loads(self.stdout.readline())
        return reply

    def words(self):
        return " ".join(text["text"] for text in self.ask("look")["texts"])


@contextmanager
def driven(folder):
    command = [*INKSCORE, "drive", "--data", folder, "--panel", "600x800@167"]
    with Driven(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as app:
        try:
            yield app
        finally:
            app.kill()


def run(folder, *arguments):
    return subprocess.run([*INKSCORE, *arguments, "--data", folder], input="", capture_output=True, text=True)


@pytest.fixture
def printed(folder, capsys):
    """Runs a command that needs no process of its own, and returns its output."""

    def printed(*arguments):
        assert main([*arguments, "--data", str(folder)]) == 0
        return capsys.readouterr().out

    return printed


@pytest.fixture
def rummy(folder):
    with Store.open(folder) as store:
        return create(store)


def saved_score(folder, rummy):
    with Store.read_only(folder) as store:
        return open_score(store, rummy)


def test_a_half_typed_figure_survives_a_kill_and_can_be_undone(folder, rummy):
    with driven(folder) as app:
        assert "updates" in app.ask("tap rivalry:1", "tap cell:1:1", "tap key:5", "tap key:7")
    assert saved_score(folder, rummy) == 57_00
    with driven(folder) as app:
        assert "updates" in app.ask("tap rivalry:1", "tap undo")
    assert saved_score(folder, rummy) is None


def test_vanished_storage_is_an_error_and_a_banner_until_it_returns(folder, rummy, tmp_path):
    with driven(folder) as app:
        app.ask("tap rivalry:1", "tap cell:1:1")
        folder.rename(tmp_path / "away")
        assert "Not saved" in app.ask("tap key:5")["error"]
        assert "Not saved" in app.words()
        (tmp_path / "away").rename(folder)
        assert "updates" in app.ask("tap key:7")
        assert "Not saved" not in app.words()
    assert saved_score(folder, rummy) == 57_00


def test_a_second_copy_changes_nothing_and_export_works(folder, rummy):
    with driven(folder) as app:
        app.ask("look")
        before = files(folder)
        for command in (["drive"], ["import", EXAMPLES / "hearts.csv"]):
            second = run(folder, *command)
            assert (second.returncode, "already running" in second.stderr) == (2, True)
        assert json.loads(run(folder, "export", "--format", "json").stdout)["rivalries"][0]["name"] == "Rummy"
        assert files(folder) == before


def test_a_damaged_save_is_named_on_screen(folder, rummy):
    overwrite(folder / "scores-1.db", 0, b"spoilt")
    before = files(folder)
    with driven(folder) as app:
        assert "Keep scores-1.db" in app.words()
    assert before.items() <= files(folder).items()


def test_a_newer_save_asks_for_an_update(folder, rummy):
    overwrite(folder / "scores-1.db", 60, (FORMAT + 1).to_bytes(4))
    before, refused = files(folder), run(folder, "drive")
    assert (refused.returncode, "Update inkscore" in refused.stderr) == (2, True)
    assert files(folder) == before


def test_a_damaged_game_in_play_is_named_on_the_first_screen(folder, rummy):
    flip_a_bit(folder, "SELECT items FROM parts")
    exported = run(folder, "export", "--format", "json")
    assert (exported.returncode, json.loads(exported.stdout)["rivalries"][0]["name"]) == (0, "Rummy")
    assert "Game 1 of Rummy is damaged" in exported.stderr
    with driven(folder) as app:
        assert "Game 1 of Rummy is damaged" in app.words()
        app.ask("wait 0")  # Unlike a look, this is answered only once the repair is on disk.
    with driven(folder) as app:
        assert "damaged" not in app.words() and "Rummy" in app.words()


def test_people_and_export_read_a_format_1_save_and_leave_it_as_it_is(folder, printed):
    before = files(unpacked("format-1-played", folder))
    people = json.loads(printed("people", "--json"))
    assert people[0] == {"name": "Ada", "played": 7, "won": 2} and people[-1]["name"] == "Zoë"
    assert printed("people").splitlines()[:2] == ["played     won  name", "     7       2  Ada"]
    assert "Bob" in printed("export", "Rummy", "--format", "csv")
    assert files(folder) == before


def test_nobody_is_listed_in_an_empty_folder(folder, printed):
    assert printed("people", "--json") == "[]\n" and not folder.exists()


def test_a_save_that_comes_back_with_the_game_finished_is_merged_under_the_open_sheet(folder, tmp_path):
    with Store.open(folder) as store:
        rummy = create(store, rounds=4)
    with playing(folder) as player:
        player.tap("rivalry:1", "cell:4:2")
        folder.rename(tmp_path / "away")
        shutil.copytree(tmp_path / "away", tmp_path / "elsewhere")
        with Store.open(tmp_path / "elsewhere") as other:
            for score in (1, 2, 3):
                enter(other, rummy, score * 100)
            finish(other, rummy, 0)
        (tmp_path / "elsewhere").rename(folder)
        player.app.store.apply(Setting("theme", "light"))
        with pytest.raises(NotSaved):
            player.app.store.wait_saved()
        player.app.redraw()
        player.wait(0)
        assert "Updated 1 finished game" in player.words
        player.tap(*player.controls)
        player.tap("cell:1:1", "key:7")
        assert (player.records.tally(rummy), open_score(player.records, rummy)) == ({"ada": 1}, 7_00)


def test_a_save_that_is_in_the_way_stays_known_while_saving_is_retried(folder, tmp_path, monkeypatch):
    with Store.open(tmp_path / "elsewhere") as other:
        create(other)
    with Store.open(folder) as store:
        store.apply(Setting("theme", "dark"))
        store.wait_saved()
        folder.rename(tmp_path / "away")
        (tmp_path / "elsewhere").rename(folder)
        store.apply(Setting("theme", "light"))
        with pytest.raises(NotSaved):
            store.wait_saved()
        midway = []
        monkeypatch.setattr(Folder, "check_writable", lambda _: midway.append(store.persistence.needs_room))
        with pytest.raises(NotSaved):
            store.wait_saved()
        assert set(midway) == {True}


def visit_after(hours, folder):
    """Opens a sheet that long after the last pair was made, and returns the pairs' numbers."""
    os.utime(folder, (time.time() - 3600 * hours,) * 2)
    with playing(folder) as player:
        player.app.store.wait_saved()
        player.tap("rivalry:1")
        assert not player.app.store.persistence.needs_room and player.app.store.persistence.problem is None
    return sorted(int(path.stem[7:]) for path in folder.glob("*.db"))


def test_a_save_is_backed_up_after_an_hour_and_then_weekly(folder, rummy):
    assert [visit_after(hours, folder) for hours in (0.9, 1.1, 167, 169)] == [[1], [1, 2], [1, 2], [2, 3]]


def test_a_young_save_that_is_spoilt_continues_from_its_backup(folder, rummy):
    with Store.open(folder) as store:
        enter(store, rummy, 5)
    visit_after(2, folder)
    (folder / "scores-2.db").write_bytes(b"spoilt")
    with Store.open(folder) as store:
        assert "the backup, scores-1.db" in store.take_notice() and open_score(store, rummy) == 5


def test_a_backup_that_does_not_fit_does_not_hold_up_play(folder, rummy, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    assert visit_after(2, folder) == [1]
