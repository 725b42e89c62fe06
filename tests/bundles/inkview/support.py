"""Sending events to the bridge, and pictures through it."""

import random

from PIL import Image

from inkscore.drivers.protocols import Intent, Key, Phase, Touch
from tests.bundles.standins.system import eventually

SIZE = (758, 1024)
WHOLE = (0, 0, *SIZE)
MARK = (25, 27)


def heard(inkview, device, *events):
    """What the driver makes of these events and of any sent earlier."""
    inkview.send(*events, MARK)
    found = []
    eventually(lambda: found.extend(device.input.wait(0.1)) or Key("escape") in found)
    return found[:-1]


def noise(size, seed=1):
    return Image.frombytes("L", size, random.Random(seed).randbytes(size[0] * size[1])).point(
        lambda v: v // 16 * 17
    )


def show(inkview, device, picture, at=(0, 0), intent=Intent.FLASH):
    before = len(inkview.glass.updates)
    device.panel.write(*at, picture)
    device.panel.refresh((*at, *picture.size), intent)
    return eventually(lambda: inkview.glass.updates[before:])[0][0]


def tap_at(x, y, lift=Phase.UP):
    return [Touch(Phase.DOWN, 0, x, y), Touch(lift, 0, x, y)]
