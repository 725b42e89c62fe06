"""The undo steps of a save made by 0.2.0 still lead to the side figure that they changed."""

from inkscore.games.sheet.cells import figure_at
from inkscore.games.sheet.model import ASIDE
from inkscore.store.store import Store
from tests.store.saves import in_play, unpacked


def test_an_old_undo_step_names_the_side_figure_as_a_question(folder):
    changed = 0
    with Store.read_only(unpacked("format-2-formulas", folder)) as store:
        for rivalry_id in (f"v{number}" for number in range(45)):
            while step := store.steps.next_undo(rivalry_id):
                before, spot = in_play(store, rivalry_id), step.place and step.place.spot
                store.steps.undo(rivalry_id)
                if spot and spot.ask == ASIDE:
                    changed += figure_at(before, spot) != figure_at(in_play(store, rivalry_id), spot)
    assert changed
