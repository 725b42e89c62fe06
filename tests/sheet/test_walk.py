import pytest

from inkscore.cli.demo import sample_records
from inkscore.games.names import figure
from inkscore.games.starting_points import STARTING_POINTS
from inkscore.screens.sheet.screen import Sheet
from tests.sheet.games import HEARTS, TEN_LONG_NAMES, TO_100, sheet
from tests.support.player import NOW, PANELS, playing
from tests.support.walk import walk

ELSEWHERE = "new-chouette", "doctor", "files", "table", "export"  # these have walks of their own


def sheets():
    wide = [tuple((-1) ** seat * 9 ** (seat % 7) for seat in range(10))] * 12
    return (
        *sample_records(NOW)[:-1],
        *sheet(wide, names=TEN_LONG_NAMES, name="A rivalry with a name that is much too long for its place"),
        *sheet(HEARTS, rules=TO_100, name="Tied"),
        *sheet(
            [(100, *[90] * 9)], rules=TO_100._replace(play_on=True, dealer_mark=True), names=TEN_LONG_NAMES
        ),
        *sheet(rules=STARTING_POINTS["Yahtzee"], name="Yahtzee"),
    )


def figures_are_the_stored_ones(player):
    screen = player.app.state.screen
    if player.screen != "sheet" or not isinstance(screen, Sheet) or screen.cursor:
        return
    rounds = [row for row in screen.game(player.app.state).rows if row.kind == "round"]
    for id, control in player.controls.items():
        if id.startswith("cell:"):
            number, seat = map(int, id.split(":")[1:])
            assert control.label == figure(rounds[number - 1].scores[seat - 1])


@pytest.mark.parametrize("panel", PANELS)
def test_a_random_walk(tmp_path, panel):
    seed = list(PANELS).index(panel)
    with playing(tmp_path, PANELS[panel], sheets()) as player:
        seen = walk(player, seed, 500, ELSEWHERE, figures_are_the_stored_ones)
    assert len(seen) >= 10


def test_a_long_walk_reaches_every_screen(tmp_path):
    with playing(tmp_path, PANELS["600x800"], sheets()) as player:
        seen = walk(player, 100, 4000, ELSEWHERE, figures_are_the_stored_ones)
    assert seen == {
        *("rivalries", "new-rivalry", "players", "rules", "row-names", "keyboard", "number", "menu"),
        *("sheet", "open-round", "finish", "results", "standings", "statistics", "chart", "scoreboard"),
        *("confirm", "message", "asleep"),
    }
