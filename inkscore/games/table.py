"""An open table: which game the phones share, what lets them in, and who sits where."""

from collections.abc import Mapping
from typing import NamedTuple

from inkscore.games.chouette.replay import evening_of
from inkscore.games.chouette.requests import Request
from inkscore.games.chouette.session import Session
from inkscore.games.model import Rivalry
from inkscore.games.records import Records, Setting

KEY = "table"
"""The one setting that holds all of it. No export or report reads it."""


class OpenTable(NamedTuple):
    record_id: str
    host: str
    port: int
    token: str
    code: str
    last_action: int  # seconds since 1970, to within a minute
    seats: Mapping[str, str] = {}  # the phone's secret, by a sheet player's id or a chouette player's name
    requests: tuple[Request, ...] = ()
    undos: int = 0  # tells a position from the same one reached again after an undo
    receipts: tuple[str, ...] = ()  # of the latest forms, so that one sent twice counts once

    @property
    def address(self) -> str:
        return authority(self.host, self.port)

    @property
    def url(self) -> str:
        return f"http://{self.address}/?t={self.token}"

    def seat_of(self, phone: str) -> str:
        return next((seat for seat, holder in self.seats.items() if holder == phone), "")

    def without(self, seat: str) -> "OpenTable":
        return self._replace(seats={each: phone for each, phone in self.seats.items() if each != seat})

    def as_setting(self) -> Setting:
        return Setting(KEY, {**self._asdict(), "requests": [each._asdict() for each in self.requests]})


CLOSED = Setting(KEY, None)


def authority(host: str, port: int) -> str:
    """As a browser writes it in an address and in its Host header."""
    return (f"[{host}]" if ":" in host else host) + f":{port}" * (port != 80)


def open_table(records: Records) -> OpenTable | None:
    if not (stored := records.setting(KEY)):
        return None
    requests = tuple([Request(**each) for each in stored["requests"]])
    return OpenTable(**{**stored, "requests": requests, "receipts": tuple(stored["receipts"])})


def record_of(records: Records, record_id: str) -> Rivalry | Session | None:
    return next((each for each in records.shelf() if each.id == record_id), None)


def players_at(record: Rivalry | Session, seats: Mapping[str, str]) -> dict[str, str]:
    """Names by seat. Someone who has left a chouette keeps a seat that they hold, to settle up from."""
    if isinstance(record, Rivalry):
        return {player.id: player.name for player in record.players}
    evening = evening_of(record)
    return {name: name for name in evening.accounts if name in evening.order or name in seats}
