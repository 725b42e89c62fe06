"""The doctor from start to end on an emulated Kobo, whose touch is too wrong to reach it any other way."""

import sys
import time
from contextlib import closing

from inkscore.ink.taps import SHOWING_SECONDS
from inkscore.screens.doctor.screen import MARKS
from tests.bundles.models import kobo
from tests.bundles.standins.kernel import KEY, SYN
from tests.bundles.standins.readers import SERIAL
from tests.bundles.standins.system import eventually
from tests.bundles.twin import Game, Twin


def test_the_doctor_corrects_touch_times_the_panel_and_hands_back(install, cleanup, tmp_path):
    reader, device, dpi = kobo("391")
    install(reader, device).write(f"{reader.data}/settings.ini", "touch = swap-xy")
    kernel, (width, height) = reader.screen, reader.screen.glass.picture.size
    twin = cleanup.enter_context(closing(Twin([sys.executable], (width, height), dpi, tmp_path)))
    game, report = Game(reader, twin, tmp_path), reader.path(f"{reader.data}/inkscore-report.log")
    game.job = reader.start("inkscore doctor")

    def reported(words):
        return report.exists() and words in report.read_text()

    def tap(*controls):
        for control in controls:
            kernel.tap(*twin.centre(control))
            twin.ask(f"tap {control}")

    def insist(control, done):
        """A control that has only just replaced another ignores the first tap."""
        point = twin.centre(control)
        eventually(lambda: done() or kernel.tap(*point) or time.sleep(2 * SHOWING_SECONDS))
        twin.ask(f"tap {control}")

    game.until(lambda: reported("Clara BW"))
    twin.ask("tap more")
    twin.ask("tap doctor")
    tap("doctor:start")
    marks = [(round(across * width), round(down * height)) for across, down in MARKS]
    for outcome in ("Trying touch = swap-xy mirror-x", "Saved in settings.ini"):
        for mark in marks:
            kernel.tap(*mark)
        game.until(lambda words=outcome: reported(words))
    for x, y in marks:
        twin.ask(f"tap {x} {y}")
    time.sleep(SHOWING_SECONDS)
    tap("doctor:next", "doctor:yes", *["doctor:draw", "doctor:yes"] * 3)
    game.until(lambda: reported("Flash:"))
    for code in (193, 194):
        kernel.emit("event0", (KEY, code, 1), (SYN, 0, 0), (KEY, code, 0), (SYN, 0, 0))
    twin.ask("key page-up")
    twin.ask("key page-down")
    insist("doctor:next", lambda: reported("keys:"))
    insist("doctor:done", lambda: game.job.poll() is not None)

    game.assert_handed_back()
    assert reader.path(f"{reader.data}/settings.ini").read_text() == "touch = swap-xy mirror-x\n"
    assert report.read_text().count("and shown after") == 3 and reported("armv7l, 32-bit")
    assert SERIAL not in report.read_text() and "Traceback" not in reader.log()
    assert {"DU", "GL16", "flash"} <= {waveform for waveform, _ in kernel.glass.updates}
