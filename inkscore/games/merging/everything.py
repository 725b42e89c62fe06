"""Lists the records that travel in a backup or a merge."""

from collections.abc import Sequence

from inkscore.games.chouette.evening import Evening
from inkscore.games.merging.parting import parted_ids
from inkscore.games.records import Record, Records, of_kind, person_ids_in
from inkscore.games.sheet.model import Game, Rivalry
from inkscore.games.sources import Source, limited_to


def everything_in(
    records: Records, only: Sequence[Rivalry | Evening] | None = None, in_outline: bool = False
) -> list[Record]:
    """Lists the people, each entry of the list with its games, and the sources. `only` picks some entries."""
    found: list[Rivalry | Game | Evening] = []
    for entry in records.shelf() if only is None else only:
        if isinstance(entry, Evening):
            found += entry, *records.copies(entry.id)
            continue
        games = records.outlines_of(entry.id) if in_outline else records.games_of(entry.id)
        ids = {"", *(game.id for game in games)}
        # Asked for again, as its game in play may just have turned out to be damaged.
        found += records.rivalry(entry.id), *(game for game in games if game.copy_of in ids)
    people = records.people()
    named = dict.fromkeys(id for record in found for id in person_ids_in(record))
    # Whoever was parted from one of them comes too, for a device on which the two are still one.
    named |= dict.fromkeys(other for id in named if id in people for other in parted_ids(people[id]))
    return [
        *dict.fromkeys(people[id] for id in named if id in people),
        *found,
        *(sources_of(records) if only is None else ()),
    ]


def sources_of(records: Records, only: Sequence[Rivalry | Evening] | None = None) -> list[Source]:
    """Lists the sources, or those parts of them that concern some entries of the list."""
    if only is None:
        return list(records.sources())
    ids = [id for rivalry in of_kind(Rivalry, only) for id in rivalry.ids]
    parts = (limited_to(source, ids) for source in records.sources())
    return [source for source in parts if source.rows]
