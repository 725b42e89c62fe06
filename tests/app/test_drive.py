"""`inkscore drive` as a process, and what it promises about the disk."""

import contextlib
import json
import subprocess
import sys
import time
from random import Random

import pytest
from PIL import Image

from inkscore.cli.main import main
from tests.sheet.games import sheet
from tests.support.mangling import mangled_text
from tests.support.player import playing
from tests.support.system import EXAMPLES


def inkscore(folder, *words, **options):
    command = [sys.executable, "-m", "inkscore", *map(str, words), "--data", str(folder)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


class Drive:
    def __init__(self, process):
        self.process = process

    def send(self, line):
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def __call__(self, line):
        self.send(line)
        return json.loads(self.process.stdout.readline())


@contextlib.contextmanager
def driving(folder):
    command = [sys.executable, "-m", "inkscore", "drive", "--panel", "600x800@167", "--data", str(folder)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Drive(process)
        finally:
            process.kill()


@pytest.fixture
def folder(tmp_path):
    assert main(["import", str(EXAMPLES / "rummy.csv"), "--data", str(tmp_path / "data")]) == 0
    return tmp_path / "data"


def rounds(folder):
    return json.loads(inkscore(folder, "export", "--format", "json").stdout)["rivalries"][0]["games"][0][
        "rounds"
    ]


def test_every_command_has_one_reply_and_an_error_does_not_end_the_run(folder, tmp_path):
    good = [
        "tap rivalry:1",
        "tap cell:5:4",
        "type -12",
        "wait 2.5",
        "swipe down",
        "tap 300 400",
        "pen 300,20  301,21",
        "key escape",
    ]
    bad = [
        "dance",
        "tap nothing",
        "tap 9999 1",
        "pen",
        "pen 3,4 5",
        "pen 3,4 9999,1",
        "wait soon",
        "wait nan",
        "wait -1",
        "swipe around",
        "type",
        "shot /",
    ]
    lines = [*bad, *good, f"shot {tmp_path}/a b.png", f"repaint {tmp_path}/b.png", "", "look"]
    done = inkscore(folder, "drive", input="\ufeff" + "\r\n".join(lines))
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, done.stderr) == (0, "")
    assert [set(reply) for reply in replies[:-1]] == [{"error"}] * len(bad) + [{"updates", "ms"}] * len(
        good
    ) + [set()] * 2
    assert (replies[-1]["screen"], replies[-1]["size"]) == ("rivalries", [1404, 1872])
    assert set(replies[-1]["controls"][0]) == {"id", "label", "box", "enabled"}
    assert Image.open(tmp_path / "a b.png").tobytes() == Image.open(tmp_path / "b.png").tobytes()
    assert rounds(folder)[4] == [45, None, 12, -12]


def test_quit_ends_the_run_although_the_input_is_open(folder):
    with driving(folder) as drive:
        assert "updates" in drive("tap quit")
        assert drive.process.wait(60) == 0


@pytest.mark.long
def test_a_kill_at_any_moment_loses_no_acknowledged_digit(folder):
    dice = Random(1)
    for _ in range(6):
        figure = str(dice.randrange(100_000, 999_999))
        acknowledged = dice.randrange(1, 6)
        with driving(folder) as drive:
            drive("tap rivalry:1")
            drive("tap cell:5:2")
            for digit in figure[:acknowledged]:
                assert "updates" in drive(f"tap key:{digit}")
            drive.send(f"tap key:{figure[acknowledged]}")
            time.sleep(dice.random() * 0.004)
        assert str(rounds(folder)[4][1]) in (figure[:acknowledged], figure[: acknowledged + 1])


@pytest.mark.long
def test_a_second_copy_changes_nothing_and_export_works_meanwhile(folder):
    with driving(folder) as drive:
        drive("tap rivalry:1")
        drive("type 7")
        for words in (["drive"], ["import", EXAMPLES / "hearts.csv"]):
            second = inkscore(folder, *words, input="")
            assert (second.returncode, "already running" in second.stderr) == (2, True)
        assert rounds(folder)[4][1] == 7


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["drive", "--panel", "300x400@300"], "too small"),
        (["drive", "--panel", "etch-a-sketch"], "etch-a-sketch"),
        (["drive", "--listen", "8080"], "HOST:PORT"),
        (["run", "--scoreboard", "inkplate-99:/dev/null"], "inkplate-99"),
        (["juggle"], "juggle"),
    ],
)
def test_a_bad_option_is_one_line_and_changes_nothing(tmp_path, words, cause):
    done = inkscore(tmp_path / "data", *words, input="")
    assert (done.returncode, done.stderr.count("\n"), cause in done.stderr) == (2, 1, True)
    assert not (tmp_path / "data").exists()


def test_a_tilde_that_the_shell_left_alone_is_the_home_folder(tmp_path):
    inkscore("~/scores", "import", EXAMPLES / "rummy.csv", cwd=tmp_path, env={"HOME": str(tmp_path / "home")})
    assert [path.name for path in tmp_path.iterdir()] == ["home"]


def test_the_demo_with_no_display_plays_a_round_and_keeps_nothing(tmp_path):
    done = inkscore(tmp_path / "data", "--demo", cwd=tmp_path, env={})
    assert done.returncode == 0, done.stderr
    assert [line.split() for line in done.stdout.splitlines()[1:5]] == [
        *(["Ada", "277"], ["Bo", "155"], ["Cy", "112"], ["Dee", "165"])
    ]
    assert [path.name for path in tmp_path.iterdir()] == ["inkscore-demo.png"]


def test_a_mangled_command_is_carried_out_or_gets_an_error(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    chance, accepted = Random(0), 0
    commands = (
        "look",
        "tap key:7",
        "tap 300 400",
        "swipe up",
        "pen 300,400 302,420",
        "type 12",
        "key tab",
        "wait 2",
    )
    with playing(tmp_path, records=sheet([(1, 2, 3, 4)] * 3)) as player:
        player.tap("rivalry:1")
        assert not any("error" in player.script.reply_to(line) for line in commands)
        for _ in range(1000):
            line = mangled_text(chance.choice((*commands, "shot page.png")), chance)
            reply = json.loads(json.dumps(player.script.reply_to(line)))
            assert len(reply.get("error", "").splitlines()) <= 1, line
            accepted += "error" not in reply
        assert player.glass_is_fresh()
    assert 20 < accepted < 900
