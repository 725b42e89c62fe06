"""What only a slow processor, slow flash or the lack of a terminal would show."""

import threading
import time

import pytest

from inkscore.app import SAVING_SECONDS
from inkscore.cli import refusal
from inkscore.cli.main import main
from inkscore.drivers import detect
from inkscore.drivers.protocols import Device, Phase, Signal, Touch
from inkscore.drivers.simulator.panel import SimulatedPanel
from inkscore.drivers.simulator.scripted import ScriptedInput
from inkscore.store.disk.disk import Disk
from inkscore.store.store import Store
from tests.sheet.games import sheet
from tests.support.player import SMALL, playing


def test_a_second_tap_made_during_a_slow_frame_does_not_land_on_the_new_page(tmp_path):
    with playing(tmp_path, SMALL, sheet()) as player:
        script, refresh, row = player.script, player.script.panel.refresh, player.controls["rivalry:1"].box
        player.tap("rivalry:1")
        under_row = (
            control
            for control in player.controls.values()
            if control.action and row.holds(*control.box.centre)
        )
        x, y = next(under_row).box.centre
        player.tap("back")

        def slowly(*request):
            script.clock.elapsed += 2
            refresh(*request)

        script.panel.refresh, frames = slowly, []
        player.app.watchers.append(lambda state: frames.append(state))
        script.send(*[Touch(Phase.DOWN, 0, x, y), Touch(Phase.UP, 0, x, y)] * 2)
        assert len(frames) == 1


def test_a_reader_that_suspends_is_given_a_timer_until_the_save_is_on_disk(tmp_path, monkeypatch):
    with playing(tmp_path, SMALL, sheet(), suspends=True) as player:
        player.tap("rivalry:1")
        player.wait(1)
        script, flash_is_free, save, timeouts = player.script, threading.Event(), Disk.save, []
        monkeypatch.setattr(Disk, "save", lambda disk: flash_is_free.wait() and save(disk))
        x, y = player.controls["key:4"].box.centre
        script.input.events.extend([Touch(Phase.DOWN, 0, x, y), Touch(Phase.UP, 0, x, y)])
        player.app.step()
        script.input.wait = lambda timeout: timeouts.append(timeout) or []
        for _ in range(3):
            script.clock.elapsed += 60
            player.app.step()
        flash_is_free.set()
        assert timeouts[-1] == SAVING_SECONDS
        while player.records.persistence.saving:
            time.sleep(0.01)
        player.app.step()
        assert (timeouts[-1], player.records.persistence.unsaved) == (None, False)


@pytest.fixture
def kobo(tmp_path, monkeypatch):
    device = Device("Kobo", SimulatedPanel((758, 1024), 212), ScriptedInput(), taken_over=True)
    monkeypatch.setattr(detect, "open_device", lambda detection: device)
    monkeypatch.setattr("signal.signal", lambda number, handler: None)
    return device, lambda: main(["run", "--device", "kobo-nia", "--data", str(tmp_path)])


@pytest.mark.parametrize("tapped", [True, False])
def test_a_reader_that_was_taken_over_shows_why_the_save_will_not_open(
    kobo, tmp_path, monkeypatch, capsys, tapped
):
    (device, run), said, draw = kobo, [], refusal.draw_dialog
    monkeypatch.setattr(refusal, "draw_dialog", lambda *words: said.append(words[2]) or draw(*words))
    if tapped:
        device.input.events.append(Touch(Phase.UP, 0, 9, 9))
    else:
        monkeypatch.setattr(refusal, "READING_SECONDS", 0)
    with Store.open(tmp_path):
        assert run() == 2
    assert "already running" in said[0] and "already running" in capsys.readouterr().err
    assert device.panel.glass.getextrema() == (0x11, 0xFF)


def test_touch_is_heard_before_each_chore(kobo, monkeypatch):
    (device, run), order = kobo, []

    def wait(timeout):
        order.append("wait")
        if order.count("chore") == 2:
            return [Signal.QUIT]
        time.sleep(timeout)
        return []

    device.input.wait = wait
    monkeypatch.setattr("inkscore.cli.preload._first_imports", lambda *_: [lambda: order.append("chore")] * 2)
    assert (run(), order) == (0, ["wait", "chore", "wait", "chore", "wait"])
