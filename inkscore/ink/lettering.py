"""Text as stencils. FreeType draws each glyph once; a line only lists its glyphs."""

import re
from functools import lru_cache
from itertools import accumulate, takewhile
from typing import NamedTuple

from inkscore.ink.painter import glyph_of
from inkscore.ink.scene import Piece, Stencil
from inkscore.ink.spelling import spelt
from inkscore.ink.typeface import font

_FAR = 1 << 28  # pixels, beyond any line's ink


class Lettering(NamedTuple):
    stencil: Stencil
    left: int  # of the stencil, from the pen's start on the baseline
    top: int
    advance: int


@lru_cache(maxsize=1024)
def _thousandths(letter: str, bold: bool) -> int:
    """Returns a letter's width in thousandths of the size, which is how the font gives it."""
    return round(font(1000, bold).getlength(letter))


class _Advances(dict[str, int]):
    """How far each character moves the pen, at one size and weight."""

    def __init__(self, size: int, bold: bool) -> None:
        self._size, self._bold = size, bold

    def __missing__(self, character: str) -> int:
        """Rounds as FreeType does, to a 64th and then to a pixel. Asking it would hint the glyph."""
        advance = 0
        for letter in spelt(character):
            advance += ((_thousandths(letter, self._bold) * self._size * 64 + 500) // 1000 + 32) // 64
        return self.setdefault(character, advance)


class _Glyphs(dict[str, Piece]):
    """The glyphs that have been drawn at one size and weight."""

    def __init__(self, size: int, bold: bool, crisp: bool) -> None:
        self._face, self._crisp = (size, bold), crisp

    def __missing__(self, letter: str) -> Piece:
        advance = _advances(*self._face)[letter]
        return self.setdefault(letter, glyph_of(font(*self._face), letter, advance, self._crisp))


_advances, _glyphs = lru_cache(maxsize=96)(_Advances), lru_cache(maxsize=48)(_Glyphs)


@lru_cache(maxsize=512)
def lettering(text: str, size: int, bold: bool, crisp: bool) -> Lettering:
    """Sets one line. `crisp` leaves out the greys at the edges, so that a fast refresh can draw it."""
    glyphs = tuple(map(_glyphs(size, bold, crisp).__getitem__, spelt(text)))
    left = top = _FAR
    right = bottom = -_FAR
    pen = 0
    for x0, y0, x1, y1, advance, _ in glyphs:
        if y0 < y1:
            left = pen + x0 if pen + x0 < left else left
            right = pen + x1 if pen + x1 > right else right
            top = y0 if y0 < top else top
            bottom = y1 if y1 > bottom else bottom
        pen += advance
    if bottom < top:
        return Lettering(Stencil((0, 0), ()), 0, 0, pen)
    return Lettering(Stencil((right - left, bottom - top), glyphs, (-left, -top)), left, top, pen)


@lru_cache(maxsize=1024)
def width_of(text: str, size: int, bold: bool = False) -> int:
    return sum(map(_advances(size, bold).__getitem__, text))


def _longest_start(text: str, size: int, bold: bool, width: int) -> str:
    ends = accumulate(map(_advances(size, bold).__getitem__, text))
    return text[: len([*takewhile(width.__ge__, ends)])]


def shortened(text: str, size: int, bold: bool, width: int) -> str:
    if width_of(text, size, bold) <= width:
        return text
    room = width - width_of("…", size, bold)
    if room < 0:
        return ""
    start = _longest_start(text, size, bold, room)
    if re.compile(r"[.,]?\d|(?<=\d)\xa0\d").match(text, len(start)):
        # Part of a figure would be a wrong figure. Some languages part its thousands with a fixed space.
        start = re.sub(r"(?:[0-9.,−+$€£¥]|(?<=[0-9])\xa0)+$", "", start)
    return start.rstrip(" ·,") + "…"


def size_to_fit(text: str, size: int, bold: bool, width: int, least: int = 4) -> int:
    """Shrinks the size until the text fits. It goes in steps, as each size has its own glyphs to draw."""
    while size > least and width_of(text, size, bold) > width:
        size = size * 7 // 8
        if 20 * size <= 21 * least:
            return least
    return size


def halved(text: str, size: int, bold: bool) -> tuple[str, ...]:
    """Breaks a text after the space or hyphen that gives the two most even lines. One word stays whole."""
    halves = [
        (text[: gap.end()].rstrip(), text[gap.end() :]) for gap in re.finditer(r"(?<=\S)[ -](?=\S)", text)
    ]
    return min(halves, key=lambda pair: max(width_of(line, size, bold) for line in pair), default=(text,))


@lru_cache(maxsize=128)
def wrapped(text: str, size: int, bold: bool, width: int, most: int = 1000) -> tuple[str, ...]:
    """Breaks the text into at most `most` lines. The last is shortened if there is more."""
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
