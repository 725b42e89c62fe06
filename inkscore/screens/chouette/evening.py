"""An evening's own screen: the opening until everyone has accepted, and then the round in play."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial

from inkscore.games.chouette.replay import position_of
from inkscore.games.chouette.settings import highlights
from inkscore.games.clubs import current_evening
from inkscore.games.records import OPEN_TABLE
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

_MENU = {
    "history": "History",
    "players": "Players",
    "settle-up": "Settle up",
    "rules": "House rules",
    "scoreboard": "Scoreboard",
    "export": "Export",
    "next-evening": "Next evening",
    "rename": "Rename",
    "delete": "Delete",
}
_IN_OPENING = ("rules", "rename", "delete")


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
        stage = f"Round {number}" if begun else "Getting ready"
        code, request = _news_from_phones(state, evening.id)
        subtitle = " · ".join(filter(None, [stage, code and f"code {code}", *highlights(position.settings)]))
        travels = records.next_undo(evening.id) is not None, records.next_redo(evening.id) is not None
        has_copy = bool(records.copies(evening.id))
        header, area = _header(page, evening.id, evening.name, subtitle, begun, has_copy, *travels)
        if not begun:
            from inkscore.screens.chouette.opening_view import opening_fragment

            body = opening_fragment(state, page, area, evening, self.first)
            return Scene(f"chouette-{evening.opening.stage}", page.theme.paper, (header, body))
        if not position.round.games:
            return Scene("chouette", page.theme.paper, (header, self._too_few(state, page, area)))

        def turn(first: int) -> Action:
            return showing(replace(self, first=first, paged_in=number))

        first = self.first if self.paged_in == number else 0
        fragments = round_fragments(state, page, area, evening.id, position, request, first, turn)
        return Scene("chouette", page.theme.paper, (header, *fragments), chapter=number)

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


def _news_from_phones(state: State, evening_id: str) -> tuple[str, tuple[str, Button] | None]:
    """The table's code and a request that waits. Nothing of the phones is imported until a table is open."""
    if not state.records.setting(OPEN_TABLE):
        return "", None
    from inkscore.screens.chouette.news import question, table_code

    return table_code(state, evening_id), question(state, evening_id)


def _follow(evening_id: str, name: str, state: State) -> State:
    from inkscore.screens.chouette.destinations import follow

    return follow(state, evening_id, name)


def _link(evening_id: str, name: str, label: str) -> Button:
    return Button(name, label, partial(_follow, evening_id, name))


@lru_cache(maxsize=2)
def _header(
    page: Page,
    evening_id: str,
    title: str,
    subtitle: str,
    begun: bool,
    has_copy: bool,
    can_undo: bool,
    can_redo: bool,
) -> tuple[Fragment, Box]:
    canvas = Canvas(page)
    table = Button("table", "Phones", going(ToPhones(evening_id)))
    scores = [_link(evening_id, "scores", "Scores")] if begun else []
    buttons = [undo_button(evening_id, can_undo), *scores, table]
    menu = [_link(evening_id, name, label) for name, label in _MENU.items() if begun or name in _IN_OPENING]
    if has_copy:
        menu.insert(0, _link(evening_id, "other-copy", "Other copy"))
    area = draw_header(canvas, title, subtitle, buttons, [redo_button(evening_id, can_redo), *menu])
    return canvas.done(), area
