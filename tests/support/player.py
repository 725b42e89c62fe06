"""The real app on a simulated panel, with a finger to tap it."""

import contextlib
import os
import time

from PIL import ImageChops

from inkscore.cli.assembly import Setup
from inkscore.cli.reach import ways_to
from inkscore.cli.script import scripted
from inkscore.games.records import LIST_SCOPE, Change, Setting
from inkscore.store.store import Store
from inkscore.wording.language import ENGLISH

SMALL = (600, 800), 167
LARGE = (1404, 1872), 226
PANELS = {
    "600x800": SMALL,
    "800x600": ((800, 600), 167),
    "1072x1448": ((1072, 1448), 300),
    "954x1696": ((954, 1696), 264),
    "1404x1872": LARGE,
    "1872x1404": ((1872, 1404), 300),
    "1620x2160": ((1620, 2160), 229),
}
# From these screens, a step in setting up a new game is reached as `drive` reaches it.
SETTING_UP = "rivalries", "games", "played-before", "keyboard", "new-rivalry", "rules"
NOW = 1_790_000_000

# Dates are on some screens.
os.environ["TZ"] = "UTC"
time.tzset()


class Player:
    def __init__(self, script):
        self.script, self.app, self.records = script, script.app, script.app.store
        # Text that is not the app's own, such as a file's cells. The pseudo-language leaves it as it is.
        self.typed = set()

    @property
    def screen(self):
        return self.app.shown.name

    @property
    def texts(self):
        return [text.text for text in self.app.shown.texts()]

    @property
    def words(self):
        """Everything that can be read, as one line."""
        return " ".join(self.texts)

    @property
    def controls(self):
        return {control.id: control for control in self.app.shown.controls()}

    @property
    def glass(self):
        return self.script.panel.glass

    def tap(self, *ids):
        """Each control in turn, by way of the menu if it is folded there. Returns the last one's updates."""
        for id in ids:
            if id not in self.controls and self.screen in SETTING_UP:
                for way in ways_to(id, self.app.state, self.app.page):
                    self.script.tap(way) if isinstance(way, str) else self.script.send(way)
            if id not in self.controls and "more" in self.controls:
                self.script.tap("more")
            assert self.controls[id].action, f"{id} is switched off"
            updates = self.script.tap(id)["updates"]
        return updates

    def find(self, id):
        """Pages on until the control is in view, and taps it."""
        for arrow in ("page:down", "page:up", "page:right", "page:left"):
            while id not in self.controls and arrow in self.controls and self.controls[arrow].action:
                self.tap(arrow)
        return self.tap(id)

    def type(self, text):
        return self.script.type(text)["updates"]

    def wait(self, seconds):
        return self.script.send(after=seconds)["updates"]

    def figure(self, score):
        """Keys in a score, on the keypad."""
        return self.tap(*(f"key:{'sign' if digit == '-' else digit}" for digit in str(score)))

    def round(self, *scores):
        """Fills the open round from the armed cell on, None for a blank, and finalizes it."""
        for index, score in enumerate(scores):
            if index:
                self.tap("key:next")
            if score is not None:
                self.figure(score)
        return self.tap("key:main")

    def glass_is_fresh(self):
        return ImageChops.difference(self.glass, self.script.fresh_paint()).getbbox() is None


@contextlib.contextmanager
def playing(folder, panel=SMALL, records=(), theme=None, listen=("127.0.0.1", 0), language=ENGLISH, **traits):
    """Starts the app on that data folder, after saving any records there. `traits` go to the Device."""
    if records or theme:
        with Store.open(folder) as store:
            if records:
                store.apply(Change(LIST_SCOPE, "the import", tuple(records)))
            if theme:
                store.apply(Setting("theme", theme))
    with scripted(*panel, Setup(folder, listen=listen, language=language), NOW, **traits) as script:
        yield Player(script)
