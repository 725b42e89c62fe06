"""The app's state, and what every screen is."""

from collections.abc import Callable, Hashable, Mapping
from enum import Enum
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Protocol

from inkscore.games.records import Change, Place, Records, Setting, Step
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.ui.overlay import overlaid
from inkscore.ui.routes import Route
from inkscore.wording import Words
from inkscore.wording.language import speaking

if TYPE_CHECKING:
    from pathlib import Path

    from inkscore.exchange.backup.reading import Backup
    from inkscore.games.open_table import OpenTable
    from inkscore.ui.checkup import Checkup
    from inkscore.ui.writing_box import WritingBox
    from inkscore.views.board import Board


class Host(Protocol):
    """Serves the open table. It follows the saved one, so closing or freeing a seat is only a setting."""

    def open(self, state: "State", record_id: str) -> "State": ...

    def trouble(self, table: "OpenTable") -> Words:
        """Says why phones cannot reach the table now, or nothing."""


class Offer(NamedTuple):
    """A result for phones to download. Its functions are called on the server's threads."""

    title: Words
    text: Callable[[], str]
    files: Mapping[str, tuple[Words, Callable[[], bytes]]]  # a label and the content, by the file's name


class Downloads(Protocol):
    link: str  # empty while there is none
    trouble: Words  # why there is none

    def offer(self, offer: Offer, is_wanted: Callable[["State"], bool]) -> None:
        """Serves it, in place of any other, for as long as it is wanted."""


class Services(NamedTuple):
    """What screens may use of the world outside. Each is made when it is first called for."""

    files: "Callable[[], Path]"  # where exports go and imports come from
    doctor: "Callable[[], Checkup]"
    table: Callable[[], Host]
    is_connecting: Callable[[], bool]  # whether the reader is bringing up its Wi-Fi for a table
    downloads: Callable[[], Downloads]
    read_save: "Callable[[Path, int], Backup]"  # another device's, to import
    follow: Callable[["State", Route], "State"]  # the loop calls it for a route among the effects
    # Set where the user is at a browser, and so sends and gets files without seeing their folder.
    download: "Callable[[Path], None] | None" = None
    has_pen: bool = False
    locale: Callable[[], str] = lambda: ""  # the language of the reader's own software


class Request(Enum):
    DRAW = "draw"  # show the state now, ahead of the effects that follow
    FLASH = "flash"  # the user asked for a clean page
    QUIT = "quit"
    QUIT_UNSAVED = "quit unsaved"


class Travel(NamedTuple):
    """Undo, or redo."""

    scope: str
    forward: bool = False
    is_confirmed: bool = False  # The player has agreed that later work goes too.


Action = Callable[["State"], "State"]
"""May raise Refused, which changes nothing and becomes the notice."""

Effect = Change | Setting | Travel | Request | Route | Action


class State(NamedTuple):
    records: Records
    services: Services
    stack: tuple["Screen", ...]  # the last is in view
    now: int = 0  # seconds since 1970
    notice: Words = ""  # a line for the user, which the screen shows until the next action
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
        """Goes back to the first screen, and puts these on top."""
        return self._replace(stack=(self.stack[0], *screens))

    def say(self, notice: Words) -> "State":
        return self._replace(notice=notice)

    def then(self, *effects: Effect) -> "State":
        """The loop carries these out in order. An action among them sees the records as changed so far."""
        return self._replace(effects=self.effects + effects)


class Reservation(NamedTuple):
    """A part of the game in play that a phone must leave alone."""

    rivalry_id: str
    place: Place  # with no spot for the whole game, while its winner is being chosen
    since: int  # the organiser's last key there, in seconds since 1970


class Screen:
    """A screen's fields are all the state that it has beside the records, and are never assigned to.

    Screens are frozen dataclasses, and `dataclasses.replace` makes a changed copy. The first screen alone is
    a plain class: importing `dataclasses` would delay it by a tenth.
    """

    is_dialog: ClassVar[bool] = False  # drawn over the screen beneath it
    takes_ink: ClassVar[bool] = False  # the pen writes there, so its strokes are no swipes

    def view(self, state: State, page: Page) -> Scene:
        raise NotImplementedError

    @property
    def typing(self) -> bool:
        """While true, the notice stays, nothing flashes, and two idle seconds call `settle`."""
        return False

    def covered(self) -> "Screen":
        """Returns what is kept of this screen under another, where the records may change without it."""
        return self

    def ready(self, state: State) -> State:
        """Called on the screen in view once an action and all its effects are done."""
        return state

    def settle(self, state: State) -> State:
        return state

    def key(self, state: State, name: str) -> State:
        """Handles a hardware key that no control has claimed."""
        return state

    def tapped(self, state: State, x: int, y: int) -> State:
        """Handles a tap that landed on no control."""
        return state

    def writing_box(self, state: State, page: Page, x: int, y: int) -> "WritingBox | None":
        """Returns the box for a figure that the pen begins at that point."""
        return None

    def travelled(self, state: State, step: Step) -> State:
        """Called after an undo or a redo, to bring what changed into view."""
        return state

    def reserves(self, state: State) -> Reservation | None:
        """Returns what the organiser is busy with, while this screen is anywhere in the stack."""
        return None

    def filled_by_phone(self, place: Place, answer: Hashable) -> "Screen":
        """Returns this screen, anywhere in the stack, once a phone has written in that cell."""
        return self

    def poster(self, state: State, page: Page) -> Scene | None:
        """Returns this page without its controls, if it is to stay up while the reader sleeps."""
        return None

    def board(self, state: State) -> "Board | None":
        """Returns the standings for the sleep view and a second panel, while this screen is in the stack."""
        return None


def opening(screen: Screen) -> Action:
    return lambda state: state.push(screen)


def showing(screen: Screen) -> Action:
    """Returns the action that puts this screen, usually a changed copy, in place of the one in view."""
    return lambda state: state.swap(screen)


def going(route: Route) -> Action:
    return lambda state: state.then(route)


def scene_of(state: State, page: Page) -> Scene:
    with speaking(page.language):
        scene = state.screen.view(state, page)
        if not state.screen.is_dialog:
            return scene
        beneath = state._replace(notice="")
        while beneath.screen.is_dialog:
            beneath = beneath.pop()
        return overlaid(scene, beneath.screen.view(beneath, page).fragments, page)


def reservations_of(state: State) -> list[Reservation]:
    return [reservation for screen in state.stack if (reservation := screen.reserves(state))]


def poster_of(state: State, page: Page) -> Scene | None:
    in_view = next(screen for screen in reversed(state.stack) if not screen.is_dialog)
    return in_view.poster(state, page)


def board_of(state: State) -> "Board | None":
    return next(filter(None, (screen.board(state) for screen in reversed(state.stack))), None)
