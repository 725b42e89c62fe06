"""What `score` and `import` share: the options for a spreadsheet, and reading the file."""

import argparse
import csv
from pathlib import Path
from typing import get_args

from inkscore.exchange.backup.reading import Backup
from inkscore.exchange.chouette_log import LogFile
from inkscore.exchange.histories.history import History
from inkscore.exchange.importing import rules_to_limit, understanding_in_words
from inkscore.exchange.opening import Spreadsheet, open_file
from inkscore.exchange.reading import blaming
from inkscore.exchange.spreadsheets.choices import ImportChoices, Split
from inkscore.exchange.spreadsheets.dates import DateOrder
from inkscore.exchange.spreadsheets.reader import understand
from inkscore.exchange.spreadsheets.records import history_of_cards
from inkscore.games.entry import Entry
from inkscore.games.errors import Refused
from inkscore.games.names import tidy
from inkscore.games.sheet.model import Rules


def add_sheet_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lowest", action="store_true", help="the lowest total wins")
    parser.add_argument("--limit", metavar="N", help="a player is out at N or more; implies --lowest")
    parser.add_argument(
        "--players", metavar="A,B", help="the columns that hold scores, or the names down the side"
    )
    parser.add_argument(
        "--games", choices=get_args(Split), help="one game in all, or one for each row or each day"
    )
    parser.add_argument("--dates", choices=get_args(DateOrder), help="whether 3/2/21 has the day first")


def _rules(options: argparse.Namespace) -> Rules:
    if options.limit is None:
        return Rules(lowest_wins=options.lowest)
    try:
        limit = Entry.read(options.limit).value
    except Refused as problem:
        raise Refused(f"--limit: {problem}") from None
    return rules_to_limit(limit or 0)


def _players(options: argparse.Namespace) -> tuple[str, ...]:
    """A name with a comma goes in quotation marks, as in CSV."""
    if options.players is None:
        return ()
    names = tuple(filter(None, map(tidy, next(csv.reader([tidy(options.players)], skipinitialspace=True)))))
    if not names:
        raise Refused("--players takes names, as in --players Ada,Bo.")
    return names


def _read_save(path: Path, now: int) -> Backup:
    from inkscore.cli.saves import read_save

    return read_save(path, now)


def read_file(
    options: argparse.Namespace, now: int, name: str = "", known: frozenset[str] = frozenset()
) -> tuple[History | LogFile | Backup, list[str]]:
    """What the file holds, and sentences on how a spreadsheet was read."""
    choices = ImportChoices(_rules(options), _players(options), options.games, options.dates)
    with blaming(options.file):
        opened = open_file(options.file, now, _read_save, name)
        if isinstance(opened, Spreadsheet):
            found = understand(opened.worksheets, choices._replace(known=known))
            words = understanding_in_words(found).items()
            notes = [
                f"{each} See {option}." for option, each in words if getattr(options, option[2:]) is None
            ]
            return history_of_cards(found, opened.name, choices.rules, now), notes
        if choices != ImportChoices():
            raise Refused(
                "--lowest and --limit are for a .csv sheet or a workbook, "
                "as are --players, --games and --dates."
            )
        if name and not isinstance(opened, LogFile):
            raise Refused("--name is for a sheet or a log. A backup brings its own names.")
        return opened, []
