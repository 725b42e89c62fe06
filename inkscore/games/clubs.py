"""A club is the evenings that share a club id, and it has one ledger.

Each evening starts from what the earlier ones left unpaid. That is worked out here and never stored in a
log, so a late correction to an old evening flows through to tonight.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from inkscore.games.chouette.club import (
    balances_in,
    forward_lines,
    members_at,
    names_in,
    settings_of,
    with_names_changed,
)
from inkscore.games.chouette.evening import Evening, Forward, derived_club_id, present_names
from inkscore.games.chouette.member import Member
from inkscore.games.chouette.replay import position_of
from inkscore.games.chouette.state import Position
from inkscore.games.names import new_id, same_name, unused_name
from inkscore.games.nights import Night, in_nights, night_id, nights_of
from inkscore.games.notes import closing_of
from inkscore.games.people import People
from inkscore.games.records import Records


class Statement(NamedTuple):
    """One night's page of the ledger, as seen from one of its tables."""

    evening: Evening
    position: Position
    members: tuple[Member, ...]  # tonight's players by money won, then the others who have a balance
    share: tuple[Member, ...]  # this table's part of that; the first table's has what was brought forward
    tables: int = 1
    carried_to: int | None = None  # when the next evening started, once there is one
    forward: Forward = Forward()  # what the balances that its share brings forward are made of


class Shift(NamedTuple):
    """A change in what someone is owed, in cents. Below zero, it is what they owe."""

    name: str
    before: int
    after: int


class Season(NamedTuple):
    name: str
    currency: str
    dates: tuple[int, ...]  # of the nights, oldest first
    members: tuple[Member, ...]  # by money won


def current_evening(records: Records, evening_id: str) -> Evening:
    """Returns the evening with each player under their present name. Front ends show and change only this."""
    evening, people = records.evening(evening_id), records.people()
    wanted = {name: people[id].name if id in people else name for name, id in evening.members}
    spellings = {name: name for name in wanted if wanted[name] == name}
    if len(spellings) < len(wanted):
        # A player whose record is missing keeps their name too.
        spellings |= {name: name for name in names_in(evening.lines) if name not in wanted}
    for name in wanted:
        # Two who have been merged since may both have played, and the log must still tell them apart.
        spellings.setdefault(name, unused_name(wanted[name], spellings.values()))
    return with_names_changed(evening, spellings)


def evenings_of(records: Records, club_id: str) -> list[Evening]:
    """Lists a club's evenings, oldest first, with the tables of a night together."""
    return [table for night in nights_of(records, club_id) for table in night]


def others_in_club(records: Records, evening: Evening) -> list[Evening]:
    return [other for other in evenings_of(records, evening.club_id) if other.id != evening.id]


def club_called(records: Records, name: str, currency: str) -> str:
    """Returns the id of the club of that name and currency, or else an id for a new one."""
    evenings = [entry for entry in records.shelf() if isinstance(entry, Evening)]
    for evening in sorted(evenings, key=lambda evening: (evening.started, evening.id), reverse=True):
        if same_name(evening.name, name) and same_name(settings_of(evening).currency, currency):
            return evening.club_id
    derived = derived_club_id(name, currency)
    renamed_since = any(evening.club_id == derived for evening in evenings)
    return new_id() if renamed_since else derived


def statement_alone(evening: Evening) -> Statement:
    """Works out the statement of a log that is in no club, and so starts from its own `forward` lines."""
    position = position_of(evening)
    members = _ranked(members_at(position))
    return Statement(evening, position, members, members)


def statement_of(records: Records, evening_id: str) -> Statement:
    return records.derived(_statement, evening_id)


def _statement(records: Records, evening_id: str) -> Statement:
    evening = current_evening(records, evening_id)
    nights = nights_of(records, evening.club_id)
    place = [night_id(night[0]) for night in nights].index(night_id(evening))
    tables, earlier = nights[place], [table for night in nights[:place] for table in night]
    position = position_of(evening)
    club = [evening if table.id == evening.id else table for table in (*earlier, *tables)]
    added = _contributions(records, club, {evening.id: members_at(position)})
    brought = _brought_forward(added[table.id] for table in earlier)
    # Every table lists the members in one order, and so asks for the same payments.
    members = _ranked(_summed(chain(*(added[table.id] for table in tables), brought)))
    is_first_table = tables[0].id == evening.id
    share = _ranked(_summed(chain(added[evening.id], brought if is_first_table else ())))
    forward = _forward_marks(evening, earlier if is_first_table else [], is_first=club[0] is evening)
    # An evening that is still being set up takes no payments, so the one before it stays open.
    carried_to = min(_dates(nights[place + 1 :]), default=None)
    return Statement(evening, position, members, share, len(tables), carried_to, forward)


def statement_after(records: Records, evening_id: str, earlier: Evening) -> Statement:
    """Works out the statement as if the club had only this evening and `earlier`, whose debts carry over."""
    evening = current_evening(records, evening_id)
    before, own = _contributions(records, [earlier, evening], {}).values()
    members = _ranked(_summed([*own, *_brought_forward([before])]))
    return Statement(
        evening, position_of(evening), members, members, forward=_forward_marks(evening, [earlier], False)
    )


def _brought_forward(added: Iterable[list[Member]]) -> list[Member]:
    """Turns what these evenings left unpaid into the opening balances of the next."""
    return [Member(member.name, forward=member.balance) for member in _summed(chain(*added))]


def _forward_marks(evening: Evening, earlier: Sequence[Evening], is_first: bool) -> Forward:
    """Marks the `forward` lines of a log that also brings forward what earlier evenings left unpaid."""
    kind, own, repeats = evening.forward
    if kind != "marked" and is_first:
        return Forward()
    if kind == "kept":
        own = forward_lines(balances_in(evening.lines))
    ids = {*repeats, *(id for table in earlier for id in (table.id, *table.forward.repeats))}
    return Forward("marked", own, tuple(sorted(ids - {evening.id})))


def _dates(nights: Iterable[Night]) -> list[int]:
    """Returns the dates of the nights in which play has begun."""
    return [night[0].started for night in nights if any(table.opening.stage == "done" for table in night)]


def forward_for(statement: Statement) -> dict[str, int]:
    """Returns the opening balances from which the log alone arrives at its table's share of the club's."""
    forward = {member.name: member.balance for member in statement.share}
    for member in members_at(statement.position):
        forward[member.name] = forward.get(member.name, 0) - member.cents - member.paid
    # A member who is here only to pay or be paid has to be named, even with nothing brought forward.
    visitors = statement.position.forward.keys() & statement.position.accounts.keys()
    named = visitors | balances_in(statement.forward.own).keys()
    return {name: cents for name, cents in forward.items() if cents or name in named}


def balances_after(records: Records, evenings: Sequence[Evening]) -> dict[str, int]:
    """Returns what each would be owed, by name, if these were all of a club's evenings."""
    return {member.name: member.balance for member in _club_totals(records, evenings) if member.balance}


def shifts_between(records: Records, old: Iterable[Evening], new: Iterable[Evening]) -> list[Shift]:
    """Lists each balance that differs between two versions of a club."""
    before, after = (balances_after(records, list(chain(*in_nights(club)))) for club in (old, new))
    names = sorted(before.keys() | after.keys(), key=str.casefold)
    shifts = (Shift(name, before.get(name, 0), after.get(name, 0)) for name in names)
    return [shift for shift in shifts if shift.before != shift.after]


def season_of(records: Records, evening_id: str) -> Season:
    """Adds up the whole club that this evening belongs to."""
    evening = records.evening(evening_id)
    club = evenings_of(records, evening.club_id)
    dates = tuple(_dates(in_nights(club)))
    return Season(evening.name, settings_of(evening).currency, dates, _ranked(_club_totals(records, club)))


def _club_totals(records: Records, evenings: Sequence[Evening]) -> list[Member]:
    """Adds up a club's evenings, from its first."""
    added, members = _contributions(records, evenings, {}), list[Member]()
    for night in in_nights(evenings):
        tables = (added[table.id] for table in night)
        members += _of_one_night(chain(*tables)) if night[1:] else next(tables)
    return _summed(members)


def _contributions(
    records: Records, evenings: Sequence[Evening], known: Mapping[str, Sequence[Member]]
) -> dict[str, list[Member]]:
    """Returns by id what each of a club's evenings adds to the ledger. `known` spares looking some up."""
    people, added = records.people(), dict[str, list[Member]]()
    for evening in evenings:
        kind, own, repeats = evening.forward
        as_written = kind == "kept" or bool(repeats) or (kind == "unmarked" and not added)
        members = known.get(evening.id) or closing_of(records, evening).members
        entries = _as_people(people, evening, members, as_written)
        if repeats:
            # Its lines stand in for the evenings that are missing, so those that are here come off.
            counted = _brought_forward(added[id] for id in repeats if id in added)
            entries = _summed([*entries, *(Member(member.name, -member.forward) for member in counted)])
        elif own:
            opening = (Member(*balance) for balance in balances_in(own).items())
            entries = _summed([*entries, *_as_people(people, evening, opening, forward=True)])
        added[evening.id] = entries
    return added


def _as_people(people: People, evening: Evening, members: Iterable[Member], forward: bool) -> list[Member]:
    """Gives the members their present names, with or without what the log brings forward."""
    names = present_names(people, evening)
    renamed = [
        Member(names.get(member.name, member.name), member.forward if forward else 0, *member[2:])
        for member in members
    ]
    if len(set(names.values())) == len(names):
        return renamed
    # Two of its players have been merged into one person, who was there for one evening.
    return _of_one_night(renamed)


def _of_one_night(members: Iterable[Member]) -> list[Member]:
    return [member._replace(evenings=min(1, member.evenings)) for member in _summed(members)]


def _summed(members: Iterable[Member]) -> list[Member]:
    sums: dict[str, Member] = {}
    for member in members:
        key = member.name.casefold()
        sums[key] = sums[key].plus(member) if key in sums else member
    return list(sums.values())


def _ranked(members: Iterable[Member]) -> tuple[Member, ...]:
    """Sorts by the figures and names alone, so that a log gives the payments that its club does."""
    everyone = list(members)
    players = sorted((member for member in everyone if member.joined), key=lambda member: -member.cents)
    others = [member for member in everyone if not member.joined and (member.forward or member.paid)]
    return (*players, *sorted(others, key=lambda member: member.name.casefold()))
