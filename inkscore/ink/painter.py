"""Turns a scene, or one region of it, into pixels.

The toolkit's inner loops call Pillow's core images (`Image.im`). For a glyph or a rule, the public wrappers
cost five times as much as the work.
"""

from PIL import Image

from inkscore.ink.scene import Edges, Scene


def paint(scene: Scene, edges: Edges) -> Image.Image:
    left, top, right, bottom = edges
    pixels = Image.new("L", (right - left, bottom - top), scene.paper)
    paste = pixels.im.paste
    for fragment in scene.backdrop + scene.fragments:
        x0, y0, x1, y1 = fragment.edges
        if y0 < bottom and top < y1 and x0 < right and left < x1:
            for x0, y0, x1, y1, tone, stencil in fragment.marks:
                if y0 < bottom and top < y1 and x0 < right and left < x1:
                    if stencil:
                        paste(tone, (x0 - left, y0 - top, x1 - left, y1 - top), stencil.mask)
                    else:
                        paste(tone, (x0 - left, y0 - top, x1 - left, y1 - top))
    return pixels
