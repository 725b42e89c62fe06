"""A line of a club's books. It needs no engine, so the first screen can read one cheaply."""

from typing import NamedTuple


class Member(NamedTuple):
    """One person's line in the club's books, for an evening or for the season. Money is in cents."""

    name: str
    forward: int = 0  # what they were owed at the start; below zero, what they owed
    halves: int = 0  # half points won
    cents: int = 0  # won at the board
    paid: int = 0  # handed over, less what was received
    evenings: int = 0  # in which they played a round
    joined: bool = False  # they were at the table, and are not here only for a debt

    @property
    def balance(self) -> int:
        """What they are still owed; below zero, what they owe."""
        return self.forward + self.cents + self.paid

    def plus(self, other: "Member") -> "Member":
        return Member(
            self.name,
            self.forward + other.forward,
            self.halves + other.halves,
            self.cents + other.cents,
            self.paid + other.paid,
            self.evenings + other.evenings,
            self.joined or other.joined,
        )
