"""Tells the rows that hold scores from those that only sum them up."""

from itertools import pairwise
from typing import NamedTuple

from inkscore.exchange.reading import quoted
from inkscore.exchange.spreadsheets import arithmetic
from inkscore.exchange.spreadsheets import vocabulary as words
from inkscore.exchange.spreadsheets.arithmetic import Match
from inkscore.exchange.spreadsheets.columns import SourceColumn, is_marked, with_role
from inkscore.exchange.spreadsheets.rows import RowReader, ScoreRow
from inkscore.exchange.spreadsheets.running_sums import RunningSums

_FOOT = 8  # rows at the end of a game, where statistics stand


class Sifted(NamedTuple):
    games: list[list[ScoreRow]]
    left_out: list[ScoreRow]  # those that are not plainly labelled as a total or an average


class _Place(NamedTuple):
    """Where a row stands."""

    opens_game: bool
    below: int  # rows under it in its game
    to_the_end: int  # and in its table
    is_vouched_for: bool  # A “Total” covers it, which is checked, and so settles that it counts.
    is_paper_subtotal: bool  # one of the totals so far, which the sheet has again and again


def _places(rows: list[ScoreRow], first_lines: set[int]) -> list[_Place]:
    places = []
    starts = [index for index, row in enumerate(rows) if not index or row.source.line in first_lines]
    for start, end in pairwise([*starts, len(rows)]):
        scored = [at for at in range(start, end) if any(rows[at].scores)]
        totals = [at for at in scored if rows[at].label.text in words.TOTAL]
        rounds = [at for at in scored if not words.is_total(rows[at].label.text)]
        paper = {rounds[at] for at in arithmetic.subtotals_in([rows[at].scores for at in rounds])}
        # A round with a number of its own counts, whatever its figures.
        paper = {
            at
            for at in paper
            if not _is_plain_round(rows[at]) or rows[at].label.text == rows[at - 1].label.text
        }
        covered = len(rows) if totals[:1] == [0] else max(totals, default=0)
        places += [
            _Place(at == start > 0, end - at - 1, len(rows) - at - 1, at < covered, at in paper)
            for at in range(start, end)
        ]
    return places


def _is_plain_round(row: ScoreRow) -> bool:
    label = row.label.text
    return words.is_numbered(label) or label.casefold() in words.EXTRA_ROWS or not any(row.scores)


class RowSifter:
    def __init__(self, reader: RowReader, columns: list[SourceColumn]) -> None:
        self._reader, self._rows = reader, reader.rows()
        self._running = RunningSums(with_role(columns, "scores"))
        self._is_trusted = is_marked(columns)
        self._has_names = bool(with_role(columns, "names"))
        self._has_categories = self._has_names or any(each.title in words.CATEGORY for each in columns)
        numbered = [row.source.line for row in self._rows if words.is_numbered(row.label.text)]
        self._is_numbered = len(numbered) > 1 or (len(numbered) == 1 and len(self._rows) < 4)
        self._last_numbered_line = max(numbered, default=0)

    def sift(self, first_lines: set[int]) -> Sifted:
        running, left_out, on_top, is_under_total = self._running, [], [], False
        for row, place in zip(self._rows, _places(self._rows, first_lines), strict=True):
            label = row.label.text
            if words.is_total(label) and not any(running.games):
                on_top.append(row)
            elif words.is_total(label):
                running.check_total(row)
                is_under_total = label in words.TOTAL
            elif not self._is_trusted and self._is_left_out(row, place):
                left_out.append(row)
                running.start_part()
            else:
                if place.opens_game:
                    running.start_game()
                elif is_under_total and not place.is_vouched_for:
                    self._check_under_total(row)
                is_under_total = is_under_total and not words.is_numbered(label)
                self._reader.check(row)
                running.keep(row)
        for row in on_top:
            running.check_total(row)
        if not self._is_trusted and self._first_row_sums_up():
            left_out.append(next(filter(None, running.games)).pop(0))
        return Sifted([game for game in running.games if game] or [[]], left_out)

    def _is_left_out(self, row: ScoreRow, place: _Place) -> bool:
        """Weighs the three signs: its word, its place, and its figures."""
        label = row.label.text
        if place.is_paper_subtotal or (self._has_names and label in words.OF_THE_COURSE):
            return True
        if _is_plain_round(row):
            return False
        has_word = label in words.PERHAPS_TOTAL or label in words.PERHAPS_STATISTIC
        stands_out = self._is_numbered and not self._has_names
        match = self._repeated_sum(row, place) or self._statistic(row, place)
        if match and (has_word or (stands_out and match.is_telling)):
            # Among names, Max is a person unless his figures are beyond chance.
            if not self._has_names or match.is_telling or label in words.PERHAPS_TOTAL:
                return True
        elif stands_out and label in words.PERHAPS_STATISTIC:
            return True
        if place.is_vouched_for:
            return False
        if match and self._is_doubtful(row, match, place, stands_out or has_word):
            raise row.label.refusal(self._doubt_in_words(label, match))
        if not match and (label or stands_out) and self._is_mistaken_total(row, place, stands_out):
            self._running.check_total(row)
        if label and self._is_footnote(row, place):
            raise row.label.refusal(
                f"{quoted(label)} is under the rounds, and may not be one. Remove it, or number it."
            )
        return False

    def _repeated_sum(self, row: ScoreRow, place: _Place) -> Match | None:
        running, scores = self._running, [score or 0 for score in row.scores]
        if len(running.game) < 2 and len(running.games) < 3:
            return None
        for sums in running.sums:
            if scores == [each or 0 for each in sums] and sums != running.game[-1].scores:
                parts = [score for each in running.game[-3:] for score in each.scores]
                tries = len(self._rows) if place.below and not row.label.text else 1
                return Match("the total", arithmetic.is_telling(set(map(abs, scores)), parts, tries))
        return None

    def _statistic(self, row: ScoreRow, place: _Place) -> Match | None:
        """Such as the highest of each column, at the foot of a game or of the table."""
        if not self._is_numbered and row.label.text not in words.PERHAPS_STATISTIC:
            return None
        running = self._running
        scopes = [running.game] if place.below < _FOOT and len(running.game) > 1 else []
        if place.to_the_end < _FOOT and len(running.games) > 1:
            scopes.append([each for game in running.games for each in game])
        matches = (arithmetic.summary_of(row.scores, [each.scores for each in scope]) for scope in scopes)
        return next(filter(None, matches), None)

    def _is_doubtful(self, row: ScoreRow, match: Match, place: _Place, has_sign: bool) -> bool:
        if match.is_telling or has_sign:
            return match.what == "the total" or match.is_telling or row.label.text in words.PERHAPS_STATISTIC
        if self._has_categories:
            return False
        # Among bare figures 1, 2, 3 is as likely chance, unless the last row is set off from the rest.
        game = self._running.game
        is_set_off = len(game) > 2 or row.source.line > game[-1].source.line + 1
        return bool(row.label.text) or (not place.below and is_set_off)

    def _doubt_in_words(self, label: str, match: Match) -> str:
        subject = "this row has no label and" if self._reader.has_labels else "this row"
        what, advice = match.what, "Remove it, or number the rounds."
        if what == "the total":
            what = "the totals"
            advice = "Label it “Total”, or number it." if self._reader.has_labels else advice
        subject = quoted(label) if label else subject
        return f"{subject} equals {what} of the rows above, so it may not be a round. {advice}"

    def _is_mistaken_total(self, row: ScoreRow, place: _Place, stands_out: bool) -> bool:
        """A total that is wrong for one player is still right for the others."""
        has_word = row.label.text in words.PERHAPS_TOTAL
        if has_word and stands_out:
            return True
        right = [abs(a) for a, b in zip(row.scores, self._running.of_game, strict=True) if a and a == b]
        if len(self._running.game) < 2 or len(right) * 2 < len(row.scores) or place.below >= _FOOT:
            return False
        return has_word or arithmetic.is_telling(set(right))

    def _is_footnote(self, row: ScoreRow, place: _Place) -> bool:
        """An unknown word under the last numbered round, or one that ranks the players."""
        may_count = self._has_names or row.label.text in words.COUNTS or row.label.text in words.IN_A_SERIES
        if may_count or place.below >= _FOOT or len(self._running.game) < 2:
            return False
        if self._is_numbered:
            return row.source.line > self._last_numbered_line or not place.below
        one_game = [None] * len(row.scores)
        return not place.below and arithmetic.is_ranking(row.scores, [self._running.of_game], one_game)

    def _check_under_total(self, row: ScoreRow) -> None:
        label = row.label.text
        if label and not _is_plain_round(row) and words.is_numbered(self._running.game[-1].label.text):
            raise row.label.refusal(
                f"{quoted(label)} is below the total, so it may not be a round. Remove it, or number it."
            )

    def _first_row_sums_up(self) -> bool:
        """Totals may also stand straight under the names, where they stay in view."""
        rows = [row for game in self._running.games for row in game]
        if len(rows) < 3 or words.is_numbered(rows[0].label.text):
            return False
        match = arithmetic.summary_of(rows[0].scores, [row.scores for row in rows[1:]])
        if not match or match.what != "the total":
            return False
        signs = match.is_telling, self._is_numbered, rows[0].label.text in words.PERHAPS_TOTAL
        if signs.count(True) == 1:
            raise rows[0].label.refusal(
                "this row equals the totals of the rows below, so it may not be a round. "
                "Label it “Total”, or number the rounds."
            )
        return any(signs)
