"""Builders and shortcuts that the exchange tests share."""

from contextlib import suppress

from hypothesis import strategies as st

from inkscore.exchange.chouette_log import read_log
from inkscore.exchange.importing import plan_import
from inkscore.exchange.opening import open_file
from inkscore.exchange.reading import decode
from inkscore.exchange.spreadsheets.apply import apply
from inkscore.exchange.spreadsheets.csv_text import csv_worksheet
from inkscore.exchange.spreadsheets.propose import propose
from inkscore.exchange.spreadsheets.records import history_of
from inkscore.games.commands.chouette import with_members
from inkscore.games.errors import Refused
from inkscore.games.figures import MAX_SCORE
from inkscore.games.mapping import Mapping
from inkscore.games.names import MAX_NAME, tidy
from inkscore.games.people import by_id, names_of
from inkscore.games.records import LIST_SCOPE, Change
from inkscore.games.sheet import moves
from inkscore.games.sheet.model import ASIDE, RowSpec, Rules, Spot
from inkscore.games.sheet.order import has_asides
from inkscore.games.sheet.totals import is_computed
from inkscore.store.store import Store
from tests.sheet.games import points_of, sheet
from tests.support.rule_sets import RULE_SETS
from tests.support.system import EXAMPLES

NOW = 1_749_985_200  # late in a morning in UTC, so the date is the same in nearly any time zone
HISTORIES, SPREADSHEETS = EXAMPLES / "histories", EXAMPLES / "spreadsheets"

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
    *(
        "Ada",
        "Ada total",
        "Ada (Bid)",
        "Ada & Bo",
        "Max",
        "Points",
        "Player",
        "Week 1",
        "Week 2",
        "Game",
        "-",
    ),
    *("3/2/21", "Session", "Score 1", "Winner", "---"),
)
names = st.sampled_from(AWKWARD_NAMES) | st.text(min_size=1, max_size=MAX_NAME).map(tidy).filter(
    lambda name: 0 < len(name) <= MAX_NAME and name == tidy(name) and name.isprintable()
)
scores = st.none() | st.integers(-6, 6).map(lambda whole: whole * 100) | st.integers(-MAX_SCORE, MAX_SCORE)
rules = (
    st.sampled_from(list(RULE_SETS.values()))
    | st.lists(names, max_size=4).map(lambda chosen: Rules(round_names=tuple(chosen)))
    | st.lists(names, max_size=4).map(
        lambda labels: Rules(rows=tuple(RowSpec(f"row-{at}", name) for at, name in enumerate(labels)))
    )
)


@st.composite
def played(draw):
    """A rivalry, its game after any moves that the app offers, and its people."""
    players = draw(st.lists(names, min_size=1, max_size=6, unique_by=str.casefold))
    rivalry, game, *people = sheet(rules=draw(rules), names=players)
    for _ in range(draw(st.integers(0, 16))):
        spot = Spot(draw(st.integers(0, len(game.rows) - 1)), draw(st.integers(0, len(players) - 1)))
        move = draw(st.sampled_from(("score", "score", "score", "aside", "finalize", "adjustment", "start")))
        with suppress(Refused):
            if move == "finalize":
                game = moves.finalize(game)
            elif move in ("adjustment", "start"):
                game = moves.add_extra_row(game, spot.seat, draw(st.integers(-9999, 9999)), move)
            elif not is_computed(game.rules, game.rows[spot.row]):
                is_aside = move == "aside" and has_asides(game, spot.row)
                game = moves.set_figure(game, spot._replace(ask=ASIDE if is_aside else ""), draw(scores))
    return rivalry, game, *people


def holding(*records):
    """A store in memory, with these records and nothing to undo but their making."""
    contents = Store()
    if records:
        contents.apply(Change(LIST_SCOPE, "setting up", records))
    return contents


def understood(text, known=frozenset(), **told):
    content = text if isinstance(text, bytes) else text.encode()
    return apply(propose([csv_worksheet(decode(content))], Mapping(**told), known))


def read(text, rules=Rules(), **told):  # noqa: B008
    direction = {"lowest": rules.lowest_wins, "limit": rules.goal if rules.ending == "limit" else 0}
    return history_of(understood(text, **direction | told), "Cards", NOW)


def totals_of(history):
    """For each game, the totals by name."""
    people = by_id(history.people)
    return [dict(zip(names_of(people, game.sides), points_of(game), strict=True)) for game in history.games]


def bring_in(records, found):
    """Imports a history, or the file at a path. Returns what the user is told."""
    plan = plan_import(records, found if isinstance(found, tuple) else open_file(found, NOW, None))
    for change in plan.changes:
        records.apply(change)
    return plan.report


def club_night(name="Tuesday club"):
    """An evening and its people."""
    evening = read_log((EXAMPLES / "club-night.chouette").read_text(encoding="utf-8"), name, NOW)
    return with_members(holding(), evening._replace(club_id="tuesday"))


def finished(game, *winning_seats, when=NOW + 600):
    winners = tuple(game.sides[seat].id for seat in winning_seats)
    return moves.finish(game._replace(started=min(when, NOW)), winners, when)


def rummy():
    """A rivalry, a game that Ada won, the game in progress, and the two people."""
    rivalry, second, *people = sheet([(10, 20)], names=("Ada", "Bo"), name="Rummy")
    first = sheet([(57, -55), (40, 95)], names=("Ada", "Bo"))[1]._replace(rivalry_id=rivalry.id)
    return rivalry, finished(first, 0), second._replace(number=2), *people
