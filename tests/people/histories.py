"""Rivalries with a past, for tests to start from."""

from random import Random

from inkscore.games.names import new_id
from inkscore.games.people import Side, side_of, team_of
from inkscore.games.sheet.model import Game, Rivalry, Row, Rules
from tests.sheet.games import hundredths, person
from tests.support.player import NOW
from tests.support.rule_sets import RULE_SETS

DAY = 86_400
PLAIN = Rules()
THIRTY_TEAMS = tuple(
    f"The {adjective} {noun}"
    for adjective in ("Quizzical", "Quizzically Late", "Know-Nothing", "Pencil-Chewing", "Unbeaten")
    for noun in ("Otters", "Owls", "Librarians", "Marmots", "Cartographers", "Grandparents")
)


def side(name):
    """'Ada' is a person, 'Ada+Cy' a team and '~Zed' a guest."""
    if name.startswith("~"):
        return Side(f"guest {name[1:]}", name[1:])
    members = [person(member) for member in name.split("+")]
    return team_of(members) if members[1:] else side_of(members[0])


def history(name, games, seated=None, rules=PLAIN, days_apart=7):
    """A rivalry, its finished games and its people.

    Each game maps names to a total, or to a score for each row. A star after a name marks a winner.
    """
    seated = seated or [word.rstrip("*") for word in games[-1]]
    rivalry, played = Rivalry(new_id(), name, tuple(map(side, seated)), rules), []
    for number, scores in enumerate(games, 1):
        sides = tuple(side(word.rstrip("*")) for word in scores)
        winners = tuple(seat.id for seat, word in zip(sides, scores, strict=True) if word.endswith("*"))
        columns = [score if isinstance(score, tuple) else (score,) for score in scores.values()]
        rows = tuple(
            Row(hundredths(row), spec_id=rules.rows[at].id if rules.rows else "")
            for at, row in enumerate(zip(*columns, strict=True))
        )
        end = NOW - (len(games) + 1 - number) * days_apart * DAY
        played.append(Game(new_id(), rivalry.id, number, sides, rules, rows, end - 3600, end, winners))
    words = {word.rstrip("*") for scores in (seated, *games) for word in scores if not word.startswith("~")}
    return (
        rivalry,
        *played,
        *(person(name) for name in sorted({n for word in words for n in word.split("+")})),
    )


def together(*histories):
    """Their records, with each person once."""
    return tuple({record.id: record for records in histories for record in records}.values())


def wonders():
    """Ada has played 4 and won 2, Bo 3 and 1, Cy 3 and 1, Dee 2 and 0, and Eli, who has left, 1 and 0."""
    games = [
        {"Ada*": 50, "Bo": 41, "Eli": 30},
        {"Ada": 44, "Bo*": 57, "Cy": 45},
        {"Ada*": 61, "Cy": 52, "Dee": 39, "~Zed": 20},
        {"Ada": 48, "Bo": 49, "Cy*": 55, "Dee": 38},
    ]
    return history("Wonders", games)


def with_a_game_set_aside():
    rivalry, *past = wonders()
    rows = (Row(hundredths((9, 8, 7, None))),)
    return rivalry, *past, past[3]._replace(id="set aside", number=5, rows=rows, finished=None, winners=())


def spades():
    games = [
        {"Ada+Cy*": 512, "Bo+Dee": 380},
        {"Ada+Cy*": 501, "Bo+Dee": 499},
        {"Ada+Cy": 320, "Bo+Dee*": 530},
    ]
    return history("Spades", games, rules=RULE_SETS["Spades"])


def poker():
    """Buy-ins and cash-outs, a hundred and fifty days apart."""
    games = [
        {"Ada*": (20, 45.5), "Bo": (20, 14.5), "Cy": (20, 0)},
        {"Ada": (40, 10), "Bo*": (20, 52.25), "Cy": (20, 30), "Dee": (20, 7.75)},
    ]
    return history("Poker", games, rules=RULE_SETS["Poker"], days_apart=150)


def quiz(teams=30):
    """One finished quiz of six rounds with half points, and a second one under way."""
    dice = Random(teams)
    scores = {f"~{name}": tuple(dice.randint(4, 20) / 2 for _ in range(6)) for name in THIRTY_TEAMS[:teams]}
    best = max(scores, key=lambda name: sum(scores[name]))
    marked = {f"{name}*" if name == best else name: score for name, score in scores.items()}
    rivalry, game = history("Pub quiz", [marked], rules=RULE_SETS["Pub quiz"])
    rows = (*game.rows[::-1][:5], Row((None,) * teams))
    in_play = game._replace(id=new_id(), number=2, rows=rows, started=NOW, finished=None, winners=())
    return rivalry._replace(game_id=in_play.id), game, in_play
