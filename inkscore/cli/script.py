"""The commands of `inkscore drive`, carried out on the real app."""

import contextlib
import math
import re
import time
from collections.abc import Callable, Iterator
from typing import Any

from PIL import Image

from inkscore.app import App
from inkscore.cli.assembly import Setup, assembled
from inkscore.cli.reach import ways_to
from inkscore.clock import VirtualClock
from inkscore.drivers.protocols import KEY_NAMES, Device, Event, Key, Nib, Pen, Phase, Touch
from inkscore.drivers.simulator.panel import in_sixteen_greys
from inkscore.drivers.simulator.scripted import PackingPanel, RecordingPanel, ScriptedInput
from inkscore.games.errors import Refused
from inkscore.games.records import OPEN_TABLE
from inkscore.ink.painter import paint

Reply = dict[str, Any]

_STROKE_SECONDS = 0.2  # between the strokes of a figure
_SWIPES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class Script:
    def __init__(self, app: App, panel: RecordingPanel, input: ScriptedInput, clock: VirtualClock) -> None:
        self.app, self.panel, self.input, self.clock = app, panel, input, clock
        self._writing = False  # the last input was a stroke, whose figure may go on
        panel.take_refreshes()

    def reply_to(self, line: str) -> Reply:
        verb, _, rest = line.lstrip().partition(" ")
        methods = (
            *(self.look, self.tap, self.swipe, self.pen, self.type),
            *(self.key, self.wait, self.shot, self.repaint),
        )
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
        self.panel.take_refreshes()

    def look(self, _: str = "") -> Reply:
        scene = self.app.shown
        reply: Reply = {
            "screen": scene.name,
            "size": list(self.panel.size),
            "texts": [{"text": line.text, "box": list(line.box)} for line in scene.texts()],
            "controls": [
                {
                    "id": control.id,
                    "label": control.label,
                    "box": list(control.box),
                    "enabled": control.action is not None,
                }
                for control in scene.controls()
            ],
        }
        if self.app.store.setting(OPEN_TABLE):
            from inkscore.games.open_table import open_table

            table = open_table(self.app.store)
            reply["table"] = table and {"url": table.url, "code": table.code}
        return reply

    def tap(self, target: str) -> Reply:
        if match := re.fullmatch(r"([0-9]{1,8})\s+([0-9]{1,8})", target):
            return self._touch(*self._on_panel(match))
        is_in_view = any(control.id == target for control in self.app.shown.controls())
        ways = [] if is_in_view else ways_to(target, self.app.state, self.app.page)
        reply: Reply = {"updates": []}
        for way in *ways, target:
            step = self.send(way) if isinstance(way, Key) else self._touch(*self._middle_of(way))
            reply |= {**step, "updates": reply["updates"] + step["updates"]}
        return reply

    def _middle_of(self, name: str) -> tuple[int, int]:
        for control in self.app.shown.controls():
            if control.id == name:
                return control.box.centre
        raise Refused(f"no control {name[:80]!r} is in reach on {self.app.shown.name}")

    def _touch(self, x: int, y: int) -> Reply:
        return self.send(Touch(Phase.DOWN, 0, x, y), Touch(Phase.UP, 0, x, y))

    def _on_panel(self, point: re.Match[str]) -> tuple[int, int]:
        (x, y), (width, height) = map(int, point.groups()), self.panel.size
        if x >= width or y >= height:
            raise Refused(f"{x},{y} is outside the panel, which is {width} by {height}")
        return x, y

    def pen(self, stroke: str) -> Reply:
        matches = [re.fullmatch("([0-9]{1,8}),([0-9]{1,8})", word) for word in stroke.split()]
        if not matches or None in matches:
            raise Refused("pen takes the points of one stroke, in whole pixels: pen 300,400 302,420")
        samples = [Pen(Nib.DOWN, *self._on_panel(match)) for match in matches if match]
        after = _STROKE_SECONDS if self._writing else 1
        reply = self.send(*samples, samples[-1]._replace(nib=Nib.AWAY), after=after)
        self._writing = True
        return reply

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
        if name not in KEY_NAMES:
            raise Refused(f"the keys are: {' '.join(KEY_NAMES)}")
        return self.send(Key(name))

    def wait(self, seconds: str) -> Reply:
        with contextlib.suppress(ValueError):
            if math.isfinite(span := float(seconds)) and 0 <= span <= 10**7:
                was_writing = self._writing
                reply = self.send(after=span)
                self._writing = was_writing and "read" not in reply
                return reply
        raise Refused("wait takes a number of seconds, from 0 to 10000000")

    def send(self, *events: Event, after: float = 1) -> Reply:
        """Lets time pass, delivers the events, and answers once any change is on disk."""
        self.clock.elapsed += after
        self._writing = False
        for _ in range(len(self.app.chores)):  # They would have been done as the time passed.
            self.app.step()
        started = time.perf_counter()
        self.app.step()
        if events:
            self.input.events.extend(events)
            started = time.perf_counter()
            self.app.step()
        spent = max(0.0, self.panel.last_request - started)
        try:
            self.app.store.wait_saved()
        finally:
            self.app.step()
            updates = self.panel.take_refreshes()
        listed = [{"box": list(region), "intent": intent.name.lower()} for region, intent in updates]
        reply: Reply = {"updates": listed, "ms": round(spent * 1000, 3)}
        while self.app.readings:
            written = self.app.readings.popleft()
            reply["read"] = {
                "cell": written.box_id,
                "text": next(iter(written.texts), None),
                "sure": written.sure,
            }
        return reply

    def fresh_paint(self) -> Image.Image:
        return in_sixteen_greys(paint(self.app.scene(), (0, 0, *self.panel.size)))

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
def scripted(
    size: tuple[int, int], dpi: int, setup: Setup, started: int, timed: bool = False, **traits: Any
) -> Iterator[Script]:
    """Runs the app on a simulated panel, with its clock set to `started`. `traits` go to the Device."""
    panel = (PackingPanel if timed else RecordingPanel)(size, dpi)
    input, clock = ScriptedInput(), VirtualClock(started)
    with assembled(Device("Simulated panel", panel, input, **traits), setup, clock) as app:
        yield Script(app, panel, input, clock)
