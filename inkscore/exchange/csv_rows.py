"""Tells the rows of a CSV sheet that hold scores from those that only add them up."""

from typing import NamedTuple

from inkscore.exchange import csv_cells as words
from inkscore.exchange.csv_columns import Columns
from inkscore.exchange.csv_grid import TOO_MANY_ROUNDS, Grid, GridRow
from inkscore.exchange.reading import quoted
from inkscore.games.errors import Refused
from inkscore.games.model import MAX_ROUNDS, MAX_SCORE, Row, Score
from inkscore.games.totals import has_score


class ScoreRow(NamedTuple):
    source: GridRow
    label: str
    row: Row

    @property
    def is_numbered(self) -> bool:
        return words.is_number(self.label) or bool(words.NUMBERED_ROUND.fullmatch(self.label))


def score_rows(grid: Grid, columns: Columns) -> list[ScoreRow]:
    """Totals are checked and left out. Averages and ranks are passed over."""
    running = dict.fromkeys(columns.players, 0)
    since_total = running.copy()
    totals_on_top: list[GridRow] = []
    rows: list[ScoreRow] = []
    vouched_for = 0  # the rows above the latest whole total
    for source in grid.rows:
        labels = [source.cells[column] for column in columns.labels if column in source.cells]
        if total := next(filter(words.is_total, labels), None):
            if not rows:
                totals_on_top.append(source)
            elif words.WHOLE_TOTAL.fullmatch(total):
                _check_total(grid, source, columns, running)
                vouched_for = len(rows)
            else:
                _check_total(grid, source, columns, running, since_total)
            since_total = dict.fromkeys(running, 0)
        elif not any(map(words.STATISTIC.fullmatch, labels)):
            scores = {column: _score(grid, source, column) for column in columns.players}
            for column, score in scores.items():
                running[column] += score or 0
                since_total[column] += score or 0
            label = labels[-1] if labels else ""
            row = Row(tuple(scores.values()), words.EXTRA_ROWS.get(label.casefold(), "round"))
            _check_round_sum(grid, source, columns, row)
            rows.append(ScoreRow(source, label, row))
            if len(rows) > MAX_ROUNDS + 1:
                raise Refused(f"line {source.line}: {TOO_MANY_ROUNDS}")
    for source in totals_on_top:
        _check_total(grid, source, columns, running)
    if not totals_on_top and not any(map(words.CATEGORY_HEADING.fullmatch, grid.header.cells.values())):
        _check_for_unmarked_totals(rows, vouched_for, columns)
    return rows


def _check_for_unmarked_totals(rows: list[ScoreRow], vouched_for: int, columns: Columns) -> None:
    """No list has every word for a total, and counting one as a round would double the game."""
    running, scored = [0] * len(columns.players), 0
    is_labelled = any(each.label for each in rows)
    for index, each in enumerate(rows):
        scores = [score or 0 for score in each.row.scores]
        if index >= vouched_for and each.row.kind == "round" and not each.is_numbered:
            if vouched_for and each.label and has_score([each.row]) and rows[vouched_for - 1].is_numbered:
                raise each.source.refusal(
                    columns.labels[-1],
                    f"{quoted(each.label)} is below the total, so it may not be a round. "
                    "Remove it, or number it.",
                )
            # Among bare figures 1, 2, 3 is as likely chance, unless the last is set off from the rest.
            stands_out = is_labelled or (
                each is rows[-1] and (scored > 2 or each.source.line > rows[index - 1].source.line + 1)
            )
            if scored > 1 and scores == running and any(scores) and stands_out:
                raise _maybe_a_total(each, columns)
        running = [total + score for total, score in zip(running, scores, strict=True)]
        scored += any(scores)


def _maybe_a_total(row: ScoreRow, columns: Columns) -> Refused:
    doubt = "equals the totals of the rows above, so it may not be a round."
    if not columns.labels:
        advice = "Remove it, or number the rounds in a “Round” column."
        return row.source.refusal(min(columns.players), f"this row {doubt} {advice}")
    subject = quoted(row.label) if row.label else "this row has no label and"
    return row.source.refusal(columns.labels[-1], f"{subject} {doubt} Label it “Total”, or number it.")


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
