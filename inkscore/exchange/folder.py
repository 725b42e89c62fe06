"""The folder through which a reader's files come and go, which may be on FAT beside the owner's books."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from inkscore.drivers.storage import write_whole
from inkscore.games.errors import Refused
from inkscore.wording import Words, phrase, pphrase

_BACKUP = pphrase("noun", "Backup")
# These only label the list of files. Once a file is chosen, its content says what it is.
_KINDS: dict[str, Words] = {
    **dict.fromkeys(
        (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".numbers"), phrase("Spreadsheet")
    ),
    ".json": "JSON",
    ".db": _BACKUP,
    ".toml": phrase("Scorecard"),
    ".chouette": phrase("Chouette"),
    ".bgsplay": phrase("BG Stats"),
    ".xml": phrase("BoardGameGeek"),
}
_KINDS_OF_JSON: dict[Words, re.Pattern[bytes]] = {
    _BACKUP: re.compile(rb'(?i)"(?:rivalries|people)"\s*:'),
    phrase("BG Stats"): re.compile(rb'"(?:uuid|plays|bggId)"\s*:'),
}
_GLANCE = 4096  # bytes
_UNSAFE = re.compile(r'[\s\0-\x1f\x7f<>:"/\\|?*]+')
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?![^.])", re.IGNORECASE)
_LONGEST_STEM = 180  # in bytes, of the 255 that file systems allow


def kind_at_a_glance(path: Path) -> str:
    """Tells a file's kind by its name, and for JSON by its first keys. Errors wait until it is chosen."""
    kind, start = _KINDS[path.suffix.lower()], b""
    if path.suffix.lower() == ".json":
        with suppress(OSError), path.open("rb") as file:
            start = file.read(_GLANCE).replace(b"\0", b"")  # It may be in UTF-16.
    return str(next((name for name, keys in _KINDS_OF_JSON.items() if keys.search(start)), kind))


def importable_files(folder: Path) -> list[Path]:
    """Lists the newest first. Hidden files are left out, as a Mac puts a ._ twin beside each file."""
    if not folder.is_dir():
        return []
    files = [
        path
        for path in folder.iterdir()
        if path.suffix.lower() in _KINDS and not path.name.startswith(".") and path.is_file()
    ]
    return sorted(files, key=lambda path: (-path.stat().st_mtime, path.name))


def safe_stem(name: str) -> str:
    """Makes a file name that FAT, Windows and a shell all accept."""
    stem = _UNSAFE.sub(" ", name).encode()[:_LONGEST_STEM].decode(errors="ignore").lstrip(" .-").rstrip(" .")
    return f"inkscore {stem}".strip() if not stem or _WINDOWS_DEVICE.match(stem) else stem


def save_new(folder: Path, name: str, suffix: str, content: bytes | Iterable[bytes]) -> Path:
    """Write a file under a name that nothing has yet. It is on the disk when this returns."""
    if not folder.is_dir():
        # Making it here could hide the file under the path of a card that is not mounted.
        raise Refused(phrase("this folder is gone. Unplug the USB cable, or start inkscore again."))
    # FAT ignores letter case, and so must a folder that will be copied to it.
    taken = {path.name.casefold() for path in folder.iterdir()}
    stem = safe_stem(name)
    names = (f"{stem}{suffix}" if number == 1 else f"{stem} ({number}){suffix}" for number in count(1))
    path = folder / next(name for name in names if name.casefold() not in taken)
    write_whole(path, content)
    return path
