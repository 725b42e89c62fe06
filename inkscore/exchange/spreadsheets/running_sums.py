"""The rows that count, game by game, and the sums that a row of totals may repeat."""

from functools import reduce
from itertools import dropwhile

from inkscore.exchange.spreadsheets import vocabulary as words
from inkscore.exchange.spreadsheets.columns import SourceColumn
from inkscore.exchange.spreadsheets.rows import ScoreRow
from inkscore.games.figures import plain_figure
from inkscore.games.names import tidy
from inkscore.games.sheet.totals import Totals, add


class RunningSums:
    def __init__(self, scored: list[SourceColumn]) -> None:
        self._scored = scored
        self._blank: Totals = (None,) * len(scored)
        self.games: list[list[ScoreRow]] = [[]]
        self.of_table: Totals = self._blank
        self.of_game: Totals = self._blank
        self._of_part: Totals = self._blank  # since the last row that summed up
        self._part_size = 0
        self._checked: set[Totals] = set()  # the rows of totals in this game
        self._last_total = ""

    @property
    def game(self) -> list[ScoreRow]:
        return self.games[-1]

    @property
    def sums(self) -> tuple[Totals, ...]:
        return self.of_game, self._of_part, self.of_table

    def start_game(self) -> None:
        self.games.append([])
        self.of_game = self._blank
        self._checked.clear()
        self.start_part()

    def start_part(self) -> None:
        self._of_part, self._part_size = self._blank, 0

    def keep(self, row: ScoreRow) -> None:
        self.game.append(row)
        self.of_table, self.of_game = add(self.of_table, row.scores), add(self.of_game, row.scores)
        self._of_part, self._part_size = add(self._of_part, row.scores), self._part_size + 1

    def check_total(self, row: ScoreRow) -> None:
        """A total covers the game, or all the games. A subtotal may also cover the rows since the last."""
        label = row.label.text
        if self._ends_another_game(row):
            self.games[-1:] = self.game[: -self._part_size], self.game[-self._part_size :]
            self.of_game = self._of_part
        sums = (self.of_game, self.of_table) if label in words.TOTAL else (*self.sums, self._past_bonus())
        # A Yahtzee card repeats its upper total at the foot.
        if self._part_size or label in words.TOTAL or row.scores not in self._checked:
            for seat, (column, stated) in enumerate(zip(self._scored, row.scores, strict=True)):
                if stated is not None and all(stated != (each[seat] or 0) for each in sums):
                    raise row.source.cell(column.index).refusal(
                        f"the total for {tidy(column.title)} is {plain_figure(stated)}, "
                        f"but the scores add up to {plain_figure(sums[0][seat] or 0)}."
                    )
        self._checked.add(row.scores)
        self._last_total = label
        self.start_part()

    def _past_bonus(self) -> Totals:
        """A bonus straight under a subtotal may belong to the rows above that."""
        part = self.game[len(self.game) - self._part_size :]
        rows = dropwhile(lambda row: row.label.text in words.COUNTS, part)
        return reduce(add, (row.scores for row in rows), self._blank)

    def _ends_another_game(self, row: ScoreRow) -> bool:
        """A second “Total” that covers only the unlabelled rows since the first."""
        return (
            row.label.text == self._last_total
            and row.label.text in words.TOTAL
            and 0 < self._part_size < len(self.game)
            and row.scores == self._of_part != self.of_game
            and not self.game[-1].label.text
        )
