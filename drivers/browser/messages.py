"""The JSON that the page sends and gets."""

import base64
import io
import json
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from PIL import Image

from inkscore.drivers.browser.panel import Catchup
from inkscore.drivers.protocols import KEY_NAMES, Key, Nib, Pen, Phase, Touch

T = TypeVar("T")

_LARGEST_NUMBER = 2**53  # that JavaScript counts to
_LARGE_PATCH = 200_000  # pixels. It is packed as runs alone, which is quick, as a page is mostly blank.
_LEVELS = [round(grey / 17) for grey in range(256)]
_PALETTE = [17 * level for level in range(16) for _ in "rgb"]


class Viewport(NamedTuple):
    width: float  # in CSS pixels
    height: float
    density: float  # of real pixels to those
    handheld: bool


class Deed(NamedTuple):
    """One thing that the person did."""

    serial: int  # rises within a tab, so that one which is sent again is taken once
    picture: int  # the one that they were looking at
    event: Touch | Pen | Key


class Call(NamedTuple):
    tab: str  # outlives a reload
    visit: str  # does not
    takes_charge: bool
    picture: int  # the one that the page has, or 0
    viewport: Viewport
    deeds: list[Deed]


def read_call(body: bytes) -> Call:
    """Raises ValueError for anything that the page would not send."""
    try:
        match json.loads(body):
            case {
                "tab": str(tab),
                "visit": str(visit),
                "take": bool(take),
                "picture": int(picture),
                "viewport": [width, height, density, bool(handheld)],
                "deeds": list(deeds),
            }:
                viewport = Viewport(_measure(width), _measure(height), _measure(density), handheld)
                return Call(tab, visit, take, picture, viewport, [_deed(each) for each in deeds])
    except RecursionError:
        pass
    raise ValueError("That is not a call from the page.")


def _measure(value: object) -> float:
    if isinstance(value, int | float) and 0.1 <= value <= 100_000:
        return value
    raise ValueError("That is not the size of a window.")


def _deed(words: object) -> Deed:
    match words:
        case [int(serial), int(picture), *rest] if 0 < serial < _LARGEST_NUMBER:
            return Deed(serial, picture, _event(rest))
    raise ValueError("That is not a touch, a pen or a key.")


def _event(words: list[object]) -> Touch | Pen | Key:
    match words:
        case ["touch", str(phase), int(contact), int(x), int(y)]:
            return Touch(Phase(phase), contact, x, y)
        case ["pen", str(nib), int(x), int(y), bool(eraser)]:
            return Pen(Nib(nib), x, y, eraser)
        case ["key", str(name)] if len(name) == 1 or name in KEY_NAMES:
            return Key(name)
    raise ValueError("That is not a touch, a pen or a key.")


def news(catchup: Catchup) -> dict[str, Any]:
    return {
        "picture": catchup.number,
        "size": catchup.size,
        "patches": [(x, y, _png(pixels)) for x, y, pixels in catchup.patches],
        "targets": _changes(catchup.old.targets, catchup.new.targets),
        "texts": _changes(catchup.old.texts, catchup.new.texts),
        "downloads": catchup.downloads,
    }


def _png(pixels: Image.Image) -> str:
    """In two tones or else a reader's 16 greys."""
    file = io.BytesIO()
    is_large = pixels.width * pixels.height > _LARGE_PATCH
    tones = None if is_large else pixels.getcolors(2)
    if tones and all(tone in (0, 255) for _, tone in tones):
        pixels.convert("1", dither=Image.Dither.NONE).save(file, "PNG")
    else:
        levels = pixels.point(_LEVELS)
        levels.putpalette(_PALETTE)
        levels.save(file, "PNG", bits=4, compress_type=zlib.Z_RLE if is_large else zlib.Z_DEFAULT_STRATEGY)
    return base64.b64encode(file.getvalue()).decode()


def _changes(old: Sequence[T], new: Sequence[T]) -> tuple[int, list[tuple[int, T]]]:
    """The new length, and each item that differs with its index."""
    return len(new), [(at, item) for at, item in enumerate(new) if at >= len(old) or old[at] != item]
