"""What a question accepts."""

from inkscore.games.cards.card import Answer
from inkscore.games.cards.play import CardAsked
from inkscore.games.cards.words import card_phrase
from inkscore.games.errors import Refused
from inkscore.games.figures import MAX_SCORE, TOO_LONG, WHOLE, Points
from inkscore.wording import Words, formats, formatted, phrase


def fits(asked: CardAsked, answer: object) -> bool:
    """Whether the answer is of the question's kind. Such an answer counts, even if it is out of range."""
    kind = asked.question.kind
    if kind == "number":
        return type(answer) is int and abs(answer) <= MAX_SCORE
    if kind == "tick":
        return type(answer) is bool
    if kind == "choice":
        return any(answer == key for key, _ in asked.question.choices)
    return isinstance(answer, tuple) and len(answer) == sum(column in answer for column in asked.among)


def objection(asked: CardAsked, answer: Answer) -> Words | None:
    """Says what is wrong with an answer. A pick may fall short, as it is made one column at a time."""
    question, low, high = asked.question, asked.low, asked.high
    if not fits(asked, answer):
        if question.kind == "number" and type(answer) is int:
            return TOO_LONG
        return phrase("{question} does not offer that answer.", question=card_phrase(question.label))
    if isinstance(answer, tuple) and high is not None and len(answer) > high:
        return phrase("{question}: pick {most} at most.", question=card_phrase(question.label), most=high)
    if type(answer) is not int:
        return None
    if low is not None and high is not None and not low <= answer <= high:
        return phrase(
            "{question} is from {low} to {high}.",
            question=card_phrase(question.label),
            low=formatted(formats.figure, low),
            high=formatted(formats.figure, high),
        )
    if answer % question.step:
        step = formatted(formats.figure, question.step)
        return phrase("{question} goes in steps of {step}.", question=card_phrase(question.label), step=step)
    return None


def check_answer(asked: CardAsked, answer: Answer) -> None:
    if words := objection(asked, answer):
        raise Refused(words)


def few_values(asked: CardAsked, most: int = 12) -> tuple[Points, ...]:
    """Returns every figure that the question accepts, or nothing if there are more than `most`."""
    if asked.question.kind != "number" or asked.low is None or asked.high is None:
        return ()
    values = range(asked.low + -asked.low % asked.question.step, asked.high + 1, asked.question.step)
    return tuple(values) if len(values) <= most else ()


def can_extend(asked: CardAsked, typed: str) -> bool:
    """Whether more digits after those typed, such as "1" or "-12.", could give a figure that is accepted."""
    step = asked.question.step
    low = -MAX_SCORE if asked.low is None else asked.low
    high = MAX_SCORE if asked.high is None else asked.high
    if typed.startswith(("-", "−")):
        low, high = -high, -low
    whole, point, decimals = typed.lstrip("-−").partition(".")
    if not whole and not point:
        return True
    size = int(whole or 0) * WHOLE + int(decimals[:2].ljust(2, "0"))
    # Each span holds longer figures that begin with what was typed: with decimals, then with more digits.
    first, last = size + 1, size + WHOLE // 10 ** len(decimals) - 1
    scale = 1
    while first <= high:
        if min(last, high) // step * step >= max(first, low):
            return True
        if point or not size:
            break
        scale *= 10
        first, last = size * scale, (size + WHOLE) * scale - 1
    return False
