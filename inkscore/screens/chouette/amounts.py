"""The dialogs that ask for money, and for the points that end a game."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from inkscore.games.chouette.actions import Side
from inkscore.games.chouette.money import MAX_POINTS, decimal, money
from inkscore.games.chouette.state import Evening, Matchup, settlement_limit
from inkscore.games.chouette.words import who_pays
from inkscore.games.errors import Refused
from inkscore.ink.canvas import Canvas
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens.base import Screen, State
from inkscore.screens.chouette.recording import Move, recorded
from inkscore.screens.chouette.rows import squeezed
from inkscore.screens.dialogs import draw_dialog
from inkscore.screens.number_entry import draw_number_pad, number_pad_height
from inkscore.screens.widgets import Button, draw_button

_DIGITS = tuple("0123456789")
_POINT = Button("key:point", ".", None)


@dataclass(frozen=True)
class Amount(Screen):
    """`accept` gets the state without this dialog, and what was typed. The first key replaces `offered`."""

    is_dialog = True

    title: str
    text: str
    accept: Callable[[State, str], State]
    offered: int | None = None
    typed: str | None = None

    @property
    def shown(self) -> str:
        return self.typed if self.typed is not None else decimal(self.offered) if self.offered else ""

    def view(self, state: State, page: Page) -> Scene:
        canvas = Canvas(page)
        body = draw_dialog(canvas, self.title, state.notice or self.text, number_pad_height(page))
        point = _POINT._replace(action=partial(self.key, name="."))
        draw_number_pad(canvas, body, self.shown, self.key, point, self.finish)
        return Scene("amount", page.theme.paper, (canvas.done(),))

    def key(self, state: State, name: str) -> State:
        typed = self.typed or ""
        if name == "backspace":
            return state.swap(self.changed(typed=self.shown[:-1]))
        if name in (".", ",") and "." not in typed:
            return state.swap(self.changed(typed=f"{typed or 0}."))
        if name not in _DIGITS:
            return state
        if typed[-3:-2] == "." or len(typed) >= 12:
            raise Refused("That is as many digits as an amount has.")
        return state.swap(self.changed(typed=typed + name))

    def finish(self, state: State) -> State:
        if not self.shown:
            raise Refused("Type an amount first.")
        return self.accept(state.pop(), self.shown)


@dataclass(frozen=True)
class Points(Screen):
    """A settlement offer, or with no proposer an entered figure. It asks who pays, so no sign is typed."""

    is_dialog = True

    session_id: str
    seen: Evening
    game: Matchup
    proposer: Side | None
    payer: Side = "box"
    typed: str = ""

    def view(self, state: State, page: Page) -> Scene:
        canvas = Canvas(page)
        asked = {"proposer": "offers", "payer": "pays"} if self.proposer else {"payer": "pays"}
        title = "Offer to settle" if self.proposer else "Enter the points"
        above = len(asked) * (page.button + page.gap) + page.small * 8 // 3 + page.gap // 2
        body = draw_dialog(canvas, title, "", above + number_pad_height(page))
        for field, verb in asked.items():
            line, body = body.cut_top(page.button, page.gap)
            for side, box in zip(("box", "player"), line.columns(2, page.gap), strict=True):
                name = self.seen.round.box if side == "box" else self.game.name
                label = squeezed(f"{name} {verb}", [name], page.body, box.w - page.margin, True)
                button = Button(f"{field}:{side}", label, self.setting(**{field: side}))
                draw_button(
                    canvas, button._replace(style="chosen") if getattr(self, field) == side else button, box
                )
        line, body = body.cut_top(page.small * 8 // 3, page.gap // 2)
        terms = squeezed(self._in_words(), (self.seen.round.box, self.game.name), page.small, line.w, True)
        canvas.paragraph(state.notice or terms, line, page.small, bold=True, align="centre")
        draw_number_pad(canvas, body, self.typed, self.key, _POINT, self.finish)
        return Scene("offer" if self.proposer else "enter", page.theme.paper, (canvas.done(),))

    def _opponent_wins(self) -> int:
        return int(self.typed) * (1 if self.payer == "box" else -1)

    def _in_words(self) -> str:
        if not self.typed:
            return (
                f"How many points? From 0 to {settlement_limit(self.game)}."
                if self.proposer
                else "How many points?"
            )
        points = self._opponent_wins()
        worth = money(points * self.game.price, self.seen.settings.currency)
        return (
            f"{who_pays(self.seen.round, self.game, points)} ({worth})" if points else "A push: nobody pays"
        )

    def key(self, state: State, name: str) -> State:
        if name == "backspace":
            return state.swap(self.changed(typed=self.typed[:-1]))
        if name not in _DIGITS:
            return state
        if int(self.typed + name) > MAX_POINTS:
            raise Refused("A figure has six digits at most.")
        return state.swap(self.changed(typed=str(int(self.typed + name))))

    def finish(self, state: State) -> State:
        if not self.typed:
            raise Refused("Type the points first.")
        points = -self._opponent_wins() if self.proposer == "player" else self._opponent_wins()
        move = Move("offer" if self.proposer else "enter", (self.game.name,), self.proposer, points)
        return recorded(state.pop(), self.session_id, move, self.seen)
