"""Dates in words, by the reader's own clock."""

import time


def date_of(seconds: int) -> str:
    """An imported game may have no date, which is kept as 0."""
    if not seconds:
        return "No date"
    return time.strftime("%d %b %Y", time.localtime(seconds)).lstrip("0")


def day_of(seconds: int) -> str:
    """As files have it: 2024-03-01, or nothing for an imported game that had no date."""
    return time.strftime("%Y-%m-%d", time.localtime(seconds)) if seconds else ""
