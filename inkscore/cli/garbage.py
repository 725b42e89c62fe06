"""Moves Python's searches for garbage out of the taps, and into the pauses between them."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from inkscore.app import App
from inkscore.ui.state import State

_NEW_OBJECTS = 3_000  # before a search among the young ones
_YOUNG_SEARCHES = 8  # before a full one


def _collect() -> None:
    gc.collect(0 if gc.get_count()[1] < _YOUNG_SEARCHES else 2)


@contextmanager
def collecting_when_idle(app: App) -> Iterator[None]:
    """Makes each search a chore. Python's own still come, but only if the app is never idle."""

    def watch(_: State) -> None:
        if gc.get_count()[0] >= _NEW_OBJECTS and _collect not in app.chores:
            app.chores.append(_collect)

    thresholds = gc.get_threshold()
    gc.set_threshold(4 * _NEW_OBJECTS, 4 * _YOUNG_SEARCHES)
    app.chores.append(gc.freeze)  # What has been loaded by then, mostly modules, is never searched.
    app.watchers.append(watch)
    try:
        yield
    finally:
        gc.unfreeze()
        gc.set_threshold(*thresholds)
