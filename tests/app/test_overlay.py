"""A dialog over the screen beneath it."""

from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box
from inkscore.ink.page import Page
from inkscore.ui.overlay import overlaid
from tests.support.player import SMALL


def test_a_paragraph_is_hidden_wholly_or_not_at_all():
    page, shown = Page(*SMALL), set()
    beneath = Canvas(page)
    beneath.paragraph("word " * 30, Box(50, 300, 400, 200), page.body)
    for bottom in range(280, 500, 10):
        dialog = Canvas(page)
        dialog.fill((50, 100, 400, bottom - 100))
        (left,) = overlaid(dialog.scene("dialog"), (beneath.done(),), page).backdrop
        shown.add(len(left.marks))
    assert shown == {0, len(beneath.done().marks)}
