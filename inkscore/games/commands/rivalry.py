"""Making and changing a rivalry. A change reaches the game in play and later ones, never a finished one."""

from collections.abc import Iterable, Mapping

from inkscore.games.errors import Refused
from inkscore.games.figures import Points
from inkscore.games.names import same_name
from inkscore.games.people import Person, Side
from inkscore.games.records import LIST_SCOPE, Change, Record, Records
from inkscore.games.sheet.line_up import lined_up
from inkscore.games.sheet.model import Game, Rivalry
from inkscore.games.sheet.moves import add_extra_row
from inkscore.games.sheet.rules import following
from inkscore.games.sheet.totals import closed_rows, has_score, seats_in_play, totals

NEEDS_A_PLAYER = "A sheet needs a player. Add someone first."


def newcomers(records: Records, people: Iterable[Person], sides: Iterable[Side]) -> tuple[Person, ...]:
    """Those of `people` who have a seat and are not kept yet."""
    seated = {id for side in sides for id in side.people}
    return tuple(each for each in people if each.id in seated and each.id not in records.people())


def check_name(records: Records, rivalry_id: str, name: str) -> None:
    if any(same_name(name, each.name) and each.id != rivalry_id for each in records.shelf()):
        raise Refused(f"{name} is already on the list.")


def create(records: Records, rivalry: Rivalry, people: Iterable[Person] = ()) -> Change:
    """Those of `people` who are not kept yet are added with it."""
    if not rivalry.sides:
        raise Refused("Add a player first.")
    put: tuple[Record, ...] = (*newcomers(records, people, rivalry.sides), rivalry)
    return Change(LIST_SCOPE, f"creating {rivalry.name}", put)


def amend(
    records: Records,
    rivalry: Rivalry,
    label: str,
    people: Iterable[Person] = (),
    heirs: Mapping[str, Side] | None = None,
) -> Change:
    """A change of name, sides or rules. `heirs` says which new sides take over which old ones' columns."""
    if not rivalry.sides:
        raise Refused(NEEDS_A_PLAYER)
    put: tuple[Record, ...] = (*newcomers(records, people, rivalry.sides), rivalry)
    if rivalry.game_id:
        game = records.game(rivalry.game_id)
        put += (following(lined_up(game, rivalry.sides, heirs) if heirs else game, rivalry),)
    return Change(rivalry.id, label, put)


def is_under_way(game: Game) -> bool:
    """Whether someone who joins now needs a starting score."""
    return not game.rules.rows and has_score(game.rows[: closed_rows(game)])


def fair_start(game: Game) -> Points:
    """Where the lowest wins, starting from nothing would be starting in the lead."""
    if not game.rules.lowest_wins:
        return 0
    return max(filter(None, (totals(game)[seat] for seat in seats_in_play(game))), default=0)


def join_late(
    records: Records, rivalry: Rivalry, side: Side, start: Points, people: Iterable[Person] = ()
) -> Change:
    """Seats one more side in a game that is under way, with a starting score in a row of its own."""
    change = amend(records, rivalry._replace(sides=(*rivalry.sides, side)), f"adding {side.name}", people)
    *others, game = change.put
    assert isinstance(game, Game)
    return change._replace(put=(*others, add_extra_row(game, len(game.sides) - 1, start, "start")))
