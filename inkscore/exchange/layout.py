"""Lays a document out as strips of known height, which pages then stack."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from inkscore.exchange.document import Column, Document, Heading, Line, Paragraph, Table
from inkscore.ink.canvas import Align, Canvas, line_height
from inkscore.ink.geometry import Box
from inkscore.ink.lettering import shortened, size_to_fit, width_of, wrapped
from inkscore.ink.page import Page


class Strip(NamedTuple):
    height: int
    draw: Callable[[Canvas, Box], object] = lambda canvas, box: None
    joins_next: bool = False  # no page ends after it
    heading: "Strip | None" = None  # for a table's line: what goes above it on a new page


def strips_of(document: Document, page: Page, width: int) -> Iterator[Strip]:
    yield from _words(document.title, width, page.unit(7.4), bold=True)
    yield from _words(document.subtitle, width, page.body, tone=page.theme.muted)
    before: object = None
    for part in document.parts:
        if isinstance(part, Heading):
            yield Strip(page.unit(8))
            yield from (each._replace(joins_next=True) for each in _words(part.text, width, page.large, True))
        elif isinstance(part, Paragraph):
            yield Strip(
                page.unit(5 if isinstance(before, Table) else 1.5), joins_next=isinstance(before, Heading)
            )
            yield from _words(part.text, width, page.body)
        else:
            yield Strip(page.unit(2 if before else 5), joins_next=True)
            yield from _TableLayout(part, page, width).strips()
        before = part


def _words(text: str, width: int, size: int, bold: bool = False, tone: int | None = None) -> Iterator[Strip]:
    def draw(line: str, canvas: Canvas, box: Box) -> None:
        canvas.text(line, box, size, bold, tone)

    return (Strip(line_height(size), partial(draw, line)) for line in wrapped(text, size, bold, width))


def least_width(document: Document, page: Page) -> int:
    """What the widest table needs for its columns not to look crowded."""
    columns = max((len(part.columns) for part in document.parts if isinstance(part, Table)), default=0)
    return columns * page.unit(24)


class _TableLayout:
    def __init__(self, table: Table, page: Page, width: int) -> None:
        self._table, self._page = table, page
        # Beside a column of labels, figures are the point of the table, as they are on the sheet.
        self._is_sheet = all(column.figures for column in table.columns[1:]) and not table.columns[0].title
        self._widths = self._share(width)
        self._size = page.figure if self._is_sheet else page.body
        # One size for all figures: the largest at which each of them fits its column.
        for index, column in enumerate(table.columns):
            if column.figures:
                room = self._widths[index] - 3 * page.gap
                self._size = size_to_fit(self._longest(index), self._size, True, room)
        widest = max(["000", *map(self._longest, range(1, len(table.columns)))], key=len)
        self._figure_width = width_of(widest, self._size, True)

    def _longest(self, index: int) -> str:
        return max((line.cells[index] for line in self._table.lines), key=len, default="")

    def _share(self, width: int) -> list[int]:
        count, page = len(self._table.columns), self._page
        if not self._is_sheet:
            return [box.w for box in Box(0, 0, width, 0).columns(count)]
        labels = {line.cells[0] for line in self._table.lines[:50] + self._table.lines[-2:]}
        needed = max((width_of(label, page.body) for label in labels), default=0) + 3 * page.gap
        first = min(max(needed, page.unit(26)), width // 3)
        return [first, *(box.w for box in Box(0, 0, width - first, 0).columns(count - 1))]

    def _cells(self, canvas: Canvas, box: Box) -> list[Box]:
        cells: list[Box] = []
        for width in self._widths:
            cell, box = box.cut_left(width)
            if cells and self._is_sheet:
                canvas.fill(cell._replace(w=self._page.hairline), canvas.theme.rule)
            cells.append(cell)
        return cells

    def strips(self) -> Iterator[Strip]:
        page, lines = self._page, self._table.lines
        has_notes = any(column.note for column in self._table.columns)
        heading = Strip(page.unit(15 if has_notes else 12 if self._is_sheet else 9), self._draw_titles, True)
        yield heading
        for index, line in enumerate(lines):
            is_summed = index + 1 < len(lines) and lines[index + 1].kind == "sum"
            height = page.unit(10.5 if self._is_sheet else 8.5)
            yield Strip(height, partial(self._draw_line, line, is_summed), is_summed, heading)

    def _figure_place(self, cell: Box) -> Box:
        """On a sheet figures stand under the middle of their name, however wide the column is."""
        inside = cell.inset(self._page.gap, 0)
        return inside.centred(min(inside.w, self._figure_width)) if self._is_sheet else inside

    def _draw_titles(self, canvas: Canvas, box: Box) -> None:
        page = self._page
        for column, cell in zip(self._table.columns, self._cells(canvas, box), strict=True):
            if self._is_sheet:
                self._draw_name(canvas, column, cell)
            else:
                align: Align = "right" if column.figures else "left"
                canvas.text(column.title, cell.inset(page.gap, 0), page.body, True, None, align, page.small)
        canvas.rule_under(box, heavy=True)

    def _draw_name(self, canvas: Canvas, column: Column, cell: Box) -> None:
        page = self._page
        cell = cell.inset(page.gap // 2, 0)
        if any(each.note for each in self._table.columns):
            note, cell = cell.cut_bottom(page.unit(6))
            canvas.text(
                column.note, note.cut_top(page.unit(4))[0], page.small, False, page.theme.muted, "centre"
            )
        diamond = page.unit(5.4) if column.marked else 0
        size = size_to_fit(column.title, page.large, True, cell.w - diamond, page.small)
        name = shortened(column.title, size, True, cell.w - diamond)
        mark, place = cell.centred(width_of(name, size, True) + diamond).cut_left(diamond)
        if column.marked:
            canvas.icon("diamond", mark._replace(w=page.unit(4.4)), page.unit(4.4))
        canvas.text(name, place, size, bold=True)

    def _draw_line(self, line: Line, is_summed: bool, canvas: Canvas, box: Box) -> None:
        page, is_sum = self._page, line.kind == "sum"
        for column, text, cell in zip(self._table.columns, line.cells, self._cells(canvas, box), strict=True):
            if column.figures:
                place = self._figure_place(cell)
                canvas.text(text, place, self._size, is_sum, None, "right", least=4)
                if is_sum:
                    canvas.fill(place.inset(-page.gap, 0)._replace(h=page.heavy))
            else:
                tone = page.theme.muted if is_sum else None
                canvas.text(text, cell.inset(page.gap, 0), page.body, False, tone, least=page.small)
        if not is_summed:
            canvas.rule_under(box)
