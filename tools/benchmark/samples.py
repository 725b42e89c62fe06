"""Saves of each size that is measured."""

from pathlib import Path
from random import Random

from inkscore.exchange.chouette_log import read_log
from inkscore.games.model import Row, Rules
from inkscore.games.records import LIST_SCOPE, Change, Record
from inkscore.games.sheet import finish, new_game, new_rivalry
from inkscore.games.totals import leaders
from inkscore.store.library import Library
from tools.benchmark.rig import NOW

PLAYERS = "Ada", "Bo", "Cy", "Dee"


def _rounds(dice: Random, count: int) -> tuple[Row, ...]:
    return tuple(Row(tuple(dice.randint(-30, 120) for _ in PLAYERS)) for _ in range(count))


def _save(folder: Path, records: list[Record]) -> None:
    with Library.open(folder) as library:
        library.apply(Change(LIST_SCOPE, "the samples", tuple(records)))
        library.wait_saved()
        if library.needs_room:
            library.make_room()


def save_rivalry(folder: Path, finished_games: int) -> None:
    dice, history = Random(1), []
    rivalry, game = new_rivalry("Rummy", PLAYERS, Rules(), NOW)
    for number in range(2, finished_games + 2):
        played = game._replace(rows=_rounds(dice, 8))
        history.append(finish(played, (played.players[leaders(played)[0]].id,), NOW))
        rivalry, game = new_game(rivalry, number, NOW)
    _save(folder, [rivalry, game, *history])


def deal(folder: Path, rounds: int, seed: int) -> None:
    """Gives the game in progress new figures, so that no run finds the last one's in a cache.

    All rounds before the last eight cancel out. A long game's page then holds figures as wide as a short
    game's, and the two differ in length alone.
    """
    early = _rounds(Random(0), (rounds - 8) // 2)
    early += tuple(Row(tuple(-(score or 0) for score in row.scores)) for row in early)
    early += (Row((0,) * len(PLAYERS)),) * (rounds % 2)
    rows = (*early, *_rounds(Random(seed), 7), Row((None,) * len(PLAYERS)))
    with Library.open(folder) as library:
        (rivalry,) = library.shelf()
        game = library.game(library.rivalry(rivalry.id).game_id)
        library.apply(Change(rivalry.id, "dealing", (game._replace(rows=rows),)))


def save_chouette(folder: Path, round_number: int) -> None:
    """Six players, about to begin that round. The box wins each, so the order repeats every five."""
    names = "Ada", "Bo", "Cy", "Dee", "Eli", "Fay"
    lines = [f"join {name} 2" for name in names]
    for _ in range(round_number - 1):
        lines += ["double-all", *(f"take {name}" for name in names[1:]), "win box single"]
    _save(folder, [read_log("\n".join(lines), "Club", NOW)])


def hard_balances(count: int) -> dict[str, int]:
    """No two cancel out, so the search for the fewest payments gets no short cut."""
    dice = Random(2)
    cents = [dice.randrange(1, 200) * 100 * (-1) ** index + index for index in range(count - 1)]
    return {f"Player {index}": each for index, each in enumerate([*cents, -sum(cents)])}
