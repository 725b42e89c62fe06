"""The PocketBook driver and the real bridge, emulated, against a stand-in for InkView."""

import os
import random
import re
import struct
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import pytest
from PIL import Image

from inkscore.drivers.errors import DeviceError
from inkscore.drivers.pocketbook import inkview as driver
from inkscore.drivers.pocketbook.inkview_link import Link
from inkscore.drivers.protocols import Battery, Intent, Key, Phase, Signal, Touch
from tests.bundles.standins.inkview import DIGITIZER, FINGER, TRIPLETS, InkView, build_library
from tests.bundles.standins.system import eventually
from tests.drivers.fakes import plain
from tests.support.system import needs
from tools.bundling import bridge

SIZE = (758, 1024)
WHOLE = (0, 0, *SIZE)
MARK = (25, 27)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    @cache
    def build(abi, old=False):
        folder = tmp_path_factory.mktemp("bridge")
        build_library(abi, folder, old)
        bridge.build(abi, folder / "bridge")
        return folder

    return build


@pytest.fixture
def use_bridge(tmp_path, monkeypatch):
    def use(script):
        (tmp_path / "bridge").write_text(script)
        (tmp_path / "bridge").chmod(0o755)
        monkeypatch.setenv("INKSCORE_BRIDGE", str(tmp_path / "bridge"))

    return use


@pytest.fixture
def firmware(built, use_bridge, cleanup):
    def start(abi="soft", old=False, library_abi=None, **traits):
        inkview = InkView(Path(cleanup.enter_context(tempfile.TemporaryDirectory())), **traits)
        cleanup.callback(inkview.close)
        use_bridge(
            f"#!/bin/sh\nexec {needs('unshare', 'util-linux')} --map-root-user --net"
            f" {needs('qemu-arm', 'qemu-user')} -L /usr/{TRIPLETS[abi]}"
            f" -E STANDIN_SOCKET={inkview.socket_path} {'' if library_abi else '-E LD_PRELOAD=libinkview.so'}"
            f' -E LD_LIBRARY_PATH={built(library_abi or abi, old)} {built(abi, old) / "bridge"} "$@"'
        )
        return inkview

    return start


@pytest.fixture
def pocketbook(firmware, cleanup):
    def start(**traits):
        inkview = firmware(**traits)
        device = driver.open_inkview()
        cleanup.callback(device.panel.close)
        cleanup.callback(device.input.close)
        return inkview, device

    return start


def heard(inkview, device, *events):
    """What the driver makes of these events and of any sent earlier."""
    inkview.send(*events, MARK)
    found = []
    eventually(lambda: found.extend(device.input.wait(0.1)) or Key("escape") in found)
    return found[:-1]


def noise(size, seed=1):
    return Image.frombytes("L", size, random.Random(seed).randbytes(size[0] * size[1])).point(
        lambda v: v // 16 * 17
    )


def show(inkview, device, picture, at=(0, 0), intent=Intent.FLASH):
    before = len(inkview.glass.updates)
    device.panel.write(*at, picture)
    device.panel.refresh((*at, *picture.size), intent)
    return eventually(lambda: inkview.glass.updates[before:])[0][0]


def tap_at(x, y, lift=Phase.UP):
    return [Touch(Phase.DOWN, 0, x, y), Touch(lift, 0, x, y)]


@pytest.mark.parametrize(("abi", "depth"), [("soft", 8), ("soft", 24), ("hard", 8), ("hard", 24)])
def test_padded_rows_are_not_sheared_koreader_7072(pocketbook, abi, depth):
    inkview, device = pocketbook(abi=abi, depth=depth)
    assert (device.panel.size, device.panel.dpi) == (SIZE, 212)
    page, corner = noise(SIZE), noise((33, 21), seed=2)
    show(inkview, device, page)
    show(inkview, device, corner, (725, 1003), Intent.GREY)
    page.paste(corner, (725, 1003))
    assert inkview.glass.picture == page
    assert inkview.padding_is_intact()


def test_each_intent_has_its_waveform(pocketbook):
    inkview, device = pocketbook()
    cell = Image.new("L", (40, 20))
    assert [show(inkview, device, cell, (8, 8), intent) for intent in Intent] == ["DU", "GC16", "flash"]
    assert {box for _, box in inkview.glass.updates} == {(8, 8, 48, 28)}
    assert "FullUpdate" not in inkview.calls
    show(inkview, device, noise(SIZE))
    assert "FullUpdate" in inkview.calls


def test_old_firmware_may_lack_symbols_koreader_14999(pocketbook):
    inkview, device = pocketbook(old=True, GetTaskFramebuffer=0, GetDeviceModel="PB624", size=(600, 800))
    device.stay_awake(True)
    assert device.panel.dpi == 167
    eventually(lambda: inkview.has_wifi and Signal.WAKE in device.input.wait(0.1))
    assert {show(inkview, device, noise((40, 20)), intent=intent) for intent in Intent} == {"GC16"}
    assert heard(inkview, device, (30, 5, 6), (29,)) == tap_at(5, 6)


@pytest.mark.parametrize(
    ("model", "size", "dpi"),
    [("PB1040", (1404, 1872), 227), ("PocketBook 743G", (1404, 1872), 300), (0, (1111, 1500), 300)],
)
def test_an_unknown_model_runs_with_a_likely_density(pocketbook, model, size, dpi):
    _, device = pocketbook(GetDeviceModel=model, get_screen_dpi=0, size=size)
    assert (device.panel.size, device.panel.dpi) == (size, dpi)


@pytest.mark.parametrize("abi", TRIPLETS)
def test_the_bridge_has_an_executable_stack_and_suits_any_glibc_koreader_15720(built, abi):
    elf = subprocess.check_output([needs("readelf", "binutils"), "-aW", built(abi) / "bridge"], text=True)
    assert re.search(r"GNU_STACK .* RWE", elf)
    assert "GLIBC_" not in elf
    assert f"{abi}-float ABI" in elf


def test_the_bridge_stays_in_the_task_and_needs_no_shared_folder_koreader_2276(pocketbook):
    inkview, _ = pocketbook()
    assert os.getpgid(int(inkview.process.name)) == os.getpgid(0)
    held = [os.readlink(link) for link in (inkview.process / "fd").iterdir() if int(link.name) > 2]
    given = (inkview.process / "cmdline").read_text().split("\0")[-3:-1]
    assert all((inkview.process / "fd" / number).is_fifo() for number in given)
    assert "/dev/shm" not in "".join(held) + (inkview.process / "maps").read_text()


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


def test_a_smaller_canvas_is_never_overrun(pocketbook):
    inkview, device = pocketbook(depth=24)
    heard(inkview, device)
    inkview.resize((600, 800))
    assert Signal.WAKE in heard(inkview, device, (43,))
    assert device.panel.size == (600, 800)
    device.panel.write(700, 100, noise((20, 20)))
    device.panel.refresh((700, 100, 20, 20), Intent.FAST)
    show(inkview, device, noise(SIZE))
    assert inkview.glass.picture == noise(SIZE).crop((0, 0, 600, 800))
    assert inkview.padding_is_intact()


@pytest.fixture
def clock(monkeypatch):
    class Clock:
        now = 0.0

        def monotonic(self):
            return self.now

    monkeypatch.setattr(driver, "time", Clock())
    return driver.time


def may_sleep(inkview, device, timeout=None):
    """After the bridge has carried out all that the driver says on its way into `wait`."""
    for _ in range(2):
        device.input.interrupt()
        device.input.wait(timeout)
    show(inkview, device, noise((2, 2)))
    return inkview.may_sleep


def test_the_reader_sleeps_only_when_nothing_is_due_koreader_7061(pocketbook, clock):
    inkview, device = pocketbook()
    heard(inkview, device)
    assert not may_sleep(inkview, device, timeout=2)
    clock.now += 4
    assert not may_sleep(inkview, device)
    clock.now += 2
    assert may_sleep(inkview, device, timeout=600)
    heard(inkview, device, (30, 1, 1))
    assert not may_sleep(inkview, device)


def test_a_timer_keeps_the_reader_awake_however_slow_the_work_before_it(pocketbook, clock):
    inkview, device = pocketbook()
    heard(inkview, device)
    assert device.suspends and not may_sleep(inkview, device, timeout=2)
    clock.now += 60
    assert not may_sleep(inkview, device, timeout=1)
    clock.now += 60
    assert may_sleep(inkview, device)


def test_an_ignored_event_does_not_keep_the_reader_awake(pocketbook, clock):
    inkview, device = pocketbook()
    heard(inkview, device)
    may_sleep(inkview, device)
    clock.now += 60
    assert may_sleep(inkview, device)
    inkview.send((256,))
    eventually(lambda: not inkview.may_sleep)
    eventually(lambda: may_sleep(inkview, device))


def test_an_open_table_keeps_the_reader_and_its_wifi_up(pocketbook, clock):
    inkview, device = pocketbook()
    heard(inkview, device)
    assert not may_sleep(inkview, device) and "NetMgrPing" not in inkview.calls
    device.stay_awake(True)
    clock.now += 60
    assert not may_sleep(inkview, device)
    eventually(lambda: {"NetMgrPing", "PostponeTimedPoweroff"} <= set(inkview.calls))
    device.stay_awake(False)
    assert may_sleep(inkview, device)


def test_wifi_connects_for_a_table_outlasts_its_idle_limit_and_lapses_afterwards_koreader_4775(pocketbook):
    inkview, device = pocketbook()
    assert heard(inkview, device) == [] and device.connects_wifi and not inkview.has_wifi
    device.stay_awake(True)
    eventually(lambda: inkview.has_wifi)
    assert heard(inkview, device) == [Signal.WAKE]
    inkview.pass_time(240)
    assert inkview.has_wifi and inkview.calls.count("NetConnect") == 1

    inkview.has_wifi = False
    inkview.pass_time(30)
    eventually(lambda: inkview.has_wifi)
    device.stay_awake(False)
    inkview.pass_time(130)
    assert not inkview.has_wifi


def test_an_owner_who_declines_to_connect_is_not_asked_again(pocketbook):
    inkview, device = pocketbook()
    inkview.owner_connects = False
    device.stay_awake(True)
    eventually(lambda: "NetConnect" in inkview.calls)
    inkview.pass_time(90)
    assert inkview.calls.count("NetConnect") == 1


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


def test_battery(pocketbook):
    inkview, device = pocketbook(GetBatteryPower=9, IsCharging=2)
    heard(inkview, device)
    assert device.battery() == Battery(9, True)


def test_a_busy_panel_blocks_nothing_and_loses_no_tap(pocketbook):
    inkview, device = pocketbook()
    inkview.panel_is_free.clear()
    for seed in range(3):
        device.panel.write(0, 0, noise(SIZE, seed))
        device.panel.refresh(WHOLE, Intent.FLASH)
    inkview.send(*[(30, 1, 2), (29,)] * 5)
    inkview.panel_is_free.set()
    assert heard(inkview, device) == tap_at(1, 2) * 5
    eventually(lambda: inkview.glass.picture == noise(SIZE, 2))


def test_events_that_are_not_read_never_stop_the_drawing(pocketbook):
    inkview, device = pocketbook()
    inkview.send(*[(31, 1, 1)] * 6000)
    show(inkview, device, noise(SIZE))
    assert inkview.glass.picture == noise(SIZE)


def test_the_task_outlasts_the_apps_last_work(pocketbook):
    inkview, device = pocketbook()
    inkview.end_task()
    eventually(lambda: Signal.QUIT in device.input.wait(0.1))
    show(inkview, device, noise((9, 9)))
    assert "Exited" not in inkview.calls
    device.panel.close()
    assert inkview.calls[-1] == "Exited"


def test_closing_shows_the_last_frame_and_ends_the_task(pocketbook):
    inkview, device = pocketbook()
    device.panel.write(0, 0, noise(SIZE))
    device.panel.refresh(WHOLE, Intent.FLASH)
    device.panel.close()
    assert (inkview.glass.picture, inkview.calls[-1]) == (noise(SIZE), "Exited")


def test_a_crashed_bridge_is_reported(pocketbook):
    inkview, device = pocketbook()
    inkview.crash()
    with pytest.raises(DeviceError, match="stopped with status 70"):
        eventually(lambda: device.panel.write(0, 0, noise(SIZE)) or device.input.wait(0.1))


@pytest.mark.parametrize(
    ("traits", "reason"),
    [
        ({"depth": 16}, "no canvas of 8 or 24 bits"),
        ({"GetTaskFramebuffer": 0, "GetCanvas": 0}, "no canvas"),
        ({"abi": "hard", "library_abi": "soft"}, "could not be loaded"),
        ({"GetDeviceModel": "PocketBook 615 (PB615)"}, "615 has no touch screen"),
    ],
)
def test_refusals(firmware, traits, reason):
    inkview = firmware(**traits)
    with pytest.raises(DeviceError, match=reason):
        driver.open_inkview()
    assert inkview.glass.updates == []


def test_a_missing_bridge_is_named(monkeypatch, tmp_path):
    monkeypatch.delenv("INKSCORE_BRIDGE", raising=False)
    with pytest.raises(DeviceError, match="from the list of apps"):
        driver.open_inkview()
    monkeypatch.setenv("INKSCORE_BRIDGE", str(tmp_path / "gone"))
    with pytest.raises(DeviceError, match=r"gone: No such file"):
        driver.open_inkview()


def fuzzed_replies(chance):
    odd = [0, 1, -1, 399, 758, 1024, 4097, 2**31 - 1, -(2**31)]
    numbers = [758, 1024, 8, 212] if chance.random() < 0.7 else chance.choices(odd, k=4)
    replies = struct.pack("<4i", *numbers) + chance.randbytes(96)
    for _ in range(200):
        kind = chance.choice(
            [-5, -3, -2, -1, 23, 24, 25, 29, 30, 31, 39, 43, 44, 45, 151, 152, chance.choice(odd)]
        )
        replies += struct.pack("<3i", kind, *chance.choices(odd, k=2))
    replies += chance.randbytes(chance.randrange(40))
    return replies[: chance.choice([None, None, None, chance.randrange(130)])]


def test_fuzzed_replies_give_sound_events_or_a_clear_error(use_bridge, tmp_path):
    use_bridge(f"#!/bin/sh\ncat {tmp_path}/replies >/dev/fd/$2")
    outcomes = set()
    for seed in range(150):
        (tmp_path / "replies").write_bytes(fuzzed_replies(random.Random(seed)))
        try:
            device = driver.open_inkview()
        except DeviceError as refusal:
            outcomes.add(str(refusal)[:11])
            continue
        events = []
        while Signal.QUIT not in events:
            events += device.input.wait(None)
        device.input.close()
        touches = [event for event in events if isinstance(event, Touch)]
        assert all((touch.phase is Phase.DOWN) == (index % 2 == 0) for index, touch in enumerate(touches))
        assert all(0 <= touch.x < 4096 and 0 <= touch.y < 4096 for touch in touches)
        assert all(400 <= side <= 4096 for side in device.panel.size) and 100 <= device.panel.dpi <= 400
        assert device.name.isprintable() and 0 <= (device.battery() or (0,))[0] <= 100
        outcomes.add("played")
    assert outcomes == {"played", "InkView rep", "the InkView"}


@pytest.mark.parametrize("seed", range(6))
def test_fuzzed_requests_never_write_outside_the_canvas(firmware, seed):
    inkview, chance = firmware(size=(600, 800), depth=(8, 24)[seed % 2]), random.Random(seed)
    link = Link(os.environ["INKSCORE_BRIDGE"])
    link.hello()
    for _ in range(40):
        region = (*chance.choices([0, 599, 600, 799, 800, 8191], k=2), *chance.choices([0, 1, 2, 700], k=2))
        kind = chance.choice((1, 2, 3, 4, 6))
        link.send(kind, chance.randint(-1, 3), region, bytes(region[2] * region[3] * (kind == 1)))
    link.send(*chance.choice([(9,), (1, 0, (-1, 0, 5, 5)), (1, 0, (0, 0, 2**31 - 1, 1))]))
    assert link.close() == 12
    assert inkview.padding_is_intact()
