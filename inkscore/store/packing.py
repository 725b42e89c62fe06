"""How the save holds a value: as JSON behind a checksum."""

import json
import zlib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from sys import intern
from typing import Any, Literal, get_origin

from inkscore.games.codec import AS_IS, Codec, record_codec, unchanged
from inkscore.games.figures import Points
from inkscore.games.sheet.model import Answer
from inkscore.store.errors import Damaged, NewerSave
from inkscore.wording import Words, phrase
from inkscore.wording.saving import as_saved, from_saved

to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_from_json = json.JSONDecoder().raw_decode  # twice as quick as `loads` on a short text


def pack(plain: Any) -> bytes:
    # zlib is chosen for its checksum, which SQLite lacks: a flipped bit must not become a wrong score.
    # A record is short, and zlib's usual tables would take a quarter of a megabyte to set up.
    packer = zlib.compressobj(wbits=12, memLevel=4)
    return packer.compress(to_json(plain).encode()) + packer.flush()


def unpack(body: bytes) -> Any:
    return _from_json(unpacked_text(body))[0]


def unpacked_text(body: bytes) -> str:
    try:
        return zlib.decompress(body).decode()
    except (zlib.error, TypeError) as error:
        raise Damaged from error


def sealed(text: str) -> str:
    """Puts a checksum in front of text that SQLite must be able to search and group."""
    return f"{zlib.crc32(text.encode()):08x}{text}"


def unsealed(text: object) -> Any:
    if not isinstance(text, str) or sealed(text[8:]) != text:
        raise Damaged
    return _from_json(text, 8)[0]


class _SavedDialect:
    """Trusts what it reads, which has passed its checksum."""

    def single(self, annotation: Any) -> Codec | None:
        if annotation in (str, int, bool, Points) or get_origin(annotation) is Literal:
            return AS_IS
        if annotation == tuple[str, ...]:
            # A club's logs repeat the same few lines, and a history the same few ids.
            return Codec(unchanged, lambda texts: tuple(map(intern, texts)))
        if annotation == Answer:
            return Codec(record_codec(Answer, self).encode, lambda fields: _answer(*fields.items()))
        return Codec(as_saved, from_saved) if annotation == Words else None

    def is_null(self, source: Any) -> bool:
        return source is None

    def items(self, source: list[Any], field: str, length: int | None) -> Iterable[Any]:
        return source

    def fields(self, source: dict[str, Any], kind: Any) -> Mapping[str, Any]:
        if not source.keys() <= kind.__annotations__.keys():
            # Ignoring the field could show a wrong total, and would lose it.
            raise NewerSave(phrase("The save is from a newer inkscore. Update inkscore to open it."))
        return source


SAVED = _SavedDialect()


@lru_cache(maxsize=256)
def _answer(*fields: tuple[str, Any]) -> Any:
    """Shares one Answer among the cells that have it, since the same few fill a card's history."""
    return record_codec(Answer, SAVED).decode(dict(fields))
