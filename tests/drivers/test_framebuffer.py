import errno
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from inkscore.drivers.detect import ANY_FRAMEBUFFER
from inkscore.drivers.errors import DeviceError
from inkscore.drivers.linux import fbdev
from inkscore.drivers.linux.controllers import CONTROLLERS
from inkscore.drivers.linux.fbdev import open_framebuffer
from inkscore.drivers.linux.framebuffer import FramebufferPanel
from inkscore.drivers.models import model_named
from inkscore.drivers.pixels import Layout, PixelMemory
from inkscore.drivers.protocols import Intent
from tests.drivers.fakes import BGRA, RGB565, RGBA, UNSET, FakeFramebuffer

ENCODINGS = {
    8: lambda grey: bytes([grey]),
    16: lambda grey: struct.pack("<H", (grey >> 3) << 11 | (grey >> 2) << 5 | grey >> 3),
    24: lambda grey: bytes([grey] * 3),
    32: lambda grey: bytes([grey] * 3 + [255]),
}
GREY = Image.new("L", (2, 2), 0x88)


@pytest.fixture
def opened(tmp_path, monkeypatch):
    def opened(name, **options):
        model = model_named(name)
        fake = FakeFramebuffer(tmp_path, monkeypatch, model.size, upright=model.rotate, **options)
        return fake, open_framebuffer(str(fake.path), model)

    return opened


@pytest.mark.parametrize("depth", ENCODINGS)
@pytest.mark.parametrize("size", [(16, 16), (301, 333)], ids=["tile", "several bands"])
def test_pixels_land_in_their_rows_and_nowhere_else(depth, size):
    layout = Layout((320, 340), stride=1400, depth=depth, origin=(3, 2))
    memory, expected = bytearray(b"\x5a" * layout.length), bytearray(b"\x5a" * layout.length)
    greys = bytes(index * 7 % 256 for index in range(size[0] * size[1]))
    PixelMemory(memory, layout).write(19, 7, Image.frombytes("L", size, greys))
    for row in range(size[1]):
        packed = b"".join(map(ENCODINGS[depth], greys[row * size[0] : (row + 1) * size[0]]))
        start = (row + 9) * 1400 + 22 * depth // 8
        expected[start : start + len(packed)] = packed
    assert memory == expected


@pytest.mark.parametrize("depth", [8, 16, 24, 32])
@pytest.mark.parametrize("height", [1, 16, 17, 50])
def test_a_fill_is_the_same_as_writing_one_grey(depth, height):
    layout = Layout((30, 60), 160, depth, origin=(2, 1))
    filled, written = bytearray(layout.length), bytearray(layout.length)
    PixelMemory(filled, layout).fill((3, 5, 21, height), 0x88)
    PixelMemory(written, layout).write(3, 5, Image.new("L", (21, height), 0x88))
    assert filled == written != bytes(layout.length)


def test_an_inverted_grey_framebuffer():
    memory = bytearray(4)
    PixelMemory(memory, Layout((2, 2), 2, 8, inverted=True)).write(0, 0, GREY)
    assert memory == b"\x77" * 4


def test_vnsee_11_the_stride_is_not_the_width(opened):
    fake, panel = opened("remarkable-1", depth=16, fields=RGB565)
    panel.write(1402, 1870, GREY)
    assert (panel.size, fake.stride) == ((1404, 1872), 2816)
    assert fake.pixel(1403, 1871) == b"\x51\x8c"
    assert fake.pixel(1404, 1870) == b"\0\0"


def test_libremarkable_35_the_mode_is_set_before_the_stride_is_read(opened):
    fake, panel = opened("remarkable-1", depth=16, fields=RGB565, rotate=0)
    panel.write(0, 100, GREY)
    assert fake.var[22:35] == [2**32 - 1, 2**32 - 1, 0, 6250, 32, 326, 4, 12, 44, 1, 0, 0, 1]
    assert fake.pixel(0, 101) == b"\x51\x8c"


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        (BGRA, "888888ff"),
        (RGBA, "888888ff"),
        (UNSET, "888888ff"),
        ((24, 8, 0, 16, 8, 0, 8, 8, 0, 0, 8, 0), "ff888888"),
    ],
)
def test_plato_364_channels_are_where_the_kernel_says(opened, fields, expected):
    fake, panel = opened("kobo-libra-colour", fields=fields)
    panel.write(5, 5, GREY)
    assert fake.pixel(6, 6).hex() == expected


@given(
    st.sampled_from(list(CONTROLLERS)), st.sampled_from([(1404, 1872), (758, 1024), (1073, 1441)]), st.data()
)
def test_koreader_1299_an_update_covers_its_region_on_the_panel_and_is_never_one_pixel(name, size, data):
    x, y = (data.draw(st.integers(0, side - 1) | st.just(side - 1)) for side in size)
    width, height = data.draw(st.integers(1, size[0] - x)), data.draw(st.integers(1, size[1] - y))
    request = CONTROLLERS[name].request((x, y, width, height), Intent.FAST, 1, size)
    top, left, across, down = struct.unpack_from("<4I", request)
    assert min(across, down) >= 2
    assert x - 16 < left <= x and x + width <= left + across <= min(size[0], x + width + 15)
    assert y - 16 < top <= y and y + height <= top + down <= min(size[1], y + height + 15)


def test_mediatek_updates_are_aligned_to_16(opened):
    fake, panel = opened("kobo-clara-bw")
    panel.refresh((17, 1440, 3, 1), Intent.FAST)
    assert struct.unpack_from("<4I", fake.calls[0][1]) == (1440, 16, 16, 8)


@pytest.mark.parametrize("name", ["remarkable-1", "kobo-libra-h2o", "kobo-clara-colour"])
def test_koreader_7340_no_refresh_waits_for_the_panel(opened, name):
    fake, panel = opened(name)
    for intent in (*Intent, *Intent):
        panel.refresh((0, 0, 100, 100), intent)
    assert [request & 0xFFFF for request, _ in fake.calls] == [0x462E] * 6
    assert panel.wait_until_shown() == (name != "kobo-libra-h2o") == (len(fake.calls) > 6)


def test_a_wait_that_times_out_is_harmless(opened):
    fake, panel = opened("kobo-clara-hd")
    fake.errors = [0, errno.ETIMEDOUT]
    panel.refresh((0, 0, 8, 8), Intent.GREY)
    assert not panel.wait_until_shown()


def test_the_marker_wraps_to_one():
    markers = []
    panel = FramebufferPanel(
        bytearray(64),
        Layout((8, 8), 8, 8),
        226,
        CONTROLLERS["rm1"],
        lambda _, sent: markers.append(sent[24:28]),
    )
    panel._marker = 2**32 - 2
    for _ in range(2):
        panel.refresh((0, 0, 8, 8), Intent.FAST)
    assert markers == [b"\xff\xff\xff\xff", b"\1\0\0\0"]


@pytest.mark.parametrize("found", range(4))
@pytest.mark.parametrize(
    "reads_back",
    [lambda n: n, lambda n: n ^ 2, lambda n: n ^ 2 if n % 2 else n],
    ids=["as written", "flipped", "1 and 3 swapped"],
)
def test_a_kobo_is_turned_upright_and_put_back(tmp_path, monkeypatch, reads_back, found):
    forma = model_named("kobo-forma")
    fake = FakeFramebuffer(tmp_path, monkeypatch, forma.size, upright=3, rotate=found)
    fake.reads_back = reads_back
    before = list(fake.var)
    panel = open_framebuffer(str(fake.path), forma)
    assert (panel.size, fake.var[34]) == ((1440, 1920), 3)
    panel.close()
    panel.close()
    assert fake.var == before


def test_a_screen_that_cannot_be_used_is_put_back_too(tmp_path, monkeypatch):
    fake = FakeFramebuffer(tmp_path, monkeypatch, (1072, 1448), depth=4, upright=3, rotate=0)
    with pytest.raises(DeviceError, match="4 bits a pixel"):
        open_framebuffer(str(fake.path), model_named("kobo-clara-hd"))
    assert fake.var[34] == 0


def test_a_screen_that_will_not_turn_is_refused(tmp_path, monkeypatch):
    fake = FakeFramebuffer(tmp_path, monkeypatch, (1072, 1448), upright=3, rotate=0)
    fake.reads_back = lambda written: 0
    with pytest.raises(DeviceError, match="will not turn upright"):
        open_framebuffer(str(fake.path), model_named("kobo-clara-hd"))


def test_a_blanked_screen_is_woken_and_asked_again(opened):
    fake, panel = opened("kobo-libra-2")
    fake.errors = [errno.EPERM]
    panel.refresh((0, 0, 8, 8), Intent.FAST)
    assert fake.calls[1:] == [(0x4611, 0), fake.calls[0]]


def test_a_panel_that_fails_says_so_and_is_still_put_back(opened):
    fake, panel = opened("kobo-libra-2", rotate=2)
    fake.errors = [errno.EIO]
    with pytest.raises(DeviceError, match="refused an update: Input/output error"):
        panel.refresh((0, 0, 8, 8), Intent.FAST)
    panel.close()
    assert fake.var[34] == 2


@pytest.mark.parametrize(("millimetres", "dpi"), [(154, 169), (0, 167), (2**32 - 1, 167)])
def test_an_ordinary_framebuffer_is_used_as_it_is(tmp_path, monkeypatch, millimetres, dpi):
    fake = FakeFramebuffer(tmp_path, monkeypatch, (1024, 600), rotate=2)
    fake.var[23] = millimetres
    panel = open_framebuffer(str(fake.path), ANY_FRAMEBUFFER)
    panel.refresh((0, 0, 8, 8), Intent.FLASH)
    assert (panel.size, panel.dpi, fake.var[34], fake.calls) == ((1024, 600), dpi, 2, [])


@pytest.mark.parametrize("name", ["missing", "notes"])
def test_something_that_is_no_framebuffer_is_left_alone(tmp_path, name):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(DeviceError, match=f"cannot use .*{name} as a framebuffer"):
        open_framebuffer(str(tmp_path / name), ANY_FRAMEBUFFER)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_any_reply_of_the_kernel_gives_a_panel_or_a_message(tmp_path, monkeypatch):
    fake = FakeFramebuffer(tmp_path, monkeypatch, (40, 60))
    sane = list(fake.var)
    odd = st.integers(0, 70) | st.sampled_from([8, 16, 24, 32, 2**31, 2**32 - 1])

    @given(st.dictionaries(st.integers(0, 23), odd, max_size=5))
    def check(changes):
        fake.var = [changes.get(index, value) for index, value in enumerate(sane)]
        if fake.stride >= 2**32:
            return
        try:
            panel = open_framebuffer(str(fake.path), ANY_FRAMEBUFFER)
        except DeviceError:
            return
        panel.write(0, 0, Image.new("L", panel.size, 200))
        panel.close()
        assert panel.dpi in fbdev.DPI_RANGE

    check()
