"""Tells the rows that hold scores from those that only sum them up."""

from itertools import pairwise
from math import log
from typing import NamedTuple

from inkscore.exchange.reading import quoted
from inkscore.exchange.spreadsheets import arithmetic, likelihood
from inkscore.exchange.spreadsheets import vocabulary as words
from inkscore.exchange.spreadsheets.arithmetic import Figures, Match
from inkscore.exchange.spreadsheets.columns import SourceColumn, is_marked, with_role
from inkscore.exchange.spreadsheets.rows import RowReader, ScoreRow
from inkscore.exchange.spreadsheets.running_sums import RunningSums
from inkscore.exchange.spreadsheets.worksheet import SourceCell
from inkscore.games.errors import Refused
from inkscore.games.figures import WHOLE, plain_figure

_FOOT = 8  # rows at the end of a game, where statistics stand
_OUT_OF_PLACE = 0  # Even odds are enough against a row that has no number where the others have.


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
    missed_totals: Figures | None  # those that it is too near to for chance, but not equal to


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
        unnumbered = {index for index, at in enumerate(rounds) if not _is_plain_round(rows[at])}
        slip = likelihood.slipped_total(
            [rows[at].scores for at in rounds], unnumbered, bool(rows[end - 1].label.text)
        )
        missed = {rounds[slip[0]]: slip[1]} if slip else {}
        covered = len(rows) if totals[:1] == [0] else max(totals, default=0)
        places += [
            _Place(
                at == start > 0, end - at - 1, len(rows) - at - 1, at < covered, at in paper, missed.get(at)
            )
            for at in range(start, end)
        ]
    return places


def _is_plain_round(row: ScoreRow) -> bool:
    label = row.label.text
    return words.is_numbered(label) or label.casefold() in words.EXTRA_ROWS or not any(row.scores)


def _beside_scores(cell: SourceCell) -> Refused:
    return cell.refusal(
        f"{quoted(cell.text)} may be points, or figures that are only kept beside them. "
        "Remove the row, or add a “Total” row that counts it."
    )


class RowSifter:
    def __init__(self, reader: RowReader, columns: list[SourceColumn]) -> None:
        self._reader, self._rows = reader, reader.rows()
        self._scored = with_role(columns, "scores")
        self._running = RunningSums(self._scored)
        self._rounds = likelihood.Rounds([row.scores for row in self._rows])
        self._worded = [
            each.index for each in columns if each.role in ("labels", "nothing") and None in each.figures
        ]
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
        if self._worded and not self._has_names and not place.is_vouched_for:
            self._check_no_bid(row)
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
        is_word = bool(label) and not self._has_names
        if is_word and label in words.RESULT and self._states_result(row):
            return True
        if place.is_vouched_for:
            return False
        if match and self._is_doubtful(row, match, place, stands_out or has_word):
            raise row.label.refusal(self._doubt_in_words(label, match))
        if label and not match and self._is_mistaken_total(row, place, stands_out):
            self._running.check_total(row)
        if not match and (totals := place.missed_totals or self._nearest_sums(row, stands_out)):
            raise self._near_miss(row, totals, "above")
        if is_word and (label in words.RESULT or label in words.BESIDE_SCORES):
            raise _beside_scores(row.label)
        if label and self._is_footnote(row, place):
            raise row.label.refusal(
                f"{quoted(label)} is under the rounds, and may not be one. Remove it, or number it."
            )
        return False

    def _check_no_bid(self, row: ScoreRow) -> None:
        """Some sheets give each round two rows, and say which is which in a column of its own."""
        for index in self._worded:
            if row.source.texts.get(index, "") in words.BID and any(row.scores):
                raise _beside_scores(row.source.cell(index))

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
        """Under a word such as “Points”. A total that is wrong for one player is right for the others."""
        if row.label.text not in words.PERHAPS_TOTAL:
            return False
        right = sum(bool(a) and a == b for a, b in zip(row.scores, self._running.of_game, strict=True))
        is_at_foot = len(self._running.game) > 1 and place.below < _FOOT
        return stands_out or (is_at_foot and right * 2 >= len(row.scores))

    def _nearest_sums(self, row: ScoreRow, stands_out: bool) -> Figures | None:
        if not stands_out or len(self._running.game) < 2 or row.label.text in words.COUNTS:
            return None
        weights = {sums: self._rounds.weight_as_totals(row.scores, sums) for sums in self._running.sums}
        nearest = max(weights, key=weights.__getitem__)
        return nearest if weights[nearest] >= _OUT_OF_PLACE else None

    def _near_miss(self, row: ScoreRow, totals: Figures, where: str) -> Refused:
        misses = [seat for seat, score in enumerate(row.scores) if (score or 0) != (totals[seat] or 0)]
        seat = next(iter(misses), 0)
        advice = "number it" if self._reader.has_labels else "number the rounds"
        return row.source.cell(self._scored[seat].index).refusal(
            f"this row is nearly the totals of the rows {where}, which come to "
            f"{plain_figure(totals[seat] or 0)} here. Correct the slip or remove the row, "
            f"or {advice} if it is a round."
        )

    def _states_result(self, row: ScoreRow) -> bool:
        """A 1 for the winner, the players' places, or the number of rows that each has won."""
        running, one_game = self._running, [None] * len(row.scores)
        if row.label.text in words.WINNER and set(row.scores) <= {None, 0, WHOLE}:
            return True
        return arithmetic.is_ranking(row.scores, [running.of_game], one_game) or any(
            arithmetic.counts_wins(row.scores, rows)
            for rows in ([running.of_game], [each.scores for each in running.game])
        )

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
            below = zip(self._running.of_table, rows[0].scores, strict=True)
            totals = [(total or 0) - (score or 0) for total, score in below]
            label = rows[0].label.text
            enough = _OUT_OF_PLACE if self._is_numbered else log(arithmetic.TELLING_ODDS)
            may_count = _is_plain_round(rows[0]) or label in words.COUNTS or (label and not self._is_numbered)
            if not may_count and self._rounds.weight_as_totals(rows[0].scores, totals) >= enough:
                raise self._near_miss(rows[0], totals, "below")
            return False
        signs = match.is_telling, self._is_numbered, rows[0].label.text in words.PERHAPS_TOTAL
        if signs.count(True) == 1:
            raise rows[0].label.refusal(
                "this row equals the totals of the rows below, so it may not be a round. "
                "Label it “Total”, or number the rounds."
            )
        return any(signs)
