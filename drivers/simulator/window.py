"""The simulator: a desktop window on the simulated panel."""

import os
import sys

from inkscore.drivers.errors import DeviceError
from inkscore.drivers.protocols import Device

# SDL starts one of these, with no complaint, when it finds no screen.
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")


def open_window(size: tuple[int, int], dpi: int) -> Device:
    """Raises DeviceError where nobody could see the window, unless SDL_VIDEODRIVER asks for that."""
    asked_for = os.environ.get("SDL_VIDEODRIVER", "").lower().split(",")
    has_desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.platform == "linux" and not has_desktop and not any(asked_for):
        raise DeviceError("there is no display for the simulator's window: DISPLAY is not set")

    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "inkscore")
    # Otherwise Windows stretches the window's pixels on a scaled display, which blurs the page.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    try:
        import pygame
    except ImportError as problem:
        raise DeviceError("the simulator's window needs the Python package pygame-ce") from problem

    from inkscore.drivers.simulator.window_input import WindowInput
    from inkscore.drivers.simulator.window_panel import WindowPanel

    panel = WindowPanel(size, dpi)
    try:
        pygame.display.init()
        driver = pygame.display.get_driver()
        if driver in _UNSEEN_DRIVERS and driver not in asked_for:
            raise pygame.error("no desktop answered")
        return Device("Simulator", panel, WindowInput(panel), instant=True)
    except pygame.error as problem:
        pygame.display.quit()
        raise DeviceError(f"there is no display for the simulator's window: {problem}") from problem
