"""A game is its id, and counts once, whatever has happened to its copies."""

import json
from itertools import repeat

import pytest

from inkscore.games.clubs import evenings_of, season_of
from inkscore.games.commands import clubs, copies, corrections, people
from inkscore.games.commands import rivalry as rivalries
from inkscore.games.errors import Refused
from inkscore.games.merging.merge import merge
from inkscore.games.people import Person, names_of, side_of
from inkscore.games.records import LIST_SCOPE, Change
from inkscore.games.sheet.deal import dealer
from inkscore.games.sheet.model import Game, Rivalry, Rules, Spot, UnsureInk
from inkscore.games.sheet.moves import set_ink
from inkscore.games.sheet.statistics import statistics
from tests.backup.devices import NOW, Device, points, rummy

NOTHING = "Nothing to add: everything in this backup is already here."


@pytest.fixture
def here():
    return rummy()


@pytest.fixture
def there(here):
    return here.clone()


def copies_of(device, record):
    return device.records.copies(record.id)


def test_finishing_again_after_a_backup_gives_one_win(here):
    here.finish()
    backup = here.backup()
    here.apply(corrections.resume(here.records, here.games()[-1]))
    here.game(50, 1)
    assert here.take(backup).startswith("Kept 1 differing copy aside, uncounted")
    assert (here.tally(), len(here.games())) == ({"Ada": 2}, 2)
    assert here.take(backup) == NOTHING


@pytest.mark.parametrize("is_finished", [True, False])
def test_a_copy_that_is_kept_as_another_game_is_one_on_both_devices(here, there, is_finished):
    here.round(1, 1), here.round(1, 1), here.game(1, 90)
    there.enter("Rummy", 80, 2)
    if is_finished:
        there.finish()
    here.enter("Rummy", 5)
    here.take(there), there.take(here)
    [copy] = copies_of(here, here.games()[1])
    here.apply(copies.keep_both(here.records, copy))
    assert (here.take(there), here.in_play().number) == (NOTHING, 4)
    there.take(here)
    for device in (here, there):
        assert device.tally() == {"Ada": 2 if is_finished else 1, "Bo": 1}
        assert [game.number for game in device.records.games_of(copy.rivalry_id)] == [1, 2, 3, 4]
    here.records.steps.undo(copy.rivalry_id)
    assert (here.tally(), here.in_play().number) == ({"Ada": 1, "Bo": 1}, 3)


def test_the_summary_says_that_a_finished_game_has_left_the_tally(here, there):
    here.finish()
    there.round(1, 2), there.round(3, 4)
    assert "1 game that was finished is in progress again, and out of the tally." in here.take(there)
    assert here.tally() == {"Ada": 1}


def test_a_game_finished_elsewhere_can_not_be_finished_again(here, there):
    there.game(1, 2)
    assert here.take(there) == "Updated 1 finished game."
    assert (here.rivalry().game_id, here.in_play().number, here.tally()) == (None, 3, {"Ada": 1, "Bo": 1})
    assert not copies_of(here, here.games()[1])


def test_a_game_finished_on_both_devices_counts_once_and_the_same_on_both(here, there):
    here.game(50, 1)
    there.game(1, 2)
    mine, theirs = here.backup(), there.backup()
    here.take(theirs), there.take(mine)
    assert sum(here.tally().values()) == 2
    assert here.everything() == there.everything()
    assert len(copies_of(here, here.games()[1])) == 1


def test_at_equal_edits_the_finished_copy_counts(here, there):
    here.enter("Rummy", 1)
    there.finish()
    here.take(there)
    assert here.games()[1].finished and points(*copies_of(here, here.games()[1]))[1] == (1, None)


def test_ink_that_was_never_read_is_kept(here, there):
    here.keep(set_ink(here.in_play(), Spot(1, 0), UnsureInk((((1, 2), (3, 4)),), (7_00,))))
    there.game(1, 2)
    here.take(there)
    assert copies_of(here, here.games()[1])[0].rows[1].inks[0][0].readings == (7_00,)
    assert here.clone().everything() == here.everything()


def test_a_sheet_that_is_blank_again_does_not_outrank_its_result():
    here = Device()
    here.create()
    here.finish(seat=1)
    there = here.clone()
    here.apply(corrections.resume(here.records, here.games()[0]))
    here.take(there), there.take(here)
    assert here.everything() == there.everything() and here.tally() == {"Bo": 1}


def test_an_undo_is_an_edit_that_an_older_backup_does_not_reverse(here):
    here.finish()
    backup = here.backup()
    here.records.steps.undo(here.rivalry().id)
    here.take(backup)
    assert (here.in_play().number, here.tally()) == (2, {"Ada": 1})


def test_games_from_elsewhere_are_numbered_in_the_order_that_they_were_finished(here):
    here.finish()
    there = here.clone()
    for score in (3, 4, 5):
        (here if score == 4 else there).game(score, 0)
    here.enter("Rummy", 6)
    assert here.take(there) == "Added 2 finished games."
    assert [(game.number, points(game)[0][0]) for game in here.games()[2:]] == [(n, n) for n in (3, 4, 5, 6)]
    records, rivalry = here.records, here.rivalry()
    assert points(records.finished_games(rivalry.id, 0, 1)[0]) == [(5, 0)]
    assert statistics(records.people(), rivalry, list(records.summaries(rivalry.id)))
    here.finish()
    assert here.in_play().number == 7


def test_a_wrong_clock_does_not_reorder_games_that_one_device_played(here):
    there = here.clone()
    there.clock = iter(range(1000, 0, -1))
    there.finish()
    there.game(3, 0)
    here.take(there)
    assert here.sheets() == there.sheets()


def test_the_deal_stays_where_it_is_when_a_game_gets_another_number():
    here = Device()
    here.create(rules=Rules(dealer_mark=True))
    there = here.clone()
    there.game(1, 0)
    here.enter("Rummy", 5)
    before = dealer(here.in_play())
    here.take(there)
    assert (here.in_play().number, dealer(here.in_play())) == (2, before)


def test_two_games_with_the_same_figures_are_two():
    here = Device(clock=repeat(NOW))
    here.create()
    there = here.clone()
    here.game(1, 0), there.game(1, 0)
    here.take(there)
    assert (here.tally(), [game.number for game in here.games()]) == ({"Ada": 2}, [1, 2])


def test_a_player_who_joined_elsewhere_joins_the_rivalry_here(here, there):
    there.seat("Cy")
    there.game(0, 0, 99)
    for note in ("Close", "Very close"):
        there.apply(corrections.set_note(there.records, there.games()[0], note, NOW))
        here.take(there)
        assert [rivalry.name for rivalry in here.records.shelf()] == ["Rummy"]
    assert (here.tally(), here.games()[0].note) == ({"Ada": 1, "Cy": 1}, "Very close")
    assert names_of(here.records.people(), here.rivalry().sides) == ("Ada", "Bo", "Cy")
    assert not any(copies_of(here, game) for game in here.games())


def test_newcomers_on_both_devices_join_and_one_who_has_left_stays_away(here):
    here.finish()
    there = here.clone()
    here.seat("Cy"), there.seat("Dee")
    rivalry = here.rivalry()
    here.apply(rivalries.amend(here.records, rivalry._replace(sides=rivalry.sides[1:]), "removing Ada"))
    here.take(there), there.take(here)
    for device in (here, there):
        assert names_of(device.records.people(), device.rivalry().sides) == ("Bo", "Cy", "Dee")


def test_a_note_survives_a_later_copy_without_one(here, there):
    here.apply(corrections.set_note(here.records, here.in_play(), "Rain", NOW))
    there.game(1, 2)
    here.take(there)
    assert (here.games()[1].note, here.tally()) == ("Rain", {"Ada": 1, "Bo": 1})


def test_a_new_name_outlasts_any_number_of_games_played_under_the_old_one(here, there):
    here.apply(rivalries.amend(here.records, here.rivalry()._replace(name="Gin"), "renaming"))
    here.apply(people.rename(here.records, here.person("Ada"), "Adele"))
    for _ in range(3):
        there.game(1, 0)
    here.take(there)
    assert there.take(here) == "Updated 1 rivalry and 1 person."
    assert here.tally("Gin") == there.tally("Gin") == {"Adele": 3, "Bo": 1}


def test_a_differing_copy_is_uncounted_until_it_is_swapped_in(here):
    backup = here.backup()
    here.correct(here.games()[0], -9)
    here.take(backup)
    [copy] = copies_of(here, here.games()[0])
    assert (copy.counted, points(copy)[0], here.tally()) == (False, (57, -55), {"Bo": 1})
    there = here.clone()
    here.apply(copies.swap(here.records, copy))
    there.take(here)
    for device in (here, there):
        assert (device.tally(), device.sheets()[0][0]) == ({"Ada": 1}, (57, -55))
        assert [points(copy)[0] for copy in copies_of(device, device.games()[0])] == [(-9, -55)]
    here.apply(copies.discard_copy(here.records, *copies_of(here, here.games()[0])))
    assert not copies_of(here, here.games()[0])


def test_swapping_in_an_unfinished_copy_puts_it_in_play(here, there):
    here.enter("Rummy", 1)
    there.game(2, 3)
    here.take(there)
    here.apply(copies.swap(here.records, *copies_of(here, here.games()[1])))
    assert (points(here.in_play())[1], here.tally()) == ((1, None), {"Ada": 1})
    here.apply(copies.swap(here.records, *copies_of(here, here.games()[1])))
    assert (here.rivalry().game_id, here.tally()) == (None, {"Ada": 1, "Bo": 1})


def test_two_games_in_progress_are_both_kept_and_either_can_be_resumed(here):
    here.finish()
    there = here.clone()
    here.enter("Rummy", 7)
    there.seat("Cy")
    there.enter("Rummy", 8)
    assert "Set aside 1 game in progress" in here.take(there)
    for score, players in ((8, 3), (7, 2)):
        [waiting] = here.records.set_aside(here.rivalry().id)
        here.apply(copies.resume_set_aside(here.records, waiting))
        assert (points(here.in_play())[0][0], len(here.rivalry().sides)) == (score, players)
        assert here.games()[-1] == here.in_play()
    assert here.clone().everything() == here.everything()


def test_people_match_by_name_and_from_then_on_by_id(here):
    there = Device()
    there.create("Hearts", ("ADA", "Cy"))
    there.game(1, 0, name="Hearts")
    here.take(there)
    there.apply(people.rename(there.records, there.person("Ada"), "Adele"))
    assert here.take(there) == "Updated 1 person."
    assert [person.name for person in here.records.named_people()] == ["Adele", "Bo", "Cy"]
    assert here.tally() == here.tally("Hearts") == {"Adele": 1}


def test_two_of_one_name_stay_two(here):
    first, second = Person("first", "Ada"), Person("second", "Ada")
    other = Rivalry("other", "Uno", (side_of(first), side_of(second)), Rules())
    here.apply(merge(here.records, [first, second, other], "importing").change)
    assert [person.name for person in here.records.named_people()].count("Ada") == 3
    assert here.clone().everything() == here.everything()


def test_people_who_were_merged_elsewhere_become_one_here_and_an_old_backup_does_not_part_them(here):
    here.create("Hearts", ("Adele", "Cy"))
    here.game(1, 0, name="Hearts")
    backup, there = here.backup(), here.clone()
    there.apply(people.merge_people(there.records, there.person("Ada"), there.person("Adele")))
    here.take(there)
    assert here.take(backup) == NOTHING
    assert here.tally() == here.tally("Hearts") == {"Ada": 1}
    here.records.steps.undo(LIST_SCOPE)
    assert here.tally("Hearts") == {"Adele": 1}


def test_another_rivalry_of_the_same_name_gets_a_number_once(here):
    there = rummy()
    own = here.rivalry().id
    for player in ("Cy", "Dee"):
        there.take(here)
        there.seat(player, "Rummy 2")
        here.take(there)
    for device in (here, there):
        assert sorted(rivalry.name for rivalry in device.records.shelf()) == ["Rummy", "Rummy 2"]
    assert here.rivalry().id == own
    assert here.take(there) == NOTHING


def test_a_club_gains_evenings_but_never_counts_one_twice():
    here = Device()
    night = here.club_night()
    there = here.clone()
    there.club_night()
    here.apply(clubs.rename_club(here.records, night.id, "Wednesday"))
    for _ in range(2):
        here.take(there), there.take(here)
    for device in (here, there):
        assert [evening.name for evening in evenings_of(device.records, night.club_id)] == ["Wednesday"] * 2
    assert season_of(here.records, night.id) == season_of(there.records, night.id)


def test_clubs_of_one_name_become_one():
    here, there = Device(), Device()
    night = here.club_night()
    there.apply(clubs.rename_club(there.records, there.club_night("Old name").id, night.name))
    here.take(there)
    assert len(evenings_of(here.records, night.club_id)) == 2
    assert here.take(there) == NOTHING


def test_an_evening_that_went_on_is_updated_and_one_that_went_two_ways_keeps_both():
    here = Device()
    night = here.club_night()
    there = here.clone()

    def add(device, *lines):
        evening = device.records.evening(night.id)
        device.apply(Change(night.id, "adding", (evening._replace(lines=evening.lines + lines),)))

    add(there, "pay Bo Ada 1.00")
    assert here.take(there).startswith("Updated 1 chouette. Debts have changed in Tuesday club.")
    add(here, "adjust Cy Ada 2"), add(there, "adjust Dee Ada 3"), add(there, "adjust Dee Ada 4")
    assert "Kept 1 differing copy" in here.take(there)
    [evening], [copy] = here.records.shelf(), copies_of(here, night)
    assert (evening.lines[-1], copy.lines[-1]) == ("adjust Dee Ada 4", "adjust Cy Ada 2")
    assert here.clone().everything() == here.everything()
    add(here, "pay Cy Ada 5.00")
    here.apply(copies.swap(here.records, copy))
    assert [evening.lines[-2:] for evening in here.records.shelf()] == [
        ("adjust Cy Ada 2", "pay Cy Ada 5.00")
    ]


def test_an_id_that_is_something_else_here_overwrites_nothing(here):
    before, backup = here.everything(), json.loads(rummy().backup())
    backup["rivalries"][0]["games"][0]["id"] = here.rivalry().id
    with pytest.raises(Refused, match="belongs to something else"):
        here.take(backup)
    assert here.everything() == before


def test_a_merge_is_one_step_and_can_be_done_again_once_it_is_undone(here, there):
    there.seat("Cy")
    there.game(1, 2, 3)
    there.club_night()
    before, report = here.everything(), here.take(there)
    after = here.everything()
    assert str(here.records.steps.undo(LIST_SCOPE).label) == "importing a backup"
    assert here.everything() == before
    assert [person.name for person in here.records.named_people()] == ["Ada", "Bo"]
    assert (here.take(there), here.everything()) == (report, after)


def test_a_merge_reads_each_game_here_once_however_many_arrive(monkeypatch):
    def reads(count):
        device, read = Device(), []
        device.create()
        rivalry = device.rivalry()
        games = [Game(f"g{n}", rivalry.id, 1, rivalry.sides, Rules(), (), n, n) for n in range(2 * count)]
        device.apply(merge(device.records, games[:count], "importing").change)
        with device.records._backlog as table:
            monkeypatch.setattr(
                table.tables, "rows", lambda *all, ask=table.tables.rows: read.append(1) or ask(*all)
            )
        assert len(merge(device.records, games, "importing").added) == count
        return len(read)

    assert reads(2000) < 5 * reads(500)
