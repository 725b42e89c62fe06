"""A patch leaves out repeated rows, and loses no pixel by it."""

from random import Random

import pytest
from PIL import Image

from inkscore.drivers.browser.patches import patch_of
from tests.browser.pictures import pixels_of


@pytest.mark.parametrize("tones", [(0, 255), range(0, 256, 17)], ids=["two tones", "greys"])
def test_any_runs_of_rows_come_back_as_they_were(tones):
    dice = Random(1)
    for _ in range(100):
        width = dice.randint(1, 20)
        runs = (bytes(dice.choices(tones, k=width)) * dice.choice((1, 2, 11, 12, 13, 90)) for _ in range(5))
        content = b"".join(runs)
        pixels = Image.frombytes("L", (width, len(content) // width), content)
        assert pixels_of(patch_of(0, 0, pixels)) == pixels


def test_blank_paper_is_one_stretched_row_between_two_others():
    assert patch_of(0, 0, Image.new("L", (1536, 2048), 255))[3] == [(0, 1, 1), (1, 1, 2046), (2, 1, 1)]
