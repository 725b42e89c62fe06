"""Which of a file's plays are here already, by their ids or by what happened in them."""

from collections import defaultdict

from inkscore.exchange.histories.ids import bgg_key, ids_of
from inkscore.games.names import derived_id
from inkscore.games.people import People
from inkscore.games.records import Records
from inkscore.games.sheet.model import Game
from inkscore.games.sheet.totals import totals
from inkscore.views.dates import day_of


def twins_here(records: Records, theirs: list[Game]) -> dict[str, Game]:
    """Our copy of each of `theirs` that is here, by its id. They already name our people and rivalries."""
    visited = filter(records.has, {game.rivalry_id for game in theirs})
    ours = [game for rivalry_id in visited for game in records.games_of(rivalry_id) if not game.copy_of]
    by_id = {id: game for game in ours for id in ids_of(game)}
    twins = {game.id: by_id[id] for game in theirs for id in (*game.aliases, game.id) if id in by_id}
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
    return twins


def _is_unposted(game: Game) -> bool:
    return not bgg_key("play", game.aliases)


def _is_only_posted(game: Game) -> bool:
    """Known from BoardGameGeek alone."""
    return len(game.aliases) == 1 and game.id == derived_id("bgg play", bgg_key("play", game.aliases))


def _facts(game: Game, people: People) -> object:
    """Person by person, as BoardGameGeek has no teams."""
    results = frozenset(
        (people[id].id if id in people else id, total, side.id in game.winners)
        for side, total in zip(game.sides, totals(game), strict=True)
        for id in side.people
    )
    return game.rivalry_id, day_of(game.finished or 0), results


def completed(ours: Game, theirs: Game) -> Game:
    """With the ids that keep the two matched whatever is corrected later, and a date if it had none."""
    known = ids_of(ours)
    ours = ours._replace(
        aliases=(*ours.aliases, *(id for id in (theirs.id, *theirs.aliases) if id not in known))
    )
    if ours.finished == 0 and theirs.finished:
        return ours._replace(started=theirs.started, finished=theirs.finished)
    return ours
