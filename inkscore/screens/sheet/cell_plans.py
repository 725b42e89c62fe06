"""Which figures a card's cells hold."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from inkscore.games.cards.card import POINTS, CardQuestion
from inkscore.games.sheet.model import Game, Rules
from inkscore.games.sheet.scorecard import card_of

_MOST_IN_TWO_LANES = 4


class Plan(NamedTuple):
    """What every cell of a row holds."""

    slots: tuple[tuple[str, int], ...]  # the figures on the left, each as a question's id and a member
    notes: tuple[str, ...]  # the ids of the ticks and choices
    ticks: tuple[str, ...]
    lanes: int  # how many slots stand one above another
    stacked: bool  # the points stand over the running total
    typed: bool  # the points are typed, and not worked out


def is_about_the_round(question: CardQuestion) -> bool:
    return question.per == "round" or question.kind == "pick"


def _in_cells(questions: Iterable[CardQuestion]) -> list[CardQuestion]:
    return [ask for ask in questions if not is_about_the_round(ask) and ask.id != POINTS]


def lanes_of(rules: Rules) -> int:
    """Counts the lines of figures in a cell that holds its running total. It is 0 for a plain cell."""
    card = card_of(rules)
    if card.page == "pad" or not (card.score or any(ask.id != POINTS for ask in card.asks)):
        return 0
    figures = sum(1 + (ask.per == "player") for ask in _in_cells(card.asks) if ask.kind == "number")
    return 2 if figures <= _MOST_IN_TWO_LANES else 3


def carry_lines(rules: Rules, seats: int) -> int:
    """Counts the lines that the carries take under a name. Two columns are wide enough for two on a line."""
    count = sum(1 for carry in card_of(rules).carries if carry.label)
    return (count + 1) // 2 if seats <= 2 else count


def plan_of(game: Game, index: int) -> Plan:
    row, members = game.rows[index], [len(side.people) for side in game.sides]
    answered = [answer.member + 1 for answers in row.answers for answer in answers]
    return _plan(game.rules, row.kind, row.spec_id, max(1, *members, *answered))


def round_plan(rules: Rules) -> Plan:
    """Returns the plan of a round's cell for one player."""
    return _plan(rules, "round", "", 1)


@lru_cache(maxsize=64)
def _plan(rules: Rules, kind: str, spec_id: str, members: int) -> Plan:
    card, lanes = card_of(rules), lanes_of(rules)
    asks, typed = (_in_cells(card.asks), not card.score) if kind == "round" else ([], kind == "adjustment")
    if row := next((row for row in card.rows if row.id == spec_id), None):
        # A figure that is its own points stands where points do.
        typed = [ask.id for ask in row.asks] == [row.points.text.strip()]
        asks = [] if typed else list(row.asks)
    figures = [ask for ask in asks if ask.kind == "number"]
    slots = tuple(
        (ask.id, member) for member in range(members) for ask in figures if member == 0 or ask.per == "player"
    )
    notes = tuple(ask.id for ask in asks if ask.kind != "number")
    ticks = tuple(ask.id for ask in asks if ask.kind == "tick")
    return Plan(slots, notes, ticks, min(len(slots), lanes or 2) or 1, stacked=lanes > 0, typed=typed)
