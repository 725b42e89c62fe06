import errno
import os
import stat

import pytest

from inkscore.exchange.folder import importable_files, safe_stem, save_new


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Zoë’s Rummy", "Zoë’s Rummy"),
        ("../../etc/passwd", "etc passwd"),
        ('a<b>:"c"\\|?*d.', "a b c d"),
        ("-rf", "rf"),
        ("...", "inkscore"),
        ("CON", "inkscore CON"),
        ("nul.x", "inkscore nul.x"),
        ("Conquest", "Conquest"),
        ("😀" * 60, "😀" * 45),
    ],
)
def test_file_names_are_safe_everywhere(name, stem):
    assert safe_stem(name) == stem


def test_nothing_is_overwritten_whatever_its_letter_case(tmp_path):
    for name, content in ("RUMMY", b"1"), ("rummy", b"2"), ("Rummy", b"3"):
        save_new(tmp_path, name, ".csv", content)
    found = {file.name: file.read_bytes() for file in tmp_path.iterdir()}
    assert found == {"RUMMY.csv": b"1", "rummy (2).csv": b"2", "Rummy (3).csv": b"3"}


def test_a_file_that_could_not_be_finished_is_not_left(tmp_path, monkeypatch):
    def fsync(descriptor):
        if stat.S_ISREG(os.fstat(descriptor).st_mode) and os.fstat(descriptor).st_size:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match="No space"):
        save_new(tmp_path, "a", ".json", b"abc")
    assert not list(tmp_path.iterdir())


def test_only_files_that_can_be_imported_are_listed_newest_first(tmp_path):
    for age, name in enumerate(["b.CSV", "._b.csv", "a.json", "picture.png", "c.chouette"]):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (0, 1000 - age))
    (tmp_path / "folder.csv").mkdir()
    assert [file.name for file in importable_files(tmp_path)] == ["b.CSV", "a.json", "c.chouette"]
    assert importable_files(tmp_path / "missing") == []
