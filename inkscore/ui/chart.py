"""Draws lines that are told apart by their dashes and labelled at their ends.

With more lines than dashes, some are drawn in ink over the rest in grey.
"""

from itertools import count
from typing import NamedTuple

from inkscore.games.figures import WHOLE, Points
from inkscore.ink.canvas import Canvas, line_height
from inkscore.ink.geometry import Box, parts_of
from inkscore.ink.lettering import width_of
from inkscore.ink.page import Page
from inkscore.ink.shapes import Polyline, dashed_lines
from inkscore.ui.name_labels import draw_name, fitted_names, two_line_height
from inkscore.views.chart import MOST_IN_INK, ChartLines
from inkscore.wording.formats import figure

# Lengths on and off, in millimetres.
_DASHES = (), (4, 1.6), (0.8, 1.1), (4, 1.2, 0.8, 1.2), (2, 2)
_MOST_POINTS = 120


class _Plot(NamedTuple):
    box: Box
    rows: int
    levels: range

    def x_of(self, row: int) -> int:
        return self.box.x + self.box.w * row // self.rows

    def y_of(self, total: Points) -> int:
        low, high = self.levels[0], self.levels[-1]
        return self.box.bottom - self.box.h * (total - low) // (high - low)

    def points(self, totals: list[Points]) -> tuple[tuple[int, int], ...]:
        drawn = [*range(0, self.rows, parts_of(self.rows, _MOST_POINTS)), self.rows]
        return tuple((self.x_of(row), self.y_of(totals[row])) for row in drawn)


def _round_step(span: int, most: int) -> int:
    """Returns the first of 1, 2, 5, 10, 20… that cuts the span into few enough parts."""
    steps = (int(lead * 10**zeros) for zeros in count() for lead in (1, 2, 5))
    return next(step for step in steps if span <= step * most)


def _levels(series: list[list[Points]], most: int) -> range:
    low, high = min(0, *map(min, series)), max(WHOLE, *map(max, series))
    step = _round_step(parts_of(high - low, WHOLE), most) * WHOLE
    return range(low // step * step, parts_of(high, step) * step + 1, step)


def _spread(wanted: list[int], spacing: int, last: int) -> list[int]:
    """Moves rising positions apart, just enough that labels don't touch."""
    placed = list(wanted)
    for index in range(1, len(placed)):
        placed[index] = max(placed[index], placed[index - 1] + spacing)
    for index in reversed(range(len(placed))):
        placed[index] = min(placed[index], last)
        last = placed[index] - spacing
    return placed


def least_chart_height(page: Page, lines: int = MOST_IN_INK) -> int:
    """Returns the height that has room for the labels of the lines in ink."""
    return (min(lines, MOST_IN_INK) + 2) * line_height(max(page.body, page.least_figure))


def draw_chart(
    canvas: Canvas, area: Box, chart: ChartLines, first: int = 0, has_figures: bool = True
) -> None:
    """Inks the lines from `first` on. A page that lists the final figures already needs none here."""
    page, lines = canvas.page, chart.best_first
    inked = range(first, min(len(lines), first + MOST_IN_INK))
    names = tuple(line.name for line in lines)
    size = max(page.body, page.least_figure)
    levels = _levels([line.values for line in lines], max(2, min(7, area.h // (3 * page.small))))
    figure_width = max(width_of(line.figure, size, True) for line in lines) + page.gap if has_figures else 0
    name_width = min(area.w // 4, max(width_of(name, page.body, True) for name in names))
    labels, area = area.inset(0, page.gap).cut_right(figure_width + name_width)
    axis, area = area.cut_left(max(width_of(figure(level), page.small) for level in levels), page.gap)
    box = area.cut_top(page.gap)[1].cut_bottom(line_height(page.small))[1].cut_right(page.unit(15))[1]
    plot = _Plot(box, len(lines[0].values) - 1, levels)
    _draw_axes(canvas, plot, axis, labels, chart)
    height = box.bottom + page.gap
    if others := [line for index, line in enumerate(lines) if index not in inked]:
        grey = tuple((plot.points(line.values), (), page.hairline) for line in others)
        for strip in dashed_lines(labels.x, height, grey):
            canvas.stamp(*strip, page.theme.rule)

    from_the_top = sorted(inked, key=lambda index: -lines[index].values[-1])
    is_tight = any(width_of(name, page.small, True) > name_width for name in names)
    spacing = two_line_height(page) + page.gap // 2 if is_tight else line_height(size)
    spacing = min(spacing, box.h // len(inked))
    ends = [plot.y_of(lines[index].values[-1]) for index in from_the_top]
    short = fitted_names(page, names, name_width, spacing) if is_tight else names
    strokes: list[tuple[Polyline, tuple[int, ...], int]] = []
    for index, y in zip(from_the_top, _spread(ends, spacing, box.bottom - spacing // 3), strict=True):
        line = lines[index]
        points = plot.points(line.values)
        dashes = tuple(page.unit(length) for length in _DASHES[index - first])
        weight = page.heavy + page.hairline if line.is_heavy else page.line
        # A name has a sample of its line. Joined to the line, that would look like one more round.
        sample = (labels.x - page.unit(9), y), (labels.x - page.gap - weight // 2, y)
        pointer = (box.right + page.unit(1), points[-1][1]), (labels.x - page.unit(10.5), y)
        strokes += (points, dashes, weight), (sample, dashes, weight), (pointer, (), page.hairline)
        number, name = labels._replace(y=y, h=0).centred(h=spacing).cut_right(figure_width)
        if has_figures:
            canvas.figure(line.figure, number, size, bold=True)
        draw_name(canvas, short[index], name, page.body, line.is_heavy)
    for strip in dashed_lines(labels.x, height, tuple(strokes)):
        canvas.stamp(*strip)


def _draw_axes(canvas: Canvas, plot: _Plot, axis: Box, labels: Box, chart: ChartLines) -> None:
    page, box, muted = canvas.page, plot.box, canvas.theme.muted
    for level in plot.levels:
        canvas.fill((box.x, plot.y_of(level), box.w, page.hairline), page.theme.rule if level else None)
        canvas.figure(figure(level), axis._replace(y=plot.y_of(level), h=0), page.small, tone=muted)
    ticks = Box(box.x, box.bottom + page.gap // 2, box.w, line_height(page.small))
    every = _round_step(
        plot.rows,
        max(1, box.w // (width_of(str(max(chart.numbers.values(), default=0)), page.small) + page.margin)),
    )
    for step in range(every, plot.rows + 1, every):
        if step in chart.numbers:
            tick = ticks._replace(x=plot.x_of(step) - box.w // 2)
            canvas.text(str(chart.numbers[step]), tick, page.small, tone=muted, align="centre")
    corner = Box(labels.x - page.gap, ticks.y, labels.w + page.gap, ticks.h)
    if width_of(chart.unit, page.small) <= corner.w:
        canvas.text(chart.unit, corner, page.small, tone=muted, align="right")
