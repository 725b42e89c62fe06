"""A card's answers and carries as they stand on the page. Only a sheet with a card imports this."""

from inkscore.games.cards.scoring import carried
from inkscore.games.cards.words import worded
from inkscore.games.people import People, name_of
from inkscore.games.sheet.cells import figure_at
from inkscore.games.sheet.model import Game, Rules, Spot
from inkscore.games.sheet.playing import played, typed_id
from inkscore.games.sheet.questions import Asked, cell_questions, round_questions
from inkscore.games.sheet.scorecard import card_of
from inkscore.games.sheet.totals import open_row
from inkscore.views.figures import Figures, Shown
from inkscore.views.rules import score_text
from inkscore.wording import pgettext
from inkscore.wording.formats import figure, listed, with_figure


def label_of(asked: Asked) -> str:
    return worded(asked.question.label)


def answer_text(people: People, game: Game, asked: Asked) -> str:
    if isinstance(asked.value, tuple):
        return listed([name_of(people, game.sides[seat]) for seat in asked.value])
    return _text(asked)


def _text(asked: Asked) -> str:
    value = asked.value
    if isinstance(value, str):
        return worded(dict(asked.question.choices)[value])
    if not isinstance(value, int):
        return ""
    if asked.question.kind == "tick":
        return pgettext("answer", "Yes") if value else ""
    return figure(value)


def hand_in_words(people: People, game: Game, index: int) -> str:
    """Recalls the answers about the whole round, but for those that only repeat their default."""
    words = []
    for asked in round_questions(game, index):
        text = answer_text(people, game, asked)
        if not text or asked.value == asked.default:
            continue
        if asked.question.kind == "tick":
            words.append(label_of(asked))
        else:
            is_clear = asked.is_due and asked.question.kind != "number"
            words.append(text if is_clear else with_figure(label_of(asked), text))
    return " · ".join(words)


def has_cell_answers(rules: Rules) -> bool:
    card = card_of(rules)
    in_rounds = any(ask.id != "points" and (ask.per != "round" or card.by_entries) for ask in card.asks)
    return in_rounds or any(row.asks and row.points.text != row.id for row in card.rows)


def card_cells(game: Game, index: int, open_to: list[int], resting: int | None) -> tuple[Figures, ...]:
    """Fills a row's cells with what the card made of them. Typed points show even before they count."""
    row, step = game.rows[index], played(game).steps[index]
    is_typed = row.kind in ("start", "adjustment") or typed_id(card_of(game.rules), row)
    answers: list[list[Shown]] = [[] for _ in row.scores]
    for asked in cell_questions(game, index):
        if asked.spot.ask:
            answers[asked.spot.seat].append(Shown(asked.spot, label_of(asked), _text(asked)))
    return tuple(
        Figures(
            score_text(game.rules, entered if points is None else points),
            closed=seat not in open_to,
            sits_out=seat == resting and entered is None and not points,
            answers=tuple(answers[seat]),
            by_hand=entered is not None and not is_typed,
        )
        for seat, (entered, points) in enumerate(zip(row.scores, step.points, strict=True))
    )


def shown_carries(game: Game, seat: int) -> tuple[Shown, ...]:
    """Lists a column's carries. Each is overruled in the last round in which that column scored."""
    card = card_of(game.rules)
    if not card.carries:
        return ()
    play = played(game)
    index = 0
    for at in reversed(range(len(game.rows))):
        if game.rows[at].kind == "round" and not game.rows[at].spec_id:
            index = at
            if play.steps[at].points[seat] is not None:
                break
    attempts = play.steps[-1].attempts if open_row(game) is not None else ()
    # An entry is over once it is made, but a round stays the one in play until it is finalized.
    waiting = (
        (before, hand)
        for before, hand, scored in attempts
        if not (card.by_entries and scored and scored.complete)
    )
    shown, row = [], game.rows[index]
    for carry, value in carried(card, play.state, seat, next(waiting, None)):
        spot = Spot(index, seat, ask=carry.id)
        by_hand = row.is_entered and figure_at(game, spot) is not None
        if by_hand and carry.shows:
            value = figure_at(game, spot) or 0
        text = worded(value) if isinstance(value, str) else figure(value)
        shown.append(Shown(spot, worded(carry.label), text, by_hand))
    return tuple(shown)
