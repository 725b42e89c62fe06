import fcntl
import sys
import threading
import time
from array import array

import pytest
from evdev import ecodes as e

from inkscore.drivers import waiting
from inkscore.drivers.detect import ANY_FRAMEBUFFER
from inkscore.drivers.errors import DeviceError
from inkscore.drivers.linux.evdev_input import EvdevInput, check_touch
from inkscore.drivers.models import model_named
from inkscore.drivers.protocols import Key, Signal
from tests.drivers.fakes import DROPPED, NEXT, SYN, FakeInputs, key, mt, plain, tap

USB = 3


@pytest.fixture
def inputs(tmp_path, monkeypatch):
    return FakeInputs(tmp_path, monkeypatch)


def open_input(name):
    model = model_named(name)
    return EvdevInput(model, model.size)


def typed(*codes):
    """Pressed in this order, and let go in the opposite one."""
    return [*(key(code, 1) for code in codes), *(key(code, 0) for code in reversed(codes)), SYN]


@pytest.mark.parametrize(
    ("name", "maxima", "raw", "pixel"),
    [
        ("remarkable-1", (767, 1023), (767, 1023), (0, 0)),
        ("remarkable-1", (767, 1023), (0, 511), (1403, 936)),
        ("kobo-clara-bw", (1447, 1071), (0, 1071), (0, 0)),
        ("kobo-clara-bw", (1447, 1071), (1447, 0), (1071, 1447)),
        ("kobo-clara-hd", (4095, 4095), (300, 71), (1000, 300)),
        ("kobo-elipsa-2e", (1872, 1404), (0, 0), (0, 1871)),
        ("kobo-libra-2", (1680, 1264), (100, 200), (200, 100)),
        ("kobo-libra-2", (1680, 1264), (1680, 1264), (1263, 1679)),
        ("kobo-libra-colour", (1680, 1264), (1680, -3), (0, 0)),
    ],
)
def test_a_sensors_axes_become_upright_pixels(inputs, name, maxima, raw, pixel):
    inputs.add_touch(*maxima).send(tap(*raw))
    assert plain(open_input(name).wait(0)) == [("down", *pixel), ("up", *pixel)]


def test_the_nia_speaks_phoenix(inputs):
    node = inputs.add_touch(1023, 757)
    node.send([*mt(id=0, major=1, x=20, y=7), NEXT, SYN, *mt(id=0, major=0, x=20, y=7), NEXT, SYN])
    assert plain(open_input("kobo-nia").wait(0)) == [("down", 750, 20), ("up", 750, 20)]


def test_a_sensor_that_claims_no_range_counts_in_pixels(inputs):
    inputs.add_touch(0, 0).send(tap(30, 40))
    assert plain(EvdevInput(ANY_FRAMEBUFFER, (600, 800)).wait(0))[0] == ("down", 30, 40)


def test_koreader_7536_taps_made_while_busy_all_count_though_their_timestamps_are_frozen(inputs):
    inputs.add_touch(1680, 1264).send([event for number in range(100) for event in tap(number, 9, number)])
    ups = [touch for touch in plain(open_input("kobo-libra-2").wait(0)) if touch[0] == "up"]
    assert ups == [("up", 9, number) for number in range(100)]


def test_after_dropped_events_the_kernel_is_asked_where_the_finger_is(inputs, monkeypatch):
    def slots(descriptor, request, reply):
        assert (request, len(reply)) == (0x8044450A, 17)
        reply[1:2] = array("i", [position[reply[0]]])

    monkeypatch.setattr(fcntl, "ioctl", slots)
    node, touch = inputs.add_touch(1680, 1264), open_input("kobo-libra-2")
    position = {e.ABS_MT_POSITION_X: 1, e.ABS_MT_POSITION_Y: 2}
    touch.wait(0)
    position = {e.ABS_MT_POSITION_X: 30, e.ABS_MT_POSITION_Y: 40}
    node.send([*tap(5, 5), DROPPED, SYN])
    touch.wait(0)
    node.send([*mt(id=7), SYN, *mt(id=-1), SYN])
    assert plain(touch.wait(0)) == [("down", 40, 30), ("up", 40, 30)]


@pytest.mark.parametrize(
    ("name", "events", "expected"),
    [
        ("kobo-libra-2", typed(193) + typed(194), [Key("page-up"), Key("page-down")]),
        ("kobo-libra-2", [key(116, 1), key(116, 2), key(116, 0)], [Signal.POWER]),
        ("kobo-libra-2", [key(59, 1), key(59, 2), key(59, 0)], [Signal.SLEEP, Signal.WAKE]),
        ("kobo-libra-colour", typed(35), [Signal.SLEEP, Signal.WAKE]),
        ("kobo-libra-colour", [(e.EV_SW, 0, 1), (e.EV_MSC, 3, 0x17), *typed(90)], [Signal.SLEEP]),
        (
            "remarkable-1",
            typed(105) + typed(102) + typed(106),
            [Key("page-up"), Key("escape"), Key("page-down")],
        ),
    ],
)
def test_buttons_and_cover(inputs, name, events, expected):
    inputs.add_touch(100, 100)
    inputs.add(keys=[116]).send(events)
    assert open_input(name).wait(0) == expected


def test_an_ordinary_system_keeps_its_power_key_and_touchpad(inputs):
    touch, power = inputs.add_touch(100, 100), inputs.add(keys=[116])
    touchpad = inputs.add(touch.axes, [e.BTN_LEFT, e.BTN_TOUCH])
    EvdevInput(ANY_FRAMEBUFFER, (600, 800)).wait(0)
    assert (touch.grabbed, power.grabbed, touchpad.grabbed) == (True, False, False)


def test_a_keyboard_may_come_and_go_during_a_game(inputs):
    node, touch = inputs.add_touch(100, 100), open_input("kobo-libra-2")
    touch.wait(0)
    keyboard = inputs.add(keys=range(1, 128), bus=USB)
    keyboard.send(typed(e.KEY_LEFTSHIFT, e.KEY_H) + typed(e.KEY_I) + typed(e.KEY_KPMINUS) + typed(e.KEY_KP7))
    keyboard.send([key(e.KEY_5, 1), key(e.KEY_5, 2), key(e.KEY_BACKSPACE, 1), key(e.KEY_BACKSPACE, 2)])
    keyboard.send(typed(e.KEY_LEFTCTRL, e.KEY_Z) + typed(e.KEY_CAPSLOCK) + typed(e.KEY_Q) + typed(e.KEY_0))
    keyboard.send([key(e.KEY_LEFTCTRL, 1), DROPPED, SYN, *typed(e.KEY_C), *typed(e.KEY_RIGHTCTRL, e.KEY_C)])
    names = [*"Hi-75", "backspace", "backspace", "undo", *"Q0C"]
    assert touch.wait(0) == [*map(Key, names), Signal.QUIT]
    keyboard.unplug()
    node.send(tap(1, 1))
    assert len(touch.wait(0)) == 2


def test_a_touch_panel_that_fails_says_so(inputs):
    node, touch = inputs.add_touch(100, 100), open_input("kobo-libra-2")
    touch.wait(0)
    node.unplug()
    with pytest.raises(DeviceError, match=r"touch panel, .*event0, failed"):
        touch.wait(0)


def test_a_touch_panel_that_is_missing_or_taken_is_named(inputs):
    model = model_named("kobo-libra-2")
    inputs.add(keys=[116])
    inputs.add({e.ABS_X: 9, e.ABS_Y: 9})  # an accelerometer
    with pytest.raises(DeviceError, match=r"no touch panel was found \(looked at .*event0"):
        check_touch(model, ())
    with pytest.raises(DeviceError, match="event9: No such file"):
        check_touch(model, ["event9"])
    inputs.add_touch(100, 100).busy = True
    check_touch(model, ())
    with pytest.raises(DeviceError, match="another program holds"):
        open_input("kobo-libra-2").wait(0)


def test_without_the_evdev_package_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "evdev", None)
    with pytest.raises(DeviceError, match=r"\[evdev\] extra"):
        check_touch(ANY_FRAMEBUFFER, ["event9"])


def test_a_resume_wakes_the_app_and_its_key_press_does_not_put_it_back_to_sleep(inputs, monkeypatch):
    inputs.add_touch(100, 100)
    buttons, touch = inputs.add(keys=[116]), open_input("remarkable-1")
    slept = waiting._seconds_suspended() + 600
    monkeypatch.setattr(waiting, "_seconds_suspended", lambda: slept)
    monkeypatch.setattr(time, "monotonic", lambda: 50.0)
    buttons.send(typed(116))
    assert touch.wait(0) == [Signal.WAKE]
    monkeypatch.setattr(time, "monotonic", lambda: 55.0)
    buttons.send(typed(116))
    assert touch.wait(0) == [Signal.POWER]


def test_idle_is_one_select_that_an_interrupt_ends(inputs, monkeypatch):
    inputs.add_touch(100, 100)
    touch, timeouts, select = open_input("kobo-libra-2"), [], waiting.select.select

    def watched(reading, writing, failing, timeout):
        timeouts.append(timeout)
        threading.Thread(target=touch.interrupt).start()
        return select(reading, writing, failing, timeout)

    monkeypatch.setattr(waiting.select, "select", watched)
    assert (touch.wait(None), timeouts) == ([], [None])
    touch.close()
    touch.interrupt()
