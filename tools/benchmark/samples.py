"""Saves of each size that is measured."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from random import Random

from inkscore.cards.library import shipped_text
from inkscore.clock import UTC_OFFSET
from inkscore.games.chouette.evening import Evening, derived_club_id
from inkscore.games.commands.scoring import game_in_play, keep
from inkscore.games.notes import noting_latest
from inkscore.games.people import Person, Side, side_of
from inkscore.games.records import LANGUAGE, LIST_SCOPE, Change, Record, Setting
from inkscore.games.sheet.closing import following_card
from inkscore.games.sheet.endings import leaders
from inkscore.games.sheet.model import Game, Rivalry, Row, Rules
from inkscore.games.sheet.moves import blank_game, finish
from inkscore.games.sheet.scorecard import with_card
from inkscore.store.store import Store
from tools.benchmark.card_games import with_rounds, wizard_rows
from tools.benchmark.rig import NOW
from tools.benchmark.seeds import dice_for

PLAYERS = "Ada", "Bo", "Cy", "Dee"
CLUB = *PLAYERS, "Eli", "Fay"
SMALL, LONG, MANY, BIG = "small", "a 1,000-round game", "10,000 stored games", "a big history"
WIZARD, WIZARDS, RIICHI = "a game of Wizard", "200 games of Wizard", "100 rounds of Riichi"

RUMMIES = {SMALL: (9, 10), LONG: (1001, 10), MANY: (9, 10_000)}
"""The round in play, and the finished games. Round 1,001 sits on the page where round 9 does."""

_DAY = 24 * 60 * 60
_SURNAMES = [
    "Abel",
    "Brandt",
    "Chen",
    "Dvořák",
    "Eze",
    "Fischer",
    "García",
    "Haddad",
    "Ito",
    "Jensen",
    "Kowalska",
    "Lefèvre",
]
FIRST_NAMES = *CLUB, "Gus", "Hanna", "Ivo", "Jo", "Kemal", "Lena"
_TITLE_WORDS = [
    "Castles",
    "Rivers",
    "Trains",
    "Empires",
    "Spices",
    "Islands",
    "Gardens",
    "Robots",
    "Pirates",
    "Towers",
    "Caves",
    "Markets",
    "Dragons",
    "Canals",
    "Orchards",
    "Comets",
    "Bridges",
    "Harbours",
    "Wolves",
    "Lanterns",
]


def person_named(name: str) -> Person:
    return Person(f"person-{name.encode().hex()}", name)


def _rounds(dice: Random, count: int, seats: int = len(PLAYERS)) -> tuple[Row, ...]:
    return tuple(Row(tuple(100 * dice.randint(-30, 120) for _ in range(seats))) for _ in range(count))


def _played(rivalry: Rivalry, sides: tuple[Side, ...], number: int, rows: tuple[Row, ...], when: int) -> Game:
    winner = max(range(len(sides)), key=lambda seat: sum(row.scores[seat] or 0 for row in rows))
    id = f"{rivalry.id}-{number}"
    return Game(id, rivalry.id, number, sides, rivalry.rules, rows, when, when, (sides[winner].id,))


def save(folder: Path, records: Sequence[Record]) -> None:
    with Store.open(folder) as store:
        store.apply(Change(LIST_SCOPE, "the samples", tuple(records)))
        store.apply(Setting(UTC_OFFSET, 0))  # or a reMarkable would start by asking the time
        store.apply(noting_latest(store))  # as the app does with each move
        store.wait_saved()
        if store.persistence.needs_room:
            store.make_room()


def save_rivalry(folder: Path, finished_games: int) -> None:
    dice, people = dice_for("rivalry"), [person_named(name) for name in PLAYERS]
    rummy = Rivalry("rummy", "Rummy", tuple(map(side_of, people)), Rules())
    games = [
        _played(rummy, rummy.sides, number + 1, _rounds(dice, 8), NOW) for number in range(finished_games)
    ]
    save(folder, [*people, rummy, *games])


def deal(folder: Path, rounds: int, seed: int) -> None:
    """Gives Rummy's game in progress new figures, so that no run finds the last one's in a cache.

    All rounds before the last eight cancel out. A long game's page then holds figures as wide as a short
    game's, and the two differ in length alone.
    """
    early = _rounds(dice_for("early rounds"), (rounds - 8) // 2)
    early += tuple(Row(tuple(-(score or 0) for score in row.scores)) for row in early)
    early += (Row((0,) * len(PLAYERS)),) * (rounds % 2)
    rows = (*early, *_rounds(dice_for("deal", seed), 7), Row((None,) * len(PLAYERS)))
    with Store.open(folder) as store:
        game = game_in_play(store, store.rivalry("rummy"))
        store.apply(keep(store, game._replace(rows=rows), "dealing", NOW))


def box_wins(crew: Sequence[str]) -> list[str]:
    """One round of a chouette, after which the box stays."""
    return ["double-all", *(f"take {name}" for name in crew), "win box single"]


def _evening(people: Sequence[Person], rounds: int, started: int) -> Evening:
    names = [person.name for person in people]
    lines = [f"join {name} 2.00" for name in names] + box_wins(names[1:]) * rounds
    members, club = tuple((person.name, person.id) for person in people), derived_club_id("Club", "$")
    return Evening(f"evening-{started}", "Club", started, tuple(lines), club_id=club, members=members)


def save_chouette(folder: Path, round_number: int) -> None:
    """Six players, about to begin that round."""
    people = [person_named(name) for name in CLUB]
    save(folder, [*people, _evening(people, round_number - 1, NOW - round_number)])


def big_history() -> Iterator[Record]:
    """340 rivalries, 1,550 games, 144 people and a club of 100 evenings, over six years.

    As in a real history, a few games and a few people account for most of the plays, and many plays
    hold only final scores.
    """
    dice = dice_for(BIG)
    names = [*FIRST_NAMES, *(f"{first} {last}" for last in _SURNAMES for first in FIRST_NAMES)]
    people = [person_named(name) for name in names[:144]]
    yield from people

    def table(*regulars: Person) -> tuple[Side, ...]:
        drawn = dice.choices(people, [1 / rank for rank in range(1, 145)], k=dice.randint(1, 4))
        return tuple(map(side_of, dict.fromkeys([people[0], *regulars, *drawn])))

    titles = [f"{one} of {other}" for one in _TITLE_WORDS for other in _TITLE_WORDS if one != other]
    rivalries = [Rivalry("rummy", "Rummy", tuple(map(side_of, people[:4])), Rules())]
    for rank, title in enumerate(dice.sample(titles, 339), 1):
        rivalries.append(Rivalry(f"title-{rank}", title, table(people[1 + rank % 143]), Rules()))
    plays = rivalries + dice.choices(rivalries, [1 / rank for rank in range(1, 341)], k=1550 - 340)
    dice.shuffle(plays)
    numbers, games = dict.fromkeys((rivalry.id for rivalry in rivalries), 0), []
    for index, rivalry in enumerate(plays):
        numbers[rivalry.id] += 1
        sides = rivalry.sides if numbers[rivalry.id] == 1 else table(people[1])
        rows = _rounds(dice, dice.choice([1, 1, 6, 12]), len(sides))
        games.append(_played(rivalry, sides, numbers[rivalry.id], rows, NOW - (1550 - index) * _DAY * 7 // 5))

    evenings = []
    for week in range(100):
        present = dice.sample(people[: len(FIRST_NAMES)], 6)
        evenings.append(_evening(present, dice.randint(15, 40), NOW - 7 * _DAY * week))
    # The first page of the list holds the most played rivalries and an evening.
    yield from (*rivalries[:2], evenings[0], *rivalries[2:], *evenings[1:], *games)


def _save_rummy(rounds: int, games: int, folder: Path) -> None:
    save_rivalry(folder, games)
    deal(folder, rounds, seed=0)


def _save_big_history(folder: Path) -> None:
    save(folder, list(big_history()))
    deal(folder, 8, seed=0)


def _carded(name: str) -> tuple[list[Person], Rivalry]:
    people, rules = (
        [person_named(player) for player in PLAYERS],
        with_card(Rules(), shipped_text(name.lower())),
    )
    return people, Rivalry(name.lower(), name, tuple(map(side_of, people)), rules)


def _save_wizard(finished_games: int, folder: Path) -> None:
    dice, (people, wizard), games = dice_for("wizard"), _carded("Wizard"), []
    for number in range(1, finished_games + 1):
        rows = *wizard_rows(dice, 15, len(people)), Row((None,) * len(people))
        game = blank_game(wizard, number)._replace(id=f"wizard-{number}", started=NOW, rows=rows)
        games.append(following_card(game, finish(game, (game.sides[leaders(game)[0]].id,), NOW)))
    save(folder, [*people, wizard, *games])


def _save_riichi(folder: Path) -> None:
    """No shipped card has more to work out for a round. The game is taken past its ending."""
    people, riichi = _carded("Riichi")
    game = blank_game(riichi, 1)._replace(id="riichi-1", started=NOW, extended_to=200)
    save(folder, [*people, riichi._replace(game_id=game.id), with_rounds(game, 100, dice_for("riichi"))])


def set_language(folder: Path, code: str = "uk") -> None:
    """Ukrainian has the largest catalogue."""
    with Store.open(folder) as store:
        store.apply(Setting(LANGUAGE, code))


SAMPLES: dict[str, Callable[[Path], None]] = {
    **{name: partial(_save_rummy, *size) for name, size in RUMMIES.items()},
    BIG: _save_big_history,
    WIZARD: partial(_save_wizard, 1),
    WIZARDS: partial(_save_wizard, 200),
    RIICHI: _save_riichi,
}
"""The first on each list is that card's game, or else a game of Rummy in progress."""


def hard_balances(count: int) -> dict[str, int]:
    """No two cancel out, so the search for the fewest payments gets no short cut."""
    dice = dice_for("balances")
    cents = [dice.randrange(1, 200) * 100 * (-1) ** index + index for index in range(count - 1)]
    return {f"Player {index}": balance for index, balance in enumerate([*cents, -sum(cents)])}
