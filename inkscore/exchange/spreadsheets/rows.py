"""A table's rows as a label and a score for each column. Whatever is no score is refused here."""

from typing import NamedTuple

from inkscore.exchange.reading import quoted
from inkscore.exchange.spreadsheets import vocabulary as words
from inkscore.exchange.spreadsheets.blocks import Block
from inkscore.exchange.spreadsheets.cells import Notation, is_blank, is_number, points_in
from inkscore.exchange.spreadsheets.choices import Ambiguous
from inkscore.exchange.spreadsheets.columns import Role, SourceColumn, ticks_of, with_role
from inkscore.exchange.spreadsheets.worksheet import SourceCell, SourceRow
from inkscore.games.errors import Refused
from inkscore.games.figures import MAX_SCORE, TOO_LONG, Score, plain_figure
from inkscore.games.sheet.totals import Totals

_LABELLING: tuple[Role, ...] = ("names", "labels", "game numbers", "game names", "dates")


class ScoreRow(NamedTuple):
    source: SourceRow
    label: SourceCell
    scores: Totals


class RowReader:
    def __init__(self, block: Block, columns: list[SourceColumn], notation: Notation) -> None:
        self._block, self._columns, self._notation = block, columns, notation
        self._scored, self._sums = with_role(columns, "scores"), with_role(columns, "sums")
        self._labelling = [each.index for role in _LABELLING for each in reversed(with_role(columns, role))]
        self._has_names = bool(with_role(columns, "names"))
        self.has_labels = bool(self._labelling)

    def rows(self) -> list[ScoreRow]:
        """Without remarks, and rows such as “Average” that are never scores and can't be checked."""
        labelled = ((source, self._label(source)) for source in self._block.rows)
        return [
            ScoreRow(source, label, tuple([self._figure(source, column) for column in self._scored]))
            for source, label in labelled
            if not self._is_remark(source, label.text)
        ]

    def _label(self, source: SourceRow) -> SourceCell:
        """A word such as “Total” goes before a name, and a name before any other label."""
        cells = [source.cell(index) for index in self._labelling if index in source.texts]
        if not cells:
            first = source.cell(min(source.texts))
            # It may stand under a heading such as “Year”, which labels nothing else.
            is_label = words.is_total(first.text) or first.text in words.STATISTIC
            if is_label and first.column < self._scored[0].index:
                return first
            return SourceCell("", source.line, (self._labelling or [self._scored[0].index])[0])
        is_named = self._has_names and cells[0].column == self._labelling[0]
        goes_first = words.is_total if is_named else words.may_sum_up
        return next((cell for cell in cells if not is_number(cell.text) and goes_first(cell.text)), cells[0])

    def _is_remark(self, source: SourceRow, label: str) -> bool:
        if label.isdigit():
            return False
        if label in words.WINNER and not any(map(is_number, source.texts.values())):
            return True
        is_last_line = source is self._block.rows[-1] and len(source.texts) == 1
        is_sentence = source.first[0].isalpha() and " " in source.first
        return label in words.STATISTIC or (is_last_line and is_sentence and not self._labelling)

    def _figure(self, source: SourceRow, column: SourceColumn) -> Score:
        text = source.texts.get(column.index, "")
        try:
            return None if is_blank(text) else points_in(text, self._notation)
        except Refused as problem:
            cell = source.cell(column.index)
            if not column.title:
                raise self._nameless(cell) from None
            cause = f"under {quoted(column.title)}, {problem}"
            if source is self._block.rows[0] and not any(map(is_number, source.texts.values())):
                cause += f" If line {self._block.header.line} is a title, leave an empty line under it."
            raise cell.refusal(cause) from None

    def _nameless(self, cell: SourceCell) -> Refused:
        return cell.refusal(f"{quoted(cell.text)} has no name above it in line {self._block.header.line}.")

    def check(self, row: ScoreRow) -> None:
        """For a row that counts."""
        for column, score in zip(self._scored, row.scores, strict=True):
            if score is not None and not column.title:
                raise self._nameless(row.source.cell(column.index))
            if score is not None and abs(score) > MAX_SCORE:
                cell = row.source.cell(column.index)
                raise cell.refusal(f"{quoted(cell.text)} is too large. {TOO_LONG}")
        for column in self._sums:
            self._check_sum(row, column)

    def _check_sum(self, row: ScoreRow, column: SourceColumn) -> None:
        """It may cover the whole row, what stands to its left, or what follows the sum before it."""
        stated = self._figure(row.source, column)
        since = max((each.index for each in self._sums if each.index < column.index), default=-1)
        placed = [(each.index, score or 0) for each, score in zip(self._scored, row.scores, strict=True)]
        spans = ((-1, placed[-1][0] + 1), (-1, column.index), (since, column.index))
        sums = [sum(score for index, score in placed if start < index < end) for start, end in spans]
        if stated is not None and stated not in sums:
            actual = plain_figure(sums[0])
            cause = f"the row's total is {plain_figure(stated)}, but its scores add up to {actual}."
            raise Ambiguous(row.source.cell(column.index).blaming(cause), ticks_of(self._columns))
