"""Storage that fails in mid-game. test_real_kernel.py repeats the main cases on real file systems."""

import errno
import os
import queue
import shutil
from types import SimpleNamespace

import pytest

from inkscore.games.records import Change, Setting
from inkscore.store.disk import disk, pair
from inkscore.store.errors import NotSaved
from inkscore.store.store import Store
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


def fails(store, reason):
    with pytest.raises(NotSaved, match=reason):
        store.wait_saved()
    assert store.persistence.unsaved and reason in str(store.persistence.problem)


def recovers(store, folder):
    store.wait_saved()
    assert not store.persistence.unsaved and store.persistence.problem is None
    assert on_disk(folder) == everything(store)


@pytest.fixture
def rummy(store):
    rivalry_id = create(store, finished=3)
    store.wait_saved()
    return rivalry_id


def test_vanished_storage_is_retried_until_all_is_saved(folder, tmp_path, quick_retries):
    with Store.open(folder) as store:
        rummy = create(store, finished=3)
    statuses = queue.Queue()
    with Store.open(folder, lambda: statuses.put(store.persistence.problem)) as store:
        enter(store, rummy, 5)
        store.wait_saved()
        folder.rename(tmp_path / "away")
        finish(store, rummy, 0)
        store.save()
        assert str(statuses.get(timeout=60)) == "The storage can't be found."
        enter(store, rummy, 7)
        assert len([*store.history(rummy)]) == 4
        assert not folder.exists()
        (tmp_path / "away").rename(folder)
        assert statuses.get(timeout=60) is None
        assert on_disk(folder) == everything(store)
    assert numbers(folder) == [1]


@pytest.mark.parametrize("lost", ["scores-1.db", "scores-1.db-journal", "*"])
def test_files_deleted_during_play_are_made_again_from_memory(store, folder, rummy, lost):
    for path in folder.glob(lost):
        path.unlink()
    enter(store, rummy, 5)
    recovers(store, folder)


def test_a_save_damaged_during_play_is_kept_and_replaced_from_memory(store, folder, rummy):
    store.make_room()
    (folder / "scores-2.db").write_bytes(b"\x5a" * (2 << 20))
    before = files(folder)
    enter(store, rummy, 5)
    recovers(store, folder)
    assert before.items() < files(folder).items()


def test_storage_that_vanishes_during_a_commit_is_not_taken_for_saved(
    store, folder, rummy, tmp_path, monkeypatch
):
    write = pair.tables.write

    def unplug(database, table, *row):
        write(database, table, *row)
        if table == "steps" and database.in_transaction and folder.exists():
            folder.rename(tmp_path / "away")

    monkeypatch.setattr(pair.tables, "write", unplug)
    enter(store, rummy, 5)
    with pytest.raises(NotSaved):
        store.wait_saved()
    monkeypatch.undo()
    (tmp_path / "away").rename(folder)
    recovers(store, folder)


@pytest.mark.parametrize("lands", [False, True])
def test_a_commit_that_reports_an_error_is_made_good(store, folder, rummy, monkeypatch, lands):
    commit = disk.Writer.commit

    def doubtful(writer, writes):
        if lands:
            commit(writer, writes)
        raise OSError(errno.EIO, os.strerror(errno.EIO))

    monkeypatch.setattr(disk.Writer, "commit", doubtful)
    enter(store, rummy, 5)
    fails(store, "Input/output error")
    store.steps.undo(rummy)
    enter(store, rummy, 6, seat=1)
    monkeypatch.undo()
    recovers(store, folder)
    assert numbers(folder) == [1]


@pytest.mark.parametrize("failing_flush", range(1, 11))
def test_a_new_pair_can_fail_at_any_flush(store, folder, rummy, monkeypatch, failing_flush):
    flushes, flush = [], os.fsync

    def flaky(descriptor):
        flushes.append(descriptor)
        if len(flushes) == failing_flush:
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        flush(descriptor)

    monkeypatch.setattr(os, "fsync", flaky)
    store.make_room()
    assert len(flushes) >= failing_flush
    enter(store, rummy, 5)
    recovers(store, folder)


def test_a_full_disk_matters_only_once_the_pair_is_full(store, folder, rummy, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    add_bulk(store, 1_500_000)
    store.wait_saved()
    for _ in range(5):
        store.make_room()
    assert not store.persistence.needs_room and store.persistence.problem is None
    add_bulk(store, 800_000)
    fails(store, "The storage is full.")
    assert numbers(folder) == [1]
    monkeypatch.undo()
    recovers(store, folder)


def test_a_folder_that_cannot_be_made_opens_in_memory(tmp_path):
    (tmp_path / "card").write_text("a file where a folder should be")
    with Store.open(tmp_path / "card" / "data") as store:
        assert str(store.persistence.problem) == "The storage can't be found."
        create(store)
        fails(store, "can't be found")
        (tmp_path / "card").unlink()
        recovers(store, tmp_path / "card" / "data")


@pytest.mark.parametrize("ending", ["make_room", "close"])
def test_a_save_that_appears_after_the_start_is_taken_in(folder, tmp_path, ending):
    with Store.open(tmp_path / "card") as store:
        rummy = create(store, finished=3)
        enter(store, rummy, 5)
        store.apply(Setting("theme", "dark"))
    before = files(tmp_path / "card")
    folder.write_text("not mounted yet")
    with Store.open(folder) as store:
        hearts = create(store, "Hearts")
        folder.unlink()
        (tmp_path / "card").rename(folder)
        fails(store, "Another save has appeared")
        assert store.persistence.needs_room
        if ending == "make_room":
            store.make_room()
            assert "scores-1.db" in store.take_notice() and not store.persistence.needs_room
            store.make_room()
    with Store.read_only(folder) as saved:
        assert [rivalry.id for rivalry in saved.shelf()] == [rummy, hearts]
        assert (saved.finished_count(rummy), open_score(saved, rummy), saved.setting("theme")) == (
            3,
            5,
            "dark",
        )
    assert before.items() < files(folder).items()


def test_a_save_copied_over_the_open_one_is_not_patched(store, folder, rummy, tmp_path):
    with Store.open(tmp_path / "other") as other:
        hearts = create(other, "Hearts")
        for score in range(3):
            enter(other, hearts, score)
            other.wait_saved()
    shutil.copyfile(tmp_path / "other" / "scores-1.db", folder / "scores-1.db")
    enter(store, rummy, 5)
    fails(store, "Another save has appeared")
    store.make_room()
    recovers(store, folder)
    assert (open_score(store, rummy), open_score(store, hearts)) == (5, 2)


def test_a_save_that_comes_back_newer_brings_its_games(store, folder, rummy, tmp_path):
    folder.rename(tmp_path / "away")
    shutil.copytree(tmp_path / "away", tmp_path / "elsewhere")
    with Store.open(tmp_path / "elsewhere") as other:
        finish(other, rummy, 0)
        enter(other, rummy, 7)
        finish(other, rummy, 1)
        enter(other, rummy, 8)
    (tmp_path / "elsewhere").rename(folder)
    create(store, "Hearts")
    fails(store, "Another save has appeared")
    store.make_room()
    assert "Added 1 finished game and 1 game in progress. Updated 1 finished game." in store.take_notice()
    recovers(store, folder)
    assert (store.finished_count(rummy), open_score(store, rummy), len(store.shelf())) == (5, 8, 2)


def test_a_second_copy_that_took_the_returning_storage_is_waited_for(store, folder, rummy, tmp_path):
    folder.rename(tmp_path / "away")
    enter(store, rummy, 5)
    fails(store, "can't be found")
    with Store.open(tmp_path / "away"):
        (tmp_path / "away").rename(folder)
        fails(store, "already running")
    recovers(store, folder)


def test_a_change_that_cannot_be_encoded_never_passes_for_saved(store, folder, rummy):
    before = on_disk(folder)
    store.apply(Change(rummy, "a bug", (in_play(store, rummy)._replace(number=1 << 70),)))
    for _ in range(2):
        with pytest.raises(NotSaved):
            store.wait_saved()
    assert on_disk(folder) == before


def test_a_failing_listener_does_not_stop_the_saving(store, folder, rummy, capsys):
    enter(store, rummy, 5)
    store.persistence.when_saved(lambda _: 1 / 0)
    enter(store, rummy, 57)
    recovers(store, folder)
    assert "ZeroDivisionError" in capsys.readouterr().err
