"""How the rest of the app reads what is kept, and describes a change to it."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from inkscore.games.chouette.evening import Evening
from inkscore.games.people import People, Person, Side
from inkscore.games.revisions import Revised, revisions_after
from inkscore.games.sheet.model import Game, Rivalry, Spot
from inkscore.games.sheet.summary import GameSummary
from inkscore.games.sources import Source
from inkscore.wording import Words

Record = Person | Rivalry | Game | Evening | Source
Kind = TypeVar("Kind", bound=Record)
Answer = TypeVar("Answer")

LIST_SCOPE = "list"
"""The undo scope of creating, importing and deleting."""

PEOPLE_SCOPE = "all people"
"""The undo scope of renaming and merging people. Any other scope is a rivalry's or evening's id."""
LANGUAGE = "language"
"""The setting that holds the code of the language which the owner chose."""
OPEN_TABLE = "table"
"""The setting that holds the table that is open to phones. No export or report reads it."""
NOTES = FIRST_PAGE, CLOSINGS = "first page", "closings"
"""The settings that hold the first page's notes, and a club's many. They change no result."""
PEN_USED = "pen used"
"""The setting that brings out the pen's keys and its lesson."""
HANDWRITING = "handwriting"
"""The setting that holds what the pen has learnt. No backup, export or merge carries it."""


class Place(NamedTuple):
    """The game that a step changed and perhaps the cell, so that undo can show it."""

    game_id: str
    spot: Spot | None = None


class Change(NamedTuple):
    """One undo step, applied all or nothing.

    Removing a rivalry takes its games with it. Adding a person is never undone, as another scope's games
    may have come to name them. The store counts each record's `edits`.
    """

    scope: str
    label: Words  # reads on from "Undid": "Ada's 57 in round 3"
    put: tuple[Record, ...] = ()
    remove: tuple[Record, ...] = ()
    place: Place | None = None
    # Joins the latest step if that has the same scope and non-empty token, and takes over its label.
    token: str = ""
    is_merge: bool = False  # the records were edited elsewhere, and bring their own counts


class Setting(NamedTuple):
    """A change that is saved but is no undo step. The value is anything that JSON holds; None removes it."""

    key: str
    value: Any


class Step(NamedTuple):
    """What undo or redo would do next."""

    label: Words
    place: Place | None = None


class Outcome(NamedTuple):
    """A rivalry's finished games that had the same sides and winners. It is known without reading a game.

    A side of one person has that person's id here, and no name of its own.
    """

    rivalry_id: str
    winners: tuple[Side, ...]
    losers: tuple[Side, ...]
    counted: bool
    games: int


class DatedGame(NamedTuple):
    """When a finished game was played and who won it, which is known without reading its scores."""

    id: str
    rivalry_id: str
    started: int
    finished: int  # 0 for an imported game with no date
    winners: tuple[Side, ...]
    counted: bool


class NextSteps(Protocol):
    def next_undo(self, scope: str) -> Step | None: ...

    def next_redo(self, scope: str) -> Step | None: ...


class Records(Protocol):
    """Reads see every applied change at once, saved or not.

    Asking for a record again gives the same object until it changes, so identity is a cheap test for change.
    A differing copy is found only by its id, through `copies` and through `games_of`. A damaged record is
    left out of every list, and asking for it by id raises Refused.
    """

    @property
    def steps(self) -> NextSteps: ...

    def shelf(self) -> Sequence[Rivalry | Evening]:
        """The first screen's list, the latest changed first."""

    def shelf_length(self) -> int: ...

    def shelf_page(self, start: int, count: int) -> Sequence[Rivalry | Evening]:
        """Part of the list, for which the rest need not be read."""

    def rivalry(self, rivalry_id: str) -> Rivalry: ...

    def game(self, game_id: str) -> Game: ...

    def evening(self, evening_id: str) -> Evening: ...

    def has(self, record_id: str) -> bool: ...

    def deleted_games(self) -> set[str]:
        """The ids of those that were deleted here, alone or with their rivalry, and have not come back."""

    def people(self) -> People: ...

    def sources(self) -> Sequence[Source]:
        """The files that have been imported. They are read when they are first asked for."""

    def derived(self, work: Callable[..., Answer], *arguments: Hashable) -> Answer:
        """What `work(records, *arguments)` gives. It is kept until a record or a setting changes."""

    def named_people(self) -> Sequence[Person]:
        """Those whom a rivalry, a game or an evening names. Nobody else is listed."""

    def outcomes(self, rivalry_id: str | None = None) -> Sequence[Outcome]:
        """Of one rivalry, or of all."""

    def outcomes_of(self, person: Person, only_won: bool = False) -> Sequence[Outcome]:
        """Those in which the person has a seat under any of their ids, in the order of `outcomes`."""

    def dated_games(self, rivalry_id: str | None = None) -> Sequence[DatedGame]:
        """The finished games of one rivalry or of all, as the same object until one of them changes."""

    def summaries(self, rivalry_id: str, before: int | None = None) -> Iterable[GameSummary]:
        """Of its finished games, or those numbered below `before`: the latest first, as they are needed."""

    def games_with(self, person_id: str) -> Iterable[Game]:
        """Their finished games in every rivalry, counted or not, read as they are needed."""

    def games_of(self, rivalry_id: str) -> Sequence[Game]:
        """All its games by number, unfinished ones and differing copies included."""

    def outlines_of(self, rivalry_id: str) -> Sequence[Game]:
        """The same games in little memory, with only their ids, numbers, sides and `copy_of`."""

    def set_aside(self, rivalry_id: str) -> Sequence[Game]:
        """Its unfinished games other than the one in play. A merge can leave some."""

    def copies(self, record_id: str) -> Sequence[Game | Evening]:
        """The differing copies of a game or an evening that merges have kept."""

    def tally(self, rivalry_id: str) -> Mapping[str, int]:
        """Wins in the finished games that count, under the ids that `people.credited` gives."""

    def next_number(self, rivalry_id: str) -> int:
        """One more than the highest number among its games."""

    def finished_count(self, rivalry_id: str) -> int: ...

    def last_finished(self, rivalry_id: str) -> int | None:
        """When its last finished game ended, if it has one. The game is not read."""

    def finished_games(self, rivalry_id: str, start: int, count: int) -> Sequence[Game]:
        """A page of the finished games, the last one finished first."""

    def history(self, rivalry_id: str) -> Iterable[Game]:
        """Every finished game, oldest first, read as it is needed."""

    def setting(self, key: str) -> Any:
        """The value, or None."""


def of_kind(kind: type[Kind], records: Iterable[Record]) -> list[Kind]:
    return [record for record in records if isinstance(record, kind)]


def person_ids_in(record: Rivalry | Game | Evening) -> list[str]:
    if isinstance(record, Evening):
        return [id for _, id in record.members]
    sides = (*record.sides, *record.bench) if isinstance(record, Rivalry) else record.sides
    return [id for side in sides for id in side.people]


def games_by_side(outcomes: Iterable[Outcome]) -> dict[Side, int]:
    games: dict[Side, int] = {}
    for _, winners, losers, _, count in outcomes:
        for side in winners + losers:
            games[side] = games.get(side, 0) + count
    return games


def listed_id(record: Record) -> str:
    """Of the entry in the list that it belongs to: for a game its rivalry's, and otherwise its own."""
    return record.rivalry_id if isinstance(record, Game) else record.id


def is_copy(record: Record) -> bool:
    return isinstance(record, Game | Evening) and bool(record.copy_of)


def contents_of(record: Record) -> Record:
    """What `edits` counts the changes of. Where a game is listed, and which is in play, are no part of it."""
    if isinstance(record, Game):
        return record._replace(edits=0, revisions=(), number=0, rivalry_id="")
    if isinstance(record, Rivalry):
        return record._replace(edits=0, revisions=(), game_id=None)
    return record._replace(edits=0, revisions=()) if isinstance(record, Person) else record._replace(edits=0)


def with_edits_counted(before: Record, after: Record) -> Record:
    if isinstance(before, Evening) and isinstance(after, Evening) and len(after.lines) < len(before.lines):
        # Imported late, as the first screen is drawn without the engine.
        from inkscore.games.chouette.payments import with_undone_noted

        after = with_undone_noted(before, after)
    if contents_of(before) == contents_of(after):
        return with_counts_of(before, after)
    if isinstance(before, Revised) and isinstance(after, Revised):
        after = after._replace(revisions=revisions_after(before, after))
    return after._replace(edits=before.edits + 1)


def with_counts_of(counted: Record, record: Record) -> Record:
    if isinstance(counted, Revised) and isinstance(record, Revised):
        return record._replace(edits=counted.edits, revisions=counted.revisions)
    return record._replace(edits=counted.edits)
