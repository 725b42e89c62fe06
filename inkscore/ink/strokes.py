"""A pen's ink, in two tones, so that a fast update can show it."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from inkscore.ink.page import Page
from inkscore.ink.painter import stencil_of
from inkscore.ink.scene import Fragment

_NIB_MM = 0.45


def inked(strokes: Sequence[Sequence[tuple[int, int]]], page: Page) -> Fragment:
    width = max(2, page.mm(_NIB_MM))
    xs, ys = zip(*(point for stroke in strokes for point in stroke), strict=True)
    left, top, right, bottom = min(xs) - width, min(ys) - width, max(xs) + width, max(ys) + width
    mask = Image.new("L", (right - left, bottom - top))
    draw = ImageDraw.Draw(mask)
    before, after = (width - 1) // 2, width // 2
    for stroke in strokes:
        points = [(x - left, y - top) for x, y in stroke]
        draw.line(points, 255, width)
        for x, y in points:
            draw.ellipse((x - before, y - before, x + after, y + after), 255)
    return Fragment([(left, top, right, bottom, page.theme.solid, stencil_of(mask))], [], [], {})
