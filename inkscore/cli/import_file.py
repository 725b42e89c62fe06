"""`inkscore import`: add a sheet or a log, or merge a backup."""

import argparse
import time
from pathlib import Path

from inkscore.cli.file_options import add_rule_options, chosen_rules, write_out
from inkscore.cli.main import data_folder
from inkscore.exchange.folder import kind_of
from inkscore.exchange.importing import plan_import, read_file
from inkscore.games.errors import Refused
from inkscore.games.model import MAX_NAME
from inkscore.games.names import tidy
from inkscore.store.library import Library


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="a .csv sheet, a .chouette log or a .json backup"
    )
    parser.add_argument("--name", help="what to call it (default: as the file)")
    add_rule_options(parser)


def _chosen_name(options: argparse.Namespace) -> str:
    if options.name is None:
        return ""
    if kind_of(options.file) == "backup":
        raise Refused("--name is for a sheet or a log. A backup brings its own names.")
    name = tidy(options.name)
    if not 0 < len(name) <= MAX_NAME:
        raise Refused(f"--name takes 1 to {MAX_NAME} characters.")
    return name


def execute(options: argparse.Namespace) -> int:
    now = int(time.time())
    # Read first, so that a bad file leaves the data folder untouched.
    found = read_file(options.file, now, chosen_rules(options), _chosen_name(options))
    folder = data_folder(options)
    with Library.open(folder) as library:
        plan = plan_import(library, found, now)
        for change in plan.changes:
            library.apply(change)
        try:
            if plan.changes:
                library.wait_saved()
        except Refused as problem:
            raise Refused(f"{tidy(str(folder))}: {problem}") from None
        lines = filter(None, (library.opening_notice, plan.report))
    write_out("".join(f"{line}\n" for line in lines).encode(errors="replace"))
    return 0
