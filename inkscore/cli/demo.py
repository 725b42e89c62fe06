"""Sample games for `run --demo`, and the demonstration that needs no display."""

import contextlib
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

from inkscore.exchange.chouette_log import read_log
from inkscore.games.model import Game, Rivalry, Row, Rules, Score
from inkscore.games.records import LIST_SCOPE, Change, Record
from inkscore.games.sheet import finish, new_game, new_rivalry
from inkscore.games.starting_points import STARTING_POINTS
from inkscore.games.totals import leaders, totals
from inkscore.store.library import Library

_WEEK = 7 * 24 * 3600
_PLAYERS = "Ada", "Bo", "Cy", "Dee"
_RUMMY = (57, -55, 20, 85), (40, 95, 0, 35), (110, 15, -25, 60), (25, 70, 105, -10), (45, None, None, None)
_HEARTS = (
    (4, 13, 6, 3),
    (0, 5, 17, 4),
    (26, 26, 0, 26),
    (16, 3, 2, 5),
    (1, 20, 5, 0),
    (7, 14, 0, 5),
    (None,) * 4,
)
_WONDERS = (9, -2, 18), (4, 7, 2), (10, 3, 8), (14, 22, None), *((None,) * 3,) * 3
_CHOUETTE = """
set currency $
join Ada 5
join Bo 2
join Cy 2
join Dee 1
join Eli 5
join Fay 2
double-all
take Bo
pass Cy
take Dee
pass Eli
take Fay
win box gammon
double-all
take Cy
take Dee
pass Eli
take Fay
take Bo
double Dee
take Dee
double Cy
"""


def _rows(scores: tuple[tuple[Score, ...], ...]) -> tuple[Row, ...]:
    return tuple(map(Row, scores))


def _with_history(rivalry: Rivalry, game: Game, count: int) -> tuple[Rivalry, Game, list[Game]]:
    dice, past = Random(4), []
    for number in range(1, count + 1):
        rounds = tuple(
            tuple(5 * dice.randint(-6, 24) for _ in game.players) for _ in range(dice.randint(6, 9))
        )
        played = game._replace(rows=_rows(rounds))
        winner = played.players[leaders(played)[0]]
        past.append(finish(played, (winner.id,), game.started - (count + 1 - number) * _WEEK))
        rivalry, game = new_game(rivalry, number + 1, game.started)
    return rivalry, game, past


def sample_records(now: int) -> tuple[Record, ...]:
    rummy, rummy_game, past = _with_history(*new_rivalry("Rummy", _PLAYERS, Rules(), now), count=11)
    hearts, hearts_game = new_rivalry(
        "Hearts", _PLAYERS, STARTING_POINTS["Hearts"]._replace(dealer_mark=True), now
    )
    wonders, wonders_game = new_rivalry("7 Wonders", ("Eli", "Fay", "Gus"), STARTING_POINTS["7 Wonders"], now)
    return (
        rummy,
        rummy_game._replace(rows=_rows(_RUMMY)),
        *past,
        hearts,
        hearts_game._replace(rows=_rows(_HEARTS)),
        wonders,
        wonders_game._replace(rows=_rows(_WONDERS)),
        read_log(_CHOUETTE, "Tuesday club", now),
    )


@contextlib.contextmanager
def sample_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="inkscore-demo-") as name:
        with Library.open(Path(name)) as library:
            library.apply(Change(LIST_SCOPE, "adding the sample games", sample_records(int(time.time()))))
        yield Path(name)


def play_without_display(size: tuple[int, int], dpi: int, folder: Path, picture: Path) -> int:
    from inkscore.cli.assembly import Setup
    from inkscore.cli.script import scripted

    print("There is no display, so a round of Rummy is played on the simulated panel.")
    with scripted(size, dpi, Setup(folder), int(time.time())) as script:
        script.tap("rivalry:1")
        for key in ("3", "0", "next", "1", "2", "next", "sign", "5", "main"):
            script.tap(f"key:{key}")
        script.shot(str(picture))
        records = script.app.library
        rivalry = records.rivalry(records.shelf()[0].id)
        for player, total in zip(rivalry.players, totals(records.game(rivalry.game_id)), strict=True):
            print(f"{player.name:8}{total:>6}")
    print(f"The page is in {picture}.")
    return 0
