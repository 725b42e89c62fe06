"""What each person has played and won, over every rivalry. Only finished games that count are in it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from operator import itemgetter
from typing import NamedTuple

from inkscore.games.errors import Refused
from inkscore.games.figures import Points
from inkscore.games.people import People, Person, Side
from inkscore.games.records import Outcome, Records
from inkscore.games.sheet.model import Game


class Career(NamedTuple):
    person: Person
    played: int
    won: int


class RivalryRecord(NamedTuple):
    rivalry_id: str
    played: int
    won: int


class HeadToHead(NamedTuple):
    """The games in which two people were on different sides."""

    opponent: Person
    played: int
    won: int  # and the opponent did not
    lost: int  # which the opponent won


class BestScore(NamedTuple):
    game: Game
    total: Points


def _people_in(people: People, sides: Iterable[Side]) -> set[str]:
    return {people[id].id for side in sides for id in side.people if id in people}


def everyone(records: Records) -> Sequence[Person]:
    """Lists everyone who has a seat anywhere, by name."""
    return records.derived(_by_name)


def _by_name(records: Records) -> list[Person]:
    return sorted(records.named_people(), key=lambda person: person.name.casefold())


def career_of(records: Records, person: Person) -> Career:
    """Counts a person's games and wins. A team's win counts for each of its members."""
    played, won = records.outcomes_of(person), records.outcomes_of(person, only_won=True)
    return Career(person, _games_in(played), _games_in(won))


def _games_in(outcomes: Sequence[Outcome]) -> int:
    return sum([outcome.games for outcome in outcomes if outcome.counted])


def played_and_won(records: Records) -> list[Career]:
    return [career_of(records, person) for person in everyone(records)]


def by_rivalry(records: Records, person: Person) -> list[RivalryRecord]:
    """Counts a person's games and wins in each rivalry, the most played first."""
    played: Counter[str] = Counter()
    won: Counter[str] = Counter()
    for outcome, side in _sides_of(records, person):
        played[outcome.rivalry_id] += outcome.games
        if side in outcome.winners:
            won[outcome.rivalry_id] += outcome.games
    return [RivalryRecord(id, games, won[id]) for id, games in played.most_common()]


def against_each(records: Records, person: Person) -> list[HeadToHead]:
    """Counts a person's results against each opponent, the most frequent first."""
    people = records.people()
    played: Counter[str] = Counter()
    won: Counter[str] = Counter()
    lost: Counter[str] = Counter()
    for outcome, own in _sides_of(records, person):
        for id in _people_in(people, [side for side in outcome.winners + outcome.losers if side is not own]):
            played[id] += outcome.games
        results, others = (won, outcome.losers) if own in outcome.winners else (lost, outcome.winners)
        for id in _people_in(people, others):
            results[id] += outcome.games
    found = [HeadToHead(people[id], games, won[id], lost[id]) for id, games in played.items()]
    return sorted(found, key=lambda pair: (-pair.played, pair.opponent.name.casefold()))


def _sides_of(records: Records, person: Person) -> Iterator[tuple[Outcome, Side]]:
    """Yields the person's outcomes that count, each with the side that they were on."""
    ids = set(person.ids)
    for outcome in records.outcomes_of(person):
        if outcome.counted:
            for side in outcome.winners + outcome.losers:
                if not ids.isdisjoint(side.people):
                    yield outcome, side
                    break


def best_scores(records: Records, person: Person) -> list[BestScore]:
    """Finds a person's best total in each rivalry, and the game in which they first had it."""
    ids, found = set(person.ids), []
    for rivalry_id, _, _ in by_rivalry(records, person):
        rules = records.rivalry(rivalry_id).rules
        scores = [
            (total, game.game_id)
            for game in records.summaries(rivalry_id)
            if game.counted
            for side, _, total in game.seats_under(rules)
            if total is not None and not ids.isdisjoint(side.people)
        ]
        if scores:
            total, game_id = (min if rules.lowest_wins else max)(reversed(scores), key=itemgetter(0))
            with suppress(Refused):  # The game turns out to be damaged, and the store says so.
                found.append(BestScore(records.game(game_id), total))
    return found
