"""A game's running totals, as lines told apart by their dashes and labelled at their ends."""

from dataclasses import dataclass
from itertools import count

from inkscore.games.names import figure
from inkscore.games.statistics import running_totals
from inkscore.games.totals import round_number, totals
from inkscore.ink.canvas import Canvas, line_height
from inkscore.ink.geometry import Box, parts_of
from inkscore.ink.lettering import width_of
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.ink.shapes import dashed_lines
from inkscore.screens.base import Screen, State
from inkscore.screens.widgets import draw_header

# Lengths on and off, in millimetres. Seats past the fifth repeat them with a thinner pen.
_DASHES = (), (4, 1.6), (0.8, 1.1), (4, 1.2, 0.8, 1.2), (2, 2)
_MOST_POINTS = 300


def _round_step(span: int, most: int) -> int:
    """1, 2, 5, 10, 20…, whichever first cuts the span into few enough parts."""
    steps = (int(lead + "0" * zeros) for zeros in count() for lead in "125")
    return next(step for step in steps if span <= step * most)


def _spread(wanted: list[int], spacing: int, last: int) -> list[int]:
    """Rising positions, moved apart just enough that labels don't touch."""
    placed = list(wanted)
    for index in range(1, len(placed)):
        placed[index] = max(placed[index], placed[index - 1] + spacing)
    for index in reversed(range(len(placed))):
        placed[index] = min(placed[index], last)
        last = placed[index] - spacing
    return placed


@dataclass(frozen=True)
class Chart(Screen):
    game_id: str

    def view(self, state: State, page: Page) -> Scene:
        canvas, game = Canvas(page), state.records.game(self.game_id)
        rivalry = state.records.rivalry(game.rivalry_id)
        area = draw_header(canvas, "Running totals", f"{rivalry.name} · game {game.number}")
        series, names, scores = running_totals(game), rivalry.names_in(game), totals(game)
        seats = [seat for seat, total in enumerate(scores) if total is not None]
        if not seats:
            canvas.text(
                "There is no score to draw yet.", area, page.body, tone=page.theme.muted, align="centre"
            )
            return Scene("chart", page.theme.paper, (canvas.done(),))

        low, high = min(map(min, series)), max(1, *map(max, series))
        step = _round_step(high - low, 7)
        levels = range(low // step * step, parts_of(high, step) * step + 1, step)
        size = max(page.body, page.least_figure)
        figures = max(width_of(figure(total), size, True) for total in scores)
        label_width = figures + min(area.w // 5, max(width_of(name, page.body) for name in names)) + page.gap
        labels, area = area.inset(0, page.gap).cut_right(label_width)
        axis, area = area.cut_left(max(width_of(figure(each), page.small) for each in levels), page.gap)
        plot = area.cut_bottom(2 * line_height(page.small))[1].cut_right(page.unit(9))[1]
        rows = len(series[0]) - 1

        def x_of(row: int) -> int:
            return plot.x + plot.w * row // rows

        def y_of(total: int) -> int:
            return plot.bottom - plot.h * (total - levels[0]) // (levels[-1] - levels[0])

        for level in levels:
            canvas.fill((plot.x, y_of(level), plot.w, page.hairline), page.theme.rule if level else None)
            canvas.figure(figure(level), axis._replace(y=y_of(level), h=0), page.small, tone=page.theme.muted)
        canvas.fill((plot.right, plot.y, page.hairline, plot.h), page.theme.rule)
        ticks = Box(plot.x, plot.bottom + page.gap // 2, plot.w, line_height(page.small))
        for row in range(
            every := _round_step(rows, plot.w // (width_of(str(rows), page.small) + page.margin)),
            rows + 1,
            every,
        ):
            if game.rows[row - 1].kind == "round":
                tick = ticks._replace(x=x_of(row) - plot.w // 2)
                canvas.text(
                    str(round_number(game, row - 1)), tick, page.small, tone=page.theme.muted, align="centre"
                )
        unit = "Row" if game.rules.row_names else "Round"
        canvas.text(unit, ticks._replace(y=ticks.bottom), page.small, tone=page.theme.muted, align="centre")

        seats.sort(key=lambda seat: -series[seat][-1])
        heights = _spread([y_of(series[seat][-1]) for seat in seats], line_height(size), plot.bottom)
        drawn, lines = [*range(0, rows, parts_of(rows, _MOST_POINTS)), rows], []
        for seat, y in zip(seats, heights, strict=True):
            points = [(x_of(row), y_of(series[seat][row])) for row in drawn]
            points += [(labels.x - page.margin, y), (labels.x - page.gap // 2, y)]
            dashes = tuple(page.unit(length) for length in _DASHES[seat % 5])
            lines.append((tuple(points), dashes, page.heavy if seat < 5 else page.hairline))
            number, name = labels._replace(y=y, h=0).cut_right(figures, page.gap)
            canvas.figure(figure(scores[seat]), number, size, bold=True)
            canvas.text(names[seat], name, page.body, least=page.small)
        canvas.stamp(dashed_lines(labels.x, plot.bottom + page.gap, tuple(lines)), 0, 0)
        return Scene("chart", page.theme.paper, (canvas.done(),))
