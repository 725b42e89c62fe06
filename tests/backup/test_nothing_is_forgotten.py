"""Notes, dates, Left out, and merges of people and rivalries, when two devices have each done something."""

import pytest

from inkscore.exchange.backup.importing import backup_in_words
from inkscore.exchange.backup.reading import read_backup
from inkscore.exchange.backup.writing import write_backup
from inkscore.games.commands import corrections, details, people
from inkscore.games.commands.rivalry import merge_rivalries
from inkscore.games.commands.shelf import delete_entry
from inkscore.games.records import LIST_SCOPE, PEOPLE_SCOPE, Setting
from inkscore.games.sheet.model import MAX_NOTE
from inkscore.store import undo_log
from tests.backup.devices import NOW, Device, rummy
from tests.backup.test_merging import NOTHING
from tests.backup.test_three_devices import check, shared


@pytest.fixture
def here():
    device = rummy()
    device.create("Hearts", ("Adele", "Cy"))
    device.game(1, 0, name="Hearts")
    device.enter("Hearts", 3)
    return device


@pytest.fixture
def there(here):
    return here.clone()


def exchange(here, there):
    """Each takes what the other had beforehand, twice. Then they have nothing to tell each other."""
    for device, backup in (here, there.backup()), (there, here.backup()):
        device.take(backup)
        assert device.take(backup) == NOTHING
        check(device)
    here.take(there)
    there.take(here)
    assert here.take(there) == there.take(here) == NOTHING
    assert shared(here) == shared(there)


def note(device, text):
    device.apply(corrections.set_note(device.records, device.games()[0], text, NOW))


def merge_adele(device):
    device.apply(people.merge_people(device.records, device.person("Ada"), device.person("Adele")))


def join(device, kept="Rummy", other="Hearts"):
    device.apply(merge_rivalries(device.records, device.rivalry(kept), device.rivalry(other)))


def listed(device):
    return sorted(entry.name for entry in device.records.shelf())


def test_two_notes_are_both_kept_and_a_rewritten_one_is_not_brought_back(here, there):
    note(here, "Rain")
    note(there, "At Bo’s")
    exchange(here, there)
    assert here.games()[0].note == "At Bo’s | Rain"
    note(there, "At Bo’s | Snow")
    note(here, "Rain")
    exchange(here, there)
    assert here.games()[0].note == "Snow"


def test_two_notes_of_full_length_fit_in_a_backup(here, there):
    note(here, "a" * MAX_NOTE)
    note(there, "b" * MAX_NOTE)
    exchange(here, there)
    assert here.clone().games()[0].note == f"{'a' * MAX_NOTE} | {'b' * MAX_NOTE}"


def test_a_date_and_left_out_survive_more_edits_elsewhere(here, there):
    here.apply(details.set_date(here.records, here.games()[0], NOW - 86_400, NOW))
    here.apply(details.set_counted(here.games()[0], False))
    for score in 58, 59, 60:
        there.correct(there.games()[0], score)
    note(there, "Close")
    exchange(here, there)
    game = there.games()[0]
    assert (game.finished, game.note, game.rows[0].scores[0]) == (NOW - 86_400, "Close", 60_00)
    assert there.tally() == {}
    there.apply(details.set_counted(game, True))
    exchange(here, there)
    assert here.tally() == {"Ada": 1}


def test_backups_that_count_no_revisions_lose_no_note_and_no_left_out():
    device, players = Device(), [{"name": "Ada"}, {"name": "Bo"}]
    for more in {"note": "Rain", "counted": False, "edits": 4}, {"note": "Close", "edits": 5}:
        game = {"id": "g", "finished": True, "finished_at": NOW, "rounds": [[2, 1]], **more}
        device.take({"version": 2, "rivalries": [{"name": "Rummy", "players": players, "games": [game]}]})
    assert (device.games()[0].note, device.tally()) == ("Close | Rain", {})


def test_undoing_an_import_does_not_delete_the_other_devices_note(here, there):
    note(here, "Rain")
    note(there, "Close")
    here.take(there)
    here.records.steps.undo(LIST_SCOPE)
    assert here.games()[0].note == "Rain"
    exchange(here, there)
    assert there.games()[0].note == "Close | Rain"


@pytest.mark.parametrize("knew_them_apart", [True, False])
def test_an_undone_merge_of_people_stays_undone_on_both_devices(here, knew_them_apart):
    there = here.clone() if knew_them_apart else Device()
    merge_adele(here)
    assert ("Merged Adele into Ada." in there.take(here)) == knew_them_apart
    here.records.steps.undo(PEOPLE_SCOPE)
    assert here.take(there) == NOTHING
    assert "Adele is a person of their own again." in there.take(here)
    exchange(here, there)
    assert there.tally("Hearts") == here.tally("Hearts") == {"Adele": 1}
    there.apply(people.merge_people(there.records, there.person("Adele"), there.person("Ada")))
    exchange(here, there)
    assert here.tally() == here.tally("Hearts") and len(here.records.named_people()) == 3


def test_two_who_have_shared_a_game_are_never_made_one(here, there):
    merge_adele(here)
    there.create("Chess", ("Ada", "Adele"))
    there.game(0, 1, name="Chess")
    exchange(here, there)
    assert (here.tally(), here.tally("Hearts"), here.tally("Chess")) == (
        {"Ada": 1},
        {"Adele": 1},
        {"Adele": 1},
    )


def test_merging_rivalries_is_one_step(here):
    before = here.everything()
    join(here)
    for _ in range(2):
        assert (listed(here), here.tally()) == (["Rummy"], {"Ada": 1, "Adele": 1})
        assert len(here.records.set_aside(here.rivalry().id)) == 1
        assert here.clone().everything() == here.everything()
        check(here)
        here.records.steps.undo(LIST_SCOPE)
        assert (here.tally(), here.tally("Hearts")) == ({"Ada": 1}, {"Adele": 1})
        assert len(here.everything()) == len(before)
        check(here)
        here.records.steps.redo(LIST_SCOPE)


def test_merged_rivalries_stay_one_whatever_was_played_apart(here, there):
    old = here.backup()
    join(here)
    assert here.take(old) == NOTHING
    there.game(0, 9, name="Hearts")
    assert "Merged Hearts into Rummy." in there.clone().take(here)
    exchange(here, there)
    assert (listed(there), here.tally()) == (["Rummy"], {"Ada": 1, "Adele": 1, "Cy": 1})


def test_rivalries_that_were_merged_in_opposite_ways_end_as_one(here, there):
    join(here)
    join(there, "Hearts", "Rummy")
    exchange(here, there)
    [name] = listed(here)
    assert here.tally(name) == {"Ada": 1, "Adele": 1}


def test_an_undone_merge_of_rivalries_stays_undone_on_both_devices(here, there):
    join(here)
    there.take(here)
    here.records.steps.undo(LIST_SCOPE)
    exchange(here, there)
    assert (there.tally(), there.tally("Hearts")) == ({"Ada": 1}, {"Adele": 1})


def test_a_change_that_no_score_shows_is_still_reported(here, there):
    there.apply(Setting("theme", "dark"))
    assert here.take(there) == "The theme is now the backup’s."
    other = Device()
    other.create("Go", ("Ada", "Bo"))
    other.take(here)
    assert here.take(write_backup(other.records, [other.rivalry()])).startswith("No score has changed.")


@pytest.mark.parametrize("steps_kept", [1, 1000])
def test_the_preview_and_the_summary_name_the_deleted_games_that_come_back(here, steps_kept, monkeypatch):
    monkeypatch.setattr(undo_log, "MAX_STEPS", steps_kept)
    backup = read_backup(here.backup(), NOW)
    held = (
        "It holds 2 rivalries, 2 finished games, 2 games in progress and 4 people. Whatever is new is added."
    )
    here.apply(corrections.delete(here.records, here.games()[0]))
    here.apply(delete_entry(here.rivalry("Hearts")))
    here.round(1, 2)
    games = "game 1 of Hearts, game 2 of Hearts and game 1 of Rummy"
    assert (
        backup_in_words(here.records, backup)
        == f"{held} It brings back 3 games that were deleted here: {games}."
    )
    assert here.merge(backup).endswith(f" Brought back 3 games that were deleted here: {games}.")
    assert backup_in_words(here.records, backup) == held


def test_a_rivalry_that_was_merged_into_a_different_one_on_each_device_joins_the_two(here):
    here.create("Whist")
    there = here.clone()
    join(here)
    join(there, "Whist")
    exchange(here, there)
    [name] = listed(here)
    assert here.tally(name) == {"Ada": 1, "Adele": 1}
