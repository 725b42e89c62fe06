"""What `score`, `import` and `export` share."""

import argparse
import os
import sys
from pathlib import Path

from inkscore.exchange.folder import kind_of
from inkscore.exchange.importing import rules_to_limit
from inkscore.exchange.reading import blaming
from inkscore.games.errors import Refused
from inkscore.games.model import Rules


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lowest", action="store_true", help="the lowest total wins")
    parser.add_argument(
        "--limit", type=int, metavar="N", help="a player is out at N or more; implies --lowest"
    )


def chosen_rules(options: argparse.Namespace) -> Rules:
    if (options.lowest or options.limit is not None) and kind_of(options.file) != "sheet":
        with blaming(options.file):
            raise Refused("--lowest and --limit are for a .csv sheet.")
    return Rules(lowest_wins=options.lowest) if options.limit is None else rules_to_limit(options.limit)


def write_out(content: bytes) -> None:
    """Bytes, so that names are UTF-8 whatever the locale."""
    if sys.stdout is None:  # closed, so that nobody is reading, as with a broken pipe
        return
    with blaming(Path("standard output")):
        try:
            sys.stdout.buffer.write(content)
            sys.stdout.buffer.flush()
        except OSError as error:
            # Python would try again on its way out, and print a traceback.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if not isinstance(error, BrokenPipeError):
                raise
