"""Exports, the doctor's report and settings.ini are written whole or not at all."""

import errno
import os
import resource
import signal
import stat
import subprocess
import sys

import pytest

from inkscore.cli.main import main
from inkscore.doctor.report import FILE_NAME, save_report
from inkscore.drivers.errors import DeviceError
from inkscore.drivers.settings import DeviceSettings, read_settings, save_touch
from inkscore.drivers.storage import write_whole
from inkscore.drivers.transform import STRAIGHT
from tests.support.system import ROOT


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.fixture
def full_disk(monkeypatch):
    def fsync(descriptor):
        if stat.S_ISREG(os.fstat(descriptor).st_mode) and os.fstat(descriptor).st_size:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)


def test_flushes_come_in_the_order_that_is_safe_on_fat(tmp_path, monkeypatch):
    target, flushes = tmp_path / "a.csv", []
    target.write_bytes(b"old")

    def fsync(descriptor):
        kind = "folder" if stat.S_ISDIR(os.fstat(descriptor).st_mode) else "file"
        flushes.append((kind, sorted(contents(tmp_path).values())))

    monkeypatch.setattr(os, "fsync", fsync)
    write_whole(target, b"new")
    empty, filled, renamed = [b"", b"old"], [b"new", b"old"], [b"new"]
    assert flushes == [
        *(("file", empty), ("folder", empty), ("folder", filled), ("file", filled)),
        *(("folder", renamed), ("file", renamed), ("folder", renamed)),
    ]


def test_a_replaced_file_keeps_its_mode_and_a_link_stays_a_link(tmp_path):
    target, link = tmp_path / "a.csv", tmp_path / "link.csv"
    target.touch(0o600)
    link.symlink_to(target)
    write_whole(link, b"new")
    assert (link.is_symlink(), target.read_bytes(), stat.S_IMODE(target.stat().st_mode)) == (
        True,
        b"new",
        0o600,
    )


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_whole(pipe, b"new")
        assert reader.read() == b"new" and pipe.is_fifo()


def test_a_dash_stands_for_standard_output(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    assert main(["import", str(ROOT / "tests/examples/hearts.csv"), "--data", "data"]) == 0
    capfd.readouterr()
    assert main(["export", "--format", "json", "-o", "-", "--data", "data"]) == 0
    assert capfd.readouterr().out.startswith('{"version"') and os.listdir() == ["data"]


def test_an_export_to_a_new_file_that_is_cut_short_leaves_nothing(tmp_path):
    def room_for_forty_bytes():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40))

    data, out = ["--data", str(tmp_path / "data")], tmp_path / "out"
    out.mkdir()
    assert main(["import", str(ROOT / "tests/examples/hearts.csv"), *data]) == 0
    command = [sys.executable, "-B", "-m", "inkscore", "export", "-o", str(out / "new.csv"), *data]
    done = subprocess.run(command, preexec_fn=room_for_forty_bytes, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, "too large" in done.stderr, contents(out)) == (2, True, {})


def test_a_report_that_cannot_be_finished_leaves_the_last_one(tmp_path, full_disk):
    (tmp_path / FILE_NAME).write_bytes(b"the last one")
    assert "not saved" in str(save_report(tmp_path, "the next one"))
    assert contents(tmp_path) == {FILE_NAME: b"the last one"}


def test_settings_that_cannot_be_finished_leave_the_owner_s(tmp_path, full_disk):
    (tmp_path / "settings.ini").write_bytes(b"dpi = 200\n")
    with pytest.raises(DeviceError, match="No space"):
        save_touch(tmp_path, STRAIGHT)
    assert contents(tmp_path) == {"settings.ini": b"dpi = 200\n"}


@pytest.mark.parametrize("zeros", [1, 3, 13, 512, 4096])
@pytest.mark.parametrize(
    ("start", "settings"),
    [(b"", DeviceSettings()), (b"rotation = 90\r\nghost_budget = 1", DeviceSettings(rotation=90))],
)
def test_zeros_in_settings_do_not_stop_the_app(tmp_path, zeros, start, settings):
    (tmp_path / "settings.ini").write_bytes(start + bytes(zeros))
    assert read_settings(tmp_path) == settings
    assert main(["run", "--check", "--device", "simulator", "--data", str(tmp_path)]) == 0
