"""Scores are counted in hundredths, so that decimals add up exactly."""

from functools import lru_cache
from typing import Annotated

Points = Annotated[int, "hundredths"]

Score = Points | None
"""None is a blank: not entered yet, which is not the same as zero."""

WHOLE = 100
MAX_SCORE = 999_999_999_99
TOO_LONG = "A figure has nine digits at most."
TOO_FINE = "A figure has two decimals at most."


def plain_figure(score: Score) -> str:
    """As files hold it and keyboards type it: 57, -12.5, or nothing for a blank."""
    if score is None:
        return ""
    whole, part = divmod(abs(score), WHOLE)
    sign = "-" if score < 0 else ""
    return f"{sign}{whole}.{part:02}".rstrip("0") if part else f"{sign}{whole}"


@lru_cache(maxsize=512)
def figure(score: Score) -> str:
    """As it is written on the sheet, with a true minus sign."""
    return plain_figure(score).replace("-", "−")


def json_number(score: Score) -> int | float | None:
    """A float prints as the shortest text that means it, which for up to 15 digits is the exact figure."""
    if score is None:
        return None
    return score / WHOLE if score % WHOLE else score // WHOLE
