import json
import os
import resource
import subprocess
import sys

import pytest

from inkscore.cli.main import main
from inkscore.games import sheet
from inkscore.games.records import LIST_SCOPE, Change
from inkscore.store.library import Library
from tests.exchange.support import NOW, club_night, rummy
from tests.support.system import EXAMPLES

HEARTS, RUMMY, CLUB = (str(EXAMPLES / name) for name in ("hearts.csv", "rummy.csv", "club-night.chouette"))


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("INKSCORE_DATA", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "data"


@pytest.fixture
def run(data, capsys):
    def run(*words):
        status = main(words)
        out, err = capsys.readouterr()
        assert (status, err) == (0, "")
        return out

    return run


@pytest.fixture
def refused(data, capsys):
    def refused(*words):
        status = main(words)
        out, err = capsys.readouterr()
        assert (status, out, err.count("\n")) == (2, "", 1)
        return err

    return refused


def keep(data, *records):
    with Library.open(data) as library:
        library.apply(Change(LIST_SCOPE, "setting up", records))
        library.wait_saved()


def test_score_prints_totals_and_stores_nothing(run, data):
    assert run("score", HEARTS, "--limit", "100") == (
        "Ada   63\nBo   101  eliminated\nCy    48\nDee   48\nCy and Dee share the lead.\n"
    )
    assert not data.exists()


def test_score_as_json(run, tmp_path):
    (tmp_path / "open.csv").write_text("Ada,Bo,Cy\n57,60\n40,,\n")
    assert json.loads(run("score", "open.csv", "--json")) == {
        "kind": "sheet",
        "players": [{"name": "Ada", "total": 97}, {"name": "Bo", "total": 60}, {"name": "Cy", "total": None}],
        "rounds": [[57, 60, None], [40, None, None]],
        "leaders": ["Ada"],
    }


@pytest.mark.parametrize(
    ("options", "leaders"), [((), ["Ada"]), (("--lowest",), ["Cy"]), (("--limit", "500"), ["Cy"])]
)
def test_leaders_are_those_of_the_diamond(run, options, leaders):
    assert json.loads(run("score", RUMMY, "--json", *options))["leaders"] == leaders


@pytest.mark.parametrize("name", ["club-night", "house-rules"])
def test_score_gives_a_worked_evenings_figures(run, name):
    expected = json.loads((EXAMPLES / f"{name}.json").read_text(encoding="utf-8"))
    figures = json.loads(run("score", str(EXAMPLES / f"{name}.chouette"), "--json"))
    assert len(figures.pop("payments")) == expected.pop("fewest_payments")
    assert figures == expected


def test_import_numbers_a_name_in_use_and_can_be_undone(run, data):
    assert run("import", RUMMY, "--name", "Rummy") == "Imported Rummy: 5 rounds for Ada, Bo, Cy and Zoë.\n"
    assert run("import", HEARTS, "--name", "rummy", "--limit", "100").startswith("Imported rummy 2:")
    newer, older = json.loads(run("export", "--format", "json"))["rivalries"]
    assert older["games"][0]["rounds"][-1] == [45, None, 12, None]
    assert newer["games"][0]["rounds"][-2:] == [[6, 16, 2, 2], [None] * 4]
    assert newer["games"][0]["finished"] is False
    with Library.open(data) as library:
        library.undo(LIST_SCOPE)
        assert [each.name for each in library.shelf()] == ["Rummy"]


def test_a_backup_restores_byte_for_byte(run):
    for path in RUMMY, CLUB, HEARTS:
        run("import", path)
    run("export", "-o", "All.JSON")
    for _ in range(2):
        run("import", "All.JSON", "--data", "other")
        assert run("export", "--format", "json", "--data", "other") == run("export", "--format", "json")


def test_a_log_survives_export_and_import(run):
    run("import", CLUB)
    run("export", "--format", "chouette", "-o", "out.chouette")
    assert run("score", "out.chouette", "--json") == run("score", CLUB, "--json")


def test_export_gives_the_game_in_progress_or_the_one_asked_for(run, data):
    keep(data, *rummy())
    assert run("export", "RUMMY", "--format", "csv").splitlines()[1:] == ["1,10,20"]
    assert run("export", "Rummy", "--format", "csv", "--game", "1").splitlines()[1:] == [
        "1,57,-55",
        "2,40,95",
    ]


def test_export_passes_over_a_blank_game_in_progress(run, data):
    rivalry, first, _ = rummy()
    keep(data, *sheet.new_game(rivalry, 2, NOW), first)
    assert "Ada won." in run("export", "Rummy", "--format", "text")


def test_games_that_share_a_number_are_told_apart_by_id(run, refused, data):
    rivalry, first, second = rummy()
    keep(data, rivalry, first, second, sheet.set_score(first, 0, 0, 75)._replace(id="other"))
    assert "or other" in refused("export", "--format", "csv", "--game", "1")
    assert "1,75,-55" in run("export", "--format", "csv", "--game", "other")


def test_a_clubs_latest_evening_is_exported_unless_another_is_asked_for(run, data):
    first = club_night()
    keep(data, first, club_night()._replace(lines=first.lines[:7], started=NOW + 1))
    assert "0 rounds" in run("export", "Tuesday club", "--format", "text")
    assert "4 rounds" in run("export", "Tuesday club", "--format", "text", "--game", "1")
    assert len(json.loads(run("export", "Tuesday club", "--format", "json"))["chouettes"]) == 2


def test_while_the_app_runs_export_works_and_import_is_refused(run, refused, data):
    run("import", RUMMY)
    with Library.open(data):
        assert "Zoë" in run("export", "--format", "csv")
        assert "already running" in refused("import", HEARTS)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("import", "bad.csv"), "bad.csv: line 3, column B: under “Bo”, “x” is not a score"),
        (("import", "bad.chouette"), "bad.chouette: line 2:"),
        (("import", "bad.json"), "bad.json: line 1, character 2: the JSON is damaged"),
        (("import", "empty.csv"), "empty.csv: the file is empty"),
        (("import", "missing\n.csv"), "missing .csv: No such file"),
        (("import", "."), "Is a directory"),
        (("import", RUMMY, "--name", " "), "--name takes 1 to 60"),
        (("import", "bad.json", "--name", "x"), "--name is for a sheet"),
        (("import", CLUB, "--lowest"), "are for a .csv sheet"),
        (("score", RUMMY, "--limit", "0"), "A limit is a number from 1"),
        (("score", "bad.json"), "A backup is for import"),
        (("export", "x", "--format", "csv"), "nothing called “x”"),
        (("export",), "Choose a --format"),
    ],
)
def test_bad_input_is_one_line_and_changes_nothing(refused, data, tmp_path, words, message):
    files = {
        "bad.csv": "Ada,Bo\n1,2\n3,x",
        "bad.chouette": "join Ada 1\njion Bo 1",
        "bad.json": "{",
        "empty.csv": "",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert message in refused(*words)
    assert not data.exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--format", "csv"), "Name what to export: “Rummy” or “Tuesday club”"),
        (("Gin", "--format", "json"), "nothing called “Gin”"),
        (("Rummy", "--format", "chouette"), "is a scoresheet"),
        (("Rummy", "--format", "csv", "--game", "3"), "no game “3”"),
        (("Tuesday club", "--format", "csv", "--game", "2"), "has 1 evening"),
        (("--format", "json", "--game", "1"), "holds every game"),
        (("Rummy", "-o", "nowhere/out.csv"), "nowhere/out.csv: No such file"),
        (("--format", "json", "-o", "data/scores-1.db"), "the save itself"),
    ],
)
def test_export_says_what_it_cannot_do(refused, data, words, message):
    keep(data, *rummy(), club_night())
    assert message in refused("export", *words)


def test_a_closed_pipe_or_a_plain_locale_causes_no_traceback():
    command = [sys.executable, "-m", "inkscore", "score", RUMMY]
    plain = subprocess.run(command, capture_output=True, env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert "Zoë  170" in plain.stdout.decode()
    reader, writer = os.pipe()
    os.close(reader)
    closed = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (closed.returncode, closed.stderr) == (0, b"")
    absent = subprocess.run(command, stderr=subprocess.PIPE, preexec_fn=lambda: os.close(1))
    assert (absent.returncode, absent.stderr) == (0, b"")


def test_an_export_that_fails_leaves_the_earlier_file_whole(run, tmp_path):
    run("import", HEARTS)
    backup = tmp_path / "backup.json"
    backup.write_text("yesterday")
    backup.chmod(0o640)
    failed = subprocess.run(
        [sys.executable, "-B", "-m", "inkscore", "export", "-o", backup],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert (failed.returncode, backup.read_text()) == (2, "yesterday")
    assert b"backup.json: File too large" in failed.stderr
    run("export", "-o", "backup.json")
    assert (json.loads(backup.read_text())["version"], backup.stat().st_mode & 0o777) == (1, 0o640)
    assert sorted(each.name for each in tmp_path.iterdir()) == ["backup.json", "data"]


def test_an_import_that_cannot_be_saved_names_the_folder(refused):
    assert f"{RUMMY}: Not saved." in refused("import", HEARTS, "--data", RUMMY)
