"""From a file to the one change that imports it."""

from pathlib import Path
from typing import NamedTuple

from inkscore.exchange.backup import Backup
from inkscore.exchange.backup_reader import read_backup
from inkscore.exchange.chouette_log import read_log
from inkscore.exchange.csv_sheet import read_sheet, written_rows
from inkscore.exchange.folder import kind_of
from inkscore.exchange.merge import Merge
from inkscore.exchange.reading import MAX_BACKUP, blaming, read_bytes, read_text
from inkscore.games.chouette.club import club_of
from inkscore.games.chouette.session import Session
from inkscore.games.errors import Refused
from inkscore.games.model import MAX_NAME, MAX_SCORE, Game, Rivalry, Rules
from inkscore.games.names import counted, listed, tidy, unused_name
from inkscore.games.records import LIST_SCOPE, Change, Records, Setting
from inkscore.games.sheet import new_rivalry


class NewSheet(NamedTuple):
    rivalry: Rivalry
    game: Game


class Import(NamedTuple):
    changes: tuple[Change | Setting, ...]
    report: str


def rules_to_limit(limit: int) -> Rules:
    if not 1 <= limit <= MAX_SCORE:
        raise Refused(f"A limit is a number from 1 to {MAX_SCORE}.")
    return Rules(lowest_wins=True, ending="limit", goal=limit)


def read_file(path: Path, now: int, rules: Rules, name: str = "") -> NewSheet | Session | Backup:
    """`rules` are for a sheet. A sheet or a log is called after its file unless it is given a name."""
    name = name or tidy(tidy(path.stem)[:MAX_NAME]) or "Imported"
    with blaming(path):
        if kind_of(path) == "backup":
            return read_backup(read_bytes(path, MAX_BACKUP), now)
        if kind_of(path) == "log":
            return read_log(read_text(path), name, now)
        sheet = read_sheet(read_text(path), rules)
    rivalry, game = new_rivalry(name, sheet.names, sheet.rules, now)
    return NewSheet(rivalry, game._replace(rows=sheet.rows))


def plan_import(records: Records, found: NewSheet | Session | Backup, now: int) -> Import:
    if isinstance(found, Backup):
        return _merging(records, found, now)
    taken = [each.name for each in records.shelf()]
    if isinstance(found, Session):
        name = unused_name(found.name, taken)
        change = Change(LIST_SCOPE, f"importing {name}", (found._replace(name=name),))
        report = f"Imported the chouette {name}."
        if club_of(found, records.shelf()):
            report += f" To count it in its club’s balances, open it and Rename it to {found.name}."
        return Import((change,), report)
    name, game = unused_name(found.rivalry.name, taken), found.game
    change = Change(LIST_SCOPE, f"importing {name}", (found.rivalry._replace(name=name), game))
    rounds = [row.kind for row in written_rows(game)].count("round")
    size = counted(rounds, "named row" if game.rules.row_names else "round")
    return Import((change,), f"Imported {name}: {size} for {listed(each.name for each in game.players)}.")


def _merging(records: Records, backup: Backup, now: int) -> Import:
    merge = Merge(records, backup, now)
    settings = [Setting(key, value) for key, value in backup.settings.items() if records.setting(key) is None]
    if not merge.added:
        return Import(tuple(settings), "Nothing to add: everything in this backup is already here.")
    rivalries = sum(isinstance(each, Rivalry) for each in merge.added)
    finished = sum(isinstance(each, Game) and each.finished is not None for each in merge.added)
    evenings = sum(isinstance(each, Session) for each in merge.added)
    counts = {
        "1 rivalry" if rivalries == 1 else f"{rivalries:,} rivalries": rivalries,
        counted(finished, "finished game"): finished,
        counted(evenings, "chouette"): evenings,
    }
    report = f"Added {listed(words for words, count in counts.items() if count)}."
    if merge.copies:
        more = [f"{len(merge.copies) - 3:,} more"] if merge.copies[3:] else []
        report += f" Where the backup's copy of a game differs, it is in {listed(merge.copies[:3] + more)}."
    return Import((Change(LIST_SCOPE, "importing a backup", tuple(merge.added)), *settings), report)
