"""Slow work behind the file screens, which says how far it has got."""

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from typing import TypeVar

from inkscore.games.errors import Refused
from inkscore.games.names import tidy
from inkscore.ink.canvas import Canvas
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.ui.dialogs import draw_dialog, message
from inkscore.ui.state import Action, Request, Screen, State, opening
from inkscore.wording import Words, gettext, phrase

Result = TypeVar("Result")
Steps = Generator[str, None, Result]
"""Work that pauses now and then, with words on how far it has got."""

NewFile = tuple[str, str, bytes | Iterable[bytes]]
"""A file's name, its ending, and its content, which may be made piece by piece as it is written."""

NOTHING_IMPORTED = phrase("Nothing was imported")
MANY_GAMES = 200  # from which the work says what it is doing
_LARGE_FILE = 100_000


@dataclass(frozen=True)
class Working(Screen):
    is_dialog = True

    step: str = ""

    def view(self, state: State, page: Page) -> Scene:
        canvas = Canvas(page)
        draw_dialog(
            canvas,
            gettext("One moment"),
            gettext("{step}…\nKeep the reader on.", step=self.step or gettext("Working")),
            0,
        )
        return canvas.scene("working")


def slowly(work: Callable[[State], Steps[Action]], failure: Words) -> Action:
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
                return state.swap(message(failure, problem.words))

        return state.push(Working()).then(Request.DRAW, go_on)

    return start


def at_once(result: Result) -> Steps[Result]:
    """Stands for work that has no steps."""
    yield from ()
    return result


def folder_in_words(state: State) -> str:
    return tidy(str(state.services.files()))


def saving(make: Callable[[State], Steps[NewFile]]) -> Action:
    """Saves the file that `make` ends with."""

    def save(state: State) -> Steps[Action]:
        from inkscore.exchange.folder import save_new
        from inkscore.exchange.reading import blaming

        name, ending, content = yield from make(state)
        if isinstance(content, bytes) and len(content) > _LARGE_FILE:
            yield gettext("Writing the file")
        with blaming(state.services.files()):
            path = save_new(state.services.files(), name, ending, content)
        if state.services.download:
            state.services.download(path)
            return opening(message(phrase("Downloading"), path.name))
        return opening(
            message(
                phrase("Saved"), phrase("{file}\nin {folder}", file=path.name, folder=folder_in_words(state))
            )
        )

    return slowly(save, phrase("Nothing was saved"))
