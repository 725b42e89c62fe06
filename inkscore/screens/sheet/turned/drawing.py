"""Draws what surrounds a turned sheet's cells: rules, arrows, headings, names and totals."""

from functools import lru_cache, partial

from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box
from inkscore.ink.lettering import width_of
from inkscore.ink.page import Page
from inkscore.ink.scene import Fragment
from inkscore.screens.sheet.headings import draw_dealer_badge
from inkscore.screens.sheet.layout import cell_padding, pages_beside
from inkscore.screens.sheet.moving import row_arrows, seat_arrows, tap_arrow
from inkscore.screens.sheet.rows import BY_HAND
from inkscore.screens.sheet.shortcuts import tap_total
from inkscore.screens.sheet.turned.layout import Parts, marks_width
from inkscore.ui.widgets import draw_icon_button
from inkscore.views.sheet import Heading
from inkscore.wording import gettext, ngettext, pgettext
from inkscore.wording.formats import with_figure

_TURNED_ARROWS = {"left": "up", "right": "down", "up": "left", "down": "right"}


@lru_cache(maxsize=4)
def ruling(page: Page, parts: Parts, across: int) -> Fragment:
    canvas, area = Canvas(page), parts.names.union(parts.totals)
    for row in parts.rows[1:]:
        canvas.fill(row.cut_top(page.hairline)[0], page.theme.rule)
    for column in (*parts.rounds.columns(across), parts.totals):
        canvas.fill(column.cut_left(page.hairline)[0], page.theme.rule)
    canvas.rule_under(parts.heading(area), heavy=True)
    canvas.rule_under(area, heavy=True)
    for key, direction in _TURNED_ARROWS.items():
        canvas.shortcut((key,), partial(tap_arrow, direction))
    return canvas.done()


def arrows(page: Page, parts: Parts, top: int, across: int, count: int, left: int, seats: int) -> Fragment:
    """Draws the arrows that page. Their ids mean what they do on an upright sheet, but swipes turn too."""
    canvas, corner = Canvas(page), parts.heading(parts.names).cut_top(page.button)[0]
    pages_players = len(parts.rows) < seats
    tops = pages_beside(top, across, count)
    earlier, later = row_arrows(tops, left)
    if pages_players:
        players, boxes = (
            seat_arrows(top, left, len(parts.rows), seats),
            corner.cut_left(2 * page.touch)[0].columns(2),
        )
        for arrow, upright, box in zip(players, (earlier, later), boxes, strict=True):
            draw_icon_button(canvas, arrow._replace(icon=upright.icon, keys=upright.keys), box)
    if tops != (None, None):
        boxes = corner.cut_right(2 * page.touch)[0].columns(2)
        sideways = (earlier, "left", "swipe-right"), (later, "right", "swipe-left")
        for (arrow, icon, swipe), box in zip(sideways, boxes, strict=True):
            keys = (swipe,) if pages_players else (swipe, *arrow.keys)
            draw_icon_button(canvas, arrow._replace(icon=icon, keys=keys), box)
    return canvas.done()


@lru_cache(maxsize=24)
def column_heading(page: Page, box: Box, label: str, is_bold: bool) -> Fragment:
    canvas = Canvas(page, page.is_fine)
    canvas.label(label, box, page.small, is_bold, align="right")
    return canvas.done()


def _small_print(heading: Heading) -> list[str]:
    """Lists what an upright sheet says under a name, with the most pressing first."""
    notes = [with_figure(carry.label, carry.text + BY_HAND * carry.by_hand) for carry in heading.carries]
    if heading.out or heading.has_left:
        notes.insert(0, gettext("eliminated") if heading.out else pgettext("has left the game", "gone"))
    elif heading.left:
        notes.append(gettext("{points} left", points=heading.left))
    if heading.dealer:
        notes.append(gettext("{name} deals", name=heading.dealer))
    if heading.wins:
        notes.append(ngettext("{count} won", "{count} won", heading.wins))
    return notes


@lru_cache(maxsize=40)
def player_fragment(page: Page, parts: Parts, row: Box, heading: Heading, name: str, edits: bool) -> Fragment:
    """Draws a player's name and total. The total is a control if a tap `edits` it."""
    canvas, size = Canvas(page, page.is_fine), parts.name_size
    mark, words = row.cut_left(parts.names.w - page.gap)[0].cut_left(marks_width(page))
    if heading.leads:
        canvas.icon("diamond", mark.cut_left(page.body)[0], page.body)
        canvas.describe("◆", mark)
    if heading.deals:
        badge, words = words.cut_right(page.body, page.gap // 2)
        draw_dealer_badge(canvas, badge.centred(h=badge.w), badge.w // 2)
    if notes := _small_print(heading):
        while len(notes) > 1 and width_of(" · ".join(notes), page.small) > words.w:
            notes.pop()
        words = words.centred(h=min(words.h - 2 * page.line, (size + page.small) * 5 // 4))
        below, words = words.cut_bottom(words.h * page.small // (size + page.small))
        canvas.text(" · ".join(notes), below, page.small, least=page.small * 3 // 4)
    canvas.text(name, words, size, least=page.small * 3 // 4)
    total = row.cut_right(parts.totals.w)[0]
    canvas.figure(heading.total, total.inset(cell_padding(page), 0), parts.figure_size, bold=True)
    if edits:
        action = tap_total(heading.seat)
        canvas.control(f"total:{heading.seat + 1}", heading.total, total, action, relabels=True)
    return canvas.done()
