"""`inkscore export`: write a game, an evening or the whole backup. It works while the app runs."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from inkscore.cli.app_options import add_language
from inkscore.cli.main import data_folder
from inkscore.cli.output import write_out
from inkscore.clock import UTC_OFFSET, Clock
from inkscore.drivers.storage import write_whole
from inkscore.exchange import exporting
from inkscore.exchange.backup.writing import backup_pieces
from inkscore.exchange.exporting import SUFFIXES, Format
from inkscore.exchange.reading import blaming, quoted
from inkscore.games.chouette.evening import Evening
from inkscore.games.clubs import evenings_of
from inkscore.games.commands.scoring import game_in_play
from inkscore.games.errors import Refused
from inkscore.games.names import same_name, tidy
from inkscore.games.records import Records
from inkscore.games.sheet.model import Game, Rivalry
from inkscore.store.disk.folder import pairs_in
from inkscore.store.store import Store
from inkscore.wording.formats import alternatives
from inkscore.wording.language import ENGLISH, speaking


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name", nargs="?", metavar="NAME", help="a rivalry or chouette, unless there is only one"
    )
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=SUFFIXES,
        help="json or bgsplay without a NAME holds everything (default: as -o)",
    )
    part = parser.add_mutually_exclusive_group()
    part.add_argument(
        "--game",
        metavar="N",
        help="that game of the rivalry, or that evening of the club (default: the latest)",
    )
    part.add_argument("--tally", action="store_true", help="a rivalry's wins, in place of one game")
    part.add_argument("--season", action="store_true", help="a club's season, in place of one evening")
    part.add_argument(
        "--all", action="store_true", help="every finished game of NAME, or of every rivalry, as one CSV"
    )
    parser.add_argument("-o", "--output", type=_output, metavar="FILE", help="default: standard output")
    add_language(parser)


def _output(name: str) -> Path | None:
    return None if name == "-" else Path(name)


def execute(options: argparse.Namespace) -> int:
    form = _format(options)
    if form in ("png", "pdf") and not options.output and sys.stdout and sys.stdout.isatty():
        raise Refused(f"A terminal can't show a {form.upper()}. Name a file with -o.")
    folder = data_folder(options)
    with Store.read_only(folder) as store, Clock().in_zone(store.setting(UTC_OFFSET)):
        content = _content(store, options, form)
        if options.output:
            with blaming(options.output):
                _keep_off_the_save(options.output, folder)
                write_whole(options.output, content)
        else:
            # It is made whole first, so that a refusal prints none of it.
            write_out(content if isinstance(content, bytes) else b"".join(content))
        if notice := store.take_notice():
            print(f"inkscore: {notice}", file=sys.stderr)
    return 0


def _format(options: argparse.Namespace) -> Format:
    for form, suffix in SUFFIXES.items():
        if options.format == form or (not options.format and str(options.output).lower().endswith(suffix)):
            return form
    if options.all:
        return "csv"
    raise Refused(f"Choose a --format: {alternatives(SUFFIXES)}.")


def _keep_off_the_save(output: Path, folder: Path) -> None:
    if output.exists() and folder.is_dir():
        for pair in pairs_in(folder):
            if any(path.exists() and path.samefile(output) for path in (pair.database, pair.journal)):
                raise Refused("that file is the save itself.")


def _content(records: Records, options: argparse.Namespace, form: Format) -> bytes | Iterator[bytes]:
    name, game, is_all = options.name, options.game, options.tally or options.season
    if options.all and form not in ("csv", "json", "bgsplay"):
        raise Refused(f"--all writes csv, json or bgsplay, and not {form}.")
    if form == "json":
        if game is not None or is_all:
            raise Refused(
                "A backup holds every game, so --game does not go with json, nor --tally or --season."
            )
        return backup_pieces(records, None if name is None else _called(records, name))
    if options.all or (form == "bgsplay" and game is None):
        entries = records.shelf() if name is None else _called(records, name)
        rivalries = [entry for entry in entries if isinstance(entry, Rivalry)]
        if options.all and name and not rivalries:
            raise Refused(f"{entries[0].name} is a chouette. Use --season for all its evenings.")
        return (exporting.games_csv_of if form == "csv" else exporting.plays_of)(records, rivalries)
    found = _called(records, name)
    evenings = [entry for entry in found if isinstance(entry, Evening)]
    if evenings and (form == "chouette" or isinstance(found[0], Evening)):
        evening = _evening(evenings_of(records, evenings[0].club_id), game)
        picked = exporting.Pick(evening, is_all=is_all)
    else:
        assert isinstance(found[0], Rivalry)
        if form == "chouette":
            raise Refused(f"{found[0].name} is a scoresheet, and only a chouette has a .chouette log.")
        picked = exporting.Pick(found[0], None if is_all else _game(records, found[0], game), is_all)
    with speaking(options.language or ENGLISH):
        return exporting.made(exporting.subject_of(records, picked), form)


def _called(records: Records, name: str | None) -> list[Rivalry | Evening]:
    """Finds the entries of that name, the latest changed first. A club's evenings share its name."""
    names = list(dict.fromkeys(entry.name for entry in records.shelf()))
    if not names:
        raise Refused(
            f"There is nothing{'' if name is None else f' called {quoted(name)}'}: no scores are kept here."
        )
    choices = alternatives([*map(quoted, names[:8]), *(["others"] if names[8:] else [])])
    if name is None and len(names) > 1:
        raise Refused(f"Name what to export: {choices}.")
    wanted = names[0] if name is None else tidy(name)
    found = [entry for entry in records.shelf() if same_name(entry.name, wanted)]
    if not found:
        raise Refused(f"There is nothing called {quoted(wanted)}. Choose {choices}.")
    return sorted(found, key=lambda entry: entry.name != wanted)


def _evening(evenings: list[Evening], number: str | None) -> Evening:
    numbered = {str(at): evening for at, evening in enumerate(evenings, 1)}
    if number is not None and number not in numbered:
        count = "1 evening" if len(evenings) == 1 else f"{len(evenings):,} evenings"
        raise Refused(f"{evenings[0].name} has {count}, and none is {quoted(number)}.")
    return evenings[-1] if number is None else numbered[number]


def _game(records: Records, rivalry: Rivalry, wanted: str | None) -> Game:
    if wanted is None:
        return exporting.game_to_export(records, rivalry)
    in_progress = game_in_play(records, rivalry)
    for game in (*records.games_of(rivalry.id), in_progress):
        if wanted == game.id or (wanted == str(game.number) and not game.copy_of):
            return game
    raise Refused(f"{rivalry.name} has no game {quoted(wanted)}. It is at game {in_progress.number}.")
