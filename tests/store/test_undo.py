import pytest

from inkscore.games import sheet
from inkscore.games.errors import Refused
from inkscore.games.records import LIST_SCOPE, Change, Place, Setting, Step
from inkscore.store import history
from inkscore.store.library import Library
from tests.store.saves import create, enter, everything, finish, in_play, on_disk, open_score, past_games


def stored(library, table):
    with library._backlog as ledger:
        return ledger.tables.value(f"SELECT count(*) FROM {table}")


def delete(library, rivalry_id):
    library.apply(Change(LIST_SCOPE, "deleting", remove=(library.rivalry(rivalry_id),)))


def test_a_figure_is_one_step_and_survives_a_restart(folder):
    with Library.open(folder) as library:
        rummy = create(library)
        enter(library, rummy, 5, token="cell")
        enter(library, rummy, 57, token="cell")
    with Library.open(folder) as library:
        assert library.undo(rummy) == Step("57", Place(in_play(library, rummy).id, 0, 0))
        assert open_score(library, rummy) is None
        assert library.undo(rummy) is None
    with Library.open(folder) as library:
        assert library.redo(rummy).label == "57"
        assert open_score(library, rummy) == 57


def test_a_step_that_comes_to_nothing_vanishes(library):
    rummy = create(library)
    enter(library, rummy, 9, seat=1)
    for score in (5, None):
        enter(library, rummy, score, token="cell")
    assert library.next_undo(rummy).label == "9"
    enter(library, rummy, 4, token="cell")
    assert [library.undo(rummy).label, library.undo(rummy).label] == ["4", "9"]


def test_a_change_of_nothing_keeps_redo(library):
    rummy = create(library)
    enter(library, rummy, 5)
    library.undo(rummy)
    enter(library, rummy, None)
    assert library.next_redo(rummy).label == "5"


def test_a_token_joins_neither_across_undo_nor_across_a_restart(folder):
    with Library.open(folder) as library:
        rummy = create(library)
        enter(library, rummy, 1, token="cell")
        library.undo(rummy)
        library.redo(rummy)
        enter(library, rummy, 12, token="cell")
    with Library.open(folder) as library:
        enter(library, rummy, 123, token="cell")
        assert [library.undo(rummy).label for _ in range(3)] == ["123", "12", "1"]


def test_a_round_and_the_ending_that_it_causes_are_one_step(library):
    rummy = create(library)
    enter(library, rummy, 101)
    before = everything(library)[2], in_play(library, rummy)
    library.apply(Change(rummy, "round 1", (sheet.finalize(in_play(library, rummy)),), token="round"))
    finish(library, rummy, 1, token="round")
    library.undo(rummy)
    assert (library.rivalry(rummy), in_play(library, rummy)) == before
    assert (library.tally(rummy), library.finished_count(rummy)) == ({}, 0)


def test_undo_keeps_to_its_scope(library):
    rummy, hearts = create(library), create(library, "Hearts")
    enter(library, rummy, 5)
    enter(library, hearts, 7)
    library.undo(rummy)
    assert (open_score(library, rummy), open_score(library, hearts)) == (None, 7)


def test_redoing_a_creation_brings_back_all_that_was_played_since(folder):
    with Library.open(folder) as library:
        rummy = create(library)
        assert not library.next_undo(LIST_SCOPE).hides_later_work
        enter(library, rummy, 5)
        done = finish(library, rummy, 0)
        before = everything(library)
        assert library.undo(LIST_SCOPE).hides_later_work
        assert not (library.shelf() or library.has(rummy) or library.has(done.id))
    with Library.open(folder) as library:
        library.redo(LIST_SCOPE)
        assert everything(library) == before


def test_redoing_a_deletion_warns_of_play_since_it_was_undone(library):
    rummy = create(library)
    enter(library, rummy, 5)
    delete(library, rummy)
    library.undo(LIST_SCOPE)
    assert not library.next_redo(LIST_SCOPE).hides_later_work
    enter(library, rummy, 6)
    assert library.next_redo(LIST_SCOPE).hides_later_work


def test_undoing_a_merge_warns_only_if_its_own_games_were_corrected(library):
    rummy = create(library)
    [merged] = past_games(in_play(library, rummy), 1)
    library.apply(Change(LIST_SCOPE, "merging", (merged,)))
    enter(library, rummy, 5)
    assert not library.next_undo(LIST_SCOPE).hides_later_work
    library.apply(Change(rummy, "a note", (merged._replace(note="close"),)))
    assert library.undo(LIST_SCOPE).hides_later_work
    assert library.finished_count(rummy) == 0


def test_a_deleted_rivalry_can_be_imported_again_and_both_undone(library):
    rummy = create(library)
    backup = library.rivalry(rummy), in_play(library, rummy)
    enter(library, rummy, 5)
    delete(library, rummy)
    library.apply(Change(LIST_SCOPE, "importing", backup))
    assert (open_score(library, rummy), library.next_undo(rummy)) == (None, None)
    library.undo(LIST_SCOPE)
    library.undo(LIST_SCOPE)
    assert (open_score(library, rummy), library.next_undo(rummy).label) == (5, "5")


def test_undo_never_doubles_a_game_that_an_import_brought_back(library):
    rummy = create(library, finished=1)
    [game] = library.history(rummy)
    library.apply(Change(rummy, "deleting game 1", remove=(game,)))
    library.apply(Change(LIST_SCOPE, "importing", (game,)))
    with pytest.raises(Refused, match="here already"):
        library.undo(rummy)
    library.undo(LIST_SCOPE)
    library.undo(rummy)
    assert [*library.history(rummy)] == [game]


def test_undoing_an_import_never_leaves_a_rivalry_without_its_sheet(library):
    rummy = create(library)
    [merged] = past_games(in_play(library, rummy), 1)
    library.apply(Change(LIST_SCOPE, "merging", (merged,)))
    rivalry = library.rivalry(rummy)._replace(game_id=merged.id)
    library.apply(Change(rummy, "resuming", (rivalry, sheet.resume(merged))))
    with pytest.raises(Refused, match="in progress"):
        library.undo(LIST_SCOPE)


def test_the_last_thousand_steps_are_kept_over_all_scopes(library, folder):
    rummy, hearts = create(library), create(library, "Hearts")
    for score in range(600):
        enter(library, rummy, score)
        enter(library, hearts, score)
    assert library.next_undo(LIST_SCOPE) is None
    assert len([*iter(lambda: library.undo(rummy), None)]) == 500
    assert open_score(library, rummy) == 99
    library.wait_saved()
    assert on_disk(folder) == everything(library)


def test_what_no_step_can_bring_back_leaves_the_save(library, monkeypatch):
    monkeypatch.setattr(history, "MAX_STEPS", 3)
    rummy = create(library)
    delete(library, create(library, "Deleted", finished=20))
    create(library, "Undone", finished=20)
    library.undo(LIST_SCOPE)
    assert stored(library, "records") == 46
    for score in range(3):
        enter(library, rummy, score)
    assert (stored(library, "records"), stored(library, "parts")) == (2, 2)


def test_a_setting_is_saved_and_is_no_step(folder):
    with Library.open(folder) as library:
        for change in (Setting("theme", {"dark": (1, True)}), Setting("gone", 1), Setting("gone", None)):
            library.apply(change)
        assert library.setting("theme") == {"dark": [1, True]}
        assert library.next_undo(LIST_SCOPE) is None
    with Library.open(folder) as library:
        assert (library.setting("theme"), library.setting("gone")) == ({"dark": [1, True]}, None)


def test_a_change_that_is_refused_does_nothing(library):
    rummy = create(library)
    before, game = everything(library), in_play(library, rummy)
    stray = game._replace(id="stray", rivalry_id="unknown")
    with pytest.raises(Refused, match="no longer here"):
        library.apply(Change(rummy, "two games", (game._replace(note="changed"), stray)))
    with pytest.raises(ValueError, match="cannot alter"):
        library.apply(Change(LIST_SCOPE, "a note", (game._replace(note="changed"),)))
    assert everything(library) == before


def test_order_ignores_the_clock(library, folder):
    rummy, hearts = create(library), create(library, "Hearts")
    for now in (4_000_000_000, 0, 1_000):
        enter(library, rummy, 5)
        finish(library, rummy, 0, now=now)
    library.wait_saved()
    with Library.read_only(folder) as saved:
        assert [each.id for each in saved.shelf()] == [rummy, hearts]
        assert [game.finished for game in saved.history(rummy)] == [4_000_000_000, 0, 1_000]
        assert saved.finished_count(rummy) == 3
