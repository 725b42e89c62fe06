"""An emulated reader played in step with `inkscore drive`, which says where to tap and what must show."""

import json
import subprocess
import sys
import time

from PIL import Image

from inkscore.ink.taps import SHOWING_SECONDS
from tests.bundles.standins.readers import SERIAL, Kobo, StandAloneRemarkable
from tests.bundles.standins.system import eventually
from tools.bundling.emulate import OFFLINE

HANDING_BACK = {StandAloneRemarkable: ["stop xochitl", "start xochitl"], Kobo: ["nickel ended", "reboot"]}
NEW_RIVALRY = [["new"], ["players"], ["char:a", "char:l", "add", "char:b", "char:o"], ["done"], ["start"]]


class Twin:
    """`python` is a command. Only the zip's own Python draws letters exactly as the reader will."""

    def __init__(self, python, size, dpi, folder):
        self._shot = folder / "expected.png"
        options = ["--panel", f"{size[0]}x{size[1]}@{dpi}", "--data", folder / "data"]
        self._process = subprocess.Popen(
            [*OFFLINE, *python, "-I", "-B", "-m", "inkscore", "drive", *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def close(self):
        self._process.communicate()

    def ask(self, command):
        print(command, file=self._process.stdin, flush=True)
        reply = json.loads(self._process.stdout.readline())
        assert "error" not in reply, reply
        return reply

    def texts(self):
        return [each["text"] for each in self.ask("look")["texts"]]

    def controls(self):
        return {each["id"]: each["box"] for each in self.ask("look")["controls"]}

    def centre(self, control):
        x, y, width, height = self.controls()[control]
        return x + width // 2, y + height // 2

    def settled_picture(self):
        self.ask("wait 10")
        self.ask(f"shot {self._shot}")
        return Image.open(self._shot).convert("L")


class Game:
    def __init__(self, reader, twin, folder):
        self.reader, self.twin, self._folder = reader, twin, folder

    def start(self, *menu_entry):
        self.job = self.reader.start(*menu_entry)
        assert self.job, self.reader.boxes
        self.agree()

    def tap(self, *controls):
        """All at once, faster than any panel, and then the glass must show what the twin's does."""
        points = []
        for control in controls:
            points.append(self.twin.centre(control))
            self.twin.ask(f"tap {control}")
        for point in points:
            self.reader.screen.tap(*point)
        self.agree()

    def agree(self):
        expected = self.twin.settled_picture()
        self.until(lambda: self.reader.screen.glass.picture == expected)
        # A control that has only just appeared ignores a second tap in the same place.
        time.sleep(1.5 * SHOWING_SECONDS)

    def until(self, condition):
        def met():
            assert self.job.poll() is None and not self.reader.screen.complaints
            return condition()

        try:
            return eventually(met, "the reader's glass")
        except AssertionError as failure:
            self.reader.screen.glass.picture.save(self._folder / "glass.png")
            if self.job.poll() is None:
                self.reader.signal_launcher("TERM")
                self.job.wait()
            failure.add_note(f"The pictures are in {self._folder}. The log:\n{self.reader.log()}")
            raise

    def assert_handed_back(self, status=0):
        assert self.job.wait() == status, self.reader.log()
        eventually(lambda: self.reader.journal() == HANDING_BACK.get(type(self.reader), []), "the reader")
        assert not self.reader.run("ps -o args | grep '[q]emu'").stdout
        assert SERIAL not in self.reader.log()

    def saved_rounds(self):
        export = [sys.executable, "-m", "inkscore", "export", "--format", "json"]
        backup = json.loads(subprocess.check_output([*export, "--data", self.reader.path(self.reader.data)]))
        return backup["rivalries"] and backup["rivalries"][0]["games"][0]["rounds"]
