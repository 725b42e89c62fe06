import json
import os
import resource
import subprocess
import sys

import pytest

from inkscore.cli.main import main
from inkscore.games.records import LIST_SCOPE, Change
from inkscore.store.store import Store
from tests.exchange.support import HISTORIES, NOW, SPREADSHEETS, club_night, rummy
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
        assert (status, out, err.replace("\n  ", "").count("\n")) == (2, "", 1)
        return err

    return refused


def keep(data, *records):
    with Store.open(data) as store:
        store.apply(Change(LIST_SCOPE, "setting up", records))
        store.wait_saved()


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
    with Store.open(data) as store:
        store.steps.undo(LIST_SCOPE)
        assert [rivalry.name for rivalry in store.shelf()] == ["Rummy"]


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
    rivalry, first, _, *people = rummy()
    keep(data, rivalry._replace(game_id=None), first, *people)
    assert "Ada won." in run("export", "Rummy", "--format", "text")


def test_a_clubs_latest_evening_is_exported_unless_another_is_asked_for(run, data):
    first, *people = club_night()
    keep(data, first, first._replace(id="later", lines=first.lines[:7], started=NOW + 1), *people)
    assert "0 rounds" in run("export", "Tuesday club", "--format", "text")
    assert "4 rounds" in run("export", "Tuesday club", "--format", "text", "--game", "1")
    assert len(json.loads(run("export", "Tuesday club", "--format", "json"))["chouettes"]) == 2


def test_the_tally_and_the_season_are_exported(run, data):
    keep(data, *rummy(), *club_night())
    assert "Ada: won 1 of 1" in run("export", "Rummy", "--tally", "--format", "text")
    assert "Player,Evenings,Points,Money" in run("export", "Tuesday club", "--season", "--format", "csv")


def test_plays_go_out_for_bg_stats_and_come_back(run):
    assert run("import", str(HISTORIES / "bgstats-sample.json")).startswith(
        "Added 6 rivalries and 20 finished games. New here: Ilse, Tomo,"
    )
    run("export", "-o", "all.bgsplay")
    run("import", "all.bgsplay", "--data", "other")
    assert run("people", "--json", "--data", "other") == run("people", "--json")
    for words, plays in (("Low Tide",), 3), (("Low Tide", "--game", "2"), 1):
        assert len(json.loads(run("export", *words, "--format", "bgsplay"))["plays"]) == plays


def test_several_games_are_printed_with_how_they_were_read(run, capsys):
    log = str(SPREADSHEETS / "log-id-and-sitting.csv")
    assert main(["score", log]) == 0
    assert "no dates until you say which.\n  The day is first: --dates dmy\n" in capsys.readouterr().err
    assert run("score", log, "--players", "Ilse, wren", "--dates", "dmy") == (
        "log-id-and-sitting · game 1 · 2021-02-03\nIlse   75\nWren  -10\nIlse won.\n\n"
        "log-id-and-sitting · game 2 · 2021-02-09\nIlse  15\nWren  70\nWren won.\n"
    )
    assert "These rows are left out: “Points”." in run("import", str(SPREADSHEETS / "points-row.csv"))


def test_another_devices_save_is_merged(run, tmp_path):
    keep(tmp_path / "other", *rummy())
    assert run("import", "other/scores-1.db").startswith("Added 1 rivalry and 1 finished game")


def test_while_the_app_runs_export_works_and_import_is_refused(run, refused, data):
    run("import", RUMMY)
    with Store.open(data):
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
        (("import", str(HISTORIES / "bgg-plays-sample.xml"), "--name", "x"), "--name is for a sheet"),
        (("import", CLUB, "--lowest"), "are for a .csv sheet"),
        (("score", RUMMY, "--limit", "0"), "A limit is a number above 0"),
        (("score", "backup.json"), "A backup is for import"),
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
        "backup.json": '{"version": 1, "rivalries": []}',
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
        (("Rummy", "--format", "bgsplay", "--game", "2"), "only a finished game"),
        (("Tuesday club", "--format", "bgsplay"), "Only a finished game"),
        (("Tuesday club", "--format", "csv", "--game", "2"), "has 1 evening"),
        (("--format", "json", "--game", "1"), "holds every game"),
        (("Rummy", "-o", "nowhere/out.csv"), "nowhere/out.csv: No such file"),
        (("--format", "json", "-o", "data/scores-1.db"), "the save itself"),
    ],
)
def test_export_says_what_it_cannot_do(refused, data, words, message):
    keep(data, *rummy(), *club_night())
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
    assert (json.loads(backup.read_text())["version"], backup.stat().st_mode & 0o777) == (3, 0o640)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["backup.json", "data"]


def test_an_import_that_cannot_be_saved_names_the_folder(refused):
    assert f"{RUMMY}: Not saved." in refused("import", HEARTS, "--data", RUMMY)
