"""With a long list, work over all the records is done in pauses or is announced, and is never stale."""

import gc
import re
import weakref

import pytest

from inkscore.cli import preload
from inkscore.games.careers import played_and_won
from inkscore.games.commands.shelf import delete_entry
from inkscore.games.diary import diary_of
from inkscore.games.people import Person
from inkscore.games.records import LIST_SCOPE, PEOPLE_SCOPE, Change, of_kind
from inkscore.games.sheet.model import Game
from inkscore.ink.display import Display
from inkscore.screens.chouette.evening import EveningPage
from inkscore.screens.diary.days import Diary
from inkscore.screens.home.games import Games
from inkscore.store import undo_log
from inkscore.store.tables import Tables
from inkscore.ui.menu import Menu
from inkscore.views.search import findables
from tests.diary.nights import ADA_WINS, BO_WINS, played
from tests.people.histories import together
from tests.support.player import LARGE, SMALL, playing

RIVALRIES = 45


@pytest.fixture
def player(tmp_path):
    games = ("2026-05-15 20:00", ADA_WINS), ("2026-05-16 20:00", BO_WINS)
    records = together(*(played(f"Game {number}", *games) for number in range(RIVALRIES)))
    with playing(tmp_path, records=records) as player:
        yield player


@pytest.fixture
def frames(monkeypatch):
    """The words of each frame that is shown."""
    words, show = [], Display.show

    def noting(display, scene, *options):
        words.append(" ".join(text.text for text in scene.texts()))
        show(display, scene, *options)

    monkeypatch.setattr(Display, "show", noting)
    return words


def pause(player):
    while player.app.chores:
        player.wait(1)


@pytest.mark.parametrize("button", ["diary", "people", "search"])
@pytest.mark.parametrize("before", [(), ("undo", "redo")])
def test_after_a_pause_no_tap_goes_through_the_rivalries(player, monkeypatch, before, button):
    if before:
        player.tap(*before)
    pause(player)
    queries, rows = [], Tables.rows
    monkeypatch.setattr(Tables, "rows", lambda *query: queries.append(query) or rows(*query))
    player.tap(button)
    assert player.screen != "rivalries"
    assert len(queries) < RIVALRIES // 4


def test_what_was_read_ahead_follows_each_change(player):
    store = player.records

    def figures():
        careers = [(career.person.name, career.played, career.won) for career in played_and_won(store)]
        return [len(day.played) for day in diary_of(store)], careers, len(findables(store))

    pause(player)
    assert figures() == ([45, 45], [("Ada", 90, 45), ("Bo", 90, 45)], 45)
    store.apply(delete_entry(store.shelf()[0]))
    assert figures() == ([44, 44], [("Ada", 88, 44), ("Bo", 88, 44)], 44)
    ada, bo = (career.person for career in played_and_won(store))
    assert store.tally(store.shelf()[0].id) == {ada.id: 1, bo.id: 1}
    store.apply(Change(PEOPLE_SCOPE, "the merge", (ada._replace(aliases=(bo.id,)),), (bo,)))
    assert figures()[1] == [("Ada", 88, 88)]
    assert store.tally(store.shelf()[0].id) == {ada.id: 2}


def test_only_a_large_step_is_announced(player, frames):
    player.tap("undo", "redo")
    said = ["Undoing the import…", "Undid the import", "Redoing the import…", "Redid the import"]
    assert [notice for words in frames for notice in said if notice in words] == said
    player.records.apply(delete_entry(player.records.shelf()[0]))
    player.app.redraw()
    player.wait(1)
    frames.clear()
    player.tap("undo")
    assert player.records.shelf_length() == RIVALRIES
    assert not any("Undoing" in words for words in frames)


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_undoing_and_redoing_a_long_import_shows_progress(tmp_path, size, frames, monkeypatch):
    rivalry, *rest = played("Hearts", *[("2026-05-17 20:00", ADA_WINS)] * 501)
    games = tuple(of_kind(Game, rest))
    with playing(tmp_path, size, (rivalry, *of_kind(Person, rest), games[0])) as player:
        player.records.apply(Change(LIST_SCOPE, "the import", games[1:]))
        player.records.wait_saved()
        readings, read = [], undo_log._step_from
        monkeypatch.setattr(undo_log, "_step_from", lambda *row: readings.append(row) or read(*row))
        for button, doing, done, count in ("undo", "Undoing", "Undid", 1), ("redo", "Redoing", "Redid", 501):
            frames.clear()
            player.tap(button)
            notices = [re.search(r"(Un|Re)d\w+ the import\S*( \d+%)?", words)[0] for words in frames]
            progress = [f"{doing} the import…{percent}" for percent in ("", " 25%", " 50%", " 75%")]
            assert notices == [*progress, f"{done} the import"]
            assert player.records.finished_count(rivalry.id) == count
            assert player.glass_is_fresh()
        assert len(readings) == 2


def test_clearing_away_an_undone_import_is_announced(player, frames):
    rivalry, *rest = played("Hearts", ("2026-05-17 20:00", ADA_WINS))
    change = Change(LIST_SCOPE, "Hearts", (rivalry, *rest))
    player.tap("undo")
    player.app.post(lambda state: state.then(change))
    player.wait(1)
    assert any("being cleared away" in words for words in frames)
    assert "cleared away" not in player.words
    assert player.glass_is_fresh()
    assert player.records.steps.next_redo(LIST_SCOPE) is None


def test_imports_are_foreseen_for_screens_and_modules_that_exist():
    assert preload._MODULES_AFTER.keys() == {screen.__name__ for screen in (Menu, Games, Diary, EveningPage)}
    for modules in preload._MODULES_AFTER.values():
        for chore in preload._imports(modules):
            assert chore()


def test_garbage_is_collected_in_a_pause_and_as_usual_after_the_app_has_closed(tmp_path):
    usual = gc.get_threshold()
    with playing(tmp_path) as player:
        pause(player)
        loop = type("Loop", (), {})()
        loop.itself, is_there = loop, weakref.ref(loop)
        held = [[] for _ in range(4000)]
        del loop
        player.app.redraw()
        player.app.step()
        assert is_there() and held
        pause(player)
        assert not is_there()
    assert gc.get_threshold() == usual
