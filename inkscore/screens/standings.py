"""A rivalry's tally and its finished games."""

import time
from dataclasses import dataclass
from functools import partial

from inkscore.games.endings import ranking
from inkscore.games.model import Game, Rivalry
from inkscore.games.names import counted, figure
from inkscore.games.records import Step
from inkscore.ink.canvas import Canvas, line_height
from inkscore.ink.geometry import Box, parts_of
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens import finishing, links
from inkscore.screens.base import Request, Screen, State
from inkscore.screens.undo import undo_buttons
from inkscore.screens.widgets import Button, cut_footer, draw_footer, draw_header, paging, turn_to

_MANY_GAMES = 500  # enough to keep a reader busy for longer than a refresh


def date_of(seconds: int) -> str:
    return time.strftime("%d %b %Y", time.localtime(seconds)).lstrip("0")


@dataclass(frozen=True)
class Standings(Screen):
    rivalry_id: str
    first: int = 0

    def view(self, state: State, page: Page) -> Scene:
        canvas, records = Canvas(page), state.records
        rivalry, count = records.rivalry(self.rivalry_id), records.finished_count(self.rivalry_id)
        undo, redo = undo_buttons(state, rivalry.id)
        statistics = Button(
            "statistics", "Statistics", self._statistics if count else None, why_not="Finish a game first."
        )
        menu = [redo, Button("export", "Export", partial(links.export, record_id=rivalry.id))]
        area = draw_header(
            canvas, "Standings", f"{rivalry.name} · {counted(count, 'game')}", [undo, statistics], menu
        )
        footer, area = cut_footer(canvas, _draw_tally(canvas, area, state, rivalry))

        height = line_height(page.body) + 2 * line_height(page.small) + page.gap * 3 // 2
        rows = paging(count, self.first, area.stack(height), turn_to)
        for game, box in zip(
            records.finished_games(rivalry.id, rows.first, len(rows.boxes)), rows.boxes, strict=True
        ):
            _draw_game(canvas, box, rivalry, game)
        hint = "Tap a game to correct it." if count else "No game is finished yet."
        draw_footer(canvas, footer, state.notice, hint, [redo] * bool(redo.action) + [*rows.arrows])
        return Scene("standings", page.theme.paper, (canvas.done(),), rows.first)

    def _statistics(self, state: State) -> State:
        from inkscore.screens.statistics import open_statistics

        count = state.records.finished_count(self.rivalry_id)
        if count < _MANY_GAMES:
            return open_statistics(state, self.rivalry_id)
        waiting = state.say(f"Adding up {counted(count, 'game')}…")
        return waiting.then(Request.DRAW, lambda state: open_statistics(state.say(""), self.rivalry_id))

    def travelled(self, state: State, step: Step) -> State:
        """The game beneath may be another one now."""
        return links.sheet(state, self.rivalry_id).push(self)


def _draw_tally(canvas: Canvas, area: Box, state: State, rivalry: Rivalry) -> Box:
    """Those who have left keep their place while they have a win. Returns the area below."""
    page, tally = canvas.page, state.records.tally(rivalry.id)
    players = [*rivalry.players, *(each for each in rivalry.former_players if tally.get(each.id))]
    players = sorted(players, key=lambda player: -tally.get(player.id, 0))[:20]
    down = parts_of(len(players), 10 if page.landscape else 5)
    across, height = parts_of(len(players), down), page.unit(24 if down == 1 else 17 if down == 2 else 13)
    block, rest = area.cut_top(down * height + page.gap)
    canvas.rule_under(block, heavy=True)
    most = tally.get(players[0].id, 0)
    for player, box in zip(players, block.cut_bottom(page.gap)[1].grid(across, down), strict=False):
        wins = tally.get(player.id, 0)
        name, number = box.inset(page.gap // 2, 0).cut_bottom(height * 2 // 5)
        leads = wins == most > 0
        drawn = canvas.figure(str(wins), number, height // 2, leads, align="centre")
        if leads and drawn.x - number.x >= height // 4:
            canvas.icon("diamond", number._replace(x=drawn.x - height // 4, w=height // 5), height // 5)
        canvas.text(
            player.name, name, page.large if down == 1 else page.body, True, align="centre", least=page.small
        )
    return rest


def _draw_game(canvas: Canvas, box: Box, rivalry: Rivalry, game: Game) -> None:
    page = canvas.page
    canvas.rule_under(box)
    arrow, inside = box.inset(0, page.gap * 3 // 4).cut_right(page.unit(6), page.gap)
    canvas.icon("right", arrow, page.unit(5), page.theme.muted)
    top, below = inside.cut_top(line_height(page.body))
    when = f"Game {game.number} · {date_of(game.finished or game.started)}"
    dated = canvas.text(when, top, page.small, tone=page.theme.muted, align="right")
    result = finishing.outcome(rivalry, game)
    canvas.text(result, top.cut_right(dated.w, page.gap)[1], page.body, bold=True)
    if game.note:
        note, below = below.cut_bottom(line_height(page.small))
        canvas.text(game.note, note, page.small, tone=page.theme.muted)
    # Best first, as a long line is cut short.
    names = rivalry.names_in(game)
    scores = ((names[each.seat], each.total) for each in ranking(game))
    canvas.paragraph(
        " · ".join(f"{name}\xa0{figure(total) or '–'}" for name, total in scores), below, page.small
    )
    canvas.control(f"game:{game.number}", f"{when}: {result}", box, partial(links.game_sheet, game=game))
