"""Writing files to a reader's storage, which is often FAT and holds the owner's books too.

FAT has no journal. If a power cut finds a name, a length and a chain of clusters written in the wrong
order, the whole partition may turn read-only. So the order of every flush below matters.
"""

import errno
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO
from pathlib import Path

KINDLE_DRIVE, KINDLE_BASE = Path("/mnt/us"), Path("/mnt/base-us")
"""A Kindle's drive is a FUSE layer, and the file system that it shows is mounted beside it."""


class Unfit(OSError):
    """The storage lacks something without which no save is safe."""


class NoLocks(Unfit):
    def __init__(self) -> None:
        super().__init__(errno.ENOLCK, "The storage refuses locks")


class NoFolderSyncs(Unfit):
    def __init__(self) -> None:
        super().__init__(errno.EINVAL, "The storage refuses to sync a folder")


class UnsteadyNumbers(Unfit):
    def __init__(self) -> None:
        super().__init__(errno.ESTALE, "The storage changes the inode numbers of open files")


@contextmanager
def refusal_as(fault: type[Unfit]) -> Iterator[None]:
    """Raises `fault` in place of an error which says that the storage does not offer a call."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.EINVAL, errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP):
            raise fault from error
        raise


def check_locks(file: Path) -> None:
    """Tries SQLite's kind of lock, on a byte that it leaves alone. SQLite takes a refusal for a rival."""
    if sys.platform != "win32":
        import fcntl

        with open(file, "rb") as opened, refusal_as(NoLocks), suppress(BlockingIOError):
            fcntl.lockf(opened, fcntl.LOCK_SH | fcntl.LOCK_NB, 1)


def check_numbers(path: Path) -> None:
    """Raises UnsteadyNumbers if a file or folder can't be told from another that has taken its place."""
    if sys.platform != "win32":
        descriptor = os.open(path, os.O_RDONLY)
        try:
            if not os.path.samestat(os.fstat(descriptor), path.stat()):
                raise UnsteadyNumbers
        finally:
            os.close(descriptor)


def beneath(path: Path) -> Path:
    """Returns the same file or folder under a Kindle's FUSE layer. Any other path is returned as it is.

    A layer may accept a folder's sync and do nothing, and may rename an open file that it should delete.
    So folders are flushed there, and files are held open there while they are deleted.
    """
    real = Path(os.path.realpath(path))
    if real.is_relative_to(KINDLE_DRIVE) and (base := KINDLE_BASE / real.relative_to(KINDLE_DRIVE)).exists():
        return base
    return path


def write_whole(path: Path, content: bytes | Iterable[bytes]) -> None:
    """Writes a file whole or not at all, and returns once it is on the disk. Raises OSError.

    A failure leaves what was there before. So does a power cut, except that on FAT a new name may
    be left on an empty file.
    """
    pieces = [content] if isinstance(content, bytes) else content
    if path.exists() and not path.is_file():
        # A pipe or a terminal cannot be replaced.
        path.write_bytes(b"".join(pieces))
        return
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".inkscore-{os.urandom(4).hex()}")
    with ExitStack() as held:
        # While a file is open its clusters stay taken, so its name is gone before they are.
        old = held.enter_context(open(beneath(path), "r+b")) if path.exists() else None
        new = held.enter_context(open(draft, "xb", buffering=0))
        try:
            if old:
                with suppress(OSError):  # FAT has no modes.
                    draft.chmod(stat.S_IMODE(path.stat().st_mode))
            _fill(new, pieces, path.parent)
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


def _fill(file: FileIO, pieces: Iterable[bytes], folder: Path) -> None:
    flush(file.fileno())
    flush_folder(folder)
    for piece in pieces:
        rest = memoryview(piece)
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
        descriptor = os.open(beneath(folder), os.O_RDONLY)
        try:
            with refusal_as(NoFolderSyncs):
                flush(descriptor)
        finally:
            os.close(descriptor)
