"""Short ways to write an evening in a test."""

from pathlib import Path

from inkscore.exchange.chouette_log import read_log
from inkscore.games.chouette.replay import evening_of
from inkscore.games.chouette.state import standings

EXAMPLES = Path(__file__).parent.parent / "examples"
NAMES = "Ada Bo Cy Dee Eli Fay Gus Hal Ivy Jo Kit Lou".split()  # noqa: SIM905


def session_of(moves="", players=4, stakes=None, name="Tuesday club", **settings):
    """Moves are separated by semicolons. Ada starts in the box, and everyone plays for 1.00."""
    lines = [f"set {key.replace('_', '-')} {value}" for key, value in settings.items()]
    lines += [f"join {player} {stake}" for player, stake in zip(NAMES, stakes or [1] * players, strict=False)]
    return read_log("\n".join([*lines, *moves.split(";")]), name, 1_800_000_000)


def play(moves="", **setup):
    return evening_of(session_of(moves, **setup))


def points(evening):
    return {each.name: each.halves / 2 for each in standings(evening) if each.halves}


def cents(evening):
    return {each.name: each.cents for each in standings(evening) if each.cents}


def fewest_by_brute_force(balances):
    """The first debt is moved, whole, to each possible partner in turn."""
    first, *rest = [each for each in balances if each] or [0]
    tries = [[*rest[:at], each + first, *rest[at + 1 :]] for at, each in enumerate(rest) if each * first < 0]
    return min((1 + fewest_by_brute_force(each) for each in tries), default=0)


def cleared(balances, payments):
    left = dict(balances)
    for payer, payee, amount in payments:
        assert amount > 0
        left[payer] += amount
        left[payee] -= amount
    return not any(left.values())
