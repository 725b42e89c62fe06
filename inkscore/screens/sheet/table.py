"""Puts names and rows together for the part of a game that is in view."""

from functools import lru_cache
from typing import NamedTuple

from inkscore.games.checks import dealer, unexpected_sum
from inkscore.games.endings import is_over
from inkscore.games.model import Game, Rivalry
from inkscore.games.totals import (
    add,
    eliminated,
    leaders,
    round_number,
    row_label,
    seats_in_play,
    totals,
    totals_through,
)
from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box
from inkscore.ink.lettering import width_of
from inkscore.ink.page import Page
from inkscore.ink.scene import Fragment
from inkscore.screens.sheet import layout
from inkscore.screens.sheet.cursor import rows_shown
from inkscore.screens.sheet.editing import scroll
from inkscore.screens.sheet.layout import Grid, Heights, first_in_view
from inkscore.screens.sheet.names import Heading, heading, name_size
from inkscore.screens.sheet.rows import Line, scores_row, subtotal_row
from inkscore.screens.widgets import Button, draw_icon_button


class Viewpoint(NamedTuple):
    top: int | None
    left: int
    row: int | None  # of the armed cell
    seat: int | None
    digits: int = 3  # that the figures are sized for, at least


class Table(NamedTuple):
    fragments: tuple[Fragment, ...]
    grid: Grid
    armed: Line | None
    left: int
    # The first row now, and after each arrow. None where there is no more.
    earlier: int | None
    later: int | None
    names_shortened: bool
    over: bool


def table(page: Page, rivalry: Rivalry, game: Game, wins: tuple[int, ...], at: Viewpoint) -> Table:
    seats, count, named = len(game.players), rows_shown(game), bool(game.rules.row_names)
    heights = layout.heights(page, game.rules, seats)
    shown = heights.per_page
    jump = shown if named else max(1, shown // 2)
    top = first_in_view(0 if named and at.top is None else at.top, at.row, count, shown, jump)
    rows = game.rows[top : min(count, top + shown)]

    subtotals = [totals_through(game, top)]
    for row in rows:
        subtotals.append(add(subtotals[-1], row.scores))
    whole = totals(game) if top + len(rows) < len(game.rows) else subtotals[-1]
    figures = [
        each for scores in (whole, *subtotals, *(row.scores for row in rows)) for each in scores if each
    ]
    digits = max(at.digits, len(str(max(figures, default=0))), len(str(min(figures, default=0))))
    grid = layout.grid(page, game.rules.row_names, seats, digits)
    across = len(grid.columns)
    left = min(first_in_view(at.left, at.seat, seats, across, across), seats - across)
    in_view = slice(left, left + across)

    names = rivalry.names_in(game)
    width = grid.columns[0].w - page.gap
    size = name_size(page, names, width)
    fragments = [
        _rules(page, grid, heights, top, left, seats),
        *_headings(page, grid, game, names, wins, left, size),
    ]

    playing, number = seats_in_play(game), round_number(game, top - 1)
    y, armed = grid.labels.y + heights.names, None
    for index, row in enumerate(rows, top):
        number += row.kind == "round"
        scores = row.scores[in_view]
        closed = tuple(
            seat - left for seat in range(seats) if seat not in playing and row.scores[seat] is None
        )
        id = f"cell:{number}" if row.kind == "round" else f"{row.kind}:{index + 1}"
        label, odd_sum = row_label(game, index, number), unexpected_sum(game, index)
        line = Line(index, id, label, scores, closed, odd_sum, y, heights.row, top, left)
        column = at.seat - left if index == at.row and at.seat is not None else None
        armed = armed if column is None else line
        fragments.append(scores_row(page, grid, line, column, index > top))
        y += heights.row
        if index and not named:
            running = subtotals[index - top + 1][in_view]
            fragments.append(subtotal_row(page, grid, "Subtotal", running, y, heights.subtotal))
            y += heights.subtotal
    if named:
        fragments.append(subtotal_row(page, grid, "Total", whole[in_view], y, heights.subtotal))

    earlier = max(0, top - shown) if top else None
    later = min(top + shown, count - shown) if top + shown < count else None
    shortened = any(width_of(name, size, True) > width for name in names)
    return Table(tuple(fragments), grid, armed, left, earlier, later, shortened, is_over(game))


def _headings(
    page: Page, grid: Grid, game: Game, names: tuple[str, ...], wins: tuple[int, ...], left: int, size: int
) -> list[Fragment]:
    height = layout.heights(page, game.rules, len(names)).names - page.heavy
    ahead, deals, out = leaders(game), dealer(game), eliminated(game)
    shown = totals(game) if game.rules.ending != "none" else (None,) * len(names)
    return [
        heading(
            page,
            column._replace(h=height),
            game.rules,
            size,
            Heading(seat, names[seat], wins[seat], seat in ahead, seat == deals, seat in out, shown[seat]),
        )
        for seat, column in enumerate(grid.columns, left)
    ]


@lru_cache(maxsize=4)
def _rules(page: Page, grid: Grid, heights: Heights, top: int, left: int, seats: int) -> Fragment:
    """The ruling of the sheet, and in its corner the arrows that page sideways."""
    canvas, area = Canvas(page), layout.areas(page).table
    for column in grid.columns:
        canvas.fill(column.cut_left(page.hairline)[0], page.theme.rule)
    canvas.rule_under(area.cut_top(heights.names)[0], heavy=True)
    canvas.rule_under(area, heavy=True)
    across = len(grid.columns)
    if across < seats:
        before = scroll(top, max(0, left - across)) if left else None
        after = scroll(top, min(left + across, seats - across)) if left + across < seats else None
        arrows = (
            Button("page:left", "Earlier players", before, icon="left", keys=("swipe-right",)),
            Button("page:right", "More players", after, icon="right", keys=("swipe-left",)),
        )
        corner = Box(area.x, area.y, grid.labels.w, heights.names - page.heavy)
        for arrow, box in zip(arrows, corner.columns(2), strict=True):
            draw_icon_button(canvas, arrow, box)
    return canvas.done()
