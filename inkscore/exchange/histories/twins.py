"""Which of a file's plays are here already, by their ids or by what happened in them."""

from collections import defaultdict

from inkscore.exchange.histories.corrections import corrected_rows
from inkscore.exchange.histories.ids import bgg_key, ids_of
from inkscore.exchange.histories.marks import (
    edited_by_import,
    is_edited_here,
    is_later_version,
    is_mark,
    sitting_of,
)
from inkscore.games.names import derived_id
from inkscore.games.people import People
from inkscore.games.records import Records
from inkscore.games.sheet.model import Game
from inkscore.games.sheet.totals import totals
from inkscore.views.dates import day_of


def twins_here(records: Records, theirs: list[Game]) -> list[tuple[Game | None, Game]]:
    """Each of `theirs`, after our copy if there is one. They already name our people and rivalries."""
    visited = filter(records.has, {game.rivalry_id for game in theirs})
    ours = [game for rivalry_id in visited for game in records.games_of(rivalry_id) if not game.copy_of]
    by_id = {id: game for game in ours for id in ids_of(game)}
    theirs = _told_apart(theirs, by_id)
    twins = {game.id: by_id[id] for game in theirs for id in (*game.aliases, game.id) if id in by_id}
    twins |= corrected_rows(ours, theirs, twins)
    taken = {game.id for game in twins.values()}
    our_rest = [game for game in ours if game.id not in taken and game.finished]
    their_rest = [game for game in theirs if game.id not in twins and game.finished]

    # A play that left BG Stats before it was posted shares no id with its copy on BoardGameGeek.
    # Plays can be alike in everything, so each of ours stands for one of the file's at most.
    people = records.people()
    for is_ours, is_theirs in (_is_unposted, _is_only_posted), (_is_only_posted, _is_unposted):
        wanted = list(filter(is_theirs, their_rest))
        alike: defaultdict[object, list[Game]] = defaultdict(list)
        for game in filter(is_ours, our_rest if wanted else []):
            alike[_facts(game, people)].append(game)
        for game in wanted if alike else []:
            if found := alike.get(_facts(game, people)):
                twins[game.id] = found.pop()
    return [(twins.get(game.id), game) for game in theirs]


def _told_apart(theirs: list[Game], by_id: dict[str, Game]) -> list[Game]:
    """A spreadsheet's new game may have the very scores, and so the id, that a corrected one once had."""
    ids = {game.id for game in theirs}

    def free(id: str) -> str:
        known = ids_of(by_id[id]) if id in by_id else (id,)
        latest = next((each for each in reversed(known) if each in ids), id)
        return id if latest == id else free(derived_id(id, "again"))

    return [game._replace(id=free(game.id)) if sitting_of(game) else game for game in theirs]


def _is_unposted(game: Game) -> bool:
    return not bgg_key("play", game.aliases)


def _is_only_posted(game: Game) -> bool:
    """Known from BoardGameGeek alone."""
    ids = [alias for alias in game.aliases if not is_mark(alias)]
    return len(ids) == 1 and game.id == derived_id("bgg play", bgg_key("play", game.aliases))


def _facts(game: Game, people: People) -> object:
    return game.rivalry_id, day_of(game.finished or 0), _results(game, people)


def _results(game: Game, people: People) -> object:
    """Person by person, as BoardGameGeek has no teams."""
    return frozenset(
        (people[id].id if id in people else id, total, side.id in game.winners)
        for side, total in zip(game.sides, totals(game), strict=True)
        for id in side.people
    )


def _details(game: Game) -> object:
    return day_of(game.finished or 0), game.note, game.counted, [row.scores for row in game.rows]


def correction(ours: Game, theirs: Game, people: People) -> Game | None:
    """The file's game as a version of ours, if it has been changed there. An edit made here outranks it."""
    if not is_later_version(theirs, ours):
        return None
    ours = completed(ours, theirs)
    # Two apps keep different details of one play.
    is_same_source = theirs.id == ours.id or sitting_of(theirs)
    version = theirs._replace(id=ours.id, number=ours.number, aliases=ours.aliases, origin=ours.origin)
    if not theirs.finished:
        version = version._replace(started=ours.started, finished=ours.finished or 0)
    if _results(ours, people) == _results(version, people) and (
        not is_same_source or _details(ours) == _details(version)
    ):
        return None
    return version if is_edited_here(ours) else edited_by_import(ours, version)


def completed(ours: Game, theirs: Game) -> Game:
    """With the ids that keep the two matched whatever is corrected later, and a date if it had none."""
    known = {*ids_of(ours), *ours.aliases}
    ours = ours._replace(
        aliases=(*ours.aliases, *(id for id in (theirs.id, *theirs.aliases) if id not in known))
    )
    if ours.finished == 0 and theirs.finished:
        return ours._replace(started=theirs.started, finished=theirs.finished)
    return ours
