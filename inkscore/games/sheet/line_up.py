"""Who sits in which column: joining, leaving, teaming up and handing a column over."""

from collections.abc import Iterable, Mapping, Sequence

from inkscore.games.errors import Refused
from inkscore.games.names import same_name
from inkscore.games.people import People, Person, Side, identity_of, members_of, name_of, side_of, team_of
from inkscore.games.sheet.chairs import in_turn
from inkscore.games.sheet.deal import with_dealers_written
from inkscore.games.sheet.model import MAX_SIDES, Game
from inkscore.games.sheet.moves import reseat
from inkscore.games.sheet.totals import has_score
from inkscore.wording import nphrase, phrase

Sides = tuple[Side, ...]

TOO_MANY_SIDES = nphrase(
    "A sheet holds {count} column at most.", "A sheet holds {count} columns at most.", MAX_SIDES
)


def is_team(side: Side) -> bool:
    return len(side.people) > 1


def verb_count(side: Side) -> int:
    """Returns the count that picks a verb's form: Ada & Cy win, but Ada wins, and so does a named team."""
    return 2 if is_team(side) and not side.name else 1


def seat_of(people: People, sides: Sides, person: Person) -> int | None:
    return next((seat for seat, side in enumerate(sides) if person in members_of(people, side)), None)


def side_for(members: Sequence[Person], name: str = "") -> Side:
    return side_of(members[0]) if len(members) == 1 else team_of(members, name)


def singly(people: People, side: Side) -> list[Side]:
    """Splits a team into a side for each member. A guest stays as they are."""
    return [side_of(person) for person in members_of(people, side)] or [side]


def within_limit(sides: Sides) -> Sides:
    if len(sides) > MAX_SIDES:
        raise Refused(TOO_MANY_SIDES)
    return sides


def _names_in(people: People, side: Side) -> list[str]:
    return [name_of(people, side), *(person.name for person in members_of(people, side))]


def _check_names(people: People, others: Sides, side: Side) -> None:
    """Raises Refused if the side or one of its members could be taken for someone who is seated."""
    taken = {name.casefold() for other in others for name in _names_in(people, other)}
    for name in _names_in(people, side):
        if name.casefold() in taken:
            raise Refused(phrase("There is already a player called {name}.", name=name))


def with_side(people: People, sides: Sides, side: Side) -> Sides:
    _check_names(people, sides, side)
    return within_limit((*sides, side))


def with_seat(people: People, sides: Sides, seat: int, side: Side) -> Sides:
    _check_names(people, without_seat(sides, seat), side)
    return (*sides[:seat], side, *sides[seat + 1 :])


def without_seat(sides: Sides, seat: int) -> Sides:
    return sides[:seat] + sides[seat + 1 :]


def team_with(people: People, side: Side, person: Person) -> Side:
    members = members_of(people, side)
    if any(same_name(member.name, person.name) for member in members):
        raise Refused(phrase("There is already a player called {name}.", name=person.name))
    return side_for([*members, person], side.name if is_team(side) else "")


def team_without(people: People, side: Side, person: Person) -> Side:
    return side_for([member for member in members_of(people, side) if member != person], side.name)


def with_partner(people: People, sides: Sides, seat: int, person: Person) -> tuple[Sides, dict[str, Side]]:
    """Moves a person into the side at that seat. Also returns the heirs that `lined_up` needs."""
    source = seat_of(people, sides, person)
    heirs = {sides[seat].id: team_with(people, sides[seat], person)}
    if source is not None and is_team(sides[source]):
        heirs[sides[source].id] = team_without(people, sides[source], person)
    elif source is not None:
        sides = without_seat(sides, source)
    else:
        _check_names(people, sides, side_of(person))
    return tuple(heirs.get(side.id, side) for side in sides), heirs


def plays_in_teams(sides: Sides, earlier: Iterable[Sides] = ()) -> bool:
    """Says whether a newcomer belongs in a team. One team may be down to a single member.

    So may a co-operative game's only column, which its `earlier` line-ups tell from a solo game's.
    """
    teams, singles = sum(map(is_team, sides)), sum(len(side.people) == 1 for side in sides)
    if len(sides) == singles == 1:
        return any(len(sides) == 1 and is_team(sides[0]) for sides in earlier)
    return teams > 0 and singles <= 1


def is_names_only(sides: Sides) -> bool:
    """Says whether no column has a record, as in a quiz. One guest alone does not make a quiz."""
    return len(sides) > 1 and not any(side.people for side in sides)


def smallest_team(sides: Sides) -> int | None:
    """Returns the seat of the smallest team. One person counts as a team here, and a guest does not."""
    seats = [seat for seat, side in enumerate(sides) if side.people]
    return min(seats, key=lambda seat: len(sides[seat].people), default=None)


def round_the_table(people: People, sides: Sides) -> list[Person]:
    return in_turn(members_of(people, side) for side in sides)


def dealt_into_teams(people: People, sides: Sides, count: int) -> Sides:
    """Deals the people round the teams like cards. Guests keep their own columns."""
    everyone = round_the_table(people, sides)
    teams = tuple(side_for(everyone[first::count]) for first in range(min(count, len(everyone))))
    return within_limit(teams + tuple(side for side in sides if not side.people))


def besides(people: People, sides: Sides, others: Iterable[Side]) -> Sides:
    """Returns a side for each person and guest of these sides who is in none of the others."""
    found = {identity_of(people, one): one for side in sides for one in singly(people, side)}
    known = {
        identity_of(people, one) for side in set(others if found else ()) for one in singly(people, side)
    }
    return tuple(side for identity, side in found.items() if identity not in known)


def guest_called(known: Sides, name: str) -> Side | None:
    """Finds the guest or quiz team of that name, so that one who returns has their wins back."""
    return next((side for side in known if not side.people and same_name(side.name, name)), None)


def lined_up(game: Game, sides: Sides, heirs: Mapping[str, Side]) -> Game:
    """Gives the game these columns. An heir is a side that takes over an old one's scores, deal and win."""
    if has_score(game.rows):
        game = with_dealers_written(game)
    dealers: dict[str, str] = {}
    for side in game.sides:
        heir = heirs.get(side.id, side)
        staying = heir.people or (heir.id,)
        dealers |= {id: staying[0] for id in side.people or (side.id,) if id not in staying}
    handed_over = game._replace(
        sides=tuple(heirs.get(side.id, side) for side in game.sides),
        rows=tuple(row._replace(dealer=dealers.get(row.dealer, row.dealer)) for row in game.rows),
        winners=tuple(heirs[id].id if id in heirs else id for id in game.winners),
        left=tuple(heirs[id].id if id in heirs else id for id in game.left),
    )
    return handed_over if handed_over.sides == sides else reseat(handed_over, sides)
