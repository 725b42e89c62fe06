from PIL import Image

from inkscore.drivers.protocols import Intent
from inkscore.drivers.simulator.window_panel import WindowPanel


class SlowPanel(WindowPanel):
    def __init__(self):
        self.now = 0
        super().__init__((100, 100), 167, lambda: self.now)
        self.delayed = True

    def paint(self, x, shade, intent):
        self.write(x, 0, Image.new("L", (10, 10), shade))
        self.refresh((x, 0, 10, 10), intent)

    def at(self, now, x=0):
        self.now = now
        self.advance()
        return self.glass.getpixel((x, 0))


def test_separate_regions_run_side_by_side_each_for_its_waveforms_time():
    panel = SlowPanel()
    panel.paint(0, 0, Intent.FAST)
    panel.paint(50, 0x44, Intent.GREY)
    assert panel.seconds_to_next_change() == 0.26
    assert [(panel.at(now), panel.at(now, 50)) for now in (0.25, 0.26, 0.45)] == [
        (255, 255),
        (0, 255),
        (0, 0x44),
    ]
    assert panel.seconds_to_next_change() == float("inf")


def test_a_flash_goes_through_black():
    panel = SlowPanel()
    panel.paint(0, 0xBB, Intent.FLASH)
    assert [panel.at(0), panel.at(0.44), panel.at(0.45)] == [0, 0, 0xBB]


def test_updates_that_collide_wait_and_then_run_as_one():
    panel = SlowPanel()
    for shade in 0x11, 0x22, 0x33, 0x44:
        panel.paint(0, shade, Intent.GREY)
        panel.now += 0.1
    assert [panel.at(0.45), panel.at(0.89), panel.at(0.91)] == [0x11, 0x11, 0x44]


def test_a_fast_update_never_overtakes_a_slow_one():
    panel = SlowPanel()
    for shade, intent in (0x11, Intent.GREY), (0x22, Intent.GREY), (0, Intent.FAST):
        panel.paint(0, shade, intent)
    assert panel.at(5) == 0


def test_switching_delays_off_finishes_what_was_running():
    panel = SlowPanel()
    panel.paint(0, 0xBB, Intent.FLASH)
    panel.delayed = False
    assert panel.at(0) == 0xBB


def test_a_fast_update_still_cannot_make_grey():
    panel = SlowPanel()
    panel.paint(0, 0x44, Intent.FAST)
    assert panel.at(1) == 255
