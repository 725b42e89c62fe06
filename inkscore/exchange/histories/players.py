"""Finds which person each of a file's players is."""

from collections import Counter

from inkscore.exchange.histories.history import History
from inkscore.exchange.histories.ids import id_abroad
from inkscore.exchange.histories.recall import Recalled, old_spellings, row_pairs
from inkscore.games.merging.lining_up import corrected_names
from inkscore.games.merging.sources import ids_in
from inkscore.games.names import derived_id, new_id, unused_name
from inkscore.games.people import Person, Side, side_of
from inkscore.games.records import Records, person_ids_in
from inkscore.games.sheet.endings import winning_seats
from inkscore.games.sheet.line_up import side_for
from inkscore.games.sheet.model import Game, Rivalry
from inkscore.ink.spelling import spelt


def _remembered_people(records: Records, history: History, known: Recalled) -> dict[str, Person]:
    """Finds whom a spreadsheet's names stood for before, though a name may have been corrected since."""
    ours = records.people()
    before = {name: ours[id] for name, id in known.source.people if id in ours}
    found = {person.id: before[person.id] for person in history.people if person.id in before}
    pairs = [pair for rows in row_pairs(history, known) for pair in corrected_names(*rows)]
    spelt_before = old_spellings(pairs, {person.id for person in history.people})
    names = {person.name.casefold() for person in ours.values()}
    for person in history.people:
        own = before.get(old_name := spelt_before.get(person.id, ""))
        if own and person.id not in found and person.id not in names:
            if own.name.casefold() != old_name:
                found[person.id] = own  # They were renamed here.
            elif _plays_only_in(records, own, known):
                found[person.id] = own._replace(name=person.name)
    return found


def _plays_only_in(records: Records, person: Person, known: Recalled) -> bool:
    """Tells whether a respelling may rename them. If they play elsewhere, the file had the wrong person."""
    games = {row.game_id for row in (*known.source.rows, *known.rows.values())}
    homes = {id for _, id in known.source.titles}
    others = (
        entry
        for entry in records.shelf()
        if not (isinstance(entry, Rivalry) and homes.intersection(ids_in(entry)))
    )
    if any(id in person.ids for entry in others for id in person_ids_in(entry)):
        return False
    return all(game.id in games for game in records.games_with(person.id))


def matched_people(records: Records, history: History, known: Recalled) -> dict[str, Person]:
    """Maps the file's ids to people. An id decides first, then an account, then an unclaimed name."""
    ours = records.people()
    if history.has_ids:
        by_id = {id_abroad(person.id): person for person in ours.values()} | dict(ours)
        found = {person.id: by_id[person.id] for person in history.people if person.id in by_id}
    else:
        found = _remembered_people(records, history, known)
    claimed = {person.id for person in found.values()}
    unclaimed = {person.id: person for person in ours.values() if person.id not in claimed}

    # Of two namesakes in the file, the one who plays more is likelier to be ours.
    plays = Counter(id for game in history.games for side in game.sides for id in side.people)
    rest = [person for person in history.people if person.id not in found]
    rest.sort(key=lambda person: -plays[person.id])
    for person in rest:
        if match := next(
            (ours[id] for id in person.aliases if id in ours and ours[id].id in unclaimed), None
        ):
            found[person.id] = unclaimed.pop(match.id)
    by_name = {person.name.casefold(): person for person in reversed(unclaimed.values())}
    taken, in_use = {person.name.casefold() for person in ours.values()}, set(ours)
    in_file = {person.name.casefold() for person in history.people}
    for person in rest:
        name = person.name.casefold()
        own = found.get(person.id) or by_name.pop(name, None)
        if own is None and (latin := spelt(person.name).casefold()) not in in_file:
            # The screen shows the two alike.
            own = by_name.pop(latin, None)
        if own is None:
            id = person.id if history.has_ids else derived_id(known.source.id, person.id)
            own = Person(
                new_id() if id in ours else id,
                unused_name(person.name, taken | in_file) if name in taken else person.name,
            )
            taken.add(own.name.casefold())
        ids = [id for id in person.ids if history.has_ids and id != own.id and id not in in_use]
        in_use.update(ids)
        found[person.id] = own._replace(aliases=(*own.aliases, *ids))
    return found


def our_sides(sides: tuple[Side, ...], people: dict[str, Person]) -> tuple[Side, ...]:
    """Seats our people. If two of the file's are one person here, the second becomes a guest."""
    ours, seated = [], set[str]()
    for side in sides:
        members = []
        for id in side.people:
            if people[id].id not in seated:
                seated.add(people[id].id)
                members.append(people[id])
        if members:
            ours.append(side_of(members[0]) if len(side.people) == 1 else side_for(members, side.name))
        else:
            ours.append(Side(f"guest-{len(ours)}", side.name or "Guests") if side.people else side)
    return tuple(ours)


def with_people(game: Game, people: dict[str, Person], rivalry_id: str) -> Game:
    sides = our_sides(game.sides, people)
    winners = tuple([sides[seat].id for seat in winning_seats(game)])
    return game._replace(rivalry_id=rivalry_id, sides=sides, winners=winners)
