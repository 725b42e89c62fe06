"""Names in tight places: smaller, then on two lines, and only then cut, in a way that keeps them apart."""

from inkscore.ink.canvas import Align, Canvas
from inkscore.ink.geometry import Box
from inkscore.ink.lettering import width_of, wrapped
from inkscore.ink.page import Page
from inkscore.views.short_names import short_names


def two_line_height(page: Page) -> int:
    return 2 * (page.small * 7 // 6)


def _broken(name: str, size: int, bold: bool, width: int) -> tuple[str, str]:
    """Breaks a name at the last space or hyphen that lets the first line fit, or else in mid-word."""
    first = wrapped(name.replace("-", "- "), size, bold, width)[0].replace("- ", "-")
    return first, name[len(first) :].lstrip()


def name_fits(page: Page, name: str, width: int, height: int) -> bool:
    """Says whether `draw_name` can show all of a name, in bold, in a place of this size."""
    if width_of(name, page.small, True) <= width:
        return True
    rest = _broken(name, page.small, True, width)[1]
    return height >= two_line_height(page) and width_of(rest, page.small, True) <= width


def fitted_names(page: Page, names: tuple[str, ...], width: int, height: int) -> list[str]:
    """Shortens names until `draw_name` can show them, in bold, in places of this size."""
    return short_names(names, lambda _, name: name_fits(page, name, width, height))


def draw_name(
    canvas: Canvas, name: str, box: Box, size: int, bold: bool, align: Align = "left", tone: int | None = None
) -> Box:
    """Draws a name and returns the place of its first line."""
    page = canvas.page
    if box.h < two_line_height(page) or width_of(name, page.small, bold) <= box.w:
        return canvas.text(name, box, size, bold, tone, align, least=page.small)
    first, rest = _broken(name, page.small, bold, box.w)
    upper, lower = box.centred(h=two_line_height(page)).rows(2)
    drawn = canvas.text(first, upper, page.small, bold, tone, align)
    canvas.text(rest, lower, page.small, bold, tone, align)
    return drawn
