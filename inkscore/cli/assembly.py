"""Joins a device, the store and the services into an app. `run`, `drive` and `doctor` all start here."""

import contextlib
import gc
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from inkscore.app import App
from inkscore.clock import Clock
from inkscore.drivers.protocols import Device
from inkscore.ink.policy import GHOST_BUDGET
from inkscore.screens.base import Screen, Services
from inkscore.screens.rivalries import Rivalries
from inkscore.store.folder import make_folder
from inkscore.store.library import Library

if TYPE_CHECKING:
    from inkscore.screens.doctor.screen import Checkup
    from inkscore.table.host import TableHost


class Setup(NamedTuple):
    data: Path
    files: Path | None = None
    listen: tuple[str, int] | None = None
    ghost_budget: int | None = None
    reasons: tuple[str, ...] = ()  # why this device was chosen, for the doctor


@contextlib.contextmanager
def assembled(
    device: Device, setup: Setup, clock: Clock, first_screen: Screen | None = None
) -> Iterator[App]:
    """An app that has drawn its first frame. Leaving saves; the device stays the caller's to close."""
    files = setup.files or setup.data / "files"
    started: list[App] = []

    def saving_changed() -> None:
        for app in started:
            app.redraw()

    @cache
    def doctor() -> "Checkup":
        from inkscore.doctor.checkup import DeviceCheckup

        return DeviceCheckup(device, setup.data, setup.reasons)

    @cache
    def table() -> "TableHost":
        from inkscore.table.host import TableHost

        return cleanup.enter_context(contextlib.closing(TableHost(app, setup.listen)))

    with contextlib.ExitStack() as cleanup:
        library = cleanup.enter_context(Library.open(setup.data, saving_changed))
        services = Services(lambda: files, doctor, table)
        app = App(
            device, library, services, first_screen or Rivalries(), clock, setup.ghost_budget or GHOST_BUDGET
        )
        started.append(app)
        cleanup.callback(started.clear)
        app.start()
        # The owner must find it over USB before the first export. A failure shows when exporting.
        with contextlib.suppress(OSError):
            make_folder(files)
        if library.setting("table"):
            table().resume()
        # What start-up made lives to the end, so no tap should wait for the collector to search it.
        gc.freeze()
        cleanup.callback(gc.unfreeze)
        yield app
