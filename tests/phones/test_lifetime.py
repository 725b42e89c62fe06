"""Opening, closing, restarting and timing out."""

import socket
import subprocess
import sys
import threading
from types import SimpleNamespace
from urllib.parse import urlsplit

import ifaddr
import pytest

from inkscore.cli.assembly import Setup
from inkscore.cli.main import main
from inkscore.cli.script import scripted
from inkscore.games.records import Setting
from inkscore.phones.addresses import EVERY_INTERFACE, hosts_for
from inkscore.store.store import Store
from tests.phones.tables import LOOPBACK, Table, chouette, open_table, sheet
from tests.support.player import LARGE, NOW, playing
from tests.support.system import ROOT
from tools.phone import Phone, Reply

HOUR = 3600


def is_open(reader):
    return "table" in reader.script.look()


def listens(url):
    with socket.socket() as probe:
        return probe.connect_ex((urlsplit(url).hostname, urlsplit(url).port)) == 0


def test_the_server_is_not_imported_until_a_table_opens(tmp_path):
    program = f"""
import sys
from pathlib import Path
from tests.support.player import playing
watched = "bottle", "waitress", "segno", "ifaddr", "socket", "inkscore.phones"
loaded = lambda: [name for name in watched if name in sys.modules]
with playing(Path({str(tmp_path)!r}), listen=("127.0.0.1", 0)) as reader:
    reader.tap("rivalry:1", "back", "rivalry:2", "table")
    print(loaded())
    reader.tap("table:open")
    print(loaded())
"""
    with playing(tmp_path, records=(*chouette(), *sheet())):
        pass
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, cwd=ROOT, check=True
    )
    assert done.stdout.splitlines() == [
        "[]",
        "['bottle', 'waitress', 'segno', 'socket', 'inkscore.phones']",
    ]


def test_closing_stops_code_server_and_threads_and_tells_the_phones(tmp_path):
    awake, before = [], set(threading.enumerate())
    with open_table(tmp_path, chouette(), stay_awake=awake.append) as table:
        ada = table.seat("Ada")
        live = ada.listen()
        next(live)
        assert awake == [True]
        table.reader.tap("table", "table:close", "confirm")
        name, html = list(live)[-1]
        assert name == "closed" and "The table is closed" in Reply(html).text
        assert awake == [True, False] and not is_open(table.reader) and not listens(table.url)
        for thread in set(threading.enumerate()) - before:
            if thread.name != "saver":
                thread.join(60)
                assert not thread.is_alive()

        table.reader.tap("table:open")
        again = Table(table.reader, table.record_id)
        old = again.stranger()
        old.cookie = ada.cookie
        assert old.ask("/scores").status == old.ask(f"/?{ada.url.query}").status == 403
        assert "table that this phone was at has closed" in old.ask().text
        again.seat("Ada")
    assert awake == [True, False, True, False] and not listens(again.url)


def test_a_restart_keeps_address_code_seats_requests_and_receipts(tmp_path):
    with open_table(tmp_path, chouette()) as table:
        ada, bo, cy = table.seats("Ada", "Bo", "Cy")
        claim = cy.ask().button("Claim single")
        cy.send(claim)
        ada.press("Reject")
        bo.press("Claim single")
    with playing(tmp_path, listen=LOOPBACK) as reader:
        again = Table(reader, table.record_id)
        assert (again.url, again.code) == (table.url, table.code)
        ada.meanwhile = cy.meanwhile = reader.script.catch_up
        with again.unchanged():
            cy.send(claim)
        ada.press("Confirm")
        assert again.lines == ["@Bo win team single Bo"]


def test_a_table_of_save_format_1_keeps_its_seats_and_its_waiting_claim(tmp_path):
    with open_table(tmp_path, chouette()) as table:
        ada, _ = table.seat("Ada"), table.seat("Bo").press("Claim gammon")
    with Store.open(tmp_path) as store:
        keys = "record_id", "host", "port", "token", "code", "last_action", "seats", "undos", "receipts"
        saved = store.setting("table")
        requests = [{**request, "stamp": "0badf00d"} for request in saved["requests"]]
        store.apply(Setting("table", {**{key: saved[key] for key in keys}, "requests": requests}))
    with playing(tmp_path, listen=LOOPBACK) as reader:
        ada.meanwhile = reader.script.catch_up
        ada.press("Confirm")
        assert Table(reader, table.record_id).lines == ["@Bo win team gammon Bo"]


def test_a_table_closes_twelve_hours_after_its_last_action(tmp_path):
    with open_table(tmp_path, sheet(), taken_over=True) as table:
        reader, bo = table.reader, table.seat("Bo")
        reader.wait(11 * HOUR)
        bo.press("Enter", figure="5")
        reader.wait(11 * HOUR)
        reader.tap("cell:1:1", "key:7")
        reader.wait(12 * HOUR - 5)
        assert bo.ask().status == 200 and reader.app.running
        reader.wait(6)
        assert not is_open(reader) and not listens(table.url)
        reader.wait(HOUR)
        assert not reader.app.running


@pytest.mark.parametrize(("off", "left"), [(5, 4), (9, 0), (-1000, 12)])
def test_the_twelve_hours_run_on_through_a_restart(tmp_path, off, left):
    with open_table(tmp_path, sheet()) as table:
        table.reader.wait(3 * HOUR)
    with scripted(*LARGE, Setup(tmp_path, listen=LOOPBACK), NOW + (3 + off) * HOUR + 30) as script:
        if left:
            script.send(after=left * HOUR - 120)
            assert listens(table.url)
            script.send(after=240)
        assert "table" not in script.look() and not listens(table.url)


@pytest.mark.parametrize("jump", [-1000 * HOUR, 1000 * HOUR])
def test_setting_the_clock_neither_closes_a_table_nor_prolongs_it(tmp_path, jump):
    with open_table(tmp_path, sheet()) as table:
        table.reader.script.clock.started += jump
        table.reader.wait(6 * HOUR)
        table.reader.tap("back")
        assert listens(table.url)
    with scripted(*LARGE, Setup(tmp_path, listen=LOOPBACK), NOW + jump + 11 * HOUR) as script:
        assert listens(table.url)
        script.send(after=HOUR + 120)
        assert not listens(table.url)


def test_deleting_the_game_closes_its_table(tmp_path):
    with open_table(tmp_path, chouette()) as table:
        table.reader.tap("delete", "confirm")
        assert not is_open(table.reader) and not listens(table.url)


def test_there_is_one_table_at_a_time(tmp_path):
    second = sheet()
    with open_table(tmp_path, (*chouette(), *second)) as table:
        table.reader.tap("back", "rivalry:2", "table")
        assert "A table is open for Tuesday club" in table.reader.words
        table.reader.tap("table:open")
        other = Table(table.reader, second[0].id)
        assert other.url != table.url and "Rummy" in other.watcher().ask().text


def test_secrets_enter_no_export_log_or_report(tmp_path, capfd):
    with open_table(tmp_path, chouette()) as table:
        ada = table.seat("Ada").press("Double all")
        ada.ask("/nowhere?" + ada.url.query)
        for kind in ("json", "chouette", "csv", "text"):
            name = ["Tuesday club"] * (kind != "json")
            assert main(["export", *name, "--format", kind, "--data", str(tmp_path)]) == 0
        doctor = table.reader.app.state.services.doctor()
        doctor.write_report()
        written = "".join(capfd.readouterr()) + doctor.report
        assert "@Ada double-all" in written and "Simulated panel" in written
        for secret in (table.code, *ada.cookie.partition("=")[2].split(".")):
            assert secret not in written


@pytest.fixture
def network(monkeypatch):
    """Interfaces are made up, and whatever address is asked for, the socket is on loopback."""
    made, create = SimpleNamespace(interfaces={}, asked=[], port=0), socket.create_server

    def adapters():
        return [
            SimpleNamespace(
                nice_name=name, ips=[SimpleNamespace(ip=("fe80::1", 0, 2)), SimpleNamespace(ip=ip)]
            )
            for name, ip in {"lo": "127.0.0.1", "usb0": "10.11.99.1", **made.interfaces}.items()
        ]

    def on_loopback(address, **options):
        made.asked.append(address)
        listening = create(LOOPBACK)
        made.port = listening.getsockname()[1]
        return listening

    monkeypatch.setattr(ifaddr, "get_adapters", adapters)
    monkeypatch.setattr(socket, "create_server", on_loopback)
    return made


def test_by_default_it_listens_everywhere_on_one_port_and_shows_the_wifi_address(tmp_path, network):
    network.interfaces = {
        "docker0": "172.17.0.1",
        "eth0": "10.0.0.2",
        "eth1": "169.254.3.3",
        "wlan0": "192.168.1.20",
    }
    with playing(tmp_path, records=sheet(), listen=None) as reader:
        reader.tap("rivalry:1", "table")
        assert not network.asked
        reader.tap("table:open")
        assert network.asked == [("0.0.0.0", 8064)]
        assert f"192.168.1.20:{network.port}" in reader.texts
        phone = Phone(f"http://127.0.0.1:{network.port}/")
        statuses = [
            phone.ask(Host=f"{host}:{network.port}").status
            for host in ("192.168.1.20", "10.0.0.2", "10.0.0.3")
        ]
        assert statuses == [200, 200, 421]


def test_the_real_interface_list_can_be_read():
    assert all(not host.startswith("127.") and socket.inet_aton(host) for host in hosts_for(EVERY_INTERFACE))


def test_on_windows_adapters_are_told_apart_by_their_descriptions(network):
    network.interfaces = {
        "Hyper-V Virtual Ethernet Adapter": "172.20.0.1",
        "Microsoft Wi-Fi Direct Virtual Adapter": "192.168.137.1",
        "Realtek PCIe GbE Family Controller": "10.0.0.2",
        "Intel(R) Wi-Fi 6 AX201 160MHz": "192.168.1.20",
    }
    assert hosts_for(EVERY_INTERFACE) == ["192.168.1.20", "10.0.0.2"]


def test_a_reader_that_connects_its_own_wifi_does_so_when_a_table_opens_or_resumes(tmp_path, network):
    awake, anywhere = [], ("0.0.0.0", 0)
    traits = {"listen": anywhere, "connects_wifi": True, "stay_awake": awake.append}
    with playing(tmp_path, records=sheet(), **traits) as reader:
        reader.tap("rivalry:1", "table", "table:open")
        reader.wait(30)
        assert awake == [True] and "Connecting to Wi-Fi…" in reader.texts
        network.interfaces = {"eth0": "192.168.1.20"}
        reader.wait(1)
        assert awake == [True] and f"192.168.1.20:{network.port}" in reader.texts
    network.interfaces, network.asked = {}, []
    with playing(tmp_path, **traits) as reader:
        reader.wait(20)
        assert awake == [True, False, True] and not network.asked
        network.interfaces = {"eth0": "192.168.1.20"}
        reader.wait(1)
        assert awake == [True, False, True] and network.asked


def test_wifi_that_never_connects_is_let_go(tmp_path, network):
    awake = []
    with playing(
        tmp_path, records=sheet(), listen=None, connects_wifi=True, stay_awake=awake.append
    ) as reader:
        reader.tap("rivalry:1", "table", "table:open")
        reader.wait(46)
        assert awake == [True, False] and "no network" in reader.words and not is_open(reader)


def test_with_no_network_it_says_how_to_connect(tmp_path, network):
    with playing(tmp_path, records=sheet(), listen=None) as reader:
        reader.tap("rivalry:1", "table", "table:open")
        assert "no network. Join the players’ Wi-Fi" in reader.words
        assert not is_open(reader) and not network.asked


def test_a_saved_table_waits_for_its_own_address(tmp_path, network):
    network.interfaces, anywhere = {"wlan0": "192.168.1.20"}, ("0.0.0.0", 0)
    with playing(tmp_path, records=sheet(), listen=anywhere) as reader:
        reader.tap("rivalry:1", "table", "table:open")
        before, port = reader.script.look()["table"], network.port
    network.interfaces, network.asked = {"wlan0": "10.5.5.5"}, []
    with playing(tmp_path, listen=anywhere) as reader:
        reader.tap("rivalry:1", "table")
        reader.wait(60)
        assert "no longer has the address 192.168.1.20" in reader.words and not network.asked
        network.interfaces = {"wlan0": "192.168.1.20"}
        reader.wait(15)
        assert network.asked == [("0.0.0.0", port)]
        assert reader.script.look()["table"] == before and before["code"] in reader.texts


def test_a_port_in_use_is_named(tmp_path):
    with (
        socket.create_server(LOOPBACK) as taken,
        playing(tmp_path, records=sheet(), listen=taken.getsockname()) as reader,
    ):
        reader.tap("rivalry:1", "table", "table:open")
        assert f"port {taken.getsockname()[1]}: address already in use" in reader.words
        assert not is_open(reader)
