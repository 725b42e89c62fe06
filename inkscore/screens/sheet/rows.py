"""The rounds, their subtotals and the armed cell."""

from functools import lru_cache, partial
from typing import NamedTuple

from inkscore.games.model import Score
from inkscore.games.names import figure
from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box
from inkscore.ink.lettering import width_of
from inkscore.ink.page import Page
from inkscore.ink.scene import Fragment
from inkscore.screens.sheet.editing import tap_cell
from inkscore.screens.sheet.layout import Grid


class Line(NamedTuple):
    """One row as it is seen. Its scores and closed cells are counted from the first column in view."""

    row: int
    id: str  # the start of its cells' ids
    label: str
    scores: tuple[Score, ...]
    closed: tuple[int, ...]
    odd_sum: int | None
    y: int
    height: int
    top: int
    left: int


def _draw_cell_control(canvas: Canvas, line: Line, column: int, box: Box, label: str) -> None:
    seat = line.left + column
    action = partial(tap_cell, line.row, seat, line.top, line.left)
    canvas.control(f"{line.id}:{seat + 1}", label, box, action, relabels=True)


@lru_cache(maxsize=40)
def scores_row(page: Page, grid: Grid, line: Line, armed: int | None, ruled: bool) -> Fragment:
    canvas = Canvas(page)
    _draw_label(canvas, Box(grid.labels.x, line.y, grid.labels.w - page.gap // 2, line.height), line)
    if ruled:
        canvas.fill(
            (grid.labels.x, line.y, grid.columns[-1].right - grid.labels.x, page.hairline), page.theme.rule
        )
    for column, score in enumerate(line.scores):
        cell = grid.cell(column, line.y, line.height)
        if column == armed:
            canvas.frame(
                cell.inset(page.hairline), page.radius * 2 // 3, page.heavy, page.theme.solid, crisp=True
            )
        elif column in line.closed:
            canvas.hatch(cell.centred(grid.field, page.unit(3)), page.theme.faint)
        else:
            canvas.figure(figure(score), grid.figure_box(cell), grid.figure_size)
            _draw_cell_control(canvas, line, column, cell, figure(score))
    return canvas.done()


def _draw_label(canvas: Canvas, box: Box, line: Line) -> None:
    page, label = canvas.page, line.label
    if width_of(label, page.small) > box.w and line.id.startswith("cell") and label.startswith("Round "):
        label = label.removeprefix("Round ")
    if line.odd_sum is None:
        canvas.text(label, box, page.body, least=page.small)
        return
    above, flag = box.inset(0, page.line).rows(2)
    canvas.text(label, above, page.small)
    words = f"Sum {figure(line.odd_sum)}"
    flag = flag._replace(w=min(flag.w, width_of(words, page.small, True) + page.gap))
    canvas.slab(flag, page.line)
    canvas.figure(words, flag, page.small, True, page.theme.paper, "centre")


def armed_cell(
    page: Page, grid: Grid, line: Line, column: int, label: str, digits: int
) -> tuple[Fragment, Box]:
    """Its control, and the box for a figure of that many characters."""
    canvas, cell = Canvas(page), grid.cell(column, line.y, line.height)
    _draw_cell_control(canvas, line, column, cell, label)
    box = grid.figure_box(cell)
    return canvas.done(), box if width_of("0" * digits, page.least_figure) <= box.w else cell.inset(
        grid.padding, 0
    )


def armed_figure(page: Page, box: Box, size: int, shown: str) -> Fragment:
    """The one part of the scene that a digit changes. It is two-tone, so its refresh is a fast one."""
    canvas = Canvas(page)
    canvas.figure(shown, box, size, tone=page.theme.solid, crisp=True)
    return canvas.done()


@lru_cache(maxsize=24)
def subtotal_row(
    page: Page, grid: Grid, label: str, totals: tuple[Score, ...], y: int, height: int
) -> Fragment:
    canvas = Canvas(page)
    canvas.text(label, Box(grid.labels.x, y, grid.labels.w, height), page.small, tone=page.theme.muted)
    for column, total in enumerate(totals):
        bar, cell = grid.cell(column, y + page.line, height - page.line).cut_top(page.heavy)
        canvas.fill(bar.centred(w=min(grid.field + page.margin, cell.w - page.gap)))
        canvas.figure(figure(total), grid.figure_box(cell), grid.figure_size, bold=True)
    return canvas.done()
