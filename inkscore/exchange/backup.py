"""What a backup holds, and how it is written."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from inkscore.exchange.reading import MAX_BACKUP, MEGABYTE
from inkscore.games.chouette.session import Session
from inkscore.games.errors import Refused
from inkscore.games.model import Game, Player, Rivalry
from inkscore.games.records import Records

VERSION = 1
MAX_CONTAINERS, MAX_VALUES = 1_000_000, 4_000_000
TOO_LARGE = (
    f"A backup holds at most {MAX_BACKUP // MEGABYTE} MB, {MAX_CONTAINERS:,} lists and {MAX_VALUES:,} values."
)

SETTINGS = {"theme": ("light", "dark")}
"""The settings that travel, with their values. Others belong to one device, or let phones in."""


class History(NamedTuple):
    rivalry: Rivalry
    finished: tuple[Game, ...]  # oldest first
    in_progress: Game


class Backup(NamedTuple):
    shelf: tuple[History | Session, ...]  # as on the first screen
    settings: Mapping[str, str]


def backup_of(records: Records, only: Sequence[Rivalry | Session] | None = None) -> Backup:
    shelf = tuple(
        History(each, tuple(records.history(each.id)), records.game(each.game_id))
        if isinstance(each, Rivalry)
        else each
        for each in (records.shelf() if only is None else only)
    )
    settings = {
        key: records.setting(key) for key, values in SETTINGS.items() if records.setting(key) in values
    }
    return Backup(shelf, settings if only is None else {})


def is_too_large(content: bytes) -> bool:
    """JSON can take thirty times its length in memory, so its parts are counted before it is read."""
    return (
        len(content) > MAX_BACKUP
        or content.count(b"[") + content.count(b"{") > MAX_CONTAINERS
        or content.count(b",") > MAX_VALUES
    )


def write_backup(backup: Backup) -> bytes:
    places = list(enumerate(backup.shelf, 1))
    document = {
        "version": VERSION,
        "rivalries": [_history(each) | {"position": at} for at, each in places if isinstance(each, History)],
        "chouettes": [_session(each) | {"position": at} for at, each in places if isinstance(each, Session)],
        "settings": backup.settings,
    }
    content = f"{json.dumps(document, ensure_ascii=False, separators=(',', ':'))}\n".encode()
    if is_too_large(content):
        raise Refused(f"{TOO_LARGE} Export the rivalries one at a time.")
    return content


def _players(players: Sequence[Player]) -> list[dict[str, str]]:
    return [{"name": player.name, "id": player.id} for player in players]


def _history(history: History) -> dict[str, Any]:
    rivalry = history.rivalry
    return {
        "name": rivalry.name,
        "id": rivalry.id,
        "players": _players(rivalry.players),
        "former_players": _players(rivalry.former_players),
        "rules": rivalry.rules._asdict(),
        "games": [_game(game) for game in (*history.finished, history.in_progress)],
    }


def _game(game: Game) -> dict[str, Any]:
    return {
        "id": game.id,
        "number": game.number,
        "finished": game.finished is not None,
        "started_at": game.started,
        "finished_at": game.finished,
        "players": _players(game.players),
        "rules": game.rules._asdict(),
        "rounds": [row.scores for row in game.rows],
        "details": [
            {"row": number, "kind": row.kind, "sums": row.sums}
            for number, row in enumerate(game.rows, 1)
            if row.kind != "round" or row.sums
        ],
        "winners": game.winners,
        "note": game.note,
    }


def _session(session: Session) -> dict[str, Any]:
    return {
        "name": session.name,
        "id": session.id,
        "started_at": session.started,
        "opening": session.opening._asdict(),
        "log": session.lines,
    }
