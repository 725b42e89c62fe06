"""Work that is done while the reader is idle, so that the next tap does not wait for it.

Each chore is short, because a tap waits for the one that is under way.
"""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import islice

from inkscore.app import App
from inkscore.games.chouette.evening import Evening
from inkscore.games.errors import Refused
from inkscore.games.notes import LATEST
from inkscore.games.records import Records, of_kind
from inkscore.games.sheet.model import Rivalry
from inkscore.ink.page import Page
from inkscore.ui.state import State, scene_of

Chore = Callable[[], object]

# The likeliest come first. Reading files and serving phones cost memory that most evenings never use.
_MODULES = (
    "screens.sheet.screen",
    "screens.sheet.winner",
    "screens.sheet.results",
    "screens.sheet.turned.body",
    "ui.menu",
    "screens.rivalry.standings",
    "screens.rivalry.players",
    "screens.home.games",
    "screens.rivalry.new",
    "screens.rivalry.chart",
    "screens.people.everyone",
    "screens.home.search",
    "screens.files.share",
    "screens.phones.screen",
)
_MODULES_FOR_A_CLUB = (
    "games.chouette.replay",
    "games.commands.chouette",
    "screens.chouette.adding_up",
    "screens.chouette.round_dialogs",
    "screens.chouette.news",
    "screens.chouette.scores",
    "screens.chouette.setup",
    "screens.chouette.opening_view",
    "screens.chouette.destinations",
)
_MODULES_FOR_THE_ENGINE = ("games.cards.loading", "games.sheet.simple_cards", "views.answers")
_MODULES_FOR_A_CARD = (
    *_MODULES_FOR_THE_ENGINE,
    "games.sheet.questions",
    "screens.sheet.counter.screen",
    "screens.sheet.form.drawing",
    "screens.sheet.form.labels",
    "screens.sheet.form.plan",
    "screens.sheet.card_digits",
    "screens.sheet.card.prompts",
    "screens.sheet.card.lines",
)
# These are imported only once the user is a tap or two from them, by the class of the screen in view.
_MODULES_AFTER = {
    "Menu": (
        "screens.rivalry.rules",
        "screens.sheet.deleting_round",
        "screens.rivalry.details",
        "screens.rivalry.note",
        "screens.rivalry.money",
        "screens.files.screen",
        "screens.files.export",
    ),
    "Games": (*_MODULES_FOR_A_CARD, "hashlib", "screens.rivalry.rules", "screens.files.screen"),
    "Diary": ("screens.diary.picture", "screens.files.diary"),
    "EveningPage": (*_MODULES_FOR_A_CLUB, "screens.chouette.closed", "screens.chouette.deleting"),
}
_MOST_GAMES = 3_000  # that are read ahead. More would take memory that most evenings never use.


def preload(app: App) -> None:
    """Gives the app its first chores, and a watcher that adds more."""
    app.chores += _first_imports(app.store)
    app.chores.append(lambda: draw_ahead(app.state, app.page))
    app.watchers.append(foresight := Foresight(app.chores))
    foresight(app.state)


def _imports(modules: tuple[str, ...]) -> list[Chore]:
    """A name without a dot is that of one of Python's own modules."""
    return [partial(import_module, f"inkscore.{module}" if "." in module else module) for module in modules]


def _first_imports(records: Records) -> list[Chore]:
    latest = records.shelf_page(0, LATEST)
    has_club = any(isinstance(entry, Evening) for entry in latest)
    modules: tuple[str, ...] = _MODULES + _MODULES_FOR_A_CLUB if has_club else _MODULES
    rules = [rivalry.rules for rivalry in of_kind(Rivalry, latest)]
    if any(own.needs_engine for own in rules):
        engine = _MODULES_FOR_A_CARD if any(own.card for own in rules) else _MODULES_FOR_THE_ENGINE
        modules = (modules[0], *engine, *modules[1:])
    return [*_imports(modules), _list_cards]


def draw_ahead(state: State, page: Page) -> None:
    """Lays out the latest sheet unseen. Its keypad, its card and its letters are then ready."""
    from inkscore.screens.sheet.screen import open_sheet

    if len(state.stack) > 1:
        return
    # Whatever goes wrong here, the tap that opens the sheet meets and reports. The list must stay usable.
    with suppress(Exception):
        for rivalry in of_kind(Rivalry, state.records.shelf_page(0, 1)):
            opened = open_sheet(state, rivalry.id)
            scene_of(opened.screen.ready(opened), page)


def _list_cards() -> None:
    from inkscore.cards.library import listings

    listings()


def _reading_ahead(records: Records) -> Iterator[object]:
    """Reads what the diary, the people and the search need of a long list. It pauses after each chore."""
    games = 0
    for start in range(0, records.shelf_length(), LATEST):
        for rivalry in of_kind(Rivalry, records.shelf_page(start, LATEST)):
            games += records.finished_count(rivalry.id)
            if games <= _MOST_GAMES:
                records.outcomes(rivalry.id)
                records.dated_games(rivalry.id)
                records.last_finished(rivalry.id)
        yield None
    if games > _MOST_GAMES:
        return
    from inkscore.games.careers import played_and_won
    from inkscore.games.diary import diary_of
    from inkscore.views.search import findables

    for read in (played_and_won, diary_of, findables):
        yield read(records)
    yield import_module("inkscore.screens.diary.days")


def _edition(_: Records) -> object:
    return object()


class Foresight:
    """Watches the frames, and adds the chores that suit the screen in view."""

    def __init__(self, chores: deque[Chore]) -> None:
        self._chores, self._modules = chores, dict(_MODULES_AFTER)
        self._read: object = None  # the edition of the records that was last read ahead
        self._reading: Iterator[object] = iter(())

    def __call__(self, state: State) -> None:
        records = state.records
        self._chores += _imports(self._modules.pop(type(state.screen).__name__, ()))
        if not records.shelf_length():  # The first screen is then the choice of a game.
            self._chores += _imports(self._modules.pop("Games", ()))
        is_at_long_list = len(state.stack) == 1 and records.shelf_length() > LATEST
        if is_at_long_list and self._read is not records.derived(_edition):
            self._read, self._reading = records.derived(_edition), _reading_ahead(records)
            self._read_later()

    def _read_later(self) -> None:
        if self._read_on not in self._chores:
            self._chores.append(self._read_on)

    def _read_on(self) -> None:
        with suppress(Refused):  # The tap that needs the record says what is wrong with it.
            for _ in islice(self._reading, 1):
                self._read_later()
