"""A sign between digits makes a sum, and is never taken for a point or a part of a digit."""

from itertools import product

import pytest

from inkscore.games.sheet.model import Rules
from inkscore.handwriting.reading import read
from tests.pen.writer import box, draw, inked_seats, on_sheet, rest
from tests.sheet.games import current, scores, sheet
from tools.handwriting.hand import drawn, strokes_of

# In tenths of the digits' height.
MARKS = {
    "minus": [f"0,{y} {width},{y}" for y, width in product((1.5, 3, 5, 6.5, 8, 9.5), (1.6, 2.5, 4, 8))],
    "plus": [f"0,{y} {2 * arm},{y}|{arm},{y - arm} {arm},{y + arm}" for y, arm in product((5, 8), (1, 2, 4))],
    "hasty plus": ["0,7.5 4,7.4|1,5.6 2.2,5.4;1.8,10", "2,5 2,10;2,7.5;0,7.5;4,7.5"],
    "times": [f"0,{y} {w},{y + w}|{w},{y} 0,{y + w}" for y, w in product((3, 6), (2, 4, 6))],
    "raised dot": ["0,4 0.2,4.2", "0,5.5 0.3,5.8"],
    "slash": ["3,0 0,10", "0,11 6,-1", "2,-2 0,12", "3,2 0,8"],
}
SIDES = ("7", "16"), ("5", "3"), ("12", "4"), ("2", "50"), ("4", "7")


def around(mark, before, after, gap, left=0, top=0):
    def next_left():
        return max(x for stroke in strokes for x, _ in stroke) + gap

    strokes = strokes_of(before, left, top, 53)
    strokes += drawn(mark, next_left(), top, 53)
    # A mark may be tucked under the digit before it, but stays clear of the next.
    gap = abs(gap)
    return strokes + strokes_of(after, next_left(), top, 53)


@pytest.mark.parametrize("text", ["45+30", "12-3", "3×4", "+4", "7-16", "-5+2×10", "1.5+2"])
def test_a_sum_is_read(text):
    reading = read(strokes_of(text, 0, 0, 53))
    assert reading.sure and reading.texts[0] == text


@pytest.mark.parametrize("name", MARKS)
@pytest.mark.long
def test_a_sum_is_right_or_unsure(name):
    sign = {"minus": "-", "plus": "+", "hasty plus": "+", "times": "×"}.get(name, name)
    cases = product(MARKS[name], SIDES, (-3, 3, 14))
    # A dot that touches a digit is the pen's bounce.
    cases = [case for case in cases if name != "raised dot" or case[2] > 3]
    readings = {(mark, sides, gap): read(around(mark, *sides, gap)) for mark, sides, gap in cases}
    assert {
        case: reading
        for case, reading in readings.items()
        if reading.sure and reading.texts[0] != sign.join(case[1])
    } == {}


@pytest.mark.parametrize("gap", [-8, -3, 3, 14])
@pytest.mark.parametrize("mark", ["0,5 4,5", "0,6.5 2.5,6.5", "0,3 4,3", "0,5 4,5|2,3 2,7"])
def test_a_sum_is_not_offered_without_its_sign(mark, gap):
    texts = read(around(mark, "7", "16", gap)).texts
    assert texts and not any(text.isdigit() for text in texts)


@pytest.mark.parametrize("point", ["0,9.8 0,9.8", "0,8 0.4,8.4", "1.2,8.8 0.9,10.4 0,12"])
def test_points_and_commas_are_sure(point):
    for before, after in SIDES:
        reading = read(around(point, before, after, 10))
        assert reading.sure and reading.texts[0] == f"{before}.{after}"


def test_a_point_drawn_out_like_a_minus_is_still_offered_first():
    for before, after in SIDES:
        assert read(around("0,9.5 1,9.6", before, after, 10)).texts[0] == f"{before}.{after}"


@pytest.mark.parametrize("text", ["151", "242", "318", "-110", "+45"])
def test_a_digits_own_bars_are_no_sign(text):
    reading = read(strokes_of(text, 0, 0, 53))
    assert reading.sure and reading.texts[0] == text


def test_a_crossed_seven_is_no_plus():
    reading = read(around("0,0.4 6.2,0;3.9,4.8 2.2,10|1,5.2 6.6,5", "2", "0", 10))
    assert reading.sure and reading.texts[0] == "270"


@pytest.mark.parametrize("pause", [0.2, 1])
@pytest.mark.parametrize(
    ("mark", "before", "after", "gap"),
    [("0,4 0.2,4.2", "5", "3", 10), ("3,0 0,10", "8", "2", 10)],
)
def test_a_sum_with_an_unknown_sign_stays_in_its_cell_as_unsure_ink(
    tmp_path, mark, before, after, gap, pause
):
    with on_sheet(tmp_path, *sheet(rules=Rules(decimals=True))) as player:
        cell = box(player, "cell:1:1")
        draw(player, around(mark, before, after, gap, cell.x + 40, cell.y + 20), after=pause)
        rest(player)
        assert scores(current(player))[0][0] is None and inked_seats(player) == [0]
