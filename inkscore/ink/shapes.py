"""Drawn stencils: icons, rounded corners, hatching, dashed lines and grids of modules."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle, pairwise
from math import dist

from PIL import Image, ImageDraw

from inkscore.ink.painter import TWO_TONE, stencil_of, stretched_stencil_of
from inkscore.ink.scene import Stencil

Point = tuple[float, float]
Polyline = tuple[Point, ...]

_FINE = 4  # shapes are drawn this much larger and reduced, as Pillow does not smooth edges

# On a square from 0 to 100. A line of one point is a dot.
_OUTLINES: dict[str, tuple[Polyline, ...]] = {
    "left": (((64, 16), (32, 50), (64, 84)),),
    "right": (((36, 16), (68, 50), (36, 84)),),
    "up": (((16, 64), (50, 32), (84, 64)),),
    "down": (((16, 36), (50, 68), (84, 36)),),
    "tick": (((14, 54), (39, 78), (86, 24)),),
    "cross": (((22, 22), (78, 78)), ((78, 22), (22, 78))),
    "more": (((14, 50),), ((50, 50),), ((86, 50),)),
    "shift": (((50, 14), (86, 54), (66, 54), (66, 84), (34, 84), (34, 54), (14, 54), (50, 14)),),
    "delete": (
        ((5, 50), (32, 22), (95, 22), (95, 78), (32, 78), (5, 50)),
        ((49, 38), (73, 62)),
        ((73, 38), (49, 62)),
    ),
}
_STRIP = 64  # pixels
_SOLIDS: dict[str, Polyline] = {
    "diamond": ((50, 0), (90, 50), (50, 100), (10, 50)),
    "square": ((0, 0), (100, 0), (100, 100), (0, 100)),
}


def _reduced(mask: Image.Image, crisp: bool) -> Image.Image:
    mask = mask.reduce(_FINE)
    return mask.point(TWO_TONE) if crisp else mask


@lru_cache(maxsize=64)
def icon(name: str, side: int, stroke: int, crisp: bool = False) -> Stencil:
    mask = Image.new("L", (side * _FINE,) * 2)
    draw, scale = ImageDraw.Draw(mask), side * _FINE / 100
    if name in _SOLIDS:
        draw.polygon([(x * scale, y * scale) for x, y in _SOLIDS[name]], 255)
    else:
        for outline in _OUTLINES[name]:
            points = [(x * scale, y * scale) for x, y in outline]
            radius = stroke * _FINE * (0.5 if len(points) > 1 else 1.35)
            draw.line(points, 255, stroke * _FINE)
            for x, y in points:
                draw.ellipse((x - radius, y - radius, x + radius - 1, y + radius - 1), 255)
    return stencil_of(_reduced(mask, crisp))


@lru_cache(maxsize=64)
def corners(radius: int, stroke: int, crisp: bool) -> tuple[Stencil, ...]:
    """Draws the four corners in reading order. A stroke as wide as the radius fills them."""
    side = 2 * radius * _FINE
    ring = Image.new("L", (side, side))
    ImageDraw.Draw(ring).ellipse((0, 0, side - 1, side - 1), 255 * (stroke >= radius), 255, stroke * _FINE)
    ring = _reduced(ring, crisp)
    return tuple(
        stencil_of(ring.crop((x, y, x + radius, y + radius))) for y in (0, radius) for x in (0, radius)
    )


@lru_cache(maxsize=32)
def hatching(width: int, height: int, stroke: int) -> Stencil:
    mask = Image.new("L", (width, height))
    draw = ImageDraw.Draw(mask)
    for x in range(-height, width, stroke * 3):
        draw.line((x, height, x + height, 0), 255, stroke)
    return stencil_of(mask)


@lru_cache(maxsize=24)
def scattered(shape: Stencil, places: tuple[tuple[int, int], ...]) -> tuple[Stencil, int, int]:
    """Repeats a shape at each of the places, as one stencil with its x and y."""
    xs, ys = zip(*places, strict=True)
    left, top, width, height, mask = min(xs), min(ys), shape.width, shape.height, shape.pieces[0][-1]
    pieces = tuple([(x, y, x + width, y + height, 0, mask) for x, y in places])
    return Stencil((max(xs) + width - left, max(ys) + height - top), pieces, (-left, -top)), left, top


@lru_cache(maxsize=2)
def modules(rows: tuple[tuple[int, ...], ...], side: int) -> list[Stencil]:
    """Draws each row of a grid such as a QR code, at `side` pixels a module. A tile paints only its own."""
    grid = Image.new("1", (len(rows[0]), len(rows)))
    grid.putdata([255 * bool(module) for row in rows for module in row])
    grid = grid.resize((grid.width * side, grid.height))
    return [stretched_stencil_of(grid.crop((0, y, grid.width, y + 1)), side) for y in range(grid.height)]


@lru_cache(maxsize=2)
def dashed_lines(
    width: int, height: int, lines: tuple[tuple[Polyline, tuple[int, ...], int], ...]
) -> list[tuple[Stencil, int, int]]:
    """Draws lines, each given as its points, its dashes as lengths on and off in turn, and its width.

    They come as narrow strips, each with its x and y, so that the paper around them is never repainted.
    Each strip is drawn by itself, as a mask for the whole chart would take megabytes.
    """
    fine = 2 if width * height < 600_000 else 1  # a dense panel needs no smoothing
    crossing = defaultdict(list)  # the dashes that may touch each strip
    for points, dashes, stroke in lines:
        for start, stop in _dashes_along(points, dashes or (width * height,)):
            top, bottom = sorted((int(start[1]), int(stop[1])))
            dash = [int(value * fine) for value in (*start, *stop, stroke)]
            for row in range((top - stroke) // _STRIP, (bottom + stroke) // _STRIP + 1):
                crossing[row].append(dash)
    strips = []
    for row, y in enumerate(range(0, height, _STRIP)):
        if row not in crossing:
            continue
        mask = Image.new("L", (width * fine, min(_STRIP, height - y) * fine))
        draw = ImageDraw.Draw(mask)
        for x0, y0, x1, y1, stroke in crossing[row]:
            draw.line((x0, y0 - y * fine, x1, y1 - y * fine), 255, stroke)
        mask = mask.reduce(fine) if fine > 1 else mask
        if inked := mask.getbbox():
            strips.append((stencil_of(mask.crop(inked)), inked[0], y + inked[1]))
    return strips


def _dashes_along(points: Polyline, dashes: tuple[int, ...]) -> Iterator[tuple[Point, Point]]:
    """Yields the ends of each straight piece that is inked."""
    lengths = cycle(dashes)
    left, pen_down = float(next(lengths)), True
    for start, end in pairwise(points):
        while (span := dist(start, end)) > 0:
            share = left / span
            stop = end
            if share < 1:
                stop = start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
            if pen_down:
                yield start, stop
            start, left = stop, left - span
            if left <= 0:
                left, pen_down = next(lengths), not pen_down
