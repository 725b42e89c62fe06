"""Keeps an open table in step with its evening."""

from inkscore.games.chouette.evening import Evening
from inkscore.games.chouette.requests import still_open
from inkscore.games.chouette.seats import stamp
from inkscore.games.chouette.state import Position
from inkscore.games.open_table import OpenTable


def after_evening_changed(
    table: OpenTable, before: Evening, evening: Evening, position: Position
) -> OpenTable:
    """The table once its evening has changed: requests lapse, and seats follow a change of name."""
    names = {id: name for name, id in evening.members}
    if before.members != evening.members and len(names) == len(evening.members):
        spelt = {name: names.get(id, name) for name, id in before.members}
        table = table._replace(
            seats={spelt.get(seat, seat): phone for seat, phone in table.seats.items()},
            seen={spelt.get(seat, seat): count for seat, count in table.seen.items()},
        )
    if table.first_line is None:
        # It has just opened, or comes from save format 1, whose stamps were made from other fields.
        requests = tuple(each._replace(stamp=stamp(position, each.move)) for each in table.requests)
        table = table._replace(requests=requests, first_line=len(evening.lines))
    return table._replace(
        requests=still_open(table.requests, position),
        undos=table.undos + 1 if len(evening.lines) < len(before.lines) else table.undos,
    )
