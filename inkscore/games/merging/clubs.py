"""Chouette evenings, as they are on two devices."""

from collections.abc import Mapping, Sequence

from inkscore.games.chouette.club import settings_of
from inkscore.games.chouette.evening import Evening, derived_club_id
from inkscore.games.merging.versions import merged_versions


def merged_evenings(
    ours: Sequence[Evening], theirs: Sequence[Evening], agreed_ids: Mapping[str, str]
) -> dict[str, Evening]:
    """By id. A club that is new here joins the one with its name and currency, if there is one."""
    if not theirs:
        return {evening.id: evening for evening in ours}
    known = {evening.club_id for evening in ours}
    by_name = {_name_and_currency(evening): evening.club_id for evening in ours if not evening.copy_of}
    same_clubs = {
        evening.club_id: by_name[key]
        for evening in theirs
        if evening.club_id not in known and (key := _name_and_currency(evening)) in by_name
    }
    arriving = (each._replace(club_id=same_clubs.get(each.club_id, each.club_id)) for each in theirs)
    evenings = merged_versions(ours, arriving, agreed_ids)

    # A club's first evening has been through every renaming, which one from elsewhere may have missed.
    counted = (evening for evening in evenings.values() if evening.club_id and not evening.copy_of)
    names = {
        each.club_id: each.name for each in sorted(counted, key=lambda each: (each.started, each.id))[::-1]
    }
    for evening in list(evenings.values()):
        name = names.get(evening.club_id, evening.name)
        if name.casefold() != evening.name.casefold() and not evening.copy_of:
            evenings[evening.id] = evening._replace(name=name)
    return evenings


def _name_and_currency(evening: Evening) -> str:
    return derived_club_id(evening.name, settings_of(evening).currency)
