"""Draws a card's row: in each cell the answers on the left, and the points over the running total."""

from functools import lru_cache, partial

from inkscore.games.sheet.model import Game, Spot
from inkscore.games.sheet.totals import open_row, totals, totals_through
from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box, parts_of
from inkscore.ink.lettering import width_of
from inkscore.ink.page import Page
from inkscore.ink.scene import Fragment
from inkscore.screens.sheet.card.asking import is_in_a_cell, tap_answers
from inkscore.screens.sheet.cell_plans import Plan, plan_of
from inkscore.screens.sheet.layout import FormPage, pattern_of
from inkscore.screens.sheet.rows import BY_HAND, Band, control_id, draw_outline, draw_rule_above
from inkscore.views.figures import Figures, Shown
from inkscore.views.rules import total_text
from inkscore.views.sheet import Line

Cells = tuple[Figures, ...]


def answers_width(page: Page, game: Game, line: Line, typed: str) -> int:
    plan = plan_of(game, line.row)
    answers = [answer for cell in line.cells for answer in cell.answers]
    texts = [answer.text for answer in answers if (answer.spot.ask, answer.spot.member) in plan.slots]
    slot = width_of(pattern_of([*texts, typed], 2), page.body) + 2 * page.heavy
    return parts_of(len(plan.slots), plan.lanes) * slot or (page.unit(7) if plan.notes else 0)


def card_row(
    page: Page, game: Game, band: Band, margin: Box, line: Line, armed: Spot | None, pinned: bool = False
) -> tuple[Band, Box, list[Fragment]]:
    """Returns the band with its plan, what a flag leaves of the margin, and the row's fragments."""
    own = plan_of(game, line.row)
    plan = band.plan or own
    band, cells = band._replace(plan=plan), _without_idle_zeros(game, line, own)
    running = _running_totals(game, line, cells, pinned) if plan.stacked else ("",) * len(cells)
    armed = armed if armed and is_in_a_cell(game, armed) else None
    fragments = [_line_fragment(page, band, line, cells, running, armed)]
    if plan.stacked and len(plan.slots) == 1 and not isinstance(page, FormPage) and not line.odd_sum:
        # The row's number stands level with its answers and totals.
        level = band.points_and_total(band.left)[1]
        margin = margin._replace(y=level.y, h=level.h)
    if line.flags and not line.odd_sum:
        flag, margin = margin.cut_right(page.small * 2 // 3, page.line)
        fragments.append(_flag_fragment(page, flag))
    return band, margin, fragments


def _running_totals(game: Game, line: Line, cells: Cells, pinned: bool) -> tuple[str, ...]:
    """Returns the totals for a row's cells, without any that is `pinned` under its name already.

    If none is, a closed row gives everyone's, so that no total is out of sight.
    """
    has_points = any(cell.points for cell in cells)
    if line.uncounted or not has_points:
        return ("",) * len(cells)
    gives_all = not pinned and line.row != open_row(game)
    columns = zip(cells, totals_through(game, line.row + 1), totals(game), strict=True)
    return tuple(
        total_text(game.rules, running)
        if (gives_all or cell.points) and not (pinned and running == latest)
        else ""
        for cell, running, latest in columns
    )


def _without_idle_zeros(game: Game, line: Line, plan: Plan) -> Cells:
    """Leaves a named row's cell blank while its 0 follows from defaults alone."""
    row = game.rows[line.row]
    if not row.spec_id or not (plan.typed or plan.slots or plan.notes):
        return line.cells
    return tuple(
        figures._replace(points="")
        if _is_zero(figures.points) and row.scores[seat] is None and not row.cell(seat).answers
        else figures
        for seat, figures in enumerate(line.cells)
    )


def _is_zero(points: str) -> bool:
    return not points.strip("0.,")


def _line_fragment(
    page: Page, band: Band, line: Line, cells: Cells, running: tuple[str, ...], armed: Spot | None
) -> Fragment:
    """Draws a row, without the armed figure."""
    canvas = Canvas(page, page.is_fine)
    draw_rule_above(canvas, band, line)
    if armed and armed.seat in band.seats:
        draw_outline(canvas, band.box_of(armed).inset(page.hairline if band.takes_points(armed) else 0))
    bare = line._replace(cells=(), subtotals=(), flags=())
    for seat in band.seats:
        hidden = armed if armed and armed.seat == seat and _is_written(band, cells[seat], armed) else None
        canvas.add(_cell_fragment(page, band, bare, seat, cells[seat], running[seat], hidden))
    return canvas.done()


def _is_written(band: Band, figures: Figures, spot: Spot) -> bool:
    """Says whether the cell has a figure there. If not, arming the spot leaves the cell as it was drawn."""
    if band.takes_points(spot):
        return bool(figures.points or figures.by_hand)
    return spot in [answer.spot for answer in figures.answers if answer.text]


@lru_cache(maxsize=40)
def _cell_fragment(
    page: Page, band: Band, line: Line, seat: int, figures: Figures, total: str, armed: Spot | None
) -> Fragment:
    canvas, spot = Canvas(page, page.is_fine), Spot(line.row, seat)
    if not figures.closed or (figures.points and line.kind != "start"):
        action = partial(tap_answers, spot, band.top, band.left)
        canvas.control(control_id(line, spot), figures.points, band.cell(seat), action, relabels=True)
    elif line.kind == "round" and not total:
        canvas.hatch(band.cell(seat).centred(band.grid.field, page.unit(3)), page.theme.faint)
    _draw_answers(canvas, band, seat, figures, armed)
    if figures.points or figures.by_hand or total:
        _draw_points(canvas, band, line, seat, figures, total, armed)
    return canvas.done()


def _draw_answers(canvas: Canvas, band: Band, seat: int, figures: Figures, armed: Spot | None) -> None:
    page, plan = canvas.page, band.plan
    assert plan
    for answer in figures.answers:
        if answer.text and answer.spot != armed and band.has_slot(answer.spot):
            canvas.figure(
                answer.text, band.box_of(answer.spot).inset(page.heavy, 0), page.body, align="centre"
            )
    if notes := [answer for answer in figures.answers if answer.spot.ask in plan.notes and answer.text]:
        _draw_notes(canvas, band.notes_box(seat).inset(page.heavy + page.line, 0), notes, plan.ticks)


def _draw_notes(canvas: Canvas, box: Box, notes: list[Shown], ticks: tuple[str, ...]) -> None:
    """Writes the choices and what is ticked. A cell that is too narrow for the words shortens them."""
    page = canvas.page
    words = " · ".join(note.label if note.spot.ask in ticks else note.text for note in notes)
    least = page.small * 3 // 4
    if width_of(words, least) <= box.w:
        canvas.text(words, box, page.small, least=least)
    elif notes[0].spot.ask not in ticks:
        canvas.text(words if box.w > 2 * page.small else words[0], box, least)
    else:
        mark = box.cut_left(min(box.w, page.small))[0]
        canvas.icon("tick", mark, max(1, mark.w))


def _draw_points(
    canvas: Canvas, band: Band, line: Line, seat: int, figures: Figures, total: str, armed: Spot | None
) -> None:
    page, grid, plan = canvas.page, band.grid, band.plan
    assert plan
    is_armed = armed is not None and band.takes_points(armed)
    points = "" if is_armed else figures.points + BY_HAND * figures.by_hand
    if not plan.stacked:
        box = grid.figure_box(band.cell(seat))
        box = box.cut_left(grid.corner)[1] if grid.shares_corner and (plan.slots or plan.notes) else box
        drawn = canvas.figure(points, box, grid.figure_size, bold=line.kind == "subtotal")
    else:
        above, below = (box.inset(grid.padding, 0) for box in band.points_and_total(seat))
        if plan.typed:
            drawn = canvas.figure(points, above, page.body)
        else:
            is_gain = points[:1].isdigit() and not _is_zero(figures.points)
            is_repeat = len(plan.slots) == 1 and [answer.text for answer in figures.answers] == [points]
            signed = "" if line.kind == "start" or is_repeat else f"+{points}" if is_gain else points
            drawn = canvas.figure(signed, above, page.small, bold=figures.by_hand)
        if total:
            size = min(grid.figure_size, max(page.least_figure, page.title))
            canvas.figure(total, below, size, bold=True)
    if line.uncounted:
        canvas.fill(drawn.centred(h=page.line))


def _flag_fragment(page: Page, box: Box) -> Fragment:
    """Marks a row in which the card finds something wrong. The strip says what."""
    canvas, badge = Canvas(page, page.is_fine), box.centred(h=page.body)
    canvas.slab(badge, page.line)
    canvas.text("!", badge, page.small, True, page.theme.paper, "centre")
    return canvas.done()
