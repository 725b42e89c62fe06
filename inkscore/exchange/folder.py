"""The folder through which a reader's files come and go, which may be on FAT beside the owner's books."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from inkscore.drivers.storage import write_whole
from inkscore.games.errors import Refused

# For the list alone. Once a file is chosen, its content says what it is.
_KINDS = {
    **dict.fromkeys((".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".numbers"), "Spreadsheet"),
    ".json": "JSON",
    ".db": "Backup",
    ".chouette": "Chouette",
    ".bgsplay": "BG Stats",
    ".xml": "BoardGameGeek",
}
_KINDS_OF_JSON = {
    "Backup": re.compile(rb'(?i)"(?:rivalries|people)"\s*:'),
    "BG Stats": re.compile(rb'"(?:uuid|plays|bggId)"\s*:'),
}
_GLANCE = 4096  # bytes
_UNSAFE = re.compile(r'[\s\0-\x1f\x7f<>:"/\\|?*]+')
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?![^.])", re.IGNORECASE)
_LONGEST_STEM = 180  # in bytes, of the 255 that file systems allow


def kind_at_a_glance(path: Path) -> str:
    """By its name, and for JSON by its first keys. A file that can't be read says why once it is chosen."""
    kind, start = _KINDS[path.suffix.lower()], b""
    if path.suffix.lower() == ".json":
        with suppress(OSError), path.open("rb") as file:
            start = file.read(_GLANCE).replace(b"\0", b"")  # It may be in UTF-16.
    return next((name for name, keys in _KINDS_OF_JSON.items() if keys.search(start)), kind)


def importable_files(folder: Path) -> list[Path]:
    """The newest first. Hidden files are left out: a Mac puts a ._ twin beside each file that it copies."""
    if not folder.is_dir():
        return []
    files = [
        each
        for each in folder.iterdir()
        if each.suffix.lower() in _KINDS and not each.name.startswith(".") and each.is_file()
    ]
    return sorted(files, key=lambda each: (-each.stat().st_mtime, each.name))


def safe_stem(name: str) -> str:
    """A file name that FAT, Windows and a shell all accept."""
    stem = _UNSAFE.sub(" ", name).encode()[:_LONGEST_STEM].decode(errors="ignore").lstrip(" .-").rstrip(" .")
    return f"inkscore {stem}".strip() if not stem or _WINDOWS_DEVICE.match(stem) else stem


def save_new(folder: Path, name: str, suffix: str, content: bytes) -> Path:
    """Write a file under a name that nothing has yet. It is on the disk when this returns."""
    if not folder.is_dir():
        # Making it here could hide the file under the path of a card that is not mounted.
        raise Refused("this folder is gone. Unplug the USB cable, or start inkscore again.")
    # FAT ignores letter case, and so must a folder that will be copied to it.
    taken = {each.name.casefold() for each in folder.iterdir()}
    stem = safe_stem(name)
    names = (f"{stem}{suffix}" if number == 1 else f"{stem} ({number}){suffix}" for number in count(1))
    path = folder / next(each for each in names if each.casefold() not in taken)
    write_whole(path, content)
    return path
