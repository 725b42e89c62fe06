"""`inkscore import`: add a spreadsheet, a history, a log or a card, or merge a backup."""

import argparse
import atexit
import gc
import shlex
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from inkscore.cli.file_options import add_sheet_options, read_file
from inkscore.cli.main import data_folder
from inkscore.cli.output import write_out
from inkscore.clock import UTC_OFFSET, Clock
from inkscore.exchange.histories.history import History
from inkscore.exchange.histories.recall import SameSource
from inkscore.exchange.importing import known_names, plan_import
from inkscore.games.errors import Refused
from inkscore.games.names import MAX_NAME, tidy
from inkscore.games.sources import Source
from inkscore.store.store import Store


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help="a spreadsheet, a BG Stats or BoardGameGeek file, a log, a backup or a card (.toml)",
    )
    parser.add_argument("--name", help="what to call it (default: as the file)")
    add_sheet_options(parser)
    answer = parser.add_mutually_exclusive_group()
    answer.add_argument("--update", metavar="NAME", help="it is a later version of that spreadsheet")
    answer.add_argument("--new", action="store_true", help="it is no version of a file imported before")


def _chosen_name(options: argparse.Namespace) -> str:
    if options.name is None:
        return ""
    name = tidy(options.name)
    if not 0 < len(name) <= MAX_NAME:
        raise Refused(f"--name takes 1 to {MAX_NAME} characters.")
    return name


def _context(folder: Path) -> tuple[Any, frozenset[str], Sequence[Source]]:
    """Returns the save's time zone, names and sources. A damaged save is dealt with when it is opened."""
    with suppress(Refused), Store.read_only(folder) as store:
        return store.setting(UTC_OFFSET), known_names(store), store.sources()
    return None, frozenset(), ()


def execute(options: argparse.Namespace) -> int:
    # An import makes many records and no cycles, so collecting would only walk them again and again.
    gc.disable()
    atexit.register(gc.freeze)  # or Python would walk them once more as it ends
    try:
        return _import(options)
    finally:
        gc.enable()


def _import(options: argparse.Namespace) -> int:
    now = int(time.time())
    # Read first, so that a bad file leaves the data folder untouched.
    folder = data_folder(options)
    zone, known, sources = _context(folder)
    with Clock().in_zone(zone):
        found, notes = read_file(options, now, _chosen_name(options), known, sources)
    source = found.source if isinstance(found, History) else None
    if options.update is not None and not (source and source.mapping):
        raise Refused("--update is for a spreadsheet.")
    with Store.open(folder) as store:
        try:
            with Clock().in_zone(zone):
                plan = plan_import(store, found, tidy(options.update or ""), options.new)
        except SameSource as question:
            raise Refused(
                f"{question.cause} If it is a later version of that file, "
                f"add --update {shlex.quote(question.name)}. "
                "If these are other games, add --new."
            ) from None
        for change in plan.changes:
            store.apply(change)
        try:
            if plan.changes:
                store.wait_saved()
        except Refused as problem:
            raise Refused(f"{tidy(str(folder))}: {problem}") from None
        lines = filter(None, (store.take_notice(), plan.report, *notes))
    write_out("".join(f"{line}\n" for line in lines).encode(errors="replace"))
    return 0
