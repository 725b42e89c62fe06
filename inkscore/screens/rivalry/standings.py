"""A rivalry's tally and its finished games."""

from dataclasses import dataclass
from functools import partial

from inkscore.games.records import Step
from inkscore.games.sheet.model import Game
from inkscore.ink.canvas import Canvas, line_height, paragraph_height
from inkscore.ink.geometry import Box, parts_of
from inkscore.ink.lettering import width_of
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens.rivalry.merging import ask_which_rivalry
from inkscore.screens.rivalry.spares import ask_about_spare, spare_games
from inkscore.screens.rivalry.statistics import open_statistics
from inkscore.ui.header import draw_header
from inkscore.ui.name_labels import draw_name, fitted_names, two_line_height
from inkscore.ui.routes import (
    ToExport,
    ToFinishedGame,
    ToGameDetails,
    ToPerson,
    ToSeasonSums,
    ToShare,
    ToSheet,
)
from inkscore.ui.state import Action, Screen, State, going, opening
from inkscore.ui.undo import undo_buttons
from inkscore.ui.widgets import Button, cut_footer, draw_footer, draw_section, draw_word, paging, turn_to
from inkscore.views.co_operative import wins_and_losses
from inkscore.views.standings import GameLine, TallyLine, game_line, tally_lines
from inkscore.wording import gettext, ngettext

_MOST_IN_TALLY = 18


@dataclass(frozen=True)
class Standings(Screen):
    rivalry_id: str
    first: int = 0

    def view(self, state: State, page: Page) -> Scene:
        canvas, records = Canvas(page), state.records
        rivalry, count = records.rivalry(self.rivalry_id), records.finished_count(self.rivalry_id)
        undo, redo = undo_buttons(state, rivalry.id)
        to_statistics = partial(open_statistics, rivalry_id=rivalry.id) if count else None
        buttons = [
            undo,
            Button(
                "statistics", gettext("Statistics"), to_statistics, why_not=gettext("Finish a game first.")
            ),
        ]
        if rivalry.rules.currency:
            buttons.insert(1, Button("season", gettext("Season"), going(ToSeasonSums(rivalry.id))))
        share = Button("share", gettext("Share"), going(ToShare(rivalry.id, is_all=True)))
        menu = [redo, share, Button("export", gettext("Export"), going(ToExport(rivalry.id)))]
        if records.shelf_length() > 1:
            menu.append(Button("merge", gettext("Merge"), partial(ask_which_rivalry, rivalry)))
        played = ngettext("{count} game", "{count} games", count)
        area = draw_header(canvas, gettext("Standings"), f"{rivalry.name} · {played}", buttons, menu)
        tally = tally_lines(records, rivalry)
        record = wins_and_losses(records, rivalry.id).in_words if len(rivalry.sides) == 1 else ""
        area = _draw_tally(
            canvas, draw_section(canvas, area, gettext("Games won"), record), tally, to_statistics
        )
        spares = spare_games(records, rivalry)
        if spares or count:
            area = draw_section(canvas, area, gettext("Games"))
        footer, area = cut_footer(canvas, area)

        height = line_height(page.body) + 2 * line_height(page.small) + page.gap * 3 // 2
        rows = paging(len(spares) + count, self.first, area.rows(max(1, area.h // height)), turn_to)
        games = spares[rows.first : rows.first + len(rows.boxes)]
        games += records.finished_games(
            rivalry.id, max(0, rows.first - len(spares)), len(rows.boxes) - len(games)
        )
        for place, (game, box) in enumerate(zip(games, rows.boxes, strict=False), rows.first + 1):
            line = game_line(records.people(), game, len(records.copies(game.id)))
            if place <= len(spares):
                id, action = f"aside:{place}", partial(ask_about_spare, game)
            else:
                id, action = f"game:{game.number}", partial(_open_game, game)
            _draw_game(canvas, box, line)
            canvas.control(id, f"{line.when}: {line.result}", box, action)
        hint = rows.place or (
            gettext("Tap a game to correct it.") if games else gettext("No game is finished yet.")
        )
        draw_footer(canvas, footer, state.notice, hint, [redo, *rows.arrows] if redo.action else rows.arrows)
        return canvas.scene("standings", rows.first)

    def travelled(self, state: State, step: Step) -> State:
        """Reopens the sheet beneath, as an undo or a redo may have changed which game is in play."""
        return state.then(ToSheet(self.rivalry_id), opening(self))


def _draw_game(canvas: Canvas, box: Box, line: GameLine) -> None:
    page, muted = canvas.page, canvas.theme.muted
    canvas.rule_under(box)
    arrow, inside = box.inset(0, page.gap * 3 // 4).cut_right(page.unit(6), page.gap)
    canvas.icon("right", arrow, page.unit(5), muted)
    height = line_height(page.body) + paragraph_height(line.totals, inside.w, page.small)
    height += line_height(page.small) if line.remark else 0
    top, below = inside.centred(h=min(inside.h, height)).cut_top(line_height(page.body))
    dated = canvas.text(line.when, top, page.small, tone=muted, align="right")
    canvas.text(line.result, top.cut_right(dated.w, page.gap)[1], page.body, bold=True, least=page.small)
    if line.remark:
        remark, below = below.cut_bottom(line_height(page.small))
        canvas.text(line.remark, remark, page.small, tone=muted)
    canvas.paragraph(line.totals, below, page.small)


def _open_game(game: Game, state: State) -> State:
    """Opens a finished game, at its details if it has a differing copy to compare."""
    has_copies = state.records.copies(game.id)
    state = state.then(ToFinishedGame(game.rivalry_id, game.id))
    return state.then(ToGameDetails(game.id)) if has_copies else state


def _draw_tally(canvas: Canvas, area: Box, lines: list[TallyLine], to_everyone: Action | None) -> Box:
    """Draws the wins and returns the area below. If not all fit, the last place leads to the rest."""
    page, most = canvas.page, lines[0].wins
    widest = max(width_of(line.name, page.small, True) for line in lines[:_MOST_IN_TALLY]) + page.gap
    per_row = max(3, min(area.w // widest, 8 if page.landscape else 6))
    places = min(len(lines), per_row * (2 if page.landscape else 3))
    down = parts_of(places, per_row)
    across, size = parts_of(places, down), page.usual_size(page.unit({1: 12, 2: 8.5, 3: 7}[down]))
    name_size = page.large if down == 1 else page.body
    name_height = two_line_height(page) if widest > area.w // across else line_height(name_size)
    block, rest = area.cut_top(down * (size * 6 // 5 + name_height + page.gap))
    boxes = [box.cut_bottom(page.gap)[1] for box in block.grid(across, down)]
    if len(lines) > places:
        others = Button(
            "everyone", ngettext("{count} more", "{count} more", len(lines) - places + 1), to_everyone
        )
        draw_word(canvas, others, boxes.pop().inset(page.gap // 2, 0).centred(h=page.button))
    names = tuple(line.name for line in lines[: len(boxes)])
    labels = fitted_names(page, names, boxes[0].w - page.gap, name_height)
    for place, (line, label, box) in enumerate(zip(lines, labels, boxes, strict=False), 1):
        name, number = box.inset(page.gap // 2, 0).cut_bottom(name_height)
        leads = line.wins == most > 0
        drawn = canvas.figure(str(line.wins), number, size, leads, align="centre")
        if leads and drawn.x - box.x >= size // 2:
            canvas.icon("diamond", number._replace(x=drawn.x - size // 2, w=size * 2 // 5), size * 2 // 5)
        draw_name(canvas, label, name, name_size, bold=True, align="centre")
        if line.person_id:
            canvas.control(f"person:{place}", line.name, box, going(ToPerson(line.person_id)))
    return rest
