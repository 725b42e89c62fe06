"""Pictures and waveforms reach a PocketBook's canvas, whatever its firmware."""

import pytest
from PIL import Image

from inkscore.drivers.protocols import Intent, Signal
from tests.bundles.inkview.support import SIZE, heard, noise, show, tap_at
from tests.bundles.standins.system import eventually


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
