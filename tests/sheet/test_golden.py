"""Every screen and dialog of the scoresheet, as the glass shows it."""

from inkscore.cli.demo import sample_records
from inkscore.drivers.protocols import Battery, Signal
from inkscore.games.starting_points import STARTING_POINTS
from inkscore.screens.alerts import making_room
from inkscore.screens.base import Screen, State, scene_of
from tests.sheet.games import HEARTS, RUMMY, TEN_LONG_NAMES, TO_100, sheet
from tests.support.golden import every_look
from tests.support.player import NOW, PANELS, playing
from tests.support.walk import check_scene


def tour(player, golden, route):
    """A word is a control to tap, `=text` is typed, and `@name` is a picture."""
    for word in route.split():
        if word.startswith("@"):
            check_scene(player)
            golden(player, word[1:])
        elif word.startswith("="):
            player.type(word[1:])
            player.wait(2)
        else:
            player.tap(word)


@every_look
def test_starting(tmp_path, golden, panel, theme):
    with playing(tmp_path, panel, theme=theme) as player:
        tour(player, golden, "@welcome new preset:Hearts players =Ada add =Zo layout @keyboard char:ë done")
        tour(player, golden, "@new-rivalry rules @rules goal @number cancel done start key:main @message")


@every_look
def test_a_rivalry(tmp_path, golden, panel, theme):
    with playing(tmp_path, panel, sample_records(NOW), theme) as player:
        tour(player, golden, "@rivalries options:1 delete @confirm cancel rivalry:1 key:next =12 @sheet")
        tour(
            player,
            golden,
            "more @menu players @players add @known-players back done scoreboard @scoreboard back",
        )
        tour(player, golden, "finish @open-round finish:count @finish cancel standings @standings")
        tour(player, golden, "statistics @statistics back game:11 @finished-game chart @chart back back back")
        player.script.send(Signal.SLEEP)
        golden(player, "asleep")


@every_look
def test_endings_and_named_rows(tmp_path, golden, panel, theme):
    records = sheet(
        HEARTS[:7], HEARTS[7], STARTING_POINTS["Hearts"]._replace(dealer_mark=True), name="Hearts"
    )
    with playing(tmp_path, panel, (*records, *sample_records(NOW)[-3:-1]), theme) as player:
        tour(player, golden, "rivalry:1 cell:8:4 =1 key:next @limit cell:8:4 =2 key:main @results-tie")
        tour(
            player, golden, "winner:3 @results again back rivalry:2 =12+7-3 @named-rows rules rows @row-names"
        )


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
