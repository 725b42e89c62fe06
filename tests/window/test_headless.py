import os
import signal
import subprocess
import sys
import threading

import pygame
import pytest
from PIL import Image, ImageChops

from inkscore.drivers.protocols import Intent, Key, Nib, Phase, Signal, Touch
from inkscore.drivers.simulator.window import open_window
from inkscore.drivers.simulator.window_view import INTENT_COLOURS, Tool, View, opening_size


@pytest.fixture
def device(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.chdir(tmp_path)
    device = open_window((1404, 1872), 226)
    device.input.wait(0)
    yield device
    device.input.close()


def test_windows_is_asked_not_to_blur_the_window(device):
    assert os.environ["SDL_WINDOWS_DPI_AWARENESS"] == "permonitorv2"


def post(kind, **details):
    pygame.event.post(pygame.event.Event(kind, details))


def press(key, held=0):
    post(pygame.KEYDOWN, key=key, mod=held)


def drag(start, end, button=1):
    post(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
    post(pygame.MOUSEBUTTONUP, pos=end, button=button)


def colour_at(device, x, y):
    device.input.wait(0)
    return tuple(device.input._window.get_surface().get_at(device.input.view.in_window(x, y)))[:3]


def blacken(device, region, intent=None):
    device.panel.write(*region[:2], Image.new("L", region[2:], 0))
    if intent is not None:
        device.panel.refresh(region, intent)


def test_the_window_shows_the_glass_and_not_the_memory(device):
    blacken(device, (100, 100, 200, 200))
    blacken(device, (600, 100, 200, 200), Intent.FAST)
    assert colour_at(device, 200, 200) == (255, 255, 255)
    assert colour_at(device, 700, 200) == (0, 0, 0)


def test_a_drag_is_a_touch_in_panel_pixels(device):
    drag(device.input.view.in_window(700, 1500), device.input.view.in_window(700, 300))
    down, up = device.input.wait(0)
    assert (down.phase, up.phase) == (Phase.DOWN, Phase.UP)
    assert (down.x, down.y, up.x, up.y) == pytest.approx((700, 1500, 700, 300), abs=3)


def test_only_a_left_press_on_the_glass_touches_it(device):
    middle = device.input.view.in_window(700, 900)
    drag((0, 0), middle)
    drag(middle, middle, button=3)
    assert device.input.wait(0) == []
    drag(middle, (-50, -50))
    assert device.input.wait(0)[1] == Touch(Phase.UP, 0, 0, 0)


@pytest.mark.parametrize(("button", "eraser"), [(1, False), (3, True)])
def test_the_pen_tool_makes_the_mouse_a_pen_and_a_finger_again(device, button, eraser):
    view, points = device.input.view, [(700, 900), (720, 940), (760, 980)]
    left, top, _, _ = view.buttons()[Tool.PEN]
    drag((left + 5, top + 5), (left + 5, top + 5))
    assert device.input.wait(0) == []
    post(pygame.MOUSEMOTION, pos=view.in_window(5, 5))
    post(pygame.MOUSEBUTTONDOWN, pos=view.in_window(*points[0]), button=button)
    for point in points[1:]:
        post(pygame.MOUSEMOTION, pos=view.in_window(*point))
    post(pygame.MOUSEBUTTONUP, pos=view.in_window(*points[-1]), button=button)
    *stroke, lift = device.input.wait(0)
    assert [(sample.nib, sample.eraser) for sample in stroke] == [
        (Nib.DOWN, eraser)
    ] * 3 and lift.nib is Nib.AWAY
    assert [(sample.x, sample.y) for sample in stroke] == [pytest.approx(point, abs=3) for point in points]
    press(pygame.K_F6)
    device.input.wait(0)
    drag(view.in_window(700, 900), view.in_window(700, 900))
    assert [touch.phase for touch in device.input.wait(0)] == [Phase.DOWN, Phase.UP]


def test_losing_the_focus_cancels_a_press(device):
    middle = device.input.view.in_window(700, 900)
    post(pygame.MOUSEBUTTONDOWN, pos=middle, button=1)
    post(pygame.WINDOWFOCUSLOST)
    post(pygame.MOUSEBUTTONUP, pos=middle, button=1)
    assert [touch.phase for touch in device.input.wait(0)] == [Phase.DOWN, Phase.CANCEL]


@pytest.mark.parametrize(
    ("key", "held", "events"),
    [
        (pygame.K_z, pygame.KMOD_LCTRL, [Key("undo")]),
        (pygame.K_z, pygame.KMOD_LGUI, [Key("undo")]),
        (pygame.K_y, pygame.KMOD_RCTRL, [Key("redo")]),
        (pygame.K_z, pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT, [Key("redo")]),
        (pygame.K_z, pygame.KMOD_LCTRL | pygame.KMOD_RALT, []),
        (pygame.K_z, 0, []),
        (pygame.K_q, pygame.KMOD_LCTRL, [Signal.QUIT]),
        (pygame.K_KP_ENTER, 0, [Key("enter")]),
        (pygame.K_PAGEDOWN, 0, [Key("page-down")]),
        (pygame.K_F4, 0, [Signal.POWER]),
    ],
)
def test_keys(device, key, held, events):
    press(key, held)
    assert device.input.wait(0) == events


def test_text_arrives_as_whole_letters(device):
    post(pygame.TEXTINPUT, text="Zoe\u0308Ж")
    assert device.input.wait(0) == [Key("Z"), Key("o"), Key("ë"), Key("Ж")]


@pytest.mark.parametrize(("notches", "name"), [(1, "page-up"), (-3, "page-down")])
def test_a_flick_of_the_wheel_turns_one_page(device, monkeypatch, notches, name):
    monkeypatch.setattr("inkscore.drivers.simulator.window_input._WHEEL_SECONDS", 600)
    for _ in range(20):
        post(pygame.MOUSEWHEEL, x=0, y=notches)
    assert device.input.wait(0) == [Key(name)]


def test_the_overlay_outlines_the_last_frame_in_each_intents_colour(device):
    press(pygame.K_F1)
    device.input.wait(0)
    for intent in Intent:
        blacken(device, (100, 200 + 400 * intent, 300, 200), intent)
    for intent in Intent:
        assert colour_at(device, 400, 300 + 400 * intent) == INTENT_COLOURS[intent]
    blacken(device, (900, 100, 50, 50), Intent.FAST)
    assert colour_at(device, 250, 300) == (0, 0, 0)
    assert colour_at(device, 925, 125) != (0, 0, 0)
    press(pygame.K_F1)
    device.input.wait(0)
    assert colour_at(device, 925, 125) == (0, 0, 0)


def test_input_is_taken_while_a_waveform_runs(device):
    device.panel._clock = lambda: 0
    press(pygame.K_F2)
    device.input.wait(0)
    blacken(device, (100, 100, 200, 200), Intent.FAST)
    post(pygame.TEXTINPUT, text="7")
    assert device.input.wait(None) == [Key("7")]
    assert colour_at(device, 200, 200) == (255, 255, 255)
    device.panel._clock = lambda: 0.26
    assert colour_at(device, 200, 200) == (0, 0, 0)


def test_the_panel_turns_only_after_the_app_has_had_earlier_input(device):
    post(pygame.TEXTINPUT, text="1")
    press(pygame.K_F3)
    post(pygame.TEXTINPUT, text="2")
    seen = [(device.input.wait(0), device.panel.size) for _ in range(3)]
    assert seen == [([Key("1")], (1404, 1872)), ([Signal.WAKE], (1872, 1404)), ([Key("2")], (1872, 1404))]
    blacken(device, (1700, 100, 100, 100), Intent.FLASH)
    assert colour_at(device, 1750, 150) == (0, 0, 0)


def test_each_tool_is_also_a_button(device):
    left, top, right, bottom = device.input.view.buttons()[Tool.SLEEP]
    middle = ((left + right) // 2, (top + bottom) // 2)
    drag(middle, middle)
    assert device.input.wait(0) + device.input.wait(0) == [Signal.POWER]


def test_a_picture_is_the_glass_at_full_size_and_replaces_no_file(device, tmp_path):
    (tmp_path / "inkscore-001.png").write_text("mine")
    blacken(device, (5, 5, 10, 10), Intent.GREY)
    press(pygame.K_F5)
    device.input.wait(0)
    assert (tmp_path / "inkscore-001.png").read_text() == "mine"
    with Image.open(tmp_path / "inkscore-002.png") as saved:
        assert (saved.size, ImageChops.invert(saved).getbbox()) == ((1404, 1872), (5, 5, 15, 15))


def test_a_picture_that_cannot_be_saved_is_only_a_notice(device, tmp_path):
    tmp_path.rmdir()
    press(pygame.K_F5)
    assert device.input.wait(0) == []
    assert str(device.input._notice).startswith("The picture was not saved")


def test_a_thread_or_a_signal_handler_ends_the_wait(device):
    threading.Timer(0.02, device.input.interrupt).start()
    assert device.input.wait(None) == []
    before = signal.signal(signal.SIGUSR1, lambda *_: device.input.interrupt())
    try:
        threading.Timer(0.02, os.kill, (os.getpid(), signal.SIGUSR1)).start()
        assert device.input.wait(None) == []
    finally:
        signal.signal(signal.SIGUSR1, before)


@pytest.mark.parametrize("panel", [(600, 800), (1404, 1872), (1872, 1404), (1620, 2160), (954, 1696)])
@pytest.mark.parametrize("desktop", [(1366, 768), (1280, 720), (1920, 1080)])
def test_the_window_fits_a_laptop(panel, desktop):
    width, height = opening_size(panel, desktop)
    assert width <= desktop[0] and desktop[1] * 0.75 < height <= desktop[1] - 80


@pytest.mark.parametrize(("window", "density"), [((440, 320), 1), ((500, 700), 1), ((1400, 1900), 2)])
def test_scaling_a_part_gives_what_scaling_the_whole_would(window, density):
    glass = Image.new("L", (600, 800), 255)
    view = View(glass, window, density)
    for region in (0, 0, 9, 9), (301, 407, 33, 21), (590, 790, 10, 10):
        glass.paste(0, (region[0], region[1], region[0] + region[2], region[1] + region[3]))
        view.rescale(region)
    difference = ImageChops.difference(*(v.picture([], [], "") for v in (view, View(glass, window, density))))
    assert difference.convert("L").getextrema()[1] <= 1


def test_enlarging_is_by_whole_pixels():
    view = View(Image.new("L", (600, 800)), (1500, 2100), 1)
    (left, top), (right, bottom) = view.in_window(0, 0), view.in_window(600, 800)
    assert (right - left, bottom - top) == (1200, 1600)
    assert view.on_panel(right - 1, bottom - 1) == (599, 799)


@pytest.mark.parametrize(
    "environment", [{}, {"DISPLAY": "/no/such/display"}, {"SDL_VIDEODRIVER": "no-such-driver"}]
)
def test_no_display_is_an_error_and_pygame_keeps_quiet(environment, tmp_path):
    program = "from inkscore.drivers.simulator.window import open_window; open_window((600, 800), 167)"
    environment = {"XDG_RUNTIME_DIR": str(tmp_path), **environment}
    run = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
    assert "DeviceError: there is no display" in run.stderr
    assert run.stdout == ""
