"""Storage that fails in mid-game. test_real_kernel.py repeats the main cases on real file systems."""

import errno
import os
import queue
import shutil
from types import SimpleNamespace

import pytest

from inkscore.games.records import Change, Setting
from inkscore.store import disk, pair
from inkscore.store.errors import NotSaved
from inkscore.store.library import Library
from tests.store.saves import (
    add_bulk,
    create,
    enter,
    everything,
    files,
    finish,
    in_play,
    numbers,
    on_disk,
    open_score,
)


def fails(library, reason):
    with pytest.raises(NotSaved, match=reason):
        library.wait_saved()
    assert library.unsaved and reason in library.problem


def recovers(library, folder):
    library.wait_saved()
    assert not library.unsaved and library.problem is None
    assert on_disk(folder) == everything(library)


@pytest.fixture
def rummy(library):
    rivalry_id = create(library, finished=3)
    library.wait_saved()
    return rivalry_id


def test_vanished_storage_is_retried_until_all_is_saved(folder, tmp_path, quick_retries):
    with Library.open(folder) as library:
        rummy = create(library, finished=3)
    statuses = queue.Queue()
    with Library.open(folder, lambda: statuses.put(library.problem)) as library:
        enter(library, rummy, 5)
        library.wait_saved()
        folder.rename(tmp_path / "away")
        finish(library, rummy, 0)
        library.save()
        assert statuses.get(timeout=60) == "The storage can't be found."
        enter(library, rummy, 7)
        assert len([*library.history(rummy)]) == 4
        assert not folder.exists()
        (tmp_path / "away").rename(folder)
        assert statuses.get(timeout=60) is None
        assert on_disk(folder) == everything(library)
    assert numbers(folder) == [1]


@pytest.mark.parametrize("lost", ["scores-1.db", "scores-1.db-journal", "*"])
def test_files_deleted_during_play_are_made_again_from_memory(library, folder, rummy, lost):
    for path in folder.glob(lost):
        path.unlink()
    enter(library, rummy, 5)
    recovers(library, folder)


def test_a_save_damaged_during_play_is_kept_and_replaced_from_memory(library, folder, rummy):
    library.make_room()
    (folder / "scores-2.db").write_bytes(b"\x5a" * (2 << 20))
    before = files(folder)
    enter(library, rummy, 5)
    recovers(library, folder)
    assert before.items() < files(folder).items()


def test_storage_that_vanishes_during_a_commit_is_not_taken_for_saved(
    library, folder, rummy, tmp_path, monkeypatch
):
    write = pair.tables.write

    def unplug(database, table, *row):
        write(database, table, *row)
        if table == "steps" and database.in_transaction and folder.exists():
            folder.rename(tmp_path / "away")

    monkeypatch.setattr(pair.tables, "write", unplug)
    enter(library, rummy, 5)
    with pytest.raises(NotSaved):
        library.wait_saved()
    monkeypatch.undo()
    (tmp_path / "away").rename(folder)
    recovers(library, folder)


@pytest.mark.parametrize("lands", [False, True])
def test_a_commit_that_reports_an_error_is_made_good(library, folder, rummy, monkeypatch, lands):
    commit = disk.Writer.commit

    def doubtful(writer, writes):
        if lands:
            commit(writer, writes)
        raise OSError(errno.EIO, os.strerror(errno.EIO))

    monkeypatch.setattr(disk.Writer, "commit", doubtful)
    enter(library, rummy, 5)
    fails(library, "Input/output error")
    library.undo(rummy)
    enter(library, rummy, 6, seat=1)
    monkeypatch.undo()
    recovers(library, folder)
    assert numbers(folder) == [1]


@pytest.mark.parametrize("failing_flush", range(1, 11))
def test_a_new_pair_can_fail_at_any_flush(library, folder, rummy, monkeypatch, failing_flush):
    flushes, flush = [], pair.flush

    def flaky(descriptor):
        flushes.append(descriptor)
        if len(flushes) == failing_flush:
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        flush(descriptor)

    monkeypatch.setattr(pair, "flush", flaky)
    library.make_room()
    assert len(flushes) >= failing_flush
    enter(library, rummy, 5)
    recovers(library, folder)


def test_a_full_disk_matters_only_once_the_pair_is_full(library, folder, rummy, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    add_bulk(library, 1_500_000)
    library.wait_saved()
    for _ in range(5):
        library.make_room()
    assert not library.needs_room and library.problem is None
    add_bulk(library, 800_000)
    fails(library, "The storage is full.")
    assert numbers(folder) == [1]
    monkeypatch.undo()
    recovers(library, folder)


def test_a_folder_that_cannot_be_made_opens_in_memory(tmp_path):
    (tmp_path / "card").write_text("a file where a folder should be")
    with Library.open(tmp_path / "card" / "data") as library:
        assert library.problem == "The storage can't be found."
        create(library)
        fails(library, "can't be found")
        (tmp_path / "card").unlink()
        recovers(library, tmp_path / "card" / "data")


@pytest.mark.parametrize("ending", ["make_room", "close"])
def test_a_save_that_appears_after_the_start_is_taken_in(folder, tmp_path, ending):
    with Library.open(tmp_path / "card") as library:
        rummy = create(library, finished=3)
        enter(library, rummy, 5)
        library.apply(Setting("theme", "dark"))
    before = files(tmp_path / "card")
    folder.write_text("not mounted yet")
    with Library.open(folder) as library:
        hearts = create(library, "Hearts")
        folder.unlink()
        (tmp_path / "card").rename(folder)
        fails(library, "Another save has appeared")
        assert library.needs_room
        if ending == "make_room":
            library.make_room()
            assert "scores-1.db" in library.opening_notice and not library.needs_room
            library.make_room()
    with Library.read_only(folder) as saved:
        assert [each.id for each in saved.shelf()] == [rummy, hearts]
        assert (saved.finished_count(rummy), open_score(saved, rummy), saved.setting("theme")) == (
            3,
            5,
            "dark",
        )
    assert before.items() < files(folder).items()


def test_a_save_copied_over_the_open_one_is_not_patched(library, folder, rummy, tmp_path):
    with Library.open(tmp_path / "other") as other:
        hearts = create(other, "Hearts")
        for score in range(3):
            enter(other, hearts, score)
            other.wait_saved()
    shutil.copyfile(tmp_path / "other" / "scores-1.db", folder / "scores-1.db")
    enter(library, rummy, 5)
    fails(library, "Another save has appeared")
    library.make_room()
    recovers(library, folder)
    assert (open_score(library, rummy), open_score(library, hearts)) == (5, 2)


def test_a_second_copy_that_took_the_returning_storage_is_waited_for(library, folder, rummy, tmp_path):
    folder.rename(tmp_path / "away")
    enter(library, rummy, 5)
    fails(library, "can't be found")
    with Library.open(tmp_path / "away"):
        (tmp_path / "away").rename(folder)
        fails(library, "already running")
    recovers(library, folder)


def test_a_change_that_cannot_be_encoded_never_passes_for_saved(library, folder, rummy):
    before = on_disk(folder)
    library.apply(Change(rummy, "a bug", (in_play(library, rummy)._replace(number=1 << 70),)))
    for _ in range(2):
        with pytest.raises(NotSaved):
            library.wait_saved()
    assert on_disk(folder) == before


def test_a_failing_listener_does_not_stop_the_saving(library, folder, rummy, capsys):
    enter(library, rummy, 5)
    library.when_saved(lambda _: 1 / 0)
    enter(library, rummy, 57)
    recovers(library, folder)
    assert "ZeroDivisionError" in capsys.readouterr().err
