"""What a change and a read cost, in things that can be counted."""

import gc
import threading
import tracemalloc

import pytest

from inkscore.games.chouette.session import Session
from inkscore.games.records import LIST_SCOPE, Change
from inkscore.store import codec, disk, history
from inkscore.store.library import Library
from tests.store.saves import create, enter, everything, finish, in_play, on_disk, past_games


def weight(writes):
    return sum(len(field) for row in writes.values() if row for field in row if isinstance(field, bytes))


@pytest.mark.parametrize("row", [0, 500, 999])
def test_a_digit_in_a_long_game_writes_one_part_and_one_step(library, commits, row):
    rummy = create(library, rounds=1000)
    library.wait_saved()
    enter(library, rummy, 5, row=row)
    library.wait_saved()
    assert [table for table, _ in commits[-1]] == ["parts", "steps"]
    assert weight(commits[-1]) < 500


def test_an_action_in_a_long_chouette_writes_one_part_and_one_step(library, commits):
    session = Session("club", "Club", 0, tuple(f"take Player {n}" for n in range(5000)))
    library.apply(Change(LIST_SCOPE, "importing", (session,)))
    library.wait_saved()
    library.apply(Change("club", "Bo's drop", (session._replace(lines=(*session.lines, "drop Bo")),)))
    library.wait_saved()
    assert [table for table, _ in commits[-1]] == ["parts", "steps"]
    assert weight(commits[-1]) < 300


def test_importing_and_deleting_many_games_are_small_steps(library, commits):
    rummy = create(library, finished=500)
    library.apply(Change(LIST_SCOPE, "merging", tuple(past_games(in_play(library, rummy), 500))))
    library.wait_saved()
    library.apply(Change(LIST_SCOPE, "deleting", remove=(library.rivalry(rummy),)))
    library.wait_saved()
    assert [table for table, _ in commits[-1]] == ["records", "steps"]
    with library._backlog as ledger:
        assert ledger.tables.value("SELECT max(length(body)) FROM steps") < 60


def test_a_digit_encodes_and_queries_nothing_before_its_refresh(library, monkeypatch):
    rummy = create(library, rounds=100)
    monkeypatch.setattr(type(library._backlog), "__enter__", None)
    for score in (5, 57):
        enter(library, rummy, score, token="cell")
        assert (library.next_undo(rummy).label, library.next_redo(rummy)) == (str(score), None)
    monkeypatch.undo()


def test_stored_games_are_read_only_when_asked_for(folder, monkeypatch):
    def records_read(finished):
        with Library.open(folder / str(finished)) as library:
            rummy = create(library, finished=finished)
        read = []
        with monkeypatch.context() as patch:
            patch.setattr(codec, "record_from", lambda *parts: read.append(1) or record_from(*parts))
            with Library.open(folder / str(finished)) as library:
                enter(library, rummy, 5)
                assert sum(library.tally(rummy).values()) == finished
                finish(library, rummy, 0, 1)
                assert sum(library.tally(rummy).values()) == finished + 2
                assert library.finished_games(rummy, 0, 5)[1].number == finished
        return len(read)

    record_from = codec.record_from
    assert records_read(10) == records_read(1000)


def test_asking_again_gives_the_same_object(library):
    rummy, hearts = create(library, finished=3), create(library, "Hearts")

    def ask():
        return library.rivalry(rummy), in_play(library, rummy), library.tally(rummy), *library.history(rummy)

    first = ask()
    enter(library, hearts, 5)
    library.undo(hearts)
    library.make_room()
    assert all(one is other for one, other in zip(first, ask(), strict=True))
    assert library.shelf() is library.shelf()


def test_play_goes_on_during_a_slow_commit_and_shares_the_next(folder, commits, monkeypatch):
    with Library.open(folder) as library:
        rummy = create(library, finished=5)
    flushing, flushed, commit = threading.Event(), threading.Event(), disk.Writer.commit

    def slow(writer, writes):
        writer._database.execute("BEGIN EXCLUSIVE")
        flushing.set()
        assert flushed.wait(60)
        writer._database.execute("COMMIT")
        commit(writer, writes)

    monkeypatch.setattr(disk.Writer, "commit", slow)
    commits.clear()
    with Library.open(folder) as library:
        enter(library, rummy, 1)
        library.save()
        assert flushing.wait(60)
        for score in range(2, 9):
            enter(library, rummy, score)
            library.save()
        library.undo(rummy)
        assert len(library.finished_games(rummy, 0, 9)) == 5
        assert library.unsaved and not commits
        flushed.set()
        library.wait_saved()
        assert len(commits) == 2 and not library.unsaved
        assert on_disk(folder) == everything(library)


def test_memory_is_flat(library, monkeypatch):
    monkeypatch.setattr(history, "MAX_STEPS", 50)
    rummy = create(library)

    def held_after(taps):
        for tap in range(taps):
            enter(library, rummy, tap, token=str(tap // 2))
            library.save()
        library.wait_saved()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        early, late = held_after(500), held_after(2000)
    finally:
        tracemalloc.stop()
    assert late - early < 50_000


def test_an_idle_saver_sets_no_timer(library, monkeypatch):
    pauses, wait_for = [], library._saver._signal.wait_for
    monkeypatch.setattr(
        library._saver._signal,
        "wait_for",
        lambda ready, pause: pauses.append(pause) or wait_for(ready, pause),
    )
    create(library)
    library.wait_saved()
    assert set(pauses) == {None}
