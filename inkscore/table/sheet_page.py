"""The live sheet, with a field for the seat's own score."""

from typing import NamedTuple

from inkscore.games.endings import is_over, rules_in_words
from inkscore.games.model import Game
from inkscore.games.names import figure
from inkscore.games.totals import (
    add,
    column_totals,
    eliminated,
    has_score,
    leaders,
    open_row,
    round_number,
    row_label,
    totals,
)
from inkscore.screens.finishing import outcome
from inkscore.screens.sheet.cursor import rows_shown
from inkscore.table.sheet_moves import cell_stamp, open_rows
from inkscore.table.snapshot import SheetFacts
from inkscore.table.views import Call, Place, View

ROWS_A_PAGE = 8


class Column(NamedTuple):
    name: str
    total: str
    note: str
    leads: bool
    own: bool


class Line(NamedTuple):
    label: str
    short_label: str
    cells: list[tuple[str, str]]  # the score, and the subtotal under it
    is_open: bool


class Cell(NamedTuple):
    row: int
    label: str
    stamp: str
    score: str


def view(facts: SheetFacts, player_id: str, place: Place) -> View:
    rivalry, game, _, last_game = facts
    seat = next((at for at, player in enumerate(game.players) if player.id == player_id), None)
    cells = [] if seat is None else [_cell(game, row, seat) for row in open_rows(game, seat)]
    blank = next((cell for cell in cells if not cell.score), None)
    first_cell = blank or (cells[0] if open_row(game) is not None and cells else None)

    news = outcome(rivalry, last_game, f"game {last_game.number}") + "." if last_game else ""
    if is_over(game):
        news = "The game is over."
    elif has_score(game.rows):
        news = "You are out of this game." if seat is not None and not cells else ""
    count = rows_shown(game)
    end = min(place.before or count, count)
    first = 0 if game.rules.row_names else max(0, end - ROWS_A_PAGE)
    values = {
        "news": news,
        "cell": first_cell,
        "other_cells": [cell for cell in cells if cell is not first_cell],
        "columns": _columns(facts, seat),
        "lines": _lines(game, first, end),
        "earlier": first and Place(before=first).path,
        "later": end < count and Place(before=(end + ROWS_A_PAGE) * (end + ROWS_A_PAGE < count)).path,
    }
    where = blank and (blank.label if game.rules.row_names else blank.label.lower())
    calls = [Call(f"Enter your score for {where}")] if blank else []
    return View(rivalry.name, f"Game {game.number} · {rules_in_words(game.rules)}", calls, "sheet", values)


def _cell(game: Game, row: int, seat: int) -> Cell:
    label = row_label(game, row, round_number(game, row))
    return Cell(row, label, cell_stamp(game, row, seat), figure(game.rows[row].scores[seat]))


def _columns(facts: SheetFacts, own: int | None) -> list[Column]:
    rivalry, game, wins, _ = facts
    ahead, out, columns = leaders(game), eliminated(game), []
    for seat, (name, total) in enumerate(zip(rivalry.names_in(game), totals(game), strict=True)):
        note = f"{wins[seat]} won"
        if game.rules.ending in ("limit", "target"):
            note = "Out" if seat in out else f"{max(0, game.rules.goal - (total or 0))} left"
        columns.append(Column(name, figure(total) or "–", note, seat in ahead, seat == own))
    return columns


def _lines(game: Game, first: int, end: int) -> list[Line]:
    running, number = column_totals(game.rows[:first], len(game.players)), round_number(game, first - 1)
    named, lines = bool(game.rules.row_names), []
    for index, row in enumerate(game.rows[first:end], first):
        running, number = add(running, row.scores), number + (row.kind == "round")
        label = row_label(game, index, number)
        short = label if named else str(number) if row.kind == "round" else label[:3]
        subtotals = map(figure, running) if index and not named else [""] * len(running)
        cells = list(zip(map(figure, row.scores), subtotals, strict=True))
        lines.append(Line(label, short, cells, index == open_row(game)))
    return lines
