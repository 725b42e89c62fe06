"""The commands of `inkscore drive`, carried out on the real app."""

import contextlib
import math
import time
from collections.abc import Callable, Iterator
from typing import Any

from PIL import Image

from inkscore.app import App
from inkscore.cli.assembly import Setup, assembled
from inkscore.clock import VirtualClock
from inkscore.drivers.protocols import Device, Event, Intent, Key, Phase, Touch
from inkscore.drivers.scripted import RecordingPanel, ScriptedInput
from inkscore.drivers.simulated import develop
from inkscore.games.errors import Refused
from inkscore.ink.painter import paint

Reply = dict[str, Any]

_SWIPES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class Script:
    def __init__(self, app: App, panel: RecordingPanel, input: ScriptedInput, clock: VirtualClock) -> None:
        self.app, self.panel, self.input, self.clock = app, panel, input, clock
        panel.develop()

    def reply_to(self, line: str) -> Reply:
        verb, _, rest = line.lstrip().partition(" ")
        methods = self.look, self.tap, self.swipe, self.type, self.key, self.wait, self.shot, self.repaint
        commands: dict[str, Callable[[str], Reply]] = {method.__name__: method for method in methods}
        if verb not in commands:
            return {"error": f"there is no command {verb[:40]!r}"}
        self.catch_up()
        try:
            return commands[verb](rest if verb == "type" else rest.strip())
        except Refused as problem:
            return {"error": str(problem)}

    def catch_up(self) -> None:
        """Lets the app take what other threads have posted."""
        self.app.step()
        self.panel.develop()

    def look(self, _: str = "") -> Reply:
        scene = self.app.shown
        reply: Reply = {
            "screen": scene.name,
            "size": list(self.panel.size),
            "texts": [{"text": text, "box": list(box)} for text, box in scene.texts()],
            "controls": [
                {
                    "id": each.id,
                    "label": each.label,
                    "box": list(each.box),
                    "enabled": each.action is not None,
                }
                for each in scene.controls()
            ],
        }
        if self.app.library.setting("table"):
            from inkscore.games.table import open_table

            table = open_table(self.app.library)
            reply["table"] = table and {"url": table.url, "code": table.code}
        return reply

    def tap(self, target: str) -> Reply:
        words, (width, height) = target.split(), self.panel.size
        if len(words) == 2 and all(word.isascii() and word.isdecimal() and len(word) < 9 for word in words):
            x, y = map(int, words)
            if x >= width or y >= height:
                raise Refused(f"{x} {y} is outside the panel, which is {width} by {height}")
        else:
            control = next((each for each in self.app.shown.controls() if each.id == target), None)
            if control is None:
                raise Refused(f"no control {target[:80]!r} is in reach on {self.app.shown.name}")
            x, y = control.box.centre
        return self.send(Touch(Phase.DOWN, 0, x, y), Touch(Phase.UP, 0, x, y))

    def swipe(self, direction: str) -> Reply:
        if direction not in _SWIPES:
            raise Refused("swipe up, down, left or right")
        (across, down), (width, height) = _SWIPES[direction], self.panel.size
        x, y = width // 2, height // 2
        return self.send(
            Touch(Phase.DOWN, 0, x, y), Touch(Phase.UP, 0, x + across * width // 3, y + down * height // 3)
        )

    def type(self, text: str) -> Reply:
        if not text:
            raise Refused("type what?")
        return self.send(*map(Key, text))

    def key(self, name: str) -> Reply:
        names = "enter tab backspace escape left right up down page-up page-down undo redo"
        if name not in names.split():
            raise Refused(f"the keys are: {names}")
        return self.send(Key(name))

    def wait(self, seconds: str) -> Reply:
        with contextlib.suppress(ValueError):
            if math.isfinite(span := float(seconds)) and 0 <= span <= 10**7:
                return self.send(after=span)
        raise Refused("wait takes a number of seconds, from 0 to 10000000")

    def send(self, *events: Event, after: float = 1) -> Reply:
        """Lets time pass, delivers the events, and answers once any change is on disk."""
        self.clock.elapsed += after
        started = time.perf_counter()
        self.app.step()
        if events:
            self.input.events.extend(events)
            started = time.perf_counter()
            self.app.step()
        spent = max(0.0, self.panel.last_request - started)
        try:
            self.app.library.wait_saved()
        finally:
            self.app.step()
            updates = self.panel.develop()
        listed = [{"box": list(region), "intent": intent.name.lower()} for region, intent in updates]
        return {"updates": listed, "ms": round(spent * 1000, 3)}

    def fresh_paint(self) -> Image.Image:
        glass = Image.new("L", self.panel.size)
        develop(glass, paint(self.app.scene(), (0, 0, *self.panel.size)), (0, 0), Intent.FLASH)
        return glass

    def shot(self, path: str) -> Reply:
        return _write(self.panel.glass, path)

    def repaint(self, path: str) -> Reply:
        return _write(self.fresh_paint(), path)


def _write(image: Image.Image, path: str) -> Reply:
    try:
        image.save(path, "PNG", compress_level=3)
    except (OSError, ValueError) as problem:
        raise Refused(f"{path[:200]!r} cannot be written: {getattr(problem, 'strerror', problem)}") from None
    return {}


@contextlib.contextmanager
def scripted(size: tuple[int, int], dpi: int, setup: Setup, started: int, **traits: Any) -> Iterator[Script]:
    """The app on a simulated panel, with a clock that starts at `started`. `traits` go to the Device."""
    panel, input, clock = RecordingPanel(size, dpi), ScriptedInput(), VirtualClock(started)
    with assembled(Device("Simulated panel", panel, input, **traits), setup, clock) as app:
        yield Script(app, panel, input, clock)
