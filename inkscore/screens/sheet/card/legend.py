"""Names a cell's figures in the sheet's corner, where they are too many to tell apart."""

from functools import lru_cache

from inkscore.games.cards.words import worded
from inkscore.games.sheet.model import Rules
from inkscore.games.sheet.scorecard import card_of
from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box
from inkscore.ink.lettering import width_of
from inkscore.ink.page import Page
from inkscore.ink.scene import Fragment
from inkscore.screens.sheet.cell_plans import round_plan

_MOST_WITHOUT_NAMES = 2  # such as a bid over its tricks


@lru_cache(maxsize=2)
def legend(page: Page, rules: Rules, corner: Box) -> Fragment:
    """Sets the names out as the figures stand, or in a narrow corner one under another in their order."""
    canvas, plan = Canvas(page), round_plan(rules)
    labels = {question.id: worded(question.label) for question in card_of(rules).asks}
    names = [labels[id] for id, _ in plan.slots]
    if len(names) <= _MOST_WITHOUT_NAMES:
        return canvas.done()
    size, box = page.small * 3 // 4, corner.cut_right(page.line)[1].inset(0, page.line)
    columns = [names[at : at + plan.lanes] for at in range(0, len(names), plan.lanes)]
    widths = [max(width_of(name, size) for name in column) + page.gap for column in columns]
    if sum(widths) - page.gap > box.w:
        columns, widths = [names], [box.w]
    step = min(page.small * 9 // 8, box.h // len(columns[0]))
    if step < page.small * 5 // 8:
        return canvas.done()  # They would be too small to read.
    box = box.cut_bottom(step * len(columns[0]))[0]
    for column, width in zip(columns, widths, strict=True):
        place, box = box.cut_left(min(width, box.w))
        for name, line in zip(column, place.stack(step), strict=False):
            canvas.text(name, line, min(size, step), tone=page.theme.muted)
    return canvas.done()
