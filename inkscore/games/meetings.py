"""Finds where two people played together, which shows that they are not one person."""

from collections.abc import Iterable, Sequence

from inkscore.games.chouette.evening import Evening
from inkscore.games.people import Person, Side
from inkscore.games.records import Records, person_ids_in
from inkscore.wording import Words, phrase


def have_seats(people: Iterable[Person], person_ids: Sequence[str]) -> bool:
    return all(not set(person.ids).isdisjoint(person_ids) for person in people)


def _seated(sides: Iterable[Side]) -> list[str]:
    return [id for side in sides for id in side.people]


def where_they_met(records: Records, one: Person, other: Person) -> Words:
    """Names a game or an evening in which both have a seat. It is empty if there is none."""
    theirs = set(other.ids)
    for entry in records.shelf():
        if isinstance(entry, Evening):
            ids = person_ids_in(entry)
        else:
            # A name on the bench may be a slip of the finger, but a leaver's column shows a second person.
            ids = _seated((records.game(entry.game_id) if entry.game_id else entry).sides)
        if not theirs.isdisjoint(ids) and have_seats([one], ids):
            return entry.name
    for outcome in records.outcomes_of(one):
        if not theirs.isdisjoint(_seated(outcome.winners + outcome.losers)):
            return phrase("a game of {rivalry}", rivalry=records.rivalry(outcome.rivalry_id).name)
    return ""
