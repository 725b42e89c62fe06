"""Keeps a server running for as long as the save holds an open table. It all happens on the loop."""

import secrets
import socket
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from inkscore.app import App
from inkscore.games.chouette.requests import standing
from inkscore.games.errors import Refused
from inkscore.games.records import Setting
from inkscore.games.table import CLOSED, OpenTable, authority, open_table, players_at, record_of
from inkscore.screens.base import State
from inkscore.table.addresses import EVERY_INTERFACE, NO_NETWORK, Listen, hosts_for, listening_socket
from inkscore.table.snapshot import ChouetteFacts, Facts, Snapshot, facts_of

if TYPE_CHECKING:
    from inkscore.table.server import Server
    from inkscore.table.site import Site

IDLE_SECONDS = 12 * 3600
RETRY_SECONDS = 15  # after a restart, Wi-Fi may come up later than the app
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"


class _Serving(NamedTuple):
    site: "Site"
    server: "Server"


class TableHost:
    def __init__(self, app: App, listen: Listen | None) -> None:
        self._app, self._listen = app, listen or EVERY_INTERFACE
        self._serving: _Serving | None = None
        self._why_not = "The table could not be opened again."  # said while it is not being served
        self._snapshot: Snapshot | None = None  # the latest, while a table is open
        self._phones_lag = False
        self._last_action = 0.0  # by the steady clock
        app.watchers.append(self._follow)

    def open(self, state: State, record_id: str) -> State:
        hosts = hosts_for(self._listen)
        if not hosts:
            raise Refused(NO_NETWORK)
        self._stop_serving(for_good=True)
        listening = listening_socket(*self._listen)
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(4))
        port = listening.getsockname()[1]
        table = OpenTable(record_id, hosts[0], port, secrets.token_urlsafe(16), code, state.now)
        self._begin(table, idle=0)
        self._serve(listening, hosts)
        return state.then(table.as_setting())

    def resume(self) -> None:
        """Takes up the table that was open when the app last stopped."""
        library = self._app.library
        table = open_table(library)
        assert table is not None
        # A clock that was set back says nothing of how long the reader was off.
        idle = max(0, self._app.clock.wall() - table.last_action)
        if idle >= IDLE_SECONDS or not library.has(table.record_id):
            self._save(CLOSED)
            return
        with suppress(Refused):
            self._begin(table, idle)
            self._serve_again(table)
        self._follow(self._app.state)

    def trouble(self, table: OpenTable) -> str:
        if table.host not in hosts_for(self._listen):
            return f"The reader no longer has the address {table.host}. Check its Wi-Fi."
        return "" if self._serving else self._why_not

    def close(self) -> None:
        """The app is stopping. The table stays in the save."""
        self._end(for_good=False)

    def _save(self, setting: Setting) -> None:
        self._app.library.apply(setting)
        self._app.library.save()

    def _begin(self, table: OpenTable, idle: float) -> None:
        records = self._app.library
        record = record_of(records, table.record_id)
        assert record is not None
        # Versions start anywhere, so that no form from before a restart passes for a later one.
        players = players_at(record, table.seats)
        self._snapshot = Snapshot(secrets.randbits(40), table, players, facts_of(records, record))
        self._last_action = self._app.clock.steady() - idle
        self._app.device.stay_awake(True)

    def _end(self, for_good: bool) -> None:
        self._stop_serving(for_good)
        if self._snapshot:
            self._snapshot = self._app.alarm = None
            self._app.device.stay_awake(False)

    def _serve(self, listening: socket.socket, hosts: Sequence[str]) -> None:
        from inkscore.table.server import Server
        from inkscore.table.site import Site

        assert self._snapshot is not None
        site = Site(self._app, self._snapshot, {authority(host, self._snapshot.table.port) for host in hosts})
        self._serving = _Serving(site, Server(site.routes, listening))

    def _serve_again(self, table: OpenTable) -> None:
        """Only at the same address: phones know no other, and another network has not been invited."""
        hosts, (host, port) = hosts_for(self._listen), self._listen
        self._why_not = f"The reader no longer listens at {table.address}."
        if table.host in hosts and port in (0, table.port):
            try:
                self._serve(listening_socket(host, table.port), hosts)
            except Refused as problem:
                self._why_not = str(problem)

    def _stop_serving(self, for_good: bool) -> None:
        if self._serving:
            self._serving.site.close(for_good)
            self._serving.server.close()
            self._serving.site.feed.stop_drawing()
            self._serving = None

    def _on_alarm(self, state: State) -> State:
        if self._app.clock.steady() >= self._last_action + IDLE_SECONDS:
            return state.then(CLOSED)
        if self._snapshot and not self._serving:
            self._serve_again(self._snapshot.table)
        return state

    def _follow(self, state: State) -> None:
        library, old = self._app.library, self._snapshot
        table = open_table(library)
        if old is None:
            return
        record = table and record_of(library, table.record_id)
        now = self._app.clock.steady()
        if not table or not record:
            self._save(CLOSED)
            self._end(for_good=True)
            return
        try:
            facts = facts_of(library, record)
        except Refused:  # The storage has gone, with a game that was not read yet.
            facts = old.facts
        acted = table.receipts != old.table.receipts or table.seats != old.table.seats
        if acted or facts != old.facts:
            self._last_action = now
        if (tidied := self._tidied(table, old.facts, facts)) != table:
            table = tidied
            self._save(table.as_setting())

        due = self._last_action + IDLE_SECONDS
        self._app.alarm = due if self._serving else min(due, now + RETRY_SECONDS), self._on_alarm
        fresh = Snapshot(old.version, table, players_at(record, table.seats), facts, library.problem)
        if fresh != old:
            self._snapshot, self._phones_lag = fresh._replace(version=old.version + 1), True
        if self._phones_lag:
            # Waking every phone for each digit would take the one core from the next digit.
            self._publish(wake=acted or not state.screen.typing)

    def _tidied(self, table: OpenTable, before: Facts, facts: Facts) -> OpenTable:
        clock = self._app.clock
        # Worked out afresh, so that it stays true when the wall clock is set.
        last_action = clock.wall() - int(clock.steady() - self._last_action)
        if abs(last_action - table.last_action) >= 60:
            table = table._replace(last_action=last_action)
        if isinstance(facts, ChouetteFacts) and isinstance(before, ChouetteFacts):
            undone = len(facts.session.lines) < len(before.session.lines)
            return table._replace(
                requests=standing(table.requests, facts.evening), undos=table.undos + undone
            )
        return table

    def _publish(self, wake: bool) -> None:
        """Phones see nothing that a power cut could take back, unless it is marked as not saved."""
        snapshot, self._phones_lag = self._snapshot, not wake
        if self._serving and snapshot:
            feed = self._serving.site.feed
            self._app.library.when_saved(
                lambda problem: feed.publish(snapshot._replace(problem=problem), wake)
            )
