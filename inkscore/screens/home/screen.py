"""The first screen: every rivalry with its running totals or its tally, and every chouette evening."""

from functools import partial

from inkscore.clock import UTC_OFFSET
from inkscore.games.chouette.evening import Evening
from inkscore.games.records import LIST_SCOPE, PEN_USED, Records
from inkscore.games.sheet.model import Rivalry
from inkscore.ink.canvas import Canvas, line_height
from inkscore.ink.geometry import Box
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.ui import routes
from inkscore.ui.header import draw_header, open_menu
from inkscore.ui.state import Action, Screen, State, going, showing
from inkscore.ui.undo import undo_buttons
from inkscore.ui.widgets import (
    QUIT,
    Button,
    cut_list,
    draw_button,
    draw_footer,
    draw_icon_button,
    draw_word,
    grouped,
    paging,
)
from inkscore.views.shelf import ShelfEntry, shelf_entry
from inkscore.wording import gettext, phrase
from inkscore.wording.language import Language

_NEW_GAME = Button("new", phrase("New game"), going(routes.ToNewRivalry()))


class Home(Screen):
    def __init__(self, first: int = 0) -> None:
        self.first = first

    def view(self, state: State, page: Page) -> Scene:
        canvas, count = Canvas(page), state.records.shelf_length()
        # Works however wrongly touches are placed, which is when the doctor is needed.
        canvas.shortcut(("hold",), going(routes.ToDoctor()))
        if not count:
            # Someone with saved games does not wait for the cards to be imported.
            from inkscore.screens.home.games import draw_first_run

            draw_first_run(canvas, state, [*grouped(gettext("Your games"), _NEW_GAME), *_menu(state)])
            return canvas.scene("rivalries")

        undo, redo = undo_buttons(state, LIST_SCOPE)
        area = draw_header(canvas, "inkscore", buttons=[undo, QUIT], menu=_menu(state), back=None)
        actions, area = area.cut_bottom(page.list_row, page.gap)
        _draw_actions(canvas, actions)
        footer, area = cut_list(canvas, area)

        slots = area.rows(area.h // (_entry_height(page) + 2 * page.gap))
        rows = paging(count, self.first, slots, lambda first: showing(Home(first)))
        # An entry that turns out to be damaged leaves the page one short.
        entries = zip(state.records.shelf_page(rows.first, len(rows.boxes)), rows.boxes, strict=False)
        for position, (entry, box) in enumerate(entries, rows.first + 1):
            _draw_entry(canvas, box, position, entry, state.records.derived(_worded, entry, page.language))
        for box in slots[len(rows.boxes) :]:
            canvas.rule_under(box)
        draw_footer(
            canvas, footer, state.notice, rows.place, [*([redo] if redo.action else []), *rows.arrows]
        )
        return canvas.scene("rivalries", rows.first)


def _worded(records: Records, entry: Rivalry | Evening, _language: Language) -> ShelfEntry:
    return shelf_entry(records, entry)


def _menu(state: State) -> list[Button]:
    _, redo = undo_buttons(state, LIST_SCOPE)
    reader = [
        Button("language", gettext("Language"), _open_languages),
        Button("doctor", gettext("Test this device"), going(routes.ToDoctor())),
    ]
    if state.records.setting(UTC_OFFSET) is not None:
        reader.append(Button("local-time", gettext("Set the time"), going(routes.ToLocalTime())))
    if state.records.setting(PEN_USED):
        reader.append(Button("handwriting", gettext("Your handwriting"), _open_pen_lesson))
    files = Button("files", gettext("Backup and import"), going(routes.ToFiles()))
    return [*grouped(gettext("Your games"), files, redo), *grouped(gettext("This reader"), *reader)]


def _open_languages(state: State) -> State:
    from inkscore.screens.home.languages import open_languages

    return open_languages(state)


def _open_pen_lesson(state: State) -> State:
    from inkscore.screens.home.pen_lesson import PenLesson

    return state.push(PenLesson())


def _draw_actions(canvas: Canvas, box: Box) -> None:
    new, box = box.cut_right(box.w * 2 // 5, canvas.page.gap)
    draw_button(canvas, _NEW_GAME._replace(style="main"), new)
    diary = Button("diary", gettext("Diary"), going(routes.ToDiary()))
    people = Button("people", gettext("People"), going(routes.ToPeople()))
    search = Button("search", gettext("Search"), going(routes.ToSearch()))
    for button, place in zip((diary, people, search), box.columns(3, canvas.page.gap), strict=True):
        draw_word(canvas, button, place, "left")


def _entry_height(page: Page) -> int:
    return line_height(page.title) + line_height(page.small) + line_height(page.body)


def entering(entry: Rivalry | Evening) -> Action:
    """Returns the action that opens an entry. It will move to the top, so Back leads to the first page."""

    def enter(state: State) -> State:
        # This is no part of the first frame, so it is not imported for it.
        from inkscore.ui.pen_hint import with_pen_hint

        state = state._replace(stack=(Home(),))
        if isinstance(entry, Evening):
            return state.then(routes.ToEvening(entry.id))
        return state.then(routes.ToSheet(entry.id), with_pen_hint)

    return enter


def _options(entry: Rivalry | Evening) -> tuple[Button, ...]:
    export = Button("export", phrase("Export"), going(routes.ToExport(entry.id)))
    if isinstance(entry, Evening):
        return export, Button("delete", phrase("Delete"), going(routes.ToDeleteEvening(entry.id)), "destroys")
    return (
        Button("players", phrase("Players"), going(routes.ToPlayers(entry.id))),
        Button("rules", phrase("Rules"), going(routes.ToRules(entry.id))),
        Button("rename", phrase("Rename"), going(routes.ToRename(entry.id))),
        export,
        Button("delete", phrase("Delete"), partial(_ask_to_delete, entry), "destroys"),
    )


def _draw_entry(canvas: Canvas, box: Box, position: int, entry: Rivalry | Evening, words: ShelfEntry) -> None:
    page, muted = canvas.page, canvas.theme.muted
    canvas.rule_under(box)
    more, box = box.cut_right(page.list_row)
    options = Button(
        f"options:{position}",
        gettext("Options for {name}", name=entry.name),
        lambda state: open_menu(state, _options(entry), entry.name),
        icon="more",
    )
    draw_icon_button(canvas, options, more)
    canvas.control(f"rivalry:{position}", entry.name, box, entering(entry))
    title, rest = box.centred(h=_entry_height(page)).cut_top(line_height(page.title))
    dated = canvas.text(words.last_played, title, page.small, tone=muted, align="right")
    canvas.text(entry.name, title.cut_right(dated.w, page.gap)[1], page.title, bold=True, least=page.body)
    line, rest = rest.cut_top(line_height(page.small))
    canvas.text(words.about, line, page.small, tone=muted)
    canvas.text(words.figures, rest, page.body, least=page.small)


def _ask_to_delete(entry: Rivalry, state: State) -> State:
    # These are no part of the first frame, so they are not imported for it.
    from inkscore.games.commands.shelf import delete_entry
    from inkscore.ui.dialogs import confirming

    def delete(state: State) -> State:
        return state.say(phrase("Deleted {name}", name=entry.name)).then(delete_entry(entry))

    text = phrase("Everything that was played in it goes too.")
    return confirming(phrase("Delete {name}?", name=entry.name), text, phrase("Delete"), delete)(state)
