"""Keeps a server running for as long as the save holds an open table. It all happens on the loop."""

import secrets
from contextlib import suppress
from typing import TYPE_CHECKING

from inkscore.app import App
from inkscore.games.errors import Refused
from inkscore.games.open_table import CLOSED, OpenTable, open_table
from inkscore.games.records import Setting
from inkscore.games.table_following import followed
from inkscore.games.table_upkeep import after_evening_changed
from inkscore.phones.addresses import CONNECT_SECONDS, NO_NETWORK
from inkscore.phones.port import Port
from inkscore.phones.snapshot import ChouetteFacts, Facts, Snapshot, seating
from inkscore.ui.state import State
from inkscore.wording import Words, gettext, phrase

if TYPE_CHECKING:
    from inkscore.phones.site import Site

IDLE_SECONDS = 12 * 3600
RETRY_SECONDS = 15  # after a restart, Wi-Fi may come up later than the app
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_FOLDER = ""
_CONNECTING = "connecting"  # holds the port until there is an address to mount at


class TableHost:
    def __init__(self, app: App, port: Port) -> None:
        self._app, self._port = app, port
        self._site: Site | None = None  # while phones can reach the table
        # This is said while they cannot.
        self._why_not: Words = phrase("The table could not be opened again.")
        self._snapshot: Snapshot | None = None  # the latest, while a table is open
        self._phones_lag = False
        self._last_action = 0.0  # by the steady clock
        self._connecting_until: float | None = None
        self._wanted = ""  # the game whose table opens once the Wi-Fi is up
        app.watchers.append(self._follow)

    @property
    def connecting(self) -> bool:
        return self._connecting_until is not None

    def open(self, state: State, record_id: str) -> State:
        if self._port.hosts():
            return self._open(state, record_id)
        if not self._app.device.connects_wifi:
            raise Refused(NO_NETWORK)
        self._wanted = record_id
        self._connect()
        return state

    def _open(self, state: State, record_id: str) -> State:
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(4))
        table = OpenTable(record_id, self._port.hosts()[0], 0, secrets.token_urlsafe(16), code, state.now)
        snapshot = self._first_snapshot(table)
        site = self._mount(snapshot)
        if self._site:
            self._site.close(for_good=True)
        self._site, self._snapshot, self._last_action = site, snapshot, self._app.clock.steady()
        return state.then(
            table._replace(port=self._port.number).with_seen("", snapshot.facts.ended).as_setting()
        )

    def resume(self) -> None:
        """Takes up the table that was open when the app last stopped."""
        store = self._app.store
        table = open_table(store)
        assert table is not None
        # A clock that was set back says nothing of how long the reader was off.
        idle = max(0, self._app.clock.wall() - table.last_action)
        if idle >= IDLE_SECONDS or not store.has(table.record_id):
            self._save(CLOSED)
            return
        with suppress(Refused):
            self._snapshot, self._last_action = self._first_snapshot(table), self._app.clock.steady() - idle
            self._port.hold(_FOLDER)
            self._serve_again(self._snapshot)
            if self._app.device.connects_wifi and not self._port.hosts():
                self._connect()
        self._follow(self._app.state)

    def trouble(self, table: OpenTable) -> str:
        if table.host not in self._port.hosts():
            return gettext("The reader no longer has the address {host}. Check its Wi-Fi.", host=table.host)
        return "" if self._site else str(self._why_not)

    def close(self) -> None:
        """Stops serving because the app is stopping. The table stays in the save."""
        self._end(for_good=False)

    def _save(self, setting: Setting) -> None:
        self._app.store.apply(setting)
        self._app.store.save()

    def _first_snapshot(self, table: OpenTable) -> Snapshot:
        return Snapshot(secrets.token_hex(5), 0, table, *seating(self._app.store, table))

    def _end(self, for_good: bool) -> None:
        if self._site:
            self._site.close(for_good)
        self._site = self._snapshot = None
        self._port.unmount(_FOLDER)
        self._stop_connecting()
        self._set_alarm()

    def _serve_again(self, snapshot: Snapshot) -> None:
        """Serves the table at its old address only: phones know no other, and no other network is invited."""
        table = snapshot.table
        self._why_not = phrase("The reader no longer listens at {address}.", address=table.address)
        if table.host in self._port.hosts() and self._port.can_have(table.port):
            try:
                self._site = self._mount(snapshot)
            except Refused as problem:
                self._why_not = problem.words

    def _mount(self, snapshot: Snapshot) -> "Site":
        from inkscore.phones.site import Site

        site = Site(self._app, snapshot)
        self._port.mount(_FOLDER, site.routes, number=snapshot.table.port)
        return site

    def _connect(self) -> None:
        self._port.hold(_CONNECTING)
        self._connecting_until = self._app.clock.steady() + CONNECT_SECONDS

    def _stop_connecting(self) -> None:
        self._port.unmount(_CONNECTING)
        self._connecting_until, self._wanted = None, ""

    def _set_alarm(self) -> None:
        now, times = self._app.clock.steady(), []
        if self.connecting:
            times.append(now + 1)
        if self._snapshot:
            times.append(self._last_action + IDLE_SECONDS)
        if self._snapshot and not self._site:
            times.append(now + RETRY_SECONDS)
        if times:
            self._app.alarm = min(times), self._on_alarm
        elif self._app.alarm and self._app.alarm[1] == self._on_alarm:
            self._app.alarm = None

    def _on_alarm(self, state: State) -> State:
        now, wanted = self._app.clock.steady(), self._wanted
        if self._connecting_until is not None and (self._port.hosts() or now >= self._connecting_until):
            try:
                if wanted:
                    return self._open(state, wanted) if self._port.hosts() else state.say(NO_NETWORK)
            except Refused as problem:
                return state.say(problem.words)
            finally:
                self._stop_connecting()
        if self._snapshot and now >= self._last_action + IDLE_SECONDS:
            return state.then(CLOSED)
        if self._snapshot and not self._site:
            self._serve_again(self._snapshot)
        return state

    def _follow(self, state: State) -> None:
        if self._snapshot:
            self._keep_up(self._snapshot, state)
        self._set_alarm()

    def _keep_up(self, old: Snapshot, state: State) -> None:
        store = self._app.store
        saved = open_table(store)
        table = saved and followed(store, saved)
        now = self._app.clock.steady()
        if not saved or not table or table.record_id not in [record.id for record in store.shelf()]:
            self._save(CLOSED)
            self._end(for_good=True)
            return
        players, served = old.players, old.served
        with suppress(Refused):  # The storage has gone, with a game that was not read yet.
            players, served = seating(store, table)
        acted = table.receipts != old.table.receipts or table.seats != old.table.seats
        if acted or served != old.served:
            self._last_action = now
        # Each evening's page is drawn before its seats and requests have followed a change of name.
        if (table := self._tidied(table, old.served, served)) != saved:
            if table.names != saved.names or table.seats != saved.seats:
                self._app.redraw()
            self._save(table.as_setting())

        fresh = Snapshot(old.run, old.version, table, players, served, store.persistence.problem)
        # A save may fail and then succeed between two frames, and only the phones have heard of it.
        is_mended = self._site and self._site.feed.snapshot.problem and not store.persistence.problem
        if fresh != old or is_mended:
            self._snapshot, self._phones_lag = fresh._replace(version=old.version + 1), True
        if self._phones_lag:
            # Waking every phone for each digit would take the one core from the next digit.
            self._publish(wake=acted or not state.screen.typing)

    def _tidied(self, table: OpenTable, before: tuple[Facts, ...], served: tuple[Facts, ...]) -> OpenTable:
        clock = self._app.clock
        # Worked out afresh, so that it stays true when the wall clock is set.
        last_action = clock.wall() - int(clock.steady() - self._last_action)
        if abs(last_action - table.last_action) >= 60:
            table = table._replace(last_action=last_action)
        earlier, turned_to = {facts.record_id: facts for facts in before}, table.record_id
        for facts in served:
            table, old = table.at(facts.record_id), earlier.get(facts.record_id, facts)
            # A result that is taken back and comes again is a new one.
            table = table._replace(seen={seat: min(count, facts.ended) for seat, count in table.seen.items()})
            if isinstance(facts, ChouetteFacts) and isinstance(old, ChouetteFacts):
                timeline = facts.timeline
                table = after_evening_changed(
                    table, old.timeline.evening, timeline.evening, timeline.position
                )
        return table.at(turned_to)

    def _publish(self, wake: bool) -> None:
        """Shows phones the snapshot once a power cut cannot take it back, or else marked as not saved."""
        snapshot, self._phones_lag = self._snapshot, not wake
        if self._site and snapshot:
            feed = self._site.feed
            self._app.store.persistence.when_saved(
                lambda problem: feed.publish(snapshot._replace(problem=problem), wake)
            )
