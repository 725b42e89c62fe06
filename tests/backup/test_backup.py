"""A backup restores all that it holds, and a wrong one is refused with its place."""

import gzip
import json
from typing import NamedTuple

import pytest

from inkscore.exchange.backup.fields import read_fields, written_fields
from inkscore.exchange.json_fields import parse
from inkscore.games.chouette.evening import Opening
from inkscore.games.commands import corrections, finishing, people
from inkscore.games.commands.chouette import keep_evening
from inkscore.games.errors import Refused
from inkscore.games.figures import MAX_SCORE, Points
from inkscore.games.records import Change, Setting
from inkscore.games.sheet.model import MAX_ROUNDS, Row, Rules
from inkscore.games.sheet.totals import totals
from tests.backup.devices import NOW, Device, every_kind_of_game, rummy
from tests.store.saves import SAMPLES, released_turns
from tests.support.rule_sets import RULE_SETS

MINIMAL = {
    "version": 1,
    "rivalries": [
        {
            "name": "Rummy",
            "players": [{"name": "Ada"}, {"name": "Bo"}],
            "games": [
                {"finished": True, "rounds": [[5, 9]]},
                {"finished": False, "rounds": [[57, 3], [None, 0]]},
            ],
        }
    ],
}


def restored(device):
    other = Device()
    other.take(device)
    assert other.everything() == device.everything()
    assert other.take(device).startswith("Nothing to add") and device.take(other).startswith("Nothing to add")
    return other


def test_every_kind_of_game_is_restored_and_twice_changes_nothing():
    device = every_kind_of_game()
    device.apply(Setting("theme", "dark"))
    assert restored(device).backup() == device.backup()


@pytest.mark.parametrize("name", RULE_SETS)
def test_the_rules_of_every_starting_point_are_restored(name):
    device, point = Device(), RULE_SETS[name]
    device.create(name, rules=point)
    device.enter(name, "7")
    restored(device)


def test_each_column_of_rounds_adds_up_to_its_total_exactly():
    device = every_kind_of_game()
    backup = json.loads(device.backup(), parse_float=lambda text: text)
    for rivalry in backup["rivalries"]:
        for game in (listed for listed in rivalry["games"] if device.records.has(listed["id"])):
            columns = zip(*game["rounds"], strict=True)
            sums = [sum(round(float(cell or 0) * 100) for cell in column) for column in columns]
            assert sums == [total or 0 for total in totals(device.records.game(game["id"]))][: len(sums)]
    quiz = next(rivalry for rivalry in backup["rivalries"] if rivalry["name"] == "Quiz")
    assert quiz["games"][-1]["rounds"][0] == ["0.1", "999999999.99", -3]
    assert device.in_play("Quiz").rows[0].scores == (10, MAX_SCORE, -300)


def holds(new, old, key=""):
    if isinstance(old, dict):
        return all(holds(new[key], old[key], key) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(holds(*pair, key) for pair in zip(new, old, strict=True))
    # A column goes by its person's name of today.
    assert new == old or key == "name", key
    return True


def test_it_keeps_every_key_of_version_2_with_its_value():
    old = json.loads(gzip.decompress((SAMPLES / "backup-2.json.gz").read_bytes()))
    device = Device()
    device.take(old)
    new = json.loads(device.backup())
    assert (new.pop("version"), old.pop("version")) == (3, 2)
    assert holds(new, old)


def test_it_keeps_every_key_of_version_1_with_its_value():
    old = released_turns()[0]["backup"]
    device = Device()
    device.take(old)

    new = json.loads(device.backup())
    assert (new.pop("version"), old.pop("version")) == (3, 1)
    for backup in (old, new):  # Its games had numbers twice, and get new ones.
        del backup["rivalries"][[rivalry["name"] for rivalry in backup["rivalries"]].index("Hearts")]
    for rivalry in old["rivalries"]:
        if not any(any(row) for row in rivalry["games"][-1]["rounds"]):
            del rivalry["games"][-1]["id"], rivalry["games"][-1]["started_at"]  # A blank sheet has neither.
    assert holds(new, old)


def test_columns_name_people_by_their_listed_ids_and_the_game_in_play_is_last():
    device = every_kind_of_game()
    device.apply(people.merge_people(device.records, device.person("Ada"), device.person("Solo")))
    backup = json.loads(device.backup())
    listed = {person["id"] for person in backup["people"]}
    for rivalry in backup["rivalries"]:
        assert not rivalry["games"][-1]["finished"]
        assert all(listed >= set(side["people"]) for game in rivalry["games"] for side in game["players"])
    assert device.take(device).startswith("Nothing to add")


def test_a_new_field_needs_no_edit():
    class Later(NamedTuple):
        lowest_wins: bool = False
        penalty: Points | None = None
        pairs: tuple[tuple[str, Points], ...] = ()

    later = Later(penalty=-250, pairs=(("a", 100),))
    assert json.dumps(written_fields(later)) == '{"penalty": -2.5, "pairs": [["a", 1]]}'
    assert read_fields(Later, parse(json.dumps(written_fields(later)).encode())) == later


def test_an_evening_that_is_still_opening_is_restored():
    device = Device()
    night = device.club_night()
    joins = tuple(line for line in night.lines[:8] if line.startswith(("set", "join")))
    waiting = night._replace(lines=joins, opening=Opening("rolls", (), (("Ada", 11),)))
    device.apply(keep_evening(device.records, waiting, "a roll"))
    restored(device)


def test_a_game_that_format_1_let_pass_the_limit_is_read_finished_and_resumed():
    device = rummy()
    long = device.in_play()._replace(rows=(Row((100, 200)),) * (MAX_ROUNDS + 1), finished=NOW)
    device.keep(long)
    restored(device)
    device.apply(corrections.resume(device.records, device.games()[-1]))
    assert len(restored(device).in_play().rows) == MAX_ROUNDS + 2


def test_the_longest_game_that_can_be_played_is_read_finished_and_resumed():
    device = rummy()
    device.keep(device.in_play()._replace(rows=(Row((100, 200)),) * MAX_ROUNDS))
    for _ in range(2):
        device.finish()
        device.apply(corrections.resume(device.records, device.games()[-1]))
        with pytest.raises(Refused, match="10,000 rounds at most"):
            device.enter("Rummy", "1")
    restored(device)


def test_only_the_theme_travels_and_it_replaces_no_choice():
    source, target = Device(), Device()
    source.apply(Setting("theme", "dark"))
    source.apply(Setting("table", {"code": "KMRT"}))
    assert json.loads(source.backup())["settings"] == {"theme": "dark"}
    target.apply(Setting("theme", "light"))
    target.take({**MINIMAL, "settings": {"theme": "dark", "table": {"code": "KMRT"}}})
    assert (target.records.setting("theme"), target.records.setting("table")) == ("light", None)


def test_the_minimal_shape_imports_once_and_its_leader_wins():
    device = Device()
    assert device.take(MINIMAL) == "Added 1 rivalry and 1 finished game."
    assert device.take(MINIMAL).startswith("Nothing to add")
    assert device.sheets() == [[(5, 9)], [(57, 3), (None, 0)]]
    assert device.tally() == {"Bo": 1}


def test_a_rivalry_needs_no_games():
    device = Device()
    device.take({"version": 1, "rivalries": [{**MINIMAL["rivalries"][0], "games": []}]})
    assert (device.sheets(), device.in_play().rules) == ([], Rules())


@pytest.mark.parametrize(("written", "read"), [(NOW, NOW), (NOW * 1000 + 7, NOW), (-5, 0)])
def test_a_time_may_be_in_milliseconds(written, read):
    backup, device = json.loads(json.dumps(MINIMAL)), Device()
    backup["rivalries"][0]["games"][0]["finished_at"] = written
    device.take(backup)
    assert device.games()[0].finished == read


GAME = "rivalries", 0, "games"


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("version",), 4, "from a newer inkscore"),
        (("version",), None, "not an inkscore backup"),
        (("version",), True, '"version": expected a whole number'),
        (("rivalries",), None, '"rivalries": this is missing'),
        (("rivalries", 0, "name"), " ", 'rivalry 1, "name": expected 1 to 60'),
        (("rivalries", 0, "name"), "\ud800", "one line"),
        (("rivalries", 0, "players"), [], "this lists 0 items, and must list 1 to 30"),
        (("rivalries", 0, "id"), "list", 'not "list"'),
        (("rivalries", 0, "players"), [{"name": "Ada"}, {"name": "ADA"}], "same name"),
        (("rivalries", 0, "players", 1, "people"), ["someone"], "one of the backup's"),
        (("people", 1, "name"), 7, 'person 2, "name": expected one line'),
        (("rivalries", 0, "rules", "rows"), [{"id": "a"}], 'row 1, "name": this is missing'),
        (("rivalries", 0, "rules", "compact"), "yes", '"compact": expected true or false'),
        (("rivalries", 0, "rules", "ending"), "limit", '"goal": expected a number from 0.01'),
        (("rivalries", 0, "rules", "play_on"), True, "only a game with a limit"),
        ((*GAME, 0, "rounds", 1, 0), 1.555, "rivalry 1, game 1, round 2, score 1: .* two decimals"),
        ((*GAME, 0, "rounds", 1, 0), "40", "found the text “40”"),
        ((*GAME, 0, "rounds", 1, 0), True, "found true"),
        ((*GAME, 0, "rounds", 1, 0), float("nan"), "found NaN"),
        ((*GAME, 0, "rounds", 1, 0), 1_000_000_000, "to 999999999.99"),
        ((*GAME, 0, "rounds", 1), [1], "round 2: this lists 1 item, and must list 2"),
        ((*GAME, 0, "rounds"), [[1, 2]] * 10_002, "must list 0 to 10,001"),
        ((*GAME, 0, "winners"), ["nobody"], "a different player of this game"),
        ((*GAME, 0, "rules", "row_names"), ["Birds"], "one round for its 1 named row"),
        ((*GAME, 0, "details"), [{"row": 1, "sums": ["50+8", ""]}], "comes to the score"),
        ((*GAME, 0, "details"), [{"row": 1, "entered": [1, 2]}], "round 1: by the rules"),
        ((*GAME, 0, "details"), [{"row": 1, "asides": [1]}], "lists 1 item, and must list 2"),
        ((*GAME, 0, "details"), [{"row": 3}], "from 1 to 2"),
        ((*GAME, 1, "details"), [{"row": 2, "kind": "start"}], "must be its open round"),
        ((*GAME, 1, "winners"), ["x"], "lists 1 item, and must list 0"),
        (("chouettes", 0, "log", 9), "take Nobody", "chouette 1: "),
        (("chouettes", 0, "opening", "stage"), "rolls", "do not fit"),
        (("settings", "theme"), "pink", '"light" or "dark"'),
    ],
)
def test_a_wrong_value_is_refused_with_its_place(path, value, message):
    source = rummy()
    source.club_night()
    backup = parent = json.loads(source.backup())
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = value
    device = Device()
    with pytest.raises(Refused, match=message):
        device.take(backup)
    assert not device.records.shelf()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"version": 1,\n"rivalries": [{"na', "line 2, character 16: the JSON is damaged"),
        (b"[" * 100_000, "nested too deeply"),
        (b"[]", "not an inkscore backup"),
        (b'{"version": 1, "Version": 1}', "repeated"),
        (b'{"version": ' + b"1" * 5000 + b"}", "too many digits"),
        (b'{"version": "\xe9"}', "UTF-8"),
    ],
    ids=range(6),
)
def test_damaged_json_is_refused(content, message):
    with pytest.raises(Refused, match=message):
        Device().take(content)


def test_letter_case_number_spelling_and_encoding_make_no_difference():
    device = Device()
    device.take(MINIMAL)
    text = json.dumps(MINIMAL, indent=2).replace('"games"', '"Games"').replace("57", "5.7e1")
    for encoding in "utf-8-sig", "utf-16":
        assert device.take(text.encode(encoding)).startswith("Nothing to add")


def test_version_1_has_one_game_in_progress_with_the_rivalry_s_players():
    backup = json.loads(json.dumps(MINIMAL))
    games = backup["rivalries"][0]["games"]
    games[1]["players"] = [{"name": "Bo"}, {"name": "Ada"}]
    with pytest.raises(Refused, match="must have the rivalry's players"):
        Device().take(backup)
    games[0]["finished"] = False
    with pytest.raises(Refused, match="only one game in progress"):
        Device().take(backup)


@pytest.mark.parametrize(
    ("number", "expected"), [(10**6, [10**6, 10**6 + 1]), (2**31 - 1, [1, 2]), (2**53, [1, 2])]
)
def test_play_never_takes_a_count_past_what_a_backup_may_hold(number, expected):
    backup = json.loads(rummy().backup())
    [rivalry] = backup["rivalries"]
    rivalry["games"] = [rivalry["games"][0] | {"number": number, "edits": number}]
    for record in rivalry, *backup["people"]:
        record["edits"] = number
    device = Device()
    device.take(backup)
    assert device.clone().sheets() == device.sheets()
    device.apply(corrections.set_note(device.records, device.games()[0], "Close", NOW))
    device.apply(people.rename(device.records, device.person("Ada"), "Ida"))
    device.apply(Change("list", "renaming", (device.rivalry()._replace(name="Gin"),)))
    device.enter("Gin", "7")
    other = device.clone()
    assert [game.number for game in other.games("Gin")] == expected
    assert (other.sheets("Gin"), other.tally("Gin")) == (device.sheets("Gin"), device.tally("Gin"))


def test_a_team_of_any_size_is_restored_with_its_win():
    device = Device()
    device.create("Quiz", (tuple(f"Member {number}" for number in range(1001)), "Bo"))
    device.enter("Quiz", "7")
    game = device.in_play("Quiz")
    device.apply(finishing.record(device.records, game, (game.sides[0].id,), NOW))
    assert restored(device).tally("Quiz")["Member 1000"] == 1


def test_no_backup_is_written_with_more_people_than_are_read(monkeypatch):
    monkeypatch.setattr("inkscore.exchange.backup.writing.MAX_PERSONS", 1)
    with pytest.raises(Refused, match="A backup holds 1 person"):
        rummy().backup()


@pytest.mark.parametrize("sign", ["1", "-", "dollars"])
def test_a_currency_sign_that_would_read_as_a_figure_is_refused(sign):
    with pytest.raises(Refused, match='rivalry 1, "rules", "currency": A currency sign has'):
        Device().take(MINIMAL | {"rivalries": [MINIMAL["rivalries"][0] | {"rules": {"currency": sign}}]})


def with_members(*members):
    evening = {"name": "Club", "log": ["join Ada 1.00", "join Bo 1.00"], "members": members}
    everyone = [{"id": "a", "name": "Adeline"}, {"id": "b", "name": "Bo"}]
    return {"version": 2, "people": everyone, "rivalries": [], "chouettes": [evening]}


@pytest.mark.parametrize(("name", "cause"), [("ADA", "listed twice"), ("Cy", "not in the log")])
def test_members_that_do_not_fit_the_log_are_refused(name, cause):
    with pytest.raises(Refused, match=f"chouette 1, member 2: .{name}. is {cause}"):
        Device().take(with_members(["Ada", "a"], [name, "b"]))


def test_members_are_spelt_and_completed_as_the_log_has_them():
    device = Device()
    device.take(with_members(["ada", "a"]))
    assert device.records.shelf()[0].members == (("Ada", "a"), ("Bo", "b"))
