"""Changes between rounds: joining, leaving, returning, stakes and the order."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from inkscore.games.chouette.actions import read_stake
from inkscore.games.chouette.money import money
from inkscore.games.chouette.refusals import refusal
from inkscore.games.chouette.state import Account, Evening
from inkscore.games.chouette.words import place_in
from inkscore.games.errors import Refused
from inkscore.games.names import same_name
from inkscore.ink.canvas import Canvas
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens.base import Screen, State, opening
from inkscore.screens.chouette.amounts import Amount
from inkscore.screens.chouette.recording import Move, button_for, evening_in, move_button, recorded
from inkscore.screens.chouette.rows import Row, draw_rows
from inkscore.screens.known_players import known_players
from inkscore.screens.text_entry import TextEntry
from inkscore.screens.undo import undo_buttons
from inkscore.screens.widgets import Button, draw_header


@dataclass(frozen=True)
class Players(Screen):
    """Listed as they first joined, so that no row moves when someone leaves."""

    session_id: str
    first: int = 0

    def view(self, state: State, page: Page) -> Scene:
        canvas, evening = Canvas(page), evening_in(state, self.session_id)
        undo, redo = undo_buttons(state, self.session_id)
        area = draw_header(
            canvas,
            "Players",
            refusal(evening, Move("order")) and "Fixed until this round ends",
            [undo],
            [redo],
        )
        reorder = Reorder(evening.order, self._reordered)
        buttons = [
            button_for(evening, Move("order"), "reorder", "Reorder", opening(reorder)),
            button_for(evening, Move("join"), "add-player", "Add player", self._ask_name),
        ]
        rows = [self._row(evening, account) for account in evening.accounts.values()]
        draw_rows(canvas, area, rows, self.first, state.notice, buttons=buttons)
        return Scene("chouette-players", page.theme.paper, (canvas.done(),))

    def _row(self, evening: Evening, account: Account) -> Row:
        name, names = account.name, (account.name,)
        buttons: tuple[Button | None, ...]
        if name in evening.order:
            asking, leave = opening(self._stake_dialog("stake", name, account.stake)), Move("leave", names)
            stake = money(account.stake, evening.settings.currency)
            buttons = (
                button_for(evening, Move("stake", names), f"stake:{name}", stake, asking),
                move_button(self.session_id, leave, "Leave", refusal(evening, leave)),
            )
        else:
            join = Move("join", names)
            buttons = move_button(self.session_id, join, "Return", refusal(evening, join)), None
        return Row(name, place_in(evening.order, name), buttons=buttons)

    def _stake_dialog(self, verb: str, name: str, offered: int) -> Amount:
        def accept(state: State, typed: str) -> State:
            return recorded(state, self.session_id, Move(verb, (name,), amount=read_stake(typed, "")))

        return Amount(f"{name}’s stake", "What one point is worth.", accept, offered)

    def _ask_name(self, state: State) -> State:
        known = known_players(state.records, evening_in(state, self.session_id).order)
        return state.push(
            TextEntry("Who joins?", self._ask_stake, hint="They start at the back.", known=known)
        )

    def _ask_stake(self, state: State, name: str) -> State:
        evening = evening_in(state, self.session_id)
        accounts = [*evening.accounts.values()]
        like = next(
            (each for each in accounts if same_name(each.name, name)), accounts[-1]._replace(name=name)
        )
        if reason := refusal(evening, Move("join", (like.name,), amount=like.stake)):
            raise Refused(reason)
        return state.push(self._stake_dialog("join", like.name, like.stake))

    def _reordered(self, state: State, order: tuple[str, ...]) -> State:
        return recorded(state, self.session_id, Move("order", order))


@dataclass(frozen=True)
class Reorder(Screen):
    """Names are tapped from the box down. Those that are not tapped follow in their old order."""

    names: tuple[str, ...]
    accept: Callable[[State, tuple[str, ...]], State]
    picked: tuple[str, ...] = ()
    first: int = 0

    def view(self, state: State, page: Page) -> Scene:
        canvas = Canvas(page)
        order = (*self.picked, *[name for name in self.names if name not in self.picked])
        done = Button("done", "Done", partial(self._done, order) if order else None, "main", keys=("enter",))
        area = draw_header(canvas, "Order of play", buttons=[done])
        rows = []
        for name in self.names:
            pick = Button(
                f"pick:{name}", "Next" if self.picked else "First", self.setting(picked=(*self.picked, name))
            )
            placed = name in self.picked
            rows.append(Row(name, figure=place_in(order, name) * placed, buttons=(None if placed else pick,)))
        again = Button("again", "Start again", self.setting(picked=()) if self.picked else None)
        draw_rows(
            canvas, area, rows, self.first, state.notice, "Pick the box, the captain, then the crew.", [again]
        )
        return Scene("chouette-reorder", page.theme.paper, (canvas.done(),))

    def _done(self, order: tuple[str, ...], state: State) -> State:
        return self.accept(state.pop(), order)
