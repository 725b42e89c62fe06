"""Tells the players' columns of a CSV sheet from those of labels, notes and round sums."""

import re
from typing import NamedTuple

from inkscore.exchange import csv_cells as words
from inkscore.exchange.csv_grid import Grid, GridRow
from inkscore.exchange.reading import quoted
from inkscore.games.errors import Refused
from inkscore.games.model import MAX_PLAYERS, MIN_PLAYERS
from inkscore.games.names import same_name

_COUNTS_FROM = 4  # 1, 2, 3 are as likely someone's scores
_DATE_OR_TIME = re.compile(r"\d{1,4}([-./])\d\d?\1\d{1,4}|\d\d?/\d\d?|\d\d?:\d\d")
_STARTS_AS_WORD = re.compile(r"[#№]|\W*[^\W\d]|\d+(?:st|nd|rd|th|er?|\))(?!\w)|\d+\W+[^\W\d]+\W+\w")


class Columns(NamedTuple):
    players: dict[int, str]
    labels: list[int]
    round_sums: list[int]


def sort_columns(grid: Grid) -> Columns:
    header = grid.header
    used = sorted(set(header.cells).union(*(row.cells for row in grid.rows)))
    columns = Columns({}, [], [])
    for column in used:
        title = header.cells.get(column, "")
        if words.heads_labels(title) or (column == used[0] and _holds_labels(grid, column)):
            columns.labels.append(column)
        elif not title:
            row = next(row for row in grid.rows if column in row.cells)
            raise row.refusal(
                column, f"{quoted(row.cells[column])} has no name above it in line {header.line}."
            )
        elif words.WHOLE_TOTAL.fullmatch(title):
            columns.round_sums.append(column)
        elif not words.ASIDE_HEADING.fullmatch(title):
            columns.players[column] = _player_name(grid, column, columns.players)
        elif _holds_scores(grid, column):
            raise header.refusal(
                column,
                f"{quoted(title)} holds numbers, so it is ambiguous: a remark or a player's scores? "
                "Remove the column, or give the player another name.",
            )
    _check_not_sideways(header, columns)
    if not MIN_PLAYERS <= len(columns.players) <= MAX_PLAYERS:
        raise Refused(
            f"line {header.line}: a sheet has {MIN_PLAYERS} to {MAX_PLAYERS} players, "
            f"and this one has scores for {len(columns.players)}."
        )
    return columns


def _check_not_sideways(header: GridRow, columns: Columns) -> None:
    if not columns.players or any(words.heads_labels(title) for title in header.cells.values()):
        return
    if columns.labels and all(map(words.NUMBERED_ROUND.fullmatch, columns.players.values())):
        column, name = next(iter(columns.players.items()))
        raise header.refusal(
            column, f"{quoted(name)} is a round. Put the players across the top, and a round in each row."
        )


def _cells(grid: Grid, column: int) -> list[str]:
    return [row.cells[column] for row in grid.rows if column in row.cells]


def _holds_scores(grid: Grid, column: int) -> bool:
    return any(words.is_number(cell) and not _DATE_OR_TIME.match(cell) for cell in _cells(grid, column))


def _holds_labels(grid: Grid, column: int) -> bool:
    title = grid.header.cells.get(column, "")
    if not title:
        return True
    cells = _cells(grid, column)
    if not _holds_scores(grid, column):
        # A column of “12 pts” or “-” is a player's, mistyped, and must not vanish as labels.
        return any(_STARTS_AS_WORD.match(cell) or _DATE_OR_TIME.match(cell) for cell in cells)
    numbers = [re.sub(r"[.,]0*$", "", cell).lstrip("+0") for cell in cells if words.is_number(cell)]
    if numbers != [str(count + 1) for count in range(len(numbers))]:
        return False
    if words.ROUND_HEADING_OR_NAME.fullmatch(title):
        return True
    if len(numbers) >= _COUNTS_FROM:
        raise grid.header.refusal(
            column,
            f"{quoted(title)} counts 1, 2, 3, 4, so it is ambiguous: round numbers or a player's scores? "
            "Head it “Round”, or put a “Round” column in front of it.",
        )
    return False


def _player_name(grid: Grid, column: int, players: dict[int, str]) -> str:
    try:
        name = words.name_in(grid.header.cells[column])
    except Refused as problem:
        raise grid.header.refusal(column, problem) from None
    if any(same_name(name, other) for other in players.values()):
        raise grid.header.refusal(column, f"the name {quoted(name)} is repeated.")
    return name
