import os
import struct
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkscore.drivers import models
from inkscore.drivers.detect import Unsupported, check, identify, open_device
from inkscore.drivers.errors import DeviceError
from inkscore.drivers.linux.controllers import CONTROLLERS
from inkscore.drivers.linux.power import read_battery, stay_awake
from inkscore.drivers.models import MODELS, Model, model_named, model_with_id, simulated_geometry
from inkscore.drivers.protocols import Battery, Signal
from inkscore.drivers.settings import DeviceSettings
from inkscore.drivers.transform import SWAP
from tests.drivers.fakes import FakeAppLoad, FakeFramebuffer, FakeInputs, key

SERIAL = "N365123456789"
MACHINE, VERSION = "sys/devices/soc0/machine", "mnt/onboard/.kobo/version"


@pytest.fixture(autouse=True)
def no_reader_in_the_environment(monkeypatch):
    monkeypatch.delenv("QTFB_KEY", raising=False)
    monkeypatch.delenv("PRODUCT", raising=False)


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
        (root / name).chmod(0o755)
    return root


def kobo(root, number):
    return write(
        root, {VERSION: f"{SERIAL},4.9.77,4.41.23145,4.9.77,4.9.77,00000000-0000-0000-0000-000000000{number}"}
    )


def test_a_desktop_is_no_reader_whatever_the_settings_say(tmp_path):
    write(tmp_path, {MACHINE: "Raspberry Pi 4\n"})
    assert identify(None, DeviceSettings(model=model_named("kobo-nia")), tmp_path) is None


@pytest.mark.parametrize(
    ("machine", "name"),
    [
        ("1.0", "1"),
        ("Prototype 1", "1"),
        ("2.0", "2"),
        ("Ferrari", "paper-pro"),
        ("Chiappa", "paper-pro-move"),
    ],
)
def test_a_remarkable_under_appload(tmp_path, monkeypatch, machine, name):
    monkeypatch.setenv("QTFB_KEY", "7")
    found = identify(None, DeviceSettings(), write(tmp_path, {MACHINE: f"reMarkable {machine}\n"}))
    assert (found.model.name, found.route) == (f"remarkable-{name}", "qtfb")
    assert machine in found.reasons[0]


def test_only_the_remarkable_1_has_a_framebuffer_to_write_to(tmp_path):
    assert (
        identify(None, DeviceSettings(), write(tmp_path, {MACHINE: "reMarkable 1.0\n"})).route
        == "framebuffer"
    )
    with pytest.raises(Unsupported, match="start inkscore from AppLoad"):
        identify(None, DeviceSettings(), write(tmp_path, {MACHINE: "reMarkable 2.0\n"}))


@pytest.mark.parametrize(
    ("number", "name"), [(376, "clara-hd"), (380, "forma"), (395, "clara-bw"), (690, "libra-colour")]
)
def test_a_kobo_by_its_number(tmp_path, number, name):
    found = identify(None, DeviceSettings(), kobo(tmp_path, number))
    assert (found.model.name, found.route) == (f"kobo-{name}", "framebuffer")
    assert found.reasons == (f"/mnt/onboard/.kobo/version says model {number}, firmware '4.41.23145'",)


@pytest.mark.parametrize("version", ["", "N365123456376"])
def test_a_kobo_whose_version_file_is_cut_short_by_its_codename(tmp_path, monkeypatch, version):
    write(
        tmp_path,
        {VERSION: version, "usr/bin/hwdetect": '#!/bin/sh\n[ "$1" = device-name ] && echo monzaTolino'},
    )
    assert identify(None, DeviceSettings(), tmp_path).model.name == "kobo-libra-colour"
    monkeypatch.setenv("PRODUCT", "spaKoboBW")
    assert identify(None, DeviceSettings(), tmp_path).model.name == "kobo-clara-bw"
    monkeypatch.setenv("PRODUCT", "snow")
    with pytest.raises(Unsupported, match="does not know"):
        identify(None, DeviceSettings(), tmp_path)


@pytest.mark.parametrize(
    ("number", "title"), [(383, "Sage"), (387, "Elipsa"), (370, "Aura H2O"), (310, "Touch")]
)
def test_older_and_sunxi_kobos_are_refused_by_name(tmp_path, number, title):
    with pytest.raises(Unsupported, match=f"the Kobo {title} is not supported"):
        identify(None, DeviceSettings(), kobo(tmp_path, number))


def test_koreader_13644_an_unknown_board_says_how_to_report_it_and_can_be_overridden(tmp_path):
    with pytest.raises(Unsupported, match=r"model 399.*bug report.*model = NAME") as refusal:
        identify(None, DeviceSettings(), kobo(tmp_path, 399))
    assert SERIAL not in f"{refusal.value} {refusal.value.reasons}"
    assert (
        identify(None, DeviceSettings(model=model_named("kobo-clara-bw")), tmp_path).model.driver == "hwtcon"
    )
    with pytest.raises(Unsupported, match="but this is a Kobo"):
        identify(None, DeviceSettings(model=model_named("remarkable-1")), tmp_path)


def test_a_pocketbook_is_never_refused(tmp_path):
    assert identify(None, DeviceSettings(), write(tmp_path / "a", {"ebrmain/bin": ""})).route == "inkview"


def test_no_version_file_crashes_detection_or_leaks_the_serial_number(tmp_path):
    @given(st.binary(max_size=60) | st.text(",0379.\n").map(str.encode))
    def check_version(rest):
        (kobo(tmp_path, 376) / VERSION).write_bytes(SERIAL.encode() + rest)
        try:
            said = identify(None, DeviceSettings(), tmp_path).reasons
        except Unsupported as refusal:
            said = (refusal, refusal.reasons)
        assert SERIAL[-6:] not in str(said)

    check_version()


def test_the_device_option(tmp_path):
    def chosen(option):
        return identify(option, DeviceSettings(), kobo(tmp_path, 383))

    assert chosen("simulator") is None
    assert chosen("Kobo Libra 2").model.name == "kobo-libra-2"
    assert chosen("pocketbook").route == chosen("pocketbook-era").route == "inkview"
    assert chosen("/dev/fb1, /dev/input/event3")[-2:] == ("/dev/fb1", ("/dev/input/event3",))
    with pytest.raises(DeviceError, match="no model 'kobo-libra2x'; try kobo-libra-2"):
        chosen("kobo-libra2x")


def test_checking_changes_nothing_and_opening_takes_over(tmp_path, monkeypatch):
    found = identify(None, DeviceSettings(), kobo(tmp_path, 388))._replace(framebuffer=str(tmp_path / "fb0"))
    with pytest.raises(DeviceError, match="fb0 as a framebuffer: No such file"):
        check(found)
    write(tmp_path, {"fb0": ""})
    with pytest.raises(DeviceError, match="fb0 as a framebuffer: Inappropriate ioctl"):
        check(found)
    screen = FakeFramebuffer(tmp_path, monkeypatch, (1264, 1680), upright=1, rotate=2)
    node = FakeInputs(tmp_path, monkeypatch).add_touch(1680, 1264)
    check(found)
    assert (screen.var[34], screen.calls, node.grabbed) == (2, [], False)
    device = open_device(found)
    device.input.wait(0)
    assert (screen.var[34], node.grabbed, device.taken_over) == (1, True, True)
    device.input.close()
    device.panel.close()
    assert (screen.var[34], node.grabbed) == (2, False)


def test_koreader_12614_the_cover_and_power_key_never_suspend_the_kernel(tmp_path, monkeypatch):
    screen = FakeFramebuffer(tmp_path, monkeypatch, (1264, 1680), upright=1)
    inputs = FakeInputs(tmp_path, monkeypatch)
    inputs.add_touch(1680, 1264)
    inputs.add(keys=[59, 116]).send([key(59, 1), key(116, 1)])
    opened = []
    for module, name in ((os, "open"), (sys.modules["io"], "open"), (sys.modules["builtins"], "open")):
        real = getattr(module, name)
        monkeypatch.setattr(
            module, name, lambda path, *a, real=real, **k: opened.append(path) or real(path, *a, **k)
        )
    device = open_device(identify("kobo-libra-2", DeviceSettings())._replace(framebuffer=str(screen.path)))
    assert device.input.wait(0) == [Signal.SLEEP, Signal.POWER]
    assert str(screen.path) in opened
    assert not [path for path in opened if str(path).startswith("/sys/power")]


def test_every_row_of_the_table_is_whole_and_distinct():
    for model in MODELS:
        assert model_named(model.name) is model
        assert all(model_with_id(model.family, id) is model for id in filter(None, model.ids.split(",")))
        assert (model.driver in CONTROLLERS) == (model.rotate is not None or model.family == "Kindle")
        assert simulated_geometry("{}x{}@{}".format(*model.size, model.dpi)) == (model.size, model.dpi)


def test_the_simulators_panel():
    assert simulated_geometry() == simulated_geometry("reMarkable 2") == ((1404, 1872), 226)
    assert simulated_geometry("800 × 600 @ 167") == simulated_geometry("800X600@167") == ((800, 600), 167)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("remarkable-3", "try remarkable-"),
        ("600x800", "like 1404x1872@226"),
        ("", "no model ''"),
        ("600x800@0", "dpi must be"),
        ("-600x800@167", "each side must be"),
        ("99999x99999@226", "each side must be 1 to 4096"),
    ],
)
def test_a_panel_that_cannot_be_simulated(text, cause):
    with pytest.raises(DeviceError, match=cause):
        simulated_geometry(text)


def test_a_new_model_is_one_row(tmp_path, monkeypatch):
    rows = (
        Model("Kobo Next", (1200, 1600), 300, "hwtcon", "401", 2, SWAP),
        Model("reMarkable Next", (1000, 1500), 250, "qtfb", "Nexus"),
    )
    monkeypatch.setattr(models, "MODELS", (*MODELS, *rows))
    screen = FakeFramebuffer(tmp_path, monkeypatch, (1200, 1600), upright=2, rotate=1)
    found = identify(None, DeviceSettings(), kobo(tmp_path / "a", 401))
    panel = open_device(found._replace(framebuffer=str(screen.path))).panel
    assert (panel.size, panel.dpi, screen.var[34]) == ((1200, 1600), 300, 2)

    server = FakeAppLoad(tmp_path, monkeypatch, 1000 * 1500 * 2)
    monkeypatch.setenv("QTFB_KEY", "7")
    device = open_device(
        identify(None, DeviceSettings(), write(tmp_path / "b", {MACHINE: "reMarkable Nexus"}))
    )
    device.panel.close()
    assert struct.unpack("<B3xiBxHH10x", server.greetings[0]) == (2, 7, 0, 1000, 1500)


@pytest.mark.parametrize("command", ["run", "doctor"])
def test_a_pocketbook_hears_from_the_app_before_pillow_is_imported(tmp_path, command):
    code = (
        "import os, sys; from inkscore.cli.main import main\n"
        "os.posix_spawn = lambda *_: os._exit(7 + ('PIL' in sys.modules))\n"
        f"main([{command!r}, '--device', 'pocketbook', '--data', {str(tmp_path)!r}])"
    )
    done = subprocess.run([sys.executable, "-c", code], env={**os.environ, "INKSCORE_BRIDGE": "bridge"})
    assert done.returncode == 7


def test_evdev_is_not_imported_before_the_first_frame():
    code = "import sys, inkscore.drivers.detect, inkscore.drivers.linux.evdev_input\n"
    code += "sys.exit('evdev' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"bq27441-0/capacity": "9\n", "bq27441-0/status": "Discharging\n"}, Battery(9, False)),
        ({"max77818_battery/capacity": "50\n", "max77818-charger/status": "Charging\n"}, Battery(50, True)),
        (
            {"a-pen/capacity": "1", "a-pen/type": "Battery", "max1726x_battery/capacity": "104"},
            Battery(100, False),
        ),
        ({"BAT0/capacity": "70", "BAT0/type": "Battery", "BAT0/status": "Full"}, Battery(70, True)),
        ({"mouse/capacity": "5", "mouse/type": "Battery", "mouse/scope": "Device"}, None),
        ({"battery/capacity": "-22"}, None),
        ({}, None),
    ],
)
def test_the_battery(tmp_path, files, expected):
    write(tmp_path / "class/power_supply", files)
    assert read_battery(tmp_path) == expected


def test_staying_awake_takes_a_lock_that_runs_out_where_the_kernel_has_them(tmp_path):
    (tmp_path / "power").mkdir()
    stay_awake(True, tmp_path)
    assert not list((tmp_path / "power").iterdir())
    write(tmp_path, {"power/wake_lock": "", "power/wake_unlock": ""})
    stay_awake(True, tmp_path)
    stay_awake(False, tmp_path)
    assert (tmp_path / "power/wake_lock").read_text() == "inkscore 28800000000000"
    assert (tmp_path / "power/wake_unlock").read_text() == "inkscore"
