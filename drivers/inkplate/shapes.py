"""Turns a change of picture into filled rectangles, the only pixels that every Inkplate accepts."""

import re
import time
from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image, ImageChops

WHITE, BLACK = 0, 1

_INK_RUN = re.compile(rb"\x00+")
_CHANGED_RUN = re.compile(rb"\x01+")


class Fill(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    colour: int


def fills(before: Image.Image, after: Image.Image) -> Iterator[Fill]:
    """Wipe each island of change, then ink it. Both pictures are mode L and hold only 0 and 255."""
    for box in _islands(ImageChops.difference(before, after)):
        left, top, right, bottom = box
        if ImageChops.invert(before.crop(box)).getbbox():
            yield Fill(left, top, right - left, bottom - top, WHITE)
        yield from _ink(after.crop(box), left, top)


def _islands(change: Image.Image) -> Iterator[tuple[int, int, int, int]]:
    for rows in _CHANGED_RUN.finditer(bytes(change.getprojection()[1])):
        band = change.crop((0, rows.start(), change.width, rows.end()))
        for columns in _CHANGED_RUN.finditer(bytes(band.getprojection()[0])):
            if box := band.crop((columns.start(), 0, columns.end(), band.height)).getbbox():
                yield columns.start(), rows.start() + box[1], columns.end(), rows.start() + box[3]


def _ink(picture: Image.Image, left: int, top: int) -> Iterator[Fill]:
    """A rectangle is a run of ink, for as many rows as that run repeats exactly."""
    pixels, width = picture.tobytes(), picture.width
    began: dict[tuple[int, int], int] = {}
    for row in range(picture.height + 1):
        runs = {run.span() for run in _INK_RUN.finditer(pixels[row * width : (row + 1) * width])}
        for start, end in began.keys() - runs:
            first = began.pop((start, end))
            yield Fill(left + start, top + first, end - start, row - first, BLACK)
        began.update(dict.fromkeys(runs - began.keys(), row))
        time.sleep(0)  # Hand over the interpreter at once if a tap is waiting for it.
