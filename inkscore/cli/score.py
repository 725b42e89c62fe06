"""`inkscore score`: the totals of a file, with nothing stored."""

import argparse
import json
from pathlib import Path

from inkscore.cli.file_options import add_rule_options, chosen_rules, write_out
from inkscore.exchange import chouette_statement, sheet_report
from inkscore.exchange.folder import kind_of
from inkscore.exchange.importing import NewSheet, read_file
from inkscore.exchange.reading import blaming
from inkscore.games.chouette.session import Session
from inkscore.games.errors import Refused


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a .csv sheet or a .chouette log")
    add_rule_options(parser)
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")


def execute(options: argparse.Namespace) -> int:
    if kind_of(options.file) == "backup":
        with blaming(options.file):
            raise Refused("score takes a .csv sheet or a .chouette log. A backup is for import.")
    found = read_file(options.file, 0, chosen_rules(options))
    if isinstance(found, NewSheet):
        result = sheet_report.figures(*found) if options.json else sheet_report.totals_text(*found)
    else:
        assert isinstance(found, Session)
        result = chouette_statement.figures(found) if options.json else chouette_statement.as_text(found)
    write_out((result if isinstance(result, str) else f"{json.dumps(result)}\n").encode())
    return 0
