"""`python -m tools.benchmark.walk FOLDER TAPS` makes a seeded walk over the screens, and prints its times."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tools.benchmark.rig import Rig, rig
from tools.benchmark.seeds import dice_for

_LONGEST_VISIT = 25  # taps, before the walk starts again from the first screen
# These end the app, wait for the panel, or repaint it whole on purpose.
_AVOIDED = "quit", "doctor", "theme", "flash"


def _kind(reader: Rig, id: str) -> str:
    """The same for controls that differ only in a name or a number."""
    word = re.sub(r"^(char|known):.*|[:\d]+$|:\w*\d.*", r"\1", id.split()[0])
    return f"{word} on {reader.app.shown.name}"


def choose_taps(reader: Rig, taps: int) -> Iterator[tuple[str, str]]:
    """Yields the kind and the id of each control to tap."""
    dice, tried, length = dice_for("walk"), Counter(), reader.app.store.shelf_length()
    for count in range(taps):
        if count % _LONGEST_VISIT == 0:
            reader.go_home()
        controls = reader.app.shown.controls()
        kinds = {
            control.id: _kind(reader, control.id)
            for control in controls
            if control.action and control.id not in _AVOIDED
        }
        alike = Counter(kinds.values())
        weights = [1 / alike[kind] / (1 + tried[kind]) ** 2 for kind in kinds.values()]
        (id,) = dice.choices(list(kinds), weights)
        tried[kinds[id]] += 1
        yield kinds[id], id
        if 2 * reader.app.store.shelf_length() < length:  # The history was undone, and the walk needs it.
            yield _kind(reader, "redo"), "redo"


def walk(reader: Rig, taps: int) -> Iterator[tuple[str, float]]:
    """Each tap's kind, and the time to its first update request."""
    for kind, id in choose_taps(reader, taps):
        reader.tap(id)
        if reader.panel.updates:
            yield kind, reader.panel.first_request - reader.input.woken


if __name__ == "__main__":
    with rig(Path(sys.argv[1])) as reader:
        print(json.dumps(list(walk(reader, int(sys.argv[2])))))
