"""What one cell holds: a score, a blank, a date or words."""

import re
from functools import lru_cache
from typing import NamedTuple

from inkscore.exchange.reading import quoted
from inkscore.exchange.spreadsheets.worksheet import Worksheet
from inkscore.games.errors import Refused
from inkscore.games.figures import TOO_FINE, WHOLE, Points
from inkscore.wording import formatted, phrase
from inkscore.wording.formats import as_shown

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
    grouping_marks: str = ""  # those that its figures show to stand between thousands
    rounds: bool = False  # Finer figures are rounded to two decimals.


class TooFine(Refused):
    pass


def notation_of(worksheet: Worksheet) -> Notation:
    if not worksheet.separator:
        return Notation(".", ",")  # A workbook holds numbers, not spellings.
    texts = (text for row in worksheet.rows for text in row.texts.values())
    marked = {text for text in texts if ("." in text or "," in text) and is_number(text)}
    marks = {found[1] or found[2] for text in marked if (found := _PLAINLY_DECIMAL.fullmatch(text))}
    grouping = "".join(mark for mark in ".," if _groups_thousands(mark, marked, worksheet))
    return Notation("".join(marks), {",": ",", ";": "."}.get(worksheet.separator, ""), grouping)


def _groups_thousands(mark: str, marked: set[str], worksheet: Worksheet) -> bool:
    """Looks for 1.250.000, for 1.125 in a column with 850, or for a 0 that no decimal needs, as in 1.440."""
    found = {text: _GROUPED.fullmatch(_digits(text)) for text in marked if mark in text}
    grouped = {text for text, parts in found.items() if parts and parts["mark"] == mark}
    if not all(_PLAIN.fullmatch(_digits(text)) for text in grouped):
        return True
    indexes = {at for row in worksheet.rows if grouped for at, text in row.texts.items() if text in grouped}
    columns = ({row.texts.get(at, "") for row in worksheet.rows} for at in indexes)
    wholes = [len(_digits(text)) for column in columns for text in column - marked if is_number(text)]
    # Where several have no whole number beside them, their columns may be set to three decimals.
    has_spare_zeros = all(_digits(text).endswith("0") for text in grouped) and (wholes or len(grouped) == 1)
    return 3 in wholes or bool(has_spare_zeros)


def _digits(text: str) -> str:
    """Returns a number's text without its sign or its currency."""
    number = _NUMBER.fullmatch(text) if is_number(text) else None
    return (number["owed"] or number["size"]).rstrip() if number else ""


def is_blank(text: str) -> bool:
    return not text or (not text[-1].isdigit() and bool(_DASH.fullmatch(text)))


def is_date(text: str) -> bool:
    """Tells whether a cell holds a date or a time of day."""
    return not text.isdigit() and bool(_DATE_OR_TIME.match(text[:_LONGEST_NUMBER]))


@lru_cache(maxsize=4096)
def is_number(text: str) -> bool:
    """Tells whether a cell is meant as a number, even one that is no score."""
    if len(text) > _LONGEST_NUMBER or is_date(text):
        return False
    return text.isdecimal() or bool(_NUMBER.fullmatch(text) or _SCIENTIFIC.fullmatch(text))


def _scientific(text: str) -> Points:
    """A spreadsheet rounds to the digits that it shows, so 1.23E+05 could be any of a thousand scores."""
    digits, exponent = re.split("[eE]", re.sub(r"[-+.,]", "", text))
    if int(exponent) >= max(3, len(digits)):
        raise Refused(phrase("{text} is rounded. Write the whole score in digits.", text=quoted(text)))
    size = _hundredths(
        text, digits[: int(exponent) + 1].ljust(int(exponent) + 1, "0"), digits[int(exponent) + 1 :]
    )
    return -size if text.startswith("-") else size


def _hundredths(text: str, whole: str, fraction: str, rounds: bool = False) -> Points:
    size = int(re.sub(r"\D", "", whole) or 0) * WHOLE + int(fraction[:2].ljust(2, "0"))
    if noise := _BINARY_NOISE.fullmatch(fraction):
        return size + 1 if noise[2].startswith("9") else size
    if rounds:
        return size + (fraction[2:3] >= "5")
    if int(fraction[2:] or 0):
        raise TooFine(phrase("{text} is too fine. {limit}", text=quoted(text), limit=TOO_FINE))
    return size


@lru_cache(maxsize=4096)
def points_in(text: str, notation: Notation) -> Points:
    if text.isdecimal() and is_number(text):
        return int(text) * WHOLE
    if _SCIENTIFIC.fullmatch(text):
        return _scientific(text)
    number, digits = _NUMBER.fullmatch(text[:_LONGEST_NUMBER]), _digits(text)
    grouped, plain = _GROUPED.fullmatch(digits), _PLAIN.fullmatch(digits)
    is_decimal = plain and plain["point"] and plain["point"] in notation.decimal_marks
    parts = plain if is_decimal else grouped or plain
    if not number or not parts:
        raise Refused(
            phrase("{text} is not a score. Write a number, or leave the cell empty.", text=quoted(text))
        )
    size = _hundredths(text, parts["whole"], parts["fraction"] or "", notation.rounds)
    is_either = parts is grouped and plain and plain["point"] != notation.thousands_mark
    # Whatever the other figures show, 1.000 is a common way to write 1.
    if plain and is_either and (plain["point"] not in notation.grouping_marks or digits.endswith("00")):
        raise Refused(
            phrase(
                "{text} could be {small} or {large}. Write it with digits only, or with two decimals "
                "at most.",
                text=quoted(text),
                small=formatted(as_shown, f"{size / WHOLE / 1000:g}"),
                large=size // WHOLE,
            )
        )
    return size if number["sign"] in ("", "+") else -size


def points_or_none(text: str, notation: Notation) -> Points | None:
    """Reads a cell that may turn out not to be a score at all."""
    try:
        return points_in(text, notation) if is_number(text) else None
    except Refused:
        return None
