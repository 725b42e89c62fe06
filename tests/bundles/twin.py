"""An emulated reader played in step with its twin: the same app on a simulated panel, in this process.

The twin says where to tap and what the reader's glass must show.
"""

import shutil
import time
from contextlib import ExitStack

import pytest
from PIL import ImageChops, ImageFilter

from inkscore.cli.main import main
from inkscore.clock import UTC_OFFSET
from inkscore.games.records import Setting
from inkscore.ink.taps import SHOWING_SECONDS
from inkscore.store.store import Store
from tests.bundles.standins.kindle import Kindle
from tests.bundles.standins.readers import SERIAL, Kobo, Remarkable, StandAloneRemarkable
from tests.bundles.standins.system import eventually
from tests.support.player import playing

HANDING_BACK = {
    StandAloneRemarkable: ["stop xochitl", "start xochitl"],
    Kobo: ["nickel ended", "nickel started"],
    Kindle: ["library shown"],
}
AL_AND_BO = "Al,Bo\n1,2\n"


def looks_like(glass, expected):
    """The zip's FreeType shades the edges of letters differently, but a wrong or missing one would show."""
    difference = ImageChops.difference(glass, expected)
    box = difference.getbbox()
    return box is None or difference.crop(box).filter(ImageFilter.BoxBlur(1)).getextrema()[1] < 48


class Game:
    def __init__(self, reader, dpi, folder):
        self.reader, self._dpi, self._folder = reader, dpi, folder
        self._twin_running = ExitStack()

    def close(self):
        self._twin_running.close()

    def bring_in(self, spreadsheet):
        """Before the start, so that a test need not spend its time typing names."""
        (self._folder / "Rummy.csv").write_text(spreadsheet, "utf-8")
        assert main(["import", str(self._folder / "Rummy.csv"), "--data", str(self._folder / "data")]) == 0
        with Store.open(self._folder / "data") as store:
            store.apply(Setting(UTC_OFFSET, 0))
        shutil.copytree(self._folder / "data", self.reader.path(self.reader.data))

    def start_twin(self):
        self.close()
        panel = self.reader.screen.glass.picture.size, self._dpi
        in_utc = isinstance(self.reader, Remarkable)
        has_pen = in_utc or any(getattr(part, "has_pen", False) for part in (self.reader, self.reader.screen))
        locale = "de_DE" if isinstance(self.reader, Kobo) else ""
        self.twin = self._twin_running.enter_context(
            playing(self._folder / "data", panel, clock_in_utc=in_utc, has_pen=has_pen, locale=lambda: locale)
        )
        self.twin.script.clock.wall = lambda: int(time.time())
        self.twin.app.redraw()
        self.twin.wait(1)

    def start(self, *menu_entry):
        glass = self.reader.screen.glass
        glass.picture.paste(0x77, (0, 0, *glass.picture.size))
        glass.updates.clear()
        self.job = self.reader.start(*menu_entry)
        assert self.job, self.reader.boxes
        self.start_twin()
        if self.twin.screen == "local-time":
            # This page and the next show the time, which moves on, so they are not compared.
            self.until(lambda: glass.updates)
            self.insist("time:0", lambda: self.saved(lambda store: store.setting(UTC_OFFSET)) is not None)
        else:
            self.agree()

    def centre(self, control):
        return self.twin.controls[control].box.centre

    def tap(self, *controls):
        """All at once, faster than any panel, and then the glass must show what the twin's does."""
        if controls[0] not in self.twin.controls:
            self.tap("more")
        self.pause()
        for control in controls:
            self.reader.screen.tap(*self.centre(control))
            self.twin.tap(control)
        self.agree()

    def insist(self, control, done):
        """Where no picture can say that the page has been seen."""
        point = self.centre(control)
        self.twin.tap(control)
        for _ in range(30):
            self.pause()
            if done():
                return
            self.reader.screen.tap(*point)
        pytest.fail(f"{control} did nothing")

    def pause(self):
        """A page that has only just appeared takes no taps."""
        time.sleep(1.4 * SHOWING_SECONDS)

    def agree(self):
        self.twin.wait(10)
        glass, compared = self.reader.screen.glass, [None]

        def matches():
            before, compared[0] = compared[0], len(glass.updates)
            return before != compared[0] and looks_like(glass.picture, self.twin.glass)

        self.until(matches)

    def keep_picture(self, name):
        self.reader.screen.glass.picture.save(self._folder / f"{name}.png")

    def until(self, condition):
        def met():
            ended = self.job.poll() is not None
            result = condition()
            assert result or not (ended or self.reader.screen.complaints)
            return result

        try:
            return eventually(met, "the reader's glass")
        except AssertionError as failure:
            self.keep_picture("glass")
            self.twin.glass.save(self._folder / "expected.png")
            if self.job.poll() is None:
                self.reader.signal_launcher("TERM")
                self.job.wait()
            failure.add_note(f"The pictures are in {self._folder}. The log:\n{self.reader.log().rstrip()}")
            raise

    def quit(self):
        if "quit" not in self.twin.controls:
            self.tap("more")
        self.pause()
        self.reader.screen.tap(*self.centre("quit"))
        self.until(lambda: self.job.poll() is not None)
        self.assert_handed_back()

    def assert_handed_back(self, status=0, journal=None):
        assert self.job.wait() == status, self.reader.log()
        if isinstance(self.reader, Kobo) and self.reader.is_mediatek:
            journal = journal or ["nickel ended", "reboot"]
        journal = journal or HANDING_BACK.get(type(self.reader), [])
        eventually(lambda: self.reader.journal() == journal, "the reader")
        self.reader.path("journal").write_text("")
        assert not self.reader.run("ps -o args | grep '[q]emu'").stdout
        assert SERIAL not in self.reader.log() and "Traceback" not in self.reader.log()

    def saved(self, read):
        with Store.read_only(self.reader.path(self.reader.data)) as store:
            return read(store)

    def saved_rounds(self):
        """Of the reader's first game, in whole points."""
        games = self.saved(
            lambda store: [game for entry in store.shelf() for game in store.games_of(entry.id)]
        )
        rows = games[0].rows if games else []
        return [[score and score // 100 for score in row.scores] for row in rows]
