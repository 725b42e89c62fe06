from itertools import count, product
from pathlib import Path

import pytest

from inkscore.drivers.protocols import Phase, Touch
from inkscore.drivers.settings import read_settings
from inkscore.drivers.transform import STRAIGHT, SWAP_MIRROR_X, Transform
from inkscore.games.records import Setting
from inkscore.store.store import Store
from inkscore.wording.language import ENGLISH
from tests.doctor.reader import examining, tap_mark, tap_marks
from tests.support.golden import every_look
from tests.support.player import PANELS, playing
from tests.support.pseudo import PSEUDO
from tests.support.walk import check_scene, walk

FAULTS = [Transform(*flags) for flags in product((False, True), repeat=3) if any(flags)]


def report(folder):
    return (folder / "inkscore-report.log").read_text()


def reach_patterns(player):
    player.tap("doctor:start")
    tap_marks(player)
    player.tap("doctor:next")


@pytest.fixture
def steady_timer(monkeypatch):
    ticks = count()
    monkeypatch.setattr("inkscore.doctor.checkup.perf_counter", lambda: next(ticks) * 0.002)


@pytest.mark.parametrize("panel", ["600x800", "800x600", "954x1696"])
@pytest.mark.parametrize("needs", FAULTS, ids=str)
def test_any_swapped_or_mirrored_sensor_is_corrected_by_its_own_taps(tmp_path, panel, needs):
    with examining(tmp_path, PANELS[panel], needs) as player:
        player.tap("doctor:start")
        tap_marks(player, off=9)
        assert "now corrected" in player.words
        assert read_settings(tmp_path).touch is None
        tap_marks(player)
        assert "Touch is right" in player.words
        assert read_settings(tmp_path).touch == needs
        player.tap("doctor:next", "doctor:yes")
        assert "Fast refresh" in player.words


def test_the_correction_keeps_other_settings_and_holds_after_a_restart(tmp_path):
    (tmp_path / "settings.ini").write_text("# mine\ntouch = mirror-y\nghost_budget = 9\n")
    with examining(tmp_path, needs=SWAP_MIRROR_X) as player:
        player.tap("doctor:start")
        tap_marks(player)
        tap_marks(player)
    saved = "# mine\nghost_budget = 9\ntouch = swap-xy mirror-x\n"
    assert (tmp_path / "settings.ini").read_text() == saved
    with examining(tmp_path, needs=SWAP_MIRROR_X) as player:
        player.tap("doctor:start")
        tap_marks(player)
        assert "Touch is right" in player.words


def test_touch_that_is_right_saves_nothing_and_measures_the_miss(tmp_path):
    with examining(tmp_path, needs=STRAIGHT) as player:
        player.tap("doctor:start")
        tap_marks(player, off=13)
        assert "within 2.0 mm" in player.words
    assert not (tmp_path / "settings.ini").exists()


def test_taps_that_nothing_explains_are_reported_and_change_nothing(tmp_path):
    with examining(tmp_path) as player:
        for _ in range(4):
            player.script.tap("30 700")
        assert "did not match" in player.words
        assert "(210, 192) -> (30, 700)" in report(tmp_path)
        assert not (tmp_path / "settings.ini").exists()
        player.script.tap("30 600")
        assert player.screen == "doctor-touch"


def test_a_correction_that_cannot_be_saved_says_so(tmp_path):
    (tmp_path / "settings.ini").symlink_to(tmp_path / "no such folder/settings.ini")
    (tmp_path / "inkscore-report.log").mkdir()
    with examining(tmp_path, needs=SWAP_MIRROR_X) as player:
        player.tap("doctor:start")
        tap_marks(player)
        tap_marks(player)
        assert "lasts only until you quit" in player.words
        player.tap("doctor:next", "doctor:yes", *["doctor:draw", "doctor:yes"] * 3, "doctor:no-keys")
        assert "The report was not saved" in player.words


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("panel", ["600x800", "1872x1404"])
def test_each_pattern_is_drawn_by_its_own_waveform(tmp_path, panel, theme):
    with playing(tmp_path, PANELS[panel], theme=theme) as player:
        player.tap("doctor")
        reach_patterns(player)
        width, height = player.glass.size
        for waveform in "fast", "grey", "flash":
            player.tap("doctor:yes")
            first = [update for update in player.tap("doctor:draw") if update["box"][3] > height // 4]
            assert [update["intent"] for update in first[:2]] == [waveform] * 2
            assert first[-1]["intent"] == waveform
            again = player.tap("doctor:draw")
            if waveform == "flash":
                assert again[-1] == {"box": [0, 0, width, height], "intent": "flash"}
            else:
                assert {update["intent"] for update in again} == {waveform}
        player.tap("doctor:yes", "doctor:no-keys", "doctor:done")
        assert player.screen == "rivalries"


def test_the_report_has_the_answers_and_the_panels_own_times(tmp_path, steady_timer):
    with examining(tmp_path) as player:
        reach_patterns(player)
        player.tap("doctor:yes", "doctor:draw", "doctor:no")
        player.script.panel.wait_until_shown = lambda: True
        player.tap("doctor:draw", "doctor:yes")
        lines = dict(line.split(":", 1) for line in report(tmp_path).splitlines() if ":" in line)
    assert lines["Detected"].strip() == "Kobo Clara BW"
    assert "model 391" in lines["Because"]
    assert lines["Geometry"].strip() == "Looks right."
    assert "Looks wrong." in lines["Fast refresh"]
    assert lines["Fast refresh"].endswith("sent in 2.0 ms; the panel cannot say when they show.")
    assert lines["Grey refresh"].endswith("sent in 2.0 ms and shown after 4 ms.")


@pytest.mark.parametrize(
    ("keys", "finding"),
    [
        (["page-down", "page-up"], "Both work."),
        (["page-up", "page-down"], "heard back, forward."),
        ([], "nothing."),
    ],
)
def test_page_keys_are_reported_and_typed_text_is_not(tmp_path, keys, finding):
    with examining(tmp_path) as player:
        reach_patterns(player)
        player.tap("doctor:yes", *["doctor:draw", "doctor:yes"] * 3)
        for key in keys:
            player.script.key(key)
        player.type("ж")
        player.tap("doctor:next")
    assert report(tmp_path).endswith(finding + "\n")


def test_a_double_tap_on_start_is_not_taken_for_a_mark(tmp_path):
    with examining(tmp_path, needs=SWAP_MIRROR_X) as player:
        player.script.tap("300 400")
        player.script.tap("300 400")
        assert "mark 1 of 3" in player.words


def test_a_long_press_anywhere_on_the_first_screen_opens_the_doctor(tmp_path):
    with playing(tmp_path) as player:
        player.script.send(Touch(Phase.DOWN, 0, 300, 400))
        player.script.send(Touch(Phase.UP, 0, 300, 400), after=3)
        assert player.screen == "doctor"


def tour(player):
    """Stops at each page, on a reader whose sensor needs correcting."""
    yield "start"
    player.tap("doctor:start")
    for _ in range(3):
        tap_mark(player, 0)
    yield "no-match"
    player.tap("doctor:again")
    tap_marks(player)
    yield "touch"
    tap_marks(player)
    yield "touch-right"
    player.tap("doctor:next")
    yield "geometry"
    for name in "fast", "grey", "flash":
        player.tap("doctor:yes", "doctor:draw")
        yield name
    player.tap("doctor:no")
    player.script.key("page-down")
    player.script.key("page-up")
    yield "keys"
    player.tap("doctor:next")
    yield "summary"


@every_look
def test_golden(tmp_path, monkeypatch, steady_timer, golden, panel, theme):
    monkeypatch.chdir(tmp_path)
    with Store.open(Path("inkscore")) as store:
        store.apply(Setting("theme", theme))
    with examining(Path("inkscore"), panel, SWAP_MIRROR_X) as player:
        for name in tour(player):
            golden(player, f"doctor-{name}")


@pytest.mark.parametrize("panel", PANELS)
def test_every_page_fits_and_no_sentence_is_cut_short(tmp_path, monkeypatch, panel):
    monkeypatch.chdir(tmp_path)
    with examining(Path("inkscore"), PANELS[panel], SWAP_MIRROR_X) as player:
        for _ in tour(player):
            check_scene(player)
            assert "…" not in player.words


@pytest.mark.parametrize("panel", list(PANELS)[:5])
def test_walk(tmp_path, panel):
    def keep_to_the_doctor(player):
        if player.screen == "rivalries":
            player.tap("doctor")
        elif player.screen == "doctor-touch":
            tap_marks(player)
            check_scene(player)

    with playing(tmp_path, PANELS[panel], language=PSEUDO if "600" in panel else ENGLISH) as player:
        player.typed.add(player.app.device.name)
        player.tap("doctor")
        seen = walk(player, 1, 80, avoid=("back", "more"), check=keep_to_the_doctor)
    assert seen >= {"doctor", "doctor-touch-result", "doctor-pattern", "doctor-summary"}
    assert "Touch:        Every tap was within" in report(tmp_path), "the report stays in English"
