"""Each zip, unpacked and started as its owner would, under emulation and against a stand-in."""

import csv
import shutil
import subprocess
import sys

import pytest

from inkscore.games.chouette.earnings import accounts_now
from inkscore.games.chouette.moves import read_line
from inkscore.games.chouette.replay import position_of
from inkscore.games.open_table import open_table
from tests.bundles.models import appload, kobo, pocketbook, stand_alone
from tests.bundles.standins.qtfb import FINGER, PRESS, RELEASE
from tests.bundles.twin import AL_AND_BO
from tests.chouette.by_touch import enter, set_up
from tests.support.player import Player
from tests.support.system import EXAMPLES, ROOT
from tools.handwriting.hand import strokes_in

FAMILIES = {
    "pocketbook": lambda: pocketbook("soft", 167, size=(600, 800), old=True, GetDeviceModel="PB624"),
    "kobo": lambda: kobo("391"),
    "remarkable": lambda: appload("2.0", (1404, 1872), 226, 32),
}
OTHER_ROUTES = {
    "remarkable-1": stand_alone,
    "remarkable-paper-pro": lambda: appload("Ferrari", (1620, 2160), 229, 64),
    "pocketbook-hard-float-colour": lambda: pocketbook("hard", 300, size=(1072, 1448), depth=24),
}
NAMES, *ROWS = csv.reader((EXAMPLES / "rummy.csv").read_text("utf-8").splitlines())


def keys_for(row):
    figures = [[f"key:{'sign' if digit == '-' else digit}" for digit in figure] for figure in row]
    return [key for figure in figures for key in (*figure, "key:next")][:-1]


def seat_the_players(game):
    game.tap("preset:Plain")
    game.tap(*(key for name in NAMES[:-1] for key in (*(f"char:{letter}" for letter in name.lower()), "add")))
    for taps in ["char:z", "char:o", "layout"], ["char:ë"], ["done"], ["start"]:
        game.tap(*taps)


def play_rummy(game):
    seat_the_players(game)
    for row in ROWS[:-1]:
        game.tap(*keys_for(row), "key:main")
    game.tap(*keys_for(ROWS[-1]))
    game.keep_picture("entered")
    for control in ("finish", "finish:count", "confirm"):
        game.tap(control)
    assert {"Ada wins", "277", "125", "112", "170"} <= set(game.twin.texts)
    game.keep_picture("results")


def find_the_rummy_game(game):
    for control in ("rivalry:1", "standings", "game:1"):
        game.tap(control)
    assert {"Zoë", "277", "125", "112", "170"} <= set(game.twin.texts)


@pytest.mark.parametrize("family", FAMILIES)
def test_a_game_of_rummy_by_touch_is_there_after_an_update_and_a_restart(begin, copy_zip, family):
    reader, device, dpi = FAMILIES[family]()
    game = begin(reader, device, dpi)
    installed = reader.sizes(reader.app)
    play_rummy(game)
    game.tap("back")
    game.quit()
    assert reader.sizes(reader.app) == installed

    shutil.rmtree(reader.path(reader.app))
    copy_zip(device, reader.path(reader.drive))
    reader.emulate_app()
    game.start()
    game.keep_picture("restarted")
    find_the_rummy_game(game)
    game.keep_picture("found")
    assert game.saved_rounds() == [[int(figure) if figure else None for figure in row] for row in ROWS]


class Organiser(Player):
    """Looks at the twin, and taps both it and the reader."""

    def __init__(self, game):
        super().__init__(game.twin.script)
        self._game = game

    def tap(self, *ids):
        for id in ids:
            self._game.tap(id)

    def type(self, text):
        self._game.tap(*(f"char:{letter}" for letter in text.lower()))


def test_a_chouette_by_touch_comes_to_the_right_totals_on_a_kobo(begin):
    game = begin(*FAMILIES["kobo"]())
    organiser = Organiser(game)
    set_up(organiser, [read_line(line) for line in ("join Ada 5", "join Bo 2", "join Cy 1")])
    # Ada, in the box, wins 1 from Cy at $1 and loses 2 to Bo at $2.
    for line in ("double-all", "take Bo", "pass Cy", "win team single"):
        enter(organiser, line)
    # Bo, in the box, wins 4 from Cy at $1 and 4 from Ada at $2.
    for line in ("double-all", "take Cy", "take Ada", "win box gammon"):
        enter(organiser, line)
    game.keep_picture("chouette")
    organiser.tap("settle-up")
    game.keep_picture("settle-up")
    assert "11.00" in game.twin.words and "5.00" in game.twin.words
    organiser.tap("back", "back")
    game.quit()
    accounts = game.saved(lambda store: accounts_now(position_of(store.evening(store.shelf()[0].id))))
    totals = {name: (account.halves / 2, account.cents) for name, account in accounts.items()}
    assert totals == {"Ada": (-5, -1100), "Bo": (10, 1600), "Cy": (-5, -500)}


@pytest.mark.parametrize("model", OTHER_ROUTES)
def test_a_round_by_touch(begin, model):
    game = begin(*OTHER_ROUTES[model](), spreadsheet=AL_AND_BO)
    game.tap(*keys_for(["57", "-40"]), "key:main")
    game.tap("back")
    if model == "remarkable-paper-pro":
        assert not game.reader.screen.is_tinted()
    game.quit()
    assert game.saved_rounds()[1] == [57, -40]


def test_a_round_with_a_sum_and_a_strike_is_written_with_a_palm_on_the_page(begin):
    played = "".join(f"{','.join(row)}\n" for row in (NAMES, *ROWS[:2]))
    game = begin(*FAMILIES["remarkable"](), spreadsheet=played)
    appload, pen = game.reader.screen, game.reader.screen.kernel
    game.pause()
    appload.send(FINGER + PRESS, 7, *game.centre("key:8"))
    for seat, figure in enumerate(("110", "45+30", "x", "-25"), 1):
        strokes = strokes_in(figure, game.twin.controls[f"cell:3:{seat}"].box)
        strokes = [[(round(x), round(y)) for x, y in stroke] for stroke in strokes]
        for stroke in strokes:
            pen.move_pen(*stroke[0], touching=False)
            appload.write(stroke, palm=game.centre("key:9"))
        for stroke in strokes:
            game.twin.script.pen(" ".join(f"{x},{y}" for x, y in stroke))
    appload.send(FINGER + RELEASE, 7, *game.centre("key:8"))
    pen.remove_pen()
    game.agree()
    game.keep_picture("written")
    assert {"207", "115", "20", "95"} <= set(game.twin.texts)
    game.until(lambda: game.saved_rounds()[2] == [110, 75, 0, -25])
    (saved,) = game.saved(lambda store: list(store.games_of(store.shelf()[0].id)))
    assert saved.rows[2].cell(1).sum == "45+30"
    assert not pen.grabbed
    game.tap("key:main")


PHONE = """
import sys
from tools.phone import Phone
Phone(sys.argv[1]).scan().press("Bo").press("Enter", figure="43")
"""


@pytest.mark.parametrize("family", ["kobo", "pocketbook"])
def test_a_reader_connects_opens_a_table_and_takes_a_score_from_a_phone(begin, family):
    reader_and_entry = (*kobo("382"), "inkscore with phones") if family == "kobo" else pocketbook("soft", 212)
    game = begin(*reader_and_entry, spreadsheet=AL_AND_BO)
    reader = game.reader
    game.tap("table")
    game.pause()
    reader.screen.tap(*game.centre("table:open"))

    url = game.until(lambda: game.saved(open_table)).url
    assert url.startswith("http://192.0.2.1:")
    subprocess.run([*reader.enter("--user", "--net"), sys.executable, "-c", PHONE, url], cwd=ROOT, check=True)
    assert game.saved_rounds() == [[1, 2], [None, 43]]
    reader.signal_launcher("TERM")
    game.assert_handed_back(journal=["wifi", "nickel ended", "reboot"] if family == "kobo" else None)
    assert url.rpartition("/")[2] not in reader.log()
