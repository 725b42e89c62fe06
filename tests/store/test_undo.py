import pytest

from inkscore.games.errors import Refused
from inkscore.games.people import Person, side_of
from inkscore.games.records import LIST_SCOPE, PEOPLE_SCOPE, Change, Place, Setting, Step
from inkscore.games.sheet import moves as sheet
from inkscore.games.sheet.model import Spot
from inkscore.store import undo_log
from inkscore.store.store import Store
from tests.store.saves import create, enter, everything, finish, in_play, on_disk, open_score, past_games


def stored(store, table):
    with store._backlog as records:
        return records.tables.value(f"SELECT count(*) FROM {table}")


def delete(store, rivalry_id):
    store.apply(Change(LIST_SCOPE, "deleting", remove=(store.rivalry(rivalry_id),)))


def test_a_figure_is_one_step_and_survives_a_restart(folder):
    with Store.open(folder) as store:
        rummy = create(store)
        enter(store, rummy, 5, token="cell")
        enter(store, rummy, 57, token="cell")
    with Store.open(folder) as store:
        assert store.steps.undo(rummy) == Step("57", Place(in_play(store, rummy).id, Spot(0, 0)))
        assert open_score(store, rummy) is None
        assert store.steps.undo(rummy) is None
    with Store.open(folder) as store:
        assert store.steps.redo(rummy).label == "57"
        assert open_score(store, rummy) == 57


def test_a_step_that_comes_to_nothing_vanishes(store):
    rummy = create(store)
    enter(store, rummy, 9, seat=1)
    for score in (5, None):
        enter(store, rummy, score, token="cell")
    assert store.steps.next_undo(rummy).label == "9"
    enter(store, rummy, 4, token="cell")
    assert [store.steps.undo(rummy).label, store.steps.undo(rummy).label] == ["4", "9"]


def test_a_change_of_nothing_keeps_redo(store):
    rummy = create(store)
    enter(store, rummy, 5)
    store.steps.undo(rummy)
    enter(store, rummy, None)
    assert store.steps.next_redo(rummy).label == "5"


def test_a_token_joins_neither_across_undo_nor_across_a_restart(folder):
    with Store.open(folder) as store:
        rummy = create(store)
        enter(store, rummy, 1, token="cell")
        store.steps.undo(rummy)
        store.steps.redo(rummy)
        enter(store, rummy, 12, token="cell")
    with Store.open(folder) as store:
        enter(store, rummy, 123, token="cell")
        assert [store.steps.undo(rummy).label for _ in range(3)] == ["123", "12", "1"]


def test_a_round_and_the_ending_that_it_causes_are_one_step(store):
    rummy = create(store)
    enter(store, rummy, 101)
    before = store.rivalry(rummy), in_play(store, rummy).rows
    store.apply(Change(rummy, "round 1", (sheet.finalize(in_play(store, rummy)),), token="round"))
    finish(store, rummy, 1, token="round")
    store.steps.undo(rummy)
    assert (store.rivalry(rummy), in_play(store, rummy).rows) == before
    assert (store.tally(rummy), store.finished_count(rummy)) == ({}, 0)


def test_undo_keeps_to_its_scope(store):
    rummy, hearts = create(store), create(store, "Hearts")
    enter(store, rummy, 5)
    enter(store, hearts, 7)
    store.steps.undo(rummy)
    assert (open_score(store, rummy), open_score(store, hearts)) == (None, 7)


def test_redoing_a_creation_brings_back_all_that_was_played_since(folder):
    with Store.open(folder) as store:
        rummy = create(store)
        assert not store.steps.next_turn(LIST_SCOPE, forward=False).hides_later_work
        enter(store, rummy, 5)
        done = finish(store, rummy, 0)
        before = everything(store)
        assert store.steps.next_turn(LIST_SCOPE, forward=False).hides_later_work
        store.steps.undo(LIST_SCOPE)
        assert not (store.shelf() or store.has(rummy) or store.has(done.id))
    with Store.open(folder) as store:
        store.steps.redo(LIST_SCOPE)
        assert everything(store) == before


def test_redoing_a_deletion_warns_of_play_since_it_was_undone(store):
    rummy = create(store)
    enter(store, rummy, 5)
    delete(store, rummy)
    store.steps.undo(LIST_SCOPE)
    assert not store.steps.next_turn(LIST_SCOPE, forward=True).hides_later_work
    enter(store, rummy, 6)
    assert store.steps.next_turn(LIST_SCOPE, forward=True).hides_later_work


def test_undoing_a_merge_warns_only_if_its_own_games_were_corrected(store):
    rummy = create(store)
    [merged] = past_games(in_play(store, rummy), 1)
    store.apply(Change(LIST_SCOPE, "merging", (merged,)))
    enter(store, rummy, 5)
    assert not store.steps.next_turn(LIST_SCOPE, forward=False).hides_later_work
    store.apply(Change(rummy, "a note", (merged._replace(note="close"),)))
    assert store.steps.next_turn(LIST_SCOPE, forward=False).hides_later_work
    store.steps.undo(LIST_SCOPE)
    assert store.finished_count(rummy) == 0


def test_a_deleted_rivalry_can_be_imported_again_and_both_undone(store):
    rummy = create(store)
    backup = store.rivalry(rummy), in_play(store, rummy)
    enter(store, rummy, 5)
    delete(store, rummy)
    store.apply(Change(LIST_SCOPE, "importing", backup))
    assert (open_score(store, rummy), store.steps.next_undo(rummy)) == (None, None)
    store.steps.undo(LIST_SCOPE)
    store.steps.undo(LIST_SCOPE)
    assert (open_score(store, rummy), store.steps.next_undo(rummy).label) == (5, "5")


def test_undo_never_doubles_a_game_that_an_import_brought_back(store):
    rummy = create(store, finished=1)
    [game] = store.history(rummy)
    store.apply(Change(rummy, "deleting game 1", remove=(game,)))
    store.apply(Change(LIST_SCOPE, "importing", (game,)))
    with pytest.raises(Refused, match="here already"):
        store.steps.undo(rummy)
    store.steps.undo(LIST_SCOPE)
    store.steps.undo(rummy)
    assert [*store.history(rummy)] == [game]


def test_undoing_an_import_never_leaves_a_rivalry_without_its_sheet(store):
    rummy = create(store)
    [merged] = past_games(in_play(store, rummy), 1)
    store.apply(Change(LIST_SCOPE, "merging", (merged,)))
    rivalry = store.rivalry(rummy)._replace(game_id=merged.id)
    store.apply(Change(rummy, "resuming", (rivalry, sheet.resume(merged))))
    with pytest.raises(Refused, match="in progress"):
        store.steps.undo(LIST_SCOPE)


def test_the_last_thousand_steps_are_kept_over_all_scopes(store, folder):
    rummy, hearts = create(store), create(store, "Hearts")
    for score in range(600):
        enter(store, rummy, score)
        enter(store, hearts, score)
    assert store.steps.next_undo(LIST_SCOPE) is None
    assert len([*iter(lambda: store.steps.undo(rummy), None)]) == 500
    assert open_score(store, rummy) == 99
    store.wait_saved()
    assert on_disk(folder) == everything(store)


def test_what_no_step_can_bring_back_leaves_the_save(store, monkeypatch):
    monkeypatch.setattr(undo_log, "MAX_STEPS", 3)
    rummy = create(store)
    delete(store, create(store, "Deleted", finished=20))
    create(store, "Undone", finished=20)
    store.steps.undo(LIST_SCOPE)
    assert stored(store, "records") == 3 + 46
    for score in range(3):
        enter(store, rummy, score)
    assert [stored(store, table) for table in ("records", "heads", "parts")] == [3 + 2, 3 + 2, 1]


def test_a_setting_is_saved_and_is_no_step(folder):
    with Store.open(folder) as store:
        for change in (Setting("theme", {"dark": (1, True)}), Setting("gone", 1), Setting("gone", None)):
            store.apply(change)
        assert store.setting("theme") == {"dark": [1, True]}
        assert store.steps.next_undo(LIST_SCOPE) is None
    with Store.open(folder) as store:
        assert (store.setting("theme"), store.setting("gone")) == ({"dark": [1, True]}, None)


def test_a_change_that_is_refused_does_nothing(store):
    rummy = create(store)
    before, game = everything(store), in_play(store, rummy)
    stray = game._replace(id="stray", rivalry_id="unknown")
    with pytest.raises(Refused, match="no longer here"):
        store.apply(Change(rummy, "two games", (game._replace(note="changed"), stray)))
    with pytest.raises(Refused, match="belongs to something else"):
        store.apply(Change(rummy, "two more", (game._replace(note="changed"), game._replace(id="ada"))))
    assert everything(store) == before


def test_order_ignores_the_clock(store, folder):
    rummy, hearts = create(store), create(store, "Hearts")
    for now in (4_000_000_000, 0, 1_000):
        enter(store, rummy, 5)
        finish(store, rummy, 0, now=now)
    store.wait_saved()
    with Store.read_only(folder) as saved:
        assert [rivalry.id for rivalry in saved.shelf()] == [rummy, hearts]
        assert [game.finished for game in saved.history(rummy)] == [4_000_000_000, 0, 1_000]
        assert saved.finished_count(rummy) == 3


def test_edits_rise_with_every_change_undo_and_redo(store):
    rummy, counts = create(store), []
    for act in (
        lambda: enter(store, rummy, 5),
        lambda: store.steps.undo(rummy),
        lambda: store.steps.redo(rummy),
    ):
        act()
        counts.append(in_play(store, rummy).edits)
    store.apply(Change(rummy, "a stale count", (in_play(store, rummy)._replace(note="close", edits=0),)))
    assert [*counts, in_play(store, rummy).edits] == [1, 2, 3, 4]


def test_a_step_waits_for_a_later_one_of_another_scope_that_altered_its_record(folder):
    with Store.open(folder) as store:
        rummy = create(store)
        enter(store, rummy, 5)
        longer = sheet.finalize(in_play(store, rummy))._replace(edits=9)
        store.apply(Change(LIST_SCOPE, "merging", (longer,), is_merge=True))
        enter(store, rummy, 6)
    with Store.open(folder) as store:
        with pytest.raises(Refused, match=r"Game 1 of Rummy has changed since\. Undo 6 first"):
            store.steps.undo(LIST_SCOPE)
        store.steps.undo(rummy)
        with pytest.raises(Refused, match="Undo merging first"):
            store.steps.undo(rummy)
        assert in_play(store, rummy).rows == longer.rows
        store.steps.undo(LIST_SCOPE)
        assert (open_score(store, rummy), in_play(store, rummy).edits) == (5, 1)
        with pytest.raises(Refused, match="can’t be redone"):
            store.steps.redo(rummy)
        store.steps.undo(rummy)
        assert open_score(store, rummy) is None


def test_a_new_number_is_in_the_way_of_no_step(store):
    rummy = create(store)
    enter(store, rummy, 5)
    game = in_play(store, rummy)
    store.apply(Change(LIST_SCOPE, "merging", (game._replace(number=3), *past_games(game, 2)), is_merge=True))
    store.steps.undo(rummy)
    store.steps.undo(LIST_SCOPE)
    assert (open_score(store, rummy), in_play(store, rummy).number) == (None, 1)


def test_a_game_that_comes_back_does_not_share_a_number(store):
    rummy = create(store)
    finish(store, rummy, 0)
    [merged] = past_games(in_play(store, rummy), 1)
    store.apply(Change(LIST_SCOPE, "merging", (merged._replace(number=2, finished=4_000),)))
    store.steps.undo(LIST_SCOPE)
    enter(store, rummy, 5)
    store.steps.redo(LIST_SCOPE)
    assert [game.number for game in store.games_of(rummy)] == [1, 2, 3]
    assert in_play(store, rummy).number == 3


def test_a_person_is_never_undone_from_under_another_game(store):
    rummy, hearts, dee = create(store), create(store, "Hearts"), Person("dee", "Dee")

    def seat(rivalry_id, *new):
        finish(store, rivalry_id, 0)
        store.apply(
            Change(rivalry_id, "Dee", (*new, store.rivalry(rivalry_id)._replace(sides=(side_of(dee),))))
        )

    seat(rummy, dee)
    seat(hearts)
    store.steps.undo(rummy)
    assert dee in store.named_people()
    store.steps.undo(hearts)
    assert dee not in store.named_people() and store.people()["dee"] == dee


def test_the_tally_follows_a_merge_of_people_and_its_undo(store):
    rummy = create(store, finished=3)
    ada, bo = store.people()["ada"], store.people()["bo"]
    store.apply(Change(PEOPLE_SCOPE, "merging", (ada._replace(aliases=("bo",)),), (bo,)))
    assert (store.tally(rummy), len([*store.games_with("bo")])) == ({"ada": 2, "cy": 1}, 3)
    store.steps.undo(PEOPLE_SCOPE)
    assert store.tally(rummy) == {"ada": 1, "bo": 1, "cy": 1}
