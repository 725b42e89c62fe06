"""A record that fails its checksum is set aside alone, and is named."""

import json
import random
from contextlib import closing

import pytest

from inkscore.exchange.backup.writing import write_backup
from inkscore.games.chouette.evening import Evening
from inkscore.games.errors import Refused
from inkscore.games.records import LIST_SCOPE, Change, Setting
from inkscore.store import tables
from inkscore.store.copied import copy_of_save
from inkscore.store.store import Store
from tests.backup.devices import Device
from tests.store.saves import (
    create,
    enter,
    everything,
    flip_a_bit,
    in_play,
    numbers,
    on_disk,
    open_score,
    overwrite,
)
from tests.support.player import playing


@pytest.fixture
def rummy(folder):
    """The id of a rivalry in a closed save, with a 5 in its first cell. There are two evenings too."""
    with Store.open(folder) as store:
        rivalry_id = create(store, finished=3)
        enter(store, rivalry_id, 5)
        evenings = (Evening(name, name, 0, (f"join {name} 1.00",)) for name in ("Monday", "Tuesday"))
        store.apply(Change(LIST_SCOPE, "two evenings", tuple(evenings)))
        store.apply(Setting("theme", "dark"))
    return rivalry_id


def part_of(condition):
    return f"SELECT items FROM parts JOIN records ON parts.key >> 20 = records.key WHERE {condition}"


def head_of(condition):
    return f"SELECT fields FROM heads JOIN records USING (key) WHERE {condition}"


def is_said_once(store, folder, words):
    assert words in store.take_notice()
    store.wait_saved()
    with Store.read_only(folder) as saved:
        assert (everything(saved), saved.take_notice()) == (everything(store), None)


@pytest.mark.parametrize("spoilt", [part_of, head_of])
def test_an_evening_leaves_the_rest_of_the_list(folder, rummy, spoilt):
    flip_a_bit(folder, spoilt("name = 'Monday'"))
    with Store.open(folder) as store:
        assert [entry.name for entry in store.shelf()] == ["Tuesday", "Rummy"]
        is_said_once(store, folder, "An evening of Monday is damaged")
        assert store.steps.undo(LIST_SCOPE).label == "two evenings"


def test_a_finished_game_leaves_the_lists_and_the_tally(folder, rummy):
    flip_a_bit(folder, part_of("kind = 'game' AND place = 3"))
    with Store.open(folder) as store:
        assert [game.number for game in store.finished_games(rummy, 0, 2)] == [2]
        assert not store.persistence.unsaved and not store._table.tables.unwritten
        store.repair()
        assert [game.number for game in store.finished_games(rummy, 0, 2)] == [2, 1]
        assert (store.finished_count(rummy), store.tally(rummy)) == (2, {"ada": 1, "bo": 1})
        assert open_score(store, rummy) == 5
        is_said_once(store, folder, "Game 3 of Rummy is damaged")


def test_a_game_in_progress_gives_way_to_a_blank_sheet(folder, rummy):
    flip_a_bit(folder, part_of("status = 'playing'"))
    with Store.open(folder) as store:
        with pytest.raises(Refused, match="Game 4 of Rummy is damaged"):
            in_play(store, rummy)
        assert open_score(store, rummy) is None
        assert store.steps.undo(rummy) is None
        enter(store, rummy, 6)
        store.wait_saved()
        assert on_disk(folder) == everything(store)


@pytest.mark.parametrize(("condition", "name"), [("kind = 'rivalry'", "Rummy"), ("name = 'Bo'", "Bo")])
def test_a_rivalry_or_a_person_is_made_again_so_that_their_games_stay(folder, rummy, condition, name):
    with Store.read_only(folder) as store:
        before = write_backup(store)
    flip_a_bit(folder, head_of(condition))
    with Store.open(folder) as store:
        assert write_backup(store) == before
        is_said_once(store, folder, f"{name} was damaged")


def test_a_setting_goes_back_to_its_default(folder, rummy):
    flip_a_bit(folder, "SELECT value FROM settings WHERE key = 'theme'")
    with Store.open(folder) as store:
        assert (store.setting("theme"), len(store.shelf())) == (None, 3)
        is_said_once(store, folder, "“theme” was damaged")


@pytest.mark.parametrize(
    "condition", ["status = 'playing'", "kind = 'game' AND place = 2", "name = 'Monday'"]
)
def test_the_rest_is_backed_up_and_an_older_backup_brings_the_record_back(folder, rummy, condition):
    def count(backup):
        games = [game for game in backup["rivalries"][0]["games"] if any(map(any, game["rounds"]))]
        return len(games) + len(backup["chouettes"])

    with Store.read_only(folder) as store:
        whole = json.loads(write_backup(store))
    flip_a_bit(folder, part_of(condition))
    with Store.open(folder) as store:
        assert count(json.loads(write_backup(store))) == count(whole) - 1
        assert "is damaged" in store.take_notice()
        Device(store).take(whole)
        assert count(json.loads(write_backup(store))) == count(whole)


def test_undo_goes_as_far_as_a_spoilt_step_and_says_why_it_ends(folder, rummy):
    with Store.open(folder) as store:
        for score in 6, 7:
            enter(store, rummy, score)
    flip_a_bit(folder, "SELECT body FROM steps WHERE scope ORDER BY key LIMIT 1 OFFSET 1")
    with Store.open(folder) as store:
        assert (store.steps.undo(rummy).label, open_score(store, rummy)) == ("7", 6)
        with pytest.raises(Refused, match="Undo ends here: a step is damaged"):
            store.steps.undo(rummy)
        assert (store.steps.next_undo(rummy), open_score(store, rummy)) == (None, 6)
    with Store.open(folder) as store:
        assert store.steps.next_undo(rummy) is None
        assert (store.steps.redo(rummy).label, open_score(store, rummy)) == ("7", 7)
        assert store.steps.next_undo(LIST_SCOPE).label == "two evenings"


def test_a_tally_survives_damage_to_its_index_in_a_save_too_large_to_check(folder, rummy, monkeypatch):
    monkeypatch.setattr(tables, "THOROUGH_PAGES", 0)
    path = folder / "scores-1.db"
    path.write_bytes(path.read_bytes().replace(b'[1,["ada"]', b'[1,["\xe1da"]'))
    with Store.read_only(folder) as store:
        assert store.tally(rummy) == {"ada": 1, "bo": 1, "cy": 1}


def test_a_rivalry_is_found_although_its_index_is_damaged_in_such_a_save(folder, rummy, monkeypatch):
    monkeypatch.setattr(tables, "THOROUGH_PAGES", 0)
    path = folder / "scores-1.db"
    with Store.read_only(folder) as store:
        before = everything(store)
        page = store._table.tables.value("SELECT rootpage - 1 FROM sqlite_master WHERE name = 'by_id'")
    overwrite(path, path.read_bytes().index(rummy.encode(), page * tables.PAGE) + 15, b"x")
    with Store.open(folder) as store:
        assert everything(store) == before
        store.steps.undo(LIST_SCOPE)
        store.apply(Change(LIST_SCOPE, "deleting", remove=(store.rivalry(rummy),)))
        store.wait_saved()
        assert on_disk(folder) == everything(store)


def flip_in(folder, name, text, at, bit=1):
    """A bit of that table or index, so many bytes from where it last holds the text."""
    path = folder / "scores-1.db"
    with Store.read_only(folder) as store:
        page = store._table.tables.value("SELECT rootpage FROM sqlite_master WHERE name = ?", name)
    content = path.read_bytes()
    place = content.rindex(text, (page - 1) * tables.PAGE, page * tables.PAGE) + at
    overwrite(path, place, bytes([content[place] ^ bit]))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("by_outcome", b"finished"),
        ("by_place", b"finished"),
        ("records", b"finished"),
        ("records", b"listed"),
        ("by_place", b"listed"),
        ("by_place", b"person"),
    ],
)
def test_a_command_sees_every_record_of_such_a_save(folder, rummy, monkeypatch, name, text):
    monkeypatch.setattr(tables, "THOROUGH_PAGES", 0)
    before = on_disk(folder)
    flip_in(folder, name, text, 2)
    for opened in Store.read_only, Store.open, lambda folder: copy_of_save(folder / "scores-1.db"):
        with opened(folder) as store:
            assert everything(store) == before
            assert store.take_notice() == "An index of the save was damaged, and was made again."


def test_the_app_puts_such_a_tally_right_unasked_and_for_good(folder, rummy, monkeypatch):
    monkeypatch.setattr(tables, "THOROUGH_PAGES", 0)
    before = on_disk(folder)
    flip_in(folder, "by_outcome", b"finished", 2, bit=2)
    with playing(folder) as player:
        assert player.records.finished_count(rummy) < 3
        player.wait(1)
        assert "An index of the save was damaged" in player.words
        player.tap("cancel")
        assert "3 games" in player.words
    assert numbers(folder) == [1, 2]
    with Store.open(folder, checks_later=True) as store:
        assert everything(store) == before


def test_no_flipped_bit_of_an_index_gets_past_the_check(folder, monkeypatch):
    monkeypatch.setattr(tables, "THOROUGH_PAGES", 0)
    with Store.open(folder) as store:
        rummy = create(store, finished=300)
        game = store.finished_games(rummy, 0, 1)[0]
        store.apply(Change(LIST_SCOPE, "a copy", (game._replace(id="copy", copy_of=game.id),)))
        store.wait_saved()
        image = store._table.tables.image()
    index_pages = [at for at in range(0, len(image), tables.PAGE) if image[at] in (2, 10)]
    places = [at for page in index_pages for at in range(page, page + tables.PAGE) if image[at]]
    chance, mended = random.Random(1), 0
    for at in chance.sample(places, 300):
        database = tables.in_memory()
        database.deserialize(image[:at] + bytes([image[at] ^ 1 << chance.randrange(8)]) + image[at + 1 :])
        with closing(tables.Tables(database)) as loaded:
            if loaded.are_sound():
                mended += not loaded.check_indexes()
                assert loaded.column("PRAGMA integrity_check") == ["ok"], at
    assert mended > 200
