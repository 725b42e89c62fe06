"""Random bytes on the bridge's two pipes."""

import os
import random
import struct

import pytest

from inkscore.drivers.errors import DeviceError
from inkscore.drivers.pocketbook import inkview as driver
from inkscore.drivers.pocketbook.inkview_link import Link
from inkscore.drivers.protocols import Phase, Signal, Touch


def fuzzed_replies(chance):
    odd = [0, 1, -1, 399, 758, 1024, 4097, 2**31 - 1, -(2**31)]
    numbers = [758, 1024, 8, 212] if chance.random() < 0.7 else chance.choices(odd, k=4)
    replies = struct.pack("<4i", *numbers) + chance.randbytes(96)
    for _ in range(200):
        kind = chance.choice(
            [-5, -3, -2, -1, 23, 24, 25, 29, 30, 31, 39, 43, 44, 45, 151, 152, chance.choice(odd)]
        )
        replies += struct.pack("<3i", kind, *chance.choices(odd, k=2))
    replies += chance.randbytes(chance.randrange(40))
    return replies[: chance.choice([None, None, None, chance.randrange(130)])]


@pytest.mark.long
def test_fuzzed_replies_give_sound_events_or_a_clear_error(use_bridge, tmp_path):
    use_bridge(f"#!/bin/sh\ncat {tmp_path}/replies >/dev/fd/$2")
    outcomes = set()
    for seed in range(150):
        (tmp_path / "replies").write_bytes(fuzzed_replies(random.Random(seed)))
        try:
            device = driver.open_inkview()
        except DeviceError as refusal:
            outcomes.add(str(refusal)[:11])
            continue
        events = []
        while Signal.QUIT not in events:
            events += device.input.wait(None)
        device.input.close()
        touches = [event for event in events if isinstance(event, Touch)]
        assert all((touch.phase is Phase.DOWN) == (index % 2 == 0) for index, touch in enumerate(touches))
        assert all(0 <= touch.x < 4096 and 0 <= touch.y < 4096 for touch in touches)
        assert all(400 <= side <= 4096 for side in device.panel.size) and 100 <= device.panel.dpi <= 400
        assert device.name.isprintable() and 0 <= (device.battery() or (0,))[0] <= 100
        outcomes.add("played")
    assert outcomes == {"played", "InkView rep", "the InkView"}


@pytest.mark.parametrize("seed", range(6))
def test_fuzzed_requests_never_write_outside_the_canvas(firmware, seed):
    inkview, chance = firmware(size=(600, 800), depth=(8, 24)[seed % 2]), random.Random(seed)
    link = Link(os.environ["INKSCORE_BRIDGE"])
    link.hello()
    for _ in range(40):
        region = (*chance.choices([0, 599, 600, 799, 800, 8191], k=2), *chance.choices([0, 1, 2, 700], k=2))
        kind = chance.choice((1, 2, 3, 4, 6))
        link.send(kind, chance.randint(-1, 3), region, bytes(region[2] * region[3] * (kind == 1)))
    link.send(*chance.choice([(9,), (1, 0, (-1, 0, 5, 5)), (1, 0, (0, 0, 2**31 - 1, 1))]))
    assert link.close() == 12
    assert inkview.padding_is_intact()
