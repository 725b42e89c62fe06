"""Names of players, rivalries and rows, and the ids behind them."""

import unicodedata
from collections.abc import Iterable
from os import urandom

from inkscore.games.model import MAX_NAME


def tidy(name: str) -> str:
    """One line with single spaces, its accents composed so that the font can draw them."""
    kept = "".join(each for each in name if each.isspace() or unicodedata.category(each) not in ("Cc", "Cs"))
    return " ".join(unicodedata.normalize("NFC", kept).split())


def same_name(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def unused_name(name: str, taken: Iterable[str]) -> str:
    """`name`, or `name 2`, `name 3`… if it is in use."""
    in_use = {each.casefold() for each in taken}
    candidate, number = name, 1
    while candidate.casefold() in in_use:
        number += 1
        candidate = f"{name[: MAX_NAME - len(str(number)) - 1].rstrip()} {number}"
    return candidate


def listed(names: Iterable[str], last: str = "and") -> str:
    """Ada, Bo and Cy."""
    *others, final = [*names] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def figure(score: int | None) -> str:
    """A score as it is written on the sheet, with a true minus sign."""
    return "" if score is None else str(score).replace("-", "−")


def new_id() -> str:
    """Random, so that records made on two devices can be merged."""
    return urandom(8).hex()
