"""Text as stencils. FreeType draws each glyph once; words are put together from those."""

import os
import re
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from inkscore.ink.painter import filled
from inkscore.ink.scene import Stencil

_FONTS = os.path.join(os.path.dirname(os.path.dirname(__file__)), "fonts")
_LARGE = 22_000  # characters times size squared: a stencil of about 9 KB
_TWO_TONE = [0] * 128 + [255] * 128


class Lettering(NamedTuple):
    stencil: Stencil
    left: int  # of the stencil, from the pen's start on the baseline
    top: int
    advance: int


@lru_cache(maxsize=16)
def font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    path = os.path.join(_FONTS, f"IBMPlexSans-{'Bold' if bold else 'Regular'}.woff")
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _advance(character: str, size: int, bold: bool) -> int:
    return round(font(size, bold).getlength(character))


@lru_cache(maxsize=1024)
def _glyph(character: str, size: int, bold: bool, crisp: bool) -> Lettering:
    left, top, right, bottom = map(int, font(size, bold).getbbox(character, anchor="ls"))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), character, 255, font(size, bold), anchor="ls")
    # Thresholding gives the same pixels in every Pillow release; FreeType's own two-tone mode does not.
    stencil = Stencil((mask.point(_TWO_TONE) if crisp else mask).im)
    return Lettering(stencil, left, top, _advance(character, size, bold))


def lettering(text: str, size: int, bold: bool, crisp: bool) -> Lettering:
    """One line. `crisp` leaves out the greys at the edges, so that a fast refresh can draw it."""
    return (_word if len(text) * size * size < _LARGE else _line)(text, size, bold, crisp)


def _put_together(text: str, size: int, bold: bool, crisp: bool) -> Lettering:
    if len(text) == 1:
        return _glyph(text, size, bold, crisp)
    placed, pen = [], 0
    for character in text:
        stencil, x, y, advance = _glyph(character, size, bold, crisp)
        x += pen
        pen += advance
        if stencil.height:
            placed.append((x, y, x + stencil.width, y + stencil.height, stencil.mask))
    lefts, tops, rights, bottoms, _ = zip(*placed or [(0,) * 5], strict=True)
    left, top = min(lefts), min(tops)
    mask = filled((max(rights) - left, max(bottoms) - top), 0)
    for x0, y0, x1, y1, glyph in placed:
        mask.paste(255, (x0 - left, y0 - top, x1 - left, y1 - top), glyph)
    return Lettering(Stencil(mask), left, top, pen)


# Two caches, so that large stencils cannot fill the one that has many places.
_word, _line = lru_cache(maxsize=256)(_put_together), lru_cache(maxsize=40)(_put_together)


@lru_cache(maxsize=1024)
def width_of(text: str, size: int, bold: bool = False) -> int:
    return sum([_advance(character, size, bold) for character in text])


def _longest_start(text: str, size: int, bold: bool, width: int) -> str:
    for index, character in enumerate(text):
        width -= _advance(character, size, bold)
        if width < 0:
            return text[:index]
    return text


def shortened(text: str, size: int, bold: bool, width: int) -> str:
    if width_of(text, size, bold) <= width:
        return text
    room = width - width_of("…", size, bold)
    if room < 0:
        return ""
    start = _longest_start(text, size, bold, room)
    if re.match(r"[.,]?\d", text[len(start) :]):
        # Part of a figure would be a wrong figure.
        start = start.rstrip("0123456789.,−+")
    return start.rstrip(" ·,") + "…"


def size_to_fit(text: str, size: int, bold: bool, width: int, least: int = 4) -> int:
    """The size itself or a smaller one. Sizes go down in steps, as each one opens the font again."""
    while size > least and width_of(text, size, bold) > width:
        size = max(least, size * 7 // 8)
    return size


@lru_cache(maxsize=128)
def wrapped(text: str, size: int, bold: bool, width: int, most: int = 1000) -> tuple[str, ...]:
    """At most `most` lines. The last is shortened if there is more."""
    lines: list[str] = []
    for rest in text.split("\n"):
        while len(start := _longest_start(rest, size, bold, width) or rest[:1]) < len(rest):
            line = rest[: len(start) + 1].rpartition(" ")[0] or start
            lines.append(line)
            rest = rest[len(line) :].lstrip(" ")
        lines.append(rest)
    if len(lines) > most:
        lines[most - 1 :] = [shortened(" ".join(lines[most - 1 :]) + " …", size, bold, width)]
    return tuple(lines)
