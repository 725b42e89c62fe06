"""Turns a scene, or one region of it, into pixels.

The toolkit's inner loops call Pillow's core images (`Image.im`). For a glyph or a rule, the public wrappers
cost five times as much as the work.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from PIL import Image

from inkscore.ink.scene import Edges, Scene

filled: Callable[[tuple[int, int], int], Any] = partial(Image.core.fill, "L")  # type: ignore[attr-defined]
_BLANK = Image.new("L", (0, 0))


def paint(scene: Scene, edges: Edges) -> Image.Image:
    left, top, right, bottom = edges
    pixels = filled((right - left, bottom - top), scene.paper)
    paste = pixels.paste
    for fragment in scene.backdrop + scene.fragments:
        x0, y0, x1, y1 = fragment.edges
        if y0 < bottom and top < y1 and x0 < right and left < x1:
            for x0, y0, x1, y1, tone, stencil in fragment.marks:
                if y0 < bottom and top < y1 and x0 < right and left < x1:
                    if stencil:
                        paste(tone, (x0 - left, y0 - top, x1 - left, y1 - top), stencil.mask)
                    else:
                        paste(tone, (x0 - left, y0 - top, x1 - left, y1 - top))
    return _BLANK._new(pixels)
