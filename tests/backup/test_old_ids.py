"""Devices that shared a backup in version 0.1.0, and then each played on or renamed a player."""

import pytest

from inkscore.games.commands import corrections
from inkscore.games.records import LIST_SCOPE
from tests.backup.devices import NOW, Device

NOTHING = "Nothing to add: everything in this backup is already here."
ADAS, BOS = [[25, 0], [9, 4]], [[0, 31], [9, 40]]


def backup(*games):
    players = [{"name": "Ada"}, {"name": "Bo"}]
    return {"version": 1, "rivalries": [{"name": "Rummy", "players": players, "games": list(games)}]}


def finished(rounds, at, id="shared"):
    return unfinished(rounds) | {"id": id, "number": 1, "finished": True, "finished_at": NOW + at}


def unfinished(rounds):
    return {"id": "shared", "finished": False, "started_at": NOW, "rounds": rounds}


def device_with(*games):
    device = Device()
    device.take(backup(*games))
    return device


def stored(device):
    return sorted((game.id, game.rows) for game in device.records.games_of(device.rivalry().id))


@pytest.mark.parametrize("has_theirs", [False, True])
@pytest.mark.parametrize("has_ours", [False, True])
@pytest.mark.parametrize("at_once", [False, True])
def test_each_game_counts_once_whatever_the_old_version_had_merged(has_theirs, has_ours, at_once):
    ours, theirs = [finished(ADAS, 1)], [finished(BOS, 2)]
    if has_theirs:
        ours.append(finished(BOS, 2, "given-here"))
    if has_ours:
        theirs.append(finished(ADAS, 1, "given-there"))
    here, there = device_with(*ours), device_with(*theirs)
    if at_once:
        there.take(backup(*ours))
    for taker, giver in ((here, there), (there, here)):
        taker.take(giver)
        assert taker.tally() == {"Ada": 1, "Bo": 1}
    assert stored(here) == stored(there)
    assert len(stored(here)) == 2
    for device in (here, there):
        assert {device.take(file) for file in (backup(*ours), backup(*theirs), here, there)} == {NOTHING}


def test_a_game_in_play_stays_in_play_when_it_gives_up_the_id():
    here, there = device_with(unfinished(BOS)), device_with(finished(ADAS, 1))
    there.take(here)
    before = stored(here)
    here.take(there)
    assert (here.tally(), here.in_play().rows[0].scores) == ({"Ada": 1}, (0, 31_00))
    assert stored(here) == stored(there)
    here.records.steps.undo(LIST_SCOPE)
    assert (stored(here), here.in_play().id) == (before, "shared")


@pytest.mark.parametrize(
    "other",
    [
        finished([[25, 0], [1, 2], [3, 90]], 2),
        finished([[26, 0], [9, 4]], 2),
        finished(BOS, 1),
        unfinished([[25, None]]),
    ],
    ids=["copied in mid-play", "corrected and finished again", "corrected throughout", "an earlier state"],
)
def test_copies_of_one_old_game_are_still_one_game(other):
    here = device_with(finished(ADAS, 1))
    here.take(backup(other))
    assert (len(here.games()), sum(here.tally().values())) == (1, 1)


def test_an_old_game_stays_one_game_however_it_is_changed_afterwards():
    old = finished([[10, 30]], 1)
    here = device_with(old)
    here.apply(corrections.resume(here.records, here.games()[0]))
    here.enter("Rummy", 77, 5, row=0)
    here.finish()
    here.take(backup(old))
    assert here.tally() == {"Ada": 1}


def test_a_file_without_ids_for_each_evening_adds_each_game():
    files = [backup({"finished": True, "rounds": rounds}) for rounds in (ADAS, BOS, [[70, 2]])]
    here = Device()
    for file in files:
        here.take(file)
    assert here.tally() == {"Ada": 2, "Bo": 1}
    assert {here.take(file) for file in files} == {NOTHING}


def test_a_player_who_was_renamed_on_one_device_keeps_one_tally():
    def named(name, *games):
        content = backup(*games)
        content["rivalries"][0] |= {"id": "rummy", "players": [{"name": "Ada"}, {"id": "b", "name": name}]}
        device = Device()
        device.take(content)
        return device

    here, there = named("Bob", finished(BOS, 1)), named("Bo", finished(BOS, 1), finished(BOS, 2, "second"))
    there.game(1, 2)
    here.game(3, 4)
    assert here.take(there) == "Added 2 finished games."
    assert there.take(here) == "Added 1 finished game."
    assert (here.tally(), there.tally()) == ({"Bob": 4}, {"Bo": 4})
    assert here.take(there) == there.take(here) == NOTHING
