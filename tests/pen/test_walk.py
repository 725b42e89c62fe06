"""The random walk, with a pen between the finger's moves."""

from collections import Counter
from random import Random

import pytest

from inkscore.games.sheet.model import Rules
from inkscore.wording.language import ENGLISH
from tests.pen.writer import draw
from tests.sheet.games import FOUR, RUMMY, TEN_LONG_NAMES, new_sheet, sheet
from tests.support.player import PANELS, playing
from tests.support.pseudo import PSEUDO
from tests.support.rule_sets import RULE_SETS
from tests.support.walk import check_scene, walk
from tools.handwriting.hand import scribble_in, strokes_in

TEXTS = "0", "7", "26", "-35", "120", "1.5", "25.", "x", "what", "-", "987654"
ELSEWHERE = "back", "escape", "table", "export", "share", "standings", "rename", "note", "players", "rules"


def sheets():
    """Each kind of sheet, by name."""
    for name in "Hearts", "Oh Hell", "Phase 10", "Yahtzee", "Cribbage", "Darts 501", "Poker":
        yield new_sheet(RULE_SETS[name], FOUR, name)
    yield sheet(RUMMY[:-1] * 3, RUMMY[-1])
    yield sheet(rules=Rules(aside="Bid", decimals=True, same_key=True), names=TEN_LONG_NAMES)


def use_pen(player, dice):
    controls = list(player.controls.values())
    cells = [control for control in controls if control.id.startswith(("cell:", "aside:"))]
    box = dice.choice(cells if cells and dice.random() < 0.85 else controls).box
    if dice.random() < 0.2 and box.bottom + 2 * box.h < player.script.panel.size[1]:
        box = box._replace(y=box.y + dice.randrange(2 * box.h))
    luck = dice.random()
    if luck < 0.1:
        return draw(player, [scribble_in(box)], eraser=luck < 0.04)
    if luck < 0.2 and cells:
        return draw(player, [[dice.choice(cells).box.centre, box.centre]])
    return draw(player, strokes_in(dice.choice(TEXTS), box), after=dice.choice([0.2, 0.2, 0.9]))


@pytest.mark.long
@pytest.mark.parametrize("panel", ["600x800", "800x600", "1072x1448"])
def test_a_random_walk_with_a_pen(tmp_path, panel):
    dice, readings = Random(panel), Counter()
    language = PSEUDO if panel == "600x800" else ENGLISH
    for number, records in enumerate(sheets()):
        with playing(tmp_path / str(number), PANELS[panel], records, language=language) as player:
            for _ in range(12):
                if "rivalry:1" in player.controls:
                    player.tap("rivalry:1")
                elif player.screen != "sheet" and dice.random() < 0.7:
                    player.script.key("escape")
                replies = [*use_pen(player, dice), player.script.send(after=dice.choice([0.1, 0.7, 3]))]
                readings.update(reply["read"]["sure"] for reply in replies if "read" in reply)
                assert not any(update["intent"] == "flash" for update in replies[-1]["updates"])
                check_scene(player)
                walk(player, dice.random(), dice.randrange(3), ELSEWHERE)
    assert readings[True] > 20 and readings[False] > 10
