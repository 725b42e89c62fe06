"""When a PocketBook may sleep, its Wi-Fi and its battery."""

import pytest

from inkscore.drivers.pocketbook import inkview as driver
from inkscore.drivers.protocols import Battery, Signal
from tests.bundles.inkview.support import heard, noise, show
from tests.bundles.standins.system import eventually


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


def test_battery(pocketbook):
    inkview, device = pocketbook(GetBatteryPower=9, IsCharging=2)
    heard(inkview, device)
    assert device.battery() == Battery(9, True)
