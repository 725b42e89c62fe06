"""The list says the same of a card's game with and without its note."""

import errno
import shutil
import subprocess
import sys

import pytest

from inkscore.games.notes import LATEST, has_note, name_and_totals, noting_latest
from inkscore.games.records import FIRST_PAGE, LIST_SCOPE, Change, Setting
from inkscore.store.disk.pair import Writer
from inkscore.store.store import Store
from inkscore.views.rules import rules_in_words
from inkscore.views.shelf import shelf_entry, totals_in_words
from tests.sheet.card_table import Table, playable_examples, played_example
from tests.support.player import SMALL, playing


def entry(store):
    return shelf_entry(store, store.rivalry("table"))


@pytest.mark.parametrize(("id", "example"), list(playable_examples()))
def test_a_note_gives_the_engines_totals_and_order(id, example, monkeypatch):
    table = played_example(id, example)
    store, game = table.store, table.game
    unnoted = entry(store)
    assert rules_in_words(game.rules) in unnoted.about
    if game.id:
        assert unnoted.figures == f"Now: {totals_in_words(store.people(), game)}"
    store.apply(noting_latest(store))
    for name in "games.notes.ranking", "games.notes.card_of", "views.shelf.ranking":
        monkeypatch.delattr(f"inkscore.{name}")
    assert entry(store) == unnoted


def test_a_note_never_outlives_its_game_or_release(monkeypatch):
    table = Table("uno")
    store = table.store
    table.round(30, 0)
    store.apply(noting_latest(store))
    noted = entry(store).figures
    table.round(0, 45)
    assert noted != entry(store).figures == f"Now: {totals_in_words(store.people(), table.game)}"
    store.apply(noting_latest(store))
    monkeypatch.setattr("inkscore.games.notes.__version__", "99")
    monkeypatch.setattr("inkscore.games.notes.ranking", lambda _: ())
    assert name_and_totals(store, store.rivalry("table"))[1] == []


_LISTING = """
import pathlib, sys
from inkscore.store.store import Store
from inkscore.views.shelf import shelf_entry
with Store.open(pathlib.Path(sys.argv[1])) as store:
    print(ascii(shelf_entry(store, store.rivalry("table")).figures))
print("inkscore.games.cards.loading" in sys.modules)
"""


def test_after_a_power_cut_in_play_the_list_needs_no_engine(tmp_path):
    folder, cut = tmp_path / "data", tmp_path / "cut"
    with Store.open(folder) as store:
        Table("uno", store=store).round(30, 0)
    with playing(folder, SMALL) as player:
        before = entry(player.app.store).figures
        player.tap("rivalry:1")
        player.round(0, 45)
        player.app.store.wait_saved()
        shutil.copytree(folder, cut)
        line = entry(player.app.store).figures
    assert "30" in before and "75" in line
    printed = subprocess.check_output([sys.executable, "-c", _LISTING, cut], text=True)
    assert printed.splitlines() == [ascii(line), "False"]


def test_only_the_first_pages_cards_keep_their_notes():
    store = Table("uno").store
    rivalry = store.rivalry("table")
    store.apply(noting_latest(store))
    assert has_note(store, rivalry)
    later = tuple(rivalry._replace(id=f"later {number}") for number in range(LATEST))
    store.apply(Change(LIST_SCOPE, "the import", later))
    store.apply(noting_latest(store))
    assert [has_note(store, entry) for entry in (*later, rivalry)] == [True] * LATEST + [False]


def test_a_move_notes_only_the_front_entry_and_the_others_keep_theirs():
    store = Table("uno").store
    noted = store.rivalry("table")
    store.apply(noting_latest(store))
    front, second = noted._replace(id="front"), noted._replace(id="second")
    store.apply(Change(LIST_SCOPE, "the import", (front, second)))
    store.apply(noting_latest(store, 1))
    assert [has_note(store, entry) for entry in (front, second, noted)] == [True, False, True]


def _copies(store, name):
    rivalry = store.rivalry("table")._replace(game_id=None)
    return Change(LIST_SCOPE, "the import", tuple(rivalry._replace(id=f"{name} {n}") for n in range(3)))


def test_going_back_and_forth_after_an_import_writes_nothing(tmp_path, monkeypatch):
    with Store.open(tmp_path) as store:
        Table("uno", store=store).round(30, 0)
    with playing(tmp_path, SMALL) as player:
        player.tap("rivalry:1")
        player.app.post(lambda state: state.then(_copies(player.records, "new")))
        player.tap("back")
        commits = []
        monkeypatch.setattr(Writer, "commit", lambda _, writes: commits.append(writes))
        player.tap("rivalry:1", "back", "rivalry:2")
        assert not commits
        assert all(has_note(player.records, entry) for entry in player.records.shelf())


@pytest.mark.parametrize("error", [errno.EROFS, errno.ENOSPC, errno.ENOENT])
def test_notes_that_cannot_be_saved_do_not_hold_up_quitting(tmp_path, monkeypatch, error):
    def fail(*_):
        raise OSError(error, "failed")

    with Store.open(tmp_path) as store:
        Table("uno", store=store).round(30, 0)
    monkeypatch.setattr(Writer, "commit", fail)
    with playing(tmp_path, SMALL) as player:
        player.tap("rivalry:1", "back", "quit")
        assert not player.app.running


def test_a_look_at_the_list_saves_its_notes(tmp_path):
    with Store.open(tmp_path) as store:
        Table("uno", store=store).round(30, 0)
    with playing(tmp_path, SMALL) as player:
        player.tap("rivalry:1")
        player.app.store.apply(Setting(FIRST_PAGE, None))
        player.app.store.apply(Setting("theme", "dark"))
        player.app.store.wait_saved()
        player.tap("back")
    with Store.read_only(tmp_path) as store:
        assert has_note(store, store.rivalry("table"))
