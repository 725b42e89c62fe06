"""Measurements beside their budgets, as a Markdown table with the worst first."""

from collections.abc import Iterable
from typing import NamedTuple


class Measurement(NamedTuple):
    what: str
    figure: str
    budget: str = ""
    used: float | None = None  # the share of its budget: above 1 is a miss, and None is not held to one

    @property
    def missed(self) -> bool:
        return self.used is not None and self.used > 1


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{3 if seconds < 0.001 else 2 if seconds < 0.01 else 1}f} ms"


def share_of(what: str, ours: float, baseline: float, parts: int) -> Measurement:
    figure = f"{ms(ours)}, 1/{baseline / ours:.1f} of {ms(baseline)}"
    return Measurement(what, figure, f"≤ 1/{parts} of the baseline", ours * parts / baseline)


def times(what: str, ours: float, other: float, most: float, of: str) -> Measurement:
    figure = f"{ms(ours)}, {ours / other:.2f} × {ms(other)}"
    return Measurement(what, figure, f"≤ {most:g} × {of}", ours / other / most)


def at_most(what: str, value: float, most: float, unit: str, held: bool = True) -> Measurement:
    """Under emulation, times and sizes include the emulator, so they are not `held` to the budget."""
    figure = f"{value:,.{0 if value >= 1000 else 1}f} {unit}"
    return Measurement(what, figure, f"≤ {most:,} {unit}", value / most if held else None)


def without_exception(what: str, good: int, count: int, budget: str) -> Measurement:
    return Measurement(what, f"{good:,} of {count:,}", budget, 0 if good == count else 2 - good / count)


def print_measurements(measurements: Iterable[Measurement]) -> None:
    print("| what | measured | budget | used |\n|---|---|---|--:|")
    for each in sorted(measurements, key=lambda each: 1 if each.used is None else -each.used):
        used = "" if each.used is None else f"{each.used:.0%}"
        print(f"| {each.what} | {each.figure} | {each.budget} | {f'**{used}**' if each.missed else used} |")
