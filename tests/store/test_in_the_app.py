"""The promises about saving, as the real command keeps them."""

import json
import subprocess
import sys
from contextlib import contextmanager

import pytest

from inkscore.store.library import Library
from tests.store.saves import create, files, open_score, overwrite
from tests.support.system import EXAMPLES

INKSCORE = [sys.executable, "-m", "inkscore"]


class Driven(subprocess.Popen):
    def ask(self, *commands):
        for command in commands:
            print(command, file=self.stdin, flush=True)
            reply = json.loads(self.stdout.readline())
        return reply

    def words(self):
        return " ".join(each["text"] for each in self.ask("look")["texts"])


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
def rummy(folder):
    with Library.open(folder) as library:
        return create(library)


def saved_score(folder, rummy):
    with Library.read_only(folder) as library:
        return open_score(library, rummy)


def test_a_half_typed_figure_survives_a_kill_and_can_be_undone(folder, rummy):
    with driven(folder) as app:
        assert "updates" in app.ask("tap rivalry:1", "tap cell:1:1", "tap key:5", "tap key:7")
    assert saved_score(folder, rummy) == 57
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
    assert saved_score(folder, rummy) == 57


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
    overwrite(folder / "scores-1.db", 60, (2).to_bytes(4))
    before, refused = files(folder), run(folder, "drive")
    assert (refused.returncode, "Update inkscore" in refused.stderr) == (2, True)
    assert files(folder) == before
