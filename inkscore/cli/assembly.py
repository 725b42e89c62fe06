"""Joins a device, the store and the services into an app. `run`, `drive` and `doctor` all start here."""

import contextlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from inkscore.app import App
from inkscore.cli.route_table import follow
from inkscore.cli.saves import read_save
from inkscore.clock import UTC_OFFSET, Clock
from inkscore.drivers.protocols import Device
from inkscore.games.records import LANGUAGE, OPEN_TABLE
from inkscore.ink.policy import GHOST_BUDGET
from inkscore.screens.home.screen import Home
from inkscore.store.disk.folder import make_folder
from inkscore.store.store import Store
from inkscore.ui.routes import ToLocalTime
from inkscore.ui.state import Screen, Services
from inkscore.wording.language import ENGLISH, Language, language_of

if TYPE_CHECKING:
    from inkscore.phones.downloads import DownloadHost
    from inkscore.phones.host import TableHost
    from inkscore.phones.port import Port
    from inkscore.ui.checkup import Checkup


class Setup(NamedTuple):
    data: Path
    files: Path | None = None
    listen: tuple[str, int] | None = None
    ghost_budget: int | None = None
    reasons: tuple[str, ...] = ()  # why this device was chosen, for the doctor
    port: "Port | None" = None  # one that is listening already, in place of `listen`
    language: Language | None = ENGLISH  # None is the one that the save's owner chose


@contextlib.contextmanager
def assembled(
    device: Device, setup: Setup, clock: Clock, first_screen: Screen | None = None
) -> Iterator[App]:
    """Yields an app that has drawn its first frame. Leaving saves; the device stays the caller's to close."""
    files = setup.files or setup.data / "files"
    started: list[App] = []

    def saving_changed() -> None:
        for app in started:
            app.redraw()

    @cache
    def doctor() -> "Checkup":
        from inkscore.doctor.checkup import DeviceCheckup

        checkup = DeviceCheckup(device, setup.data, setup.reasons)
        app.pen_watchers.append(checkup.pen_meter.follow)
        return checkup

    @cache
    def port() -> "Port":
        from inkscore.phones.port import Port

        return setup.port or cleanup.enter_context(contextlib.closing(Port(setup.listen, device.stay_awake)))

    @cache
    def table() -> "TableHost":
        from inkscore.phones.host import TableHost

        return cleanup.enter_context(contextlib.closing(TableHost(app, port())))

    def is_connecting() -> bool:
        # A look at the page that offers a table must not load the server.
        return table.cache_info().currsize > 0 and table().connecting

    @cache
    def downloads() -> "DownloadHost":
        from inkscore.phones.downloads import DownloadHost

        return cleanup.enter_context(contextlib.closing(DownloadHost(app, port())))

    with contextlib.ExitStack() as cleanup:
        store = cleanup.enter_context(Store.open(setup.data, saving_changed, checks_later=True))
        services = Services(
            lambda: files,
            doctor,
            table,
            is_connecting,
            downloads,
            read_save,
            follow,
            device.download,
            device.has_pen,
            device.locale,
        )
        app = App(
            device,
            store,
            services,
            first_screen or Home(),
            clock,
            setup.ghost_budget or GHOST_BUDGET,
            setup.language or language_of(store.setting(LANGUAGE) or ENGLISH.code),
        )
        started.append(app)
        cleanup.callback(started.clear)
        cleanup.enter_context(clock.in_zone(store.setting(UTC_OFFSET)))
        if device.clock_in_utc and not (first_screen or clock.has_zone) and store.setting(UTC_OFFSET) is None:
            app.state = follow(app.state, ToLocalTime())
        app.start()
        # The first frame needs neither of these.
        from inkscore.cli.garbage import collecting_when_idle
        from inkscore.cli.preload import preload

        preload(app)
        app.chores.append(store.check_indexes)
        cleanup.enter_context(collecting_when_idle(app))
        # The owner must find it over USB before the first export. A failure shows when exporting.
        with contextlib.suppress(OSError):
            make_folder(files)
        if store.setting(OPEN_TABLE):
            table().resume()
        yield app
