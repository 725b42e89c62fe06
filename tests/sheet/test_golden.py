"""Every screen and dialog of the scoresheet, as the glass shows it."""

import pytest

from inkscore.cli.demo_games import sample_records
from inkscore.drivers.protocols import Battery
from inkscore.games.people import team_of
from inkscore.ui.alerts import making_room
from inkscore.ui.state import Screen, State, scene_of
from tests.sheet.games import FOUR, HEARTS, RUMMY, TEN_LONG_NAMES, TO_100, new_sheet, sheet
from tests.support.golden import every_look
from tests.support.player import LARGE, NOW, PANELS, SMALL, playing
from tests.support.rule_sets import RULE_SETS
from tests.support.tour import tour


@every_look
def test_a_plain_sheet(tmp_path, golden, panel, theme):
    with playing(tmp_path, panel, sample_records(NOW), theme) as player:
        tour(player, golden, "rivalry:1 key:next =12 @sheet more @menu cancel finish @open-round")
        tour(player, golden, "finish:count @finish cancel standings game:11 @finished-game")


@every_look
def test_an_ending(tmp_path, golden, panel, theme):
    rules = RULE_SETS["Hearts"]._replace(dealer_mark=True)
    with playing(tmp_path, panel, sheet(HEARTS[:7], HEARTS[7], rules, name="Hearts"), theme) as player:
        tour(player, golden, "rivalry:1 cell:8:4 =1 key:next @limit cell:8:4 =2 key:main @results-tie")
        tour(player, golden, "winner:3 @results")


@every_look
def test_named_rows(tmp_path, golden, panel, theme):
    rounds = (9, -2, 18), (4, 7, 2), (10, 3, 8), (14, 22, None)
    records = sheet(rounds, None, RULE_SETS["7 Wonders"], ("Eli", "Fay", "Gus"), "7 Wonders")
    with playing(tmp_path, panel, records, theme) as player:
        tour(player, golden, "rivalry:1 =12+7-3 @named-rows")


def across(figures):
    """The route that types those figures into one cell after another."""
    return " key:next ".join(f"={figure}" for figure in figures.split())


def typed(*rounds):
    return " ".join(f"{across(figures)} key:main" for figures in rounds)


THIRTY = [
    f"{first} {last}"
    for first in ("Alexandra", "Alexander", "Christina", "Christopher", "Wolfgang")
    for last in ("Richardson", "Roberts", "Lee", "Montgomery", "Moore", "Ng")
]

KINDS = {
    "Spades": (FOUR, typed("7 5 71 50", "4 9 40 -90", "8 3 82 31") + " =6 key:next =5 @spades"),
    "Wizard": (
        FOUR,
        typed("1 0 0 1 30 20 20 -10", "0 1 2 0 20 30 -10 20") + " =1 key:next =2 key:next =0 @bids",
    ),
    "Doppelkopf": (
        (*FOUR, "Eli"),
        "=3 key:same key:rest key:main =-2 key:next =2 key:same key:rest key:main =1 key:next @sitting-out",
    ),
    "Yahtzee": (
        FOUR[:3],
        " key:next ".join(
            f"={step}"
            for step in [
                "3",
                "2",
                "4",
                "6",
                "6",
                "8",
                "9",
                "9",
                "6",
                "12",
                "12",
                "8",
                "15",
                "15",
                "20",
                "18",
                "18",
            ]
        )
        + " key:next @yahtzee",
    ),
    "Darts 501": (
        FOUR[:2],
        across("180 100 180 45 101 26 60 41") + " @darts",
    ),
    "Golf": (FOUR, typed("4 7 2 9") + " =3 key:next =5 key:main @blank"),
    "Co-operative": (FOUR[:3], "key:main @won-or-lost"),
    "Poker": (
        FOUR[:3],
        "=20+20 key:next =20 key:next =20.5 key:next =12.35 key:next =58.15 key:next @poker =1o @mistyped",
    ),
    "Mexican Train": (
        FOUR,
        "compact " + typed("12 0 31 8", "0 44 9 17", "23 5 0 61", "7 19 26 0", "0 3 14 38") + " @compact",
    ),
    "Pub quiz": (
        THIRTY,
        typed(" ".join(str(seat * 7 % 19 / 2) for seat in range(30)))
        + " =4.5 @thirty finish finish:count @thirty-finish",
    ),
}


@pytest.mark.parametrize("panel", [SMALL, LARGE], ids=["small", "large"])
@pytest.mark.parametrize("name", KINDS)
def test_each_kind_of_game(tmp_path, golden, name, panel):
    names, route = KINDS[name]
    rivalry, *people = new_sheet(RULE_SETS[name], names, name)
    if teams := {"Spades": 2, "Co-operative": 1}.get(name):
        rivalry = rivalry._replace(sides=tuple(team_of(people[team::teams]) for team in range(teams)))
    with playing(tmp_path, panel, (rivalry, *people)) as player:
        tour(player, golden, f"rivalry:1 {route}")


@every_look
def test_ten_players_with_a_low_battery(tmp_path, golden, panel, theme):
    rounds = [(100, 12, 7, 0, 81, 33, 5, 64, 9, 21), (None, 4, -10, 26, 3, 1, 18, 2, 40, 6)]
    records = sheet(rounds, rules=TO_100._replace(play_on=True), names=TEN_LONG_NAMES, name="Family Skyjo")
    with playing(tmp_path, panel, records, theme, battery=lambda: Battery(9, False)) as player:
        tour(player, golden, "rivalry:1 @ten-players finish @ten-players-finish")


@every_look
def test_trouble_with_the_save(tmp_path, golden, panel, theme):
    with playing(tmp_path / "data", panel, sheet(RUMMY[:2], name="Rummy"), theme) as player:
        player.tap("rivalry:1")
        player.app.post(lambda state: state.push(Room()))
        player.wait(0)
        golden(player, "making-room")
        player.app.post(State.pop)
        (tmp_path / "data").rename(tmp_path / "away")
        for line in ("wait 1", "tap cell:3:1", "tap key:7", "tap more", "tap quit"):
            player.script.reply_to(line)
        golden(player, "not-saved")


class Room(Screen):
    """The loop shows this message only while it is blocked, so here it is held in view."""

    def view(self, state, page):
        return making_room(scene_of(state.pop(), page), page)


def test_landscape(tmp_path, golden):
    with playing(tmp_path, PANELS["800x600"], sheet(RUMMY[:4], RUMMY[4], name="Rummy")) as player:
        tour(player, golden, "rivalry:1 @sheet")
