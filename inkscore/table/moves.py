"""A phone's form as an action of the loop. Whatever the page showed, the seat is checked again here."""

from hashlib import blake2s

from inkscore.games.chouette.session import Session
from inkscore.games.errors import Refused
from inkscore.games.model import Rivalry
from inkscore.games.table import OpenTable, open_table, players_at, record_of
from inkscore.screens.base import State
from inkscore.table import chouette_moves, sheet_moves
from inkscore.table.views import Fields

NO_SEAT = "This phone has no seat, so it can only watch."
MAX_RECEIPTS = 48
MAX_FIELD = 300


def _table(state: State, token: str) -> tuple[OpenTable, Rivalry | Session]:
    table = open_table(state.records)
    record = table and record_of(state.records, table.record_id)
    if not table or not record or table.token != token:
        raise Refused("The table has closed.")
    return table, record


def take_seat(token: str, phone: str, fields: Fields, state: State) -> State:
    table, record = _table(state, token)
    players, held = players_at(record, table.seats), table.seat_of(phone)
    if fields.seat not in players:
        raise Refused("That player is not at the table.")
    if held == fields.seat:
        return state
    if held in players:
        raise Refused(f"This phone has {players[held]}’s seat. The organiser can free it.")
    if fields.seat in table.seats:
        raise Refused(f"{players[fields.seat]}’s seat is taken. The organiser can free it.")
    return state.then(table._replace(seats={**table.without(held).seats, fields.seat: phone}).as_setting())


def play(token: str, phone: str, fields: Fields, state: State) -> State:
    table, record = _table(state, token)
    seat = table.seat_of(phone)
    if seat not in players_at(record, table.seats):
        raise Refused(NO_SEAT)
    if max(map(len, fields)) > MAX_FIELD:
        raise Refused("That is too long.")
    receipt = blake2s(repr((seat, *fields)).encode(), digest_size=8).hexdigest()
    if receipt in table.receipts:
        return state
    if isinstance(record, Rivalry):
        state = sheet_moves.play(state, record, seat, fields)
    else:
        state, table = chouette_moves.play(state, table, record, seat, fields)
    return state.then(table._replace(receipts=(*table.receipts, receipt)[-MAX_RECEIPTS:]).as_setting())
