"""Where one game ends and the next begins, in a table whose players are across the top."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache
from itertools import pairwise

from inkscore.exchange.reading import quoted
from inkscore.exchange.spreadsheets import arithmetic
from inkscore.exchange.spreadsheets import vocabulary as words
from inkscore.exchange.spreadsheets.blocks import Block
from inkscore.exchange.spreadsheets.cells import is_number
from inkscore.exchange.spreadsheets.choices import Split
from inkscore.exchange.spreadsheets.columns import SourceColumn, is_marked, with_role
from inkscore.exchange.spreadsheets.worksheet import SourceRow


@lru_cache(maxsize=1024)
def key_of(text: str) -> str:
    """Equal for 1, 01 and 1.0, and for Ilse, ILSE and “Ilse.”."""
    text = unicodedata.normalize("NFKC", text)
    return (
        re.sub(r"^'?\+?0*(\d+)(?:[.,]0*)?$", r"\1", text) if is_number(text) else text.casefold().rstrip(".")
    )


def check_game_numbers(rows: list[SourceRow], columns: list[SourceColumn]) -> None:
    """A stray word among the numbers of games that have several rows would cut one in two."""
    for column in with_role(columns, "game numbers"):
        counts = Counter(column.filled)
        numbered = [text for text in column.filled if words.is_numbered(text)]
        if len(numbered) * 2 > len(column.filled) and len(set(numbered)) < len(numbered):
            for cell in (row.cell(column.index) for row in rows):
                if counts[cell.text] == 1 and not words.is_numbered(cell.text):
                    raise cell.refusal(f"{quoted(cell.text)} does not say which game this row belongs to.")


@lru_cache(maxsize=64)
def day_key(text: str) -> str:
    """A date without its time of day."""
    return re.sub(r"[T, ]+\d\d?:\d\d.*", "", text)


def is_entry(row: SourceRow, columns: list[SourceColumn]) -> bool:
    """Whether it may be a round or a game, as against a remark or a total."""
    labelling = with_role(columns, "labels", "game numbers", "game names", "dates")
    texts = [row.texts[each.index] for each in labelling if each.index in row.texts]
    if texts and texts[0] in words.WINNER:
        return False
    if len(row.texts) == 1 and texts and not words.is_numbered(texts[0]):
        return False
    return not any(words.may_sum_up(text) for text in texts if not is_number(text))


def natural_split(block: Block, columns: list[SourceColumn]) -> Split | None:
    """How rows are read that could be rounds or games. None where the table leaves no choice."""
    labels, numbers, names, dates = (
        with_role(columns, role) for role in ("labels", "game numbers", "game names", "dates")
    )
    has_result = with_role(columns, "winners") or any(each.title in words.GAME_LENGTH for each in columns)
    is_added_up = any(row.first in words.TOTAL for row in block.rows)
    if numbers:
        if not any(len(set(each.filled)) == len(each.texts) > 1 for each in numbers):
            return None
        if any(each.title in words.ROUND and not arithmetic.is_counter(each.figures) for each in labels):
            return None  # The rounds have a column of their own, and each game happens to have one.
        # Game 1, 2, 3 and no more is how many people number the hands of one sheet.
        return "rows" if dates or names or has_result else "one"
    if any(each.title and each.title not in words.COUNTER for each in labels):
        return None
    if names:
        return "one" if is_added_up and not (dates or has_result) else "rows"
    if dates and has_result:
        return "rows"
    return "one" if dates and not labels and len(set(map(day_key, dates[0].filled))) > 1 else None


def first_lines(block: Block, columns: list[SourceColumn], split: Split | None) -> set[int]:
    """The lines at which a game starts."""
    if split == "one" or is_marked(columns):
        return set()
    rows = [row for row in block.rows if is_entry(row, columns)]
    if split == "rows":
        return {row.line for row in rows}
    lines: set[int] = set()
    for column in with_role(columns, "game numbers", "game names"):
        lines |= _changes([(row.line, key_of(row.texts.get(column.index, ""))) for row in rows])
    for column in with_role(columns, "dates")[: 1 if split == "days" else 0]:
        lines |= _changes([(row.line, day_key(row.texts.get(column.index, ""))) for row in rows])
    for column in with_role(columns, "labels"):
        lines |= _restarts(column, rows)
    return lines | _after_repeated_headers(block, columns, rows, lines)


def _changes(keys: list[tuple[int, str]]) -> set[int]:
    """An empty cell continues the one above it."""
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


def _after_repeated_headers(
    block: Block, columns: list[SourceColumn], rows: list[SourceRow], known: set[int]
) -> set[int]:
    """The headings stand again over a new game, or only over a new page if the rounds count on."""
    keys = with_role(columns, "labels", "game numbers")
    lines = set()
    repeats = sorted(block.repeats, reverse=True)
    for above, row in pairwise(rows):
        while repeats and repeats[-1] < row.line:
            line = repeats.pop()
            is_numbered = any(words.is_numbered(row.texts.get(each.index, "")) for each in keys)
            if line < above.line or is_numbered or row.line in known:
                continue
            if not block.repeats[line]:
                raise (
                    block.header._replace(line=line)
                    .cell(min(block.header.texts))
                    .refusal(
                        "the names stand here again, over a new game or more of the same. "
                        "Leave an empty line above a new game, or remove this row."
                    )
                )
            lines.add(row.line)
    return lines
