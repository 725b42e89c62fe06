"""A scoresheet from CSV, and to it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from inkscore.exchange import csv_cells as words
from inkscore.exchange.csv_columns import Columns, sort_columns
from inkscore.exchange.csv_grid import TOO_MANY_ROUNDS, Grid, GridRow, read_grid
from inkscore.exchange.reading import quoted
from inkscore.exchange.spreadsheet import as_csv
from inkscore.games.errors import Refused
from inkscore.games.model import MAX_NAMED_ROWS, MAX_ROUNDS, MAX_SCORE, Game, Row, Rules, Score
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


class _Entry(NamedTuple):
    source: GridRow
    label: str
    row: Row


def read_sheet(text: str, rules: Rules) -> Sheet:
    grid = read_grid(text)
    columns = sort_columns(grid)
    names = tuple(columns.players.values())
    entries = list(_entries(grid, columns))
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


def _is_remark(entry: _Entry) -> bool:
    """Such as “Scored by Ada” under the table."""
    is_numbered = words.is_number(entry.label) or words.NUMBERED_ROUND.fullmatch(entry.label)
    return entry.row.kind == "round" and not is_numbered and not has_score([entry.row])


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


def _entries(grid: Grid, columns: Columns) -> Iterator[_Entry]:
    """The rows that hold scores. Those that only add others up are checked and left out."""
    running = dict.fromkeys(columns.players, 0)
    since_total = running.copy()
    totals_on_top: list[GridRow] = []
    count = 0
    for source in grid.rows:
        labels = [source.cells[column] for column in columns.labels if column in source.cells]
        if total := next(filter(words.is_total, labels), None):
            if not count:
                totals_on_top.append(source)
            elif words.WHOLE_TOTAL.fullmatch(total):
                _check_total(grid, source, columns, running)
            else:
                _check_total(grid, source, columns, running, since_total)
            since_total = dict.fromkeys(running, 0)
            continue
        scores = {column: _score(grid, source, column) for column in columns.players}
        label = labels[-1] if labels else ""
        if not label and count > 1 and scores == running and _lacks_only_label(grid, source, columns):
            raise source.refusal(
                columns.labels[-1],
                "this row has no label and equals the totals. Label it “Total”, or number it.",
            )
        for column, score in scores.items():
            running[column] += score or 0
            since_total[column] += score or 0
        row = Row(tuple(scores.values()), words.EXTRA_ROWS.get(label.casefold(), "round"))
        _check_round_sum(grid, source, columns, row)
        count += 1
        if count > MAX_ROUNDS + 1:
            raise Refused(f"line {source.line}: {TOO_MANY_ROUNDS}")
        yield _Entry(source, label, row)
    for source in totals_on_top:
        _check_total(grid, source, columns, running)


def _lacks_only_label(grid: Grid, source: GridRow, columns: Columns) -> bool:
    return source is grid.rows[-1] and any(column in grid.rows[-2].cells for column in columns.labels)


def _number(grid: Grid, source: GridRow, column: int) -> Score:
    if column not in source.cells:
        return None
    try:
        return words.whole_number(source.cells[column], grid.separator)
    except Refused as problem:
        advice = ""
        if source is grid.rows[0] and not any(map(words.is_number, source.cells.values())):
            advice = f" If line {grid.header.line} is a title, leave an empty line under it."
        raise source.refusal(
            column, f"under {quoted(grid.header.cells[column])}, {problem}{advice}"
        ) from None


def _score(grid: Grid, source: GridRow, column: int) -> Score:
    score = _number(grid, source, column)
    if abs(score or 0) > MAX_SCORE:
        raise source.refusal(column, f"{quoted(source.cells[column])} is too large: six digits at most.")
    return score


def _check_total(grid: Grid, source: GridRow, columns: Columns, *sums: dict[int, int]) -> None:
    for column, name in columns.players.items():
        stated = _number(grid, source, column)
        if stated is not None and all(stated != each[column] for each in sums):
            raise source.refusal(
                column, f"the total for {name} is {stated}, but the scores add up to {sums[0][column]}."
            )


def _check_round_sum(grid: Grid, source: GridRow, columns: Columns, row: Row) -> None:
    for column in columns.round_sums:
        stated, actual = _number(grid, source, column), sum(filter(None, row.scores))
        if stated not in (None, actual):
            raise source.refusal(column, f"the row's total is {stated}, but its scores add up to {actual}.")


def _row_names(grid: Grid, columns: Columns, entries: list[_Entry]) -> tuple[str, ...]:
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
