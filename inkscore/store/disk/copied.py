"""A save from anywhere, read through a copy so that it is never changed."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from inkscore.games.errors import Refused
from inkscore.store.contents import Contents
from inkscore.store.disk.pair import Pair
from inkscore.store.errors import Damaged, NewerSave

LARGEST_SAVE = 256 << 20


@contextmanager
def contents_of_save(database: Path) -> Iterator[Contents]:
    """Its journal is used if it lies beside it. Raises Refused or OSError."""
    if database.stat().st_size > LARGEST_SAVE:
        raise Refused(f"the file is over the limit of {LARGEST_SAVE >> 20} MB.")
    try:
        with tempfile.TemporaryDirectory() as folder:
            copy = Pair(Path(folder), 1)
            shutil.copyfile(database, copy.database)
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{database}-journal", copy.journal)
            tables = copy.load()
        with closing(tables):
            contents = Contents(tables)
            contents.check_indexes()
            yield contents
    except NewerSave:
        raise Refused("the save is from a newer inkscore. Update inkscore first.") from None
    # A checksum shows only that bytes are as they were written, not that inkscore wrote them.
    except (Damaged, sqlite3.Error, TypeError, ValueError, LookupError, AttributeError):
        raise Refused("this is not an inkscore save, or it is damaged.") from None
