"""The list of people."""

from dataclasses import dataclass
from functools import partial

from inkscore.games.careers import career_of, everyone
from inkscore.games.records import PEOPLE_SCOPE
from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import parts_of
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens.people.person import open_person, person_named
from inkscore.ui.header import draw_header
from inkscore.ui.name_labels import fitted_names
from inkscore.ui.rows import draw_two_lines
from inkscore.ui.state import Screen, State, opening
from inkscore.ui.text_entry import TextEntry
from inkscore.ui.undo import undo_buttons
from inkscore.ui.waiting import reading_outcomes
from inkscore.ui.widgets import Button, cut_list, draw_footer, paging, ruled_lines, turn_to
from inkscore.views.careers import career_in_words
from inkscore.views.people import known_people, labels_of
from inkscore.wording import gettext, phrase


@dataclass(frozen=True)
class PeopleList(Screen):
    first: int = 0

    def view(self, state: State, page: Page) -> Scene:
        canvas, people = Canvas(page), everyone(state.records)
        undo, redo = undo_buttons(state, PEOPLE_SCOPE)
        footer, area = cut_list(
            canvas, draw_header(canvas, gettext("People"), gettext("Over every rivalry"), [undo], [redo])
        )
        height = page.list_row + page.gap
        across = max(1, min(parts_of(len(people), area.h // height), max(2, area.w // page.unit(46))))
        slots = [
            box for column in area.columns(across, page.margin) for box in ruled_lines(canvas, column, height)
        ]
        shown = paging(len(people), self.first, slots, turn_to)
        listed, labels = shown.of(people), labels_of(state.records.people())
        names = fitted_names(page, tuple(labels[person.id] for person, _ in listed), slots[0].w, 0)
        for index, (person, box) in enumerate(listed):
            _, played, won = career_of(state.records, person)
            draw_two_lines(canvas, box, names[index], career_in_words(played, won))
            canvas.control(
                f"person:{shown.first + index + 1}",
                labels[person.id],
                box,
                partial(open_person, person_id=person.id),
            )
        buttons = [Button("search", gettext("Search"), _search), *shown.arrows] if shown.arrows else []
        hint = gettext("Tap a name for their record.") if people else gettext("Nobody has played yet.")
        draw_footer(canvas, footer, state.notice, shown.place or hint, buttons)
        return canvas.scene("people", shown.first)


def open_everyone(state: State) -> State:
    return reading_outcomes(state, opening(PeopleList()))


def _search(state: State) -> State:
    def accept(state: State, name: str) -> State:
        return open_person(state, person_named(state, name).id)

    return state.push(TextEntry(phrase("Find someone"), accept, known=known_people(state.records)))
