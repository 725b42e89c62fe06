"""The folder through which a reader's files come and go, which may be on FAT beside the owner's books."""

import os
import re
from itertools import count
from pathlib import Path
from typing import Literal

from inkscore.games.errors import Refused

Kind = Literal["sheet", "log", "backup"]

_KINDS: dict[str, Kind] = {".csv": "sheet", ".tsv": "sheet", ".chouette": "log", ".json": "backup"}
_UNSAFE = re.compile(r'[\s\0-\x1f\x7f<>:"/\\|?*]+')
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?![^.])", re.IGNORECASE)
_LONGEST_STEM = 180  # in bytes, of the 255 that file systems allow


def kind_of(path: Path) -> Kind:
    return _KINDS.get(path.suffix.lower(), "sheet")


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
    with path.open("xb", buffering=0) as file:
        try:
            os.fsync(file.fileno())
            _sync(folder)
            rest = memoryview(content)
            while rest:
                rest = rest[file.write(rest) :]
            # The folder first: that puts the cluster chain on the disk before the size that points into it.
            _sync(folder)
            os.fsync(file.fileno())
        except OSError:
            # Removed while it is open, so that its entry is gone before its clusters are.
            path.unlink()
            _sync(folder)
            raise
    return path


def _sync(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
