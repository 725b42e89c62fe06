"""What the doctor's screens share, and what they ask of the device."""

from collections.abc import Sequence
from enum import Enum
from typing import Literal, NamedTuple, Protocol

from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box
from inkscore.screens.base import State
from inkscore.screens.widgets import QUIT, draw_header

Waveform = Literal["fast", "grey", "flash"]


class Finding(NamedTuple):
    subject: str
    text: str
    figures: str = ""  # for the report alone


class Aim(NamedTuple):
    mark: tuple[float, float]  # as shares of the page
    tap: tuple[int, int]


class Outcome(Enum):
    RIGHT = "right"
    CORRECTED = "corrected"
    NO_MATCH = "no match"


class Checkup(Protocol):
    name: str
    reasons: tuple[str, ...]
    findings: Sequence[Finding]  # those of the last report
    report: str
    whereabouts: str  # where that went, or why it was not saved

    def try_touch(self, aims: Sequence[Aim]) -> tuple[Outcome, Finding]:
        """A correction holds at once, and is saved when a later round comes out right."""

    def time_waveform(self, waveform: Waveform, box: Box, paper: int) -> str:
        """Blinks a blank part of the page, and says how long that took."""

    def write_report(self, findings: Sequence[Finding]) -> None: ...


def draw_doctor_header(canvas: Canvas, state: State, subtitle: str) -> Box:
    if len(state.stack) > 1:
        return draw_header(canvas, "Doctor", subtitle)
    return draw_header(canvas, "Doctor", subtitle, [QUIT], back=None)
