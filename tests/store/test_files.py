import shutil
import sqlite3
from contextlib import closing

import pytest

from inkscore.games.errors import Refused
from inkscore.games.records import LIST_SCOPE
from inkscore.store.errors import AlreadyRunning, NewerSave, NotSaved
from inkscore.store.library import Library
from tests.store.saves import (
    add_bulk,
    create,
    enter,
    everything,
    files,
    in_play,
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
    with Library.open(folder) as library:
        rivalry_id = create(library, finished=3)
        enter(library, rivalry_id, 5)
    return rivalry_id


def edit_with_sqlite(path, *statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(*statement)


def test_opening_makes_no_file_and_the_first_save_makes_both(library, folder):
    assert sizes(folder) == {}
    library.save()
    library.wait_saved()
    assert sizes(folder) == FIRST_PAIR


def test_play_creates_resizes_and_deletes_nothing(folder, rummy):
    changed = folder.stat().st_mtime_ns
    for _ in range(3):
        with Library.open(folder) as library:
            for score in range(20):
                enter(library, rummy, score)
                library.wait_saved()
                assert on_disk(folder) == everything(library)
                assert sizes(folder) == FIRST_PAIR
    assert folder.stat().st_mtime_ns == changed


def test_a_crowded_pair_is_copied_when_asked_and_stays_as_the_backup(library, folder):
    rummy = create(library)
    library.wait_saved()
    assert not library.needs_room
    add_bulk(library, 1_500_000)
    library.wait_saved()
    assert library.needs_room and sizes(folder) == FIRST_PAIR
    backup = files(folder)
    library.make_room()
    enter(library, rummy, 5)
    library.wait_saved()
    assert not library.needs_room
    assert sizes(folder)["scores-2.db"] == 4 << 20
    assert backup.items() <= files(folder).items()
    assert on_disk(folder) == everything(library)


def test_only_one_backup_is_kept(library, folder):
    create(library)
    for _ in range(3):
        library.make_room()
    assert sorted(sizes(folder)) == [
        "scores-3.db",
        "scores-3.db-journal",
        "scores-4.db",
        "scores-4.db-journal",
    ]


def test_an_import_that_does_not_fit_is_saved(folder, rummy):
    with Library.open(folder) as library:
        add_bulk(library, 2_500_000)
        library.wait_saved()
        assert FIRST_PAIR.items() < sizes(folder).items()
        assert on_disk(folder) == everything(library)
        assert library.undo(LIST_SCOPE).label == "importing"


@pytest.mark.parametrize("database", [None, b"", bytes(4096), bytes(512) + b"pages"])
def test_a_pair_that_was_cut_off_in_the_making_is_no_damage(folder, rummy, database):
    (folder / "scores-2.db-journal").write_bytes(bytes(2304 * 1024))
    if database is not None:
        (folder / "scores-2.db").write_bytes(database)
    with Library.open(folder) as library:
        assert (library.opening_notice, open_score(library, rummy)) == (None, 5)
        library.make_room()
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
    "a rivalry spoilt": lambda path: edit_with_sqlite(
        path, "UPDATE records SET head = x'00' WHERE owner = 0"
    ),
    "someone else's": lambda path: edit_with_sqlite(path, "PRAGMA application_id = 7"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_save_is_kept_and_reported(folder, rummy, damage):
    DAMAGE[damage](folder / "scores-1.db")
    damaged = files(folder)
    with pytest.raises(Refused, match=r"scores-1\.db is damaged"):
        Library.read_only(folder)
    with Library.open(folder) as library:
        assert "empty list" in library.opening_notice and "Keep scores-1.db" in library.opening_notice
        assert library.shelf() == ()
        hearts = create(library, "Hearts")
        for _ in range(3):
            library.make_room()
    assert damaged.items() < files(folder).items()
    with Library.open(folder) as library:
        assert (library.opening_notice, library.rivalry(hearts).name) == (None, "Hearts")


def test_play_continues_from_the_backup_in_a_new_pair(folder, rummy):
    with Library.open(folder) as library:
        library.make_room()
        enter(library, rummy, 57)
    DAMAGE["no header"](folder / "scores-2.db")
    before = files(folder)
    with Library.open(folder) as library:
        assert "the backup, scores-1.db" in library.opening_notice
        assert "Keep scores-2.db" in library.opening_notice
        assert open_score(library, rummy) == 5
        enter(library, rummy, 6)
        library.wait_saved()
        assert on_disk(folder) == everything(library)
    assert before.items() < files(folder).items() and numbers(folder) == [1, 2, 3]


def flip_a_bit(folder, query):
    with Library.read_only(folder) as library:
        body = library._ledger.tables.value(query)
    at = (folder / "scores-1.db").read_bytes().index(body) + len(body) // 2
    overwrite(folder / "scores-1.db", at, bytes([body[len(body) // 2] ^ 4]))


def test_a_spoilt_game_is_named_and_set_aside_rather_than_shown_wrong(folder, rummy):
    flip_a_bit(folder, "SELECT items FROM parts ORDER BY key DESC")
    with Library.open(folder) as library:
        assert library.finished_count(rummy) == 3
        with pytest.raises(Refused, match="Game 3 of Rummy is damaged"):
            library.finished_games(rummy, 0, 9)
        assert (library.finished_count(rummy), open_score(library, rummy)) == (2, 5)
    with Library.read_only(folder) as library:
        assert [game.number for game in library.history(rummy)] == [1, 2]


def test_a_spoilt_game_in_progress_gives_way_to_a_blank_sheet(folder, rummy):
    flip_a_bit(folder, "SELECT items FROM parts ORDER BY key LIMIT 1 OFFSET 1")
    with Library.open(folder) as library:
        with pytest.raises(Refused, match="Game 4 of Rummy is damaged"):
            in_play(library, rummy)
        assert (open_score(library, rummy), library.next_undo(rummy)) == (None, None)
        enter(library, rummy, 6)
        library.wait_saved()
        assert on_disk(folder) == everything(library)


def test_undo_goes_as_far_as_a_spoilt_step_and_says_why_it_ends(folder, rummy):
    with Library.open(folder) as library:
        for score in 6, 7:
            enter(library, rummy, score)
    flip_a_bit(folder, "SELECT body FROM steps WHERE scope ORDER BY key LIMIT 1 OFFSET 1")
    with Library.open(folder) as library:
        assert (library.undo(rummy).label, open_score(library, rummy)) == ("7", 6)
        with pytest.raises(Refused, match="Undo ends here: a step is damaged"):
            library.undo(rummy)
        assert (library.next_undo(rummy), open_score(library, rummy)) == (None, 6)
    with Library.open(folder) as library:
        assert library.next_undo(rummy) is None
        assert (library.redo(rummy).label, open_score(library, rummy)) == ("7", 7)
        assert library.next_undo(LIST_SCOPE).label == "creating Rummy"


def test_a_missing_database_is_reported_before_the_backup_stands_in(folder, rummy):
    with Library.open(folder) as library:
        library.make_room()
        enter(library, rummy, 57)
    (folder / "scores-2.db").unlink()
    with pytest.raises(Refused, match=r"scores-2\.db is missing"):
        Library.read_only(folder)
    with Library.open(folder) as library:
        assert "scores-2.db, is missing, so inkscore continues from the backup" in library.opening_notice
        enter(library, rummy, 6)
    with Library.open(folder) as library:
        assert (library.opening_notice, open_score(library, rummy)) == (None, 6)


@pytest.mark.parametrize("opening", [Library.open, Library.read_only])
def test_a_newer_save_is_left_untouched(folder, rummy, opening):
    overwrite(folder / "scores-1.db", 60, (2).to_bytes(4))
    before = files(folder)
    for _ in range(2):
        with pytest.raises(NewerSave, match="Update inkscore"):
            opening(folder)
    assert files(folder) == before


@pytest.mark.parametrize("statement", ["CREATE TABLE mine (x)", "VACUUM"])
def test_a_save_that_another_program_resized_moves_to_a_new_pair(folder, rummy, statement):
    edit_with_sqlite(folder / "scores-1.db", statement)
    before = files(folder)
    with Library.open(folder) as library:
        assert (library.opening_notice, open_score(library, rummy)) == (None, 5)
        enter(library, rummy, 57)
    assert before.items() < files(folder).items() and numbers(folder) == [1, 2]


def test_the_database_alone_is_a_backup_wherever_it_is_put(folder, rummy, tmp_path):
    elsewhere = tmp_path / "100% odd? #name é"
    elsewhere.mkdir()
    shutil.copy(folder / "scores-1.db", elsewhere)
    for name in ("scores-old.db", "scores-7 (copy).db", "._scores-1.db", "scores-007.db"):
        (elsewhere / name).write_text("no save")
    assert on_disk(elsewhere) == on_disk(folder)
    assert len(sizes(elsewhere)) == 5


def test_one_library_writes_at_a_time(library, folder):
    create(library)
    library.wait_saved()
    before = files(folder)
    with pytest.raises(AlreadyRunning, match="already running"):
        Library.open(folder)
    assert on_disk(folder) == everything(library)
    assert files(folder) == before


def test_reading_creates_and_saves_nothing(folder):
    with Library.read_only(folder) as library:
        assert library.shelf() == ()
        create(library)
        with pytest.raises(NotSaved, match="reading only"):
            library.wait_saved()
    assert not folder.exists()
