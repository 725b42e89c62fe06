"""Puts headings and lines together for the part of a game that is in view."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import eq
from typing import NamedTuple

from inkscore.games.people import People
from inkscore.games.sheet.cells import takes_decimals
from inkscore.games.sheet.endings import is_over
from inkscore.games.sheet.model import ASIDE, Game, Rules, Spot
from inkscore.games.sheet.order import has_asides, hidden_rows, rows_shown
from inkscore.games.sheet.totals import has_score, open_row, totals
from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box
from inkscore.ink.lettering import width_of
from inkscore.ink.page import Page
from inkscore.ink.scene import Fragment
from inkscore.screens.sheet import layout
from inkscore.screens.sheet.body import (
    Body,
    MeasuredLine,
    Viewpoint,
    cell_fragments,
    corner_width,
    hints_of,
    is_adjustable,
    rows_in_view,
    seats_in_view,
)
from inkscore.screens.sheet.headings import (
    column_names,
    heading_fragment,
    names_control,
    total_and_names,
    total_control,
    total_under_name,
)
from inkscore.screens.sheet.last_result import keeps_by_key, keeps_by_row, keeps_last_result
from inkscore.screens.sheet.layout import Grid, Heights, pattern_of
from inkscore.screens.sheet.moving import seat_arrows
from inkscore.screens.sheet.rows import Band, armed_field, label_fragment, total_fragment
from inkscore.screens.sheet.turned.layout import is_turned
from inkscore.ui.widgets import draw_icon_button
from inkscore.views import sheet as view
from inkscore.views.co_operative import is_only_won_or_lost
from inkscore.views.results import remarks
from inkscore.views.sheet import Heading, Line

_headings = keeps_by_key(view.headings)


class _Frame(NamedTuple):
    """What the rows on a page have in common."""

    people: People
    grid: Grid
    heights: Heights
    top: int
    left: int
    is_ruled: bool  # each row draws the rule above it


@keeps_last_result
def body_of(page: Page, people: People, game: Game, tally: Mapping[str, int], at: Viewpoint) -> Body:
    """Builds the body. That would be most of a digit's time, but a digit changes none of the arguments."""
    rules, seats, rows = game.rules, len(game.sides), _rows_to_draw(game, at.spot)
    if is_only_won_or_lost(game):
        from inkscore.screens.sheet.won_or_lost import score_body

        return score_body(page, people, game, at)
    headings = _headings((page, people, tally, view.heading_source(game)), people, game, tally)
    if is_turned(page, rules, tuple(heading.name for heading in headings)):
        from inkscore.screens.sheet.turned.body import turned_body

        return turned_body(page, people, game, headings, rows, at)
    heights = layout.heights(page, rules, seats)
    top, lines = rows_in_view(page, game, rows, at, heights.per_page, _jump(page, game, heights))
    grid = _grid_for(page, game, lines, headings, at, heights.stacked)
    shown = seats_in_view(at, seats, len(grid.columns))
    left, in_view = shown.start, slice(shown.start, shown.stop)

    ruled = _rows_ruled_ahead(page, game, heights, len(lines), len(rows))
    fragments = [_ruling(page, grid, heights, top, left, seats, ruled)]
    if heights.stacked and len(shown) == seats:
        from inkscore.screens.sheet.card.legend import legend

        fragments.append(legend(page, rules, grid.labels._replace(h=heights.names - page.heavy)))
    is_blank = game.finished is None and not has_score(game.rows)
    pinned = totals(game) if heights.totals == "under names" else ()
    drawn_as = tuple([_as_drawn(heading, heights) for heading in headings])
    head, boxes, shortened = _heading_fragments(
        page, game.rivalry_id, rules, grid, heights, drawn_as, left, is_blank
    )
    fragments += head
    for heading, box in zip(headings[left:], boxes, strict=False):
        if pinned:
            fragments.append(total_under_name(page, box, heights, heading.seat, heading.total))
        elif is_adjustable(rules) and not is_blank:
            fragments.append(total_control(page, box, heading.seat, heading.total))
    y, bands, armed_at = grid.labels.y + heights.names, {}, 0
    frame = _Frame(people, grid, heights, top, left, not (ruled or heights.has_subtotal_lines))
    for measured in lines:
        line = measured.line
        armed = at.spot if at.spot and at.spot.row == line.row else None
        is_reopened = line.row == at.reopened
        key = measured, frame, y, armed, is_reopened, pinned and [*map(eq, measured.running, pinned)]
        band, drawn, subtotal = _row(key, line.row, page, game, frame, y, line, armed, is_reopened)
        bands[line.row] = band, line
        fragments += drawn
        y += heights.row
        if armed:
            armed_at = len(fragments)
        if subtotal:
            fragments.append(subtotal)
            y += heights.total
    if heights.totals == "foot":
        y = y if rules.rows else grid.labels.y + heights.names + heights.per_page * heights.row
        whole = tuple(heading.total for heading in headings[in_view])
        fragments.append(total_fragment(page, grid, view.total_label(rules), whole, y, heights.total))

    notes = remarks(people, game)
    name = headings[at.spot.seat].name if at.spot and at.spot.seat in shortened and not notes else ""
    hints = hints_of(people, game, headings, shown, notes, name)
    over, decimals, tops = (
        is_over(game),
        takes_decimals(game),
        layout.pages_beside(top, heights.per_page, len(rows)),
    )
    return Body(tuple(fragments), armed_at, bands, left, hints, over, decimals, heights.per_page, tops)


@keeps_by_row
def _row(
    row: int, page: Page, game: Game, frame: _Frame, y: int, line: Line, armed: Spot | None, is_reopened: bool
) -> tuple[Band, list[Fragment], Fragment | None]:
    """Draws a row's label and cells, and the line of subtotals under it if it has one."""
    rules, (people, grid, heights, top, left, is_ruled) = game.rules, frame
    band = Band(grid, y, heights.row, top, left, has_asides(game, row), None, is_ruled)
    margin = Box(grid.labels.x, y, grid.labels.w - page.gap // 2, heights.row)
    band, margin, cells = cell_fragments(
        page, game, band, margin, line, armed, heights.totals == "under names"
    )
    if isinstance(page, layout.FormPage) and line.kind == "round" and not line.odd_sum:
        from inkscore.screens.sheet.form.labels import hand_label

        label = hand_label(page, people, game, band, margin, line, is_reopened)
    else:
        words = line.label, line.short_label, line.odd_sum, rules.aside, line.aside_sum
        label = label_fragment(page, margin, *words)
    # An open round has nothing to add until its first score, and would only repeat the total above.
    is_idle = row == open_row(game) and row > top and not game.rows[row].is_entered
    if is_idle or not (line.subtotals and heights.has_subtotal_lines):
        return band, [label, *cells], None
    name, in_view = view.subtotal_label(rules), line.subtotals[left : left + len(grid.columns)]
    return band, [label, *cells], total_fragment(page, grid, name, in_view, y + heights.row, heights.total)


def _rows_to_draw(game: Game, armed: Spot | None) -> Sequence[int]:
    """Lists the rows that a card does not hide, and the armed one. A page's top is a place in this list."""
    rows, hidden = range(rows_shown(game)), hidden_rows(game) - {armed and armed.row}
    return [index for index in rows if index not in hidden] if hidden else rows


def _jump(page: Page, game: Game, heights: Heights) -> int:
    """Says by how many rows the page moves to bring the armed one into view."""
    if game.rules.rows:
        return heights.per_page
    return layout.rounds_to_jump(page, heights) if game.finished is None else 1


def _grid_for(
    page: Page,
    game: Game,
    lines: list[MeasuredLine],
    headings: tuple[Heading, ...],
    at: Viewpoint,
    stacked: bool,
) -> Grid:
    names = tuple([spec.name for spec in game.rules.rows]) + game.rules.round_names
    if game.rules.card:
        names += tuple([measured.line.label for measured in lines if measured.line.kind != "round"])
    figures = [measured.widest for measured in lines] + [heading.total for heading in headings]
    corners = [measured.corner for measured in lines]
    if at.typed and at.spot and _is_small(game, at.spot):
        corners += [corner_width(page, game, measured.line, at.typed) for measured in lines]
    else:
        figures.append(at.typed)
    widest, corner = pattern_of(figures, 3), max(corners, default=0)
    return layout.grid_for(
        page, names, len(game.sides), widest, corner, stacked, bool(game.rules.card and game.rules.rows)
    )


def _is_small(game: Game, spot: Spot) -> bool:
    """Says whether the spot's figure stands in its cell's corner."""
    if not game.rules.card:
        return bool(spot.ask)
    from inkscore.screens.sheet.cell_plans import plan_of

    return (spot.ask, spot.member) in plan_of(game, spot.row).slots


def _as_drawn(heading: Heading, heights: Heights) -> Heading:
    """Leaves out what a heading's own fragment does not show, so that a change in it makes no new one."""
    total = heading.total if heights.totals == "in place of wins" else ""
    carries = tuple([carry._replace(spot=Spot(0, 0)) for carry in heading.carries])
    return heading._replace(total=total, carries=carries)


@keeps_last_result
def _heading_fragments(
    page: Page,
    rivalry_id: str,
    rules: Rules,
    grid: Grid,
    heights: Heights,
    headings: tuple[Heading, ...],
    left: int,
    is_blank: bool,
) -> tuple[list[Fragment], list[Box], set[int]]:
    """Returns the headings in view, their boxes, and the seats whose names had to be shortened."""
    leaders = tuple(heading.seat for heading in headings if heading.leads)
    has_second_line = heights.totals != "in place of wins" and not rules.dealer_mark
    two_lines = tuple(heading.seat for heading in headings if has_second_line and not heading.wins)
    full = tuple(heading.name for heading in headings)
    names = column_names(page, full, grid.columns[0].w - page.gap, leaders, two_lines)
    boxes = [column._replace(h=heights.names - page.heavy) for column in grid.columns]
    fragments = []
    has_marks = rules.dealer_mark or any(name.rest for name in names)
    has_marks = has_marks or any(heading.wins or heading.has_left for heading in headings)
    for heading, box in zip(headings[left:], boxes, strict=False):
        fragments.append(heading_fragment(page, box, rules, heights, names[heading.seat], heading, has_marks))
    if is_blank:
        place = total_and_names(page, boxes[0].union(boxes[-1]), heights)[1]
        fragments.append(names_control(page, place, rivalry_id))
    return fragments, boxes, {seat for seat, name in enumerate(names) if name.text != full[seat]}


def outgrows(page: Page, body: Body, spot: Spot, shown: str) -> bool:
    """Tells whether a figure that is being typed would be too small to read in its cell."""
    band, _ = body.bands[spot.row]
    if spot.ask == ASIDE:
        return width_of(shown, page.small * 3 // 4) > band.grid.corner - band.grid.padding
    if band.has_slot(spot):
        return width_of(shown, page.small) > armed_field(page, band, spot).box.w
    return width_of(shown, page.least_figure) > armed_field(page, band, spot).wider.w


def _rows_ruled_ahead(page: Page, game: Game, heights: Heights, in_view: int, shown: int) -> int:
    """Counts the rows that are ruled before they are written, as a new rule takes a wide, grey update."""
    if game.rules.rows and shown < len(game.rows):
        return min(in_view + 1, heights.per_page)  # A hidden row may appear.
    is_above_form = isinstance(page, layout.FormPage) and not heights.has_subtotal_lines
    return heights.per_page if heights.stacked or is_above_form else 0


@lru_cache(maxsize=2)
def _ruling(
    page: Page, grid: Grid, heights: Heights, top: int, left: int, seats: int, ruled: int
) -> Fragment:
    """Draws the lines of the sheet, and in its corner the arrows that page sideways."""
    canvas, area = Canvas(page), layout.areas(page).grid
    for column in grid.columns:
        canvas.fill(column.cut_left(page.hairline)[0], page.theme.rule)
    for row in range(1, ruled):
        canvas.fill(
            (area.x, area.y + heights.names + row * heights.row, area.w, page.hairline), page.theme.rule
        )
    canvas.rule_under(area.cut_top(heights.names)[0], heavy=True)
    canvas.rule_under(area, heavy=True)
    across = len(grid.columns)
    if across < seats:
        corner = Box(area.x, area.y, grid.labels.w, heights.names - page.heavy)
        for arrow, box in zip(seat_arrows(top, left, across, seats), corner.columns(2), strict=True):
            draw_icon_button(canvas, arrow, box)
    return canvas.done()
