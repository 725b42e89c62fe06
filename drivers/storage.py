"""Writing files to a reader's storage, which is often FAT and holds the owner's books too.

FAT has no journal. If a power cut finds a name, a length and a chain of clusters written in the wrong
order, the whole partition may turn read-only. So the order of every flush below matters.
"""

import os
import stat
import sys
from contextlib import ExitStack, suppress
from io import FileIO
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """Writes a file whole or not at all, and returns once it is on the disk. Raises OSError.

    A failure leaves what was there before. So does a power cut, except that on FAT a new name may
    be left on an empty file.
    """
    if path.exists() and not path.is_file():
        # A pipe or a terminal cannot be replaced.
        path.write_bytes(content)
        return
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".inkscore-{os.urandom(4).hex()}")
    with ExitStack() as held:
        # While a file is open its clusters stay taken, so its name is gone before they are.
        old = held.enter_context(open(path, "r+b")) if path.exists() else None
        new = held.enter_context(open(draft, "xb", buffering=0))
        try:
            if old:
                with suppress(OSError):  # FAT has no modes.
                    draft.chmod(stat.S_IMODE(path.stat().st_mode))
            _fill(new, content, path.parent)
            if sys.platform == "win32":
                held.close()  # Windows renames no file that is open.
            draft.replace(path)
        except BaseException:
            if sys.platform == "win32":
                held.close()
            draft.unlink(missing_ok=True)
            flush_folder(path.parent)
            raise
        # The draft's name goes first, so that two names never share one chain of clusters.
        flush_folder(path.parent)
        if not new.closed:
            flush(new.fileno())
    flush_folder(path.parent)


def _fill(file: FileIO, content: bytes, folder: Path) -> None:
    flush(file.fileno())
    flush_folder(folder)
    rest = memoryview(content)
    while rest:
        rest = rest[file.write(rest) :]
    # Linux would otherwise write the new length before the clusters that it needs.
    flush_folder(folder)
    flush(file.fileno())


def flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # Some file systems have nothing stronger than fsync.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def flush_folder(folder: Path) -> None:
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            flush(descriptor)
        finally:
            os.close(descriptor)
