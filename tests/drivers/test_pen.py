"""The pen on each route that a reMarkable or a Kobo offers, and the palm that comes with it."""

import fcntl
import os
import select
import time
from contextlib import closing

import pytest
from evdev import ecodes as e

from inkscore.drivers import detect
from inkscore.drivers.errors import DeviceError
from inkscore.drivers.linux.contacts import Digitizer, MultiTouch
from inkscore.drivers.linux.evdev_input import EvdevInput
from inkscore.drivers.listener import Listener
from inkscore.drivers.models import model_named
from inkscore.drivers.protocols import Nib, Pen, Touch
from inkscore.drivers.remarkable.qtfb import QtfbWindow
from inkscore.drivers.settings import DeviceSettings
from inkscore.ink.gestures import Gestures
from inkscore.pen.pen_input import PenInput
from tests.drivers.fakes import (
    DROPPED,
    NEXT,
    SYN,
    FakeAppLoad,
    FakeFramebuffer,
    FakeInputs,
    key,
    mt,
    plain,
    single,
    tap,
)
from tests.pen.writer import draw, on_sheet
from tests.sheet.games import current, scores

PRESS, LIFT = key(e.BTN_TOUCH, 1), key(e.BTN_TOUCH, 0)
COME, GO = key(e.BTN_TOOL_PEN, 1), key(e.BTN_TOOL_PEN, 0)
FINGER_PRESS, FINGER_RELEASE, PEN_PRESS, PEN_RELEASE, PEN_MOVE = 0x10, 0x11, 0x20, 0x21, 0x22
PURE = model_named("remarkable-paper-pure")
LINE = [(100, 200), (130, 200), (160, 200)]


@pytest.fixture
def inputs(tmp_path, monkeypatch):
    return FakeInputs(tmp_path, monkeypatch)


def as_is(x, y):
    return x, y


def feed(sensor, *frames):
    return plain(event for frame in frames for raw in [*frame, SYN] for event in sensor.feed(raw))


def ink(points, end="pen"):
    return [(f"{end} down", *point) for point in points]


def stroke(points):
    """On a pen's own node."""
    return [PRESS, *(event for x, y in points for event in [*single(x=x, y=y), SYN]), LIFT, SYN]


def gestures_of(events):
    gestures = Gestures(226)
    made = [
        (gestures.follow if isinstance(event, Touch) else gestures.follow_pen)(event, 0) for event in events
    ]
    return [gesture[:2] for gesture in made if gesture]


def test_a_digitizer_gives_nearness_every_point_and_the_eraser():
    frames = [COME, *single(x=1, y=2)], [PRESS], single(x=3), [LIFT], [GO]
    assert feed(Digitizer(as_is), *frames) == ["pen near", *ink([(1, 2), (3, 2)]), "pen near", "pen away"]
    frames = [key(e.BTN_TOOL_RUBBER, 1), *single(x=1, y=2)], [PRESS], [LIFT]
    assert feed(Digitizer(as_is), *frames) == ["eraser near", ("eraser down", 1, 2), "eraser near"]


def test_the_pen_that_opened_the_app_is_near_but_writes_nothing():
    pen = Digitizer(as_is)
    pen.learn(5, 6, [e.BTN_TOOL_PEN, e.BTN_TOUCH])
    assert feed(pen, single(x=7), [LIFT], [PRESS]) == ["pen near", "pen near", ("pen down", 7, 6)]


def test_libremarkable_80_the_pen_works_again_after_dropped_events():
    frames = [*single(x=1, y=2), PRESS], [DROPPED, LIFT], single(x=3, y=4), [PRESS], [LIFT]
    assert feed(Digitizer(as_is), *frames) == [("pen down", 1, 2), "pen away", ("pen down", 3, 4), "pen away"]


def test_a_kobos_stylus_is_near_until_it_presses():
    frames = mt(id=1, tool=1, x=5, y=5), mt(pressure=200), mt(x=6), mt(pressure=0), mt(id=-1)
    expected = ["pen near", *ink([(5, 5), (6, 5)]), "pen near", "pen away"]
    assert feed(MultiTouch(as_is, stylus=True), *frames, *frames) == expected * 2


@pytest.mark.parametrize("eraser", [mt(tool=2), [*mt(tool=1), key(e.BTN_STYLUS, 1)]], ids=["tool", "key"])
def test_a_kobos_eraser_is_no_palm(eraser):
    frames = [*mt(slot=0, id=1, x=5, y=5, pressure=9), *eraser], mt(id=-1)
    assert feed(MultiTouch(as_is, stylus=True), *frames) == [("eraser down", 5, 5), "eraser away"]


def test_a_stylus_in_a_list_of_contacts():
    palm = [*mt(tool=0, id=0, x=90, y=90, pressure=20), NEXT]
    frames = [[*palm, *mt(tool=1, id=1, x=x, y=5, pressure=50), NEXT] for x in (1, 2)]
    events = feed(MultiTouch(as_is, stylus=True), palm, *frames, palm, [LIFT])
    assert events == [("down", 90, 90), *ink([(1, 5), (2, 5)]), "pen away", ("up", 90, 90)]


def test_a_stylus_that_is_never_said_to_leave_does_not_lock_fingers_out():
    frames = mt(slot=1, id=1, tool=1, x=5, y=5), mt(slot=0, id=2, x=7, y=8), mt(id=-1)
    assert feed(MultiTouch(as_is, stylus=True), *frames) == ["pen near", ("down", 7, 8), ("up", 7, 8)]


def test_a_palm_does_not_tap_on_a_kobo(inputs):
    node, touch = inputs.add_touch(1872, 1404), EvdevInput(model_named("kobo-elipsa-2e"), (1404, 1872))
    node.send([*mt(slot=0, id=1, x=900, y=900), SYN, *mt(slot=1, id=2, tool=1, x=71, y=50, pressure=9), SYN])
    node.send([*mt(slot=0, id=-1), SYN, *tap(800, 800, 3), *mt(slot=1, id=-1), SYN])
    assert gestures_of(touch.wait(0)) == [(50, 1800)]


def test_a_palm_does_not_tap_on_a_remarkable_1(inputs):
    palm, pen = inputs.add_touch(767, 1023), inputs.add_pen()
    touch, events = EvdevInput(model_named("remarkable-1"), (1404, 1872)), []
    for node, sent in [
        (palm, [*mt(id=1, x=300, y=300), SYN]),
        (pen, [COME, *single(x=5242, y=3931), SYN, PRESS, SYN]),
        (palm, [*mt(id=-1), SYN, *tap(200, 200, 2)]),
        (pen, [LIFT, SYN]),
    ]:
        node.send(sent)
        events += touch.wait(0)
    assert gestures_of(events) == [(351, 1403)]


@pytest.fixture
def appload(tmp_path, monkeypatch, inputs):
    """AppLoad's server, the pen's node, which counts in pixels here, and the window."""
    server, node = FakeAppLoad(tmp_path, monkeypatch), inputs.add_pen(1403, 1871)
    with closing(QtfbWindow(PURE, "7")) as window:
        yield server, node, window


def forward(server, points):
    server.send(PEN_PRESS, 0, *points[0])
    for point in points[1:]:
        server.send(PEN_MOVE, 0, *point)
    server.send(PEN_RELEASE, 0, *points[-1])


def written(events):
    """Each stroke's samples."""
    strokes = [[]]
    for event in plain(events):
        strokes[-1].append(event) if isinstance(event, tuple) else strokes.append([])
    return [stroke for stroke in strokes if stroke]


@pytest.mark.parametrize("has_node", [True, False])
def test_a_palm_does_not_tap_under_appload(appload, has_node):
    server, node, window = appload
    if has_node:
        node.send([COME, PRESS, *single(x=100, y=200), SYN])
    else:
        node.unplug()
    server.send(FINGER_PRESS, 1, 900, 900)
    server.send(PEN_PRESS, 0, 100, 200)
    for kind, finger in (FINGER_RELEASE, 1), (FINGER_PRESS, 2), (FINGER_RELEASE, 2):
        server.send(kind, finger, 900, 900)
    events = window.wait(0)
    node.send([LIFT, SYN]) if has_node else None
    server.send(PEN_RELEASE, 0, 100, 200)
    assert gestures_of(events + window.wait(0)) == [(100, 200)]


def test_a_touch_that_appload_cancels_as_the_pen_comes_near_does_not_tap(appload):
    server, node, window = appload
    server.send(FINGER_PRESS, 1, 900, 900)
    events = window.wait(0)
    node.send([COME, *single(x=100, y=200), SYN])
    server.send(FINGER_RELEASE, 1, 900, 900)
    assert gestures_of(events + window.wait(0)) == []


def test_a_stroke_that_appload_starts_late_is_whole_and_counts_once(appload):
    server, node, window = appload
    node.send([COME, *stroke(LINE)[:-2]])
    assert set(plain(window.wait(0))) == {"pen near"}
    server.send(PEN_PRESS, 0, 131, 201)
    assert plain(window.wait(0)) == ink(LINE)
    node.send([*single(x=190), SYN, LIFT, SYN, GO, SYN])
    server.send(PEN_MOVE, 0, 190, 200)
    server.send(PEN_RELEASE, 0, 190, 200)
    assert plain(window.wait(0)) == [("pen down", 190, 200), "pen near", "pen away"]


def test_appload_may_be_several_strokes_behind(appload):
    server, node, window = appload
    lines = [[(x, y + down) for x, y in LINE] for down in (0, 5, 80)]
    node.send([COME, *(event for line in lines for event in stroke(line)), GO, SYN])
    for line in lines:
        forward(server, line[1:])
    events = window.wait(0)
    assert (written(events), events[-1].nib) == ([ink(line) for line in lines], Nib.AWAY)


def test_a_pen_on_the_lock_screen_writes_nothing(appload, monkeypatch):
    server, node, window = appload
    node.send([COME, *stroke(LINE)])
    assert written(window.wait(0)) == []
    later = time.monotonic() + 10
    monkeypatch.setattr(time, "monotonic", lambda: later)
    node.send(stroke(LINE[:1]))
    forward(server, LINE[:1])
    assert written(window.wait(0)) == [ink(LINE[:1])]


def test_in_a_shrunken_window_points_come_from_appload_and_the_eraser_from_the_node(appload):
    server, node, window = appload
    node.send([key(e.BTN_TOOL_RUBBER, 1), *stroke([(900, 900), (900, 930)])])
    forward(server, LINE)
    assert written(window.wait(0)) == [ink(LINE, "eraser")]


def test_without_the_node_appload_alone_will_do_even_if_it_loses_a_release(appload):
    server, node, window = appload
    window.wait(0)
    node.unplug()
    window.wait(0)
    server.send(PEN_PRESS, 0, 5, 5)
    forward(server, LINE)
    assert plain(window.wait(0)) == [("pen down", 5, 5), "pen away", *ink(LINE), "pen away"]


BURST = [(100 + number % 1000, 200 + number // 1000) for number in range(3000)]


def send_as_room_comes(descriptor, send, items):
    """Fails where a real pen's points would be dropped: when nobody is emptying the kernel's buffer."""
    for item in items:
        assert select.select([], [descriptor], [], 20)[1], "nobody reads while the app is busy"
        send(item)


def points_heard(device, count):
    points = []
    while len(points) < count:
        events = device.input.wait(20)
        points += [(event.x, event.y) for event in events if isinstance(event, Pen) and event.nib is Nib.DOWN]
    device.input.close()
    return points


@pytest.mark.parametrize("has_node", [True, False])
def test_a_burst_under_appload_is_kept_while_the_app_is_busy(tmp_path, monkeypatch, inputs, has_node):
    server, node = FakeAppLoad(tmp_path, monkeypatch), has_node and inputs.add_pen(1403, 1871)
    monkeypatch.setenv("QTFB_KEY", "7")
    device = detect.open_device(detect.identify(PURE.name, DeviceSettings()))
    device.input.wait(0)
    if node:
        fcntl.fcntl(node.writer, fcntl.F_SETPIPE_SZ, 4096)
        send_as_room_comes(node.writer, lambda event: node.send([event]), [COME, *stroke(BURST)])
    server.send(PEN_PRESS, 0, *BURST[0])
    send_as_room_comes(server.links[0], lambda point: server.send(PEN_MOVE, 0, *point), BURST[1:])
    assert points_heard(device, len(BURST)) == BURST


def test_a_burst_on_a_kobo_is_kept_while_the_app_is_busy_and_turns_with_the_picture(
    tmp_path, monkeypatch, inputs
):
    screen = FakeFramebuffer(tmp_path, monkeypatch, (1264, 1680), upright=1)
    node = inputs.add_touch(1680, 1264)
    found = detect.identify("kobo-libra-colour", DeviceSettings(rotation=270))
    device = detect.open_device(found._replace(framebuffer=str(screen.path)))
    device.input.wait(0)
    fcntl.fcntl(node.writer, fcntl.F_SETPIPE_SZ, 4096)
    frames = [[*mt(slot=0, id=1, tool=1, x=x, y=y, pressure=9), SYN] for x, y in BURST]
    send_as_room_comes(node.writer, node.send, frames)
    assert points_heard(device, len(BURST)) == BURST


def test_what_was_heard_before_a_failure_counts_first(inputs):
    node = inputs.add_touch(1872, 1404)
    with closing(Listener(EvdevInput(model_named("kobo-elipsa-2e"), (1404, 1872)))) as listener:
        listener.wait(0)
        node.send(tap(5, 5))
        while select.select([node.fd], [], [], 0)[0]:
            time.sleep(0.01)
        time.sleep(0.05)
        os.close(node.writer)
        events = []
        with pytest.raises(DeviceError, match="touch panel"):
            while True:
                events += listener.wait(20)
    assert len(events) == 2


def test_the_first_tap_of_a_pen_counts_however_long_the_recogniser_takes_to_load(tmp_path, monkeypatch):
    with on_sheet(tmp_path) as player:
        load = PenInput.__init__

        def load_slowly(*arguments):
            player.script.clock.elapsed += 20
            load(*arguments)

        monkeypatch.setattr(PenInput, "__init__", load_slowly)
        draw(player, [[player.controls["key:5"].box.centre]])
        assert scores(current(player))[0][0] == 5
