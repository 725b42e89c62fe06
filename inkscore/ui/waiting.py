"""Work that keeps a reader busy for longer than a refresh says so first."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import TypeVar

from inkscore.games.names import counted
from inkscore.ui.state import Action, Request, State

_MANY_GAMES = 40
_MANY_RIVALRIES = 60
_MANY_EVENINGS = 10
_GAMES_IN_A_STEP = 2_000  # a few seconds of a reader's time

T = TypeVar("T")


def reading_games(state: State, count: int, work: Action) -> State:
    return work(state) if count < _MANY_GAMES else _announced(state, counted(count, "game"), work)


def reading_in_steps(
    state: State, count: int, games: Iterator[T], work: Callable[[State, list[T]], State]
) -> State:
    """Like `reading_games`, and over a very long history it says how far it has got."""
    read: list[T] = []

    def step(state: State) -> State:
        if count - len(read) > _GAMES_IN_A_STEP and (batch := list(islice(games, _GAMES_IN_A_STEP))):
            read.extend(batch)
            return _announced(state, f"{count:,} games, {len(read):,} so far", step)
        return work(state, [*read, *games])

    return reading_games(state, count, step)


def reading_outcomes(state: State, work: Action) -> State:
    """For work that looks at who won in every rivalry."""
    is_long = len(state.records.shelf()) >= _MANY_RIVALRIES
    return _announced(state, "everyone’s games", work) if is_long else work(state)


def reading_evenings(state: State, count: int, work: Action) -> State:
    return work(state) if count < _MANY_EVENINGS else _announced(state, counted(count, "evening"), work)


def _announced(state: State, what: str, work: Action) -> State:
    return state.say(f"Adding up {what}…").then(Request.DRAW, lambda state: work(state.say("")))
