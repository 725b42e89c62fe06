"""What a user can say about a spreadsheet that the file does not, and how a doubt asks for it."""

from typing import Literal, NamedTuple

from inkscore.exchange.spreadsheets.dates import DateOrder
from inkscore.games.errors import Refused
from inkscore.games.sheet.model import Rules

Split = Literal["one", "rows", "days"]
"""One game in all, or a game for each row, or for each day."""
Way = Literal["across", "down"]
"""Where the players' names stand."""


class ImportChoices(NamedTuple):
    rules: Rules = Rules()
    players: tuple[str, ...] = ()  # the headings of the columns that hold scores, or names down the side
    split: Split | None = None
    dates: DateOrder | None = None
    way: Way | None = None
    known: frozenset[str] = frozenset()  # the names of the people here, case-folded


class Ambiguous(Refused):
    """A column may or may not hold scores, or names. Choosing the players settles it."""

    def __init__(self, cause: str, ticks: dict[str, bool], way: Way | None = None) -> None:
        advice = "Say who the players are" if way == "across" else "Say which columns hold scores"
        super().__init__(f"{cause} {advice}, with --players.")
        self.way = way  # how the table was taken, where it could be turned
        self.cause = cause
        self.ticks = ticks  # every heading over figures, and whether they seem to be scores
