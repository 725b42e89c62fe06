"""The table on the results: each side's place, name and total, beside the games that it has won."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from inkscore.ink.canvas import Canvas, line_height
from inkscore.ink.geometry import Box, parts_of
from inkscore.ink.lettering import size_to_fit, width_of
from inkscore.ink.page import Page
from inkscore.ink.tally_marks import draw_tally_marks, tally_width
from inkscore.ui.name_labels import draw_name, fitted_names, two_line_height
from inkscore.ui.rows import note_size
from inkscore.ui.widgets import (
    Button,
    button_width,
    draw_button,
    draw_section,
    paging,
    section_height,
    turn_to,
)
from inkscore.views.results import Rank
from inkscore.wording import gettext

_MOST_IN_ONE_COLUMN = 12
_LEAST_COLUMN = 70  # millimetres


class Ranking(NamedTuple):
    ranks: Sequence[Rank]
    wins: Sequence[int]  # by seat
    picks: Mapping[int, Button]  # by seat, the keys that settle a tie

    def _across(self, page: Page, width: int) -> int:
        is_long = len(self.ranks) > _MOST_IN_ONE_COLUMN and not self.picks
        return 2 if is_long and width >= 2 * page.mm(_LEAST_COLUMN) else 1

    def _least_row(self, page: Page, width: int) -> int:
        """Returns the least height of a row. Short names take one line, which leaves room for the chart."""
        if self.picks:
            return page.button + page.gap
        room = width // self._across(page, width) // 3
        if all(width_of(f"{rank.name} {rank.remark}", page.body, True) <= room for rank in self.ranks):
            return line_height(max(page.body, page.least_figure)) + page.gap // 2
        return two_line_height(page) + page.hairline

    def _height(self, page: Page, width: int, row: int) -> int:
        return section_height(page) + row * parts_of(len(self.ranks), self._across(page, width))

    def least_height(self, page: Page, width: int) -> int:
        """Returns the height in which all fit on one page."""
        return self._height(page, width, self._least_row(page, width))

    def easy_height(self, page: Page, width: int) -> int:
        return self._height(page, width, max(self._least_row(page, width), page.unit(11)))

    def draw(self, canvas: Canvas, area: Box, first: int) -> tuple[Button, ...]:
        """Draws the page of the table that holds `first`, and returns the arrows to any others."""
        page, across = canvas.page, self._across(canvas.page, area.w)
        snug = (area.h - section_height(page)) // parts_of(len(self.ranks), across)
        height = max(self._least_row(page, area.w), min(page.unit(48), snug))
        aside = "" if self.picks else gettext("games won")
        slots = [
            box
            for column in area.columns(across, 2 * page.margin)
            for box in draw_section(canvas, column, gettext("Result"), aside).stack(height)
        ]
        shown = paging(len(self.ranks), first, slots, turn_to)
        size = max(page.least_figure, page.usual_size(min(height // 2, page.unit(8) + height // 10)))
        widest = max((rank.total for rank in self.ranks), key=len)
        size = size_to_fit(widest, size, True, slots[0].w // 3, page.least_figure)
        total_width = max(width_of(rank.total, size, True) for rank in self.ranks)
        tally_room = self._tally_room(page, slots[0].w)
        apart = page.margin if self.picks else slots[0].w // 12  # so that a tally is not read as a total
        place_width = width_of(str(len(self.ranks)), note_size(page)) + page.margin
        room = slots[0].w - place_width - total_width - tally_room - apart - page.margin
        names = fitted_names(page, tuple(rank.name for rank in self.ranks), room, height)
        name_size = min(size_to_fit(name, size, True, room, page.small) for name in names)
        for (rank, name), box in shown.of(list(zip(self.ranks, names, strict=True))):
            canvas.rule_under(box)
            place, box = box.cut_left(place_width)
            canvas.figure(str(rank.place), place, note_size(page), tone=page.theme.muted, align="left")
            tally, box = box.cut_right(tally_room, apart)
            if pick := self.picks.get(rank.seat):
                draw_button(canvas, pick, tally.centred(h=page.button))
            elif not self.picks:
                self._draw_wins(canvas, tally, self.wins[rank.seat])
            total, box = box.cut_right(total_width, page.margin)
            canvas.figure(rank.total, total, size, bold=True)
            _draw_side(canvas, box, rank._replace(name=name), name_size)
        return shown.arrows

    def _tally_room(self, page: Page, width: int) -> int:
        """Returns the width of the last column. Long names, or many wins, leave no room for strokes."""
        if self.picks:
            return min(width * 2 // 5, max(button_width(page, pick) for pick in self.picks.values()))
        figure = self._figure_room(page)
        strokes = tally_width(max(10, *self.wins), page.body)
        has_long_names = any(width_of(rank.name, page.body, True) > width * 2 // 5 for rank in self.ranks)
        return figure if has_long_names or strokes > width // 3 else figure + strokes

    def _figure_room(self, page: Page) -> int:
        return width_of(str(max(self.wins)), note_size(page)) + page.gap

    def _draw_wins(self, canvas: Canvas, box: Box, wins: int) -> None:
        page = canvas.page
        figure, strokes = box.cut_right(self._figure_room(page))
        canvas.figure(str(wins), figure, note_size(page))
        if strokes.w:
            draw_tally_marks(canvas, wins, strokes, page.body)


def _draw_side(canvas: Canvas, box: Box, rank: Rank, size: int) -> None:
    """Draws a name, with why it is out beside it, or under it where the name is long."""
    page, muted = canvas.page, canvas.theme.muted
    remark = "" if rank.won else rank.remark
    if remark and width_of(rank.name, size) + page.gap + width_of(remark, page.small) > box.w:
        name, under = box.centred(h=min(box.h, 2 * line_height(page.body))).rows(2)
        canvas.text(rank.name, name, page.body, least=page.small)
        canvas.text(remark, under, page.small, tone=muted)
        return
    used = draw_name(canvas, rank.name, box, size, rank.won)
    canvas.text(remark, box.cut_left(used.w, page.gap)[1], page.small, tone=muted)
