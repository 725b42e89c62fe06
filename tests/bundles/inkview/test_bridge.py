"""The bridge as a process: its start, its pipes and its end."""

import os
import re
import subprocess

import pytest

from inkscore.drivers.errors import DeviceError
from inkscore.drivers.pocketbook import inkview as driver
from inkscore.drivers.protocols import Intent, Signal
from tests.bundles.inkview.support import SIZE, WHOLE, heard, noise, show, tap_at
from tests.bundles.standins.inkview import TRIPLETS
from tests.bundles.standins.system import eventually
from tests.support.system import needs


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
