"""`inkscore run`: the app, on a reader's own panel or in the simulator window."""

import argparse
import contextlib
import signal
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from inkscore.cli.app_options import add_app_options, check_size, panel_geometry
from inkscore.cli.main import data_folder
from inkscore.drivers import detect
from inkscore.drivers.errors import DeviceError
from inkscore.drivers.settings import read_settings

if TYPE_CHECKING:
    from inkscore.app import App
    from inkscore.drivers.protocols import Device
    from inkscore.screens.base import State


def add_options(parser: argparse.ArgumentParser) -> None:
    add_app_options(parser)
    parser.add_argument(
        "--demo", action="store_true", help="open sample games, in a folder that is thrown away"
    )
    parser.add_argument("--device", help="skip detection: a model, simulator, pocketbook or /dev/fb0")
    parser.add_argument(
        "--scoreboard", metavar="MODEL:PORT", help="mirror the totals, as in inkplate-10:/dev/ttyUSB0"
    )
    parser.add_argument(
        "--check", action="store_true", help="name the device, or say why not, and change nothing"
    )


def execute(options: argparse.Namespace) -> int:
    folder = data_folder(options)
    settings = read_settings(folder)
    detection = detect.identify(options.device, settings)
    if options.check:
        if detection:
            detect.check(detection)
        print(detection.model.title if detection else "simulator")
        return 0

    with contextlib.ExitStack() as cleanup:
        if options.demo:
            from inkscore.cli import demo

            folder = cleanup.enter_context(demo.sample_folder())
        if detection:
            device = detect.open_device(detection)
        else:
            from inkscore.drivers.window import open_window

            size, dpi = panel_geometry(options)
            try:
                device = open_window(size, dpi)
            except DeviceError:
                if not options.demo:
                    raise
                return demo.play_without_display(size, dpi, folder, Path("inkscore-demo.png"))
        cleanup.callback(device.panel.close)
        cleanup.callback(device.input.close)
        check_size(device.panel.size, device.panel.dpi)
        _play(device, options, folder, settings.ghost_budget, detection.reasons if detection else ())
    return 0


def _play(
    device: "Device",
    options: argparse.Namespace,
    folder: Path,
    ghost_budget: int | None,
    reasons: tuple[str, ...],
) -> None:
    # Imported once the device is open, as a PocketBook wants to hear from a new task at once.
    from inkscore.cli.assembly import Setup, assembled
    from inkscore.clock import Clock

    setup = Setup(folder, options.files, options.listen, ghost_budget, reasons)
    with assembled(device, setup, Clock()) as app, _mirrored(app, options.scoreboard):
        stop_on_signals(app)
        # The first tap will want the sheet, and the panel is busy with its first flash anyway.
        app.post(_preload)
        app.run()
        if app.reason_for_stopping:
            print(f"inkscore: {app.reason_for_stopping}", file=sys.stderr)


def _preload(state: "State") -> "State":
    import inkscore.screens.sheet.screen  # noqa: F401

    return state


def stop_on_signals(app: "App") -> None:
    """The loop ends between two actions, so everything is saved and the device is closed in order."""
    numbers = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")]
    for number in numbers:
        signal.signal(number, lambda caught, _: app.stop(f"stopped by {signal.Signals(caught).name}"))


@contextlib.contextmanager
def _mirrored(app: "App", scoreboard: str | None) -> Iterator[None]:
    if scoreboard is None:
        yield
        return
    from inkscore.cli.scoreboard import open_mirror
    from inkscore.screens.base import board_of

    with contextlib.closing(open_mirror(scoreboard)) as mirror:
        app.watchers.append(lambda state: mirror.show(board_of(state)))
        yield
