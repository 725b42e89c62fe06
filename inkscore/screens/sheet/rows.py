"""The rounds, their subtotals and the armed cell."""

from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

from inkscore.games.sheet.model import ASIDE, Spot
from inkscore.ink.canvas import Align, Canvas
from inkscore.ink.geometry import Box, parts_of
from inkscore.ink.lettering import shortened, width_of
from inkscore.ink.page import Page
from inkscore.ink.scene import Fragment
from inkscore.screens.sheet.layout import Grid
from inkscore.screens.sheet.moving import tap_cell
from inkscore.views.figures import Figures
from inkscore.views.sheet import Line
from inkscore.wording import gettext
from inkscore.wording.formats import with_figure

if TYPE_CHECKING:
    from inkscore.screens.sheet.cell_plans import Plan

BY_HAND = "*"  # follows a figure that overrules the card


class Band(NamedTuple):
    """Where a line stands on the page."""

    grid: Grid
    y: int
    height: int
    top: int  # the place of the first row in view
    left: int  # the first seat in view
    asides: bool  # its cells have side figures
    plan: "Plan | None" = None  # what its cells hold, on a card
    is_ruled: bool = True  # a rule parts it from the line above, unless addition bars do

    @property
    def seats(self) -> range:
        return range(self.left, self.left + len(self.grid.columns))

    def cell(self, seat: int) -> Box:
        return self.grid.cell(seat - self.left, self.y, self.height)

    def box_of(self, spot: Spot) -> Box:
        """Returns the outline that marks the spot as armed."""
        cell, plan = self.cell(spot.seat), self.plan
        if plan and self.has_slot(spot):
            x, y, w, h = _slot(self.grid, plan, cell.w, cell.h, plan.slots.index((spot.ask, spot.member)))
            return Box(cell.x + x, cell.y + y, w, h)
        if plan and spot.ask in plan.notes:
            return self.notes_box(spot.seat)
        if plan and plan.stacked:
            return self.points_and_total(spot.seat)[0]
        return cell.cut_left(self.grid.corner + self.grid.padding)[0] if spot.ask == ASIDE else cell

    def has_slot(self, spot: Spot) -> bool:
        return self.plan is not None and (spot.ask, spot.member) in self.plan.slots

    def takes_points(self, spot: Spot) -> bool:
        """Says whether the spot's figure stands where the cell's points do."""
        return not (spot.ask == ASIDE or self.has_slot(spot) or (self.plan and spot.ask in self.plan.notes))

    def points_and_total(self, seat: int) -> tuple[Box, Box]:
        assert self.plan
        return _points_and_total(self.grid, self.plan, self.cell(seat))

    def notes_box(self, seat: int) -> Box:
        """Returns the room for ticks and choices, which the figures leave in the cell's first line."""
        assert self.plan
        cell = _content(self.grid, self.plan, self.cell(seat)).inset(
            self.grid.padding * 2 // 3, self.grid.padding // 3
        )
        if not (self.plan.stacked or self.plan.slots):
            return cell.cut_left(self.grid.corner)[0].centred(h=cell.h * 2 // 3)
        line = cell.cut_top(self.points_and_total(seat)[0].h)[0] if self.plan.stacked else cell.rows(2)[0]
        line = line.cut_left(self.grid.corner)[1] if self.plan.lanes > 1 or not self.plan.stacked else line
        return line._replace(w=max(line.w - self.grid.field - self.grid.padding, line.h))


def _content(grid: Grid, plan: "Plan", cell: Box) -> Box:
    """Returns the part of a cell that a card fills. In a wide one, that keeps clear of its neighbours."""
    return cell.centred(w=min(cell.w, grid.corner + 4 * cell.h)) if plan.stacked else cell


def _points_and_total(grid: Grid, plan: "Plan", cell: Box) -> tuple[Box, Box]:
    room = _content(grid, plan, cell).inset(0, grid.padding // 3).cut_left(grid.corner)[1]
    return room.cut_top(room.h * (50 if plan.typed else 42) // 100)


@lru_cache(maxsize=32)
def _slot(grid: Grid, plan: "Plan", width: int, height: int, index: int) -> Box:
    """Places one of a cell's figures, from the cell's corner."""
    cell, (across, down) = Box(0, 0, width, height), divmod(index, plan.lanes)
    room = _content(grid, plan, cell).inset(grid.padding * 2 // 3, grid.padding // 3).cut_left(grid.corner)[0]
    slot = room.columns(parts_of(len(plan.slots), plan.lanes))[across].rows(plan.lanes)[down]
    if plan.stacked and plan.lanes == 1:
        total = _points_and_total(grid, plan, cell)[1]
        return slot._replace(y=total.y, h=total.h)
    return slot.centred(h=min(slot.h, room.h * 2 // 3))


def control_id(line: Line, spot: Spot) -> str:
    if line.kind != "round":
        return f"{line.kind}:{line.row + 1}:{spot.seat + 1}"
    return f"{'aside' if spot.ask == ASIDE else 'cell'}:{line.number}:{spot.seat + 1}"


def parts_of_cell(page: Page, band: Band, spot: Spot) -> list[tuple[Spot, Box]]:
    """Splits a cell into tap targets. A side figure gets its own if the cell is two fingers wide."""
    cell, score = band.cell(spot.seat), Spot(spot.row, spot.seat)
    if band.asides:
        corner, rest = cell.cut_left(max(page.touch, band.grid.corner + band.grid.padding))
        if rest.w >= 3 * page.touch // 2:
            return [(spot._replace(ask=ASIDE), corner), (score, rest)]
    return [(score, cell)]


def _draw_controls(
    canvas: Canvas, band: Band, line: Line, seat: int, figures: Figures, held: dict[Spot, str]
) -> None:
    """Makes a cell tappable. `held` has the armed spot's figure, which may be newer than the line."""
    cell = Spot(line.row, seat)
    labels = {cell: figures.points, **{answer.spot: answer.text for answer in figures.answers}, **held}
    for spot, box in parts_of_cell(canvas.page, band, cell):
        action = partial(tap_cell, spot, band.top, band.left)
        canvas.control(control_id(line, spot), labels[spot], box, action, relabels=True)


def draw_rule_above(canvas: Canvas, band: Band, line: Line) -> None:
    page, grid = canvas.page, band.grid
    if band.is_ruled and line.row > band.top:
        width = grid.columns[-1].right - grid.labels.x
        canvas.fill((grid.labels.x, band.y, width, page.hairline), page.theme.rule)


def draw_outline(canvas: Canvas, box: Box) -> None:
    """Marks the armed figure."""
    page = canvas.page
    canvas.frame(box, page.radius * 2 // 3, page.heavy, page.theme.solid, crisp=True)


def line_fragment(page: Page, band: Band, line: Line, armed: Spot | None) -> Fragment:
    """Draws a row, without the armed cell's controls and figure, which change with every key."""
    canvas, bare = Canvas(page, page.is_fine), line._replace(cells=(), odd_sum="", aside_sum="")
    draw_rule_above(canvas, band, line)
    for seat in band.seats:
        if armed:
            # A move along the armed row changes two cells, and the others are kept.
            canvas.add(
                _cell_fragment(
                    page, band, bare, seat, line.cells[seat], armed if armed.seat == seat else None
                )
            )
        else:
            _draw_cell(canvas, band, line, seat, line.cells[seat], None)
    return canvas.done()


@lru_cache(maxsize=40)
def _cell_fragment(
    page: Page, band: Band, line: Line, seat: int, figures: Figures, armed: Spot | None
) -> Fragment:
    canvas = Canvas(page, page.is_fine)
    _draw_cell(canvas, band, line, seat, figures, armed)
    return canvas.done()


def _draw_cell(
    canvas: Canvas, band: Band, line: Line, seat: int, figures: Figures, armed: Spot | None
) -> None:
    page, grid, cell = canvas.page, band.grid, band.cell(seat)
    if armed:
        draw_outline(canvas, band.box_of(armed).inset(page.hairline))
        figures = figures._replace(answers=()) if armed.ask else figures._replace(points="", entered="")
    elif not figures.closed:
        _draw_controls(canvas, band, line, seat, figures, {})
    elif line.kind not in ("subtotal", "bonus"):
        canvas.hatch(cell.centred(grid.field, page.unit(3)), page.theme.faint)
        return
    if figures.points:
        canvas.figure(figures.points, grid.figure_box(cell), grid.figure_size, bold=line.kind == "subtotal")
    if grid.corner:
        _draw_corner(canvas, grid.corner_box(cell), figures)


def _draw_corner(canvas: Canvas, box: Box, figures: Figures) -> None:
    """Draws the side figure in the upper half, and a count or a bust in the lower."""
    page = canvas.page
    upper, lower = box.inset(0, page.heavy + page.hairline).rows(2)
    canvas.figure(figures.aside, upper, page.small, align="left")
    if figures.bust:
        drawn = canvas.figure(figures.entered, lower, page.small, align="left")
        canvas.fill(drawn.centred(h=page.line))
    elif figures.entered:
        canvas.figure(f"{figures.entered}×", lower, page.small, align="left")


@lru_cache(maxsize=40)
def label_fragment(
    page: Page, box: Box, label: str, short_label: str, odd_sum: str, aside_name: str, aside_sum: str
) -> Fragment:
    canvas = Canvas(page, page.is_fine)
    label = label if width_of(label, page.small) <= box.w else short_label
    if not (odd_sum or aside_sum):
        canvas.text(label, box, page.body, least=page.small)
        return canvas.done()
    above, below = box.inset(0, page.line).rows(2)
    canvas.text(label, above, page.small)
    if odd_sum:
        words = gettext("Sum {sum}", sum=odd_sum)
        flag = below._replace(w=min(below.w, width_of(words, page.small, True) + page.gap))
        canvas.slab(flag, page.line)
        canvas.figure(words, flag, page.small, True, page.theme.paper, "centre")
    else:
        words = labelled_figure(aside_name, aside_sum, page.small, below.w)
        canvas.figure(words, below, page.small, True, align="left")
    return canvas.done()


def labelled_figure(label: str, figure: str, size: int, width: int) -> str:
    """Returns words such as "Bags 3" that fit the width in bold. The label is cut, and never the figure."""
    ending = with_figure(label, figure).removeprefix(label)
    label = shortened(label, size, True, width - width_of(ending, size, True))
    return label + ending if label else figure


class ArmedField(NamedTuple):
    """Where the armed figure is drawn."""

    box: Box
    wider: Box  # for a figure that outgrows it
    size: int
    align: Align = "right"


def armed_field(page: Page, band: Band, spot: Spot) -> ArmedField:
    grid, cell = band.grid, band.cell(spot.seat)
    if band.has_slot(spot):
        box = band.box_of(spot).inset(page.heavy, 0)
        return ArmedField(box, box, page.body, "centre")
    if band.plan and band.plan.stacked:
        box = band.box_of(spot).inset(grid.padding, 0)
        return ArmedField(box, box, page.body)
    if spot.ask == ASIDE:
        box = grid.corner_box(cell).cut_right(grid.padding)[1]
        return ArmedField(box, box, page.small)
    return ArmedField(grid.figure_box(cell), grid.figure_room(cell), grid.figure_size)


def armed_fragment(page: Page, band: Band, line: Line, spot: Spot, shown: str, held: str) -> Fragment:
    """Draws the armed figure, which is all that a digit changes. It is two-tone, for a fast refresh."""
    canvas, field = Canvas(page), armed_field(page, band, spot)
    box = field.box if width_of(shown, page.least_figure) <= field.box.w else field.wider
    canvas.figure(shown, box, field.size, tone=page.theme.solid, align=field.align, crisp=True)
    if not band.plan:
        _draw_controls(canvas, band, line, spot.seat, line.cells[spot.seat], {spot: held})
    return canvas.done()


@lru_cache(maxsize=24)
def total_fragment(
    page: Page, grid: Grid, label: str, totals: tuple[str, ...], y: int, height: int
) -> Fragment:
    canvas = Canvas(page, page.is_fine)
    # The label is in full ink, as it comes with a round's first score, and grey would slow that move.
    canvas.text(label, Box(grid.labels.x, y, grid.labels.w, height), page.small)
    for column, total in enumerate(totals):
        canvas.add(_total_in_column(page, grid, column, total, y, height))
    return canvas.done()


@lru_cache(maxsize=16)
def _total_in_column(page: Page, grid: Grid, column: int, total: str, y: int, height: int) -> Fragment:
    canvas = Canvas(page, page.is_fine)
    bar, cell = grid.cell(column, y + page.line, height - page.line).cut_top(page.heavy)
    bar = (
        bar.cut_right(min(bar.w, grid.field + page.margin))[0]
        if grid.shares_corner
        else bar.cut_left(grid.corner)[1]
    )
    canvas.fill(bar.centred(w=min(grid.field + page.margin, bar.w - page.gap)))
    canvas.figure(total, grid.figure_box(cell), grid.figure_size, bold=True)
    return canvas.done()
