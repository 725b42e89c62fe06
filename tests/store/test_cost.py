"""What a change and a read cost, in things that can be counted."""

import gc
import threading
import tracemalloc

import pytest

from inkscore.games.chouette.evening import Evening
from inkscore.games.records import LIST_SCOPE, Change
from inkscore.store import undo_log
from inkscore.store.disk import disk
from inkscore.store.record_table import RecordTable
from inkscore.store.store import Store
from tests.store.saves import create, enter, everything, finish, in_play, on_disk, past_games


def weight(writes):
    return sum(len(field) for row in writes.values() if row for field in row if isinstance(field, bytes))


@pytest.mark.parametrize("row", [0, 500, 999])
def test_a_digit_in_a_long_game_writes_its_head_one_part_and_one_step(store, commits, row):
    rummy = create(store, rounds=1000)
    store.wait_saved()
    enter(store, rummy, 5, row=row)
    store.wait_saved()
    assert [table for table, _ in commits[-1]] == ["heads", "parts", "steps"]
    assert weight(commits[-1]) < 900


def test_an_action_in_a_long_chouette_writes_its_head_one_part_and_one_step(store, commits):
    evening = Evening("club", "Club", 0, tuple(f"take Player {n}" for n in range(5000)))
    store.apply(Change(LIST_SCOPE, "importing", (evening,)))
    store.wait_saved()
    store.apply(Change("club", "Bo's drop", (evening._replace(lines=(*evening.lines, "drop Bo")),)))
    store.wait_saved()
    assert [table for table, _ in commits[-1]] == ["heads", "parts", "steps"]
    assert weight(commits[-1]) < 400


def test_importing_and_deleting_many_games_are_small_steps(store, commits):
    rummy = create(store, finished=500)
    store.apply(Change(LIST_SCOPE, "merging", tuple(past_games(in_play(store, rummy), 500))))
    store.wait_saved()
    store.apply(Change(LIST_SCOPE, "deleting", remove=(store.rivalry(rummy),)))
    store.wait_saved()
    assert [table for table, _ in commits[-1]] == ["records", "steps"]
    with store._backlog as table:
        assert table.tables.value("SELECT max(length(body)) FROM steps") < 80


def test_a_digit_encodes_and_queries_nothing_before_its_refresh(store, monkeypatch):
    rummy = create(store, rounds=100)
    tally = store.tally(rummy)
    monkeypatch.setattr(type(store._backlog), "__enter__", None)
    for score in (5, 57):
        enter(store, rummy, score, token="cell")
        assert store.tally(rummy) == tally
        assert (store.steps.next_undo(rummy).label, store.steps.next_redo(rummy)) == (str(score), None)
    monkeypatch.undo()


def test_stored_games_are_read_only_when_asked_for(folder, monkeypatch):
    def records_read(finished):
        with Store.open(folder / str(finished)) as store:
            rummy = create(store, finished=finished)
        read = []
        with monkeypatch.context() as patch:
            patch.setattr(RecordTable, "read", lambda *parts: read.append(1) or original(*parts))
            with Store.open(folder / str(finished)) as store:
                enter(store, rummy, 5)
                assert sum(store.tally(rummy).values()) == finished
                finish(store, rummy, 0, 1)
                assert sum(store.tally(rummy).values()) == finished + 2
                assert store.finished_games(rummy, 0, 5)[1].number == finished
        return len(read)

    original = RecordTable.read
    assert records_read(10) == records_read(1000)


def test_the_first_page_reads_none_of_the_rest_of_the_list(folder, monkeypatch):
    with Store.open(folder) as store:
        ids = [create(store, f"Game {number}") for number in range(30)]
    read, original = [], RecordTable.read
    monkeypatch.setattr(RecordTable, "read", lambda *parts: read.append(parts[1].kind) or original(*parts))
    with Store.open(folder) as store:
        assert (store.shelf_length(), [rivalry.id for rivalry in store.shelf_page(1, 2)]) == (
            30,
            ids[28:26:-1],
        )
        enter(store, ids[0], 5)
        assert read.count("rivalry") == 3
        assert [rivalry.id for rivalry in store.shelf()] == [ids[0], *ids[:0:-1]]


def test_asking_again_gives_the_same_object(store):
    rummy, hearts = create(store, finished=3), create(store, "Hearts")

    def ask():
        return (
            store.rivalry(rummy),
            in_play(store, rummy),
            store.tally(rummy),
            *store.finished_games(rummy, 0, 9),
        )

    first = ask()
    enter(store, hearts, 5)
    store.steps.undo(hearts)
    store.make_room()
    assert all(one is other for one, other in zip(first, ask(), strict=True))
    assert store.shelf() is store.shelf()


def test_play_goes_on_during_a_slow_commit_and_shares_the_next(folder, commits, monkeypatch):
    with Store.open(folder) as store:
        rummy = create(store, finished=5)
    flushing, flushed, commit = threading.Event(), threading.Event(), disk.Writer.commit

    def slow(writer, writes):
        writer._database.execute("BEGIN EXCLUSIVE")
        flushing.set()
        assert flushed.wait(60)
        writer._database.execute("COMMIT")
        commit(writer, writes)

    monkeypatch.setattr(disk.Writer, "commit", slow)
    commits.clear()
    with Store.open(folder) as store:
        enter(store, rummy, 1)
        store.save()
        assert flushing.wait(60)
        for score in range(2, 9):
            enter(store, rummy, score)
            store.save()
        store.steps.undo(rummy)
        assert len(store.finished_games(rummy, 0, 9)) == 5
        assert store.persistence.unsaved and not commits
        flushed.set()
        store.wait_saved()
        assert len(commits) == 2 and not store.persistence.unsaved
        assert on_disk(folder) == everything(store)


@pytest.mark.long
def test_memory_is_flat(store, monkeypatch):
    monkeypatch.setattr(undo_log, "MAX_STEPS", 50)
    rummy = create(store)

    def held_after(taps):
        for tap in range(taps):
            enter(store, rummy, tap, token=str(tap // 2))
            store.save()
        store.wait_saved()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        early, late = held_after(500), held_after(2000)
    finally:
        tracemalloc.stop()
    assert late - early < 50_000


def test_an_idle_saver_sets_no_timer(store, monkeypatch):
    pauses, wait_for = [], store.persistence._signal.wait_for
    monkeypatch.setattr(
        store.persistence._signal,
        "wait_for",
        lambda ready, pause: pauses.append(pause) or wait_for(ready, pause),
    )
    create(store)
    store.wait_saved()
    assert set(pauses) == {None}
