"""Rows of figures, as a Markdown table."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    figure: str
    budget: str = ""
    met: bool | None = None  # None for a figure that has no budget


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{3 if seconds < 0.001 else 2 if seconds < 0.01 else 1}f} ms"


def share_of(what: str, ours: float, baseline: float, parts: int) -> Row:
    figure = f"{ms(ours)}, 1/{baseline / ours:.1f} of {ms(baseline)}"
    return Row(what, figure, f"≤ 1/{parts} of the baseline", ours * parts <= baseline)


def times(what: str, ours: float, other: float, most: float, of: str) -> Row:
    return Row(
        what, f"{ms(ours)}, {ours / other:.2f} × {ms(other)}", f"≤ {most:g} × {of}", ours <= most * other
    )


def print_table(heads: Sequence[str], lines: Iterable[Sequence[str]]) -> None:
    for cells in (heads, ["---"] * len(heads), *lines):
        print("| " + " | ".join(cells) + " |", flush=True)
    print()


def print_rows(rows: Iterable[Row]) -> None:
    verdicts = {None: "", True: "met", False: "**missed**"}
    print_table(("what", "measured", "budget", ""), ([*row[:3], verdicts[row[3]]] for row in rows))
