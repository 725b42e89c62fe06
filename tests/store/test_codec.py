from collections.abc import Mapping
from typing import NamedTuple

import pytest

from inkscore.games.figures import Score
from inkscore.store.codec import codec_for, pack, unpack
from inkscore.store.entries import KINDS
from inkscore.store.errors import NewerSave
from inkscore.store.patches import Patch, difference


class Mark(NamedTuple):
    seat: int
    figure: Score = None


class Old(NamedTuple):
    name: str
    rows: tuple[Mark, ...] = ()


class New(NamedTuple):
    best: Mark | None = None
    rows: tuple[Mark, ...] = ()
    name: str = ""
    pairs: tuple[tuple[str, Mark], ...] = ()
    by_name: Mapping[str, tuple[int, ...]] = {}


def stored(value, read_as):
    return codec_for(read_as).decode(unpack(pack(codec_for(type(value)).encode(value))))


def test_fields_can_be_added_and_reordered():
    assert stored(Old("Ada", (Mark(0, 5),)), New) == New(name="Ada", rows=(Mark(0, 5),))


def test_nested_values_come_back_as_they_were():
    value = New(Mark(1), (Mark(0, -5),), "Zoë", (("a", Mark(2, 0)),), {"b": (1, 2)})
    assert repr(stored(value, New)) == repr(value)


def test_a_patch_suits_a_record_that_has_gained_fields():
    rows = tuple(Mark(0, n) for n in range(200))
    patch = difference(Old("Ada", rows), Old("Bo", (*rows[:70], Mark(1), *rows[72:])))
    assert (patch.at, len(patch.old["rows"]), len(patch.new["rows"])) == (70, 2, 1)
    patch, record = Patch(**unpack(pack(patch._asdict()))), New(Mark(3), rows, "Ada")
    assert patch.applied_to(record) == New(Mark(3), (*rows[:70], Mark(1), *rows[72:]), "Bo")
    assert patch.inverse().applied_to(patch.applied_to(record)) == record


def test_a_field_from_a_later_version_is_never_dropped():
    with pytest.raises(NewerSave, match="Update inkscore"):
        stored(New(best=Mark(1), name="Ada"), Old)


@pytest.mark.parametrize("kind", KINDS.values())
def test_every_field_of_every_record_can_be_kept(kind):
    assert codec_for(kind)
