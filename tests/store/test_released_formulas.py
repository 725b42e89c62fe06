"""Version 0.2.0 played 45 random sheets with side figures, computed rows, busts and round sums.

Beside its save lies what it showed of each sheet, before and after every undo.
"""

import gzip
import json

from inkscore.games.sheet.totals import totals
from inkscore.store.store import Store
from inkscore.views.sheet import lines
from tests.store.saves import SAMPLES, in_play, unpacked


def shown(game):
    rows = [
        [
            line.odd_sum,
            line.aside_sum,
            list(line.subtotals),
            [[cell.points, cell.entered, cell.aside, cell.bust] for cell in line.cells],
        ]
        for line in lines(game)
    ]
    return [list(totals(game)), rows]


def test_every_figure_and_undo_step_is_as_it_was(folder):
    expected = json.loads(gzip.decompress((SAMPLES / "format-2-formulas.json.gz").read_bytes()))
    found = []
    with Store.read_only(unpacked("format-2-formulas", folder)) as store:
        for rivalry_id in (f"v{number}" for number in range(45)):
            found.append(shown(in_play(store, rivalry_id)))
            while store.steps.undo(rivalry_id):
                found.append(shown(in_play(store, rivalry_id)))
    assert found == expected
