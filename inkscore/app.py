"""The one loop, shared by readers, the simulator and `drive`.

An event becomes an action, the action a new state, the state a scene and the scene a few refreshes.
Only then is the change handed to the store.
"""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from inkscore.battery import BatteryWatch
from inkscore.clock import UTC_OFFSET, Clock
from inkscore.drivers.errors import DeviceError
from inkscore.drivers.protocols import Device, Event, Key, Pen, Signal, Touch
from inkscore.games.errors import Refused
from inkscore.games.notes import LATEST, noting_latest
from inkscore.games.records import LANGUAGE, LIST_SCOPE, Change, Setting
from inkscore.ink.display import Display
from inkscore.ink.gestures import Gestures, Motion, Tap
from inkscore.ink.page import Page
from inkscore.ink.policy import GHOST_BUDGET
from inkscore.ink.scene import Fragment, Scene
from inkscore.ink.taps import TapGuard
from inkscore.ink.theme import DARK, LIGHT
from inkscore.store.errors import Damaged
from inkscore.store.store import Store
from inkscore.ui import alerts, undo
from inkscore.ui.routes import Route
from inkscore.ui.state import Action, Request, Screen, Services, State, Travel, board_of, poster_of, scene_of
from inkscore.wording import Words
from inkscore.wording.language import ENGLISH, Language, language_of, speaking

if TYPE_CHECKING:
    from inkscore.pen.pen_input import PenInput
    from inkscore.ui.writing_box import WritingBox, Written

SETTLE_SECONDS = 2
FLASH_SECONDS = 6  # of quiet, before ghosts are flashed away
CHORE_SECONDS = 0.2  # of quiet, before a chore
SAVING_SECONDS = 1  # between looks at a save that keeps the reader awake
HAND_BACK_SECONDS = 45 * 60

# Whatever a screen does for these is a page turn.
_PAGING = {"page-up", "page-down", "swipe-left", "swipe-right"}


def _note_once(store: Store, count: int) -> None:
    """Runs as derived work, and so once between changes. Applied again, notes would replace later ones."""
    store.apply(noting_latest(store, count))


class App:
    def __init__(
        self,
        device: Device,
        store: Store,
        services: Services,
        first_screen: Screen,
        clock: Clock,
        ghost_budget: int = GHOST_BUDGET,
        language: Language = ENGLISH,
    ) -> None:
        self.device, self.store, self.clock, self.language = device, store, clock, language
        self.state = State(store, services, (first_screen,))
        self.running = True
        self.reason_for_stopping = ""  # for the log, unless the user chose to quit
        # Called after each frame, for whatever else shows the state: phones, a second panel.
        self.watchers: list[Callable[[State], None]] = []
        self.pen_watchers: list[Callable[[Pen], None]] = []  # called for each sample, as it comes
        # An action to post at a time of the steady clock. While one is set, the reader is not handed back.
        self.alarm: tuple[float, Action] | None = None
        # Work that can wait. One piece is done at a time, while nobody is waiting.
        self.chores: deque[Callable[[], object]] = deque()
        # The pen's latest figures, for `drive` to report.
        self.readings: deque[Written] = deque(maxlen=8)

        self._display = Display(device.panel, device.slow_flash, ghost_budget)
        self._dpi = 0
        self._follow_density()
        self._posted: deque[tuple[Action, Callable[[Words | None], None] | None]] = deque()
        self.page = Page(device.panel.size, device.panel.dpi, language=language)
        self._pen_input: PenInput | None = None
        self._asleep = False
        self._last_problem: Words | None = None
        self._last_input = self._last_activity = clock.steady()
        self._battery = BatteryWatch(device.battery)
        self.shown = Scene("", LIGHT.paper, ())

    def start(self) -> None:
        with speaking(self.language):
            self._report_on_save()
            self._wake()

    def run(self) -> None:
        while self.running:
            self.step()

    def step(self) -> None:
        """Sleeps until there is something to do, and does it."""
        due = min((when for when, _ in self._timers()), default=None)
        for event in self.device.input.wait(None if due is None else max(0, due - self.clock.steady())):
            with speaking(self.language):  # Any event may change it.
                self._handle(event)
        with speaking(self.language):
            self._run_posted()
            for when, ring in self._timers():
                if when <= self.clock.steady():
                    ring()

    def post(self, action: Action, reply: Callable[[Words | None], None] | None = None) -> None:
        """Runs an action on the loop, from any thread.

        `reply` gets None once the action is on disk, or else why it was refused or not saved.
        """
        self._posted.append((action, reply))
        self.device.input.interrupt()

    def redraw(self) -> None:
        """Draws the page again although no action was taken. Any thread may call it."""
        self.post(lambda state: state)

    def stop(self, reason: str = "") -> None:
        """Ends the loop. Any thread or a signal handler may call it."""
        self.running, self.reason_for_stopping = False, reason
        self.device.input.interrupt()

    def scene(self) -> Scene:
        with speaking(self.language):
            return self._scene()

    def _scene(self) -> Scene:
        self.clock.set_zone(self.store.setting(UTC_OFFSET))
        theme = DARK if self.store.setting("theme") == "dark" else LIGHT
        panel = self.device.panel
        look = panel.size, panel.dpi, theme, self.language
        if (self.page.size, self.page.dpi, self.page.theme, self.page.language) != look:
            self.page = Page(*look)
        if self._asleep:
            scene = poster_of(self.state, self.page) or alerts.sleep_view(board_of(self.state), self.page)
        else:
            scene = self._readable_scene()
        if self._pen_input and self._pen_input.trail.fragments:
            scene = scene._replace(fragments=(*scene.fragments, *self._pen_input.trail.fragments))
        if self.store.persistence.problem is None and self._battery.low is None:
            return scene
        return alerts.with_banner(scene, self.page, self.store.persistence.problem, self._battery.low)

    def _readable_scene(self) -> Scene:
        try:
            return scene_of(self.state, self.page)
        except Refused as problem:
            # A damaged record has just been set aside. A screen whose record has gone is closed.
            if not isinstance(problem, Damaged):
                if len(self.state.stack) == 1:
                    raise
                self.state = self.state.pop().say(problem.words)
            return self._readable_scene()

    def _handle(self, event: Event) -> None:
        now = self._last_input = self._last_activity = self.clock.steady()
        if isinstance(event, Pen):
            self._follow_pen(event, now)
            return
        input = self._gestures.follow(event, now) if isinstance(event, Touch) else event
        if input and self._pen_input:
            self._pen_input.interrupt()
        if not isinstance(input, Signal):
            self._follow(input, now)
        elif event is Signal.QUIT:
            self._asleep = False
            self._act(lambda state: state.then(Request.QUIT))
        elif event is Signal.WAKE or (event is Signal.POWER and self._asleep):
            self._wake()
        else:
            self._asleep = True
            self._act(self.state.screen.settle)

    def _follow_pen(self, pen: Pen, now: float) -> None:
        for watcher in self.pen_watchers:
            watcher(pen)
        if self._pen_input is None:
            from inkscore.pen.pen_input import PenInput

            self._pen_input = PenInput(self, self.device.slow_flash)
            # The time spent loading must not turn the pen's first tap into a hold.
            now = self.clock.steady()
        gesture = self._gestures.follow_pen(pen, now)
        is_tap = self._pen_input.follow(pen, now)
        if is_tap or self._asleep or not self.state.screen.takes_ink:
            self._follow(gesture, now)

    # These are what `PenInput` needs of the loop.

    def writing_box(self, x: int, y: int) -> "WritingBox | None":
        return None if self._asleep else self.state.screen.writing_box(self.state, self.page, x, y)

    def has_been_seen(self, x: int, y: int) -> bool:
        now = self.clock.steady()
        return self._guard.allows(self.shown, Tap(x, y, now), now)

    def show_ink(self, fragment: Fragment) -> None:
        self._display.add(fragment)

    def take_writing(self, action: Action, written: "Written | None" = None) -> None:
        if written:
            self.readings.append(written)
        self._act(action, may_flash=False)

    def _follow(self, input: Tap | Motion | Key | None, now: float) -> None:
        """Acts on a tap, a swipe or a key. All that a person does at the panel comes through here."""
        if input is None:
            return
        if self._asleep:
            self._wake()
            self._guard.blind(self.clock.steady())
        elif isinstance(input, Tap):
            if self._guard.allows(self.shown, input, now):
                self._tap(input)
        elif not self._guard.is_blind(now, now):
            key = input.name if isinstance(input, Key) else input
            self._act(self.shown.shortcut(key) or (lambda state: state.screen.key(state, key)))

    def _tap(self, tap: Tap) -> None:
        scene = self.shown
        control = self._guard.control_at(scene, tap)
        if control is None:
            self._act(lambda state: state.screen.tapped(state, tap.x, tap.y))
            return
        if control.action:
            self._act(control.action)
        elif control.why_not:
            self._act(partial(State.say, notice=control.why_not))
        self._guard.answered(scene, self.shown, control, self.clock.steady())

    def _follow_density(self) -> None:
        """Follows the panel's density, which in a browser can change while the app runs."""
        if self._dpi != self.device.panel.dpi:
            self._dpi = self.device.panel.dpi
            self._gestures, self._guard = Gestures(self._dpi), TapGuard(slop=self._dpi // 25)

    def _wake(self) -> None:
        self._asleep = False
        self.state = self.state._replace(now=self.clock.wall())
        self._follow_density()
        self._display.forget()
        self._battery.read(self.clock.steady())
        self._frame()
        if not self.device.instant:
            self._guard.blind(self.clock.steady())

    def _act(self, action: Action, may_flash: bool = True) -> None:
        before, turned = self.state, not _PAGING.isdisjoint(self.shown.keys_for(action))
        notice = before.notice
        try:
            state = action(before._replace(now=self.clock.wall(), notice=""))
            # A digit refreshes its cell and nothing else, so the notice waits for a pause.
            self._enter(state.say(notice) if notice and state.screen.typing and not state.notice else state)
        except Refused as refusal:
            self.state = self.state.say(refusal.words)
        # Effects may bring another screen into view, which gets ready in its turn.
        while (state := self.state.screen.ready(self.state)).effects:
            self._enter(state)
        self.state = state
        self._frame(may_flash, turned)

    def _run_posted(self) -> None:
        """Runs the actions from other threads. Those that arrived together share a frame and a commit."""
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
                    reply(refusal.words)
            else:
                replies.append(reply)
        before = self.shown
        self._frame(may_flash=False)
        self._guard.replaced(before, self.shown, self.clock.steady())
        for reply in filter(None, replies):
            self.store.persistence.when_saved(reply)

    def _enter(self, state: State) -> None:
        """Makes it the app's state, and carries out its effects."""
        self.state = state._replace(effects=()) if state.effects else state
        for done, effect in enumerate(state.effects, 1):
            if isinstance(effect, Request):
                try:
                    self._carry_out(effect)
                except DeviceError:
                    # The panel has failed, but what was tapped is still saved.
                    self._enter(self.state.then(*state.effects[done:]))
                    raise
            elif isinstance(effect, Change | Setting):
                self._announce_purge(effect)
                self.store.apply(effect)
                if isinstance(effect, Setting) and effect.key == LANGUAGE:
                    self.language = language_of(effect.value)
            elif isinstance(effect, Travel):
                self._travel(effect)
            elif isinstance(effect, Route):
                self._enter(self.state.services.follow(self.state, effect))
            else:
                self._enter(effect(self.state))

    def _travel(self, travel: Travel) -> None:
        from inkscore.ui.waiting import travelling  # The first frame does not need it.

        turn = self.store.steps.next_turn(travel.scope, travel.forward)
        if turn is None:
            return

        def show_progress(percent: int) -> None:
            self._enter(travelling(self.state, travel, turn.step.label, turn.stored.size, percent))

        if turn.hides_later_work and not travel.is_confirmed:
            self._enter(undo.asking_first(self.state, travel, turn.step))
        else:
            show_progress(0)
            self.store.steps.take(turn, show_progress)
            self._enter(undo.travelled(self.state, travel, turn.step))

    def _announce_purge(self, change: Change | Setting) -> None:
        """Says that the reader is busy if the change ends the chance to redo an import, which then goes."""
        if isinstance(change, Change) and change.scope == LIST_SCOPE:
            from inkscore.ui.waiting import MANY_RECORDS

            turn = self.store.steps.next_turn(LIST_SCOPE, forward=True)
            if turn and turn.stored.size >= MANY_RECORDS:
                self._display.show(alerts.clearing_away(self.shown, self.page))

    def _carry_out(self, request: Request) -> None:
        if request is Request.DRAW:
            self._draw(may_flash=False)
        elif request is Request.FLASH:
            self._draw(may_flash=False)
            self._display.flash()
        elif (
            request is Request.QUIT
            and self.shown.name != alerts.QUIT_UNSAVED
            and (why := self._why_unsaved())
        ):
            self.state = self.state.push(alerts.quit_unsaved(why))
        else:
            self.stop()

    def _why_unsaved(self) -> Words | None:
        """Waits for the disk, and says why if something is not on it."""
        try:
            self.store.wait_saved()
        except Refused as problem:
            return problem.words
        return None

    def _draw(self, may_flash: bool, turned: bool = False) -> bool:
        """Returns whether this was a pause in play: a new screen, a new chapter of one or a turned page."""
        before, self.shown = self.shown, self.scene()
        same_screen = before.name == self.shown.name
        is_new_page = turned or not same_screen or before.chapter != self.shown.chapter
        pause = is_new_page and may_flash and not self.state.screen.typing
        self._display.show(self.shown, pause, turned)
        if is_new_page and not self.device.instant:
            self._guard.replaced(before, self.shown, self.clock.steady(), may_anticipate=same_screen)
        return pause

    def _frame(self, may_flash: bool = True, turned: bool = False) -> None:
        """Draws, saves and tells the watchers."""
        paused = self._draw(may_flash, turned)
        if not self.state.screen.typing:
            # A move brings its entry to the front, so only the list itself looks at the others.
            self.store.derived(_note_once, 1 if self.state.stack[1:] else LATEST)
        self.store.save()
        for watcher in self.watchers:
            watcher(self.state)
        # A new problem may be one that only a new pair of files cures, so that does not wait for a pause.
        problem, self._last_problem = self._last_problem, self.store.persistence.problem
        if (paused or problem != self._last_problem) and self.store.persistence.needs_room:
            self._display.show(alerts.making_room(self.shown, self.page))
            self.store.make_room()
            self._report_on_save()
            self._draw(may_flash=False)
        if self.store.notices:
            self._report_on_save()
            self._draw(may_flash=False)
        if not self.state.screen.typing and self._battery.has_changed(self.clock.steady()):
            self._draw(may_flash=False)

    def _report_on_save(self) -> None:
        if notice := self.store.take_notice():
            self.state = self.state.push(alerts.about_the_save(notice))

    def _timers(self) -> list[tuple[float, Callable[[], object]]]:
        timers: list[tuple[float, Callable[[], object]]] = []
        if self._pen_input:
            timers += self._pen_input.timers(self.clock.steady())
        if self.state.screen.typing:
            timers.append((self._last_input + SETTLE_SECONDS, self._settle))
        elif self._display.needs_cleaning:
            timers.append((self._last_activity + FLASH_SECONDS, self._display.clean))
        if self.chores:
            timers.append((self._last_activity + CHORE_SECONDS, lambda: self.chores.popleft()()))
        if self.device.suspends and self.store.persistence.saving:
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
        if self._why_unsaved():
            self._last_activity = self.clock.steady()
        else:
            self.stop(f"idle for {HAND_BACK_SECONDS // 60} minutes, so the reader is handed back")
