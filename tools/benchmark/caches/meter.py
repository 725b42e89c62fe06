"""Stands in for `lru_cache`, `cache` and those of `last_result`, and times the work that each hit spares."""

import functools
import threading
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from time import thread_time
from typing import Any

# These hold one object for its owner, so a second call would make another and not repeat any work.
_IDENTITIES = "cli.assembly", "games.chouette.replay"
_ENOUGH = 0.1  # seconds of repeating one cache's work, after which a hit is credited with the mean


class Meter:
    def __init__(self) -> None:
        self.saved: dict[str, float] = defaultdict(float)  # seconds by cache, until the caller clears it
        self.spent = 0.0  # on repeating work, which is no part of the app's own time
        self.is_on = False

    def install(self) -> None:
        """Must come before inkscore is imported."""
        lru_cache = functools.lru_cache
        functools.lru_cache = lambda *size, **options: partial(self._wrap, lru_cache(*size, **options))
        functools.cache = functools.lru_cache(None)
        from inkscore.screens.sheet import last_result

        for name in "keeps_by_key", "keeps_by_row":
            setattr(last_result, name, partial(self._wrap, getattr(last_result, name), keys=1))

    def _wrap(self, decorator: Callable[..., Any], function: Any, keys: int = 0) -> Callable[..., Any]:
        """`keys` counts the first arguments of a call that are for the cache alone."""
        package, _, module = function.__module__.partition(".")
        if package != "inkscore" or module in _IDENTITIES or isinstance(function, type):
            return decorator(function)

        name, misses, repeats, repeating = f"{module}.{function.__name__}", 0, 0, 0.0

        @decorator
        def cached(*arguments: Any, **keywords: Any) -> Any:
            nonlocal misses
            misses += 1
            return function(*arguments, **keywords)

        @functools.wraps(function)
        def metered(*arguments: Any, **keywords: Any) -> Any:
            nonlocal repeats, repeating
            if not self.is_on or threading.current_thread() is not threading.main_thread():
                return cached(*arguments, **keywords)
            earlier_misses, started = misses, thread_time()
            value = cached(*arguments, **keywords)
            found = thread_time()
            if misses != earlier_misses:
                return value
            if repeating < _ENOUGH:
                self.is_on = False  # The caches that it calls still work, and are not credited.
                again = thread_time()
                _compare(value, function(*arguments[keys:], **keywords))
                work = thread_time() - again
                self.is_on, repeats, repeating = True, repeats + 1, repeating + work
            else:
                work = repeating / repeats
            self.saved[name] += work - (found - started)
            self.spent += thread_time() - found
            return value

        return metered


def _compare(old: object, new: Any) -> None:
    """A fragment that is drawn again must also be compared with the last scene's, mark by mark."""
    if marks := getattr(old, "marks", None):
        set(marks).symmetric_difference(new.marks)
