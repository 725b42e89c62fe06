"""An evening's own screen: the opening until everyone has accepted, and then the round in play."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Literal

from inkscore.games.chouette.evening import Evening
from inkscore.games.chouette.replay import position_of
from inkscore.games.chouette.settings import highlights
from inkscore.games.clubs import current_evening
from inkscore.games.nights import is_closed, is_past, table_number, tables_of
from inkscore.games.records import OPEN_TABLE, Records
from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box
from inkscore.ink.page import Page
from inkscore.ink.scene import Fragment, Scene
from inkscore.screens.chouette.round_view import round_fragments
from inkscore.ui.header import draw_header
from inkscore.ui.routes import ToPhones
from inkscore.ui.state import Action, Screen, State, going, showing
from inkscore.ui.undo import redo_button, undo_button
from inkscore.ui.widgets import Button, draw_button, draw_footer
from inkscore.views.board import Board
from inkscore.views.chouette.evening import TOO_FEW, scoreboard
from inkscore.views.chouette.nights import evening_marks
from inkscore.wording import Words, gettext, phrase

_EVENING, _CLUB = phrase("This evening"), phrase("The club")
_MENU = {
    "players": phrase("Players"),
    "history": phrase("History"),
    "scoreboard": phrase("Scoreboard"),
    "rules": phrase("House rules"),
    "export": phrase("Export"),
    "other-copy": phrase("Other copy"),
    "close-evening": phrase("Close evening"),
    "settle-up": phrase("Settle up"),
    "next-evening": phrase("Next evening"),
    "another-table": phrase("Another table"),
    "rename": phrase("Rename"),
    "delete": phrase("Delete this evening"),
}
_OF_THE_CLUB = ("settle-up", "next-evening", "another-table", "rename")
_IN_OPENING = ("other-copy", "close-evening", "rules", "rename", "delete")


@dataclass(frozen=True)
class EveningPage(Screen):
    evening_id: str
    first: int = 0
    paged_in: int = 0  # the round in which `first` was chosen; the next one starts at its captain again

    def view(self, state: State, page: Page) -> Scene:
        records = state.records
        evening = current_evening(records, self.evening_id)
        position, begun = position_of(evening), evening.opening.stage == "done"
        number = position.rounds_played + 1
        stage = gettext("Round {number}", number=number) if begun else gettext("Getting ready")
        code, request = _news_from_phones(state, evening.id)
        marks = evening_marks(records, evening)
        closed = is_closed(records, evening)
        details = (
            []
            if closed
            else [stage, code and gettext("code {code}", code=code), *highlights(position.settings)]
        )
        subtitle = " · ".join(filter(None, [*marks, *details]))
        steps = records.steps
        can_undo_redo = steps.next_undo(evening.id) is not None, steps.next_redo(evening.id) is not None
        links = _menu_of(records, evening, closed)
        header, area = _header(
            page, evening.id, evening.name, subtitle, begun, links, None if closed else can_undo_redo
        )
        if closed:
            from inkscore.screens.chouette.closed import closed_fragment

            history = [_link(evening.id, "history", gettext("History"))] if begun else []
            body = closed_fragment(state, page, area, evening, self.first, history)
            return Scene("chouette-closed", page.theme.paper, (header, body))
        if not begun:
            from inkscore.screens.chouette.opening_view import opening_fragment

            body = opening_fragment(state, page, area, evening, self.first)
            return Scene(f"chouette-{evening.opening.stage}", page.theme.paper, (header, body))
        if not position.round.games:
            return Scene("chouette", page.theme.paper, (header, self._too_few(state, page, area)))

        def turn(first: int) -> Action:
            return showing(replace(self, first=first, paged_in=number))

        first = self.first if self.paged_in == number else 0
        fragments = round_fragments(
            state, page, area, evening.id, position, request, first, turn, self._opening_round
        )
        return Scene("chouette", page.theme.paper, (header, *fragments), chapter=number)

    def _opening_round(self, number: int) -> Action:
        def open_round(state: State) -> State:
            from inkscore.screens.chouette.history import RoundPage

            return state.push(RoundPage(self.evening_id, number))

        return open_round

    def _too_few(self, state: State, page: Page, area: Box) -> Fragment:
        canvas = Canvas(page)
        draw_footer(canvas, area.cut_bottom(page.list_row)[0], state.notice)
        text, buttons = area.centred(page.unit(100), 3 * page.button).cut_top(2 * page.button)
        canvas.paragraph(TOO_FEW, text, page.large, align="centre")
        for name, box in zip(("players", "settle-up"), buttons.columns(2, page.gap), strict=True):
            draw_button(canvas, _link(self.evening_id, name, _MENU[name]), box)
        return canvas.done()

    def board(self, state: State) -> Board:
        evening = current_evening(state.records, self.evening_id)
        return scoreboard(evening, position_of(evening))


def _menu_of(records: Records, evening: Evening, closed: bool) -> tuple[tuple[str, Words], ...]:
    """Lists the ids and labels of the menu, which starts with the night's next table."""
    past, begun = is_past(records, evening), evening.opening.stage == "done"
    offered = {
        "other-copy": bool(records.copies(evening.id)),
        "close-evening": past and not closed,
        "history": not closed,
        "players": not closed,
        "another-table": not past,
    }
    tables = tables_of(records, evening)
    following = table_number(tables, evening) % len(tables) + 1
    return (
        *([(f"to-table:{following}", gettext("Table {number}", number=following))] if tables[1:] else []),
        *(item for item in _MENU.items() if offered.get(item[0], True) and (begun or item[0] in _IN_OPENING)),
    )


def _news_from_phones(state: State, evening_id: str) -> tuple[str, tuple[str, Button] | None]:
    """Returns the table's code and any waiting request. The phones' code is imported only when needed."""
    if not state.records.setting(OPEN_TABLE):
        return "", None
    from inkscore.screens.chouette.news import table_news

    return table_news(state, evening_id)


def _follow(evening_id: str, name: str, state: State) -> State:
    from inkscore.screens.chouette.destinations import follow

    return follow(state, evening_id, name)


def _link(evening_id: str, name: str, label: Words) -> Button:
    style: Literal["destroys", "plain"] = "destroys" if name == "delete" else "plain"
    group = _CLUB if name in _OF_THE_CLUB else _EVENING
    return Button(name, label, partial(_follow, evening_id, name), style, group=group)


@lru_cache(maxsize=2)
def _header(
    page: Page,
    evening_id: str,
    title: str,
    subtitle: str,
    begun: bool,
    links: tuple[tuple[str, Words], ...],
    can_undo_redo: tuple[bool, bool] | None,
) -> tuple[Fragment, Box]:
    """Draws the header. `can_undo_redo` is None for a closed evening, which offers neither."""
    canvas = Canvas(page)
    buttons = [_link(evening_id, "scores", gettext("Scores"))] if begun else []
    buttons.append(Button("table", gettext("Phones"), going(ToPhones(evening_id)), group=_EVENING))
    menu = [_link(evening_id, name, label) for name, label in links]
    if can_undo_redo:
        buttons.insert(0, undo_button(evening_id, can_undo_redo[0]))
        menu.insert(0, redo_button(evening_id, can_undo_redo[1])._replace(group=_EVENING))
    area = draw_header(canvas, title, subtitle, buttons, menu)
    return canvas.done(), area
