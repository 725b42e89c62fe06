"""How a game came out: its winner, ranking, tally and chart. After a tie it first asks who won."""

from dataclasses import dataclass
from functools import partial
from itertools import islice

from inkscore.games.commands.finishing import as_recorded
from inkscore.games.people import identity_of
from inkscore.games.records import Records, Step
from inkscore.games.sheet.endings import can_break_tie, front_runners
from inkscore.games.sheet.model import Game
from inkscore.games.sheet.totals import has_score
from inkscore.ink.canvas import Canvas, line_height, paragraph_height
from inkscore.ink.geometry import Box
from inkscore.ink.lettering import width_of
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens.sheet import finishing
from inkscore.screens.sheet.card_offer import noting_offer, offer_button
from inkscore.screens.sheet.editor import Editor
from inkscore.screens.sheet.ranking import Ranking
from inkscore.ui.chart import draw_chart, least_chart_height
from inkscore.ui.header import draw_header
from inkscore.ui.routes import ToChart, ToFinishedGame, ToNewRivalry, ToSettleUp, ToShare, ToSheet
from inkscore.ui.state import Screen, State, going
from inkscore.ui.undo import undo_buttons
from inkscore.ui.widgets import BACK, Button, draw_buttons, draw_footer, draw_section, section_height
from inkscore.views.board import Board
from inkscore.views.chart import ChartLines, totals_chart
from inkscore.views.highlights import highlight_line
from inkscore.views.results import (
    headline,
    occasion,
    outcome,
    ranks,
    results_line,
    scoreboard,
    side_won,
    who_won_question,
)
from inkscore.views.rules import game_title
from inkscore.wording import gettext
from inkscore.wording.formats import date_of

_MOST_EARLIER_GAMES = 12


@dataclass(frozen=True)
class Results(Screen):
    rivalry_id: str
    game_id: str
    token: str = ""  # of the step that ended the game, which the choice of a winner joins
    first: int = 0

    def view(self, state: State, page: Page) -> Scene:
        canvas, records = Canvas(page), state.records
        people, stored = records.people(), records.game(self.game_id)
        game, undecided = as_recorded(stored, state.now), stored.finished is None
        tied = front_runners(game) if undecided else ()
        actions, area = self._draw_header(canvas, state, stored).cut_bottom(page.list_row, page.gap)
        draw_buttons(canvas, self._actions(stored, tied), actions)
        if undecided:
            area = _draw_headline(canvas, area, who_won_question(people, game), results_line(game), False)
        else:
            line = highlight_line(records, game) or results_line(game)
            area = _draw_headline(canvas, area, headline(people, game), line, bool(game.winners))

        lines, tally = ranks(people, game), records.tally(self.rivalry_id)
        picks = {
            rank.seat: Button(
                f"winner:{rank.seat + 1}",
                side_won(people, game.sides[rank.seat]),
                partial(self._decide, (rank.seat,)),
                "main",
            )
            for rank in lines
            if rank.seat in tied
        }
        table = Ranking(lines, [tally.get(identity_of(people, side), 0) for side in game.sides], picks)
        offer = offer_button(state, stored)
        footer, above = area.cut_bottom(page.button, page.gap // 2)
        if state.notice or offer or table.least_height(page, area.w) > area.h:
            area = above
        arrows = table.draw(canvas, _draw_history(canvas, area, table, records, game), self.first)
        draw_footer(canvas, footer, state.notice, buttons=[*([offer] if offer else []), *arrows])
        return canvas.scene("results", (undecided, self.first))

    def _draw_header(self, canvas: Canvas, state: State, game: Game) -> Box:
        to_sheet = State.pop if game.finished is None else going(ToFinishedGame(self.rivalry_id, game.id))
        buttons = [
            undo_buttons(state, self.rivalry_id)[0],
            Button("sheet", gettext("Sheet"), to_sheet),
            Button("share", gettext("Share"), going(ToShare(self.rivalry_id, game.id))),
        ]
        menu = [Button("chart", gettext("Chart"), going(ToChart(game.id)))] if has_score(game.rows) else []
        menu.append(Button("export", gettext("Export"), partial(finishing.export, game=game)))
        back = BACK if game.finished is None else BACK._replace(action=_leave)
        return draw_header(
            canvas,
            state.records.rivalry(self.rivalry_id).name,
            occasion(game, canvas.page.area.w >= canvas.page.mm(110)),
            buttons,
            menu,
            back,
        )

    def _actions(self, game: Game, tied: tuple[int, ...]) -> tuple[Button, ...]:
        if game.finished is None:
            other = partial(finishing.choose_winner, game=game, token=self.token)
            further = Button(
                "further-round", gettext("One more round"), partial(finishing.play_further_round, game=game)
            )
            return (
                *([further] if can_break_tie(game) else []),
                Button("winner:shared", gettext("Shared win"), partial(self._decide, tied)),
                Button("winner:other", gettext("Other result"), other),
            )
        settling = (
            [Button("settle-up", gettext("Settle up"), going(ToSettleUp(game.id)))]
            if game.rules.currency
            else []
        )
        return (
            *settling,
            Button("new-game", gettext("Another game"), lambda state: state.home().then(ToNewRivalry())),
            Button("again", gettext("Play again"), going(ToSheet(self.rivalry_id)), "main", keys=("enter",)),
        )

    def _decide(self, seats: tuple[int, ...], state: State) -> State:
        game = state.records.game(self.game_id)
        return finishing.record(state, game, tuple(game.sides[seat].id for seat in seats), self.token)

    def ready(self, state: State) -> State:
        return noting_offer(state, state.records.game(self.game_id))

    def travelled(self, state: State, step: Step) -> State:
        return state.then(ToSheet(self.rivalry_id), lambda state: state.screen.travelled(state, step))

    def board(self, state: State) -> Board:
        records = state.records
        return scoreboard(records.people(), records.rivalry(self.rivalry_id).name, records.game(self.game_id))


def _leave(state: State) -> State:
    """Goes back, but past the next game's sheet, which nobody has asked for yet."""
    beneath = state.pop().screen
    return state.home() if isinstance(beneath, Editor) and beneath.game_id is None else state.pop()


def _draw_headline(canvas: Canvas, area: Box, words: str, line: str, has_winner: bool) -> Box:
    """Draws the result in large type over one line about it, and returns the area below."""
    page = canvas.page
    size = page.unit(8 if page.landscape else 12)
    top, area = area.cut_top(max(size * 8 // 5, 2 * line_height(page.body)))
    if has_winner:
        mark, top = top.cut_left(size * 3 // 4, page.gap)
        canvas.icon("diamond", mark, mark.w)
    if width_of(words, page.large, True) <= top.w:
        canvas.text(words, top, size, bold=True, least=page.large)
    else:
        canvas.paragraph(words, top, page.body, bold=True)
    height = min(2 * line_height(page.body), paragraph_height(line, area.w, page.body))
    under, area = area.cut_top(height, page.gap if page.landscape else page.margin)
    canvas.paragraph(line, under, page.body, tone=page.theme.muted)
    return area


def _draw_history(canvas: Canvas, area: Box, table: Ranking, records: Records, game: Game) -> Box:
    """Fills what the ranking can spare with the chart, or else with the earlier games. Returns the rest."""
    page = canvas.page
    chart = _chart_of(records, game)
    earlier = [] if chart else _earlier_games(records, game)
    if not chart and not earlier:
        return area
    least = section_height(page) + (
        least_chart_height(page, len(chart.best_first)) if chart else page.list_row
    )
    most = area.h if chart else section_height(page) + len(earlier) * page.list_row
    if page.landscape:
        story, rest = area.cut_right(area.w * 9 // 20, page.margin)
        if table.picks or table.least_height(page, rest.w) > rest.h or story.h < least:
            return area
    else:
        height = min(
            max(table.easy_height(page, area.w), area.h - most - page.gap), area.h - least - page.gap
        )
        if height < table.least_height(page, area.w):
            return area
        rest, story = area.cut_top(height, page.gap)
    if chart:
        draw_chart(canvas, draw_section(canvas, story, gettext("How it went")), chart, has_figures=False)
        return rest
    boxes = draw_section(canvas, story, gettext("Earlier games")).stack(page.list_row)
    for other, box in zip(map(records.game, earlier[: len(boxes)]), boxes, strict=False):
        canvas.rule_under(box)
        when = f"{game_title(other)} · {date_of(other.finished or 0)}"
        used = canvas.text(when, box, page.small, tone=page.theme.muted, align="right")
        box = box.cut_right(used.w, page.gap)[1]
        canvas.text(outcome(records.people(), other), box, page.body, least=page.small)
    return rest


def _chart_of(records: Records, game: Game) -> ChartLines | None:
    """Returns the chart, or None for a single row and for rows of buying in and cashing out."""
    chart = totals_chart(records.people(), game)
    has_course = len(game.rows) > 1 and not (game.rules.rows and game.rules.currency)
    return chart if chart.best_first and has_course else None


def _earlier_games(records: Records, game: Game) -> list[str]:
    summaries = islice(records.summaries(game.rivalry_id, game.number), _MOST_EARLIER_GAMES)
    return [summary.game_id for summary in summaries if records.has(summary.game_id)]
