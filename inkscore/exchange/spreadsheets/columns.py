"""A table's columns: what each holds, and what the owner calls it."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from inkscore.exchange.reading import quoted
from inkscore.exchange.spreadsheets import vocabulary as words
from inkscore.exchange.spreadsheets.blocks import Block
from inkscore.exchange.spreadsheets.cells import Notation, is_blank, is_date, is_number, points_or_none
from inkscore.exchange.spreadsheets.dates import counted_moment
from inkscore.exchange.spreadsheets.findings import Choice, Table
from inkscore.exchange.spreadsheets.worksheet import (
    MAX_CELLS,
    MAX_COLUMNS,
    SourceCell,
    SourceRow,
    column_letters,
)
from inkscore.games.errors import Refused
from inkscore.games.figures import WHOLE, Points, Score
from inkscore.games.mapping import ColumnRole, Mapping, Role
from inkscore.games.names import same_name
from inkscore.wording import formatted, phrase
from inkscore.wording.formats import number

_STARTS_AS_WORD = re.compile(r"[#№]\d|[^\w#]*[^\W\d]|\d+(?:st|nd|rd|th|er?|\))(?!\w)|\d+\W+[^\W\d]+\W+\w")


class SourceColumn:
    role: Role = "score"
    times: Points = WHOLE
    is_told = False

    def __init__(self, heading: SourceCell, texts: list[str], figures: list[Score]) -> None:
        self.heading, self.figures = heading, figures
        self.texts = texts  # without the rows that may only sum up others

    @property
    def title(self) -> str:
        return self.heading.text

    @property
    def index(self) -> int:
        return self.heading.column

    @property
    def is_headed_as_score(self) -> bool:
        return words.is_numbered(self.title) or self.title in words.SCORE

    @cached_property
    def filled(self) -> list[str]:
        return [text for text in self.texts if not is_blank(text)]

    @cached_property
    def holds(self) -> Literal["figures", "dates", "words", "nothing"]:
        filled = set(self.filled)
        if any(map(is_number, filled)):
            are_moments = len(filled) > 1 and all(len(text) > 7 and counted_moment(text) for text in filled)
            return "dates" if are_moments else "figures"
        if any(map(is_date, filled)):
            return "dates"
        # A column of “12 pts” or “#REF!” is a player's, mistyped, and must not vanish as words.
        return "words" if any(map(_STARTS_AS_WORD.match, filled)) else "figures" if filled else "nothing"


def columns_of(block: Block, notation: Notation) -> list[SourceColumn]:
    body = [row for row in block.rows if is_number(row.first) or not words.may_sum_up(row.first)]
    # A line of words in the first column is a remark, such as "Tea break".
    body = [row for row in body if len(row.texts) > 1 or is_number(row.first)] or block.rows
    indexes = sorted(set(block.header.texts).union(*(row.texts for row in block.rows)))
    if len(indexes) > MAX_COLUMNS or len(indexes) * len(block.rows) > MAX_CELLS:
        raise Refused(
            phrase(
                "line {line}: a table has {columns} columns and {cells} cells at most, empty ones "
                "included. Split it.",
                line=block.header.line,
                columns=MAX_COLUMNS,
                cells=formatted(number, MAX_CELLS),
            )
        )
    columns = []
    for index in indexes:
        texts = [row.texts.get(index, "") for row in body]
        figures = {text: points_or_none(text, notation) for text in set(texts)}
        columns.append(SourceColumn(block.header.cell(index), texts, [figures[text] for text in texts]))
    return columns


def having(columns: list[SourceColumn], *roles: Role) -> list[SourceColumn]:
    return [column for column in columns if column.role in roles]


def indexes(table: Table, *roles: Role) -> list[int]:
    return [at for at, role in table.roles.items() if role.role in roles]


def named(header: SourceRow, among: Iterable[int], name: str) -> list[int]:
    """Finds the columns that a heading stands for, or else a letter."""
    headed = [
        at
        for at, text in header.texts.items()
        if same_name(text, name) or same_name(words.name_in(text), name)
    ]
    return headed or [at for at in among if column_letters(at) == name.upper()]


def name_for(header: SourceRow, index: int) -> str:
    """Names a column by its heading if that means no other column, and else by its letter."""
    title = header.texts.get(index, "")
    is_fit = 0 < len(title) <= 60 and title.isprintable() and not title.startswith("-")
    return title if is_fit and named(header, (), title) == [index] else column_letters(index)


def with_role(told: Mapping, table: Table, index: int, role: ColumnRole) -> Mapping:
    """States the roles as they stand in a table, with one of them changed."""
    roles = table.roles | {index: role._replace(column=table.roles[index].column)}
    has_scores = any(role.role == "score" for role in roles.values())
    kept = (role for role in roles.values() if role.role != "ignore" or not has_scores)
    return told._replace(roles=tuple(kept), players=())


def adding(told: Mapping, table: Table, index: int, role: Role) -> Mapping:
    """Adds one column's role to what was told. The rest are still proposed."""
    name = table.roles[index].column
    return told._replace(roles=(*(old for old in told.roles if old.column != name), ColumnRole(name, role)))


def giving(told: Mapping, table: Table, index: int, role: Role) -> Choice:
    """Offers a role for one column."""
    column = quoted(table.roles[index].column)
    labels = {
        "ignore": phrase("Leave out {column}", column=column),
        "player": phrase("The players are under {column}", column=column),
        "game": phrase("{column} tells the games apart", column=column),
    }
    label = labels.get(role) or phrase("{column} labels the rows", column=column)
    return Choice(label, adding(told, table, index, role))


def stem_of(title: str) -> str:
    """Finds “Ada” in “Ada score”."""
    return re.sub(r"(?i)[ _]+(?:score|points|pts)$", "", title.removeprefix("'")[:300])


def besides(title: str, name: str) -> str:
    """Finds what a heading says besides that name, such as “bid” in “Ada's bid”."""
    title = title.removeprefix("'")
    if not name or len(title) > 300 or name.casefold() not in title.casefold():
        return ""
    found = re.fullmatch(rf"(?is){re.escape(name)}(?:['’]s)?[ _]+(.+)|(.+?)[ _]+{re.escape(name)}", title)
    return found[1] or found[2] if found else ""
