"""What is pinned above the rounds: names, tallies and marks, and in a game with an ending the totals."""

from functools import lru_cache
from typing import NamedTuple

from inkscore.games.model import Rules, Score
from inkscore.games.names import figure
from inkscore.ink.canvas import Canvas, line_height
from inkscore.ink.geometry import Box
from inkscore.ink.lettering import width_of
from inkscore.ink.page import Page
from inkscore.ink.scene import Fragment
from inkscore.screens.sheet.editing import tap_total
from inkscore.screens.sheet.layout import has_bars


class Heading(NamedTuple):
    seat: int
    name: str
    wins: int
    leads: bool
    deals: bool
    out: bool
    total: Score  # only where it is shown


def name_size(page: Page, names: tuple[str, ...], width: int) -> int:
    """One size for all, the largest at which they fit."""
    sizes = page.large, page.body, page.small
    return next(
        (size for size in sizes if all(width_of(name, size, True) <= width for name in names)), page.small
    )


@lru_cache(maxsize=24)
def heading(page: Page, box: Box, rules: Rules, size: int, player: Heading) -> Fragment:
    canvas = Canvas(page)
    line, rest = box.inset(page.gap // 2, 0).cut_top(page.unit(8))
    tone = page.theme.muted if player.out else None
    name = canvas.text(player.name, line, size, True, tone, "centre")
    marks, rest = rest.cut_top(line_height(page.small))

    diamond = min(page.unit(4.8), size)
    beside_name = name.x - line.x >= diamond + page.gap // 2
    if player.leads:
        place = Box(name.x - diamond - page.gap // 2, line.y, diamond, line.h)
        canvas.icon(
            "diamond",
            place if beside_name else marks.cut_left(marks.h)[0],
            diamond if beside_name else marks.h,
        )
        canvas.describe("◆", place if beside_name else marks.cut_left(marks.h)[0])
    if player.deals:
        badge = marks.cut_right(marks.h)[0]
        canvas.slab(badge, marks.h // 2)
        canvas.text("D", badge, page.small, True, page.theme.paper, "centre")
    taken_left, taken_right = marks.h * (player.leads and not beside_name), marks.h * player.deals
    tally = f"{player.wins} won"
    if width_of(tally, page.small) > marks.w - 2 * max(taken_left, taken_right):
        marks = marks.cut_left(taken_left)[1].cut_right(taken_right)[1]
    if width_of(tally, page.small) <= marks.w:
        canvas.text(tally, marks, page.small, tone=page.theme.muted, align="centre")

    if rules.ending != "none":
        total, rest = rest.cut_top(page.unit(8.4))
        canvas.figure(figure(player.total), total, page.figure, bold=True, align="centre")
        canvas.control(
            f"total:{player.seat + 1}", figure(player.total), box, tap_total(player.seat), relabels=True
        )
    if has_bars(rules):
        _draw_progress(canvas, rest.cut_bottom(page.gap)[1].inset(page.gap // 2, 0), rules, player)
    return canvas.done()


def _draw_progress(canvas: Canvas, box: Box, rules: Rules, player: Heading) -> None:
    """Hatched on the way, solid for the last quarter, and inverted at the end."""
    page, total = canvas.page, player.total or 0
    if player.out:
        canvas.slab(box.cut_bottom(line_height(page.small))[0], page.line)
        label = "eliminated" if width_of("eliminated", page.small, True) < box.w else "out"
        canvas.text(
            label, box.cut_bottom(line_height(page.small))[0], page.small, True, page.theme.paper, "centre"
        )
        return
    left = f"{max(0, rules.goal - total)} left"
    if box.h > line_height(page.small):
        words, bar = box.cut_bottom(line_height(page.small))
        canvas.figure(
            left if width_of(left, page.small) <= words.w else left[:-5], words, page.small, align="centre"
        )
    else:
        room = max(width_of(left, page.small), width_of(f"{rules.goal} left", page.small))
        words, bar = box.cut_right(room, page.gap // 2)
        canvas.figure(left, words, page.small)
    bar = bar.centred(h=page.unit(2.4))
    canvas.frame(bar, 0, page.hairline)
    inside = bar.inset(page.hairline)
    filled = inside._replace(w=inside.w * min(max(total, 0), rules.goal) // rules.goal)
    if 4 * total >= 3 * rules.goal:
        canvas.fill(filled)
    elif filled.w:
        canvas.hatch(filled)
        canvas.fill(filled.cut_right(page.hairline)[0])
