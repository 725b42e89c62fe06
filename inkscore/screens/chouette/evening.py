"""A session's own screen: the opening until everyone has accepted, and then the round in play."""

from dataclasses import dataclass
from functools import lru_cache, partial

from inkscore.games.chouette.money import signed_money
from inkscore.games.chouette.replay import evening_of
from inkscore.games.chouette.settings import highlights
from inkscore.games.chouette.state import standings
from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box
from inkscore.ink.page import Page
from inkscore.ink.scene import Fragment, Scene
from inkscore.screens import links
from inkscore.screens.base import Action, Screen, State
from inkscore.screens.chouette.round_view import round_fragments
from inkscore.screens.scoreboard import Board, Standing
from inkscore.screens.undo import redo_button, undo_button
from inkscore.screens.widgets import Button, draw_button, draw_footer, draw_header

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
class Chouette(Screen):
    session_id: str
    first: int = 0
    paged_in: int = 0  # the round in which `first` was chosen; the next one starts at its captain again

    def view(self, state: State, page: Page) -> Scene:
        records = state.records
        session = records.session(self.session_id)
        evening, begun = evening_of(session), session.opening.stage == "done"
        number = evening.rounds_played + 1
        stage = f"Round {number}" if begun else "Getting ready"
        code, request = _news_from_phones(state, session.id)
        subtitle = " · ".join(filter(None, [stage, code and f"code {code}", *highlights(evening.settings)]))
        travels = records.next_undo(session.id) is not None, records.next_redo(session.id) is not None
        header, area = _header(page, session.id, session.name, subtitle, begun, bool(code), *travels)
        if not begun:
            from inkscore.screens.chouette.opening_view import opening_fragment

            body = opening_fragment(state, page, area, session, self.first)
            return Scene(f"chouette-{session.opening.stage}", page.theme.paper, (header, body))
        if not evening.round.games:
            return Scene("chouette", page.theme.paper, (header, self._too_few(state, page, area)))

        def turn(first: int) -> Action:
            return self.setting(first=first, paged_in=number)

        first = self.first if self.paged_in == number else 0
        fragments = round_fragments(state, page, area, session.id, evening, request, first, turn)
        return Scene("chouette", page.theme.paper, (header, *fragments), chapter=number)

    def _too_few(self, state: State, page: Page, area: Box) -> Fragment:
        canvas = Canvas(page)
        draw_footer(canvas, area.cut_bottom(page.list_row)[0], state.notice)
        text, buttons = area.centred(page.unit(100), 3 * page.button).cut_top(2 * page.button)
        canvas.paragraph("A round needs three players.", text, page.large, align="centre")
        for name, box in zip(("players", "settle-up"), buttons.columns(2, page.gap), strict=True):
            draw_button(canvas, _link(self.session_id, name, _MENU[name]), box)
        return canvas.done()

    def board(self, state: State) -> Board:
        session = state.records.session(self.session_id)
        evening = evening_of(session)
        # Those who have left are shown only while there is room for them.
        accounts = standings(evening)
        shown = accounts if len(accounts) <= 12 else [each for each in accounts if each.name in evening.order]
        lines = [
            Standing(
                each.name,
                signed_money(each.cents, evening.settings.currency),
                0 < each.cents == accounts[0].cents,
            )
            for each in shown
        ]
        return Board(session.name, f"Round {evening.rounds_played + 1}", tuple(lines))


def _news_from_phones(state: State, session_id: str) -> tuple[str, tuple[str, Button] | None]:
    """The table's code and a request that waits. Nothing of the phones is imported until a table is open."""
    if not state.records.setting("table"):
        return "", None
    from inkscore.screens.table.news import question, table_code

    return table_code(state, session_id), question(state, session_id)


def _follow(session_id: str, name: str, state: State) -> State:
    from inkscore.screens.chouette.destinations import screen_for

    return state.push(screen_for(state, session_id, name))


def _link(session_id: str, name: str, label: str) -> Button:
    return Button(name, label, partial(_follow, session_id, name))


@lru_cache(maxsize=2)
def _header(
    page: Page,
    session_id: str,
    title: str,
    subtitle: str,
    begun: bool,
    has_table: bool,
    can_undo: bool,
    can_redo: bool,
) -> tuple[Fragment, Box]:
    canvas = Canvas(page)
    table = Button(
        "table", "Table" if begun or has_table else "Open table", partial(links.table, record_id=session_id)
    )
    buttons = [undo_button(session_id, can_undo), *[_link(session_id, "scores", "Scores")] * begun, table]
    menu = [_link(session_id, name, label) for name, label in _MENU.items() if begun or name in _IN_OPENING]
    area = draw_header(canvas, title, subtitle, buttons, [redo_button(session_id, can_redo), *menu])
    return canvas.done(), area
