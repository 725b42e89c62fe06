"""Labels for a screen reader, which cannot see the column and the row that a cell stands in."""

import re
from collections.abc import Iterable

from inkscore.games.people import names_of
from inkscore.games.sheet.totals import round_number
from inkscore.ink.scene import Control
from inkscore.screens.sheet.editor import Editor
from inkscore.ui.state import State
from inkscore.views.sheet import row_labels, total_label
from inkscore.wording import gettext

_CELL = re.compile(r"(cell|aside|adjustment|start|closing|subtotal|bonus|total)(?::(\d+))?:(\d+)")


def cell_labels(state: State, controls: Iterable[Control]) -> dict[str, str]:
    """Words each cell as "Ada, Round 3: 57", by its control's id. Only a sheet has any."""
    if not isinstance(state.screen, Editor):
        return {}
    game, labels = state.screen.game(state), {}
    names = names_of(state.records.people(), game.sides)
    rounds = [index for index, row in enumerate(game.rows) if row.kind == "round"]

    def row_label(index: int) -> str:
        return row_labels(game, index, round_number(game, index))[0]

    for control in controls:
        if not (found := _CELL.fullmatch(control.id)):
            continue
        kind, number, seat = found[1], int(found[2] or 0), int(found[3]) - 1
        rows = rounds if kind in ("cell", "aside") else range(len(game.rows))
        if seat >= len(names) or number > len(rows):
            continue
        row = row_label(rows[number - 1]) if number else total_label(game.rules)
        if kind == "aside":
            row = f"{row} · {game.rules.aside}"
        labels[control.id] = (
            gettext("{name}, {row}: {figure}", name=names[seat], row=row, figure=control.label)
            if control.label
            else gettext("{name}, {row}: blank", name=names[seat], row=row)
        )
    return labels
