"""A year on one page: a calendar of the days of play, who won most, and what was played most."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from operator import attrgetter

from inkscore.games.diary import stretch_of, wins_in
from inkscore.ink import shapes
from inkscore.ink.canvas import Canvas, line_height
from inkscore.ink.geometry import Box
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens.diary.frame import as_poster, draw_counts, draw_head, draw_headline, turning
from inkscore.ui.routes import ToDiaryShare
from inkscore.ui.state import Screen, State, opening, showing
from inkscore.ui.widgets import draw_footer
from inkscore.views.diary import headline, most_played, played_in, year_subtitle
from inkscore.wording import gettext
from inkscore.wording.formats import month_name


@dataclass(frozen=True)
class YearPage(Screen):
    year: int
    listing: Callable[[int, int], Screen] | None = None  # makes the list of a month's days

    def view(self, state: State, page: Page) -> Scene:
        return Scene("diary-year", page.theme.paper, (self.drawn(state, page, False).done(),), self.year)

    def poster(self, state: State, page: Page) -> Scene:
        return as_poster(self.drawn(state, page, True))

    def drawn(self, state: State, page: Page, is_still: bool) -> Canvas:
        canvas, records = Canvas(page), state.records
        days, before, after = stretch_of(records, attrgetter("year"), self.year)
        played = played_in(days)
        area = draw_head(canvas, str(self.year), year_subtitle(days), ToDiaryShare(self.year), is_still)
        earlier, later = (day.year if day else None for day in (before, after))
        if not is_still and (earlier or later or state.notice):
            footer, area = area.cut_bottom(page.button, page.gap)
            moves = (showing(replace(self, year=year)) if year else None for year in (earlier, later))
            draw_footer(canvas, footer, state.notice, buttons=turning(*moves))
        wins = wins_in(records.people(), played)
        area = draw_headline(canvas, area, headline(records, played, wins))

        lists = [
            (heading, counts)
            for heading, counts in (
                (gettext("Games won"), wins),
                (gettext("Most played"), most_played(records, played)),
            )
            if counts
        ]
        if page.landscape:
            months, area = area.cut_left(area.w * 3 // 5, page.margin)
            places = area.rows(len(lists) or 1, page.gap)
        else:
            months, area = area.cut_top(area.h * 11 // 20, page.gap)
            places = area.columns(len(lists) or 1, page.margin * 3 // 2)
        for (heading, counts), box in zip(lists, places, strict=False):
            draw_counts(canvas, box, heading, counts, max(len(counts) for _, counts in lists))
        days_in: list[set[int]] = [set() for _ in range(12)]
        for when in filter(None, (day.date for day in days)):
            days_in[when.month - 1].add(when.day)
        for month, (box, of_play) in enumerate(zip(months.grid(4, 3, page.gap), days_in, strict=True), 1):
            _draw_month(canvas, box, date(self.year, month, 1), of_play)
            if self.listing and of_play:
                canvas.control(
                    f"month:{month}", month_name(month), box, opening(self.listing(self.year, month))
                )
        return canvas


def _draw_month(canvas: Canvas, box: Box, first: date, played: set[int]) -> None:
    """Draws a month in weeks from Monday, with a diamond for a day of play and a dot for any other."""
    page = canvas.page
    title, weeks = box.cut_right(page.gap)[1].cut_top(line_height(page.small))
    canvas.label(month_name(first.month), title, page.small, bold=True, align="left")
    length = ((first + timedelta(31)).replace(day=1) - first).days
    columns, rows, offset = weeks.columns(7), weeks.rows(6), first.weekday() - 1
    for name, side, tone, days in (
        ("square", max(2, page.unit(0.45)), page.theme.muted, set(range(1, length + 1)) - played),
        ("diamond", min(weeks.w // 7, weeks.h // 6), None, played),
    ):
        xs = [x + (w - side) // 2 for x, _, w, _ in columns]
        ys = [y + (h - side) // 2 for _, y, _, h in rows]
        if places := tuple([(xs[(day + offset) % 7], ys[(day + offset) // 7]) for day in days]):
            canvas.stamp(*shapes.scattered(shapes.icon(name, side, 0), places), tone)
