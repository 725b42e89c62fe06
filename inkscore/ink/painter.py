"""Turns marks into pixels, and finds which pixels changed.

Only this module of the toolkit calls Pillow's core images (`Image.im`). For a glyph or a rule, the public
wrappers cost five times as much as the work.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from PIL import Image
from PIL.ImageFont import FreeTypeFont

from inkscore.ink.scene import Edges, Part, Piece, Scene, Stencil

_filled: Callable[[tuple[int, int], int], Any] = partial(Image.core.fill, "L")  # type: ignore[attr-defined]
_wrapped = Image.new("L", (0, 0))._new
_NO_DITHER = 0
_LARGE_CHANGE, _FIRST_ROWS = 20_000, 8
TWO_TONE = [0] * 128 + [255] * 128


def stencil_of(mask: Image.Image) -> Stencil:
    return Stencil(mask.size, ((0, 0, *mask.size, 0, mask.im),))


def stretched_stencil_of(row: Image.Image, height: int) -> Stencil:
    """Makes a stencil that repeats a mask of one row. The row is held once, to save memory."""
    mask, width = row.im, row.width
    return Stencil((width, height), tuple((0, y, width, y + 1, 0, mask) for y in range(height)))


def joined_stencil(size: tuple[int, int], parts: list[Part]) -> Stencil:
    """Makes one stencil of the parts, each of which is a fill or a stencil of one mask."""
    pieces = (
        (x0, y0, x1, y1, 0, stencil.pieces[0][-1] if stencil else _filled((x1 - x0, y1 - y0), 255))
        for x0, y0, x1, y1, stencil in parts
    )
    return Stencil(size, tuple(pieces))


def glyph_of(face: FreeTypeFont, character: str, advance: int, crisp: bool) -> Piece:
    mask, (left, top) = face.getmask2(character, "L", anchor="ls")
    width, height = mask.size
    # Thresholding gives the same pixels in every Pillow release; FreeType's own two-tone mode does not.
    return left, top, left + width, top + height, advance, mask.point(TWO_TONE, None) if crisp else mask


def paint(scene: Scene, edges: Edges) -> Image.Image:
    left, top, right, bottom = edges
    pixels = _filled((right - left, bottom - top), scene.paper)
    _paint_marks(pixels, scene, edges)
    return _wrapped(pixels)


def _paint_marks(pixels: Any, scene: Scene, edges: Edges) -> None:
    left, top, right, bottom = edges
    paste = pixels.paste
    for fragment in scene.backdrop + scene.fragments:
        x0, y0, x1, y1 = fragment.edges
        if y0 < bottom and top < y1 and x0 < right and left < x1:
            for x0, y0, x1, y1, tone, stencil in fragment.marks:
                if y0 < bottom and top < y1 and x0 < right and left < x1:
                    if stencil is None:
                        paste(tone, (x0 - left, y0 - top, x1 - left, y1 - top))
                        continue
                    x, y = stencil.pen
                    x, y = x + x0 - left, y + y0 - top
                    for x0, y0, x1, y1, advance, mask in stencil.pieces:
                        paste(tone, (x + x0, y + y0, x + x1, y + y1), mask)
                        x += advance


class Frame:
    """A copy of what a panel's memory holds."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self._pixels = _filled(size, 0)

    def paint(self, scene: Scene) -> None:
        """Paints the whole page in one pass, which visits each mark once."""
        page = 0, 0, *self.size
        self.fill(page, scene.paper)
        _paint_marks(self._pixels, scene, page)

    def fill(self, area: Edges, tone: int) -> None:
        self._pixels.paste(tone, area)

    def read(self, tile: Edges) -> Image.Image:
        return _wrapped(self._pixels.crop(tile))

    def write(self, image: Image.Image, tile: Edges) -> None:
        self._pixels.paste(image.im, tile)

    def compare(self, image: Image.Image, tile: Edges) -> tuple[Edges, bool] | None:
        """Returns the edges of what the image would change in that tile, and whether any turns grey."""
        pixels = image.im
        difference = pixels.chop_difference(self._pixels.crop(tile))
        changed = difference.getbbox()
        if changed is None:
            return None
        x, y, _, _ = tile
        left, top, right, bottom = changed
        edges = x + left, y + top, x + right, y + bottom
        if (right - left) * (bottom - top) > _LARGE_CHANGE:
            # A large change nearly always has a grey in its first rows, and the rest is then spared.
            start = left, top, right, min(bottom, top + _FIRST_ROWS)
            if _turns_grey(pixels.crop(start), difference.crop(start)):
                return edges, True
        return edges, _turns_grey(pixels, difference)


def _turns_grey(pixels: Any, difference: Any) -> bool:
    """A grey is whatever rounding to black or white would change."""
    greyness = pixels.chop_difference(pixels.convert("1", _NO_DITHER))
    greys = greyness.getbbox()
    return bool(greys and greyness.crop(greys).chop_darker(difference.crop(greys)).getbbox())
