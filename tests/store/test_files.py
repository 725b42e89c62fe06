import shutil
import sqlite3
from contextlib import closing

import pytest

from inkscore.games.errors import Refused
from inkscore.games.records import LIST_SCOPE
from inkscore.store.errors import AlreadyRunning, NewerSave, NotSaved
from inkscore.store.store import Store
from inkscore.store.tables import FORMAT
from tests.store.saves import (
    add_bulk,
    create,
    enter,
    everything,
    files,
    numbers,
    on_disk,
    open_score,
    overwrite,
    sizes,
)

FIRST_PAIR = {"scores-1.db": 2048 * 1024, "scores-1.db-journal": 2304 * 1024}


@pytest.fixture
def rummy(folder):
    """The id of a rivalry in a closed save, with a 5 in its first cell."""
    with Store.open(folder) as store:
        rivalry_id = create(store, finished=3)
        enter(store, rivalry_id, 5)
    return rivalry_id


def edit_with_sqlite(path, *statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(*statement)


def test_opening_makes_no_file_and_the_first_save_makes_both(store, folder):
    assert sizes(folder) == {}
    store.save()
    store.wait_saved()
    assert sizes(folder) == FIRST_PAIR


def test_play_creates_resizes_and_deletes_nothing(folder, rummy):
    changed = folder.stat().st_mtime_ns
    for _ in range(3):
        with Store.open(folder) as store:
            for score in range(20):
                enter(store, rummy, score)
                store.wait_saved()
                assert on_disk(folder) == everything(store)
                assert sizes(folder) == FIRST_PAIR
    assert folder.stat().st_mtime_ns == changed


def test_a_crowded_pair_is_copied_when_asked_and_stays_as_the_backup(store, folder):
    rummy = create(store)
    store.wait_saved()
    assert not store.persistence.needs_room
    add_bulk(store, 1_500_000)
    store.wait_saved()
    assert store.persistence.needs_room and sizes(folder) == FIRST_PAIR
    backup = files(folder)
    store.make_room()
    enter(store, rummy, 5)
    store.wait_saved()
    assert not store.persistence.needs_room
    assert sizes(folder)["scores-2.db"] == 4 << 20
    assert backup.items() <= files(folder).items()
    assert on_disk(folder) == everything(store)


def test_only_one_backup_is_kept(store, folder):
    create(store)
    for _ in range(3):
        store.make_room()
    assert sorted(sizes(folder)) == [
        "scores-3.db",
        "scores-3.db-journal",
        "scores-4.db",
        "scores-4.db-journal",
    ]


def test_an_import_that_does_not_fit_is_saved(folder, rummy):
    with Store.open(folder) as store:
        add_bulk(store, 2_500_000)
        store.wait_saved()
        assert FIRST_PAIR.items() < sizes(folder).items()
        assert on_disk(folder) == everything(store)
        assert store.steps.undo(LIST_SCOPE).label == "importing"


@pytest.mark.parametrize("database", [None, b"", bytes(4096), bytes(512) + b"pages"])
def test_a_pair_that_was_cut_off_in_the_making_is_no_damage(folder, rummy, database):
    (folder / "scores-2.db-journal").write_bytes(bytes(2304 * 1024))
    if database is not None:
        (folder / "scores-2.db").write_bytes(database)
    with Store.open(folder) as store:
        assert (store.take_notice(), open_score(store, rummy)) == (None, 5)
        store.make_room()
    assert sizes(folder)["scores-2.db"] == 2 << 20


DAMAGE = {
    "emptied": lambda path: path.write_bytes(b""),
    "zeroed": lambda path: path.write_bytes(bytes(2 << 20)),
    "text": lambda path: path.write_text("not a database"),
    "no header": lambda path: overwrite(path, 0, bytes(512)),
    "no schema": lambda path: overwrite(path, 100, b"\xff" * 3996),
    "a page of noise": lambda path: overwrite(path, 5 * 4096, b"\x5a" * 4096),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:10_000]),
    "a table dropped": lambda path: edit_with_sqlite(path, "DROP TABLE parts"),
    "someone else's": lambda path: edit_with_sqlite(path, "PRAGMA application_id = 7"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_save_is_kept_and_reported(folder, rummy, damage):
    DAMAGE[damage](folder / "scores-1.db")
    damaged = files(folder)
    with pytest.raises(Refused, match=r"scores-1\.db is damaged"):
        Store.read_only(folder)
    with Store.open(folder) as store:
        notice = store.take_notice()
        assert "empty list" in notice and "Keep scores-1.db" in notice
        assert store.shelf() == ()
        hearts = create(store, "Hearts")
        for _ in range(3):
            store.make_room()
    assert damaged.items() < files(folder).items()
    with Store.open(folder) as store:
        assert (store.take_notice(), store.rivalry(hearts).name) == (None, "Hearts")


def test_play_continues_from_the_backup_in_a_new_pair(folder, rummy):
    with Store.open(folder) as store:
        store.make_room()
        enter(store, rummy, 57)
    DAMAGE["no header"](folder / "scores-2.db")
    before = files(folder)
    with Store.open(folder) as store:
        notice = store.take_notice()
        assert "the backup, scores-1.db" in notice and "Keep scores-2.db" in notice
        assert open_score(store, rummy) == 5
        enter(store, rummy, 6)
        store.wait_saved()
        assert on_disk(folder) == everything(store)
    assert before.items() < files(folder).items() and numbers(folder) == [1, 2, 3]


def test_a_missing_database_is_reported_before_the_backup_stands_in(folder, rummy):
    with Store.open(folder) as store:
        store.make_room()
        enter(store, rummy, 57)
    (folder / "scores-2.db").unlink()
    with pytest.raises(Refused, match=r"scores-2\.db is missing"):
        Store.read_only(folder)
    with Store.open(folder) as store:
        assert "scores-2.db, is missing, so inkscore continues from the backup" in store.take_notice()
        enter(store, rummy, 6)
    with Store.open(folder) as store:
        assert (store.take_notice(), open_score(store, rummy)) == (None, 6)


@pytest.mark.parametrize("opening", [Store.open, Store.read_only])
def test_a_newer_save_is_left_untouched(folder, rummy, opening):
    overwrite(folder / "scores-1.db", 60, (FORMAT + 1).to_bytes(4))
    before = files(folder)
    for _ in range(2):
        with pytest.raises(NewerSave, match="Update inkscore"):
            opening(folder)
    assert files(folder) == before


@pytest.mark.parametrize("statement", ["CREATE TABLE mine (x)", "VACUUM"])
def test_a_save_that_another_program_resized_moves_to_a_new_pair(folder, rummy, statement):
    edit_with_sqlite(folder / "scores-1.db", statement)
    before = files(folder)
    with Store.open(folder) as store:
        assert (store.take_notice(), open_score(store, rummy)) == (None, 5)
        enter(store, rummy, 57)
    assert before.items() < files(folder).items() and numbers(folder) == [1, 2]


def test_the_database_alone_is_a_backup_wherever_it_is_put(folder, rummy, tmp_path):
    elsewhere = tmp_path / "100% odd? #name é"
    elsewhere.mkdir()
    shutil.copy(folder / "scores-1.db", elsewhere)
    for name in ("scores-old.db", "scores-7 (copy).db", "._scores-1.db", "scores-007.db"):
        (elsewhere / name).write_text("no save")
    assert on_disk(elsewhere) == on_disk(folder)
    assert len(sizes(elsewhere)) == 5


def test_one_store_writes_at_a_time(store, folder):
    create(store)
    store.wait_saved()
    before = files(folder)
    with pytest.raises(AlreadyRunning, match="already running"):
        Store.open(folder)
    assert on_disk(folder) == everything(store)
    assert files(folder) == before


def test_reading_creates_and_saves_nothing(folder):
    with Store.read_only(folder) as store:
        assert store.shelf() == ()
        create(store)
        with pytest.raises(NotSaved, match="reading only"):
            store.wait_saved()
    assert not folder.exists()
