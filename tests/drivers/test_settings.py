from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from inkscore.drivers.adjust import adjusted, wait_until_shown
from inkscore.drivers.detect import identify, open_device
from inkscore.drivers.errors import DeviceError
from inkscore.drivers.models import model_named
from inkscore.drivers.protocols import Device, Intent, Phase, Touch
from inkscore.drivers.settings import DeviceSettings, read_settings, save_touch
from inkscore.drivers.simulator.panel import SimulatedPanel
from inkscore.drivers.transform import STRAIGHT, Transform
from tests.drivers.fakes import FakeFramebuffer, FakeInputs, plain, tap
from tests.support.mangling import mangled_text

CLEAN = "# Zoë's reader\nmodel = kobo-clara-bw\ntouch = swap-xy mirror-y\nrotation = 180\nghost_budget = 12\n"
EXPECTED = DeviceSettings(model_named("kobo-clara-bw"), Transform(True, False, True), 180, None, 12)
TRANSFORMS = [Transform(*flags) for flags in product((False, True), repeat=3)]


def read(folder, data, name="settings.ini"):
    (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_settings(folder)


def test_no_file_is_no_settings(tmp_path):
    assert read_settings(tmp_path / "nothing") == read(tmp_path, "") == DeviceSettings()


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
def test_however_notepad_saves_it(tmp_path, encoding, ending):
    assert read(tmp_path, CLEAN.replace("\n", ending).encode(encoding), "settings.ini.txt") == EXPECTED


def test_however_people_type_it(tmp_path):
    text = "[inkscore]\n\n Model: “Kobo Clara BW”\nTOUCH=Mirror_Y, swap xy ; test\nrotation\t=\xa0180°\n"
    assert read(tmp_path, f"{text}Ghost budget = 12 # more\ndpi =\nmodel = auto") == EXPECTED


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n\nrotaton = 90", "line 3: cannot read 'rotaton = 90'; write NAME = VALUE"),
        ("rotation 90", "line 1: cannot read"),
        ("rotation = 45", "0, 90, 180 or 270, not '45'"),
        ("rotation = 90\nrotation = 0", "line 2: rotation is set twice"),
        ("touch = flip", "swap-xy mirror-x mirror-y, not 'flip'"),
        ("touch = none mirror-x", "touch is none, or"),
        ("model = clara bw", "try kobo-clara-bw"),
        ("ghost_budget = 0", "from 1 to 10000"),
        ("dpi = 3e2", "whole number"),
        ("{\\rtf1 rotation = 90}", "rich text"),
        ("#" * 70_000, "over 64 KB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named(tmp_path, text, cause):
    with pytest.raises(DeviceError, match=r"settings\.ini") as problem:
        read(tmp_path, text)
    assert cause in str(problem.value)


def test_two_files_are_ambiguous(tmp_path):
    read(tmp_path, CLEAN)
    with pytest.raises(DeviceError, match="keep one"):
        read(tmp_path, CLEAN, "settings.ini.txt")


def test_any_bytes_give_settings_or_one_line(tmp_path):
    line = st.tuples(st.sampled_from(DeviceSettings._fields), st.text()).map("=".join)

    @given(st.binary() | st.lists(line).map("\n".join))
    def check(data):
        try:
            read(tmp_path, data)
        except DeviceError as problem:
            assert len(str(problem).splitlines()) == 1

    check()


def test_damage_to_one_line_is_named_or_leaves_the_others_their_values(tmp_path):
    chance, accepted = Random(0), 0
    for _ in range(500):
        lines = CLEAN.splitlines()
        at = chance.randrange(1, len(lines))  # A zero among the first bytes would mean UTF-16.
        key = lines[at].partition(" =")[0]
        lines[at] = mangled_text(lines[at], chance)
        try:
            found = read(tmp_path, "\n".join(lines))
        except DeviceError as problem:
            assert "settings.ini, line " in str(problem), lines
            continue
        accepted += 1
        assert {name for name in found._fields if getattr(found, name) != getattr(EXPECTED, name)} <= {key}, (
            lines
        )
    assert 20 < accepted < 450


@pytest.mark.parametrize("touch", TRANSFORMS, ids=str)
def test_saving_a_transform_keeps_the_owners_lines(tmp_path, touch):
    read(tmp_path, CLEAN.encode("utf-16"))
    assert "# Zoë's reader" in save_touch(tmp_path, touch).read_text("utf-8")
    assert read_settings(tmp_path) == EXPECTED._replace(touch=touch)
    assert [path.name for path in tmp_path.iterdir()] == ["settings.ini"]


def test_a_transform_that_cannot_be_saved(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(DeviceError, match="cannot write"):
        save_touch(tmp_path / "file", STRAIGHT)


class Finger:
    at = (0, 0)

    def wait(self, timeout):
        return [Touch(Phase.UP, 1, *self.at)]


@pytest.mark.parametrize(
    ("rotation", "top_left"), [(0, (0, 0)), (90, (59, 0)), (180, (59, 79)), (270, (0, 79))]
)
def test_a_turned_picture_is_touched_where_it_is_seen(rotation, top_left):
    glass, finger = SimulatedPanel((60, 80), 167), Finger()
    device = adjusted(Device("", glass, finger), DeviceSettings(rotation=rotation, dpi=100), STRAIGHT)
    assert (device.panel.size, device.panel.dpi) == ((80, 60) if rotation % 180 else (60, 80), 100)
    tile = Image.new("L", (7, 4), 255)
    tile.putpixel((5, 1), 0)
    device.panel.write(10, 30, tile)
    device.panel.refresh((15, 31, 1, 1), Intent.FAST)
    finger.at = glass.glass.point(lambda grey: 255 - grey).getbbox()[:2]
    assert plain(device.input.wait(0)) == [("up", 15, 31)]
    finger.at = top_left
    assert plain(device.input.wait(0)) == [("up", 0, 0)]
    assert not wait_until_shown(device.panel)


@given(st.sampled_from(TRANSFORMS), st.sampled_from([None, *TRANSFORMS]), st.sampled_from([0, 90, 180, 270]))
def test_two_marks_are_enough_to_find_how_a_sensor_really_lies(truth, setting, rotation):
    built_in, size, finger = Transform(True, True, False), (600, 800), Finger()
    settings = DeviceSettings(touch=setting, rotation=rotation)
    device = adjusted(Device("", SimulatedPanel(size, 167), finger), settings, built_in)
    width, height = device.panel.size

    def touch(x, y):
        for _ in range(rotation // 90):
            x, y = 1 - y, x
        u, v = built_in.apply(*truth.inverse().apply(x, y))
        finger.at = (int(u * size[0]), int(v * size[1]))
        return device.input.wait(0)[0][2:]

    marks = [(0.15, 0.35), (0.8, 0.9)]
    assert device.input.fit([((width // 2, height // 2), touch(0.5, 0.5))]) is None
    device.input.touch = device.input.fit([((x * width, y * height), touch(x + 0.02, y)) for x, y in marks])
    assert device.input.touch == truth
    assert touch(0.15, 0.35) == pytest.approx((0.15 * width, 0.35 * height), abs=2)


def test_koreader_10012_the_settings_file_overrides_a_models_transform(tmp_path, monkeypatch):
    screen = FakeFramebuffer(tmp_path, monkeypatch, (1072, 1448), upright=3)
    FakeInputs(tmp_path, monkeypatch).add_touch(1447, 1071).send(tap(47, 71))
    found = identify("kobo-clara-bw", read(tmp_path, "touch = swap-xy mirror-y"))
    device = open_device(found._replace(framebuffer=str(screen.path)))
    assert plain(device.input.wait(0))[-1] == ("up", 71, 1400)
