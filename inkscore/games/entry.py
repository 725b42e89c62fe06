"""A figure as it is being typed: one number, or a sum such as 12+7-3."""

from typing import NamedTuple

from inkscore.games.errors import Refused
from inkscore.games.model import MAX_SCORE, Score
from inkscore.games.names import figure

MAX_PARTS = 20


def _parts(text: str) -> list[int]:
    return [int(part) for part in text.replace("-", "+-").split("+") if part.strip("-")]


class Entry(NamedTuple):
    text: str = ""
    replace: bool = True  # the next digit replaces what is there
    minus_first: bool = False  # ± came before that digit

    @classmethod
    def of(cls, score: Score, typed_sum: str = "") -> "Entry":
        return cls(typed_sum or ("" if score is None else str(score)))

    @property
    def value(self) -> Score:
        if self.text.isdigit():
            return int(self.text)
        parts = _parts(self.text)
        return sum(parts) if parts else None

    @property
    def is_sum(self) -> bool:
        return "+" in self.text or "-" in self.text[1:]

    @property
    def kept_sum(self) -> str:
        """The parts, to be edited later. A single number has none."""
        text = self.text.rstrip("+-")
        return text if "+" in text or "-" in text[1:] else ""

    @property
    def shown(self) -> str:
        """What the cell holds meanwhile."""
        return figure(self.value) if self.is_sum else self.text.replace("-", "−")

    @property
    def spelt_out(self) -> str:
        return self.text[:1].replace("-", "−") + self.text[1:].replace("+", " + ").replace("-", " − ")

    def press(self, key: str) -> "Entry":
        """A digit, `sign`, `delete`, `plus` or `minus`. ± and delete act on a sum's last part."""
        text = self.text
        if key.isdigit() and self.replace:
            return Entry("-" + key if self.minus_first else key, replace=False)
        if (text + key).isdigit() and (number := int(text + key)) <= MAX_SCORE:  # nearly every other key
            return Entry(str(number), False)
        start = text.rstrip("0123456789")
        head, digits = start.rstrip("+-"), text[len(start) :]
        if key == "sign":
            sign = ("+" if head else "") if start.endswith("-") else "-"
            after = Entry(head + sign + digits, self.replace, not self.minus_first)
        elif key == "delete":
            after = Entry("" if text[:-1] == "-" else text[:-1], replace=False)
        elif key.isdigit():
            after = Entry(start + str(int(digits + key)), replace=False)
        elif not (head or digits):
            return self
        else:
            after = Entry(text.rstrip("+-") + ("+" if key == "plus" else "-"), replace=False)
        parts = _parts(after.text)
        if max(map(abs, (*parts, sum(parts)))) > MAX_SCORE:
            raise Refused("A figure has six digits at most.")
        if len(parts) > MAX_PARTS:
            raise Refused(f"A sum has {MAX_PARTS} parts at most.")
        return after
