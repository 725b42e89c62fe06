import pytest
from PIL import Image, ImageChops, ImageDraw

from inkscore.ink.lettering import lettering, shortened, width_of, wrapped
from inkscore.ink.painter import paint
from inkscore.ink.scene import Fragment, Scene
from inkscore.ink.spelling import COMMON_LETTERS, has_glyph
from inkscore.ink.typeface import font
from inkscore.ui.keyboard import LAYOUTS, capital


def painted(text, size, bold=False, crisp=False):
    """White on black, from a pen at 10, 55."""
    stencil, left, top, _ = lettering(text, size, bold, crisp)
    x, y = 10 + left, 55 + top
    mark = x, y, x + stencil.width, y + stencil.height, 255, stencil
    page = paint(Scene("", 0, (Fragment([mark], [], [], {}),)), (0, 0, 500, 80))
    assert page.crop(mark[:4]).histogram()[1:] == page.histogram()[1:], "ink outside the mark's edges"
    return page


@pytest.mark.parametrize("text", ["−1234567890", "Zoë Ωμέγα Жук", " j f "])
def test_cached_glyphs_give_what_pillow_draws(text):
    expected = Image.new("L", (500, 80))
    ImageDraw.Draw(expected).text((10, 55), text, 255, font(40, True), anchor="ls")
    assert ImageChops.difference(expected, painted(text, 40, bold=True)).getextrema()[1] <= 1


@pytest.mark.parametrize("bold", [False, True])
def test_widths_are_those_that_freetype_gives(bold):
    for size in *range(8, 70, 3), 97, 200:
        widths = {letter: round(font(size, bold).getlength(letter)) for letter in COMMON_LETTERS}
        assert {letter: width_of(letter, size, bold) for letter in COMMON_LETTERS} == widths


def test_crisp_text_is_two_tone():
    assert set(painted("57", 40, crisp=True).tobytes()) == {0, 255}


def test_the_font_has_every_letter_on_the_keyboard():
    missing = painted("\u4e00", 30)
    letters = {
        form for rows in LAYOUTS.values() for letter in "".join(rows) for form in (letter, capital(letter))
    }
    assert {letter for letter in letters if painted(letter, 30) == missing} == set()


@pytest.mark.parametrize("text", ["Ada −12345 and more", "Ada 1,440.50 and more"])
def test_shortening_never_leaves_part_of_a_figure(text):
    for width in range(30, width_of(text, 20)):
        short = shortened(text, 20, False, width)
        assert width_of(short, 20) <= width
        assert text.split()[1] in short or not any(character.isdigit() for character in short)


@pytest.mark.parametrize("text", ["", "Ada"])
@pytest.mark.parametrize("width", [-5, 0, 5])
def test_with_no_room_for_an_ellipsis_nothing_is_left(text, width):
    assert shortened(text, 20, False, width) == ""


def test_wrapping_keeps_every_word_or_says_that_it_did_not():
    text = "one two three four five six seven"
    assert " ".join(wrapped(text, 20, False, 100)) == text
    assert wrapped(text, 20, False, 100, 2)[-1].endswith("…")


def test_the_font_has_every_letter_that_it_is_not_asked_about():
    assert [letter for letter in COMMON_LETTERS if not has_glyph(letter)] == []
