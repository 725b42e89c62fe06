"""Each zip, unpacked and started as its owner would, under emulation and against a stand-in."""

import subprocess
import sys
from contextlib import closing

import pytest
from PIL import ImageChops, ImageFilter

from inkscore.games.table import open_table
from inkscore.store.library import Library
from tests.bundles.models import appload, kobo, pocketbook, stand_alone
from tests.bundles.twin import NEW_RIVALRY, Twin
from tests.support.system import ROOT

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
    installed = reader.sizes(reader.app)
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
    assert reader.sizes(reader.app) == installed


PHONE = """
import sys
from tools.phone import Phone
Phone(sys.argv[1]).scan().press("Bo").press("Enter", figure="43")
"""


def test_a_kobo_opens_a_table_and_takes_a_score_from_a_phone(begin):
    game = begin(*kobo("382"), "inkscore with phones")
    reader = game.reader
    for taps in [*NEW_RIVALRY, ["more"], ["table"]]:
        game.tap(*taps)
    reader.screen.tap(*game.twin.centre("table:open"))

    def saved_table():
        with Library.read_only(reader.path(reader.data)) as library:
            return open_table(library)

    url = game.until(saved_table).url
    assert url.startswith("http://192.0.2.1:")
    subprocess.run([*reader.enter("--user", "--net"), sys.executable, "-c", PHONE, url], cwd=ROOT, check=True)
    assert game.saved_rounds() == [[None, 43]]
    reader.signal_launcher("TERM")
    assert game.job.wait() == 0
    assert url.rpartition("/")[2] not in reader.log() and "Traceback" not in reader.log()
