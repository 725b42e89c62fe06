"""Puts names, rounds and totals together for the part of a turned sheet that is in view."""

from collections.abc import Sequence

from inkscore.games.people import People
from inkscore.games.sheet.cells import takes_decimals
from inkscore.games.sheet.endings import is_over
from inkscore.games.sheet.model import Game, Spot
from inkscore.games.sheet.order import has_asides
from inkscore.games.sheet.totals import has_score, open_row
from inkscore.ink.geometry import Box
from inkscore.ink.lettering import width_of
from inkscore.ink.page import Page
from inkscore.ink.scene import Fragment
from inkscore.screens.sheet.body import (
    Body,
    MeasuredLine,
    Viewpoint,
    cell_fragments,
    hints_of,
    is_adjustable,
    rows_in_view,
    seats_in_view,
)
from inkscore.screens.sheet.headings import names_control
from inkscore.screens.sheet.last_result import keeps_by_row
from inkscore.screens.sheet.layout import Grid, cell_padding, pattern_of
from inkscore.screens.sheet.rows import Band, label_fragment
from inkscore.screens.sheet.turned import drawing
from inkscore.screens.sheet.turned.cells import TurnedLine, column_of, least_width, widths
from inkscore.screens.sheet.turned.layout import Parts, TurnedBand, marks_width, parts_for
from inkscore.views import sheet as view
from inkscore.views.results import remarks
from inkscore.views.sheet import Heading, Line
from inkscore.views.short_names import short_names
from inkscore.wording import gettext


def turned_body(
    page: Page, people: People, game: Game, headings: tuple[Heading, ...], rows: Sequence[int], at: Viewpoint
) -> Body:
    rules, seats, lanes = game.rules, len(headings), 0
    if rules.card:
        from inkscore.screens.sheet.cell_plans import plan_of

        lanes = plan_of(game, len(game.rows) - 1).lanes if game.rows else 0
    names = tuple(heading.name for heading in headings)
    widest_total = pattern_of((heading.total for heading in headings), 4)
    parts = parts_for(page, names, widest_total, lanes, rules.dealer_mark)
    shown = seats_in_view(at, seats, len(parts.rows))
    left = shown.start
    top, across, corner, lines, columns = _columns_in_view(page, parts, game, rows, at)

    fragments = [
        drawing.ruling(page, parts, across),
        _totals_heading(page, parts, game),
        drawing.arrows(page, parts, top, across, len(rows), left, seats),
        *_players(page, parts, game, headings, left),
    ]
    field = parts.rounds.w // across - corner - 2 * cell_padding(page)
    grid = Grid(parts.names, parts.rows, parts.figure_size, field, cell_padding(page), corner)
    bands: dict[int, tuple[Band, Line]] = {}
    armed_at = 0
    # The rounds are headed alike: all in words, or else all by their numbers.
    room = parts.rounds.w // across - 2 * cell_padding(page)
    numbered = (line.label for line, _ in columns if line.label != line.short_label)
    is_roomy = all(width_of(label, page.small, True) <= room for label in numbered)
    for measured, (line, plan), box in zip(lines, columns, parts.rounds.columns(across), strict=False):
        band = TurnedBand(grid, box.x, box.w, top, left, has_asides(game, line.row), plan, is_ruled=False)
        heading = parts.heading(box).inset(cell_padding(page), page.line)
        armed = at.spot if at.spot and at.spot.row == line.row else None
        key = measured, band, heading, armed
        _, heading, cells = _cells(key, line.row, page, game, band, heading, line, armed)
        labels = line.label if is_roomy else line.short_label, line.short_label
        if line.odd_sum or line.aside_sum:
            fragments.append(
                label_fragment(page, heading, *labels, line.odd_sum, rules.aside, line.aside_sum)
            )
        else:
            fragments.append(drawing.column_heading(page, heading, labels[0], line.row == open_row(game)))
        fragments += cells
        bands[line.row] = band, line
        if armed:
            armed_at = len(fragments)

    name = names[at.spot.seat] if at.spot and not rules.card else ""
    hints = hints_of(people, game, headings, shown, remarks(people, game), name)
    return Body(tuple(fragments), armed_at, bands, left, hints, is_over(game), takes_decimals(game), across)


@keeps_by_row
def _cells(
    row: int, page: Page, game: Game, band: Band, heading: Box, line: Line, armed: Spot | None
) -> tuple[Band, Box, list[Fragment]]:
    return cell_fragments(page, game, band, heading, line, armed)


def _totals_heading(page: Page, parts: Parts, game: Game) -> Fragment:
    """Heads the totals. A card counts only a complete round, so the heading names one that is left out."""
    label, index = view.total_label(game.rules), open_row(game)
    if game.rules.card and index is not None and game.rows[index].is_entered:
        (line,) = view.lines(game, index, index + 1, hidden=True)
        if not any(cell.points for cell in line.cells):
            # Translators: this heads the totals, as in "Before Round 3", while that round is being entered.
            label = gettext("Before {row}", row=line.label)
    box = (
        parts.heading(parts.totals)
        .inset(page.line)
        ._replace(w=parts.totals.w - page.line - cell_padding(page))
    )
    return drawing.column_heading(page, box, label, True)


def _columns_in_view(
    page: Page, parts: Parts, game: Game, rows: Sequence[int], at: Viewpoint
) -> tuple[int, int, int, list[MeasuredLine], list[TurnedLine]]:
    """Returns the first place in view, how many fit across, the width of their corners, and the columns."""
    across = max(1, parts.rounds.w // least_width(page, game))
    if game.rules.rows:
        across = max(1, min(across, len(rows)))
    while True:
        top, lines = rows_in_view(page, game, rows, at, across, 1)
        columns = [column_of(game, measured.line, at.spot) for measured in lines]
        corner, width = widths(page, parts, game, lines, columns, at)
        if across == 1 or across * width <= parts.rounds.w:
            return top, across, corner, lines, columns
        across = max(1, parts.rounds.w // width)


def _players(
    page: Page, parts: Parts, game: Game, headings: tuple[Heading, ...], left: int
) -> list[Fragment]:
    rules = game.rules
    room = parts.names.w - marks_width(page) * (1 + rules.dealer_mark) - page.gap
    size = page.small * 7 // 8
    names = short_names([heading.name for heading in headings], lambda _, text: width_of(text, size) <= room)
    edits = is_adjustable(rules)
    fragments = [
        drawing.player_fragment(
            page,
            parts,
            row,
            heading._replace(progress=None) if rules.goal else heading,
            names[heading.seat],
            edits,
        )
        for heading, row in zip(headings[left:], parts.rows, strict=False)
    ]
    if game.finished is None and not has_score(game.rows):
        box = parts.rows[0].union(parts.rows[-1]).cut_left(parts.names.w)[0]
        fragments.append(names_control(page, box, game.rivalry_id))
    return fragments
