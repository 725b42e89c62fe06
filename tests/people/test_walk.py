"""Random walks that keep off the keypad, so that they spend their steps on people and set-up."""

import pytest

from inkscore.games.people import names_of
from inkscore.games.sheet.model import MAX_SIDES, Rivalry
from inkscore.screens.home.screen import Home
from tests.people.histories import history, poker, quiz, spades, together, with_a_game_set_aside
from tests.sheet.games import TEN_LONG_NAMES, sheet
from tests.support.player import PANELS, SMALL, playing
from tests.support.pseudo import PSEUDO
from tests.support.rule_sets import RULE_SETS
from tests.support.walk import check_scene, walk

SMALLEST = (560, 737), 167
ELSEWHERE = "new-chouette", "doctor", "files", "history", "table", "export", "share", "reset", "flash"
KEYPAD = (*(f"key:{key}" for key in (*"0123456789", "sign", "delete", "next", "point")), "sum")
ROUTES = {
    "games": "new presets",
    "cards": "new presets group:cards",
    "rules": "new rules ending:target",
    "round-names": "new rules rounds round-names",
    "rules-figures": "new rules figures",
    "row": "rivalry:5 rules rows row:8",
    "players": "rivalry:1 players",
    "teams": "rivalry:2 players teams",
    "seat": "rivalry:3 players seats player:1",
    "statistics": "rivalry:6 standings statistics",
    "standings": "rivalry:1 standings",
    "chart": "rivalry:1 chart",
    "scoreboard": "rivalry:1 scoreboard",
    "spare-game": "rivalry:2 standings aside:1",
    "calendar": "rivalry:2 standings game:4 details date",
    "money-season": "rivalry:4 standings season",
    "money-settle-up": "rivalry:4 standings game:2 settle-up",
    "person": "people person:2",
    "found": "search =a done",
}


def records():
    huge = [{f"{name}*": 999_999_999.99 for name in TEN_LONG_NAMES}]
    return together(
        quiz(30),
        with_a_game_set_aside(),
        spades(),
        poker(),
        sheet([(3, 2, 1, 0)], rules=RULE_SETS["Yahtzee"], name="Yahtzee"),
        *(history(f"A rivalry with a name that is much too long for its place {n}", huge) for n in range(7)),
    )


def line_ups_are_sound(player):
    people = player.records.people()
    for rivalry in player.records.shelf():
        assert isinstance(rivalry, Rivalry)
        members = [people[id].id for side in rivalry.sides for id in side.people]
        assert 1 <= len(rivalry.sides) <= MAX_SIDES
        assert len(set(members)) == len(members)
        assert len({side.id for side in rivalry.sides}) == len(rivalry.sides)
        assert all(names_of(people, rivalry.sides))
        if rivalry.game_id:
            assert player.records.game(rivalry.game_id).sides == rivalry.sides


def go(player, route):
    player.app.post(lambda state: state._replace(stack=(Home(),)))
    player.wait(0)
    for word in route.split():
        player.type(word[1:]) if word.startswith("=") else player.find(word)
        check_scene(player)


@pytest.mark.parametrize("panel", [*PANELS.values(), SMALLEST], ids=[*PANELS, "smallest"])
def test_every_screen_fits_and_a_walk_follows(tmp_path, panel):
    with playing(tmp_path, panel, records()) as player:
        for screen, route in ROUTES.items():
            go(player, route)
            assert player.screen == screen
        go(player, "rivalry:2 players")
        walk(player, panel[0][0], 30, ELSEWHERE + KEYPAD, line_ups_are_sound)


@pytest.mark.long
@pytest.mark.parametrize("screen", ROUTES)
def test_a_walk_from_each_screen_in_longer_words(tmp_path, screen):
    with playing(tmp_path, SMALL, records(), language=PSEUDO) as player:
        player.typed.update(["Zed", "the import"])
        go(player, ROUTES[screen])
        walk(player, screen, 30, ELSEWHERE + KEYPAD, line_ups_are_sound)
