"""Where a sheet's parts go. Names and rows take their columns from one grid, so they cannot drift apart."""

from functools import lru_cache
from typing import NamedTuple

from inkscore.games.model import Rules
from inkscore.ink.canvas import line_height
from inkscore.ink.geometry import Box, parts_of
from inkscore.ink.lettering import size_to_fit, width_of
from inkscore.ink.page import Page
from inkscore.screens.widgets import below_header

ROOM_DIGITS = 4  # as in −120: room that a column always has, so that its figures seldom move


class Areas(NamedTuple):
    table: Box
    strip: Box  # messages, arrows and the sum key
    keys: Box


@lru_cache(maxsize=2)
def areas(page: Page) -> Areas:
    area = below_header(page)
    if page.landscape:
        side, area = area.cut_right(page.unit(50), page.margin)
        keys = side.cut_bottom(min(side.h, page.unit(116)))[0]
    else:
        keys, area = area.cut_bottom(3 * max(page.mm(8), page.unit(11)) + 2 * page.gap, page.gap * 3 // 4)
    strip, table = area.cut_bottom(max(page.touch, page.unit(7.6)), page.gap * 3 // 4)
    return Areas(table, strip, keys)


class Heights(NamedTuple):
    names: int
    row: int
    subtotal: int
    per_page: int


def has_bars(rules: Rules) -> bool:
    return rules.ending in ("limit", "target")


@lru_cache(maxsize=4)
def heights(page: Page, rules: Rules, seats: int) -> Heights:
    names = page.unit(8) + line_height(page.small) + page.gap
    if rules.ending != "none":
        names += page.unit(8.4)
    if has_bars(rules):
        names += line_height(page.small) + (0 if bar_fits_beside(page, seats) else page.unit(2.6))
    room = areas(page).table.h - names - page.heavy
    row, subtotal = max(page.touch, page.unit(10.6)), page.unit(8.6)
    if not rules.row_names:
        per_page, spare = divmod(room, row + subtotal)
        each = min(spare // per_page // 2, page.unit(1.5))
        return Heights(names, row + each, subtotal + each, per_page)
    row = max(page.touch, min(page.unit(12), (room - subtotal) // len(rules.row_names)))
    return Heights(names, row, subtotal, (room - subtotal) // row)


def bar_fits_beside(page: Page, seats: int) -> bool:
    return (areas(page).table.w - page.unit(25)) // seats >= page.mm(26)


class Grid(NamedTuple):
    labels: Box
    columns: tuple[Box, ...]  # as tall as the table
    figure_size: int
    field: int  # the width that the figures share, in the middle of a column
    padding: int
    most_digits: int  # that a figure can have, at its smallest

    def cell(self, column: int, y: int, height: int) -> Box:
        box = self.columns[column]
        return Box(box.x, y, box.w, height)

    def figure_box(self, cell: Box) -> Box:
        """Ends where the field does. A longer figure that is being typed grows to the left."""
        left = cell.x + self.padding
        return Box(left, cell.y, cell.x + (cell.w + self.field) // 2 - left, cell.h)


@lru_cache(maxsize=8)
def grid(page: Page, row_names: tuple[str, ...], seats: int, digits: int) -> Grid:
    """Columns for figures of that many characters: all of them, or an even share for each sideways page."""
    table, padding = areas(page).table, page.heavy + page.unit(0.9)
    narrowest = width_of("0" * max(digits, ROOM_DIGITS), page.least_figure, True) + 2 * padding
    least_label, label = 2 * page.touch, page.unit(25)
    if row_names:
        longest = max(width_of(name, page.small) for name in row_names) + page.gap
        least_label = min(max(least_label, longest), table.w // 3)
        label = least_label * page.body // page.small
    pages = parts_of(seats, (table.w - least_label) // narrowest)
    shown = parts_of(seats, pages)
    labels, rest = table.cut_left(max(least_label, min(label, table.w - shown * narrowest * 5 // 4)))
    room = rest.w // shown - 2 * padding
    size = size_to_fit("0" * digits, page.figure, True, room, page.least_figure)
    field = min(room, width_of("0" * max(digits, ROOM_DIGITS), size, True))
    most_digits = room // width_of("0", page.least_figure)
    return Grid(labels, tuple(rest.columns(shown)), size, field, padding, most_digits)


def first_in_view(kept: int | None, focus: int | None, count: int, shown: int, jump: int) -> int:
    """Where a run of `shown` starts: where it was kept, unless that hides the focus. Then it jumps."""
    if count <= shown:
        return 0
    if kept is not None and kept < count and (focus is None or kept <= focus < kept + shown):
        return kept
    at_end = parts_of(count - shown, jump) * jump
    return at_end if focus is None or focus >= at_end else max(0, parts_of(focus + 1 - shown, jump) * jump)
