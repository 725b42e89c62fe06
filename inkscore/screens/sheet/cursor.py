"""The armed cell, and where it goes next."""

from typing import NamedTuple

from inkscore.games.endings import is_over
from inkscore.games.entry import Entry
from inkscore.games.model import Game
from inkscore.games.names import new_id
from inkscore.games.records import Change
from inkscore.games.sheet import sum_in
from inkscore.games.totals import has_score, open_row, round_number, row_label, seats_in_play


class Cursor(NamedTuple):
    row: int
    seat: int
    where: str  # the row in words, for the undo step
    token: str  # makes one undo step of all that is typed here
    entry: Entry | None = None
    ahead: bool = False  # the entry is not in the game yet
    # Once a key has changed the game: the game before that, and the latest change.
    before: Game | None = None
    step: Change | None = None
    # While typing: the game that subtotals still show, and the game that the last key made.
    settled: Game | None = None
    typed: Game | None = None

    def entry_in(self, game: Game) -> Entry:
        """What was typed, unless the cell has been changed from elsewhere since."""
        row = game.rows[self.row]
        if self.entry and (self.ahead or self.entry.value == row.scores[self.seat]):
            return self.entry
        return Entry.of(row.scores[self.seat], sum_in(row, self.seat))

    def shown(self, game: Game) -> Game:
        return self.settled if self.settled and self.typed is game else game


def cursor_at(game: Game, row: int, seat: int) -> Cursor:
    label = row_label(game, row, round_number(game, row))
    return Cursor(row, seat, label if game.rules.row_names else label.lower(), new_id())


def rows_shown(game: Game) -> int:
    """A game that is over has no next round to offer."""
    unplayed = open_row(game) is not None and is_over(game) and not has_score(game.rows[-1:])
    return max(1, len(game.rows) - unplayed)


def open_seats(game: Game, row: int) -> list[int]:
    """An eliminated player's column is closed, except where it already holds a figure."""
    playing = seats_in_play(game)
    return [seat for seat, score in enumerate(game.rows[row].scores) if seat in playing or score is not None]


def first_blank(game: Game) -> Cursor | None:
    """Where scoring goes on: in the open round, or anywhere on a sheet of named rows."""
    if game.finished is not None or rows_shown(game) < len(game.rows):
        return None
    for row in range(len(game.rules.row_names)) or [len(game.rows) - 1]:
        for seat in open_seats(game, row):
            if game.rows[row].scores[seat] is None:
                return cursor_at(game, row, seat)
    return None


def next_cell(game: Game, cursor: Cursor | None) -> Cursor | None:
    """In reading order. After the last cell comes the first that is still blank."""
    if cursor is None:
        return first_blank(game) or moved(game, rows_shown(game) - 1, -1, across=1)
    return (
        moved(game, cursor.row, cursor.seat, across=1)
        or moved(game, cursor.row + 1, -1, across=1)
        or first_blank(game)
    )


def moved(game: Game, row: int, seat: int, across: int = 0) -> Cursor | None:
    """That cell, or the nearest open one to the left or right of it."""
    if not 0 <= row < rows_shown(game):
        return None
    seats = [each for each in open_seats(game, row) if (each > seat) - (each < seat) == across]
    return cursor_at(game, row, seats[0 if across > 0 else -1]) if seats else None
