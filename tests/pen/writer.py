"""A pen for the tests' player."""

import contextlib

from inkscore.drivers.protocols import Nib, Pen
from tests.sheet.games import current, sheet
from tests.support.player import LARGE, playing
from tools.handwriting.hand import strokes_in


@contextlib.contextmanager
def on_sheet(folder, *records, panel=LARGE, **options):
    """The sheet of those records, or of a blank game for four, with the page settled."""
    with playing(folder, panel, records or sheet(), **options) as player:
        player.tap("rivalry:1")
        player.wait(1)
        yield player


def draw(player, strokes, eraser=False, after=0.2):
    """Each stroke, `after` seconds after the last. Returns the replies."""
    replies = []
    for stroke in strokes:
        samples = [Pen(Nib.DOWN, x, y, eraser) for x, y in stroke]
        replies.append(player.script.send(*samples, samples[-1]._replace(nib=Nib.AWAY), after=after))
    return replies


def box(player, id):
    return player.controls[id].box


def rest(player):
    """Waits for the figure to be read, and for long enough that the next is no part of it."""
    reply = player.script.send(after=0.7)
    player.wait(2)
    return reply


def write(player, id, text):
    """Writes in a cell, and returns what was read."""
    draw(player, strokes_in(text, box(player, id)))
    return rest(player).get("read")


def write_unsurely(player, id):
    """Writes 25 with a dot after it, which on a sheet of whole numbers is offered but never sure."""
    reading = write(player, id, "25.")
    assert reading == {"cell": id, "text": "25", "sure": False}


def inked_seats(player, row=0):
    return [seat for seat, inks in enumerate(current(player).rows[row].inks) if inks]


def intents(replies):
    return {update["intent"] for reply in replies for update in reply["updates"]}
