"""A table's columns, what each holds, and the roles that they can have."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from inkscore.exchange.reading import quoted
from inkscore.exchange.spreadsheets import vocabulary as words
from inkscore.exchange.spreadsheets.blocks import Block
from inkscore.exchange.spreadsheets.cells import Notation, is_blank, is_date, is_number, points_or_none
from inkscore.exchange.spreadsheets.dates import counted_moment
from inkscore.exchange.spreadsheets.worksheet import MAX_CELLS, MAX_COLUMNS, SourceCell
from inkscore.games.errors import Refused
from inkscore.games.figures import Score

Role = Literal[
    "scores",
    "side figures",  # of the column `owner`
    "sums",  # of a row's scores, to be checked
    "names",  # of players down the side
    "labels",  # of rounds or categories
    "game numbers",
    "game names",
    "dates",
    "winners",
    "notes",
    "nothing",
]

_STARTS_AS_WORD = re.compile(r"[#№]\d|[^\w#]*[^\W\d]|\d+(?:st|nd|rd|th|er?|\))(?!\w)|\d+\W+[^\W\d]+\W+\w")


@dataclass(eq=False)
class SourceColumn:
    heading: SourceCell
    texts: list[str]  # without the rows that may only sum up others
    figures: list[Score]
    holds: Literal["figures", "dates", "words", "nothing"]
    role: Role = "scores"
    doubt: str = ""  # why it may not hold scores after all
    name: str = ""  # the player's, or the side figure's, where that is only a part of the heading
    owner: "SourceColumn | None" = None  # the column that says whose figures these are

    @property
    def title(self) -> str:
        return self.heading.text

    @property
    def index(self) -> int:
        return self.heading.column

    @cached_property
    def filled(self) -> list[str]:
        return [text for text in self.texts if not is_blank(text)]


def columns_of(block: Block, notation: Notation) -> list[SourceColumn]:
    body = [row for row in block.rows if is_number(row.first) or not words.may_sum_up(row.first)]
    # A line of words in the first column is a remark, such as "Tea break".
    body = [row for row in body if len(row.texts) > 1 or is_number(row.first)] or block.rows
    indexes = sorted(set(block.header.texts).union(*(row.texts for row in block.rows)))
    if len(indexes) > MAX_COLUMNS or len(indexes) * len(block.rows) > MAX_CELLS:
        size = f"{MAX_COLUMNS} columns and {MAX_CELLS:,} cells"
        raise Refused(f"line {block.header.line}: a table has {size} at most, empty ones included. Split it.")
    columns = []
    for index in indexes:
        texts = [row.texts.get(index, "") for row in body]
        column = SourceColumn(
            block.header.cell(index), texts, [points_or_none(text, notation) for text in texts], "nothing"
        )
        filled = set(column.filled)
        if any(map(is_number, filled)):
            is_counted = all(len(text) > 7 and counted_moment(text) for text in filled)
            column.holds = "dates" if is_counted and len(filled) > 1 else "figures"
        elif any(map(is_date, filled)):
            column.holds = "dates"
        elif filled:
            # A column of “12 pts” or “#REF!” is a player's, mistyped, and must not vanish as words.
            column.holds = "words" if any(map(_STARTS_AS_WORD.match, filled)) else "figures"
        columns.append(column)
    return columns


def with_role(columns: list[SourceColumn], *roles: Role) -> list[SourceColumn]:
    return [column for column in columns if column.role in roles]


def is_marked(columns: list[SourceColumn]) -> bool:
    """Whether every name has an apostrophe, by which our own files say that they are what they seem."""
    first, *others = [each.title for each in columns]
    is_ours = first in (words.ROUND_TITLE, words.CATEGORY_TITLE) and others and others[0].startswith("'")
    return bool(is_ours) and all(title.startswith(("'", "[")) for title in others)


def make_side_figure(column: SourceColumn, owner: SourceColumn | None, name: str) -> None:
    column.name, column.owner = name, owner
    column.role = "nothing" if name == words.ENTERED_TITLE else "side figures"


def tick_name(column: SourceColumn) -> str:
    return column.name if column.name and column.title.startswith("'") else words.name_in(column.title)


def ticks_of(columns: list[SourceColumn]) -> dict[str, bool]:
    """Each heading that could be over scores, and whether it is taken to be."""
    return {
        tick_name(each): each.role == "scores" and not each.doubt
        for each in columns
        if each.title and (each.holds == "figures" or each.role == "scores") and each.role != "labels"
    }


def doubt_in_words(column: SourceColumn) -> str:
    return column.heading.blaming(f"{quoted(column.title) if column.title else 'this column'} {column.doubt}")
