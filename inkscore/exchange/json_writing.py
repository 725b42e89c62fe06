"""Long JSON, written in little memory.

Encoding a history in one call holds every game as objects and again as fragments, at ten times its length.
"""

import json
from collections.abc import Iterable, Iterator, Mapping

compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_BLOCK = 4096  # bytes


def in_blocks(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Joins small pieces, so that a file is checked and written in few steps."""
    block = bytearray()
    for piece in pieces:
        block += piece
        if len(block) >= _BLOCK:
            yield bytes(block)
            block.clear()
    yield bytes(block)


def json_pieces(fields: Mapping[str, object], end: bytes = b"\n") -> Iterator[bytes]:
    """Writes an object piece by piece. An iterator becomes a list with an item to a line.

    An item that is bytes is JSON already, and so is one that is an iterator of such pieces.
    """
    yield b"{"
    for index, (key, value) in enumerate(fields.items()):
        yield f"{',' if index else ''}{compact(key)}:".encode()
        if not isinstance(value, Iterator):
            yield compact(value).encode()
            continue
        yield b"["
        for place, item in enumerate(value):
            start = b",\n" if place else b"\n"
            if isinstance(item, Iterator):
                yield start
                yield from item
            else:
                yield start + (item if isinstance(item, bytes) else compact(item).encode())
        yield b"\n]"
    yield b"}" + end
