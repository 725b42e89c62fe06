"""Numbers, money, dates and lists, as the language that is being spoken writes them.

A saved undo label names the function that formats each of its places, so renaming one needs a migration.
"""

import re
import time
from collections.abc import Iterable

from inkscore.wording.language import spoken_language


def gettext(id: str) -> str:
    return spoken_language().catalogue.gettext(id)


def pgettext(context: str, id: str) -> str:
    return spoken_language().catalogue.pgettext(context, id)


def decimal_mark() -> str:
    # Translators: one and a half. Only the mark between the digits is used: a point or a comma.
    return "," if "," in pgettext("number", "1.5") else "."


def as_shown(plain: str) -> str:
    """Gives a figure or a sum, written as files hold it, the language's decimal mark and true minus signs."""
    return (plain.replace(".", decimal_mark()) if "." in plain else plain).replace("-", "−")


def number(count: int) -> str:
    """Writes a count, as in 1,440."""
    if abs(count) < 1000:
        return str(count)
    # Translators: one thousand. The mark after the 1, if there is one, is used up to 9999.
    short = pgettext("number", "1,000")
    return f"{count:,}".replace(",", short.strip("01") if abs(count) < 10_000 else _thousands_mark())


def _thousands_mark() -> str:
    # Translators: ten thousand. Its mark parts the digits of larger numbers. A space is U+00A0.
    return pgettext("number", "10,000").strip("01")


def grouped_pattern() -> str:
    """Returns a pattern, for Python and JavaScript, of a number whose marks can only part its thousands.

    A point and a comma are both taken before decimals, so one of them alone, as in 1,440, proves nothing.
    """
    mark, first = _thousands_mark(), "(^|[^0-9.,])([1-9][0-9]{0,2}"
    if mark not in (".", ","):
        group = rf"(?:[{mark}\u00a0\u202f ][0-9]{{3}})"
        return f"{first}{group}+)(?![0-9])"
    group = f"(?:[{mark}][0-9]{{3}})"
    return f"{first}{group}+(?=[{decimal_mark()}])|[1-9][0-9]{{0,2}}{group}{{2,}}(?![0-9.,]))"


def ungrouped(typed: str) -> str:
    """Takes the language's thousands marks out of what was typed, where they can't be anything else."""
    if len(typed) < len("1,000") or typed.isdigit():
        return typed
    return re.sub(grouped_pattern(), lambda found: found[1] + re.sub("[^0-9]", "", found[2]), typed)


def plain_figure(hundredths: int | None) -> str:
    """Writes a score as files hold it in every language: 57, -12.5, or nothing for a blank."""
    if hundredths is None:
        return ""
    if not hundredths % 100:
        return str(hundredths // 100)
    whole, part = divmod(abs(hundredths), 100)
    return f"{'-' if hundredths < 0 else ''}{whole}.{part:02}".rstrip("0")


def figure(hundredths: int | None) -> str:
    """Writes a score as the sheet shows it, with a true minus sign."""
    return as_shown(plain_figure(hundredths))


def average(hundredths: int) -> str:
    """Writes a figure with at least one decimal, as in 51.0."""
    return figure(hundredths) + ("" if hundredths % 100 else as_shown(".0"))


def _sign(amount: int) -> str:
    return "+" if amount > 0 else "−" if amount < 0 else ""


def signed_points(halves: int) -> str:
    """Writes a chouette's half points, as in +8, −1.5 or 0."""
    return _sign(halves) + figure(50 * abs(halves))


def _amount(cents: int) -> str:
    return f"{number(abs(cents) // 100)}{decimal_mark()}{abs(cents) % 100:02}"


def _with_currency(amount: str, currency: str) -> str:
    if not currency:
        return amount
    if currency[-1].isalpha() or currency.endswith("."):
        # Translators: money whose sign is letters, as in kr 2.50. A space is U+00A0.
        pattern = pgettext("money", "{currency} {amount}")
    else:
        # Translators: money whose sign is a symbol, as in €2.50. A space is U+00A0.
        pattern = pgettext("money", "{currency}{amount}")
    return pattern.format(currency=currency, amount=amount)


def money(cents: int, currency: str) -> str:
    """Writes the size of an amount, as in $2.50."""
    return _with_currency(_amount(cents), currency)


def half_of_money(cents: int, currency: str) -> str:
    """Writes half of a price, which ends in half a cent if the price is odd: $0.125."""
    return _with_currency(_amount(cents // 2) + ("5" if cents % 2 else ""), currency)


def balance(cents: int, currency: str) -> str:
    """Writes an amount with a sign only if it is negative, as in −$2.50."""
    return ("−" if cents < 0 else "") + money(cents, currency)


def with_cents(cents: int) -> str:
    """Writes a sheet's cell of money, as in −2.50."""
    return f"{'−' if cents < 0 else ''}{abs(cents) // 100}{decimal_mark()}{abs(cents) % 100:02}"


def signed_money(cents: int, currency: str) -> str:
    return _sign(cents) + money(cents, currency)


def short_amounts(amounts: list[int | None], currency: str) -> list[str]:
    """Writes signed amounts for a narrow column: +12 for +12.00, if all are whole. Blanks stay blank."""
    all_whole = not any(cents % 100 for cents in amounts if cents)

    def short(cents: int) -> str:
        size = number(abs(cents) // 100) if all_whole else _amount(cents)
        return _sign(cents) + _with_currency(size, currency)

    return ["" if cents is None else short(cents) for cents in amounts]


def date_of(seconds: int) -> str:
    """Writes the day by the reader's own clock. An imported game may have no date, which is kept as 0."""
    if not seconds:
        return gettext("No date")
    year, month, day = time.localtime(seconds)[:3]
    return pgettext("date", "{day} {month} {year}").format(day=day, month=_short_month(month), year=year)


def _short_month(month: int) -> str:
    # Translators: the twelve months as a date shortens them, with a space between each and the next.
    return gettext("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[month - 1]


def month_of(year: int, month: int) -> str:
    """Writes Mar 2024."""
    return pgettext("date", "{month} {year}").format(month=_short_month(month), year=year)


def short_weekdays() -> list[str]:
    # Translators: the seven days as a calendar shortens them, with a space between each and the next.
    return gettext("Mon Tue Wed Thu Fri Sat Sun").split()


def weekday_and_time(seconds: int, short: bool = False) -> str:
    """Writes Monday, 18:30 or Mon 18:30. The seconds have the zone's offset added already."""
    moment = time.gmtime(seconds)
    clock = time.strftime("%H:%M", moment)
    if short:
        return pgettext("date", "{weekday} {time}").format(
            weekday=short_weekdays()[moment.tm_wday], time=clock
        )
    return pgettext("date", "{weekday}, {time}").format(weekday=weekday_name(moment.tm_wday), time=clock)


def weekday_name(weekday: int) -> str:
    """Writes Monday for 0."""
    # Translators: the seven days, with a space between each and the next.
    return gettext("Monday Tuesday Wednesday Thursday Friday Saturday Sunday").split()[weekday]


def month_name(month: int) -> str:
    # Translators: the twelve months, with a space between each and the next.
    names = gettext("January February March April May June July August September October November December")
    return names.split()[month - 1]


def day_in_full(weekday: int, day: int, month: int) -> str:
    """Writes Friday 14 May."""
    pattern = pgettext("date", "{weekday} {day} {month}")
    # Translators: the twelve months as they stand in "Friday 14 May", with a space between each and the next.
    months = pgettext(
        "after a day's number",
        "January February March April May June July August September October November December",
    )
    return pattern.format(weekday=weekday_name(weekday), day=day, month=months.split()[month - 1])


def day_in_figures(seconds: int) -> str:
    """Writes the day for a document, as in 2024-03-01, or nothing if there is no date."""
    if not seconds:
        return ""
    year, month, day = day_of(seconds).split("-")
    # Translators: a date in figures alone, at the head of a document. The day and the month have two digits.
    return pgettext("date", "{year}-{month}-{day}").format(year=year, month=month, day=day)


def day_of(seconds: int) -> str:
    """Writes the day as files hold it in every language: 2024-03-01, or nothing if there is no date."""
    return time.strftime("%Y-%m-%d", time.localtime(seconds)) if seconds else ""


def _joined(items: Iterable[object], pattern: str) -> str:
    *others, last = [*map(str, items)] or [""]
    return pattern.format(others=", ".join(others), last=last) if others else last


def listed(items: Iterable[object]) -> str:
    """Writes Ada, Bo and Cy."""
    return _joined(items, gettext("{others} and {last}"))


def alternatives(items: Iterable[object]) -> str:
    """Writes Ada, Bo or Cy."""
    return _joined(items, gettext("{others} or {last}"))


def team_name(names: Iterable[object]) -> str:
    """Writes Ada, Bo & Cy, which is the same in every language because files hold it too."""
    return _joined(names, "{others} & {last}")


def with_full_stop(sentence: object) -> str:
    """Ends a sentence that is also shown as a heading or a label, where it has no full stop."""
    return gettext("{sentence}.").format(sentence=sentence)


def sentences(parts: Iterable[object]) -> str:
    """Writes whole sentences one after another, leaving out the empty ones."""
    return " ".join(filter(None, map(str, parts)))


def with_figures(pairs: Iterable[tuple[object, object]], space: str = " ") -> list[str]:
    """Writes Ada 3 and Bo 1. But if a name ends in a digit, all take a colon: Wren: 2 and Wren 2: 1."""
    named = [(str(name), figure) for name, figure in pairs]
    colon = ":" if any(name[-1:].isdigit() for name, _ in named) else ""
    return [f"{name}{colon}{space}{figure}" for name, figure in named]


def with_figure(name: object, figure: object) -> str:
    return with_figures([(name, figure)])[0]
