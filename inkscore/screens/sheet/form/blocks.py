"""A question as it stands on the form: its label and its keys."""

from collections.abc import Iterator
from typing import NamedTuple

from inkscore.games.cards.answers import few_values
from inkscore.games.cards.card import Card, Kind
from inkscore.games.cards.play import CardAsked
from inkscore.games.cards.words import worded
from inkscore.games.figures import WHOLE
from inkscore.games.sheet.questions import MOST_KEYS, Value
from inkscore.wording import pgettext
from inkscore.wording.formats import figure, plain_figure

NOBODY = -1
"""Stands for a seat on the key that picks no column."""


class AnswerKey(NamedTuple):
    name: str  # the end of its control's id
    label: str
    value: int | str  # a figure, a choice's key or a seat

    def stands_for(self, value: Value) -> bool:
        return self.value in (value or (NOBODY,)) if isinstance(value, tuple) else self.value == value


class FormBlock(NamedTuple):
    id: str
    kind: Kind
    label: str  # empty for a tick, whose key says it
    keys: tuple[AnswerKey, ...]  # none for a figure that is typed
    waits: bool  # behind the More key
    source: CardAsked  # without its answer


def waiting_ids(card: Card) -> frozenset[str]:
    """Returns the questions behind the More key: those with a default, and those that only follow them up."""
    ids, waiting = {question.id for question in card.asks}, set[str]()
    for question in card.asks:
        causes = ids & question.when.names if question.when else set()
        if question.waits or (causes and causes <= waiting):
            waiting.add(question.id)
    return frozenset(waiting)


def blank(asked: CardAsked) -> CardAsked:
    return CardAsked(asked.question, asked.slot, None, None, asked.low, asked.high, asked.among)


def block_of(card: Card, names: tuple[str, ...], asked: CardAsked) -> FormBlock:
    """Returns the question with its keys, whatever its answer. `names` are those of the columns."""
    question = asked.question
    label = "" if question.kind == "tick" else worded(question.label)
    keys = tuple(_keys(names, asked))
    return FormBlock(question.id, question.kind, label, keys, question.id in waiting_ids(card), blank(asked))


def _keys(names: tuple[str, ...], asked: CardAsked) -> Iterator[AnswerKey]:
    question = asked.question
    match question.kind:
        case "tick":
            yield AnswerKey("", worded(question.label), WHOLE)
        case "choice":
            yield from (AnswerKey(key, worded(label), key) for key, label in question.choices)
        case "number":
            for points in few_values(asked, MOST_KEYS):
                yield AnswerKey(plain_figure(points), figure(points), points)
        case "pick":
            for seat in asked.among:
                yield AnswerKey(str(seat + 1), names[seat], seat)
            if not asked.low:
                yield AnswerKey("0", pgettext("pick no player", "Nobody"), NOBODY)
