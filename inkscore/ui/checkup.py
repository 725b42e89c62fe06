"""What the doctor's screens ask of the device. `inkscore.doctor` answers."""

from collections.abc import Sequence
from enum import Enum
from typing import Literal, NamedTuple, Protocol

from inkscore.ink.geometry import Box

Waveform = Literal["fast", "grey", "flash"]


class Finding(NamedTuple):
    subject: str
    text: str
    figures: str = ""  # for the report alone


class Aim(NamedTuple):
    mark: tuple[float, float]  # as shares of the page
    tap: tuple[int, int]


class TouchOutcome(Enum):
    RIGHT = "right"
    CORRECTED = "corrected"
    NO_MATCH = "no match"


class Checkup(Protocol):
    name: str
    reasons: tuple[str, ...]
    findings: Sequence[Finding]  # those of the last report
    report: str
    whereabouts: str  # where that went, or why it was not saved

    def try_touch(self, aims: Sequence[Aim]) -> tuple[TouchOutcome, Finding]:
        """A correction holds at once, and is saved when a later round comes out right."""

    def time_waveform(self, waveform: Waveform, box: Box, paper: int) -> str:
        """Blinks a blank part of the page, and says how long that took."""

    def pen_timing(self) -> str:
        """How often and how late the pen's samples have come."""

    def write_report(self, findings: Sequence[Finding]) -> None: ...
