"""What the app is compared with.

The baseline is what a Python developer would otherwise write: repaint the page with plain ImageDraw calls,
find the change with luma.core, and pack it. The floor paints and packs one cell, and does nothing else.
"""

from functools import cache
from time import perf_counter

from luma.core.framebuffer import diff_to_previous
from PIL import Image, ImageDraw, ImageFont

from inkscore.ink.geometry import Box
from inkscore.ink.page import DIGIT_HEIGHT
from inkscore.ink.scene import Edges, Scene
from inkscore.ink.typeface import font
from tools.benchmark.rig import SIZE, STRIDE

_WORDS = [(grey >> 3) << 11 | (grey >> 2) << 5 | grey >> 3 for grey in range(256)]
_LOW, _HIGH = [word & 255 for word in _WORDS], [word >> 8 for word in _WORDS]


@cache
def _font(capitals: int) -> ImageFont.FreeTypeFont:
    return font(round(capitals / DIGIT_HEIGHT), False)


class Baseline:
    def __init__(self) -> None:
        self._memory = bytearray(STRIDE * SIZE[1])
        self._differ = diff_to_previous(num_segments=4)
        self.updates: list[Edges] = []

    def show(self, scene: Scene) -> float:
        """Draws the scene's texts, outlines and rules. Working out where they go is not charged."""
        texts = [(text, (box.x, box.bottom), _font(box.h)) for text, box, *_ in scene.texts() if text != "◆"]
        marks = [mark for fragment in scene.backdrop + scene.fragments for mark in fragment.marks]
        corners = {mark[:2] for mark in marks if mark[5]}
        controls = [control.box for control in scene.controls()]
        outlined = [box for box in controls if box[:2] in corners]
        rules = [
            ((x, y, right - 1, bottom - 1), tone)
            for x, y, right, bottom, tone, stencil in marks
            if stencil is None and not any(box.holds(x, y) for box in outlined)
        ]
        started = perf_counter()
        page = Image.new("L", SIZE, scene.paper)
        draw = ImageDraw.Draw(page)
        for edges, tone in rules:
            draw.rectangle(edges, tone)
        for box in outlined:
            draw.rounded_rectangle((box.x, box.y, box.right, box.bottom), 20, outline=16, width=3)
        for text, place, face in texts:
            draw.text(place, text, 16, face, anchor="ls")
        self.updates = []
        for pixels, edges in self._differ.redraw(page):
            self._pack(pixels, edges[0], edges[1])
            self.updates.append(edges)
        return perf_counter() - started

    def floor(self, cell: Box, figure: str, capitals: int) -> float:
        face = _font(capitals)
        started = perf_counter()
        pixels = Image.new("L", (cell.w, cell.h), 255)
        ImageDraw.Draw(pixels).text((cell.w - 40, cell.h // 2), figure, 0, face, anchor="rm")
        self._pack(pixels, cell.x, cell.y)
        return perf_counter() - started

    def _pack(self, pixels: Image.Image, x: int, y: int) -> None:
        packed = memoryview(Image.merge("LA", (pixels.point(_LOW), pixels.point(_HIGH))).tobytes())
        length = pixels.width * 2
        for row in range(pixels.height):
            at = (y + row) * STRIDE + x * 2
            self._memory[at : at + length] = packed[row * length : (row + 1) * length]
