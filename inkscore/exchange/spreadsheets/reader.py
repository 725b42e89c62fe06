"""From a spreadsheet's cells to what was understood of it: its games, and what was left out."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate
from typing import NamedTuple

from inkscore.exchange.reading import quoted
from inkscore.exchange.spreadsheets import arithmetic, likelihood
from inkscore.exchange.spreadsheets import vocabulary as words
from inkscore.exchange.spreadsheets.blocks import Block, find_blocks
from inkscore.exchange.spreadsheets.cards import Card, card_across, cards_down, cards_in_pairs
from inkscore.exchange.spreadsheets.cells import Notation, is_number, notation_of
from inkscore.exchange.spreadsheets.choices import Ambiguous, ImportChoices, Split, Way
from inkscore.exchange.spreadsheets.columns import (
    SourceColumn,
    doubt_in_words,
    is_marked,
    ticks_of,
    with_role,
)
from inkscore.exchange.spreadsheets.dates import read_dates
from inkscore.exchange.spreadsheets.games import check_game_numbers, first_lines, natural_split
from inkscore.exchange.spreadsheets.orientation import may_hold_names
from inkscore.exchange.spreadsheets.roles import sort_columns
from inkscore.exchange.spreadsheets.rows import RowReader, ScoreRow
from inkscore.exchange.spreadsheets.sifting import RowSifter
from inkscore.exchange.spreadsheets.worksheet import SourceCell, Worksheet
from inkscore.games.errors import Refused
from inkscore.games.names import listed, same_name
from inkscore.games.sheet.totals import Totals, add


class Understanding(NamedTuple):
    cards: list[Card]  # in file order, unless dates say otherwise
    dates: dict[str, int]  # seconds since 1970, by a date's text
    left_out: list[str]  # figures that are no scores, as “the column Session”
    ticks: dict[str, bool]  # the headings over figures, and whether they hold scores
    split: Split | None  # how the rows were read, where they could be rounds or games
    way: Way | None  # how the table was read, where it could be turned
    unclear_date: SourceCell | None  # such as 3/2/21, which could be either way round, so that none is read
    may_be_totals: bool  # The figures look like the totals so far, but the user has named the players.


def understand(worksheets: list[Worksheet], choices: ImportChoices) -> Understanding:
    reader = _Reader(choices)
    scored = [
        worksheet
        for worksheet in worksheets
        if any(any(map(is_number, row.texts.values())) for row in worksheet.rows)
    ]
    for worksheet in scored or worksheets[:1] or [Worksheet([])]:
        with _naming(worksheet.tab if len(worksheets) > 1 else ""):
            reader.read(worksheet, worksheet.tab if len(scored) > 1 else "")
    return reader.understanding()


@contextmanager
def _naming(tab: str) -> Iterator[None]:
    try:
        yield
    except Ambiguous as doubt:
        raise (
            Ambiguous(f"sheet {quoted(tab)}, {doubt.cause}", doubt.ticks, doubt.way) if tab else doubt
        ) from None
    except Refused as problem:
        raise Refused(f"sheet {quoted(tab)}, {problem}") if tab else problem from None


class _Reader:
    def __init__(self, choices: ImportChoices) -> None:
        self._choices = choices
        self._tables: list[tuple[str, list[Card]]] = []  # each with the words that name it
        self._left_out: list[str] = []
        self._ticks: dict[str, bool] = {}
        self._split: Split | None = None
        self._way: Way | None = None
        self._may_be_totals = False

    def read(self, worksheet: Worksheet, tab: str) -> None:
        notation = notation_of(worksheet)
        for block in find_blocks(worksheet.rows):
            cards = _with_dates_continued(self._cards(block, notation))
            # Tabs such as “Game 2” or “Sheet1” are games of one rivalry. Others name their game.
            if tab and tab not in words.IN_A_SERIES:
                cards = [card._replace(game_name=card.game_name or tab) for card in cards]
            self._tables.append(
                (f"the sheet {quoted(tab)}" if tab else f"the table at line {block.header.line}", cards)
            )

    def _cards(self, block: Block, notation: Notation) -> list[Card]:
        columns = self._columns(block, notation)
        names = with_role(columns, "names")
        split = None if names else self._choices.split or natural_split(block, columns)
        self._split = split or self._split
        sifter = RowSifter(RowReader(block, columns, notation), columns)
        games, sums = sifter.sift(set() if names else first_lines(block, columns, split))
        self._left_out += [_column_in_words(each) for each in columns if _is_worth_a_word(each)]
        self._left_out += [
            f"the row {quoted(row.label.text)}" if row.label.text else "rows of totals" for row in sums
        ]
        rows = [row for game in games for row in game]
        if len(names) > 1:
            return cards_in_pairs(rows, columns)
        if names:
            cards = cards_down(self._of_chosen_players(rows), columns)
        else:
            cards = [card_across(game, columns, notation) for game in games]
        has_total = (
            with_role(columns, "sums") if names else any(words.is_total(row.first) for row in block.rows)
        )
        if not (has_total or is_marked(columns)):
            self._check_not_running(cards)
        return cards

    def _columns(self, block: Block, notation: Notation) -> list[SourceColumn]:
        columns = sort_columns(block, notation, self._choices)
        names = with_role(columns, "names")
        if len(names) < 2 and may_hold_names(columns):
            self._way = "down" if names else "across"
        self._ticks |= ticks_of(columns)
        for column in columns:
            if column.doubt:
                raise Ambiguous(doubt_in_words(column), self._ticks, self._way)
        if not with_role(columns, "scores"):
            raise Refused(f"line {block.header.line}: no column under these headings holds scores.")
        check_game_numbers(block.rows, columns)
        return columns

    def _of_chosen_players(self, rows: list[ScoreRow]) -> list[ScoreRow]:
        """A chosen name that heads no column is one of those down the side."""
        chosen = [
            name for name in self._choices.players if not any(same_name(name, each) for each in self._ticks)
        ]
        return [row for row in rows if not chosen or any(same_name(row.label.text, each) for each in chosen)]

    def _check_not_running(self, cards: list[Card]) -> None:
        for card in cards:
            # Categories may well be listed from the smallest to the largest.
            are_rounds = all(
                not row.label.text or row.label.text in words.IN_A_SERIES for row in card.rows[:1]
            )
            if are_rounds and likelihood.are_running_totals([row.scores for row in card.rows]):
                cause = (
                    f"the figures for {quoted(card.names[0].text)} build on each other, so they may be the "
                    "totals so far. If they are, keep only the last of them in the file. If not, they are "
                    "added up once you confirm the players."
                )
                if not self._choices.players:
                    raise Ambiguous(card.names[0].blaming(cause), self._ticks)
                self._may_be_totals = True

    def understanding(self) -> Understanding:
        self._drop_summary()
        cards = [card for _, each in self._tables for card in each]
        known = [*self._ticks, *(name.text for card in cards for name in card.names)]
        for name in self._choices.players:
            if not any(same_name(name, each) for each in known):
                choice = listed(map(quoted, list(dict.fromkeys(known))[:12]), "or")
                raise Refused(f"there are no scores for {quoted(name)}. Choose among {choice}.")
        if not cards:
            raise Refused("no row of this table names a player.")
        dates = read_dates([card.date for card in cards if card.date], self._choices.dates)
        if len(cards) > 1:
            cards = [card for card in cards if _has_score(card)] or cards[:1]
            orders = [_in_order(cards, seconds) for seconds in dates.readings]
            cards = orders[0] if orders[0] == orders[-1] else cards
        unclear = dates.unclear if len(cards) > 1 else None
        seconds = {} if dates.unclear else dates.readings[0]
        left_out = list(dict.fromkeys(self._left_out))
        return Understanding(
            cards, seconds, left_out, self._ticks, self._split, self._way, unclear, self._may_be_totals
        )

    def _drop_summary(self) -> None:
        """A table whose totals are those of all the others together is their summary."""
        if len(self._tables) < 2:
            return
        totals = [_totals(*cards) for _, cards in self._tables]
        everything = _totals(*(card for _, cards in self._tables for card in cards))
        for index in reversed(range(len(totals))):
            is_half = {name: 2 * total for name, total in totals[index].items()} == everything
            if is_half and arithmetic.is_telling(set(totals[index].values()), totals[index - 1].values()):
                self._left_out.append(f"{self._tables.pop(index)[0]}, which sums up the rest")
                return


def _has_score(card: Card) -> bool:
    return any(score is not None for row in card.rows for score in row.scores)


def _totals(*cards: Card) -> dict[str, int]:
    totals: dict[str, int] = {}
    for card in cards:
        sums: Totals = (0,) * len(card.names)
        for row in card.rows:
            sums = add(sums, row.scores)
        for name, total in zip(card.names, sums, strict=True):
            totals[name.text.casefold()] = totals.get(name.text.casefold(), 0) + (total or 0)
    return totals


def _with_dates_continued(cards: list[Card]) -> list[Card]:
    """Within one table, a game without a date has that of the one above it."""
    return list(accumulate(cards, lambda above, card: card._replace(date=card.date or above.date)))


def _in_order(cards: list[Card], seconds: dict[str, int]) -> list[Card]:
    return sorted(cards, key=lambda card: seconds.get(card.date.text, 0) if card.date else 0)


def _is_worth_a_word(column: SourceColumn) -> bool:
    """Nobody needs telling that dates, round numbers, notes and a checked total are not scores."""
    if any(column.title in each for each in (words.STATISTIC, words.REMARK, words.DATE, words.SURNAME)):
        return False
    return column.role == "nothing" and bool(column.filled) and column.name != words.ENTERED_TITLE


def _column_in_words(column: SourceColumn) -> str:
    return f"the column {quoted(column.title)}" if column.title else "a column with no heading"
