from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from inkscore.drivers.inkplate.dialects import FIRST, SECOND
from inkscore.drivers.inkplate.shapes import BLACK, WHITE, Fill, fills

pictures = st.binary(min_size=24, max_size=24).map(
    lambda bits: Image.frombytes("1", (16, 12), bits).convert("L")
)


@given(pictures, pictures)
def test_the_fills_turn_one_picture_into_the_other(before, after):
    drawn = before.copy()
    for x, y, width, height, colour in fills(before, after):
        drawn.paste(0 if colour == BLACK else 255, (x, y, x + width, y + height))
    assert drawn == after


def test_only_the_islands_of_change_are_sent():
    before = Image.new("L", (800, 600), 255)
    before.paste(0, (10, 10, 30, 40))
    before.paste(0, (0, 300, 800, 304))
    after = before.copy()
    after.paste(255, (10, 10, 30, 40))
    after.paste(0, (700, 20, 750, 90))
    assert list(fills(before, after)) == [Fill(10, 10, 20, 30, WHITE), Fill(700, 20, 50, 70, BLACK)]
    assert list(fills(after, after)) == []


def test_second_generation_byte_vectors():
    assert SECOND.ping == b"TS;0001;0;0000;;TE"
    assert SECOND.set_up.startswith(b"TS;0023;0;0001;0;TE")
    assert list(SECOND.bursts([Fill(400, 300, 200, 80, WHITE)])) == [b"TS;0014;0;0010;400;300;200;80;0;TE"]
    assert SECOND.partial_refresh == b"TS;0027;0;0003;0;0;TE"
    assert SECOND.full_refresh == b"TS;0026;0;0001;0;TE"


def test_first_generation_bursts_hold_whole_commands_and_fit_the_board():
    bursts = list(FIRST.bursts([Fill(400, 300, 200, 80, BLACK)] * 25))
    assert bursts == [b"#8(400,300,200,80,1)*" * count for count in (11, 11, 3)]
    assert len(bursts[0] + FIRST.ping) <= 240


def test_neither_generations_pong_passes_for_the_others():
    assert not FIRST.pong.search(b"TS;0001;0002;OK")
    assert not FIRST.pong.search(b"I2C: OK")
    assert not SECOND.pong.search(b"OK")
