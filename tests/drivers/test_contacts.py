"""Each touch dialect, as streams of events in a sensor's own coordinates."""

from evdev import ecodes as e
from hypothesis import given, settings
from hypothesis import strategies as st

from inkscore.drivers.linux.contacts import MultiTouch, SingleTouch
from inkscore.drivers.protocols import Pen, Phase
from tests.drivers.fakes import DROPPED, NEXT, SYN, key, mt, plain, single, tap
from tests.support.system import cases

PRESS, LIFT = key(e.BTN_TOUCH, 1), key(e.BTN_TOUCH, 0)


def as_is(x, y):
    return x, y


def feed(sensor, *frames):
    return plain(touch for frame in frames for event in [*frame, SYN] for touch in sensor.feed(event))


def tapped(x, y):
    return [("down", x, y), ("up", x, y)]


def test_slots_carry_over_what_has_not_changed():
    frames = tap(10, 20), mt(id=2, y=25), mt(x=12), mt(id=-1), mt(id=3), mt(id=-1)
    expected = [*tapped(10, 20), ("down", 10, 25), ("up", 12, 25), *tapped(12, 25)]
    assert feed(MultiTouch(as_is), *frames) == expected


def test_two_fingers_that_overlap_are_two_taps():
    sensor = MultiTouch(as_is)
    frames = mt(id=5, x=1, y=2), mt(slot=1, id=6, x=3, y=4), mt(slot=0, id=-1), mt(slot=1, id=-1)
    assert feed(sensor, *frames) == [("down", 1, 2), ("down", 3, 4), ("up", 1, 2), ("up", 3, 4)]


def test_the_first_tap_may_repeat_a_position_from_before_the_app_started():
    sensor = MultiTouch(as_is)
    sensor.learn(1, [{}, {e.ABS_MT_POSITION_X: 7, e.ABS_MT_POSITION_Y: 8}])
    assert feed(sensor, mt(id=9, y=9), mt(id=-1)) == tapped(7, 9)


def test_the_finger_that_launched_the_app_makes_no_tap():
    assert feed(MultiTouch(as_is), mt(x=5, y=5), [*mt(id=-1), LIFT]) == []


def test_a_tracking_id_that_is_repeated_is_one_contact():
    frames = mt(slot=0, id=54, x=1, y=1), mt(id=54, x=2), mt(id=54, x=3), mt(id=-1)
    assert feed(MultiTouch(as_is), *frames) == [("down", 1, 1), ("up", 3, 1)]


def test_every_lift_signal_together_is_one_lift():
    frames = [*mt(slot=0, id=1, x=1, y=2, pressure=30), PRESS], mt(pressure=0), [LIFT], mt(id=-1)
    assert feed(MultiTouch(as_is), *frames, *frames) == tapped(1, 2) * 2


def test_a_finger_with_no_pressure_and_no_size_still_taps():
    frames = mt(id=1, x=1, y=2, pressure=0, major=0), mt(x=2, pressure=0), mt(id=-1)
    assert feed(MultiTouch(as_is), *frames, *frames) == [("down", 1, 2), ("up", 2, 2)] * 2


def test_a_palm_is_cancelled():
    frames = mt(id=1, tool=0, x=5, y=5), mt(tool=2), mt(x=6), mt(id=-1)
    assert feed(MultiTouch(as_is), *frames, *frames) == [("down", 5, 5), ("cancel", 5, 5)] * 2


def test_phoenix_lifts_when_a_contact_has_no_size():
    def packet(number, major, x):
        return [*mt(id=number, major=major, x=x, y=9), NEXT]

    frames = packet(1, 1, 10), packet(2, 1, 50), packet(1, 0, 11) + packet(2, 1, 51), packet(2, 0, 51)
    expected = [("down", 10, 9), ("down", 50, 9), ("up", 10, 9), ("up", 51, 9)]
    assert feed(MultiTouch(as_is, phoenix=True), *frames) == expected


def snow(number, x, y=9):
    return [*mt(tool=0, id=number, x=x, y=y, pressure=20, major=0), NEXT]


def test_snow_lifts_on_the_button_or_when_an_id_goes_missing():
    frames = (
        [PRESS, *snow(0, 10)],
        snow(0, 10) + snow(1, 50),
        snow(1, 51),
        [LIFT],
        [PRESS, *snow(0, 7)],
        [LIFT],
    )
    expected = [("down", 10, 9), ("down", 50, 9), ("up", 10, 9), ("up", 51, 9), *tapped(7, 9)]
    assert feed(MultiTouch(as_is), *frames) == expected


def test_snow_with_nothing_between_contacts():
    frames = mt(id=0, x=1, y=2) + mt(id=1, x=3, y=4), [LIFT]
    assert feed(MultiTouch(as_is), *frames) == [("down", 1, 2), ("down", 3, 4), ("up", 1, 2), ("up", 3, 4)]


def test_koreader_11910_plain_axes_in_a_lift_frame_are_ignored():
    lift = [*single(x=900, y=900, pressure=0), *single(x=300, y=300, pressure=0), LIFT]
    assert feed(MultiTouch(as_is), [PRESS, *snow(0, 10)], lift) == tapped(10, 9)


def test_contacts_with_no_ids_at_all():
    frames = [*mt(x=1, y=2), NEXT], [*mt(x=2, y=2), NEXT], [NEXT]
    assert feed(MultiTouch(as_is), *frames) == [("down", 1, 2), ("up", 2, 2)]


def test_dropped_events_cancel_and_the_next_tap_counts():
    gap = [DROPPED, *mt(id=-1), *mt(id=8, x=99, y=99)]
    frames = mt(slot=0, id=1, x=1, y=2), gap, mt(x=98), mt(id=-1), tap(3, 4, 9)
    assert feed(MultiTouch(as_is), *frames) == [("down", 1, 2), ("cancel", 1, 2), *tapped(3, 4)]


def test_a_position_from_before_a_gap_is_never_used_after_it():
    sensor = MultiTouch(as_is)
    assert feed(sensor, tap(1, 2), [DROPPED], mt(id=5, y=30), mt(id=-1)) == tapped(1, 2)
    assert sensor.stale
    sensor.learn(0, [{e.ABS_MT_POSITION_X: 70, e.ABS_MT_POSITION_Y: 30}])
    assert feed(sensor, mt(id=6), mt(id=-1)) == tapped(70, 30)


def test_a_tap_that_spans_the_kernels_answer_counts_once():
    sensor = MultiTouch(as_is)
    assert feed(sensor, tap(1, 2), [DROPPED], mt(id=5, x=3, y=4))[2:] == [("down", 3, 4)]
    sensor.learn(1, [{}, {}])
    assert feed(sensor, mt(slot=0, id=6, x=8, y=8), mt(slot=1, id=-1)) == [("down", 8, 8), ("up", 3, 4)]


def test_a_finger_that_stays_down_through_a_gap_does_not_land_again():
    cancelled = [("down", 1, 9), ("cancel", 1, 9), *tapped(5, 9)]
    frames = snow(0, 1), [DROPPED], snow(0, 2), [LIFT], snow(0, 5), [LIFT]
    assert feed(MultiTouch(as_is), *frames) == cancelled
    frames = mt(slot=0, id=4, x=1, y=9), [DROPPED], mt(id=4, x=2, y=8), mt(id=-1), tap(5, 9, 4)
    assert feed(MultiTouch(as_is), *frames) == cancelled


def test_a_pressure_panel_lifts_where_it_last_was():
    panel = SingleTouch(as_is, (e.EV_ABS, e.ABS_PRESSURE))
    assert feed(panel, single(x=1, y=2, pressure=9), single(x=500, y=500, pressure=0)) == tapped(1, 2)


CODES = [0, 1, 0x18, 0x2F, 0x30, 0x35, 0x36, 0x37, 0x39, 0x39, 0x3A]
NOISE = st.lists(
    st.sampled_from([SYN, SYN, SYN, NEXT, DROPPED, PRESS, LIFT, None])
    | st.tuples(st.just(3), st.sampled_from(CODES), st.integers(-1, 2))
    | st.tuples(st.integers(0, 5), st.integers(0, 0x3F), st.integers(-(2**31), 2**31 - 1)),
    min_size=30,
    max_size=120,
)


@settings(max_examples=cases(200))
@given(NOISE, st.booleans())
def test_any_stream_gives_contacts_that_land_once_and_end_once(events, phoenix):
    sensor, down, seen = MultiTouch(as_is, phoenix), set(), set()
    for event in [*events, SYN, DROPPED]:
        if event is None:
            if sensor.stale:
                sensor.learn(1, [{0x35: 1, 0x36: 1}] * 3)
            continue
        for touch in sensor.feed(event):
            if isinstance(touch, Pen):
                continue
            if touch.phase is Phase.DOWN:
                assert touch.contact not in seen
                seen.add(touch.contact)
                down.add(touch.contact)
            else:
                down.remove(touch.contact)
    assert not down
    assert feed(sensor, [], [PRESS, *mt(slot=0, id=999, tool=0, x=5, y=6)], mt(id=-1)) == tapped(5, 6)


class Kernel:
    """Two slots, filtered as Linux does: neither a value nor a slot is sent unless it has changed."""

    def __init__(self):
        self.slot, self.slots = 0, [{0x35: 0, 0x36: 0, 0x39: -1} for _ in range(2)]

    def report(self, slot, **axes):
        events = [event for event in mt(**axes) if self.slots[slot][event[1]] != event[2]]
        self.slots[slot].update(event[1:] for event in events)
        if events and slot != self.slot:
            events, self.slot = mt(slot=slot) + events, slot
        return [*events, SYN]

    def tell(self, sensor):
        sensor.learn(self.slot, [{code: axes[code] for code in (0x35, 0x36)} for axes in self.slots])


@settings(max_examples=cases(300))
@given(
    st.lists(st.tuples(*[st.integers(0, 1)] * 3), min_size=10, max_size=40),
    st.sets(st.integers(0, 40), max_size=6),
    st.sets(st.integers(0, 40), max_size=10),
    st.integers(0, 10),
)
def test_whatever_is_dropped_no_tap_is_invented_moved_or_doubled(moves, lost, caught_up, opened_at):
    kernel, sensor, landed, taps, made = Kernel(), MultiTouch(as_is), {}, [], []
    for step, (slot, x, y) in enumerate(moves):
        if step == opened_at or (step in caught_up and step > opened_at and sensor.stale):
            kernel.tell(sensor)
        if slot in landed:
            events, lifted = kernel.report(slot, id=-1), landed.pop(slot)
        else:
            events, lifted = kernel.report(slot, id=step, x=x, y=y), None
            landed[slot] = (step, x, y)
        if lifted and lifted[0] >= opened_at:
            made.append((step, *lifted[1:]))
        if step >= opened_at:
            heard = feed(sensor, [DROPPED, *events[:-1]] if step in lost else events[:-1])
            taps += [(step, x, y) for phase, x, y in heard if phase == "up"]
    assert set(taps) <= set(made) and len(set(taps)) == len(taps)
    assert taps == made or lost


def test_a_frame_that_never_ends_is_thrown_away():
    sensor = MultiTouch(as_is)
    assert feed(sensor, mt(id=1, x=1, y=1) * 2000, tap(3, 4)) == tapped(3, 4)
