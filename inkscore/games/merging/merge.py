"""Works out the one change that brings records from elsewhere into these.

Nothing is ever deleted by a merge but a copy that says nothing new, and merging twice changes nothing more.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from inkscore.games.chouette.evening import Evening
from inkscore.games.errors import Refused
from inkscore.games.merging.clubs import merged_evenings
from inkscore.games.merging.naming import with_free_names
from inkscore.games.merging.old_ids import told_apart, with_our_players
from inkscore.games.merging.people import merged_people, own_ids, with_person_ids
from inkscore.games.merging.rivalries import Everyone, Series, merged_series
from inkscore.games.people import Person
from inkscore.games.records import LIST_SCOPE, Change, Record, Records, contents_of, is_copy, listed_id
from inkscore.games.sheet.model import Game, Rivalry

Kind = TypeVar("Kind", Person, Rivalry, Game, Evening)


class Merge(NamedTuple):
    change: Change
    added: tuple[Record, ...]
    updated: tuple[Record, ...]
    copies: tuple[Record, ...]  # differing copies that are newly kept
    set_aside: tuple[Game, ...]  # among those added or updated, the unfinished games that are not in play
    reopened: tuple[Game, ...]  # among those updated, the unfinished games that had been finished here


def merge(records: Records, incoming: Iterable[Record], label: str, match_names: bool = True) -> Merge:
    """Rivalries and evenings come in the order of the list, top first. A game's rivalry may be one here.

    A caller that has decided who is who switches `match_names` off.
    """
    incoming = list(incoming)
    everyone = Everyone.of(merged_people(records.people(), _of_kind(Person, incoming), match_names))
    ids = own_ids(everyone.people)
    theirs = [with_person_ids(each, ids) for each in incoming if not isinstance(each, Person)]

    before: dict[str, Record] = {person.id: person for person in records.people().values()}
    after: dict[str, Record] = {person.id: person for person in everyone.people.values()}
    evenings = _evenings_in(records)
    before |= {evening.id: evening for evening in evenings}
    after |= merged_evenings(evenings, _of_kind(Evening, theirs), everyone.agreed_ids)
    for ours, other in _series(records, theirs):
        here = ours or Series(other.rivalry._replace(game_id=None), ())
        arriving = with_our_players(here, other, everyone.people)
        rivalry, games = merged_series(*told_apart(here, arriving), everyone)
        after |= _by_id((rivalry, *games))
        if ours:
            before |= _by_id((ours.rivalry, *ours.games))
    renamed = with_free_names(records.shelf(), _of_kind(Rivalry, after.values()), _of_kind(Rivalry, theirs))
    after |= {each.id: each for each in renamed}

    places = {record.id: place for place, record in enumerate(theirs)}
    changed = [record for record in after.values() if before.get(record.id) != record]
    changed.sort(key=lambda each: places.get(listed_id(each), 0))
    removed = tuple(record for record in before.values() if record.id not in after)
    return _classified(Change(LIST_SCOPE, label, tuple(changed), removed, is_merge=True), before, after)


def _of_kind(kind: type[Kind], records: Iterable[Record]) -> list[Kind]:
    return [record for record in records if isinstance(record, kind)]


def _by_id(records: Iterable[Record]) -> dict[str, Record]:
    return {record.id: record for record in records}


def _evenings_in(records: Records) -> list[Evening]:
    listed = _of_kind(Evening, records.shelf())
    copies = (copy for evening in listed for copy in records.copies(evening.id))
    return [*listed, *_of_kind(Evening, copies)]


def _series(records: Records, theirs: Sequence[Record]) -> Iterator[tuple[Series | None, Series]]:
    """For each rivalry concerned, what is here and what arrives."""
    here = {each.id for each in records.shelf() if isinstance(each, Rivalry)}
    rivalries = {each.id: each for each in theirs if isinstance(each, Rivalry)}
    games = _of_kind(Game, theirs)
    concerned = here & {*rivalries, *(game.rivalry_id for game in games)}
    our_games = {rivalry_id: records.games_of(rivalry_id) for rivalry_id in concerned}
    homes = {game.id: game.rivalry_id for each in our_games.values() for game in each}

    their_games: dict[str, list[Game]] = defaultdict(list)
    for game in games:
        home = homes.get(game.copy_of or game.id) or _home_of(records, game)
        their_games[home].append(game if home == game.rivalry_id else game._replace(rivalry_id=home))
    for rivalry_id in dict.fromkeys((*rivalries, *their_games)):
        ours = None
        if rivalry_id in here:
            known = our_games.get(rivalry_id) or records.games_of(rivalry_id)
            ours = Series(records.rivalry(rivalry_id), known)
        yield ours, Series(rivalries.get(rivalry_id) or records.rivalry(rivalry_id), their_games[rivalry_id])


def _home_of(records: Records, game: Game) -> str:
    """A game that is here stays in the rivalry where it is."""
    with suppress(Refused):
        return records.game(game.copy_of or game.id).rivalry_id
    return game.rivalry_id


def _classified(change: Change, before: Mapping[str, Record], after: Mapping[str, Record]) -> Merge:
    new = [record for record in change.put if record.id not in before]
    added = tuple(record for record in new if not is_copy(record))
    updated = tuple(
        record
        for record in change.put
        if record.id in before and not is_copy(record) and _shown(record) != _shown(before[record.id])
    )
    in_play = {record.game_id for record in after.values() if isinstance(record, Rivalry)}
    games = (record for record in added + updated if isinstance(record, Game))
    set_aside = tuple(game for game in games if game.finished is None and game.id not in in_play)
    reopened = tuple(
        game for game in _of_kind(Game, updated) if game.finished is None and _is_finished(before[game.id])
    )
    return Merge(change, added, updated, tuple(filter(is_copy, new)), set_aside, reopened)


def _is_finished(record: Record) -> bool:
    return isinstance(record, Game) and record.finished is not None


def _shown(record: Record) -> Record:
    """What a player would notice of it."""
    if isinstance(record, Game):
        record = record._replace(origin="")
    return contents_of(record if isinstance(record, Evening) else record._replace(aliases=()))
