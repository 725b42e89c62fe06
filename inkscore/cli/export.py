"""`inkscore export`: write a game, an evening or the whole backup. It works while the app runs."""

import argparse
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from inkscore.cli.file_options import write_out
from inkscore.cli.main import data_folder
from inkscore.exchange.backup import backup_of, write_backup
from inkscore.exchange.exporting import SUFFIXES, Format, export_game, export_session, game_to_export
from inkscore.exchange.reading import blaming, quoted
from inkscore.games.chouette.session import Session
from inkscore.games.errors import Refused
from inkscore.games.model import Game, Rivalry
from inkscore.games.names import counted, listed, same_name, tidy
from inkscore.games.records import Records
from inkscore.store.folder import pairs_in
from inkscore.store.library import Library


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name", nargs="?", metavar="NAME", help="a rivalry or chouette, unless there is only one"
    )
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=SUFFIXES,
        help="json without a NAME is the whole backup (default: as -o)",
    )
    parser.add_argument(
        "--game",
        metavar="N",
        help="that game of the rivalry, or that evening of the club (default: the latest)",
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: standard output")


def execute(options: argparse.Namespace) -> int:
    form = _format(options)
    if form in ("png", "pdf") and not options.output and sys.stdout and sys.stdout.isatty():
        raise Refused(f"A terminal can't show a {form.upper()}. Name a file with -o.")
    folder = data_folder(options)
    with Library.read_only(folder) as library:
        content = _content(library, options.name, options.game, form)
    if options.output:
        with blaming(options.output):
            _keep_off_the_save(options.output, folder)
            _write_file(options.output, content)
    else:
        write_out(content)
    return 0


def _format(options: argparse.Namespace) -> Format:
    for form, suffix in SUFFIXES.items():
        if options.format == form or (not options.format and str(options.output).lower().endswith(suffix)):
            return form
    raise Refused(f"Choose a --format: {listed(SUFFIXES, 'or')}.")


def _keep_off_the_save(output: Path, folder: Path) -> None:
    if output.exists() and folder.is_dir():
        for pair in pairs_in(folder):
            if any(each.exists() and each.samefile(output) for each in (pair.database, pair.journal)):
                raise Refused("that file is the save itself.")


def _write_file(path: Path, content: bytes) -> None:
    """A full disk must not cost yesterday's backup, so a file is replaced only by a whole one."""
    if path.is_symlink() or not path.is_file() or not os.access(path, os.W_OK):
        path.write_bytes(content)
        return
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".inkscore-")
    try:
        with open(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        with suppress(OSError):  # FAT has no modes.
            shutil.copymode(path, draft)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _content(records: Records, name: str | None, game: str | None, form: Format) -> bytes:
    if form == "json":
        if game is not None:
            raise Refused("A backup holds every game, so --game does not go with json.")
        return write_backup(backup_of(records, None if name is None else _called(records, name)))
    found = _called(records, name)
    evenings = sorted(
        (each for each in reversed(found) if isinstance(each, Session)), key=lambda each: each.started
    )
    if evenings and (form == "chouette" or isinstance(found[0], Session)):
        return export_session(_evening(evenings, game), form)
    assert isinstance(found[0], Rivalry)
    return export_game(found[0], _game(records, found[0], game), form)


def _called(records: Records, name: str | None) -> list[Rivalry | Session]:
    """The latest changed first. The evenings of a club share their name."""
    names = list(dict.fromkeys(each.name for each in records.shelf()))
    if not names:
        raise Refused(
            f"There is nothing{'' if name is None else f' called {quoted(name)}'}: no scores are kept here."
        )
    choices = listed([*map(quoted, names[:8]), *(["others"] if names[8:] else [])], "or")
    if name is None and len(names) > 1:
        raise Refused(f"Name what to export: {choices}.")
    wanted = names[0] if name is None else tidy(name)
    found = [each for each in records.shelf() if same_name(each.name, wanted)]
    if not found:
        raise Refused(f"There is nothing called {quoted(wanted)}. Choose {choices}.")
    return sorted(found, key=lambda each: each.name != wanted)


def _evening(evenings: list[Session], number: str | None) -> Session:
    numbered = {str(at): each for at, each in enumerate(evenings, 1)}
    if number is not None and number not in numbered:
        raise Refused(
            f"{evenings[0].name} has {counted(len(evenings), 'evening')}, and none is {quoted(number)}."
        )
    return evenings[-1] if number is None else numbered[number]


def _game(records: Records, rivalry: Rivalry, wanted: str | None) -> Game:
    if wanted is None:
        return game_to_export(records, rivalry)
    in_progress = records.game(rivalry.game_id)
    found = [
        game for game in (*records.history(rivalry.id), in_progress) if wanted in (str(game.number), game.id)
    ]
    if not found:
        raise Refused(f"{rivalry.name} has no game {quoted(wanted)}. It is at game {in_progress.number}.")
    if len(found) > 1:
        ids = listed((game.id for game in found), "or")
        raise Refused(
            f"Since a merge, several games of {rivalry.name} are number {wanted}. Give --game {ids}."
        )
    return found[0]
