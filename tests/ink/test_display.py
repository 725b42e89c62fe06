import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops

from inkscore.drivers.protocols import Intent
from inkscore.drivers.simulator.scripted import RecordingPanel
from inkscore.ink.canvas import Canvas
from inkscore.ink.display import Display
from inkscore.ink.geometry import Box
from inkscore.ink.page import Page
from inkscore.ink.painter import paint
from inkscore.ink.policy import MOST_UPDATES
from inkscore.ink.scene import Scene

SIZE = 600, 800
PAGE = Page(SIZE, 167)


def fragment(*fills):
    canvas = Canvas(PAGE)
    for box, tone in fills:
        canvas.fill(box, tone)
    return canvas.done()


def scene(*fills):
    return Scene("test", 255, (fragment(*fills),))


def showing(first, **options):
    """A function that shows a scene and gives its updates, and the panel."""
    panel = RecordingPanel(SIZE, 167)
    display = Display(panel, **options)

    def show(scene, pause=False):
        display.show(scene, pause)
        return panel.take_refreshes()

    assert show(first) == [((0, 0, *SIZE), Intent.FLASH)]
    return show, panel


@pytest.mark.parametrize(("grey_row", "intent"), [(10, Intent.GREY), (300, Intent.GREY), (700, Intent.FAST)])
def test_a_large_change_is_fast_only_if_none_of_it_turns_grey(grey_row, intent):
    show, _ = showing(scene(((50, 700, 9, 2), 128)))
    updates = show(scene(((10, 10, 400, 400), 0), ((50, grey_row, 9, 2), 128)))
    assert updates[0] == ((10, 10, 400, 400), intent)


def test_a_change_to_most_of_the_page_is_one_grey_update():
    show, panel = showing(scene(((0, 100, 600, 500), 0)))
    moved = scene(((0, 120, 600, 500), 0))
    assert show(moved) == [((0, 100, 600, 520), Intent.GREY)]
    assert panel.glass.tobytes() == paint(moved, (0, 0, *SIZE)).tobytes()


def test_an_update_is_trimmed_to_the_pixels_that_changed():
    show, _ = showing(scene(((10, 10, 100, 100), 0)))
    assert show(scene(((10, 10, 100, 100), 0))) == []
    assert show(scene(((10, 10, 103, 100), 0))) == [((110, 10, 3, 100), Intent.FAST)]


def test_distant_changes_stay_apart_and_near_ones_keep_the_stronger_intent():
    show, _ = showing(scene())
    updates = show(scene(((0, 0, 9, 9), 0), ((500, 700, 9, 9), 0), ((512, 700, 9, 9), 0x48)))
    assert updates == [((0, 0, 9, 9), Intent.FAST), ((500, 700, 21, 9), Intent.GREY)]


def test_distant_changes_share_an_update_only_if_it_is_fast_and_narrow():
    def updates(tone, height):
        show, _ = showing(scene())
        return len(show(scene(((0, 0, 9, height), 0), ((300, 0, 9, height), tone))))

    assert (updates(0, 9), updates(0x48, 9), updates(0, 90)) == (1, 2, 2)


def test_near_changes_stay_apart_where_one_update_would_be_mostly_waste():
    show, _ = showing(scene())
    assert len(show(scene(((500, 0, 90, 200), 0), ((0, 205, 590, 50), 0)))) == 2


def test_small_changes_that_share_a_tile_or_not_are_never_too_many():
    show, _ = showing(scene())
    assert (
        len(show(scene(*(((x, y, 5, 5), 0) for x in range(0, 600, 150) for y in range(0, 800, 150)))))
        <= MOST_UPDATES
    )


def test_a_new_page_is_one_update_trimmed_to_what_changed():
    show, panel = showing(scene())
    unseen = [((0, 0, 5, 5), 255), ((590, 790, 5, 5), 255)]
    page = scene(*unseen, *(((x, y, 5, 5), 0x44) for x in range(20, 600, 100) for y in range(30, 800, 70)))
    assert show(page) == [((20, 30, 505, 705), Intent.GREY)]
    assert panel.glass.tobytes() == paint(page, (0, 0, *SIZE)).tobytes()


def test_another_screen_is_one_update_around_the_marks_that_came_and_went():
    header = (0, 0, 600, 10), 0
    show, panel = showing(scene(header, ((10, 780, 5, 5), 0)))
    dots = (((x, y, 5, 5), 0x44) for x in range(20, 600, 100) for y in range(30, 800, 100))
    page = Scene("other", 255, (fragment(header, *dots),))
    assert show(page) == [((10, 30, 515, 755), Intent.GREY)]
    assert panel.glass.tobytes() == paint(page, (0, 0, *SIZE)).tobytes()


def test_grey_that_does_not_change_does_not_slow_an_update():
    grey = (20, 20, 10, 10), 0xB0
    show, _ = showing(scene(grey))
    assert show(scene(((10, 10, 30, 30), 0), grey)) == [((10, 10, 30, 30), Intent.FAST)]


def test_a_spent_region_is_flashed_at_the_next_pause_and_only_then():
    show, _ = showing(scene(), ghost_budget=4)
    for turn in range(1, 9):
        assert [intent for _, intent in show(scene(((0, 0, turn, 9), 0)))] == [Intent.FAST]
    ((region, intent),) = show(scene(), pause=True)
    assert (intent, region[2] < 200) == (Intent.FLASH, True)
    assert show(scene(), pause=True) == []


def test_an_added_fragment_shows_at_once_and_goes_with_the_next_scene():
    panel, blank = RecordingPanel(SIZE, 167), scene()
    display = Display(panel)
    display.show(blank)
    panel.take_refreshes()
    display.add(fragment(((595, 10, 9, 9), 0)))
    assert panel.take_refreshes() == [((595, 10, 5, 9), Intent.FAST)]
    display.show(blank)
    assert (len(panel.take_refreshes()), panel.glass.getextrema()) == (1, (255, 255))


boxes = st.builds(Box, st.integers(-20, 590), st.integers(-20, 790), st.integers(1, 300), st.integers(1, 300))
fills = st.tuples(boxes, st.sampled_from([0, 0x11, 0x88, 0xFF]))


@given(st.lists(st.lists(fills, max_size=4), min_size=3, max_size=5), st.data())
def test_the_glass_always_equals_a_fresh_paint_whatever_is_reused_or_reordered(pool, data):
    fragments = [fragment(*fills) for fills in pool]
    show, panel = showing(scene())
    for _ in range(4):
        kept = data.draw(st.lists(st.sampled_from(fragments), unique=True))
        rebuilt = data.draw(
            st.lists(st.sampled_from([fill for part in pool for fill in part] or [((0, 0, 1, 1), 0)]))
        )
        name = data.draw(st.sampled_from(["test", "another screen"]))
        now = Scene(name, 255, (*kept[1:], fragment(*rebuilt)), backdrop=tuple(kept[:1]))
        show(now)
        assert ImageChops.difference(panel.glass, paint(now, (0, 0, *SIZE))).getbbox() is None


def test_a_request_off_the_panel_is_refused_although_nobody_looks():
    panel, region = RecordingPanel(SIZE, 167), (SIZE[0] - 1, 0, 2, 2)
    with pytest.raises(ValueError, match="not on a panel"):
        panel.write(*region[:2], Image.new("L", region[2:]))
    with pytest.raises(ValueError, match="not on a panel"):
        panel.fill(region, 0)
    with pytest.raises(ValueError, match="not on a panel"):
        panel.refresh(region, Intent.GREY)
