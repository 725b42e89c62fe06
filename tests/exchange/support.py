"""Builders and shortcuts that the exchange tests share."""

import json
from contextlib import suppress

from hypothesis import strategies as st

from inkscore.exchange.backup import backup_of, write_backup
from inkscore.exchange.backup_reader import read_backup
from inkscore.exchange.chouette_log import read_log
from inkscore.exchange.importing import plan_import
from inkscore.games import sheet
from inkscore.games.errors import Refused
from inkscore.games.model import MAX_NAME, MAX_SCORE, Rules
from inkscore.games.names import tidy
from inkscore.games.records import LIST_SCOPE, Change
from inkscore.games.starting_points import STARTING_POINTS
from inkscore.store.contents import Contents
from inkscore.store.tables import Tables
from tests.support.system import EXAMPLES

NOW = 1_749_985_200  # late in a morning in UTC, so the date is the same in nearly any time zone

AWKWARD_NAMES = (
    *("=1+1", "+1", "-Ada", "@Bo", "'=x", "'Tex", "7", "1,000", "(5)", "Total", "'Total", "Round", "Start"),
    *(
        "Upper total",
        "Notes",
        "Category",
        "#",
        "A;B",
        "A,B",
        'Say "hi"',
        "sep=;",
        "Zoë",
        "Ολγα",
        "Иван",
        "李",
    ),
)
names = st.sampled_from(AWKWARD_NAMES) | st.text(min_size=1, max_size=MAX_NAME).map(tidy).filter(
    lambda name: 0 < len(name) <= MAX_NAME and name == tidy(name) and name.isprintable()
)
scores = st.none() | st.integers(-30, 30) | st.integers(-MAX_SCORE, MAX_SCORE)
rules = st.sampled_from(list(STARTING_POINTS.values())) | st.builds(
    lambda rows: Rules(row_names=tuple(rows)), st.lists(names, max_size=4)
)


def play(draw, game):
    """Any moves that the app offers."""
    for _ in range(draw(st.integers(0, 12))):
        seat = draw(st.integers(0, len(game.players) - 1))
        move = draw(st.sampled_from(("score", "score", "score", "sum", "finalize", "adjustment", "start")))
        with suppress(Refused):
            if move == "score":
                game = sheet.set_score(game, draw(st.integers(0, len(game.rows) - 1)), seat, draw(scores))
            elif move == "sum":
                game = sheet.set_score(game, len(game.rows) - 1, seat, 16, "12+7-3")
            elif move == "finalize":
                game = sheet.finalize(game)
            else:
                game = sheet.add_extra_row(game, seat, draw(st.integers(-99, 99)), move)
    return game


@st.composite
def rivalries(draw, most_games=3):
    """A rivalry and its games, the one in progress last."""
    players = tuple(draw(st.lists(names, min_size=2, max_size=10, unique_by=str.casefold)))
    rivalry, game = sheet.new_rivalry(draw(names), players, draw(rules), NOW)
    games = []
    for _ in range(draw(st.integers(0, most_games - 1))):
        winners = tuple(each.id for each in game.players[: draw(st.integers(0, 2))])
        with suppress(Refused):
            done = sheet.finish(play(draw, game), winners, NOW + game.number)
            games.append(done._replace(note=draw(st.sampled_from(("", "Zoë’s night")))))
            rivalry, game = sheet.new_game(rivalry, game.number + 1, NOW)
    return rivalry, *games, play(draw, game)


def holding(*records):
    """A store in memory, with these records and nothing to undo but their making."""
    contents = Contents(Tables())
    contents.apply(Change(LIST_SCOPE, "setting up", records))
    return contents


def backup_bytes(records):
    return write_backup(backup_of(records))


def merge(records, backup):
    """`backup` is bytes, or what JSON holds. Returns what the user is told."""
    content = backup if isinstance(backup, bytes) else json.dumps(backup).encode()
    plan = plan_import(records, read_backup(content, NOW), NOW)
    for change in plan.changes:
        records.apply(change)
    return plan.report


def club_night(name="Tuesday club"):
    return read_log((EXAMPLES / "club-night.chouette").read_text(encoding="utf-8"), name, NOW)


def with_rounds(game, *rounds):
    for row in rounds:
        for seat, score in enumerate(row):
            game = sheet.set_score(game, len(game.rows) - 1, seat, score)
        game = sheet.finalize(game)
    return game


def rummy():
    """A rivalry, a game that Ada won, and the game in progress."""
    rivalry, first = sheet.new_rivalry("Rummy", ("Ada", "Bo"), Rules(), NOW)
    first = sheet.finish(with_rounds(first, (57, -55), (40, 95)), (rivalry.players[0].id,), NOW + 600)
    rivalry, second = sheet.new_game(rivalry, 2, NOW + 600)
    return rivalry, first, with_rounds(second, (10, 20))
