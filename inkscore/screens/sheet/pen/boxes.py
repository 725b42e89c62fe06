"""Which cell a pen is writing in."""

from functools import partial
from typing import NamedTuple

from inkscore.games.commands.turns import closes_a_round
from inkscore.games.sheet.cells import open_seats
from inkscore.games.sheet.model import Game, Spot
from inkscore.games.sheet.totals import open_row
from inkscore.ink.geometry import Box
from inkscore.ink.page import Page
from inkscore.screens.sheet.grid import Body
from inkscore.screens.sheet.layout import heights
from inkscore.screens.sheet.pen import writing
from inkscore.screens.sheet.pen.writing import PenSpot
from inkscore.screens.sheet.rows import Band, control_id, parts_of_cell
from inkscore.ui.state import Action
from inkscore.ui.writing_box import Written
from inkscore.views.sheet import Line


class CellBox(NamedTuple):
    """The sheet's `WritingBox`."""

    id: str
    box: Box
    decimals: bool
    target: PenSpot
    score: "CellBox | None" = None  # the rest of the cell, if this is its side figure's corner

    def holding(self, ink: Box) -> "CellBox":
        return self.score if self.score and ink.centre[0] > self.box.right else self

    def write(self, written: Written) -> Action:
        return partial(writing.write, self.target, self.box, written)

    def clear(self) -> Action:
        return partial(writing.clear, self.target)


def cell_box(page: Page, game: Game, body: Body, armed: Spot | None, x: int, y: int) -> CellBox | None:
    for row, (band, line) in body.bands.items():
        for seat in band.seats:
            if band.cell(seat).holds(x, y) and not line.cells[seat].closed:
                parts = _parts(page, game, band, Spot(row, seat), armed)
                return _part_at([_box(page, game, body, line, *part) for part in parts], x)
    return _next_round(page, game, body, x, y)


def _parts(page: Page, game: Game, band: Band, spot: Spot, armed: Spot | None) -> list[tuple[Spot, Box]]:
    parts = parts_of_cell(page, band, spot)
    if len(parts) > 1 or not (armed and armed.aside and armed.row == spot.row):
        return parts
    # A narrow cell takes its side figure while the row's are due. One that is carried on is seldom changed,
    # so that must be written in its corner.
    aside = spot._replace(aside=True)
    return (
        [(aside, band.box_of(aside)), *parts] if game.rules.aside_carries else [(aside, band.cell(spot.seat))]
    )


def _next_round(page: Page, game: Game, body: Body, x: int, y: int) -> CellBox | None:
    """As on paper, the next round begins on the line below, and writing there finalizes the open one."""
    row = open_row(game)
    if row is None or row not in body.bands or not closes_a_round(game):
        return None
    band, line = body.bands[row]
    sizes = heights(page, game.rules, len(game.sides))
    if len(body.bands) == sizes.per_page:
        return None
    below = band._replace(y=band.y + band.height + (sizes.total if line.subtotals else 0))
    line = line._replace(number=line.number + 1)
    for seat in set(band.seats).intersection(open_seats(game, row)):
        if below.cell(seat).holds(x, y):
            parts = [
                _box(page, game, body, line, *part)
                for part in parts_of_cell(page, below, Spot(row + 1, seat))
            ]
            return _part_at(parts, x)
    return None


def _box(page: Page, game: Game, body: Body, line: Line, spot: Spot, box: Box) -> CellBox:
    return CellBox(control_id(line, spot), box, body.decimals, target_at(page, game, body, spot))


def _part_at(parts: list[CellBox], x: int) -> CellBox:
    first, last = parts[0], parts[-1]
    return first._replace(score=last) if x < first.box.right and first is not last else last


def target_at(page: Page, game: Game, body: Body, spot: Spot) -> PenSpot:
    band, _ = next(iter(body.bands.values()))
    rows = range(band.top, band.top + heights(page, game.rules, len(game.sides)).per_page)
    return PenSpot(game.rivalry_id, game.number, game.sides, spot, rows, band.seats)
