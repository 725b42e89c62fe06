"""A dialog that asks for one number."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from inkscore.games.entry import Entry
from inkscore.games.errors import Refused
from inkscore.ink.canvas import Canvas
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens.base import Screen, State
from inkscore.screens.dialogs import CANCEL, draw_dialog
from inkscore.screens.widgets import Button, draw_button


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
        key = page.button + page.gap // 2
        body = draw_dialog(canvas, self.title, state.notice or self.text, 4 * key + 3 * page.gap)
        field, keys = body.cut_top(key, page.gap)
        canvas.rule_under(field, heavy=True)
        inside = field.inset(page.margin, 0)
        canvas.figure(self.entry.shown, inside, page.figure, tone=page.theme.solid, crisp=True)

        cells = keys.grid(5, 3, page.gap)
        for name, box in zip("789d.456-.1230.", cells, strict=True):
            if name == "d":
                button = Button("key:delete", "Delete", partial(self._press, "delete"), icon="delete")
            elif name == "-":
                button = Button("key:sign", "±", partial(self._press, "sign") if self.signed else None)
            elif name.isdigit():
                button = Button(f"key:{name}", name, partial(self._press, name))
            else:
                continue
            draw_button(canvas, button, box, pill=False, size=page.title)
        draw_button(canvas, CANCEL, cells[4], pill=False)
        done = Button("done", "OK", self._done, "main", keys=("enter",))
        draw_button(canvas, done, cells[9].union(cells[14]), pill=False, size=page.large)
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
