"""Works out the one change that brings records from elsewhere into these.

Nothing is ever deleted by a merge but a copy that says nothing new, or one of two that become one.
Merging twice changes nothing more.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from inkscore.games.chouette.evening import Evening
from inkscore.games.meetings import have_seats, where_they_met
from inkscore.games.merging.clubs import club_news, merged_evenings
from inkscore.games.merging.naming import with_free_names
from inkscore.games.merging.old_ids import with_distinct_ids, with_our_players
from inkscore.games.merging.pairing import paired_series
from inkscore.games.merging.parting import reseated, without_opponents, without_undone
from inkscore.games.merging.people import merged_people, own_ids, with_person_ids
from inkscore.games.merging.result import Merge
from inkscore.games.merging.rivalries import Everyone, Series, merged_series
from inkscore.games.merging.sources import merged_sources, with_our_ids
from inkscore.games.people import Person, by_id
from inkscore.games.records import (
    LIST_SCOPE,
    Change,
    Record,
    Records,
    contents_of,
    is_copy,
    listed_id,
    of_kind,
    person_ids_in,
    with_counts_of,
)
from inkscore.games.sheet.model import Game, Rivalry
from inkscore.games.sources import Source
from inkscore.wording import Words


def merge(records: Records, incoming: Iterable[Record], label: Words) -> Merge:
    """Merges another device's records into ours, without storing anything.

    Rivalries and evenings come in the order of the list, top first. A game's rivalry may be one here.
    """
    incoming = with_our_ids(records, list(incoming))
    everyone = _everyone(records, incoming)
    ids = own_ids(everyone.people)
    theirs = [
        reseated(with_person_ids(record, ids), everyone.people)
        for record in incoming
        if not isinstance(record, Person | Source)
    ]

    before: dict[str, Record] = {person.id: person for person in records.people().values()}
    after: dict[str, Record] = {person.id: person for person in everyone.people.values()}
    evenings = _evenings_in(records)
    before |= {evening.id: evening for evening in evenings}
    their_evenings = of_kind(Evening, theirs)
    all_evenings, paid_once = merged_evenings(
        records,
        [reseated(evening, everyone.people) for evening in evenings],
        their_evenings,
        everyone.agreed_ids,
    )
    after |= all_evenings
    clubs = club_news(records, evenings, their_evenings, all_evenings.values(), paid_once)
    concerned, pairs = paired_series(records, theirs)
    before |= _by_id(concerned)
    for ours, other in pairs:
        here = Series(
            reseated(ours.rivalry, everyone.people), [reseated(game, everyone.people) for game in ours.games]
        )
        rivalry, games = merged_series(
            *with_distinct_ids(here, with_our_players(here, other, everyone.people)), everyone
        )
        after |= _by_id((rivalry, *games))
    renamed = with_free_names(
        [entry for entry in records.shelf() if entry.id in after or entry.id not in before],
        of_kind(Rivalry, after.values()),
        of_kind(Rivalry, theirs),
    )
    after |= {record.id: record for record in renamed}
    if sources := of_kind(Source, incoming):
        before |= _by_id(records.sources())
        after |= _by_id((*records.sources(), *merged_sources(records.sources(), sources, after)))

    places = {record.id: place for place, record in enumerate(theirs)}
    changed = [record for record in after.values() if before.get(record.id) != record]
    changed.sort(key=lambda record: places.get(listed_id(record), 0))
    removed = tuple(record for record in before.values() if record.id not in after)
    change = Change(LIST_SCOPE, label, tuple(changed), removed, is_merge=True)
    return _summarised(change, before, after)._replace(clubs=clubs)


def _by_id(records: Iterable[Record]) -> dict[str, Record]:
    return {record.id: record for record in records}


def _evenings_in(records: Records) -> list[Evening]:
    listed = of_kind(Evening, records.shelf())
    copies = (copy for evening in listed for copy in records.copies(evening.id))
    return [*listed, *of_kind(Evening, copies)]


def _everyone(records: Records, incoming: Sequence[Record]) -> Everyone:
    """Merges both devices' people, keeping apart any two who were parted or have met on either."""

    def met_there(*two: Person) -> bool:
        played = (record for record in incoming if isinstance(record, Game | Evening))
        return any(have_seats(two, person_ids_in(record)) for record in played)

    here, there = records.people(), by_id(of_kind(Person, incoming))
    met_here = partial(where_they_met, records)
    ours = (
        without_opponents(without_undone(one, there), there, met_there)
        for one in dict.fromkeys(here.values())
    )
    theirs = [
        without_opponents(without_undone(one, here), here, met_here) for one in of_kind(Person, incoming)
    ]
    return Everyone.of(merged_people(by_id(ours), theirs))


def _summarised(change: Change, before: Mapping[str, Record], after: Mapping[str, Record]) -> Merge:
    """Sorts the records of a change into what a summary has to mention, which leaves out sources."""
    put = [record for record in change.put if not isinstance(record, Source)]
    new = [record for record in put if record.id not in before]
    added = tuple(record for record in new if not is_copy(record))
    updated = tuple(
        record
        for record in put
        if record.id in before and not is_copy(record) and _shown(record) != _shown(before[record.id])
    )
    in_play = {rivalry.game_id for rivalry in of_kind(Rivalry, after.values())}
    unfinished = [game for game in of_kind(Game, added + updated) if game.finished is None]
    set_aside = tuple(game for game in unfinished if game.id not in in_play)
    were_finished = {game.id for game in of_kind(Game, before.values()) if game.finished is not None}
    reopened = tuple(game for game in unfinished if game.id in were_finished)
    aliases = {
        id for record in before.values() if isinstance(record, Person | Rivalry) for id in record.aliases
    }
    parted = tuple(record for record in added if record.id in aliases)
    altered = (record for record in put if with_counts_of(before[record.id], record) != before[record.id])
    alters_anything = bool(new or change.remove or any(altered))
    return Merge(
        change, added, updated, tuple(filter(is_copy, new)), set_aside, reopened, parted, alters_anything
    )


def _shown(record: Record) -> Record:
    """Leaves out what a player would not notice, such as aliases and counts of edits."""
    if isinstance(record, Game):
        record = record._replace(origin="")
    return contents_of(record if isinstance(record, Evening) else record._replace(aliases=()))
