"""What one cell holds: a score, a blank, a date or words."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from inkscore.exchange.reading import quoted
from inkscore.games.errors import Refused
from inkscore.games.figures import TOO_FINE, WHOLE, Points

_MINUS = r"\-−–—‐‑‒"
_MONEY = r"(?:[$€£¥]\s?)?"
_DIGITS = r"[.,]?\d[\d.,'’\s]*"
_NUMBER = re.compile(
    rf"'?(?:{_MONEY}\({_MONEY}(?P<owed>{_DIGITS}){_MONEY}\)"
    rf"|{_MONEY}(?P<sign>[+{_MINUS}]?)\s?{_MONEY}(?P<size>{_DIGITS}){_MONEY})"
)
_PLAIN = re.compile(r"(?P<whole>\d+|(?=.))(?:(?P<point>[.,])(?P<fraction>\d*))?")
_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[.,'’\s])\d{3}(?:(?P=mark)\d{3})*)(?:(?!(?P=mark))[.,](?P<fraction>\d+))?"
)
_SCIENTIFIC = re.compile(r"[+-]?[0-9](?:[.,][0-9]{1,12})?[eE]\+?0?[0-9]")
_PLAINLY_DECIMAL = re.compile(r"[^.,]*\d([.,])(?:[1-9]\d?|0[1-9]|\d{4,})\D*|\D*0([.,])\d*[1-9]\d*")
_BINARY_NOISE = re.compile(r"(\d\d)(0{8}|9{8})\d*")  # as in 0.30000000000000004
_DASH = re.compile(rf"{_MONEY}[{_MINUS}]{{1,2}}")
_LONGEST_NUMBER = 40

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE_OR_TIME = re.compile(
    rf"(?:\w+day,? |[a-z]{{3}},? )?(?:\d{{1,4}}([-./]) ?\d\d?\1 ?\d{{1,4}}(?!\d)|\d\d?/\d\d?$|\d\d?:\d\d"
    rf"|\d\d?(?:st|nd|rd|th|\.)?[- ]{_MONTH}(?:$|[-, ]+\d)|{_MONTH} \d)",
    re.IGNORECASE,
)


class Notation(NamedTuple):
    """What a file as a whole says about a figure such as 1.250."""

    decimal_marks: str = ""  # those that are plainly decimal elsewhere in it
    thousands_mark: str = ""  # the one that goes with its separator


def notation_of(texts: Iterable[str], separator: str) -> Notation:
    if not separator:
        return Notation(".", ",")  # A workbook holds numbers, not spellings.
    marked = {text for text in texts if ("." in text or "," in text) and is_number(text)}
    marks = {found[1] or found[2] for text in marked if (found := _PLAINLY_DECIMAL.fullmatch(text))}
    return Notation("".join(marks), {",": ",", ";": "."}.get(separator, ""))


def is_blank(text: str) -> bool:
    return not text or (not text[-1].isdigit() and bool(_DASH.fullmatch(text)))


@lru_cache(maxsize=4096)
def is_date(text: str) -> bool:
    """Or a time of day."""
    return not text.isdigit() and bool(_DATE_OR_TIME.match(text[:_LONGEST_NUMBER]))


def is_number(text: str) -> bool:
    """Whether it is meant as a number, even one that is no score."""
    return len(text) <= _LONGEST_NUMBER and (text.isdecimal() or _is_spelt_as_number(text))


@lru_cache(maxsize=4096)
def _is_spelt_as_number(text: str) -> bool:
    if is_date(text):
        return False
    return bool(_NUMBER.fullmatch(text) or _SCIENTIFIC.fullmatch(text))


def _scientific(text: str) -> Points:
    """A spreadsheet rounds to the digits that it shows, so 1.23E+05 could be any of a thousand scores."""
    digits, exponent = re.split("[eE]", re.sub(r"[-+.,]", "", text))
    if int(exponent) >= max(3, len(digits)):
        raise Refused(f"{quoted(text)} is rounded. Write the whole score in digits.")
    size = _hundredths(
        text, digits[: int(exponent) + 1].ljust(int(exponent) + 1, "0"), digits[int(exponent) + 1 :]
    )
    return -size if text.startswith("-") else size


def _hundredths(text: str, whole: str, fraction: str) -> Points:
    size = int(re.sub(r"\D", "", whole) or 0) * WHOLE + int(fraction[:2].ljust(2, "0"))
    if noise := _BINARY_NOISE.fullmatch(fraction):
        return size + 1 if noise[2].startswith("9") else size
    if int(fraction[2:] or 0):
        raise Refused(f"{quoted(text)} is too fine. {TOO_FINE}")
    return size


@lru_cache(maxsize=4096)
def points_in(text: str, notation: Notation) -> Points:
    if text.isdecimal() and is_number(text):
        return int(text) * WHOLE
    if _SCIENTIFIC.fullmatch(text):
        return _scientific(text)
    number = _NUMBER.fullmatch(text) if is_number(text) else None
    digits = (number["owed"] or number["size"]).rstrip() if number else ""
    grouped, plain = _GROUPED.fullmatch(digits), _PLAIN.fullmatch(digits)
    is_decimal = plain and plain["point"] and plain["point"] in notation.decimal_marks
    parts = plain if is_decimal else grouped or plain
    if not number or not parts:
        raise Refused(f"{quoted(text)} is not a score. Write a number, or leave the cell empty.")
    size = _hundredths(text, parts["whole"], parts["fraction"] or "")
    # Scores have two decimals, so 1.440 is taken for 1440. But 1.000 is a common way to write 1.
    if parts is grouped and plain and plain["point"] != notation.thousands_mark and digits.endswith("00"):
        small = f"{size / WHOLE / 1000:g}"
        raise Refused(f"{quoted(text)} could be {small} or {size // WHOLE}. Write it with digits only.")
    return size if number["sign"] in ("", "+") else -size


def points_or_none(text: str, notation: Notation) -> Points | None:
    """For a cell that may turn out not to be a score at all."""
    try:
        return points_in(text, notation) if is_number(text) else None
    except Refused:
        return None
