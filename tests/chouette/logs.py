"""Short ways to write an evening in a test."""

from pathlib import Path

from inkscore.exchange.chouette_log import read_log
from inkscore.games.chouette.earnings import standings
from inkscore.games.chouette.replay import position_of
from inkscore.games.clubs import statement_alone
from inkscore.views.chouette.ledger import evening_settle_up

EXAMPLES = Path(__file__).parent.parent / "examples"
NAMES = "Ada Bo Cy Dee Eli Fay Gus Hal Ivy Jo Kit Lou".split()  # noqa: SIM905


def evening_of(moves="", players=4, stakes=None, name="Tuesday club", **settings):
    """Moves are separated by semicolons. Ada starts in the box, and everyone plays for 1.00."""
    lines = [f"set {key.replace('_', '-')} {value}" for key, value in settings.items()]
    lines += [f"join {player} {stake}" for player, stake in zip(NAMES, stakes or [1] * players, strict=False)]
    return read_log("\n".join([*lines, *moves.split(";")]), name, 1_800_000_000)


def play(moves="", **setup):
    return position_of(evening_of(moves, **setup))


def payments(evening):
    return [due.payment for due in evening_settle_up(statement_alone(evening)).dues]


def points(position):
    return {standing.name: standing.halves / 2 for standing in standings(position) if standing.halves}


def cents(position):
    return {standing.name: standing.cents for standing in standings(position) if standing.cents}


def fewest_by_brute_force(balances):
    """The first debt is moved, whole, to each possible partner in turn."""
    first, *rest = [balance for balance in balances if balance] or [0]
    tries = [
        [*rest[:at], balance + first, *rest[at + 1 :]]
        for at, balance in enumerate(rest)
        if balance * first < 0
    ]
    return min((1 + fewest_by_brute_force(remaining) for remaining in tries), default=0)


def cleared(balances, payments):
    left = dict(balances)
    for payer, payee, amount in payments:
        assert amount > 0
        left[payer] += amount
        left[payee] -= amount
    return not any(left.values())


def crowded():
    """Long names, the highest stakes and the highest cubes."""
    names = [f'"{name} Konstantinovna-Wolfeschlegelsteinhausen"' for name in NAMES]
    joins = [f"join {name} 9999.99" for name in names]
    moves = ["tie"] * 10 + [f"double {names[1]}", f"offer {names[2]} box 3000", f"enter {names[3]} 999"]
    return read_log(
        "\n".join(["set automatics all", "set currency CHF", *joins, *moves]),
        "The longest club name in town",
        0,
    )
