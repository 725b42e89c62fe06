"""What `score`, `import` and `export` share."""

import argparse
import os
import sys
from pathlib import Path

from inkscore.exchange.folder import kind_of
from inkscore.exchange.reading import blaming
from inkscore.games.errors import Refused
from inkscore.games.model import MAX_SCORE, Rules


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lowest", action="store_true", help="the lowest total wins")
    parser.add_argument(
        "--limit", type=int, metavar="N", help="a player is out at N or more; implies --lowest"
    )


def chosen_rules(options: argparse.Namespace) -> Rules:
    if (options.lowest or options.limit is not None) and kind_of(options.file) != "sheet":
        with blaming(options.file):
            raise Refused("--lowest and --limit are for a .csv sheet.")
    if options.limit is None:
        return Rules(lowest_wins=options.lowest)
    if not 1 <= options.limit <= MAX_SCORE:
        raise Refused(f"--limit takes a number from 1 to {MAX_SCORE}.")
    return Rules(lowest_wins=True, ending="limit", goal=options.limit)


def write_out(content: bytes) -> None:
    """Bytes, so that names are UTF-8 whatever the locale."""
    with blaming(Path("standard output")):
        try:
            sys.stdout.buffer.write(content)
            sys.stdout.buffer.flush()
        except OSError as error:
            # Python would try again on its way out, and print a traceback.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if not isinstance(error, BrokenPipeError):
                raise
