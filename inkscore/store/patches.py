"""The difference between two versions of a record: small, made of JSON, and good in both directions."""

from typing import Any, NamedTuple

from inkscore.games.records import Record
from inkscore.store.codec import head_of, items_from, items_of, kind_of, plain_items, record_from

_STRIDE = 64


class Patch(NamedTuple):
    fields: list[tuple[int, Any, Any]]  # position in the head, old value, new value
    at: int  # the first item that differs
    old_items: list[Any]
    new_items: list[Any]

    def inverse(self) -> "Patch":
        fields = [(position, new, old) for position, old, new in self.fields]
        return Patch(fields, self.at, self.new_items, self.old_items)

    def applied_to(self, record: Record) -> Record:
        kind, head, items = kind_of(record), list(head_of(record)), items_of(record)
        for position, _, new in self.fields:
            head[position] = new
        after = items[self.at + len(self.old_items) :]
        return record_from(kind, head, items[: self.at] + items_from(kind, self.new_items) + after)


def difference(before: Record, after: Record) -> Patch:
    heads = enumerate(zip(head_of(before), head_of(after), strict=True))
    fields = [(position, old, new) for position, (old, new) in heads if old != new]
    old, new = items_of(before), items_of(after)
    at = _shared_start(old, new)
    tail = _shared_start(old[at:][::-1], new[at:][::-1])
    return Patch(fields, at, plain_items(old[at : len(old) - tail]), plain_items(new[at : len(new) - tail]))


def _shared_start(one: tuple[Any, ...], other: tuple[Any, ...]) -> int:
    count, most = 0, min(len(one), len(other))
    # Comparing slices keeps the walk over a long game in C.
    for stride in (_STRIDE, 1):
        while count + stride <= most and one[count : count + stride] == other[count : count + stride]:
            count += stride
    return count
