"""Finds where one game ends and the next begins."""

import re
import unicodedata
from bisect import bisect
from collections import Counter
from itertools import pairwise

from inkscore.exchange.reading import quoted
from inkscore.exchange.spreadsheets import arithmetic
from inkscore.exchange.spreadsheets import vocabulary as words
from inkscore.exchange.spreadsheets.blocks import Block, is_marked
from inkscore.exchange.spreadsheets.cells import is_number
from inkscore.exchange.spreadsheets.columns import SourceColumn, adding, having, indexes
from inkscore.exchange.spreadsheets.findings import Ambiguous, Choice, Table
from inkscore.exchange.spreadsheets.worksheet import SourceCell, SourceRow
from inkscore.games.mapping import Mapping, Split
from inkscore.wording import Words, phrase

SPLITS: dict[Split, Words] = {
    "one": phrase("The rows are rounds of one game"),
    "rows": phrase("Each row is a game"),
    "days": phrase("Each day is a game"),
}


def key_of(text: str) -> str:
    """Gives one key for 1, 01 and 1.0, and for Ilse, ILSE and “Ilse.”."""
    if text.isascii() and text.isdigit():
        return text.lstrip("0") or "0"
    text = unicodedata.normalize("NFKC", text)
    return (
        re.sub(r"^'?\+?0*(\d+)(?:[.,]0*)?$", r"\1", text) if is_number(text) else text.casefold().rstrip(".")
    )


def day_key(text: str) -> str:
    """Cuts the time of day off a date."""
    return re.sub(r"[T, ]+\d\d?:\d\d.*", "", text).casefold()


def splits(told: Mapping, *kinds: Split) -> tuple[Choice, ...]:
    return tuple(Choice(SPLITS[kind], told._replace(games=kind)) for kind in kinds)


def _entries(rows: list[SourceRow], columns: list[SourceColumn]) -> list[SourceRow]:
    """Finds the rows that may be a round or a game, as against a remark or a total."""
    labelling = [column.index for column in having(columns, "round", "category", "game", "title", "date")]

    def is_entry(row: SourceRow) -> bool:
        texts = [row.texts[at] for at in labelling if at in row.texts]
        if texts and (texts[0] in words.WINNER or (len(row.texts) == 1 and not words.is_numbered(texts[0]))):
            return False
        return not any(map(words.may_sum_up, texts))

    return list(filter(is_entry, rows))


def check_keys(table: Table, columns: list[SourceColumn], told: Mapping) -> None:
    """Asks about a stray word among the games' numbers, which cuts one in two, and a key that runs out."""
    dates, scored = indexes(table, "date")[:1], set(indexes(table, "score"))
    counters = [column for column in having(columns, "round") if column.title in words.COUNTER]
    for column in having(columns, "game") + (counters if having(columns, "player") else []):
        counts = Counter(column.filled)
        numbered = [count for text, count in counts.items() if words.is_numbered(text)]
        if column.is_told or sum(numbered) == len(table.rows):
            continue
        rows, as_it_stands = _entries(table.rows, columns), adding(told, table, column.index, "game")
        is_numbered = len(numbered) < sum(numbered) > counts.total() / 2
        for cell in (row.cell(column.index) for row in rows):
            if is_numbered and counts[cell.text] == 1 and not words.is_numbered(cell.text):
                cause = phrase("{text} does not say which game this row belongs to.", text=quoted(cell.text))
                raise Ambiguous(cell.blaming(cause), Choice(phrase("It is a game of its own"), as_it_stands))
        last = max((at for at, row in enumerate(rows) if column.index in row.texts), default=len(rows))
        rest = [row for row in rows[last:] if not scored.isdisjoint(row.texts)]
        days = {day_key(row.texts[at]) for row in rest for at in dates if at in row.texts}
        has_repeats = len(counts) < counts.total()
        if len(days) > 2 or (has_repeats and (len(days) > 1 if dates else len(rest) > 2)):
            cause = phrase(
                "{column} stops here, so the rows below may be one game or several.",
                column=quoted(column.title),
            )
            choices = splits(told, "days", "rows") if dates else splits(told, "rows")
            going_on = Choice(phrase("They continue the game above"), as_it_stands)
            raise Ambiguous(rest[1].cell(column.index).blaming(cause), *choices, going_on)


def natural_split(block: Block, columns: list[SourceColumn]) -> Split | None:
    """Proposes how to read rows that could be rounds or games, or None where the table leaves no choice."""
    labels, numbers = having(columns, "round", "category"), having(columns, "game")
    titles, dates = having(columns, "title"), having(columns, "date")
    has_result = having(columns, "winner") or any(column.title in words.GAME_LENGTH for column in columns)
    if numbers:
        if not any(len(set(column.filled)) == len(column.texts) > 0 for column in numbers):
            return None
        if any(
            label.title in words.ROUND and arithmetic.numbering(label.figures) != "on" for label in labels
        ):
            return None  # The rounds have a column of their own, and each game happens to have one.
        # Game 1, 2, 3 and no more is how many people number the hands of one sheet.
        return "rows" if dates or titles or has_result or numbers[0].is_told else "one"
    if any(label.title and label.title not in words.COUNTER for label in labels):
        return None
    if titles:
        is_added_up = any(row.first in words.TOTAL for row in block.rows)
        return "one" if is_added_up and not (dates or has_result) else "rows"
    if dates and has_result:
        return "rows"
    return "one" if dates and not labels and len(set(map(day_key, dates[0].filled))) > 1 else None


def first_lines(block: Block, columns: list[SourceColumn], split: Split | None, told: Mapping) -> set[int]:
    """Finds the lines at which a game starts."""
    rows = _entries(block.rows, columns)
    if split == "rows":
        return {row.line for row in rows}
    if split == "one" or is_marked(block.header):
        return set()
    lines: set[int] = set()
    for column in having(columns, "game", "title"):
        lines |= _changes([(row.line, key_of(row.texts.get(column.index, ""))) for row in rows])
    for column in having(columns, "date")[: 1 if split == "days" else 0]:
        lines |= _changes([(row.line, day_key(row.texts.get(column.index, ""))) for row in rows])
    if not any(column.is_told for column in having(columns, "game")):
        for column in having(columns, "round", "category"):
            lines |= _restarts(column, rows)
    # The headings stand again over a new game, or only over a new page if the rounds count on.
    keys, starts = having(columns, "round", "category", "game"), [row.line for row in rows]
    for line, is_set_off in block.repeats.items():
        if not 0 < (at := bisect(starts, line)) < len(rows) or starts[at] in lines:
            continue
        if any(words.is_numbered(rows[at].texts.get(key.index, "")) for key in keys):
            continue
        if not is_set_off and line not in told.keep:
            cell = SourceCell("", line, min(block.header.texts))
            raise Ambiguous(
                cell.blaming(phrase("the names stand here again, over a new game or more of the same.")),
                Choice(phrase("A new game starts here"), told._replace(keep=(*told.keep, line))),
                Choice(phrase("The game goes on"), told._replace(skip=(*told.skip, line))),
            )
        lines.add(starts[at])
    return lines


def _changes(keys: list[tuple[int, str]]) -> set[int]:
    """Finds the lines at which the key changes. An empty cell continues the one above it."""
    filled = [(line, key) for line, key in keys if key]
    return {line for (_, before), (line, key) in pairwise(filled) if key != before}


def _restarts(column: SourceColumn, rows: list[SourceRow]) -> set[int]:
    labels = [(row.line, row.texts[column.index]) for row in rows if column.index in row.texts]
    numbered = [
        (line, int(re.findall(r"\d{1,9}", text)[0]))
        for line, text in labels
        if is_number(text) or text in words.NUMBERED_ROUND
    ]
    if len(numbered) * 2 > len(labels):
        return _recounts(numbered)
    # Named rows start again when the same names come in the same order.
    names = [text.casefold() for _, text in labels]
    size = len(set(names))
    is_named = not column.title or column.title in words.CATEGORY or column.title in words.ROUND
    if is_named and 1 < size < len(names) and names == names[:size] * (len(names) // size):
        return {line for line, _ in labels[::size]}
    return set()


def _recounts(numbered: list[tuple[int, int]]) -> set[int]:
    """A count starts again when it has run one way and jumps back. 1, 2, 3, 2, 1 is one game of Oh Hell."""
    first = numbered[0][1]
    has_rows_in_pairs = any(a == b != first for (_, a), (_, b) in pairwise(numbered))
    lines, counts = set(), [first]
    for line, number in numbered[1:]:
        if number == counts[-1] and has_rows_in_pairs:
            continue
        is_back = number == counts[0] or (number == 1 and counts[-1] > 2 and counts[-1] > counts[0])
        if is_back and (len(counts) < 2 or abs(counts[-1] - counts[0]) >= len(counts) - 1):
            lines.add(line)
            counts = []
        counts.append(number)
    return lines
