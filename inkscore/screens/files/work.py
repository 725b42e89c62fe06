"""Slow work behind the file screens, which says how far it has got."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import TypeVar

from inkscore.games.errors import Refused
from inkscore.games.names import tidy
from inkscore.ink.canvas import Canvas
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.ui.dialogs import draw_dialog, message
from inkscore.ui.state import Action, Request, Screen, State, opening

Result = TypeVar("Result")
Steps = Generator[str, None, Result]
"""Work that pauses now and then, with words on how far it has got."""

NOTHING_IMPORTED = "Nothing was imported"
MANY_GAMES = 200  # from which the work says what it is doing
_LARGE_FILE = 100_000


@dataclass(frozen=True)
class Working(Screen):
    is_dialog = True

    step: str = ""

    def view(self, state: State, page: Page) -> Scene:
        canvas = Canvas(page)
        draw_dialog(canvas, "One moment", f"{self.step or 'Working'}…\nKeep the reader on.", 0)
        return Scene("working", page.theme.paper, (canvas.done(),))


def slowly(work: Callable[[State], Steps[Action]], failure: str) -> Action:
    """Says that work is under way, and takes the action that it ends with. `failure` heads a refusal."""

    def start(state: State) -> State:
        steps = work(state)

        def go_on(state: State) -> State:
            try:
                return state.swap(Working(next(steps)), Request.DRAW, go_on)
            except StopIteration as done:
                action: Action = done.value
                return action(state.pop())
            except Refused as problem:
                return state.swap(message(failure, str(problem)))

        return state.push(Working()).then(Request.DRAW, go_on)

    return start


def at_once(result: Result) -> Steps[Result]:
    """For work that has no steps."""
    yield from ()
    return result


def folder_in_words(state: State) -> str:
    return tidy(str(state.services.files()))


def saving(make: Callable[[State], Steps[tuple[str, str, bytes]]]) -> Action:
    """`make` ends with the file's name, ending and content."""

    def save(state: State) -> Steps[Action]:
        from inkscore.exchange.folder import save_new
        from inkscore.exchange.reading import blaming

        name, ending, content = yield from make(state)
        if len(content) > _LARGE_FILE:
            yield "Writing the file"
        with blaming(state.services.files()):
            path = save_new(state.services.files(), name, ending, content)
        if state.services.download:
            state.services.download(path)
            return opening(message("Downloading", path.name))
        return opening(message("Saved", f"{path.name}\nin {folder_in_words(state)}"))

    return slowly(save, "Nothing was saved")
