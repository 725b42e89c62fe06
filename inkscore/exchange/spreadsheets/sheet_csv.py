"""A game as CSV that reads back."""

from contextlib import suppress
from itertools import compress

from inkscore.exchange.spreadsheets import vocabulary as words
from inkscore.exchange.spreadsheets.choices import ImportChoices
from inkscore.exchange.spreadsheets.csv_text import csv_worksheet
from inkscore.exchange.spreadsheets.reader import understand
from inkscore.exchange.spreadsheets.writing import as_csv, as_text_cell
from inkscore.games.errors import Refused
from inkscore.games.people import People, names_of
from inkscore.games.sheet.model import Game
from inkscore.games.sheet.totals import has_score, open_row
from inkscore.views import sheet
from inkscore.views.results import verdict

_SAMPLE_ROWS = 200


def sheet_csv(people: People, game: Game) -> bytes:
    """If by chance the figures look like something else, an apostrophe before every name settles it."""
    names, lines = names_of(people, game.sides), sheet.written_lines(game)
    if game.finished is not None and not has_score(game.rows):
        header = [words.ROUND_TITLE, *map(words.name_cell, names)]
        return as_csv([header, [as_text_cell(f"Result: {verdict(people, game)}")]])
    table = _table(game, names, lines, marked=False)
    # A column is only doubted for what holds in every row, so varied rows at the start clear it.
    start = table[: _SAMPLE_ROWS + 1]
    is_varied = all(len(set(column)) > _SAMPLE_ROWS // 20 for column in zip(*start, strict=True))
    if (is_varied and _reads_back(start, names, lines[:_SAMPLE_ROWS])) or _reads_back(table, names, lines):
        return as_csv(table)
    return as_csv(_table(game, names, lines, marked=True))


def _reads_back(table: list[list[str]], names: tuple[str, ...], lines: list[sheet.Line]) -> bool:
    with suppress(Refused):
        found = understand([csv_worksheet(as_csv(table).decode("utf-8-sig"))], ImportChoices())
        return (
            not found.left_out
            and [[name.text for name in card.names] for card in found.cards] == [list(names)]
            and len(found.cards[0].rows) >= sum(line.kind != "subtotal" for line in lines)
        )
    return False


def _table(game: Game, names: tuple[str, ...], lines: list[sheet.Line], marked: bool) -> list[list[str]]:
    """A column for each side's points, followed by its side figures and its counts or busts, if any."""
    has_asides = any(cell.aside for line in lines for cell in line.cells)
    has_entered = any(cell.entered for line in lines for cell in line.cells)
    shown = True, has_asides, has_entered

    header = [words.CATEGORY_TITLE if game.rules.rows else words.ROUND_TITLE]
    for name in names:
        extras = game.rules.aside, words.ENTERED_TITLE
        if marked:
            header += compress((f"'{name}", *(f"[{each}]" for each in extras)), shown)
        else:
            header += compress(
                (words.name_cell(name), *(as_text_cell(f"{name} ({each})") for each in extras)), shown
            )
    table = [header]
    for line in lines:
        figures = (compress((cell.points, cell.aside, cell.entered), shown) for cell in line.cells)
        table.append([_label(line), *(text.replace("−", "-") for each in figures for text in each)])
    is_closed = (
        lines and not game.rules.rows and lines[-1].row != open_row(game) and lines[-1].kind == "round"
    )
    if is_closed and not all(cell.points for cell in lines[-1].cells):
        # Without a row under it, a round with a blank would come back as the open one.
        table.append([str(lines[-1].number + 1), *[""] * (len(header) - 1)])
    return table


def _label(line: sheet.Line) -> str:
    if line.kind == "subtotal":
        return as_text_cell(f"Subtotal: {line.label}")
    is_named = line.kind in ("round", "bonus") and line.short_label == line.label
    return words.name_cell(line.label) if is_named else line.short_label
