"""The one loop, shared by readers, the simulator and `drive`.

An event becomes an action, the action a new state, the state a scene and the scene a few refreshes.
Only then is the change handed to the store.
"""

from collections import deque
from collections.abc import Callable
from functools import partial

from inkscore.battery import BatteryWatch
from inkscore.clock import Clock
from inkscore.drivers.errors import DeviceError
from inkscore.drivers.protocols import Device, Event, Key, Signal, Touch
from inkscore.games.errors import Refused
from inkscore.games.records import Change, Setting
from inkscore.ink.display import Display
from inkscore.ink.gestures import Gestures, Tap
from inkscore.ink.page import Page
from inkscore.ink.policy import GHOST_BUDGET
from inkscore.ink.scene import Scene
from inkscore.ink.taps import TapGuard
from inkscore.ink.theme import DARK, LIGHT
from inkscore.screens import alerts
from inkscore.screens.base import Action, Request, Screen, Services, State, Travel, board_of, scene_of
from inkscore.store.library import Library

SETTLE_SECONDS = 2
FLASH_SECONDS = 6  # of quiet, before a flash that would stall the panel
SAVING_SECONDS = 1  # between looks at a save that keeps the reader awake
HAND_BACK_SECONDS = 45 * 60


class App:
    def __init__(
        self,
        device: Device,
        library: Library,
        services: Services,
        first_screen: Screen,
        clock: Clock,
        ghost_budget: int = GHOST_BUDGET,
    ) -> None:
        self.device, self.library, self.clock = device, library, clock
        self.state = State(library, services, (first_screen,))
        self.running = True
        self.reason_for_stopping = ""  # for the log, unless the user chose to quit
        # Called after each frame, for whatever else shows the state: phones, a second panel.
        self.watchers: list[Callable[[State], None]] = []
        # An action to post at a time of the steady clock. While one is set, the reader is not handed back.
        self.alarm: tuple[float, Action] | None = None

        self._display = Display(device.panel, device.slow_flash, ghost_budget)
        self._gestures = Gestures(device.panel.dpi)
        self._guard = TapGuard(slop=device.panel.dpi // 25)
        self._posted: deque[tuple[Action, Callable[[str | None], None] | None]] = deque()
        self._page = Page(device.panel.size, device.panel.dpi)
        self._asleep = False
        self._last_problem: str | None = None
        self._last_input = self._last_activity = clock.steady()
        self._battery = BatteryWatch(device.battery)

    def start(self) -> None:
        self._report_on_save()
        self._battery.read(self.clock.steady())
        self._frame()

    def run(self) -> None:
        while self.running:
            self.step()

    def step(self) -> None:
        """Sleeps until there is something to do, and does it."""
        due = min((when for when, _ in self._timers()), default=None)
        for event in self.device.input.wait(None if due is None else max(0, due - self.clock.steady())):
            self._handle(event)
        self._run_posted()
        for when, ring in self._timers():
            if when <= self.clock.steady():
                ring()

    def post(self, action: Action, reply: Callable[[str | None], None] | None = None) -> None:
        """Run an action on the loop, from any thread.

        `reply` gets None once the action is on disk, or else why it was refused or not saved.
        """
        self._posted.append((action, reply))
        self.device.input.interrupt()

    def redraw(self) -> None:
        """From any thread: something on the page has changed, although no action was taken."""
        self.post(lambda state: state)

    def stop(self, reason: str = "") -> None:
        """From any thread, or a signal handler."""
        self.running, self.reason_for_stopping = False, reason
        self.device.input.interrupt()

    def scene(self) -> Scene:
        theme = DARK if self.library.setting("theme") == "dark" else LIGHT
        panel = self.device.panel
        if self._page.theme is not theme or self._page.size != panel.size:
            self._page = Page(panel.size, panel.dpi, theme)
        if self._asleep:
            scene = alerts.sleep_view(board_of(self.state), self._page)
        else:
            scene = self._readable_scene()
        if self.library.problem is None and self._battery.low is None:
            return scene
        return alerts.with_banner(scene, self._page, self.library.problem, self._battery.low)

    def _readable_scene(self) -> Scene:
        try:
            return scene_of(self.state, self._page)
        except Refused as problem:
            # A game turned out to be damaged when it was first read.
            if len(self.state.stack) == 1:
                raise
            self.state = self.state.pop().say(str(problem))
            return self._readable_scene()

    def _handle(self, event: Event) -> None:
        now = self._last_input = self._last_activity = self.clock.steady()
        if isinstance(event, Touch):
            gesture = self._gestures.follow(event, now)
            if gesture is None:
                return
            if self._asleep:
                self._wake()
            elif isinstance(gesture, Tap):
                self._tap(gesture.x, gesture.y, now)
            else:
                self._press(gesture)
        elif isinstance(event, Key):
            self._wake() if self._asleep else self._press(event.name)
        elif event is Signal.QUIT:
            self._asleep = False
            self._act(lambda state: state.then(Request.QUIT))
        elif event is Signal.WAKE or (event is Signal.POWER and self._asleep):
            self._wake()
        else:
            self._asleep = True
            self._act(self.state.screen.settle)

    def _tap(self, x: int, y: int, now: float) -> None:
        control = self._guard.control_at(self.shown, x, y, now)
        if control is None:
            if self.shown.control_at(x, y) is None:
                self._act(lambda state: state.screen.tapped(state, x, y))
        elif control.action:
            self._act(control.action)
            self._guard.answered(self.clock.steady())
        elif control.why_not:
            self._act(partial(State.say, notice=control.why_not))

    def _press(self, key: str) -> None:
        self._act(self.shown.shortcut(key) or (lambda state: state.screen.key(state, key)))

    def _wake(self) -> None:
        self._asleep = False
        self._display.forget()
        self._battery.read(self.clock.steady())
        self._frame()

    def _act(self, action: Action) -> None:
        # The old stack is held to the end, as freeing a long game's old rows can wait for the refresh.
        records, services, stack, _, notice, _ = self.state
        try:
            state = action(State(records, services, stack, self.clock.wall()))
            # A digit refreshes its cell and nothing else, so the notice waits for a pause.
            self._enter(state.say(notice) if notice and state.screen.typing and not state.notice else state)
        except Refused as refusal:
            self.state = self.state.say(str(refusal))
        self.state = self.state.screen.ready(self.state)
        self._frame()

    def _run_posted(self) -> None:
        """Actions that arrived together share one frame and one commit."""
        if not self._posted:
            return
        self._last_activity = self.clock.steady()
        replies = []
        while self._posted:
            action, reply = self._posted.popleft()
            try:
                self._enter(action(self.state._replace(now=self.clock.wall())))
            except Refused as refusal:
                if reply:
                    reply(str(refusal))
            else:
                replies.append(reply)
        self._guard.changing_unasked(self.shown, self._last_activity)
        self._frame(may_flash=False)
        for reply in filter(None, replies):
            self.library.when_saved(reply)

    def _enter(self, state: State) -> None:
        """Makes it the app's state, and carries out its effects."""
        self.state = state._replace(effects=()) if state.effects else state
        for done, effect in enumerate(state.effects, 1):
            if isinstance(effect, Request):
                try:
                    self._grant(effect)
                except DeviceError:
                    # The panel has failed, but what was tapped is still saved.
                    self._enter(self.state.then(*state.effects[done:]))
                    raise
            elif isinstance(effect, Change | Setting):
                self.library.apply(effect)
            elif isinstance(effect, Travel):
                (self.library.redo if effect.forward else self.library.undo)(effect.scope)
            else:
                self._enter(effect(self.state))

    def _grant(self, request: Request) -> None:
        if request is Request.DRAW:
            self._draw(may_flash=False)
        elif request is Request.FLASH:
            self._draw(may_flash=False)
            self._display.flash()
        elif request is Request.QUIT and self.shown.name != alerts.QUIT_UNSAVED and (why := self._flush()):
            self.state = self.state.push(alerts.quit_unsaved(why))
        else:
            self.stop()

    def _flush(self) -> str | None:
        """Waits for the disk, and says why if something is not on it."""
        try:
            self.library.wait_saved()
        except Refused as problem:
            return str(problem)
        return None

    def _draw(self, may_flash: bool) -> bool:
        self.shown = self.scene()
        return self._display.show(self.shown, may_flash and not self.state.screen.typing)

    def _frame(self, may_flash: bool = True) -> None:
        paused = self._draw(may_flash)
        self.library.save()
        for watcher in self.watchers:
            watcher(self.state)
        # A new problem may be one that only a new pair of files cures, so that does not wait for a pause.
        problem, self._last_problem = self._last_problem, self.library.problem
        if (paused or problem != self._last_problem) and self.library.needs_room:
            self._display.show(alerts.making_room(self.shown, self._page), may_flash=False)
            self.library.make_room()
            self._report_on_save()
            self._draw(may_flash=False)
        if not self.state.screen.typing and self._battery.has_changed(self.clock.steady()):
            self._draw(may_flash=False)

    def _report_on_save(self) -> None:
        if notice := self.library.opening_notice:
            self.library.opening_notice = None
            self.state = self.state.push(alerts.about_the_save(notice))

    def _timers(self) -> list[tuple[float, Callable[[], None]]]:
        timers: list[tuple[float, Callable[[], None]]] = []
        if self.state.screen.typing:
            timers.append((self._last_input + SETTLE_SECONDS, self._settle))
        elif self._display.owes_flash:
            timers.append((self._last_activity + FLASH_SECONDS, self._display.flash))
        if self.device.suspends and self.library.saving:
            timers.append((self.clock.steady() + SAVING_SECONDS, lambda: None))
        if self.alarm:
            timers.append((self.alarm[0], self._ring_alarm))
        elif self.device.taken_over:
            timers.append((self._last_activity + HAND_BACK_SECONDS, self._hand_back))
        return timers

    def _settle(self) -> None:
        self._enter(self.state.screen.settle(self.state))
        self._frame()

    def _ring_alarm(self) -> None:
        if self.alarm:
            self._posted.append((self.alarm[1], None))
            self.alarm = None
            self._run_posted()

    def _hand_back(self) -> None:
        if self._flush():
            self._last_activity = self.clock.steady()
        else:
            self.stop(f"idle for {HAND_BACK_SECONDS // 60} minutes, so the reader is handed back")
