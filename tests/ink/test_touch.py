import pytest

from inkscore.drivers.protocols import Phase, Touch
from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box
from inkscore.ink.gestures import Gestures, Tap
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.ink.taps import TapGuard


@pytest.mark.parametrize(
    ("phase", "x", "y", "seconds", "expected"),
    [
        (Phase.UP, 330, 320, 1, Tap(300, 300, 0)),
        (Phase.UP, 300, 100, 1, "swipe-up"),
        (Phase.UP, 500, 320, 1, "swipe-right"),
        (Phase.UP, 300, 300, 4, "hold"),
        (Phase.CANCEL, 300, 300, 0, None),
    ],
)
def test_gestures(phase, x, y, seconds, expected):
    gestures = Gestures(226)
    gestures.follow(Touch(Phase.DOWN, 1, 300, 300), 0)
    assert gestures.follow(Touch(phase, 1, x, y), seconds) == expected


def test_overlapping_thumbs_make_two_taps():
    gestures = Gestures(226)
    touches = [(Phase.DOWN, 1, 5, 5), (Phase.DOWN, 2, 900, 5), (Phase.UP, 1, 5, 5), (Phase.UP, 2, 900, 5)]
    assert [gestures.follow(Touch(*touch), 0) for touch in touches] == [
        None,
        None,
        Tap(5, 5, 0),
        Tap(900, 5, 0),
    ]


def with_control(id, label):
    canvas = Canvas(Page((600, 800), 167))
    canvas.control(id, label, Box(0, 0, 100, 100), str)
    return Scene("test", 255, (canvas.done(),))


@pytest.mark.parametrize(
    ("id", "label", "counts"), [("a", "Take", True), ("a", "Pass", False), ("b", "Take", False)]
)
@pytest.mark.parametrize("unasked", [False, True])
def test_a_control_that_has_just_changed_its_meaning_takes_no_tap(id, label, counts, unasked):
    guard, before, after = TapGuard(6), with_control("a", "Take"), with_control(id, label)
    guard.replaced(before, after, 0) if unasked else guard.answered(before, after, next(before.controls()), 0)
    assert guard.allows(after, Tap(50, 50, 0.3), 0.3) == counts
    assert guard.allows(after, Tap(50, 50, 1.1), 1.1)


def test_a_phone_s_change_elsewhere_holds_up_no_tap_on_a_later_page():
    guard, before = TapGuard(6), with_control("a", "Take")
    guard.replaced(before, with_control("a", "Take"), 0)
    assert guard.allows(with_control("b", "7"), Tap(50, 50, 0.3), 0.3)
