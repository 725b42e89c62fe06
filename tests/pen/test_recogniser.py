import ast
import gzip
import json
import subprocess
import sys
import zipfile
from math import cos, sin
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkscore.handwriting.network import CLASSES, Network
from inkscore.handwriting.proportions import is_misshapen
from inkscore.handwriting.reading import WEIGHTS, read
from inkscore.handwriting.scribble import is_scribble
from inkscore.handwriting.traces import traces_of
from tests.support.system import ROOT
from tools.handwriting.accuracy import half_of
from tools.handwriting.hand import drawn, scribble_in, strokes_of
from tools.handwriting.samples import samples_in
from tools.handwriting.squiggles import squiggles


def best(strokes, **options):
    found = read(strokes, **options)
    return found.texts[0] if found.sure else None


@pytest.mark.parametrize("height", [30, 53, 140])
@pytest.mark.parametrize("lean", [-0.15, 0, 0.2])
def test_figures_of_any_size_and_lean(height, lean):
    for text in (*"0123456789", "-42", "+15", "120", "3.75", "-0,5", "98765"):
        strokes = [[(x - lean * y, y) for x, y in stroke] for stroke in strokes_of(text, 300, 500, height)]
        assert best(strokes) == text.replace(",", ".")


def test_a_bar_or_a_sign_may_be_added_afterwards():
    minus, five, bar, zero = strokes_of("-50", 0, 0, 53)
    assert best([five, zero, bar, minus]) == "-50"


def test_joined_digits_are_cut_apart():
    one, first, second = strokes_of("100", 0, 0, 53)
    assert best([one, first + second]) == "100"
    five, bar, zero = strokes_of("50", 0, 0, 53)
    assert best([five, bar + zero]) == "50"


def test_a_hook_where_the_pen_lifts_is_ignored():
    strokes = [[*stroke, (stroke[-1][0] + 5, stroke[-1][1] - 8)] for stroke in strokes_of("179", 0, 0, 53)]
    assert best(strokes) == "179"


@pytest.mark.parametrize("outline", ["4,0 0,10", "0,10 9,0", "0,0 5,10"])
def test_a_slash_alone_is_not_a_sure_one(outline):
    assert best(drawn(outline, 0, 0, 53)) is None


def test_what_a_box_cannot_take_is_neither_offered_nor_swapped_for_a_sure_figure():
    def allowed(text):
        return text.isdigit() and int(text) <= 30

    assert best(strokes_of("17", 0, 0, 53), allowed=allowed) == "17"
    found = read(strokes_of("77", 0, 0, 53), allowed=allowed)
    assert not found.sure and all(map(allowed, found.texts))


def test_a_range_settles_a_close_call():
    class Torn:
        def adjusted(self, features, chances):
            return [{"1": 0.9, "7": 0.1}.get(character, 0) for character in CLASSES]

    one = strokes_of("1", 0, 0, 53)
    found, ranged = (read(one, lessons=Torn(), allowed=allowed) for allowed in (None, "1".__eq__))
    assert (found.texts, ranged.texts) == (("1", "7"), ("1",)) and ranged.confidence > found.confidence


def test_a_ring_is_zero():
    assert best([[(-26 * sin(step / 5), -26 * cos(step / 5)) for step in range(33)]]) == "0"


@pytest.mark.parametrize(
    "text", ["what", "x", "h", "a", "w", "-", "+", "4-", "×4", "4+×2", "1.2.3", "1.000", "7a"]
)
def test_what_is_no_figure_is_never_sure(text):
    assert best(strokes_of(text, 0, 0, 53)) is None


def test_a_point_that_cannot_be_there_is_left_out_of_the_offer():
    found = read(strokes_of("1,000", 0, 0, 53), decimals=False)
    assert found.texts[0] == "1000" and not found.sure


@pytest.mark.parametrize("height", [24, 53, 60])
def test_a_dot_is_never_a_digit(height):
    found = read(strokes_of("25.", 0, 0, height), decimals=False)
    assert found.texts[0] == "25" and "251" not in found.texts


points = st.tuples(st.integers(0, 60), st.integers(0, 60))


@given(st.lists(st.lists(points, min_size=1, max_size=12), max_size=6))
def test_any_strokes_get_an_answer(strokes):
    found = read(strokes)
    assert len(found.texts) <= 3 and 0 <= found.confidence <= 1
    assert all(is_scribble(stroke) in (True, False) for stroke in strokes)


def test_random_tangles_are_not_sure():
    dice = Random(1)
    tangles = [[[(dice.randrange(90), dice.randrange(60)) for _ in range(12)]] for _ in range(100)]
    assert not any(map(best, tangles))


@pytest.mark.parametrize("turns", [2.5, 3, 4, 6, 12])
@pytest.mark.parametrize("way", [1, -1])
def test_spirals_are_not_zeros(turns, way):
    angles = [step / 4 for step in range(round(turns * 25))]
    spiral = [(angle * cos(way * angle) * 5, angle * sin(way * angle) * 5) for angle in angles]
    assert best([spiral]) is None and best([spiral[::-1]]) is None


def test_squiggles_are_seldom_sure():
    assert sum(read(squiggle.strokes).sure for squiggle in squiggles(400, seed=0)) <= 12


def test_a_backward_wide_or_winding_digit_is_misshapen():
    (three,) = strokes_of("3", 0, 0, 53)
    assert not is_misshapen("3", *traces_of([three]))
    for stroke in (three[::-1], [(3 * x, y) for x, y in three], three + three[::-1]):
        assert is_misshapen("3", *traces_of([stroke]))


def test_a_scribble_takes_eight_sweeps():
    assert [is_scribble(scribble_in((0, 0, 200, 80), sweeps)) for sweeps in (7, 8, 30)] == [False, True, True]
    assert is_scribble([(step * 9, step % 2 * 50) for step in range(12)])
    assert not is_scribble([(step * cos(step / 3), step * sin(step / 3)) for step in range(200)])
    assert not any(map(is_scribble, strokes_of("0123456789what", 0, 0, 53)))


def test_it_is_small_and_needs_only_the_standard_library():
    assert WEIGHTS.stat().st_size <= 200_000
    for path in WEIGHTS.parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                name = getattr(node, "module", None) or node.names[0].name
                assert (
                    name.startswith("inkscore.handwriting") or name.split(".")[0] in sys.stdlib_module_names
                )


def collection(path, texts):
    with gzip.open(path, "wt") as file:
        for text in texts:
            strokes = strokes_of(text.removesuffix("-1"), 0, 0, 100)
            print(json.dumps({"text": text, "writer": "tidy", "strokes": strokes}), file=file)


def tool(*arguments):
    command = [sys.executable, "-m", "tools.handwriting", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout


@pytest.mark.long
def test_training_is_seeded_and_makes_weights_that_read(tmp_path):
    collection(tmp_path / "pendigits-tidy.jsonl.gz", "0123456789")
    collection(tmp_path / "junk-tidy.jsonl.gz", ["h", "w-1"])
    for name in ("first", "second"):
        tool("train", tmp_path, "--batches=1", "--figures=400", "--epochs=25", f"--output={tmp_path / name}")
    packed = (tmp_path / "first").read_bytes()
    assert packed == (tmp_path / "second").read_bytes()
    right = [
        text
        for text in CLASSES[:10]
        if read(strokes_of(text, 0, 0, 53), network=Network(packed)).texts[:1] == (text,)
    ]
    assert len(right) >= 8


@pytest.mark.long
def test_measuring_counts_what_is_right_and_what_is_sure(tmp_path):
    collection(tmp_path / "numbers-tidy.jsonl.gz", ["42", "7,5", "4x"])
    collection(tmp_path / "digits-tidy.jsonl.gz", "1")
    collection(tmp_path / "junk-tidy.jsonl.gz", "x")
    report = tool("measure", tmp_path, "--half", half_of("tidy"))
    assert "right: 66.67% (2 of 3)" in report and "wrong among those: 0.00% (0 of 2)" in report


def test_the_published_collections_are_converted(tmp_path):
    digit = (
        '.SEGMENT DIGIT 0 ? "1"\n.COMMENT 1 12  224\n.PEN_DOWN\n 10 300\n 10 300\n 20 100\n.PEN_UP\n.DT 100\n'
    )
    for name in ("pendigits-train", "pendigits-test"):
        (tmp_path / name).write_text(digit)
    (tmp_path / "if-commands.txt").write_text("t\t5 0 0.1,5 10 0.2;0 3 0.5,9 3 0.6\n")
    (tmp_path / "jabberwocky.txt").write_text("a long line\t0 0 0,1 1 1\n")
    with zipfile.ZipFile(tmp_path / "strokes_background_small1.zip", "w") as archive:
        archive.writestr("strokes_a/Latin/character03/0001_07.txt", "START\n4,0,0\n0,-8,9\nBREAK\n")
    tool("collect", tmp_path, tmp_path / "out")
    assert samples_in(tmp_path / "out", "*") == [
        ("t", "armrest-1", [[[50, 0], [50, 100]], [[0, 30], [90, 30]]]),
        ("c", "omniglot-Latin-07", [[[50, 0], [0, 100]]]),
        ("1", "pendigits-tes-12", [[[0, 0], [5, 100]]]),
        ("1", "pendigits-tra-12", [[[0, 0], [5, 100]]]),
    ]
