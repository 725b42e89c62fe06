"""qemu's log of every write and flush, and the states in which a cut could leave the disk."""

import random
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

SECTOR = 512
_FLUSH, _DISCARD = 1, 4


class Write(NamedTuple):
    at: int
    data: bytes


class Cut(NamedTuple):
    flushed: int  # this many writes are safe
    also: tuple[Write, ...]  # what else reached the disk
    acknowledged: int  # changes that the player had been told were saved


class Log(NamedTuple):
    writes: list[Write]
    acknowledged: list[int]  # by write: the changes acknowledged before the next one
    flushes: dict[int, int]  # by the number of writes before a flush: the changes acknowledged before it

    def cuts(self, chance: random.Random, unit: int) -> Iterator[Cut]:
        """Inside each write, after it, and with any of the `unit`s since the last flush missing."""
        flushed = earlier = 0
        for count, (write, acknowledged) in enumerate(zip(self.writes, self.acknowledged, strict=True), 1):
            cached, is_long = self.writes[flushed:count], len(write.data) > unit
            if is_long:
                torn = Write(write.at, write.data[: chance.randrange(unit, len(write.data), unit)])
                yield Cut(flushed, (*cached[:-1], torn), earlier)
            yield Cut(flushed, tuple(cached), acknowledged)
            unflushed = self.flushes.get(count, acknowledged)
            if unflushed > earlier:
                yield Cut(flushed, (), unflushed)
            if is_long or len(cached) > 1:
                yield Cut(flushed, tuple(_some_of(cached, chance, unit)), unflushed)
            flushed, earlier = count if count in self.flushes else flushed, acknowledged


def _some_of(writes: list[Write], chance: random.Random, unit: int) -> Iterator[Write]:
    share = chance.uniform(0.2, 0.95)
    for at, data in writes:
        # Megabytes of zeros or pages are lost in up to 64 stretches, to keep the replay quick.
        stretch = max(1, len(data) // unit // 64) * unit
        for start in range(0, len(data), stretch):
            if chance.random() < share:
                yield Write(at + start, data[start : start + stretch])


def read_log(path: Path, acknowledgements_at: int) -> Log:
    acknowledged = 0
    log = Log([], [], {})
    with path.open("rb") as file:
        for _ in range(struct.unpack_from("<Q", file.read(SECTOR), 16)[0]):
            sector, count, flags = struct.unpack_from("<3Q", file.read(SECTOR))
            if flags & _FLUSH:
                log.flushes.setdefault(len(log.writes), acknowledged)
            elif not flags & _DISCARD:
                write = Write(sector * SECTOR, file.read(count * SECTOR))
                if write.at == acknowledgements_at:
                    log.acknowledged[-1] = acknowledged = int.from_bytes(write.data[:8])
                else:
                    log.writes.append(write)
                    log.acknowledged.append(acknowledged)
    return log
