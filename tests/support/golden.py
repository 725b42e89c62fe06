"""Compares the simulated glass with tests/golden, which `tools/test --update-golden` remakes."""

import pytest
from PIL import Image, ImageChops

from tests.support.player import LARGE, SMALL
from tests.support.system import ROOT

GOLDEN = ROOT / "tests" / "golden"
FAILURES = ROOT / "build" / "golden"

every_look = pytest.mark.parametrize(
    ("panel", "theme"),
    [(panel, theme) for panel in (SMALL, LARGE) for theme in ("light", "dark")],
    ids=[f"{size}-{theme}" for size in ("small", "large") for theme in ("light", "dark")],
)


def save_png(glass, path):
    """In 16 greys, at four bits a pixel."""
    levels = glass.point(lambda value: value // 17)
    levels.putpalette([level * 17 for level in range(16) for _ in "rgb"])
    path.parent.mkdir(parents=True, exist_ok=True)
    levels.save(path, bits=4, optimize=True)


class Golden:
    """`golden(player, name)` notes a difference, and `finish` fails on any. One run shows them all."""

    def __init__(self, update):
        self.update, self.failures = update, []

    def __call__(self, player, name):
        glass = player.glass
        theme = player.records.setting("theme") or "light"
        path = GOLDEN / f"{name}-{glass.width}x{glass.height}-{theme}.png"
        expected = Image.open(path).convert("L") if path.exists() else Image.new("L", glass.size, 128)
        difference = ImageChops.difference(glass, expected)
        if difference.getbbox() is None:
            return
        if self.update:
            save_png(glass, path)
            return
        marked = Image.blend(glass, Image.new("L", glass.size, 255), 0.7).convert("RGB")
        marked.paste((255, 0, 0), mask=difference.point(lambda value: 255 * bool(value)))
        picture = Image.new("RGB", (glass.width * 3, glass.height))
        for place, part in enumerate((expected, glass, marked)):
            picture.paste(part, (place * glass.width, 0))
        FAILURES.mkdir(parents=True, exist_ok=True)
        picture.save(FAILURES / path.name)
        self.failures.append(str(FAILURES / path.name))

    def finish(self):
        assert not self.failures, "expected, actual and their difference are in " + ", ".join(self.failures)
