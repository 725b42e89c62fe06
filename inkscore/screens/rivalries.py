"""The first screen: every rivalry with its tally, and every chouette evening."""

from functools import partial

from inkscore.games.chouette.session import Session
from inkscore.games.endings import rules_in_words
from inkscore.games.model import Rivalry
from inkscore.games.names import counted
from inkscore.games.records import LIST_SCOPE, Change
from inkscore.ink.canvas import Canvas, line_height
from inkscore.ink.geometry import Box
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens import links
from inkscore.screens.base import Screen, State
from inkscore.screens.chouette import listing
from inkscore.screens.undo import undo_buttons
from inkscore.screens.widgets import (
    QUIT,
    Button,
    cut_footer,
    draw_buttons,
    draw_footer,
    draw_header,
    draw_icon_button,
    open_menu,
    paging,
    turn_to,
)

_WELCOME = (
    "A rivalry is one game, played again and again by the same people. Start one, and keep score as on paper."
)


class Rivalries(Screen):
    first: int = 0

    def view(self, state: State, page: Page) -> Scene:
        canvas, shelf = Canvas(page), state.records.shelf()
        undo, redo = undo_buttons(state, LIST_SCOPE)
        menu = (
            redo,
            Button("files", "Backup and import", links.files),
            Button("doctor", "Test this device", links.doctor),
        )
        area = draw_header(canvas, "inkscore", buttons=[undo, QUIT], menu=menu, back=None)
        # Works however wrongly touches are placed, which is when the doctor is needed.
        canvas.shortcut(("hold",), links.doctor)
        canvas.rule_under(area.cut_top(page.heavy)[0], heavy=True)
        actions, area = area.cut_bottom(page.list_row, page.gap)
        new = (
            Button("new-chouette", "New chouette", listing.new_session),
            Button("new", "New rivalry", links.new_rivalry, "main"),
        )
        draw_buttons(canvas, new, actions, pill=False)
        footer, area = cut_footer(canvas, area.cut_top(page.heavy)[1])

        height = line_height(page.title) + line_height(page.small) + line_height(page.body) + 2 * page.gap
        rows = paging(len(shelf), self.first, area.rows(area.h // height), turn_to)
        for position, (entry, box) in enumerate(rows.of(shelf), rows.first + 1):
            _draw_entry(canvas, box, position, entry, state)
        if not shelf:
            words = area.centred(min(area.w - page.margin, page.unit(105)))
            canvas.paragraph(_WELCOME, words, page.large, tone=page.theme.muted, align="centre")
        draw_footer(canvas, footer, state.notice, buttons=[redo] * bool(redo.action) + [*rows.arrows])
        return Scene("rivalries", page.theme.paper, (canvas.done(),), rows.first)


def _draw_entry(canvas: Canvas, box: Box, position: int, entry: Rivalry | Session, state: State) -> None:
    page = canvas.page
    options = (
        Button("export", "Export", partial(links.export, record_id=entry.id)),
        Button("delete", "Delete", partial(_ask_to_delete, entry)),
    )
    if isinstance(entry, Rivalry):
        tally = state.records.tally(entry.id)
        ranked = sorted(entry.players, key=lambda player: -tally.get(player.id, 0))
        subtitle = (
            f"{counted(state.records.finished_count(entry.id), 'game')} · {rules_in_words(entry.rules)}"
        )
        detail = " · ".join(f"{player.name}\xa0{tally.get(player.id, 0)}" for player in ranked)
        enter, menu = partial(links.sheet, rivalry_id=entry.id), (*links.set_up(entry.id), *options)
    else:
        subtitle, detail = listing.summary(entry)
        enter, menu = partial(listing.open_session, session_id=entry.id), options

    canvas.rule_under(box)
    more, box = box.cut_right(page.list_row)
    options_button = Button(
        f"options:{position}",
        f"Options for {entry.name}",
        partial(open_menu, buttons=menu, title=entry.name),
        icon="more",
    )
    draw_icon_button(canvas, options_button, more)
    canvas.control(
        f"rivalry:{position}", entry.name, box, lambda state: enter(state._replace(stack=(Rivalries(),)))
    )
    height = line_height(page.title) + line_height(page.small) + line_height(page.body)
    title, rest = box.centred(h=height).cut_top(line_height(page.title))
    canvas.text(entry.name, title, page.title, bold=True, least=page.body)
    line, rest = rest.cut_top(line_height(page.small))
    canvas.text(subtitle, line, page.small, tone=page.theme.muted)
    canvas.text(detail, rest, page.body, least=page.small)


def _ask_to_delete(entry: Rivalry | Session, state: State) -> State:
    from inkscore.screens.dialogs import confirming

    def delete(state: State) -> State:
        change = Change(LIST_SCOPE, f"deleting {entry.name}", remove=(entry,))
        return state.say(f"Deleted {entry.name}").then(change)

    return confirming(
        f"Delete {entry.name}?", "Everything that was played in it goes too.", "Delete", delete
    )(state)
