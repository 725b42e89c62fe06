"""What one cell of a CSV sheet means: a score, a name, or a word that gives the sheet its shape."""

import re

from inkscore.exchange.reading import quoted
from inkscore.exchange.spreadsheet import LOOKS_LIKE_FORMULA
from inkscore.games.errors import Refused
from inkscore.games.model import MAX_NAME, RowKind
from inkscore.games.names import tidy

_MINUS = r"\-−–—‐‑‒"
_NUMBER = re.compile(
    rf"'?(?:\((?P<owed>[\d.,'’\s]+)\)|(?P<sign>[+{_MINUS}]?)\s?(?P<size>[.,]?\d[\d.,'’\s]*))"
)
_PLAIN = re.compile(r"(?P<whole>\d+|(?=.))(?:(?P<point>[.,])(?P<fraction>\d*))?")
_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[.,'’\s])\d{3}(?:(?P=mark)\d{3})*)(?:(?!(?P=mark))[.,](?P<fraction>\d+))?"
)
_SCIENTIFIC = re.compile(r"[+-]?[0-9](?:[.,][0-9]{1,12})?[eE]\+?0?[0-9]")
_LONGEST_NUMBER = 40
_THOUSANDS_MARK = {",": ",", ";": "."}  # by the file's separator

ROUND_TITLE, CATEGORY_TITLE = "Round", "Category"
_ROUND = (
    r"#|№|n[°º]|nr|no\.|r(?:ound|n?d|unde)|hand|deal|game|turn|hole|manche|partie|spiel|ronde|rodada|runda"
    r"|omgång|kierros|kolo|kör|durchgang|partida|partita|index|раунд|партия|γύρος|回|局"
)


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{words})[.:]?", re.IGNORECASE)


ROUND_HEADING = _any_of(rf"(?:{_ROUND})[sn]?(?:[ _]?(?:#|n[or°º]|num|number))?")
# These are people's names too, so they head labels only over a column that counts.
ROUND_HEADING_OR_NAME = _any_of("no|ronda|mano|tour|donne|giro|turno")
CATEGORY_HEADING = _any_of("category|categories|kategorie|catégorie|categor[ií]a")
ASIDE_HEADING = _any_of("notes?|comments?|remarks?|date|time|dealer|winner")
NUMBERED_ROUND = _any_of(rf"(?:{_ROUND}|r)\W*\d+")
WHOLE_TOTAL = _any_of(
    "(?:grand |final )?totals?|(?:final )?(?:score|result)s?|totale|totaal|totaux|totalt|sum|summe|summa|suma"
    "|somme|gesamt|razem|celkem|yhteensä|összesen|toplam|итого|всего|σύνολο|合計|合计|σ|∑"
)
PART_TOTAL = _any_of(r"(?:.*\W)?(?:sub)?totals?(?:\W.*)?|zwischensumme")
STATISTIC = _any_of("average|avg|mean|median|rank|ranking|durchschnitt|moyenne|promedio|rang")
EXTRA_ROWS: dict[str, RowKind] = {"adjustment": "adjustment", "start": "start"}
_SHAPING_WORDS = (ROUND_HEADING, CATEGORY_HEADING, ASIDE_HEADING, WHOLE_TOTAL, PART_TOTAL, STATISTIC)


def is_number(cell: str) -> bool:
    """Whether it is meant as a number, even one that is no score."""
    return len(cell) <= _LONGEST_NUMBER and bool(_NUMBER.fullmatch(cell) or _SCIENTIFIC.fullmatch(cell))


def _scientific(cell: str) -> int:
    """A spreadsheet rounds to the digits that it shows, so 1.23E+05 could be any of a thousand scores."""
    digits, exponent = re.split("[eE]", re.sub(r"[-+.,]", "", cell))
    value = float(cell.replace(",", "."))
    if value % 1 or int(exponent) >= max(3, len(digits)):
        raise Refused(f"{quoted(cell)} is rounded or a fraction. Write the whole score in digits.")
    return int(value)


def whole_number(cell: str, separator: str) -> int:
    if _SCIENTIFIC.fullmatch(cell):
        return _scientific(cell)
    number = _NUMBER.fullmatch(cell) if is_number(cell) else None
    size = (number["owed"] or number["size"]) if number else ""
    grouped, plain = _GROUPED.fullmatch(size), _PLAIN.fullmatch(size)
    parts = grouped or plain
    if not number or not parts:
        raise Refused(f"{quoted(cell)} is not a score. Write a whole number, or leave the cell empty.")
    if int(parts["fraction"] or 0):
        raise Refused(f"{quoted(cell)} is a fraction, and scores are whole numbers.")
    value = int(re.sub(r"\D", "", parts["whole"]) or 0)
    # 1.440 can only be 1440, as it would otherwise be a fraction, but 1.000 can be 1.
    if grouped and plain and value % 1000 == 0 and plain["point"] != _THOUSANDS_MARK.get(separator):
        raise Refused(f"{quoted(cell)} could be {value // 1000} or {value}. Write it with digits only.")
    return value if number["sign"] in ("", "+") else -value


def heads_labels(title: str) -> bool:
    return bool(ROUND_HEADING.fullmatch(title) or CATEGORY_HEADING.fullmatch(title))


def is_total(label: str) -> bool:
    return label[:1] != "'" and bool(WHOLE_TOTAL.fullmatch(label) or PART_TOTAL.fullmatch(label[:MAX_NAME]))


def _needs_apostrophe(name: str) -> bool:
    bare = name.lstrip("'")
    return bool(
        LOOKS_LIKE_FORMULA.match(bare)
        or is_number(bare)
        or bare.casefold() in EXTRA_ROWS
        or any(word.fullmatch(bare) for word in _SHAPING_WORDS)
    )


def name_cell(name: str) -> str:
    """A name, behind an apostrophe if it would be taken for a formula, a score or a word such as Total."""
    return f"'{name}" if _needs_apostrophe(name) else name


def name_in(cell: str) -> str:
    name = tidy(cell[: 10 * MAX_NAME])
    name = name.removeprefix("'") if _needs_apostrophe(name) else name
    if not name or len(name) > MAX_NAME:
        raise Refused(f"{quoted(cell)} is no name: a name has 1 to {MAX_NAME} characters.")
    return name
