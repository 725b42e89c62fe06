"""What the first taps will need, made ready while the reader is idle after its first frame."""

import gc
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from importlib import import_module

from inkscore.games.chouette.evening import Evening
from inkscore.games.errors import Refused
from inkscore.games.records import Records
from inkscore.games.sheet.model import Rivalry
from inkscore.ink.lettering import lettering
from inkscore.ink.page import Page
from inkscore.store.store import Store

_DIGITS = "0123456789"
_LETTERS = "abcdefghijklmnopqrstuvwxyz"

# The likeliest come first. Reading files and serving phones cost memory that most evenings never use.
_MODULES = (
    "screens.sheet.screen",
    "screens.sheet.winner",
    "screens.sheet.results",
    "ui.menu",
    "screens.rivalry.standings",
    "screens.rivalry.players",
    "screens.rivalry.new",
    "screens.rivalry.rules",
    "screens.rivalry.chart",
    "screens.rivalry.details",
    "screens.rivalry.note",
    "screens.rivalry.money",
    "screens.people.everyone",
    "screens.home.search",
    "screens.files.screen",
    "screens.files.export",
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
_ENTRIES_AT_ONCE = 40
_LATEST = 12  # entries of the list, which are the likeliest to be opened


def chores(page: Page, records: Store) -> Iterator[Callable[[], object]]:
    """Each is short, as a tap waits for the one that is under way."""
    yield from _imports(_MODULES)
    for bold in (False, True):
        yield partial(lettering, _DIGITS, page.figure, bold, page.is_fine)
        for size in (page.small, page.body, page.large, page.title):
            yield partial(lettering, _LETTERS + _LETTERS.upper() + _DIGITS, size, bold, False)
    yield from records.index_checks()
    for start in range(0, records.shelf_length(), _ENTRIES_AT_ONCE):
        yield partial(records.shelf_page, start, _ENTRIES_AT_ONCE)
    yield records.named_people
    yield partial(_index_for_search, records)
    latest = records.shelf_page(0, _LATEST)
    yield from (partial(_read_outcomes, records, each.id) for each in latest if isinstance(each, Rivalry))
    if any(isinstance(each, Evening) for each in latest):
        yield from _imports(_MODULES_FOR_A_CLUB)
    yield gc.freeze  # All this lives on, so no tap should wait for the collector to search it.


def _imports(modules: tuple[str, ...]) -> Iterator[Callable[[], object]]:
    return (partial(import_module, f"inkscore.{module}") for module in modules)


def _read_outcomes(records: Records, rivalry_id: str) -> None:
    with suppress(Refused):  # It may have been deleted meanwhile.
        records.outcomes(rivalry_id)


def _index_for_search(records: Records) -> None:
    from inkscore.views.search import findables

    findables(records)
