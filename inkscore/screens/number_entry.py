"""A dialog that asks for one number."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from inkscore.games.entry import Entry
from inkscore.games.errors import Refused
from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens.base import Action, Screen, State
from inkscore.screens.dialogs import CANCEL, draw_dialog
from inkscore.screens.widgets import Button, draw_button


def number_pad_height(page: Page) -> int:
    return 4 * (page.button + page.gap // 2) + 3 * page.gap


def draw_number_pad(
    canvas: Canvas, box: Box, shown: str, key: Callable[[State, str], State], extra: Button, done: Action
) -> None:
    """The figure and its keys. `key` gets a hardware key's name; `extra` is a sign or a point."""
    page = canvas.page
    field, box = box.cut_top(page.button + page.gap // 2, page.gap)
    canvas.rule_under(field, heavy=True)
    canvas.figure(shown, field.inset(page.margin, 0), page.figure, tone=page.theme.solid, crisp=True)

    def pressing(name: str) -> Action:
        return lambda state: key(state, name)

    keys = {digit: Button(f"key:{digit}", digit, pressing(digit)) for digit in "0123456789"}
    keys |= {"d": Button("key:delete", "Delete", pressing("backspace"), icon="delete"), "x": extra}
    cells = box.grid(5, 3, page.gap)
    for name, cell in zip("789d 456x 1230 ", cells, strict=True):
        if name in keys:
            draw_button(canvas, keys[name], cell, pill=False, size=page.title)
    draw_button(canvas, CANCEL, cells[4], pill=False)
    ok = Button("done", "OK", done, "main", keys=("enter",))
    draw_button(canvas, ok, cells[9].union(cells[14]), pill=False, size=page.large)


@dataclass(frozen=True)
class NumberEntry(Screen):
    """`accept` gets the state without this dialog, and may raise Refused to keep it open."""

    is_dialog = True

    title: str
    text: str
    accept: Callable[[State, int], State]
    entry: Entry = Entry()  # noqa: RUF009
    signed: bool = True

    def view(self, state: State, page: Page) -> Scene:
        canvas = Canvas(page)
        body = draw_dialog(canvas, self.title, state.notice or self.text, number_pad_height(page))
        sign = Button("key:sign", "±", partial(self._press, "sign") if self.signed else None)
        draw_number_pad(canvas, body, self.entry.shown, self.key, sign, self._done)
        return Scene("number", page.theme.paper, (canvas.done(),))

    def key(self, state: State, name: str) -> State:
        if name == "-" and self.signed:
            return self._press("sign", state)
        if name == "backspace":
            return self._press("delete", state)
        return self._press(name, state) if name in tuple("0123456789") else state

    def _press(self, key: str, state: State) -> State:
        return state.swap(self.changed(entry=self.entry.press(key)))

    def _done(self, state: State) -> State:
        if self.entry.value is None:
            raise Refused("Type a number first.")
        return self.accept(state.pop(), self.entry.value)
