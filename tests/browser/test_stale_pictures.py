"""Which deeds count, with the real app and driver but no server."""

import json
from random import Random

import pytest

from inkscore.cli.app_options import check_size
from inkscore.cli.assembly import Setup, assembled
from inkscore.cli.serve import caption_now
from inkscore.clock import VirtualClock
from inkscore.drivers.browser.geometry import geometry_for
from inkscore.drivers.browser.input import BrowserInput
from inkscore.drivers.browser.messages import Call, Deed, Viewport, read_call
from inkscore.drivers.browser.panel import BrowserPanel
from inkscore.drivers.models import DPI_RANGE
from inkscore.drivers.protocols import Device, Key, Nib, Pen, Phase, Touch
from inkscore.games.commands import scoring
from inkscore.games.entry import Entry
from inkscore.games.records import LIST_SCOPE, Change
from inkscore.games.sheet.model import Spot
from inkscore.ink.painter import paint
from tests.sheet.games import sheet
from tests.support.mangling import VALUES, mangled_bytes, mangled_json
from tests.support.player import NOW, playing
from tests.support.walk import walk

TABLET = Viewport(768, 1024, 1, True)


class Tab:
    """It looks at the picture only when it is told to, so that its taps can be as stale as a test likes."""

    def __init__(self, app, name="one"):
        self.app, self.name, self.serial, self.deeds = app, name, 0, []
        self.panel, self.input = app.device.panel, app.device.input
        self.picture, self.glass = 0, None
        self.send().look()

    def look(self):
        self.app.clock.elapsed += 1
        catchup = self.panel.catchup(self.picture)
        self.picture, self.seen = catchup.number, catchup.new
        for x, y, pixels in catchup.patches:
            if pixels.size == catchup.size:
                self.glass = pixels
            self.glass.paste(pixels, (x, y))
        assert self.glass.tobytes() == paint(self.app.shown, (0, 0, *catchup.size)).tobytes()
        return self

    def do(self, *events):
        for event in events:
            self.serial += 1
            self.deeds.append(Deed(self.serial, self.picture, event))
        return self

    def place(self, id):
        return next(target.region.centre for target in self.seen.targets if target.id == id)

    def tap(self, *ids):
        for id in ids:
            self.do(Touch(Phase.DOWN, 0, *self.place(id)), Touch(Phase.UP, 0, *self.place(id)))
        return self

    def keys(self, words):
        return self.tap(*(f"key:{word}" for word in words.split()))

    def send(self, viewport=TABLET):
        """All that it ever did, as if no reply had come."""
        with self.panel.changed:
            self.input.deliver(Call(self.name, "", False, self.picture, viewport, self.deeds))
        return self.run()

    def run(self):
        while self.input._inbox.qsize():
            self.app.step()
        self.input.close()
        return self

    @property
    def game(self):
        return scoring.game_in_play(self.app.store, self.app.store.shelf()[0])

    @property
    def scores(self):
        return [tuple(score and score // 100 for score in row.scores) for row in self.game.rows]

    def phone(self, command):
        self.app.post(lambda state: state.then(command(state.records, self.game)))
        self.run()
        self.app.clock.elapsed += 1


@pytest.fixture
def tab(tmp_path):
    panel = BrowserPanel((600, 800), 150)
    input = BrowserInput(panel)
    with assembled(Device("Browser", panel, input, instant=True), Setup(tmp_path), VirtualClock(NOW)) as app:
        input.caption = lambda: caption_now(app)
        app.store.apply(Change(LIST_SCOPE, "the set-up", tuple(sheet([(1, 2)], names=("Ada", "Bo")))))
        app.redraw()
        yield Tab(app).tap("rivalry:1").send().look()


def enter(seat, text):
    return lambda records, game: scoring.enter(records, game, Spot(1, seat), Entry.read(text), NOW)


def test_rounds_tapped_on_one_picture_all_count_once_however_often_they_are_sent(tab):
    tab.keys("1 5 next 2 0 main 7 next 8").send().send().look()
    assert tab.scores == [(1, 2), (15, 20), (7, 8)]


def test_a_tap_on_a_screen_that_has_gone_does_nothing_and_nor_does_what_followed_unseen(tab):
    tab.tap("back", "key:7").do(Key("enter")).send().look()
    assert (tab.app.shown.name, tab.scores[1]) == ("rivalries", (None, None))
    assert tab.input.ignored == tab.serial
    assert tab.tap("rivalry:1").send().app.shown.name == "sheet"


def test_a_phone_s_score_in_another_cell_costs_no_digit(tab):
    tab.phone(enter(1, "9"))
    assert tab.keys("4 2").send().look().scores[1] == (42, 9)


@pytest.mark.parametrize("how", ["finger", "key", "pen"])
def test_a_digit_meant_for_a_round_that_has_closed_meanwhile_does_nothing(tab, how):
    for command in (
        enter(0, "5"),
        enter(1, "9"),
        lambda records, game: scoring.close_round(records, game, NOW),
    ):
        tab.phone(command)
    pen = Pen(Nib.DOWN, *tab.place("key:4"))
    deeds = {"key": [Key("4")], "pen": [pen, pen, pen._replace(nib=Nib.AWAY)]}
    (tab.do(*deeds[how]) if how in deeds else tab.keys("4")).send().look()
    assert tab.scores == [(1, 2), (5, 9), (None, None)]


def test_taps_from_before_another_browser_was_in_charge_do_nothing(tab):
    Tab(tab.app, "two").keys("3").send()
    assert tab.keys("4").send().look().scores[1] == (3, None)


def test_a_tap_on_the_picture_from_before_a_turn_of_the_tablet_does_nothing(tab):
    turned = Viewport(1024, 768, 2, True)
    tab.send(turned).keys("4").send(turned).look()
    assert (tab.scores[1], tab.glass.size) == ((None, None), (2048, 1536))
    assert tab.keys("4").send(turned).look().scores[1] == (4, None)


def test_a_browser_that_is_hundreds_of_pictures_behind_catches_up(tab):
    for number in range(300):
        tab.phone(enter(1, str(number)))
    assert tab.keys("4").send().look().scores[1] == (None, 299)


def test_every_window_gets_a_panel_that_the_screens_fit():
    dice = Random(1)
    for _ in range(2000):
        width, height, density = (10 ** dice.uniform(*span) for span in ((-1, 5), (-1, 5), (-1, 1)))
        size, dpi = geometry_for(Viewport(width, height, density, dice.random() < 0.5))
        check_size(size, dpi)
        assert dpi in DPI_RANGE and max(size) <= 4096


@pytest.mark.long
@pytest.mark.parametrize("window", [(320, 480, 2), (844, 330, 3), (1366, 650, 1), (1920, 1080, 1)], ids=str)
def test_a_walk_through_the_screens_in_windows_that_no_reader_is_like(tmp_path, window):
    panel = geometry_for(Viewport(*window, window[2] > 1))
    with playing(tmp_path, panel, sheet([(1, 2, 3, 4)] * 9), download=lambda path: None) as player:
        assert len(walk(player, window[0], 120, avoid=("doctor", "table:open"))) > 4


def test_mangled_calls_are_refused_or_leave_a_true_picture(tab):
    chance, accepted = Random(0), 0
    x, y = tab.place("key:7")
    events = (
        ["touch", "down", 0, x, y],
        ["touch", "up", 0, x, y],
        ["pen", "down", x, y, False],
        ["key", "left"],
    )
    for _ in range(300):
        deeds = [[tab.serial + number, tab.picture, *event] for number, event in enumerate(events, 1)]
        sound = {"tab": "one", "visit": "", "take": False, "picture": tab.picture, "viewport": TABLET}
        body = json.dumps(sound | {"deeds": deeds}).encode()
        assert [deed.serial for deed in read_call(body).deeds] == [sent[0] for sent in deeds]
        stray = [[*deed[:-2], chance.choice(VALUES), deed[-1]] for deed in chance.sample(deeds, 1)]
        damaged = mangled_json(body, chance), sound | {"deeds": stray + deeds}
        mangled = *(json.dumps(call).encode() for call in damaged), mangled_bytes(body, chance)
        try:
            call = read_call(chance.choice(mangled))
        except ValueError:
            continue
        accepted += 1
        tab.serial = max([tab.serial, *(deed.serial for deed in call.deeds)])
        with tab.panel.changed:
            tab.input.deliver(call)
        tab.run().look()
    assert 10 < accepted < 280
