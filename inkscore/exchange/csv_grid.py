"""Finds the table in a CSV file: its separator, its header and the rows below."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from inkscore.exchange.csv_cells import CATEGORY_TITLE, ROUND_TITLE, heads_labels, is_number
from inkscore.exchange.reading import quoted
from inkscore.games.errors import Refused
from inkscore.games.model import MAX_ROUNDS

SEPARATORS = "\t;,"
TOO_MANY_ROUNDS = f"a game holds {MAX_ROUNDS:,} rounds at most."

# Far more than any sheet needs, and little enough that no file can exhaust a reader.
_MAX_LINES = 3 * MAX_ROUNDS
_MAX_ROW_LENGTH = 100_000
_MAX_FILLED_CELLS = 30
_SAMPLE_ROWS = 50

_DECLARED = re.compile(r'\s*"?sep=([^\w\n"])"?[ \t,;]*\n', re.IGNORECASE)
_REST_OF_FILLED_LINE = re.compile(r"[^\s,;].*")
_DECORATION = re.compile(r"```\w*|[-=_]{3,}")  # a chat's code fence, or a ruled line
# Every kind of space, and what else is invisible.
_PADDING = "".join(
    map(chr, (*range(0x21), *range(0x7F, 0xA1), *range(0x2000, 0x2010), *range(0x2028, 0x2030)))
)
_PADDING += "\u1680\u205f\u2060\u3000\ufeff"


class GridRow(NamedTuple):
    line: int
    cells: dict[int, str]  # by column from 0, left to right; only those that hold something

    def refusal(self, column: int, cause: object) -> Refused:
        return Refused(f"line {self.line}, column {column_letters(column)}: {cause}")


class Grid(NamedTuple):
    separator: str
    header: GridRow
    rows: list[GridRow]


def column_letters(column: int) -> str:
    """As a spreadsheet names it: A to Z, then AA."""
    higher, letter = divmod(column, 26)
    return (column_letters(higher - 1) if higher else "") + chr(ord("A") + letter)


def read_grid(text: str) -> Grid:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if declared := _DECLARED.match(text):
        separator, start = declared[1], declared.end()
    else:
        separator, start = max(SEPARATORS, key=lambda each: _fit(text, each)), 0
    rows = list(_rows(text, separator, start))
    at = _header_index(rows)
    return Grid(separator, rows[at], rows[at + 1 :])


def _rows(text: str, separator: str, start: int) -> Iterator[GridRow]:
    first_line = 0  # of the row being read, which a quoted cell can spread over several
    length = 0
    ended = False

    def filled_lines() -> Iterator[str]:
        """A spreadsheet may save a million empty rows, so they are passed over in one search."""
        nonlocal first_line, length, ended
        number, counted_to = 1, 0
        for count, found in enumerate(_REST_OF_FILLED_LINE.finditer(text, start)):
            line_start = text.rfind("\n", 0, found.start()) + 1
            number += text.count("\n", counted_to, line_start)
            counted_to = line_start
            first_line = first_line or number
            length += found.end() - line_start
            if count == _MAX_LINES:
                raise Refused(f"line {number}: {TOO_MANY_ROUNDS}")
            if length > _MAX_ROW_LENGTH:
                raise Refused(f"line {first_line}: the row is over {_MAX_ROW_LENGTH:,} characters long.")
            yield text[line_start : found.end() + 1]
        ended = True

    for cells in csv.reader(filled_lines(), delimiter=separator, skipinitialspace=True):
        if ended:
            raise Refused(f"line {first_line}: a quotation mark is never closed.")
        filled = {
            column: bare for column, cell in enumerate(cells) if cell and (bare := cell.strip(_PADDING))
        }
        if len(filled) > _MAX_FILLED_CELLS:
            raise Refused(f"line {first_line}: {len(filled):,} columns are more than a sheet can have.")
        if not all(map(_DECORATION.fullmatch, filled.values())):
            yield GridRow(first_line, filled)
        first_line = length = 0


def _fit(text: str, separator: str) -> tuple[int, ...]:
    """How well a separator cuts the first rows. A wrong one leaves the right one inside the cells."""
    sample: list[GridRow] = []
    with suppress(Refused):
        sample.extend(islice(_rows(text, separator, 0), _SAMPLE_ROWS))
    cut = [row.cells.values() for row in sample if max(row.cells) > 0]
    clean = [
        cells for cells in cut if all(is_number(cell) or not re.search("[\t;,]", cell) for cell in cells)
    ]
    return (
        any(len(row.cells) > 2 and row.cells.get(0) in (ROUND_TITLE, CATEGORY_TITLE) for row in sample),
        sum(any(map(is_number, cells)) for cells in clean),
        len(clean),
        len(cut),
        text.find(separator, 0, _MAX_ROW_LENGTH) >= 0,
    )


def _header_index(rows: list[GridRow]) -> int:
    """Of the rows of words above the first scores, the one that stands over them. The others are titles.

    A row straight under a header and no wider than it is never taken for a better one: it may be a
    round that is mistyped, and is refused as that.
    """
    header = nearest = None
    for index, row in enumerate(rows[:_SAMPLE_ROWS]):
        # '7 is how a player called 7 is exported, and how some programs write a score.
        numbers = sum(
            is_number(cell) and (header is not None or cell[0] != "'") for cell in row.cells.values()
        )
        if numbers > 1 or (numbers == len(row.cells) and nearest is not None):
            nearest = index if nearest is None or numbers < len(row.cells) else nearest
            break
        if len(row.cells) > 1:
            nearest = index
            if not numbers and (header is None or _takes_over(row, rows[header], rows[index - 1])):
                header = index
    if header is not None:
        return header
    if nearest is None:
        raise Refused(
            f"line {rows[0].line if rows else 1}: a sheet starts with a row of two or more names, "
            "separated by commas, semicolons or tabs."
        )
    column, cell = next(each for each in rows[nearest].cells.items() if is_number(each[1]))
    raise rows[nearest].refusal(
        column, f"{quoted(cell)} is a number, but the row above the scores must hold the players' names."
    )


def _takes_over(row: GridRow, header: GridRow, above: GridRow) -> bool:
    is_wider, is_set_off = max(row.cells) > max(header.cells), row.line > above.line + 1
    return is_wider or is_set_off or heads_labels(row.cells[min(row.cells)])
