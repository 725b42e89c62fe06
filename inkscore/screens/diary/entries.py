"""Draws one game of a day: in full, as a ranking, or in brief, on two lines."""

from inkscore.ink.canvas import Canvas, line_height
from inkscore.ink.geometry import Box
from inkscore.ink.lettering import width_of
from inkscore.ui.rows import two_line_row_height
from inkscore.ui.widgets import draw_section, section_height
from inkscore.views.diary import DiaryEntry
from inkscore.wording import ngettext


def draw_in_full(canvas: Canvas, box: Box, entry: DiaryEntry, height: int) -> None:
    page = canvas.page
    is_won = any(score.won for score in entry.scores)
    hidden = len(entry.scores) - (box.h - section_height(page)) // height
    more = ngettext("{count} more", "{count} more", hidden) if hidden > 0 else ""
    aside = " · ".join(filter(None, (entry.remark or ("" if is_won else entry.result), more)))
    area = draw_section(canvas, box, entry.title, aside)
    size = max(page.body, page.usual_size(min(height * 2 // 5, box.w // 14)))
    for score, line in zip(entry.scores, area.stack(height), strict=False):
        canvas.rule_under(line)
        mark, line = line.cut_left(size * 3 // 4, page.gap)
        if score.won:
            canvas.icon("diamond", mark, mark.w)
        used = canvas.figure(score.figure, line, max(size, page.least_figure), score.won)
        canvas.text(score.name, line.cut_right(used.w, page.gap)[1], size, score.won, least=page.small)


def draw_in_brief(canvas: Canvas, box: Box, entry: DiaryEntry) -> None:
    page = canvas.page
    canvas.rule_under(box)
    size = page.large if box.h >= two_line_row_height(page) * 4 // 3 else page.body
    top, under = box.centred(h=line_height(size) + line_height(page.small)).cut_top(line_height(size))
    used = canvas.text(entry.result, top.cut_right(top.w * 3 // 5)[0], size, align="right", least=page.small)
    canvas.text(entry.title, top.cut_right(used.w, page.margin)[1], size, bold=True, least=page.small)
    canvas.text(whole_items(entry.line, page.small, under.w), under, page.small, tone=page.theme.muted)


def whole_items(line: str, size: int, width: int) -> str:
    """Drops whole items from the end of the line, because part of a figure would be a wrong figure."""
    items = line.split(" · ")
    while items[1:] and width_of(line, size) > width:
        items.pop()
        line = " · ".join([*items, "…"])
    return line
