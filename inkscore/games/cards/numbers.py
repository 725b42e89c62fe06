"""Exact arithmetic that never grows past its limits. Whole numbers stay `int`, which is far quicker."""

from fractions import Fraction
from typing import Any

from inkscore.games.figures import MAX_SCORE, WHOLE, Points

Number = int | Fraction

LARGEST = 10**24  # for a result, and for the top and bottom of a fraction
MAX_POWER = 64


def bounded(number: Any) -> Number:
    top: int = number.numerator
    if not -LARGEST < top < LARGEST or number.denominator >= LARGEST:
        raise OverflowError
    return top if number.denominator == 1 else number


def written(number: int | float) -> Number:
    """Returns the number that was written, so that 0.1 is exactly a tenth."""
    if not abs(number) < LARGEST:
        raise OverflowError
    return bounded(Fraction(repr(number))) if isinstance(number, float) else number


def divided(top: Number, bottom: Number) -> Number:
    return Fraction(top, bottom) if top % bottom else top // bottom


def raised(base: Number, power: Number) -> Number:
    if not isinstance(power, int) or abs(power) > MAX_POWER:
        raise OverflowError
    return divided(1, base**-power) if power < 0 else base**power


def exact(hundredths: Points) -> Number:
    return Fraction(hundredths, WHOLE) if hundredths % WHOLE else hundredths // WHOLE


def in_hundredths(number: Any) -> Points:
    """Raises ArithmeticError for a number that no cell could hold."""
    hundredths: Points = number * WHOLE
    if type(hundredths) is not int:
        if hundredths.denominator != 1:
            raise TooManyDecimals
        hundredths = hundredths.numerator
    if not -MAX_SCORE <= hundredths <= MAX_SCORE:
        raise OverflowError
    return hundredths


class TooManyDecimals(ArithmeticError):
    """A figure has more than two decimals."""


class NotListed(ArithmeticError):
    """A list or a dict lacks what was looked up in it."""
