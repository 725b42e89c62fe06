"""Sheets for tests to start from."""

from inkscore.games.model import Row, Rules
from inkscore.games.sheet import new_rivalry
from tests.support.player import NOW

FOUR = "Ada", "Bo", "Cy", "Dee"
TEN_LONG_NAMES = (
    *("Alexandra Richardson", "Bartholomew", "Christopher-John", "Désirée Lefèvre", "Εμμανουέλα"),
    *("Francesca", "Григорий Иванович", "Henrietta", "Isabella Maria", "Jonathan"),
)
HEARTS = [
    *((4, 13, 6, 3), (0, 5, 17, 4), (26, 26, 0, 26), (16, 3, 2, 5)),
    *((1, 20, 5, 0), (7, 14, 0, 5), (3, 4, 16, 3), (6, 16, 2, 2)),
]
RUMMY = [(57, -55, 20, 85), (40, 95, 0, 35), (110, 15, -25, 60), (25, 70, 105, -10), (45, None, 12, None)]
PLAIN = Rules()
LOWEST = Rules(lowest_wins=True)
TO_100 = Rules(lowest_wins=True, ending="limit", goal=100)


def sheet(closed=(), open_round=None, rules=PLAIN, names=FOUR, name="Cards"):
    """A rivalry and its game in progress."""
    rivalry, game = new_rivalry(name, names, rules, NOW)
    if rules.row_names:
        return rivalry, game._replace(rows=(*map(Row, closed), *game.rows[len(closed) :]))
    last = Row(tuple(open_round)) if open_round else game.rows[0]
    return rivalry, game._replace(rows=(*(Row(tuple(each)) for each in closed), last))


def current(player):
    return player.records.game(player.records.shelf()[0].game_id)


def scores(game):
    return [row.scores for row in game.rows]


def tally(player):
    rivalry = player.records.shelf()[0]
    wins = player.records.tally(rivalry.id)
    return {
        each.name: wins[each.id] for each in rivalry.players + rivalry.former_players if wins.get(each.id)
    }


def line_of(player, label, nth=-1):
    """The texts level with that label, left to right."""
    texts = player.app.shown.texts()
    middle = [each for each in texts if each.text == label][nth].box.centre[1]
    level = [each for each in texts if each.box.y <= middle <= each.box.bottom]
    return [each.text for each in sorted(level, key=lambda each: each.box.x)][1:]


def diamonds(player):
    """The seats, from 1, whose column has the diamond."""
    cells = {id.split(":")[2]: each.box for id, each in player.controls.items() if id.startswith("cell:")}
    marks = [each.box.centre[0] for each in player.app.shown.texts() if each.text == "◆"]
    return sorted(int(seat) for seat, box in cells.items() for x in marks if box.x <= x < box.right)
