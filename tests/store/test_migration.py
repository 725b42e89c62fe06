"""Saves that the released code wrote open whole, and say after every undo and redo what that code said."""

import ast
import json
from pathlib import Path

import pytest

from inkscore.cli.saves import read_save
from inkscore.exchange.backup.writing import write_backup
from inkscore.games.chouette.evening import Opening
from inkscore.games.clubs import evenings_of
from inkscore.games.errors import Refused
from inkscore.games.open_table import open_table
from inkscore.games.records import LIST_SCOPE, Step
from inkscore.games.sheet.model import Rivalry, Row, Rules, Spot
from inkscore.store import migrations
from inkscore.store.disk import pair
from inkscore.store.entries import describing
from inkscore.store.errors import NotSaved
from inkscore.store.store import Store
from tests.backup.devices import NOW, Device
from tests.store.saves import (
    enter,
    everything,
    files,
    flip_a_bit,
    numbers,
    on_disk,
    released_turns,
    unpacked,
)


@pytest.fixture
def played(folder):
    """It has deleted and undone records, a renamed player, named rows, clubs and an open table.

    Its journal is as the released code left it, so only its format is a reason for a new pair.
    """
    unpacked("format-1-played", folder)
    (folder / "scores-1.db-journal").write_bytes(
        b"\0" * 28 + b"used".ljust(pair.journal_size(2 << 20), b"\0")
    )
    return folder


def facts(backup):
    """What both versions of a backup say, without blank sheets, numbers or the order of the list."""
    found = {}
    for rivalry in backup["rivalries"]:
        names = {
            player["id"]: player["name"].casefold()
            for player in rivalry["players"] + rivalry["former_players"]
        }
        found[rivalry["id"]] = (
            rivalry["name"],
            rules_of(rivalry),
            [player["id"] for player in rivalry["players"]],
        )
        for game in rivalry["games"]:
            if any(score is not None for row in game["rounds"] for score in row):
                keys = "finished", "started_at", "finished_at", "rounds", "details", "winners", "note"
                players = [
                    (player["id"], names.get(player["id"], player["name"].casefold()))
                    for player in game["players"]
                ]
                found[game["id"]] = rivalry["id"], rules_of(game), players, [game[key] for key in keys]
    for evening in backup["chouettes"]:
        found[evening["id"]] = [evening[key] for key in ("name", "started_at", "opening", "log")]
    return found


def rules_of(holder):
    keys = "lowest_wins", "ending", "goal", "play_on", "row_names", "dealer_mark", "round_sums"
    return [holder["rules"][key] for key in keys]


def test_every_record_and_every_step_is_as_the_released_code_had_it(played):
    first, *turns = released_turns()
    with Store.open(played) as store:
        store.save()
        store.wait_saved()
    with Store.open(played) as store:
        assert facts(json.loads(write_backup(store))) == facts(first["backup"])
        for turn in turns:
            assert getattr(store.steps, turn["direction"])(turn["scope"]).label == turn["label"]
            assert facts(json.loads(write_backup(store))) == facts(turn["backup"]), turn["label"]
        assert store.take_notice() is None


def test_the_list_keeps_its_order_and_entries_say_what_their_records_do(played):
    backup = released_turns()[0]["backup"]
    listed = sorted(backup["rivalries"] + backup["chouettes"], key=lambda entry: entry["position"])
    with Store.read_only(played) as store:
        assert [entry.id for entry in store.shelf()] == [entry["id"] for entry in listed]
        for entry in store._table.entries("TRUE"):
            assert describing(entry, store._table.read(entry)) == entry


def test_players_of_one_name_are_one_person_in_games_and_clubs(played):
    with Store.read_only(played) as store:
        device = Device(store)
        names = ["Ada", "Bo", "Bob", "Cy", "Dee", "Eli", "Fay", "Gus", "Mary Ann", "Zoë"]
        assert sorted(person.name for person in store.named_people()) == names
        assert (device.tally(), device.tally("7 Wonders")) == ({"Ada": 1, "Zoë": 1}, {"Ada": 1, "Cy": 1})
        euro, dollars = store.evening("euro"), device.rivalry("tuesday")
        assert euro.members[0] == ("ada", device.person("Ada").id)
        assert [len(evenings_of(store, evening.club_id)) for evening in (euro, dollars)] == [1, 2]


def test_games_that_a_merge_numbered_twice_are_in_the_order_of_their_finish(played):
    with Store.read_only(played) as store:
        games = Device(store).games("Hearts")
        assert [game.number for game in games] == [1, 2, 3, 4]
        assert [game.id for game in games[1:3]] == ["merged2", "merged3"]


def test_an_open_table_keeps_its_seats(played):
    with Store.read_only(played) as store:
        table = open_table(store)
        ada = store.rivalry(table.record_id).sides[0]
        assert (table.code, table.seat_of("phone-of-ada"), store.setting("theme")) == ("1234", ada.id, "dark")


def test_it_agrees_with_its_own_backup_of_version_1_on_any_device(played):
    other = Device()
    other.take(released_turns()[0]["backup"])
    with Store.open(played) as store:
        assert Device(store).take(released_turns()[0]["backup"]).startswith("Nothing to add")
        assert other.take(Device(store)).startswith("Nothing to add")
        assert {person.id for person in other.records.named_people()} == {
            person.id for person in store.named_people()
        }


def test_the_old_pair_stays_as_the_backup(played):
    before = files(played)
    with Store.open(played) as store:
        enter(store, Device(store).rivalry().id, 9)
        store.wait_saved()
        assert on_disk(played) == everything(store)
    assert numbers(played) == [1, 2] and before.items() < files(played).items()


@pytest.mark.parametrize("failing_flush", range(1, 11))
def test_it_is_tried_again_after_a_failure_at_any_flush(played, monkeypatch, failing_flush):
    flushes = []

    def failing(flush):
        def flaky(what):
            flushes.append(what)
            if len(flushes) == failing_flush:
                raise OSError(5, "Input/output error")
            flush(what)

        return flaky

    for name in ("flush", "flush_folder"):
        monkeypatch.setattr(pair, name, failing(getattr(pair, name)))
    with Store.open(played) as store:
        enter(store, Device(store).rivalry().id, 9)
        with pytest.raises(NotSaved):
            store.wait_saved()
        store.wait_saved()
        assert (on_disk(played), store.take_notice()) == (everything(store), None)


@pytest.mark.parametrize(
    ("query", "notice", "listed"),
    [
        ("SELECT head FROM records WHERE id = 'merged3'", "Game 3 of Hearts is damaged", 6),
        ("SELECT head FROM records WHERE id = 'euro'", "An entry of the list is damaged", 5),
        ("SELECT head FROM records WHERE kind = 'rivalry'", "Recovered rivalry was damaged", 6),
    ],
)
def test_a_damaged_record_is_set_aside_alone(played, query, notice, listed):
    flip_a_bit(played, query)
    with Store.open(played) as store:
        assert len(json.loads(write_backup(store))["rivalries"]) == 3
        assert notice in store.take_notice() and len(store.shelf()) == listed


def test_undo_goes_as_far_as_a_damaged_step(played):
    flip_a_bit(played, "SELECT body FROM steps WHERE scope = 1 AND NOT undone ORDER BY key DESC LIMIT 1, 1")
    with Store.open(played) as store:
        rummy = Device(store).rivalry().id
        assert store.steps.undo(rummy).label == "Bob's 7"
        with pytest.raises(Refused, match="Undo ends here"):
            store.steps.undo(rummy)
        assert [store.steps.redo(rummy).label for _ in range(2)] == ["Bob's 7", "Ada's 8"]


def test_every_field_of_format_1_arrives_under_its_own_name(folder):
    with Store.open(unpacked("format-1", folder)) as store:
        assert store.setting("sample") == {"names": ["Ада", "Βο"], "dark": True}
        hearts, first, third = store.rivalry("hearts"), store.game("first"), store.game("third")
        limit = Rules(
            lowest_wins=True, ending="limit", goal=100_00, dealer_mark=True, round_sums=(26_00, 78_00)
        )
        assert hearts == Rivalry("hearts", "Hearts", third.sides, limit, "third", edits=1)
        assert [(side.id, side.name) for side in first.sides] == [("c", "Zoë"), ("a", "Ада")]
        birds, eggs = first.rules.rows
        assert (birds.name, eggs.name, first.rules.play_on) == ("Birds", "Eggs", True)
        assert first.rows == (
            Row((0, None), spec_id=birds.id),
            Row((-999_999_00, 16_00), sums=("", "12+7-3"), spec_id=eggs.id),
        )
        assert (first.started, first.finished) == (1_700_000_000, 1_700_003_600)
        assert (first.number, first.winners, first.note) == (1, ("a", "c"), "Shared")
        assert [row.kind for row in third.rows] == ["start", *["round"] * 70, "adjustment", "round"]
        assert store.steps.next_redo("hearts") == Step("renaming")
        assert (store.steps.undo("hearts").place.spot, store.has("second")) == (Spot(72, 0), False)
        assert store.steps.undo("hearts") and store.has("second")
        assert store.steps.undo("club") and store.evening("club").opening == Opening(
            "rolls", ("Ada",), (("Bo", 5),)
        )
        assert store.steps.undo(LIST_SCOPE) and store.evening("deleted").started == 5


def test_a_save_of_either_format_can_be_imported_and_is_not_changed(played, tmp_path):
    with Store.open(played) as store:
        store.save()
        store.wait_saved()
        expected = write_backup(store)
    before = files(played)
    for number in (1, 2):
        device = Device()
        device.merge(read_save(played / f"scores-{number}.db", NOW))
        assert device.backup() == expected
    assert files(played) == before
    (tmp_path / "other.db").write_bytes(before["scores-2.db"][:20_000])
    with pytest.raises(Refused, match="not an inkscore save, or it is damaged"):
        read_save(tmp_path / "other.db", NOW)


def test_no_migration_imports_the_model():
    for path in Path(migrations.__file__).parent.glob("*.py"):
        imports = [
            node.module for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.ImportFrom)
        ]
        assert not [module for module in imports if module.startswith("inkscore.games")]
