"""Sheets for tests to start from. Scores here are in points, as a player would write them."""

from inkscore.games.commands.scoring import game_in_play
from inkscore.games.names import new_id
from inkscore.games.people import Person, names_of, side_of
from inkscore.games.sheet.model import Formula, Game, Rivalry, Row, RowSpec, Rules
from inkscore.games.sheet.moves import blank_game
from inkscore.games.sheet.totals import totals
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
TO_100 = Rules(lowest_wins=True, ending="limit", goal=100_00)


def hundredths(points):
    return tuple(None if figure is None else round(figure * 100) for figure in points)


def in_points(scores):
    return tuple(None if score is None else score / 100 for score in scores)


def named(*names):
    return tuple(RowSpec(name.lower(), name) for name in names)


BARS = Rules(lowest_wins=True, ending="limit", goal=5000_00, dealer_mark=True, round_sums=(26_00, 78_00))
EVERYTHING = Rules(
    ending="target",
    goal=9000_00,
    counts_down=True,
    exact=True,
    by_turns=True,
    round_names=("Music", "Sport"),
    dealer_mark=True,
    dealer_sits_out=True,
    round_sums=(26_00,),
    sweep=True,
    decimals=True,
    aside="Bid",
    aside_carries=True,
    currency="$",
)
FORMULAS = Rules(
    rows=(
        *named(*"ABCDEF"),
        RowSpec("sum", "Sum", Formula("subtotal")),
        RowSpec("coins", "Coins", Formula("times", points=3_00)),
        RowSpec("bonus", "Bonus", Formula("bonus", "sum", 50_00, 35_00)),
    )
)


def person(name):
    """The same one every time, so that two sheets can share their players."""
    return Person(f"person {name.casefold()}", name)


def sheet(closed=(), open_round=None, rules=PLAIN, names=FOUR, name="Cards"):
    """A rivalry, its game in play and its people. The game is stored even if it is blank."""
    people = [person(name) for name in names]
    rivalry = Rivalry(new_id(), name, tuple(map(side_of, people)), rules, new_id())
    game = blank_game(rivalry, 1)._replace(id=rivalry.game_id, started=NOW)
    if rules.rows:
        filled = (
            row._replace(scores=hundredths(figures)) for row, figures in zip(game.rows, closed, strict=False)
        )
        return rivalry, game._replace(rows=(*filled, *game.rows[len(closed) :])), *people
    last = Row(hundredths(open_round)) if open_round else game.rows[0]
    return rivalry, game._replace(rows=(*(Row(hundredths(figures)) for figures in closed), last)), *people


def new_sheet(rules=PLAIN, names=FOUR, name="Cards"):
    """A rivalry as it is created, with no game yet, and its people."""
    rivalry, _, *people = sheet(rules=rules, names=names, name=name)
    return rivalry._replace(game_id=None), *people


def current(player) -> Game:
    return game_in_play(player.records, player.records.shelf()[0])


def scores(game):
    return [in_points(row.scores) for row in game.rows]


def points_of(game):
    return in_points(totals(game))


def names(player):
    return names_of(player.records.people(), current(player).sides)


def tally(player):
    """Each person's wins in the latest rivalry."""
    wins = player.records.tally(player.records.shelf()[0].id)
    return {
        person.name: wins[person.id] for person in player.records.people().values() if wins.get(person.id)
    }


def line_of(player, label, nth=-1):
    """The texts level with that label, left to right."""
    texts = player.app.shown.texts()
    middle = [text for text in texts if text.text == label][nth].box.centre[1]
    level = [text for text in texts if text.box.y <= middle <= text.box.bottom]
    return [text.text for text in sorted(level, key=lambda text: text.box.x)][1:]


def diamonds(player):
    """The seats, from 1, whose column has the diamond."""
    cells = {
        id.split(":")[2]: control.box for id, control in player.controls.items() if id.startswith("cell:")
    }
    marks = [text.box.centre[0] for text in player.app.shown.texts() if text.text == "◆"]
    return sorted(int(seat) for seat, box in cells.items() for x in marks if box.x <= x < box.right)
