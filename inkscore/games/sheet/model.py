"""The facts of a scoresheet. Totals, leaders, computed rows and tallies are derived from them, never kept."""

from typing import Literal, NamedTuple

from inkscore.games.figures import Points, Score
from inkscore.games.people import Revisions, Side

MAX_SIDES = 30
MAX_ROUNDS = 10_000
MAX_NAMED_ROWS = 40
MAX_NOTE = 2000
MAX_JOINED_NOTES = 10 * MAX_NOTE
ASIDE = "side figure"  # the id of the question that Rules can add, which no card can have

Ending = Literal["none", "limit", "target", "rounds"]
RowKind = Literal["round", "adjustment", "start", "closing"]


class Answer(NamedTuple):
    """What was answered to a card's question, or written over a carry. A tick or a pick is 1 or 0."""

    id: str
    figure: Score = None
    choice: str = ""  # the key, for a choice
    member: int = 0  # the place in the team from 0, for a question that each player answers

    @property
    def value(self) -> Points | str | None:
        return self.choice or self.figure


Answers = tuple[Answer, ...]


class Formula(NamedTuple):
    """How a named row computes.

    A subtotal adds up the rows above it, and does not count again. A bonus gives `points` once the subtotal
    `of` reaches `threshold`. In a `times` row a count is entered, and each one is worth `points`.
    """

    kind: Literal["subtotal", "bonus", "times"]
    of: str = ""
    threshold: Points = 0
    points: Points = 0


class RowSpec(NamedTuple):
    """A named row. Scores follow its id, never its name or its place."""

    id: str
    name: str
    formula: Formula | None = None

    @property
    def is_computed(self) -> bool:
        """Whether nothing can be entered in it."""
        return self.formula is not None and self.formula.kind != "times"


class Rules(NamedTuple):
    lowest_wins: bool = False
    ending: Ending = "none"
    goal: Points = 0  # the limit or the target
    round_count: int = 0  # for the ending "rounds"
    play_on: bool = False  # at a limit: the eliminated drop out and the rest go on
    counts_down: bool = False  # totals show what is left of the target
    exact: bool = False  # an entry that would pass the target scores 0
    by_turns: bool = False  # the ending is checked after each entry, and rounds close by themselves
    rows: tuple[RowSpec, ...] = ()  # a fixed sheet of named rows, which has no ending
    round_names: tuple[str, ...] = ()  # of the first rounds; later ones are numbered
    dealer_mark: bool = False
    dealer_sits_out: bool = False
    sits_out_from: int = 0  # with fewer columns than this, the dealer plays after all
    round_sums: tuple[Points, ...] = ()  # what a round may add up to; empty for no check
    sweep: bool = False  # one side may take it all: the rest each get the round sum, or it is taken off
    blank_is_zero: bool = False  # closing a round writes zeros without asking
    same_key: bool = False
    decimals: bool = False  # the point key shows even before the sheet holds a decimal
    aside: str = ""  # the name of the side figure, if cells have one
    aside_carries: bool = False  # each round starts with the last round's side figures
    currency: str = ""  # totals are money, and should add up to zero
    compact: bool = False  # no subtotal rows
    card: str = ""  # the text of the scorecard, from which the settings above then follow
    house: Answers = ()  # to the card's house questions, where they were answered

    @property
    def needs_engine(self) -> bool:
        """Whether a card works something out: the sheet's own, or one that stands for a setting."""
        return bool(self.card or self.exact or self.round_sums) or any(spec.formula for spec in self.rows)

    @property
    def offers_same(self) -> bool:
        """Rounds with a sum often repeat a figure, so they have the key unasked."""
        return self.same_key or bool(self.round_sums)


class UnsureInk(NamedTuple):
    """Handwriting that could not be read for sure. It stays with its cell, and counts for nothing."""

    strokes: tuple[tuple[tuple[int, int], ...], ...]  # from the cell's corner, in hundredths of its height
    readings: tuple[Points, ...] = ()  # the likeliest first
    aside: bool = False  # how saves and backups name the question ASIDE
    ask: str = ""
    member: int = 0
    sums: tuple[str, ...] = ()  # each reading's sum or "", and empty when none is a sum

    def spot_in(self, row: int, seat: int) -> "Spot":
        """Returns the spot that it was written for."""
        return Spot(row, seat, ASIDE if self.aside else self.ask, self.member)

    def written_for(self, spot: "Spot") -> "UnsureInk":
        is_aside = spot.ask == ASIDE
        return self._replace(aside=is_aside, ask="" if is_aside else spot.ask, member=spot.member)


class Cell(NamedTuple):
    score: Score = None  # as entered: a count in a `times` row, and under a card's formula an overruling
    sum: str = ""  # as typed ("12+7-3"), so that its parts can be edited later
    inks: tuple[UnsureInk, ...] = ()
    absent: bool = False  # they had not joined yet, or had left
    answers: Answers = ()
    points: Score = None


class Row(NamedTuple):
    """Its cells are kept field by field, so that a column adds up without a line of Python for each cell."""

    scores: tuple[Score, ...]  # by seat
    kind: RowKind = "round"  # or an edited total's difference, or a latecomer's starting score
    sums: tuple[str, ...] = ()  # by seat, or empty when the row has none
    asides: tuple[Score, ...] = ()  # how saves and backups hold the answers to ASIDE, which `cell` gives
    spec_id: str = ""  # which named row this is
    dealer: str = ""  # a person's id, or a side's if it has no people; empty where it follows from above
    inks: tuple[tuple[UnsureInk, ...], ...] = ()  # by seat, or empty when the row has none
    absent: tuple[bool, ...] = ()  # by seat, or empty when all were at the table
    answers: tuple[Answers, ...] = ()  # by seat, or empty when the row has none
    hand: Answers = ()  # to the questions about the whole round
    points: tuple[Score, ...] = ()  # by seat, what the card made of the row, kept once the game is finished

    @property
    def is_entered(self) -> bool:
        """Whether it holds a score, or an answer to a card."""
        return self.scores.count(None) < len(self.scores) or bool(self.answers or self.hand)

    @property
    def seated(self) -> list[int]:
        """The seats that took part. Whoever has a score in the row did."""
        return [
            seat
            for seat, score in enumerate(self.scores)
            if score is not None or not (self.absent and self.absent[seat])
        ]

    def cell(self, seat: int) -> Cell:
        answers = self.answers[seat] if self.answers else ()
        if self.asides and self.asides[seat] is not None:
            answers += (Answer(ASIDE, self.asides[seat]),)
        return Cell(
            self.scores[seat],
            self.sums[seat] if self.sums else "",
            self.inks[seat] if self.inks else (),
            self.absent[seat] if self.absent else False,
            answers,
            self.points[seat] if self.points else None,
        )

    def with_cells(self, cells: list[Cell]) -> "Row":
        scores, sums, inks, absent, answers, points = zip(*cells, strict=True)
        asides: tuple[Score, ...] = ()
        if any(answer.id == ASIDE for cell in answers for answer in cell):
            asides = tuple(
                next((found.figure for found in cell if found.id == ASIDE), None) for cell in answers
            )
            answers = tuple(tuple(found for found in cell if found.id != ASIDE) for cell in answers)
        return self._replace(
            scores=scores,
            sums=sums if any(sums) else (),
            asides=asides,
            inks=inks if any(inks) else (),
            absent=absent if any(absent) else (),
            answers=answers if any(answers) else (),
            points=points if self.points else (),
        )

    def with_cell(self, seat: int, cell: Cell) -> "Row":
        return self.with_cells(
            [cell if column == seat else self.cell(column) for column in range(len(self.scores))]
        )


class Game(NamedTuple):
    """In a game in progress the last row is the open round, unless its rows are named.

    A finished game may have no rows at all: a result needs no scores.
    """

    id: str  # empty for a blank sheet, which is not stored
    rivalry_id: str
    number: int
    sides: tuple[Side, ...]  # by seat
    rules: Rules
    rows: tuple[Row, ...]
    started: int  # seconds since 1970
    finished: int | None = None
    winners: tuple[str, ...] = ()  # side ids: several for a shared win, none for no winner or a loss
    note: str = ""
    counted: bool = True  # in tallies, statistics and people's records
    copy_of: str = ""  # the game of which a merge kept this differing copy
    edits: int = 0  # the store raises it with every change, so that a merge knows the later copy
    aliases: tuple[str, ...] = ()  # its other ids in imported files
    origin: str = ""  # tells it from another game, where its id is of a kind that two games may share
    extended_to: int = 0  # the round to which it was taken past its ending, which waits for that round
    left: tuple[str, ...] = ()  # ids of the sides that have left, whose columns stay
    revisions: Revisions = ()


class Vacancy(NamedTuple):
    """The place that someone has left in a team. It waits for a substitute until that game ends."""

    game_number: int
    side_id: str  # of the team, as it is without them
    leaver: str  # a person's id
    place: int  # among the members, from 0
    team_name: str = ""  # which a team loses while it is one person
    deals: int = 0  # the round in play, if it was theirs to deal


class Rivalry(NamedTuple):
    id: str
    name: str
    sides: tuple[Side, ...]  # those who stay in the game in play, and so those of the next
    rules: Rules
    # None until the sheet is written on. Two devices must not start different games under one id.
    game_id: str | None = None
    edits: int = 0
    aliases: tuple[str, ...] = ()  # its other ids: in imported files, or of rivalries merged into it
    earlier_rules: tuple[Rules, ...] = ()  # those with a setting that no longer applies, the latest first
    bench: tuple[Side, ...] = ()  # unticked before they finished a game here, and still on the tick list
    vacancies: tuple[Vacancy, ...] = ()
    revisions: Revisions = ()

    @property
    def ids(self) -> tuple[str, ...]:
        return self.id, *self.aliases


class Spot(NamedTuple):
    """Where a figure goes: a cell's score, or the answer to a question."""

    row: int
    seat: int  # 0 for a question about the whole round
    ask: str = ""  # the id of a question or a carry; empty for the points
    member: int = 0  # the place in the team, for a question that each player answers
