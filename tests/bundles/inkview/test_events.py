"""Touches, keys, the pen and waking, as the bridge reports them."""

import pytest

from inkscore.drivers.protocols import Key, Phase, Signal, Touch
from tests.bundles.inkview.support import SIZE, heard, noise, show, tap_at
from tests.bundles.standins.inkview import DIGITIZER, FINGER
from tests.bundles.standins.system import eventually
from tests.drivers.fakes import plain


def test_only_the_handlers_integers_make_a_tap_koreader_14602(pocketbook):
    inkview, device = pocketbook()
    inkview.tap(100, 200)
    other_firmware = [(kind, 1, 1) for kind in (33, 34, 35, 40, 41, 42, 46, 47, 48, 49, 9999)]
    assert heard(inkview, device, *other_firmware) == [
        Touch(Phase.DOWN, 0, 98, 200),
        Touch(Phase.UP, 0, 100, 200),
    ]


@pytest.mark.parametrize(
    ("ending", "events"),
    [
        ([(39, 0, 0)], tap_at(7, 9)),
        ([(45,), (29,)], tap_at(7, 9, Phase.CANCEL)),
        ([(24,), (29,)], [*tap_at(7, 9, Phase.CANCEL), Signal.SLEEP]),
        ([(30, -5, 5000), (29,)], tap_at(7, 9, Phase.CANCEL) + tap_at(0, 1023)),
    ],
)
def test_a_touch_always_ends_koreader_11209(pocketbook, ending, events):
    inkview, device = pocketbook()
    assert heard(inkview, device, (30, 7, 9), *ending) == events


def test_page_keys(pocketbook):
    inkview, device = pocketbook()
    assert heard(inkview, device, (25, 24), (26, 24), (25, 29), (25, 1)) == [Key("page-up"), Key("page-down")]


def test_coming_back_from_the_background_repaints_once(pocketbook):
    inkview, device = pocketbook()
    inkview.hide()
    inkview.show()
    assert heard(inkview, device) == [Signal.SLEEP, Signal.WAKE]
    assert heard(inkview, device, (152,), (24,), (23,), (151,)) == [Signal.SLEEP, Signal.WAKE]
    assert heard(inkview, device, (23,), (43,)) == [Signal.WAKE, Signal.WAKE]


def test_waking_upside_down_is_put_right_koreader_11033(pocketbook):
    inkview, device = pocketbook()
    assert heard(inkview, device, (32, 3)) == []
    inkview.answers["GetOrientation"] = 3
    assert Signal.WAKE in heard(inkview, device, (23,))
    show(inkview, device, noise(SIZE))
    assert inkview.glass.picture == noise(SIZE)


@pytest.mark.parametrize("version", ["W631.5.19.1140", "U743g.6.8.4143", "U1030.6.10.2", "U1030.6.11.1480"])
def test_the_pen_writes_beside_a_palm_on_each_layout_of_contacts(pocketbook, version):
    inkview, device = pocketbook(GetSoftwareVersion=version)
    show(inkview, device, noise((2, 2)))
    palm = (FINGER, 500, 900, 80)
    samples = [(10, 20, 0), (11, 21, 300), (12, 22, 310), (12, 22, 0)]
    frames = [inkview.frame(palm, (DIGITIZER, *sample)) for sample in samples]
    events = heard(inkview, device, (30, 500, 900), inkview.frame(palm), *frames, (29,), inkview.frame())
    assert plain(events) == [
        *[("down", 500, 900), ("cancel", 500, 900), "pen near"],
        *[("pen down", 11, 21), ("pen down", 12, 22), "pen near", "pen away"],
    ]
    inkview.tap(100, 200)
    assert plain(heard(inkview, device)) == [("down", 98, 200), ("up", 100, 200)]


@pytest.mark.parametrize(
    ("version", "events"),
    [
        ("U1030.6.11.1", [("down", 7, 9), ("cancel", 7, 9), ("pen down", 7, 9), "pen away"]),
        ("U1030.6.12.1", [("down", 7, 9), ("up", 7, 9)]),
    ],
)
def test_a_pen_needs_no_pressure_and_is_a_finger_on_unknown_firmware(pocketbook, version, events):
    inkview, device = pocketbook(GetSoftwareVersion=version)
    show(inkview, device, noise((2, 2)))
    tap = (30, 7, 9), inkview.frame((DIGITIZER, 7, 9, 0)), (29,), inkview.frame()
    assert plain(heard(inkview, device, *tap)) == events


def test_a_burst_of_points_waits_for_a_busy_app(pocketbook):
    inkview, device = pocketbook()
    show(inkview, device, noise((2, 2)))
    points = [(number % 700, number // 700) for number in range(1000)]
    for point in points:
        inkview.send((31, *point), inkview.frame((DIGITIZER, *point, 200)))
    eventually(lambda: inkview.calls.count("GetTouchInfoI") == len(points))
    assert plain(heard(inkview, device)) == [("pen down", *point) for point in points]
