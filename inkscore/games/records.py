"""How the rest of the app reads what is kept, and describes a change to it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from inkscore.games.chouette.session import Session
from inkscore.games.model import Game, Rivalry

Record = Rivalry | Game | Session

LIST_SCOPE = "list"
"""The undo scope of creating, importing and deleting. Any other scope is a rivalry's or session's id."""


class Place(NamedTuple):
    """The cell that a step changed, so that undo can show it."""

    game_id: str
    row: int
    seat: int


class Change(NamedTuple):
    """One undo step, applied all or nothing.

    In the list's scope, records are only added or removed, never altered. Removing a rivalry takes its
    games with it.
    """

    scope: str
    label: str  # reads on from "Undid": "Ada's 57 in round 3"
    put: tuple[Record, ...] = ()
    remove: tuple[Record, ...] = ()
    place: Place | None = None
    # Joins the scope's latest step if that has the same non-empty token, and takes over its label.
    token: str = ""


class Setting(NamedTuple):
    """A change that is saved but is no undo step. The value is anything that JSON holds; None removes it."""

    key: str
    value: Any


class Step(NamedTuple):
    """What undo or redo would do next."""

    label: str
    place: Place | None = None
    # It would take away a rivalry, game or session that has changed since, so the app asks first.
    hides_later_work: bool = False


class Records(Protocol):
    """Reads see every applied change at once, saved or not.

    Asking again gives the same object until it changes, so identity is a cheap test for change.
    """

    def shelf(self) -> Sequence[Rivalry | Session]:
        """The first screen's list, the latest changed first."""

    def rivalry(self, rivalry_id: str) -> Rivalry: ...

    def game(self, game_id: str) -> Game: ...

    def session(self, session_id: str) -> Session: ...

    def has(self, record_id: str) -> bool: ...

    def tally(self, rivalry_id: str) -> Mapping[str, int]:
        """Wins by player id, counted from the finished games. A shared win counts for each."""

    def finished_count(self, rivalry_id: str) -> int: ...

    def finished_games(self, rivalry_id: str, start: int, count: int) -> Sequence[Game]:
        """A page of the finished games, the highest number first."""

    def history(self, rivalry_id: str) -> Iterable[Game]:
        """Every finished game, oldest first, read as it is needed."""

    def setting(self, key: str) -> Any:
        """The value, or None."""

    def next_undo(self, scope: str) -> Step | None: ...

    def next_redo(self, scope: str) -> Step | None: ...
