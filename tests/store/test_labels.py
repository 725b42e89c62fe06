"""An undo label is saved as a value, and worded when it is shown."""

import pytest

from inkscore.games.records import LIST_SCOPE, Change
from inkscore.store.store import Store
from inkscore.wording import formatted, nphrase, phrase, pphrase
from inkscore.wording.formats import figure, listed
from inkscore.wording.language import speaking
from tests.store.saves import create
from tests.store.test_samples import unpacked
from tests.support.pseudo import PSEUDO


@pytest.mark.parametrize(
    ("label", "english"),
    [
        (phrase("{name} got {score}", name="{Zoë}", score=formatted(figure, -1250)), "{Zoë} got −12.5"),
        (nphrase("{count} game", "{count} games", 1200), "1,200 games"),
        (pphrase("undo", "to {all}", all=formatted(listed, ("Bo", phrase("a guest")))), "to Bo and a guest"),
    ],
)
def test_a_label_comes_back_as_the_same_value(folder, label, english):
    with Store.open(folder) as store:
        rummy = store.rivalry(create(store))
        store.apply(Change(LIST_SCOPE, label, (rummy._replace(name="Gin"),)))
    with Store.open(folder) as store:
        saved = store.steps.undo(LIST_SCOPE).label
        assert (repr(saved), str(saved)) == (repr(label), english)
        with speaking(PSEUDO):
            assert str(store.steps.redo(LIST_SCOPE).label) == str(label) != english


@pytest.mark.parametrize(("number", "label"), [(1, "Ада's 57"), (2, "Ada’s 1 in round 2")])
def test_the_labels_of_a_released_format_show_as_they_were_written(folder, number, label):
    with Store.open(unpacked(f"format-{number}", folder)) as store:
        steps = [
            store.steps.next_undo(scope) for scope in (LIST_SCOPE, *(entry.id for entry in store.shelf()))
        ]
    assert label in [step.label for step in steps if step]
