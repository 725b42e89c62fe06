"""Seeded evenings that wander through all of the rules."""

from inkscore.games.chouette.legal import PARTIES, legal_moves
from inkscore.games.chouette.moves import RESULTS
from inkscore.games.chouette.replay import position_of, record
from inkscore.games.chouette.settings import HOUSE_RULES
from inkscore.games.chouette.state import settlement_limit
from tests.chouette.logs import NAMES, evening_of

PEOPLE = NAMES[:8]

# By verb, or results would end most rounds before a cube is turned.
WEIGHTS = {
    "beaver": 4,
    "raccoon": 12,
    "pass": 14,
    "take": 7,
    "double-all": 14,
    "double": 4,
    "redouble": 5,
    "accept": 5,
    "extras": 20,
    "enter": 3,
}


def random_table(dice, **fixed):
    rules = {key: dice.choice([*rule.choices]) for key, rule in HOUSE_RULES.items()}
    rules |= dice.choice([{}, {"last-man": "extras"}, {"partner": "4"}]) | fixed
    return evening_of(
        stakes=[dice.choice([0.01, 0.25, 1, 2.33, 5]) for _ in range(dice.randint(2, 7))], **rules
    )


def filled_in(dice, position, move):
    """The move with what `legal_moves` leaves open, or None where there is nothing to choose from."""
    joined, absent = (
        [name for name in PEOPLE if position.stake_of(name)],
        set(PEOPLE) - set(position.staying()),
    )
    number = dice.randint(0, position.rounds_played + 1)
    played = position.numbered(number)
    match move.verb:
        case "offer":
            limit = settlement_limit(position.round.game(move.name))
            return move._replace(amount=dice.randint(-limit, limit))
        case "pay":
            return move._replace(names=tuple(dice.sample(joined, 2)), amount=dice.randint(1, 900))
        case "order":
            return (
                move._replace(names=tuple(dice.sample(position.order, len(position.order))))
                if position.order
                else None
            )
        case "join" if not move.names:
            return move._replace(names=(min(absent),), amount=50) if absent else None
        case "enter":
            return move._replace(amount=dice.randint(-4, 4))
        case "stake":
            return move._replace(amount=75)
        case "adjust":
            names = tuple(dice.sample(list(played.stakes) if played else joined, 2))
            return move._replace(names=names, amount=dice.randint(1, 9), round=number if played else 0)
        case "correct" if played and played.played_out() and dice.random() < 0.4:
            return move._replace(side=dice.choice(PARTIES), value=dice.choice([*RESULTS]), round=number)
        case "correct":
            ended = [game for game in played.games if game.ending] if played else []
            if not ended:
                return None
            game = dice.choice(ended)
            which = "extra" if game.taker else ""
            return move._replace(names=(game.name,), amount=dice.randint(-8, 8), value=which, round=number)
        case "forward" | "set":
            return None
    return move


def random_move(dice, position, without=()):
    legal = [move for move in legal_moves(position) if move.verb not in without]
    verbs = sorted({move.verb for move in legal})
    while True:
        verb = dice.choices(verbs, [WEIGHTS.get(verb, 1) for verb in verbs])[0]
        if move := filled_in(
            dice, position, dice.choice([option for option in legal if option.verb == verb])
        ):
            return move


def random_evening(dice, moves, without=(), **fixed):
    evening = random_table(dice, **fixed)
    for _ in range(moves):
        evening = record(evening, random_move(dice, position_of(evening), without))
    return evening
