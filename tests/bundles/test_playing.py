"""Each zip, unpacked and started as its owner would, under emulation and against a stand-in."""

import sys
from contextlib import closing

import pytest
from PIL import ImageChops, ImageFilter

from tests.bundles.models import appload, kobo, pocketbook, stand_alone
from tests.bundles.twin import NEW_RIVALRY, Twin

READERS = {
    "remarkable-1": stand_alone,
    "remarkable-2": lambda: appload("2.0", (1404, 1872), 226, 32),
    "remarkable-paper-pro": lambda: appload("Ferrari", (1620, 2160), 229, 64),
    "kobo-clara-bw": lambda: kobo("391"),
    "kobo-nia": lambda: kobo("382"),
    "pocketbook-basic-touch": lambda: pocketbook(
        "soft", 167, size=(600, 800), old=True, GetDeviceModel="PB624"
    ),
    "pocketbook-hard-float-colour": lambda: pocketbook("hard", 300, size=(1072, 1448), depth=24),
}
ROUND = [*NEW_RIVALRY, ["key:5", "key:7", "key:next", "key:sign", "key:4", "key:0"], ["key:main"]]


def desktop_picture(size, dpi, folder):
    folder.mkdir()
    with closing(Twin([sys.executable], size, dpi, folder)) as twin:
        for taps in ROUND:
            for control in taps:
                twin.ask(f"tap {control}")
            picture = twin.settled_picture()
        return picture


@pytest.mark.parametrize("model", READERS)
def test_a_round_by_touch(begin, model, tmp_path):
    reader, device, dpi = READERS[model]()
    game = begin(reader, device, dpi)
    installed = reader.files(reader.app)
    for taps in ROUND:
        game.tap(*taps)
    assert {"Al", "Bo", "57", "−40"} <= set(game.twin.texts())

    # Another FreeType shades the edges of letters differently, but a wrong or missing one would show.
    glass = reader.screen.glass.picture
    difference = ImageChops.difference(glass, desktop_picture(glass.size, dpi, tmp_path / "desktop"))
    assert difference.filter(ImageFilter.BoxBlur(1)).getextrema()[1] < 64

    game.tap("back")
    reader.screen.tap(*game.twin.centre("quit"))
    game.assert_handed_back()
    assert game.saved_rounds()[0] == [57, -40]
    assert reader.files(reader.app) == installed
