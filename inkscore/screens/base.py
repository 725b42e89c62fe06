"""The app's state, and what every screen is."""

from collections.abc import Callable
from enum import Enum
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from inkscore.games.records import Change, Records, Setting, Step
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene

if TYPE_CHECKING:
    from pathlib import Path

    from inkscore.screens.doctor.screen import Checkup
    from inkscore.screens.scoreboard import Board
    from inkscore.screens.table.screen import Host


class Services(NamedTuple):
    """What screens may use of the world outside. Each is made when it is first called for."""

    files: "Callable[[], Path]"  # where exports go and imports come from
    doctor: "Callable[[], Checkup]"
    table: "Callable[[], Host]"


class Request(Enum):
    DRAW = "draw"  # show the state now, ahead of the effects that follow
    FLASH = "flash"  # the user asked for a clean page
    QUIT = "quit"
    QUIT_UNSAVED = "quit unsaved"


class Travel(NamedTuple):
    """Undo, or redo."""

    scope: str
    forward: bool = False


Action = Callable[["State"], "State"]
"""May raise Refused, which changes nothing and becomes the notice."""

Effect = Change | Setting | Travel | Request | Action


class State(NamedTuple):
    records: Records
    services: Services
    stack: tuple["Screen", ...]  # the last is in view
    now: int = 0  # seconds since 1970
    notice: str = ""  # a line for the user, which the screen shows until the next action
    effects: tuple[Effect, ...] = ()

    @property
    def screen(self) -> "Screen":
        return self.stack[-1]

    def push(self, screen: "Screen") -> "State":
        beneath = self.screen.settle(self).screen if screen.is_dialog else self.screen.covered()
        return self._replace(stack=(*self.stack[:-1], beneath, screen))

    def pop(self) -> "State":
        return self._replace(stack=self.stack[:-1] or self.stack)

    def swap(self, screen: "Screen", *effects: Effect) -> "State":
        records, services, stack, now, notice, earlier = self
        return State(records, services, (*stack[:-1], screen), now, notice, earlier + effects)

    def home(self, *screens: "Screen") -> "State":
        """The first screen, with these on top."""
        return self._replace(stack=(self.stack[0], *screens))

    def say(self, notice: str) -> "State":
        return self._replace(notice=notice)

    def then(self, *effects: Effect) -> "State":
        """The loop carries these out in order. An action among them sees the records as changed so far."""
        return self._replace(effects=self.effects + effects)


class Screen:
    """A screen's fields are all the state that it has beside the records, and are never assigned to.

    Screens are frozen dataclasses, but for the first: importing `dataclasses` would delay it by a tenth.
    """

    is_dialog: ClassVar[bool] = False  # drawn over the screen beneath it

    def view(self, state: State, page: Page) -> Scene:
        raise NotImplementedError

    def changed(self, **fields: Any) -> Self:
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), **fields)
        return copy

    def setting(self, **fields: Any) -> Action:
        """The action that changes these fields of this screen."""
        return lambda state: state.swap(state.screen.changed(**fields))

    @property
    def typing(self) -> bool:
        """While true, the notice stays, nothing flashes, and two idle seconds call `settle`."""
        return False

    def covered(self) -> "Screen":
        """What is kept of this screen under another, where the records may change without it."""
        return self

    def ready(self, state: State) -> State:
        """Called on the screen in view once an action and all its effects are done."""
        return state

    def settle(self, state: State) -> State:
        return state

    def key(self, state: State, name: str) -> State:
        """A hardware key that no control has claimed."""
        return state

    def tapped(self, state: State, x: int, y: int) -> State:
        """A tap that landed on no control."""
        return state

    def travelled(self, state: State, step: Step) -> State:
        """Called after an undo or a redo, to bring what changed into view."""
        return state

    def board(self, state: State) -> "Board | None":
        """The standings for the sleep view and a second panel, while this screen is anywhere in the stack."""
        return None


def opening(screen: Screen) -> Action:
    return lambda state: state.push(screen)


def scene_of(state: State, page: Page) -> Scene:
    scene = state.screen.view(state, page)
    if not state.screen.is_dialog:
        return scene
    beneath = state._replace(notice="")
    while beneath.screen.is_dialog:
        beneath = beneath.pop()
    return scene._replace(backdrop=beneath.screen.view(beneath, page).fragments)


def board_of(state: State) -> "Board | None":
    return next(filter(None, (screen.board(state) for screen in reversed(state.stack))), None)
