"""A panel's size turned into the measures that layouts use."""

from math import ceil

from inkscore.ink.geometry import Box
from inkscore.ink.theme import LIGHT, Theme
from inkscore.wording.language import ENGLISH, Language

DIGIT_HEIGHT = 0.698
"""As a share of the font size. Capitals are as tall."""


class Page:
    """All measures are pixels. Pages are compared by identity, which makes them cheap cache keys."""

    def __init__(
        self, size: tuple[int, int], dpi: int, theme: Theme = LIGHT, language: Language = ENGLISH
    ) -> None:
        self.size, self.dpi, self.theme, self.language = size, dpi, theme, language
        self.box = Box(0, 0, *size)
        self.landscape = size[0] > size[1]
        self.is_fine = dpi >= 200  # so that an edge looks smooth without greys
        # A 6-inch page draws at 0.72 of a 10-inch page's size, although it is only 0.58 as wide.
        self.scale = min(1.08, max(0.7, 0.34 + min(size) * 25.4 / dpi / 239))

        self.touch = ceil(7 * dpi / 25.4)  # no control is smaller, either way
        self.button = max(self.touch, self.unit(9.4))
        self.list_row = max(self.mm(9), self.unit(12))
        self.gap = self.unit(2)
        self.margin = self.unit(4)
        self.radius = self.unit(1.7)
        self.hairline = max(1, self.mm(0.2))
        self.line = max(2, self.unit(0.35))
        self.heavy = max(3, self.unit(0.6))
        self.key_line = max(1, self.unit(0.26))
        self.main_line = self.heavy + self.hairline

        self.small = max(self.mm(2.7), self.unit(3.4))
        self.body = max(self.mm(3.2), self.unit(4.1))
        self.large = self.unit(5.4)
        self.title = self.unit(6)
        self.figure = self.unit(6.8)
        self.least_figure = ceil(2.5 * dpi / 25.4 / DIGIT_HEIGHT)

        # The top margin doubles as the place for a warning, so that nothing moves when one appears.
        self.banner, below = self.box.cut_top(max(self.mm(4), self.unit(4.6)), self.hairline)
        self.area = below.inset(self.margin, 0).cut_bottom(self.margin)[1]

    def usual_size(self, size: int) -> int:
        """Returns a type size in common use that is within a twentieth of this one, if there is one.

        Each new size opens the font, and has its own glyphs to draw.
        """
        usual = self.body, self.large, self.title, self.figure, *map(self.unit, (9, 10.5, 12))
        return next((near for near in usual if 20 * abs(near - size) <= size), size)

    def mm(self, length: float) -> int:
        return round(length * self.dpi / 25.4)

    def unit(self, length: float) -> int:
        """Millimetres on a 10-inch page, and somewhat less on a smaller one."""
        return self.mm(length * self.scale)
