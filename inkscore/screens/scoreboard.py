"""Names and totals, large enough to read across a table. A sleeping panel keeps showing this."""

from dataclasses import dataclass
from typing import NamedTuple

from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box, parts_of
from inkscore.ink.lettering import size_to_fit, width_of
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens.base import Screen, State, board_of
from inkscore.screens.widgets import draw_header


class Standing(NamedTuple):
    name: str
    figure: str
    leads: bool = False
    out: bool = False


class Board(NamedTuple):
    title: str
    subtitle: str
    standings: tuple[Standing, ...]


@dataclass(frozen=True)
class Scoreboard(Screen):
    def view(self, state: State, page: Page) -> Scene:
        canvas = Canvas(page)
        board = board_of(state) or Board("Scoreboard", "", ())
        _draw_standings(canvas, board.standings, draw_header(canvas, board.title, board.subtitle))
        return Scene("scoreboard", page.theme.paper, (canvas.done(),))


def board_scene(board: Board | None, page: Page, remark: str = "") -> Scene:
    """The scoreboard with no controls, for a sleeping reader or a second panel."""
    canvas = Canvas(page)
    if board is None:
        name, line = page.area.centred(h=page.unit(40)).rows(2)
        canvas.text("inkscore", name, page.unit(16), bold=True, align="centre")
        canvas.text(remark, line, page.large, tone=page.theme.muted, align="centre")
    else:
        top, area = page.area.cut_top(page.unit(12), page.gap)
        aside = " · ".join(filter(None, (board.subtitle, remark)))
        used = canvas.text(
            aside, top.cut_right(top.w * 3 // 5)[0], page.body, align="right", least=page.small
        )
        title = top.cut_right(used.w, page.margin)[1]
        canvas.text(board.title, title, page.unit(8), bold=True, least=page.body)
        _draw_standings(canvas, board.standings, area)
    return Scene("asleep", page.theme.paper, (canvas.done(),))


def _draw_standings(canvas: Canvas, standings: tuple[Standing, ...], area: Box) -> None:
    page = canvas.page
    canvas.rule_under(area.cut_top(page.heavy)[0], heavy=True)
    if not standings:
        return
    across = parts_of(len(standings), 6 if page.landscape else 14)
    down = max(3, parts_of(len(standings), across))
    boxes = [box for column in area.columns(across, 2 * page.margin) for box in column.rows(down)]
    widest = max((each.figure for each in standings), key=len)
    size = size_to_fit(
        widest.rjust(3, "0"), min(boxes[0].h * 4 // 5, page.mm(32)), True, boxes[0].w * 9 // 20
    )
    mark = size * 9 // 20
    for standing, box in zip(standings, boxes, strict=False):
        canvas.rule_under(box)
        number, box = box.cut_right(width_of(widest.rjust(3, "0"), size, True) + page.gap, page.gap)
        canvas.figure(standing.figure, number, size, bold=True)
        badge, box = box.cut_left(mark, page.gap)
        if standing.leads:
            canvas.icon("diamond", badge, mark)
        name = canvas.text(
            standing.name, box, size * 5 // 8, not standing.out, least=max(page.body, size // 3)
        )
        if standing.out:
            canvas.fill(name.inset(-page.gap // 2, 0).centred(h=page.heavy))
