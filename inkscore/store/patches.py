"""The difference between two versions of a record: small, made of JSON, and good in both directions."""

from typing import Any, NamedTuple

from inkscore.games.records import Record
from inkscore.store.codec import field_codecs
from inkscore.store.splice import splice

ITEMS = ("rows", "lines")
"""The fields that grow with play. They are stored in parts, and patched by splicing."""


class Patch(NamedTuple):
    """Both sides hold the fields that differ, by name. Of rows or lines, they hold only those that differ."""

    old: dict[str, Any]
    new: dict[str, Any]
    at: int = 0

    def inverse(self) -> "Patch":
        return Patch(self.new, self.old, self.at)

    def applied_to(self, record: Record) -> Record:
        fields = {}
        for name, plain in self.new.items():
            fields[name] = field_codecs(type(record))[name].decode(plain)
            if name in ITEMS:
                items = getattr(record, name)
                fields[name] = items[: self.at] + fields[name] + items[self.at + len(self.old[name]) :]
        return record._replace(**fields)


def difference(before: Record, after: Record) -> Patch:
    patch = Patch({}, {})
    for name, codec in field_codecs(type(before)).items():
        old, new = getattr(before, name), getattr(after, name)
        if old != new:
            if name in ITEMS:
                at, old, new = splice(old, new)
                patch = patch._replace(at=at)
            patch.old[name], patch.new[name] = codec.encode(old), codec.encode(new)
    return patch
