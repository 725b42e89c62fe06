"""Where a screen draws. Nothing is painted here: a canvas only lists marks, texts and controls."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Literal

from inkscore.ink import shapes
from inkscore.ink.geometry import Box
from inkscore.ink.lettering import Lettering, halved, lettering, shortened, size_to_fit, width_of, wrapped
from inkscore.ink.page import DIGIT_HEIGHT, Page
from inkscore.ink.painter import joined_stencil
from inkscore.ink.scene import Action, Control, Fragment, Mark, Part, Scene, Stencil, Text
from inkscore.wording import Words

Align = Literal["left", "centre", "right"]

_SMALL_OUTLINE = 45_000  # pixels. Up to there, its inside costs less than seven more marks would.


def line_height(size: int) -> int:
    return size * 4 // 3


class Canvas:
    """Sizes are pixels, taken from the page. A tone of None is the theme's ink.

    On a `two_tone` canvas the ink is solid and its edges have no greys, so a fast refresh can draw it.
    """

    def __init__(self, page: Page, two_tone: bool = False) -> None:
        self.page = page
        self.theme = page.theme._replace(ink=page.theme.solid) if two_tone else page.theme
        self._crisp_tones = (None, page.theme.solid, page.theme.paper) if two_tone else ()
        self._marks: list[Mark] = []
        self._controls: list[Control] = []
        self._texts: list[Text] = []
        self._shortcuts: dict[str, Action] = {}

    def done(self) -> Fragment:
        return Fragment(self._marks, self._controls, self._texts, self._shortcuts)

    def scene(self, name: str, chapter: Hashable = None) -> Scene:
        """Makes a whole page of what has been drawn."""
        return Scene(name, self.theme.paper, (self.done(),), chapter)

    def add(self, fragment: Fragment) -> None:
        """Takes in what another canvas has drawn."""
        self._marks += fragment.marks
        self._controls += fragment.controls
        self._texts += fragment.texts
        self._shortcuts |= fragment.shortcuts

    def control(
        self,
        id: str,
        label: Words,
        box: Box,
        action: Action | None,
        keys: tuple[str, ...] = (),
        why_not: Words = "",
        relabels: bool = False,
    ) -> None:
        self._controls.append(Control(id, str(label), box, action, str(why_not), relabels))
        if keys:
            self.shortcut(keys, action)

    def shortcut(self, keys: tuple[str, ...], action: Action | None) -> None:
        """Binds hardware keys to an action that has no control in view."""
        if action:
            self._shortcuts.update(dict.fromkeys(keys, action))

    def describe(self, text: Words, box: Box) -> None:
        """Records what a drawn shape means, for those who read the scene and not the glass."""
        self._texts.append(Text(str(text), box))

    def fill(self, box: tuple[int, int, int, int], tone: int | None = None) -> None:
        x, y, w, h = box
        if w > 0 and h > 0:
            self._marks.append((x, y, x + w, y + h, self.theme.ink if tone is None else tone, None))

    def stamp(self, stencil: Stencil, x: int, y: int, tone: int | None = None) -> None:
        if stencil.width and stencil.height:
            tone = self.theme.ink if tone is None else tone
            self._marks.append((x, y, x + stencil.width, y + stencil.height, tone, stencil))

    def rule_under(self, box: Box, heavy: bool = False) -> None:
        stroke = self.page.line if heavy else self.page.hairline
        self.fill((box.x, box.bottom - stroke, box.w, stroke), None if heavy else self.theme.rule)

    def frame(self, box: Box, radius: int, stroke: int, tone: int | None = None, crisp: bool = False) -> None:
        """Draws a rounded outline. A large one is separate edges and corners, to spare its inside."""
        x, y, w, h = box
        crisp = crisp or tone in self._crisp_tones
        tone = self.theme.ink if tone is None else tone
        self._marks += [
            (x + left, y + top, x + right, y + bottom, tone, stencil)
            for left, top, right, bottom, stencil in _outline(w, h, radius, stroke, crisp)
        ]

    def slab(self, box: Box, radius: int, tone: int | None = None) -> None:
        """Draws a filled rounded box."""
        radius = min(radius, box.w // 2, box.h // 2)
        self.frame(box, radius, radius, tone)
        self.fill(box.inset(radius), tone)

    def hatch(self, box: Box, tone: int | None = None) -> None:
        self.stamp(shapes.hatching(box.w, box.h, self.page.line), box.x, box.y, tone)

    def icon(self, name: str, box: Box, side: int, tone: int | None = None) -> None:
        """Draws one of the shapes in `shapes.py`, in the middle of the box."""
        place = box.centred(side, side)
        shape = shapes.icon(name, side, max(2, self.page.unit(0.45)), tone in self._crisp_tones)
        self.stamp(shape, place.x, place.y, tone)

    def text(
        self,
        text: Words,
        box: Box,
        size: int,
        bold: bool = False,
        tone: int | None = None,
        align: Align = "left",
        least: int | None = None,
        crisp: bool = False,
    ) -> Box:
        """Draws a line, centred on the box's height. A long one shrinks to `least` and is then shortened."""
        text, crisp = str(text), crisp or tone in self._crisp_tones
        if width_of(text, size, bold) > box.w:
            size = size_to_fit(text, size, bold, box.w, least or size)
            text = shortened(text, size, bold, box.w)
        return self._place(text, lettering(text, size, bold, crisp), box, size, tone, align)

    def capitals(self, text: Words, box: Box, size: int, tone: int | None = None) -> None:
        """Draws a heading in bold capitals. Those who read the scene get the words as they were given."""
        if self.text(str(text).upper(), box, size, True, tone, least=size * 7 // 8).w:
            self._texts[-1] = self._texts[-1]._replace(text=str(text))

    def label(
        self,
        text: Words,
        box: Box,
        size: int,
        bold: bool = False,
        tone: int | None = None,
        align: Align = "centre",
    ) -> None:
        """Draws a key's words whole: they shrink to small print, then take two lines, then shrink further.

        Only what is too long even for that, such as a long name, is cut.
        """
        text, small = str(text), min(size, self.page.small)
        if width_of(text, small, bold) <= box.w:
            self.text(text, box, size, bold, tone, align, small)
            return
        for size in (small, small * 7 // 8, small * 3 // 4, small * 2 // 3):
            step = size * 5 // 4
            # Two lines keep clear of a key's rounded ends.
            for lines, width in (((text,), box.w), (halved(text, size, bold), box.w - size // 2)):
                if step * len(lines) <= box.h and all(width_of(line, size, bold) <= width for line in lines):
                    for line, place in zip(lines, box.centred(h=step * len(lines)).stack(step), strict=True):
                        self.text(line, place, size, bold, tone, align)
                    return
        if self.text(text, box, small, bold, tone, align).w:
            self._texts[-1] = self._texts[-1]._replace(uncut=text)

    def _place(self, text: str, line: Lettering, box: Box, size: int, tone: int | None, align: Align) -> Box:
        x, y, w, h = box
        if not text:
            return Box(x, y, 0, h)
        if align != "left":
            x += w - line.advance if align == "right" else (w - line.advance) // 2
        capitals = round(size * DIGIT_HEIGHT)
        baseline = y + (h + capitals) // 2
        self.stamp(line.stencil, x + line.left, baseline + line.top, tone)
        place = Box(x, baseline - capitals, line.advance, capitals)
        self._texts.append(Text(text, place))
        return place

    def figure(
        self,
        text: str,
        box: Box,
        size: int,
        bold: bool = False,
        tone: int | None = None,
        align: Align = "right",
        crisp: bool = False,
    ) -> Box:
        """Draws a number, which shrinks and is never cut. Layouts leave it room for `page.least_figure`."""
        crisp = crisp or tone in self._crisp_tones
        line = lettering(text, size, bold, crisp)
        if line.advance <= box.w:
            return self._place(text, line, box, size, tone, align)
        size = size_to_fit(text, size, bold, box.w, self.page.least_figure)
        return self.text(text, box, size, bold, tone, align, 4, crisp)

    def paragraph(
        self,
        text: Words,
        box: Box,
        size: int,
        bold: bool = False,
        tone: int | None = None,
        align: Align = "left",
    ) -> None:
        """Draws as many lines as fit, centred on the box's height."""
        step = line_height(size)
        lines = wrapped(str(text), size, bold, box.w, max(1, box.h // step))
        first = len(self._texts)
        for line, place in zip(lines, box.centred(h=step * len(lines)).stack(step), strict=True):
            self.text(line, place, size, bold, tone, align)
        if len(drawn := self._texts[first:]) > 1:
            whole = drawn[0].box.union(drawn[-1].box)
            self._texts[first:] = [line._replace(paragraph=whole) for line in drawn]


@lru_cache(maxsize=128)
def _outline(width: int, height: int, radius: int, stroke: int, crisp: bool) -> list[Part]:
    radius = min(max(radius, stroke), width // 2, height // 2)
    places = [(x, y) for y in (0, height - radius) for x in (0, width - radius)]
    corners = zip(places, shapes.corners(radius, stroke, crisp), strict=True)
    sides = (
        (radius, 0, width - radius, stroke),
        (radius, height - stroke, width - radius, height),
        (0, radius, stroke, height - radius),
        (width - stroke, radius, width, height - radius),
    )
    parts: list[Part] = [(x, y, x + radius, y + radius, corner) for (x, y), corner in corners]
    parts += [(x0, y0, x1, y1, None) for x0, y0, x1, y1 in sides if x0 < x1 and y0 < y1]
    if width * height > _SMALL_OUTLINE or crisp:
        return parts
    return [(0, 0, width, height, joined_stencil((width, height), parts))]


def paragraph_height(text: Words, width: int, size: int, bold: bool = False) -> int:
    return len(wrapped(str(text), size, bold, width)) * line_height(size) if text else 0
