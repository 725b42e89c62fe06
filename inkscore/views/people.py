"""People as lists offer them: in which order, and under which labels."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from inkscore.games.careers import everyone
from inkscore.games.chouette.evening import Evening
from inkscore.games.names import new_id, same_name
from inkscore.games.people import People, Person, Side, side_of
from inkscore.games.records import Records, games_by_side, person_ids_in
from inkscore.games.sheet.chairs import in_turn
from inkscore.games.sheet.line_up import Sides, singly

_RECENT = 20  # entries of the first screen


def _latest_first(records: Records) -> list[Person]:
    """Lists those who played lately, and then the rest by name."""
    people, latest = records.people(), records.shelf_page(0, _RECENT)
    lately = [people[id] for entry in latest for id in person_ids_in(entry) if id in people]
    return list({person.id: person for person in (*lately, *everyone(records))}.values())


def last_table(records: Records) -> Sides:
    """Returns the people of the latest entry that has any, round the table. Guests are not asked back."""
    people = records.people()
    for entry in records.shelf():
        if isinstance(entry, Evening):
            ids = [id for _, id in entry.members]
        else:
            ids = in_turn(side.people for side in entry.sides)
        if table := tuple(dict.fromkeys(side_of(people[id]) for id in ids if id in people)):
            return table
    return ()


def labels_of(people: People) -> Mapping[str, str]:
    """Returns each person's label, by id. An import can bring a namesake, who is listed as "Ada (2)"."""
    labels = {person.id: person.name for person in people.values()}
    taken, seen = set(map(str.casefold, labels.values())), set[str]()
    for id, name in sorted(labels.items()) if len(taken) < len(labels) else ():
        if (folded := name.casefold()) in seen:
            numbered = (f"{name} ({number})" for number in count(2))
            labels[id] = next(label for label in numbered if label.casefold() not in taken)
            taken.add(labels[id].casefold())
        seen.add(folded)
    return labels


def person_labelled(people: People, label: str) -> Person:
    """Finds the person with that label, or else makes a new person of that name."""
    found = (people[id] for id, shown in labels_of(people).items() if same_name(shown, label))
    return next(found, None) or Person(new_id(), label)


def known_people(records: Records, besides: Sequence[Person] = ()) -> tuple[str, ...]:
    """Lists the labels that can be tapped in place of typing them."""
    labels = labels_of(records.people())
    return tuple(labels[person.id] for person in _latest_first(records) if person not in besides)


def known_players(records: Records, besides: Iterable[str] = ()) -> tuple[str, ...]:
    """Lists the names that can be tapped in a chouette, whose log knows players by their plain names."""
    taken = {name.casefold() for name in besides}
    names = {person.name.casefold(): person.name for person in _latest_first(records)}
    return tuple(name for folded, name in names.items() if folded not in taken)


def candidates(records: Records, rivalry_id: str) -> Sides:
    """Lists all who could be seated: the rivalry's regulars, everyone else, and one-time guests."""
    people, games = records.people(), Counter[Side]()
    outcomes = records.outcomes(rivalry_id) if records.has(rivalry_id) else ()
    for side, played in games_by_side(outcomes).items():
        for single in singly(people, side):
            games[single] += played
    regulars = [side for side, played in games.most_common() if side.people or played > 1]
    return tuple(dict.fromkeys([*regulars, *map(side_of, _latest_first(records)), *games]))
