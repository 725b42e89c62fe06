import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inkscore.exchange.backup import backup_of
from inkscore.games import sheet
from inkscore.games.chouette.club import club_accounts, club_of
from inkscore.games.chouette.session import Opening
from inkscore.games.errors import Refused
from inkscore.games.model import Player, Rivalry
from inkscore.games.records import LIST_SCOPE, Change, Setting
from tests.exchange.support import (
    NOW,
    backup_bytes,
    club_night,
    holding,
    merge,
    play,
    rivalries,
    rummy,
    with_rounds,
)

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


def sheets(records):
    """By name, each game's rounds."""
    return {
        each.rivalry.name: [[row.scores for row in game.rows] for game in (*each.finished, each.in_progress)]
        for each in backup_of(records).shelf
    }


@given(st.lists(rivalries(), max_size=3))
@settings(max_examples=30)
def test_any_backup_restores_to_an_equal_state_and_twice_changes_nothing(made):
    records = [record for each in made for record in each]
    original, restored = holding(*records[:1], club_night(), *records[1:]), holding()
    original.apply(Setting("theme", "dark"))
    for _ in range(2):
        merge(restored, backup_bytes(original))
        assert backup_of(restored) == backup_of(original)
    assert merge(original, backup_bytes(restored)).startswith("Nothing to add")


@given(rivalries(), st.data())
@settings(max_examples=30)
def test_merging_both_ways_keeps_every_version_once(records, data):
    rivalry, *games = records
    devices = [
        holding(rivalry, *(play(data.draw, each) if each is games[-1] else each for each in games))
        for _ in "ab"
    ]

    def scored_games(device):
        return sorted(
            repr((game.number, game.rows))
            for each in backup_of(device).shelf
            for game in (*each.finished, each.in_progress)
            if sheet.has_score(game.rows)
        )

    expected = sorted({*scored_games(devices[0]), *scored_games(devices[1])})
    for _ in range(2):
        merge(devices[0], backup_bytes(devices[1]))
        merge(devices[1], backup_bytes(devices[0]))
        assert scored_games(devices[0]) == scored_games(devices[1]) == expected


def test_former_players_and_an_evening_still_opening_are_restored():
    rivalry, first, second = rummy()
    cy = Player("cy", "Cy")
    first = sheet.reseat(first, (*first.players, cy))
    night = club_night()
    joins = tuple(line for line in night.lines[:8] if line.startswith(("set", "join")))
    waiting = night._replace(lines=joins, opening=Opening("rolls", (), (("Ada", 11),)))
    original, restored = holding(rivalry._replace(former_players=(cy,)), first, second, waiting), holding()
    merge(restored, backup_bytes(original))
    assert backup_of(restored) == backup_of(original)


def test_only_the_theme_travels_and_it_replaces_no_choice():
    source, target = holding(), holding()
    source.apply(Setting("theme", "dark"))
    source.apply(Setting("table", {"code": "KMRT"}))
    assert json.loads(backup_bytes(source))["settings"] == {"theme": "dark"}
    target.apply(Setting("theme", "light"))
    merge(target, {**MINIMAL, "settings": {"theme": "dark", "table": {"code": "KMRT"}}})
    assert (target.setting("theme"), target.setting("table")) == ("light", None)


def test_the_minimal_shape_imports_once_and_its_leader_wins():
    records = holding()
    assert merge(records, MINIMAL) == "Added 1 rivalry and 1 finished game."
    assert merge(records, MINIMAL).startswith("Nothing to add")
    assert sheets(records) == {"Rummy": [[(5, 9)], [(57, 3), (None, 0)]]}
    (rivalry,) = records.shelf()
    assert records.tally(rivalry.id) == {rivalry.players[1].id: 1}


def test_a_rivalry_with_no_game_in_progress_gets_one():
    records = holding()
    merge(records, {"version": 1, "rivalries": [{**MINIMAL["rivalries"][0], "games": []}]})
    assert sheets(records) == {"Rummy": [[(None, None)]]}


def test_games_played_elsewhere_join_the_rivalry():
    rivalry, first, second = rummy()
    here = holding(rivalry, first, second)
    done = sheet.finish(with_rounds(second, (1, 2)), (rivalry.players[1].id,), NOW + 900)
    elsewhere = holding(*sheet.new_game(rivalry, 3, NOW + 900), first, done)
    assert merge(here, backup_bytes(elsewhere)) == "Added 1 finished game."
    assert here.game(second.id) == second
    assert here.tally(rivalry.id) == {player.id: 1 for player in rivalry.players}


def test_a_corrected_game_is_kept_both_ways_and_counted_once():
    rivalry, first, second = rummy()
    old = backup_bytes(holding(rivalry, first, second))
    here = holding(rivalry, sheet.set_score(first, 0, 0, 75), second)
    assert merge(here, old).endswith("it is in Rummy 2.")
    assert merge(here, old).startswith("Nothing to add")
    assert sheets(here) == {
        "Rummy": [[(75, -55), (40, 95)], [(10, 20), (None, None)]],
        "Rummy 2": [[(57, -55), (40, 95)], [(None, None)]],
    }
    assert here.tally(rivalry.id) == {rivalry.players[0].id: 1}


def test_the_wins_of_a_player_who_joined_elsewhere_stay_in_a_tally_that_shows_them():
    rivalry, first, second = rummy()
    here = holding(rivalry, first, second)
    cy = Player("cy", "Cy")
    larger = rivalry._replace(players=(*rivalry.players, cy))
    won = sheet.finish(with_rounds(sheet.reseat(second, larger.players), (1, 2, 99)), (cy.id,), NOW + 900)
    backup = backup_bytes(holding(*sheet.new_game(larger, 3, NOW + 900), first, won))
    assert merge(here, backup).endswith("it is in Rummy 2.")
    assert merge(here, backup).startswith("Nothing to add")
    copy, original = here.shelf()
    assert (copy.players, here.tally(copy.id)) == (larger.players, {cy.id: 1})
    assert here.tally(original.id) == {rivalry.players[0].id: 1}


def test_a_rename_is_no_difference():
    rivalry, first, second = rummy()
    players = (rivalry.players[0]._replace(name="Adele"), rivalry.players[1])
    here = holding(rivalry._replace(name="Gin", players=players), first, second._replace(players=players))
    assert merge(here, backup_bytes(holding(rivalry, first, second))).startswith("Nothing to add")


def test_another_rivalry_of_the_same_name_gets_a_number():
    here = holding(*rummy())
    merge(here, backup_bytes(holding(*rummy())))
    assert [each.name for each in here.shelf()] == ["Rummy 2", "Rummy"]


def test_a_club_gains_evenings_but_never_counts_one_twice():
    night = club_night()
    here, there = holding(night), holding(night._replace(lines=night.lines[:-1]), club_night())
    for _ in range(2):
        merge(here, backup_bytes(there))
        merge(there, backup_bytes(here))
    for device in here, there:
        assert sorted(each.name == "Tuesday club" for each in device.shelf()) == [False, True, True]
    assert club_accounts(club_of(night, here.shelf()))[0].cents == 2 * 1600


def test_an_id_that_is_something_else_here_overwrites_nothing():
    rivalry, first, second = rummy()
    night = club_night()
    here = holding(rivalry, first, second, night)
    other, game = sheet.new_rivalry("Uno", ("Cy", "Dee"), rivalry.rules, NOW)
    other = other._replace(id=night.id, game_id=rivalry.id)
    merge(
        here,
        backup_bytes(
            holding(other, game._replace(id=rivalry.id, rivalry_id=night.id), night._replace(id=first.id))
        ),
    )
    assert (here.session(night.id), here.rivalry(rivalry.id), here.game(first.id)) == (night, rivalry, first)
    assert sum(isinstance(each, Rivalry) for each in here.shelf()) == 2


def test_a_merge_is_one_step_that_can_be_undone():
    rivalry, first, second = rummy()
    backup = backup_bytes(holding(rivalry, first, second, club_night(), *rummy()))
    here = holding(rivalry, first, second)
    here.apply(Change(rivalry.id, "deleting game 1", remove=(first,)))
    before = backup_of(here)
    assert merge(here, backup) == "Added 1 rivalry, 2 finished games and 1 chouette."
    assert here.undo(LIST_SCOPE).label == "importing a backup"
    assert backup_of(here) == before


GAME = "rivalries", 0, "games"


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("version",), 2, "from a newer inkscore"),
        (("version",), None, "not an inkscore backup"),
        (("version",), True, '"version": expected a whole number'),
        (("rivalries",), None, '"rivalries": this is missing'),
        (("rivalries", 0, "name"), " ", 'rivalry 1, "name": expected 1 to 60'),
        (("rivalries", 0, "name"), "\ud800", "one line"),
        (("rivalries", 0, "players"), [{"name": "Ada"}], "this lists 1 player, and must list 2 to 10"),
        (("rivalries", 0, "id"), "list", 'not "list"'),
        (("rivalries", 0, "players", 1, "name"), "ADA", "same name"),
        (("rivalries", 0, "players", 1, "id"), "someone", "must have the rivalry's players"),
        (("rivalries", 0, "rules", "ending"), "limit", '"goal": expected a whole number from 1'),
        (("rivalries", 0, "rules", "play_on"), True, "only a game with a limit"),
        ((*GAME, 0, "rounds", 1, 0), 1.5, "rivalry 1, game 1, round 2, score 1: expected a whole number"),
        ((*GAME, 0, "rounds", 1, 0), "40", "found the text “40”"),
        ((*GAME, 0, "rounds", 1, 0), True, "found true"),
        ((*GAME, 0, "rounds", 1, 0), float("nan"), "found NaN"),
        ((*GAME, 0, "rounds", 1, 0), 1_000_000, "999,999"),
        ((*GAME, 0, "rounds", 1), [1], "round 2: this lists 1 score, and must list 2"),
        ((*GAME, 0, "rounds"), [], "lists 0 rounds, and must list 1 to"),
        ((*GAME, 0, "winners"), ["nobody"], "a different player of this game"),
        ((*GAME, 0, "rules", "row_names"), ["Birds"], "one round for each"),
        ((*GAME, 0, "details"), [{"row": 1, "sums": ["50+8", ""]}], "comes to the score"),
        ((*GAME, 0, "details"), [{"row": 3}], "from 1 to 2"),
        ((*GAME, 1, "details"), [{"row": 2, "kind": "start"}], "must be its open round"),
        ((*GAME, 1, "winners"), ["x"], "lists 1 winner, and must list 0"),
        (("chouettes", 0, "log", 9), "take Nobody", "chouette 1: "),
        (("chouettes", 0, "opening", "stage"), "rolls", "do not fit"),
        (("settings", "theme"), "pink", '"light" or "dark"'),
    ],
)
def test_a_wrong_value_is_refused_with_its_place(path, value, message):
    backup = parent = json.loads(backup_bytes(holding(*rummy(), club_night())))
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = value
    records = holding()
    with pytest.raises(Refused, match=message):
        merge(records, backup)
    assert not records.shelf()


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
        merge(holding(), content)


def test_letter_case_number_spelling_and_encoding_make_no_difference():
    records = holding()
    merge(records, MINIMAL)
    text = json.dumps(MINIMAL, indent=2).replace('"games"', '"Games"').replace("57", "5.7e1")
    for encoding in "utf-8-sig", "utf-16":
        assert merge(records, text.encode(encoding)).startswith("Nothing to add")
