"""Win rates, streaks, and best and average scores."""

from dataclasses import dataclass

from inkscore.games.names import counted, figure
from inkscore.games.statistics import Form, Statistics, statistics
from inkscore.ink.canvas import Canvas, line_height
from inkscore.ink.lettering import width_of
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens.base import Screen, State
from inkscore.screens.standings import date_of
from inkscore.screens.widgets import cut_footer, draw_footer, draw_header, paging, turn_to

_COLUMNS = "Played", "Won", "Streak", "Longest", "Best", "Average"


def _figures(form: Form) -> tuple[str, ...]:
    return tuple(
        figure(each) or "–"
        for each in (form.played, form.won, form.streak, form.longest_streak, form.best, form.average)
    )


@dataclass(frozen=True)
class StatisticsPage(Screen):
    rivalry_id: str
    figures: Statistics
    first: int = 0

    def view(self, state: State, page: Page) -> Scene:
        canvas, rivalry, figures = Canvas(page), state.records.rivalry(self.rivalry_id), self.figures
        area = draw_header(canvas, "Statistics", f"{rivalry.name} · {counted(figures.games, 'game')}")
        canvas.rule_under(area.cut_top(page.heavy)[0], heavy=True)
        footer, area = cut_footer(canvas, area)
        size = max(page.least_figure, page.large)
        height = line_height(page.large) + line_height(size) + line_height(page.small) + 2 * page.gap
        rows = paging(len(figures.forms), self.first, area.stack(height), turn_to)
        for form, box in rows.of(figures.forms):
            canvas.rule_under(box)
            top, below = box.inset(0, page.gap).cut_top(line_height(page.large))
            rate = "" if form.win_percent is None else f"{form.win_percent}% won"
            used = canvas.text(rate, top, page.large, align="right")
            canvas.text(
                rivalry.name_of(form.player), top.cut_right(used.w, page.gap)[1], page.large, bold=True
            )
            cells = list(zip(_COLUMNS, _figures(form), strict=True))
            widths = [
                max(width_of("Average", page.small), width_of(value, page.least_figure)) for _, value in cells
            ]
            spare = (below.w - sum(widths)) // len(cells)
            for (title, value), width in zip(cells, widths, strict=True):
                cell, below = below.cut_left(width + spare)
                label, number = cell.cut_bottom(line_height(page.small))
                canvas.figure(value, number, size, align="centre")
                canvas.text(title, label, page.small, tone=page.theme.muted, align="centre")
        dates = dict.fromkeys(
            date_of(each) for each in (figures.first_played, figures.last_played) if each is not None
        )
        draw_footer(canvas, footer, state.notice, " to ".join(dates), rows.arrows)
        return Scene("statistics", page.theme.paper, (canvas.done(),), rows.first)


def open_statistics(state: State, rivalry_id: str) -> State:
    """Every game is read, so that happens once and not for each frame."""
    figures = statistics(state.records.rivalry(rivalry_id), state.records.history(rivalry_id))
    return state.push(StatisticsPage(rivalry_id, figures))
