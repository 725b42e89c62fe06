"""The header that the doctor's screens share."""

from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box
from inkscore.ui.header import draw_header
from inkscore.ui.state import State
from inkscore.ui.widgets import QUIT


def draw_doctor_header(canvas: Canvas, state: State, subtitle: str) -> Box:
    if len(state.stack) > 1:
        return draw_header(canvas, "Doctor", subtitle)
    return draw_header(canvas, "Doctor", subtitle, [QUIT], back=None)
