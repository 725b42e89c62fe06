"""Bringing the folder up to date with memory: by a commit where that works, or else in a new pair."""

import errno
import os
import sqlite3
from contextlib import suppress
from pathlib import Path

from inkscore.store.contents import Backlog
from inkscore.store.errors import NotSaved
from inkscore.store.folder import Claim, Found, find_save, make_folder, pairs_in
from inkscore.store.pair import SMALLEST, Pair, Writer, journal_size
from inkscore.store.tables import Writes

CROWDED = 0.75
BACKUP_SETTING = "store.backup"


class Disk:
    """One thread uses it at a time."""

    def __init__(self, folder: Path, claim: Claim | None, found: Found, backlog: Backlog) -> None:
        self._folder = folder
        self._claim = claim
        self._had_folder = claim is not None
        self._backlog = backlog
        self._writer: Writer | None = None
        self._source = found.pair  # where memory came from, or last went
        self._just_read = found.pair is not None and not found.damaged
        self._crowded_at = CROWDED
        self.needs_room = False

    def save(self) -> None:
        if self._writer and not self._writer.is_in_place():
            self._disconnect()
        try:
            if not self._writer:
                self._connect()
            try:
                self._commit()
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_FULL:
                    raise
                self._move(self._source)
        except BaseException:
            self._disconnect()
            raise

    def make_room(self) -> None:
        """Failing is no trouble while commits still fit. It is tried again when the pair is fuller."""
        self.save()
        try:
            self._move(self._source)
        except (OSError, sqlite3.Error):
            self._disconnect()
            self._crowded_at += 0.05
            self.save()

    def _connect(self) -> None:
        if self._claim and not self._claim.is_in_place():
            self._claim.release()
            self._claim, self._just_read = None, False
        if not self._claim:
            # Making a folder that was here before could bury the save under an unmounted card's path.
            if not self._had_folder:
                make_folder(self._folder)
            self._claim, self._had_folder = Claim(self._folder), True
        just_read, self._just_read = self._just_read, False
        if not os.access(self._folder, os.W_OK):
            raise OSError(errno.EROFS, os.strerror(errno.EROFS))
        pair = self._source if just_read and self._source and self._source.database.exists() else self._find()
        if pair and pair.has_fixed_size():
            self._writer, self._source = Writer(pair), pair
        else:
            self._move(pair)

    def _find(self) -> Pair | None:
        """The pair that memory continues, if it is still the folder's current one."""
        found = find_save(self._folder)
        try:
            if found.damaged or not found.pair:
                return None
            with self._backlog as ledger:
                if not ledger.tables.follows_from(found.tables):
                    raise NotSaved("Another save has appeared in the folder.")
            return found.pair
        finally:
            found.tables.close()

    def _commit(self) -> None:
        assert self._writer
        with self._backlog as ledger:
            writes: Writes = dict(ledger.tables.unwritten)
        if writes:
            self._writer.commit(writes)
            if not self._writer.is_in_place():
                raise FileNotFoundError
            self._written(writes)
        self.needs_room = self._writer.fullness() >= self._crowded_at

    def _written(self, writes: Writes) -> None:
        with self._backlog as ledger:
            ledger.tables.unwritten = {
                key: row for key, row in ledger.tables.unwritten.items() if writes.get(key, ()) is not row
            }

    def _move(self, backup: Pair | None) -> None:
        """Copy everything into a new pair. This is also where an older format would become the current."""
        from shutil import disk_usage

        for each in pairs_in(self._folder):
            if each.is_unfinished():
                each.remove()
        with self._backlog as ledger:
            image, writes = ledger.tables.image(), dict(ledger.tables.unwritten)
        size = SMALLEST
        while len(image) > size // 2:
            size *= 2
        if disk_usage(self._folder).free < size + journal_size(size):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        pair = Pair(self._folder, max((each.number for each in pairs_in(self._folder)), default=0) + 1)
        self._disconnect()
        pair.create(image, size)
        self._writer, self._source, self._crowded_at = Writer(pair), pair, CROWDED
        self._written(writes)
        with self._backlog as ledger:
            older_backup = ledger.settings().get(BACKUP_SETTING)
            ledger.set(BACKUP_SETTING, backup.number if backup else 0)
        # This commit also marks the journal as used, which tells a damaged pair from an unfinished one.
        self._commit()
        if backup and older_backup and older_backup < backup.number:
            with suppress(OSError):
                Pair(self._folder, older_backup).remove()

    def _disconnect(self) -> None:
        self.needs_room = False
        if self._writer:
            self._writer.close()
            self._writer = None

    def close(self) -> None:
        self._disconnect()
        if self._claim:
            self._claim.release()
            self._claim = None
