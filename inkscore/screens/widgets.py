"""Buttons, and the header and footer that screens share."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeVar

from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box, parts_of
from inkscore.ink.lettering import width_of
from inkscore.ink.page import Page
from inkscore.screens.base import Action, Request, State

T = TypeVar("T")


class Button(NamedTuple):
    id: str
    label: str
    action: Action | None  # None switches it off
    style: Literal["plain", "main", "chosen"] = "plain"
    icon: str = ""  # drawn in place of the label
    keys: tuple[str, ...] = ()
    why_not: str = ""
    guard: str = ""  # an unseen end to the label: once it changes, the loop ignores a second tap


def button_width(page: Page, button: Button) -> int:
    if button.icon:
        return page.button
    return max(page.button, width_of(button.label, page.body, button.style != "plain") + page.unit(6.6))


def draw_button(
    canvas: Canvas,
    button: Button,
    box: Box,
    pill: bool = True,
    size: int | None = None,
    target: Box | None = None,
) -> None:
    """`target` takes the tap, where a tight row leaves the outline smaller than a finger."""
    page, theme = canvas.page, canvas.theme
    radius = box.h // 2 if pill else page.radius
    tone = theme.ink if button.action else theme.faint
    if button.style == "chosen":
        canvas.slab(box, radius, tone)
        tone = theme.paper
    else:
        stroke = page.heavy + page.hairline if button.style == "main" and button.action else page.line
        canvas.frame(box, radius, stroke, tone if button.action else theme.rule)
    if button.icon:
        canvas.icon(button.icon, box, min(box.w, box.h, page.unit(12)) * 5 // 9, tone)
    else:
        inside = box.inset(page.gap // 2 if target else page.gap * 3 // 4, 0)
        canvas.text(
            button.label, inside, size or page.body, button.style != "plain", tone, "centre", page.small
        )
    canvas.control(
        button.id, button.label + button.guard, target or box, button.action, button.keys, button.why_not
    )


def draw_icon_button(canvas: Canvas, button: Button, box: Box) -> None:
    """An icon with no outline."""
    canvas.icon(button.icon, box, canvas.page.unit(6.4), None if button.action else canvas.theme.rule)
    canvas.control(button.id, button.label, box, button.action, button.keys, button.why_not)


def draw_buttons(canvas: Canvas, buttons: Sequence[Button], box: Box, pill: bool = True) -> None:
    """Side by side, filling the box. They are equally wide unless a label needs more."""
    page = canvas.page
    widths = [button_width(page, button) for button in buttons]
    room, x = box.w - page.gap * (len(buttons) - 1), box.x
    if max(widths) * len(buttons) <= room:
        widths = [1] * len(buttons)
    for button, width in zip(buttons, widths, strict=True):
        share = page.touch + (room - page.touch * len(buttons)) * width // sum(widths)
        draw_button(canvas, button, Box(x, box.y, share, box.h), pill)
        x += share + page.gap


BACK = Button("back", "Back", State.pop, icon="left", keys=("escape",))
QUIT = Button("quit", "Quit", lambda state: state.then(Request.QUIT))


def _header_and_rest(page: Page) -> tuple[Box, Box]:
    return page.area.cut_top(page.button + page.unit(2.6), page.gap)


def below_header(page: Page) -> Box:
    return _header_and_rest(page)[1]


def draw_header(
    canvas: Canvas,
    title: str,
    subtitle: str = "",
    buttons: Sequence[Button] = (),
    menu: Sequence[Button] = (),
    back: Button | None = BACK,
) -> Box:
    """Returns the page below it. The last buttons fold into the menu until the rest fit."""
    page = canvas.page
    bar, below = _header_and_rest(page)
    if back:
        box, bar = Box(bar.x - page.gap, bar.y, bar.w + page.gap, bar.h).cut_left(page.button)
        draw_icon_button(canvas, back, box)
    room = bar.w - min(page.unit(46), bar.w * 2 // 5) - page.button - page.gap
    shown = list(buttons)
    while sum(button_width(page, button) + page.gap for button in shown) > room:
        shown.pop()
    folded = (*buttons[len(shown) :], *menu)
    more = Button("more", "More", lambda state: open_menu(state, folded), icon="more")
    for button in reversed([*shown, more]):
        box, bar = bar.cut_right(button_width(page, button), page.gap)
        draw_button(canvas, button, box.centred(h=page.button))
    for button in folded:
        canvas.shortcut(button.keys, button.action)

    if subtitle:
        line, bar = bar.cut_bottom(bar.h * 3 // 8)
        while " · " in subtitle and width_of(subtitle, page.small) > line.w:
            subtitle = subtitle.rpartition(" · ")[0]
        canvas.text(subtitle, line, page.small, tone=canvas.theme.muted)
    canvas.text(title, bar, page.title, bold=True, least=page.body)
    return below


def open_menu(state: State, buttons: tuple[Button, ...], title: str = "") -> State:
    from inkscore.screens.menu import Menu

    return state.push(Menu(buttons, title))


def page_arrows(earlier: Action | None, later: Action | None) -> tuple[Button, Button]:
    """Swipes and page keys press these too."""
    return (
        Button("page:up", "Earlier", earlier, icon="up", keys=("page-up", "swipe-down")),
        Button("page:down", "Later", later, icon="down", keys=("page-down", "swipe-up")),
    )


def draw_footer(
    canvas: Canvas, box: Box, notice: str, hint: str = "", buttons: Sequence[Button] = ()
) -> None:
    """The notice or else the hint, with buttons to its right."""
    page = canvas.page
    for button in reversed(buttons):
        place, box = box.cut_right(button_width(page, button), page.gap)
        draw_button(canvas, button, place)
    size = page.body if width_of(notice or hint, page.body, True) <= box.w else page.small
    canvas.paragraph(notice or hint, box, size, bool(notice), None if notice else canvas.theme.muted)


def cut_footer(canvas: Canvas, area: Box) -> tuple[Box, Box]:
    """The footer's box, under a rule, and what is left above."""
    footer, above = area.cut_bottom(canvas.page.button, canvas.page.gap)
    canvas.rule_under(above, heavy=True)
    return footer, above.cut_bottom(canvas.page.heavy)[1]


class Paging(NamedTuple):
    """One page of a list that moves in jumps."""

    first: int
    boxes: list[Box]
    arrows: tuple[Button, ...]

    def of(self, items: Sequence[T]) -> list[tuple[T, Box]]:
        return list(zip(items[self.first : self.first + len(self.boxes)], self.boxes, strict=True))


def paging(count: int, first: int, slots: list[Box], move: Callable[[int], Action]) -> Paging:
    """Lays `count` items into the slots, from the page that holds `first`."""
    size = len(slots)
    first = max(0, min(first // size, parts_of(count, size) - 1)) * size
    if count <= size:
        return Paging(0, slots[:count], ())
    arrows = page_arrows(
        move(first - size) if first else None, move(first + size) if first + size < count else None
    )
    return Paging(first, slots[: count - first], arrows)


def turn_to(first: int) -> Action:
    """For `paging`, on a screen that keeps its place in a field called `first`."""
    return lambda state: state.swap(state.screen.changed(first=first))
