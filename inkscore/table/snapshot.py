"""All that pages are made from. It is taken on the loop and never changes, so any thread may read it."""

from typing import NamedTuple

from inkscore.games.chouette.replay import evening_of, round_starts
from inkscore.games.chouette.session import Session
from inkscore.games.chouette.state import Evening
from inkscore.games.model import Game, Rivalry
from inkscore.games.records import Records
from inkscore.games.table import OpenTable


class SheetFacts(NamedTuple):
    rivalry: Rivalry
    game: Game
    wins: tuple[int, ...]  # by seat
    last_game: Game | None


class ChouetteFacts(NamedTuple):
    session: Session
    evening: Evening
    starts: tuple[tuple[int, Evening], ...]


Facts = SheetFacts | ChouetteFacts


class Snapshot(NamedTuple):
    version: int
    table: OpenTable
    players: dict[str, str]  # names by seat
    facts: Facts
    problem: str | None = None  # why it is not on disk


def facts_of(records: Records, record: Rivalry | Session) -> Facts:
    if isinstance(record, Session):
        return ChouetteFacts(record, evening_of(record), round_starts(record))
    game, tally = records.game(record.game_id), records.tally(record.id)
    wins = tuple([tally.get(player.id, 0) for player in game.players])
    return SheetFacts(record, game, wins, next(iter(records.finished_games(record.id, 0, 1)), None))
