"""Puts a scorecard into a sheet's rules. The engine is imported late, so a plain sheet starts without it."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from inkscore.games.errors import Refused
from inkscore.games.figures import WHOLE, Points
from inkscore.games.sheet.model import Answer, Answers, Formula, Game, Row, RowSpec, Rules, Spot
from inkscore.wording import phrase

if TYPE_CHECKING:
    from inkscore.games.cards.card import Answer as Given
    from inkscore.games.cards.card import Card, CardQuestion, Page
    from inkscore.games.cards.play import CardAsked

NOT_ASKED = phrase("That is not asked here.")


@cache
def _loader() -> Callable[[str], "Card"]:
    """Imports it once, as one tap asks for its card dozens of times."""
    from inkscore.games.cards.loading import load

    return load


def card_of(rules: Rules) -> "Card":
    return _loader()(rules.card)


def page_of(rules: Rules) -> "Page":
    return card_of(rules).page if rules.card else "rounds"


def with_card(rules: Rules, text: str) -> Rules:
    """Returns the rules that follow from a card, or without one those of a plain sheet."""
    if not text:
        return Rules(compact=rules.compact)
    card = card_of(Rules(card=text))
    house = rules.house if rules.card == text else ()
    return Rules(
        lowest_wins=card.lowest_wins,
        counts_down=card.counts_down,
        by_turns=card.by_entries,
        rows=_named_rows(Rules(card=text, house=house)) if card.page == "pad" else (),
        round_names=card.round_names,
        dealer_mark=card.dealer,
        dealer_sits_out=bool(card.sits_out_from),
        sits_out_from=card.sits_out_from,
        blank_is_zero=card.page == "rounds" and not card.score,
        decimals=card.decimals,
        currency=(rules.currency if rules.card == text else "") or card.currency,
        compact=rules.compact,
        card=text,
        house=house,
    )


def table_sizes(card: "Card") -> range:
    """Returns the numbers of columns at which the house questions can differ."""
    formulas = (formula for ask in card.house for formula in (ask.when, ask.default, ask.low, ask.high))
    least, most = card.columns
    varies = any(formula and "columns" in formula.names for formula in formulas)
    return range(least, (most if varies else least) + 1)


def _named_rows(rules: Rules) -> tuple[RowSpec, ...]:
    """Lists a pad's rows, without those that the house answers alone hide at a table of any size."""
    from inkscore.games.cards.asking import settled_house

    card, specs = card_of(rules), []
    houses = [settled_house(card, house_answers(rules), columns)[1] for columns in table_sizes(card)]
    for row in card.rows:
        with suppress(ArithmeticError, KeyError):
            when = row.when
            if when and all(when.names <= house.keys() and not when.run(dict(house)) for house in houses):
                continue
        formula = None if row.asks else Formula("bonus" if row.counts else "subtotal")
        specs.append(RowSpec(row.id, row.label, formula))
    return tuple(specs) or (RowSpec(card.rows[0].id, card.rows[0].label),)


def with_answer(answers: Answers, id: str, value: Points | str | None, member: int = 0) -> Answers:
    """Replaces one answer, or with None removes it. They are kept sorted, so that equal rows are equal."""
    kept = [answer for answer in answers if (answer.id, answer.member) != (id, member)]
    if value is not None:
        kept.append(
            Answer(id, None, value, member) if isinstance(value, str) else Answer(id, value, "", member)
        )
    return tuple(sorted(kept, key=lambda answer: (answer.id, answer.member)))


def with_cell_answer(row: Row, spot: Spot, value: Points | str | None) -> Row:
    cell = row.cell(spot.seat)
    answers = with_answer(cell.answers, spot.ask, value, spot.member)
    return row.with_cell(spot.seat, cell._replace(answers=answers))


def given(question: "CardQuestion", answer: Answer) -> "Given":
    """Returns an answer as the engine takes it."""
    return bool(answer.figure) if question.kind == "tick" else answer.choice or answer.figure or 0


def checked(asked: "CardAsked", value: Points | str | None) -> Points | str | None:
    """Returns the value as it is stored. Raises Refused, with the range, if the question does not take it."""
    from inkscore.games.cards.answers import check_answer

    if value is not None and asked.question.kind == "tick":
        return WHOLE if value else 0
    if value is not None:
        check_answer(asked, value)
    return value


def house_answers(rules: Rules) -> dict[str, "Given"]:
    questions = {question.id: question for question in card_of(rules).house}
    return {answer.id: given(questions[answer.id], answer) for answer in rules.house}


def house_asked(rules: Rules, columns: int) -> tuple["CardAsked", ...]:
    """Lists the house questions for this many columns, or for the nearest number that the card takes."""
    from inkscore.games.cards.asking import house_questions

    card = card_of(rules)
    least, most = card.columns
    return house_questions(card, house_answers(rules), max(least, min(columns, most)))


def with_house(rules: Rules, id: str, value: Points | str | None, columns: int = 0) -> Rules:
    """Answers a house question. Raises Refused for an answer that it does not take."""
    asked = next((asked for asked in house_asked(rules, columns) if asked.question.id == id), None)
    if asked is None:
        raise Refused(NOT_ASKED)
    rules = rules._replace(house=with_answer(rules.house, id, checked(asked, value)))
    return rules._replace(rows=_named_rows(rules)) if rules.rows else rules


def has_start_row(rules: Rules) -> bool:
    """Says whether the sheet opens with a row for the total that the card gives everyone."""
    return bool(rules.card) and card_of(rules).start.constant != 0


def closing_rows(game: Game) -> list[int]:
    """Lists them by index. No round comes after one."""
    if not (game.rules.card and game.rows) or game.rows[-1].kind == "round":
        return []
    return [index for index, row in enumerate(game.rows) if row.kind == "closing"]


def blank_closing_rows(game: Game) -> tuple[Row, ...]:
    rows = card_of(game.rules).rows if game.rules.card and not game.rules.rows else ()
    return tuple(Row((None,) * len(game.sides), "closing", spec_id=row.id) for row in rows)


def awaits_closing(game: Game) -> bool:
    """Says whether the card has closing rows that have yet to appear."""
    return game.finished is None and bool(blank_closing_rows(game)) and not closing_rows(game)
