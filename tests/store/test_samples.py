"""A save of each format, written once by `write_sample`, must go on meaning what it meant.

Beside it lies every field of every record, defaults included, before and after each undo. So this fails if a
field is renamed or a default is changed, either of which needs a new format, and passes if a field is added.
"""

import gzip
import json
import random
import tempfile
from pathlib import Path

import pytest

from inkscore.games.errors import Refused
from inkscore.games.merging.everything import everything_in
from inkscore.games.records import LIST_SCOPE
from inkscore.games.sheet.model import ASIDE, Spot
from inkscore.store.disk.pair import Pair, journal_size
from inkscore.store.store import Store
from inkscore.store.tables import FORMAT
from tests.backup.devices import Device, every_kind_of_game
from tests.store.saves import SAMPLES, create, overwrite, unpacked


def plain(value):
    if hasattr(value, "_fields"):
        fields = {name: plain(field) for name, field in value._asdict().items()}
        # Format 2 said with a flag that a step was about a side figure, which is now a question.
        return fields | {"aside": value.ask == ASIDE} if isinstance(value, Spot) else fields
    return [plain(item) for item in value] if isinstance(value, tuple | list) else value


def states(store):
    """Undoes all that can be undone."""
    yield plain(everything_in(store))
    for scope in (LIST_SCOPE, *(entry.id for entry in store.shelf())):
        while step := store.steps.undo(scope):
            yield plain([step, everything_in(store, [entry for entry in store.shelf() if entry.id == scope])])
            if scope == LIST_SCOPE:
                break


def write_sample():
    """Run it once for each new format."""
    with tempfile.TemporaryDirectory() as name:
        with Store.open(Path(name)) as store:
            device = every_kind_of_game(Device(store))
            other = device.clone()
            device.enter("Rummy", 1), other.game(2, 3)
            device.take(other)
        save = (Path(name) / "scores-1.db").read_bytes()
        with Store.read_only(Path(name)) as store:
            meaning = json.dumps(list(states(store))).encode()
    for suffix, content in (("db", save), ("json", meaning)):
        (SAMPLES / f"format-{FORMAT}.{suffix}.gz").write_bytes(gzip.compress(content, mtime=0))


def with_fields_of(old, new):
    if isinstance(old, dict):
        return {name: with_fields_of(old[name], new[name]) for name in old}
    return [with_fields_of(*pair) for pair in zip(old, new, strict=True)] if isinstance(old, list) else new


def meaning_of(number):
    return json.loads(gzip.decompress((SAMPLES / f"format-{number}.json.gz").read_bytes()))


@pytest.mark.parametrize("number", range(2, FORMAT + 1))
def test_a_sample_means_what_it_meant(folder, number):
    with Store.read_only(unpacked(f"format-{number}", folder)) as store:
        assert with_fields_of(meaning_of(number), list(states(store))) == meaning_of(number)
        assert store.take_notice() is None


def test_a_save_of_format_2_goes_on_in_a_new_pair_and_stays_as_its_backup(folder):
    released = (unpacked("format-2", folder) / "scores-1.db").read_bytes()
    Pair(folder, 1).journal.write_bytes(b"\0" * 28 + b"used".ljust(journal_size(len(released)), b"\0"))
    with Store.open(folder) as store:
        create(store, "Later")
        before = everything_in(store)
    assert [Pair(folder, number).format() for number in (1, 2)] == [2, FORMAT]
    assert Pair(folder, 1).database.read_bytes() == released
    with Store.read_only(folder) as store:
        assert everything_in(store) == before


@pytest.mark.long
@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_flipped_bit_is_reported_or_changes_no_record(folder, number):
    def read():
        with Store.read_only(folder) as store:
            records = (
                everything_in(store),
                [store.tally(entry.id) for entry in store.shelf() if "rules" in entry._fields],
            )
            return store.take_notice() or records

    path = unpacked(f"format-{number}", folder) / "scores-1.db"
    original, whole, reported, chance = path.read_bytes(), read(), 0, random.Random(1)
    for at in chance.sample([at for at, byte in enumerate(original[:200_000]) if byte], 250):
        overwrite(path, at, bytes([original[at] ^ 1 << chance.randrange(8)]))
        try:
            found = read()
        except Refused as refusal:
            found = str(refusal)
        assert isinstance(found, str) or found == whole, at
        reported += isinstance(found, str)
        overwrite(path, at, original[at : at + 1])
    assert reported > 50
