"""The rows that forms and editable lists are made of."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box
from inkscore.screens.base import Action
from inkscore.screens.widgets import (
    Button,
    cut_footer,
    draw_button,
    draw_buttons,
    draw_footer,
    draw_icon_button,
    paging,
    turn_to,
)

T = TypeVar("T")


class Field(NamedTuple):
    """A label beside either a value that opens an editor, or a choice of buttons."""

    label: str
    value: Button | tuple[Button, ...]


def choice(id: str, label: str, chosen: bool, action: Action) -> Button:
    return Button(id, label, action, "chosen" if chosen else "plain")


def field_height(canvas: Canvas) -> int:
    return canvas.page.button + canvas.page.gap * 3 // 2


def draw_field(canvas: Canvas, box: Box, field: Field) -> None:
    page = canvas.page
    canvas.rule_under(box)
    label, rest = box.cut_left(page.unit(28), page.gap)
    canvas.paragraph(field.label, label, page.body, tone=page.theme.muted)
    if isinstance(field.value, Button):
        arrow, rest = rest.cut_right(page.unit(6), page.gap)
        canvas.icon("right", arrow, page.unit(5))
        canvas.text(field.value.label, rest, page.unit(4.8), bold=True, least=page.body)
        canvas.control(field.value.id, field.value.label, box, field.value.action)
    else:
        draw_buttons(canvas, field.value, rest.centred(h=page.button), pill=False)


class ListEditor(NamedTuple):
    """Names that can be renamed, moved and removed. The actions take a position, counted from 0."""

    id: str
    names: Sequence[str]
    rename: Callable[[int], Action]
    swap_with_next: Callable[[int], Action]
    remove: Callable[[int], Action]
    add: Button


def draw_list_editor(
    canvas: Canvas, area: Box, editor: ListEditor, first: int, notice: str, hint: str
) -> None:
    page, count = canvas.page, len(editor.names)
    add, area = area.cut_bottom(page.list_row, page.gap)
    draw_button(canvas, editor.add, add, pill=False)
    canvas.rule_under(area.cut_top(page.heavy)[0], heavy=True)
    footer, area = cut_footer(canvas, area.cut_top(page.heavy)[1])
    height = max(page.touch, min(page.list_row, area.h // max(1, count)))
    rows = paging(count, first, area.stack(height), turn_to)
    for index, box in rows.of(range(count)):
        canvas.rule_under(box)
        name, id = editor.names[index], f"{editor.id}:{index + 1}"
        for tool in (
            Button(f"{id}:remove", f"Remove {name}", editor.remove(index), icon="cross"),
            Button(
                f"{id}:down",
                f"Move {name} down",
                editor.swap_with_next(index) if index + 1 < count else None,
                icon="down",
            ),
            Button(
                f"{id}:up", f"Move {name} up", editor.swap_with_next(index - 1) if index else None, icon="up"
            ),
        ):
            place, box = box.cut_right(page.list_row)
            draw_icon_button(canvas, tool, place)
        number, words = box.cut_left(page.unit(8), page.gap)
        canvas.text(str(index + 1), number, page.body, tone=page.theme.muted, align="centre")
        canvas.text(name, words, page.large, bold=True, least=page.body)
        canvas.control(id, name, box, editor.rename(index))
    draw_footer(canvas, footer, notice, hint, rows.arrows)


def swapped(items: tuple[T, ...], index: int) -> tuple[T, ...]:
    return (*items[:index], items[index + 1], items[index], *items[index + 2 :])
