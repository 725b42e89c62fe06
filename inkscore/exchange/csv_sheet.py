"""A scoresheet from CSV, and to it."""

import re
from typing import NamedTuple

from inkscore.exchange import csv_cells as words
from inkscore.exchange.csv_columns import Columns, sort_columns
from inkscore.exchange.csv_grid import TOO_MANY_ROUNDS, Grid, read_grid
from inkscore.exchange.csv_rows import ScoreRow, score_rows
from inkscore.exchange.spreadsheet import as_csv
from inkscore.games.errors import Refused
from inkscore.games.model import MAX_NAMED_ROWS, MAX_ROUNDS, Game, Row, Rules
from inkscore.games.sheet import blank_rows
from inkscore.games.totals import has_score, open_row, row_label

_IN_A_SERIES = re.compile(
    r".*\d.*|[ivxl]+\.?|[a-z]|(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tue|wed|thu|fri|sat|sun"
    r"|(?:\w+ )?(?:one|two|three|four|five|six|seven|eight|nine|ten"
    r"|first|second|third|\w+th|last|final)(?: \w+)?",
    re.IGNORECASE,
)


class Sheet(NamedTuple):
    """A game in progress that has no ids yet."""

    names: tuple[str, ...]
    rules: Rules
    rows: tuple[Row, ...]


def read_sheet(text: str, rules: Rules) -> Sheet:
    grid = read_grid(text)
    columns = sort_columns(grid)
    names = tuple(columns.players.values())
    entries = score_rows(grid, columns)
    if rules.ending == "none" and (row_names := _row_names(grid, columns, entries)):
        return Sheet(names, rules._replace(row_names=row_names), tuple(entry.row for entry in entries))
    entries = [entry for entry in entries if not _is_remark(entry)]
    rows = [entry.row for entry in entries]
    rows = _finalized_to_limit(rows) if rules.ending == "limit" else _without_unused_rows(rows)
    if rules.ending == "limit" or not rows or rows[-1].kind != "round" or None not in rows[-1].scores:
        rows += blank_rows(rules, len(names))
    if len(rows) > MAX_ROUNDS + 1 or (len(rows) > MAX_ROUNDS and has_score(rows[-1:])):
        raise Refused(f"line {entries[MAX_ROUNDS].source.line}: {TOO_MANY_ROUNDS}")
    return Sheet(names, rules, tuple(rows))


def _is_remark(entry: ScoreRow) -> bool:
    """Such as “Scored by Ada” under the table."""
    return entry.row.kind == "round" and not entry.is_numbered and not has_score([entry.row])


def _finalized_to_limit(rows: list[Row]) -> list[Row]:
    return [
        Row(tuple(score or 0 for score in row.scores)) if row.kind == "round" else row
        for row in rows
        if has_score([row])
    ]


def _without_unused_rows(rows: list[Row]) -> list[Row]:
    """One numbered row with no score at the end is the open round. Several are a form's spare lines."""
    used = max((index + 1 for index, row in enumerate(rows) if has_score([row])), default=0)
    return rows if len(rows) == used + 1 else rows[:used]


def _row_names(grid: Grid, columns: Columns, entries: list[ScoreRow]) -> tuple[str, ...]:
    """Labels such as Military and Science name a fixed sheet's rows. Those of a series only count rounds."""
    named = [entry for entry in entries if entry.row.kind == "round"]
    labels = [entry.label for entry in named]
    if len(columns.labels) != 1 or not all(labels) or len(labels) > MAX_NAMED_ROWS:
        return ()
    title = grid.header.cells.get(columns.labels[0], "")
    scored = [entry.label for entry in named if has_score([entry.row])]
    if not words.CATEGORY_HEADING.fullmatch(title) and (
        words.ROUND_HEADING.fullmatch(title)
        or words.ASIDE_HEADING.fullmatch(title)
        or len(set(labels)) < max(2, len(labels))
        or any(words.NUMBERED_ROUND.fullmatch(label) or label in columns.players.values() for label in labels)
        or all(_IN_A_SERIES.fullmatch(label[:100]) for label in scored or labels)
    ):
        return ()
    names = []
    for entry in named:
        try:
            names.append(words.name_in(entry.label))
        except Refused as problem:
            raise entry.source.refusal(columns.labels[0], problem) from None
    return tuple(names)


def written_rows(game: Game) -> tuple[Row, ...]:
    """The rows without an open round that is still empty."""
    return game.rows[:-1] if open_row(game) is not None and not has_score(game.rows[-1:]) else game.rows


def sheet_csv(names: tuple[str, ...], game: Game) -> bytes:
    rows = written_rows(game)
    is_named = bool(game.rules.row_names)
    last_is_closed = not is_named and len(rows) - 1 != open_row(game)
    if rows and last_is_closed and rows[-1].kind == "round" and None in rows[-1].scores:
        rows += blank_rows(game.rules, len(names))  # or that round would come back as the open one
    lines: list[list[str | int | None]] = [
        [words.CATEGORY_TITLE if is_named else words.ROUND_TITLE, *map(words.name_cell, names)]
    ]
    number = 0
    for index, row in enumerate(rows):
        if row.kind != "round":
            lines.append([row_label(game, index, number), *row.scores])
        else:
            number += 1
            lines.append(
                [words.name_cell(game.rules.row_names[number - 1]) if is_named else number, *row.scores]
            )
    return as_csv(lines)
