"""A cache for pure functions whose arguments are too long to hash on every tap."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


def remembering_last(function: Callable[[*Arguments], Result]) -> Callable[[*Arguments], Result]:
    """Like `lru_cache(1)`, but it compares. Python finds an object equal to itself without looking inside."""
    last: tuple[tuple[*Arguments], Result] | None = None

    @wraps(function)
    def remembering(*arguments: *Arguments) -> Result:
        nonlocal last
        known = last  # Another thread may replace it meanwhile.
        result = known[1] if known and known[0] == arguments else function(*arguments)
        last = arguments, result
        return result

    return remembering
