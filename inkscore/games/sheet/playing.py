"""Runs a game's rows through its card. Only the rows from the first that has changed are run again."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from operator import ne
from typing import NamedTuple

from inkscore.games.cards import asking, closing, scoring
from inkscore.games.cards.card import POINTS, Card, CardQuestion, CardRow, Slot
from inkscore.games.cards.card import Answer as Given
from inkscore.games.cards.play import CardAsked, CardClosing, CardState, Flag, Hand, Scored
from inkscore.games.figures import Points, Score
from inkscore.games.sheet.chairs import Dealer, dealing_order, first_able
from inkscore.games.sheet.model import Game, Row
from inkscore.games.sheet.scorecard import card_of, given, has_start_row, house_answers

Entered = tuple[dict[Slot, Given], dict[Slot, Points]]
"""A row's answers, and the figures in it that overrule the card."""


class Attempt(NamedTuple):
    """A round, or one column's entry, as the engine saw it."""

    before: CardState
    hand: Hand
    scored: Scored | None  # None while nothing has been entered


@dataclass(eq=False)
class RowOutcome:
    """What the card made of one row. It is one object for as long as the row and its result stay."""

    before: CardState
    after: CardState
    points: tuple[Score, ...]  # as they are shown
    counted: tuple[Score, ...]  # what the totals moved by, which is otherwise at a restart or in a subtotal
    place: int = 0  # of whoever deals or starts, in the dealing order
    next_place: int = 0
    attempts: tuple[Attempt, ...] = ()
    asked: tuple[CardAsked, ...] = ()  # of a named or closing row
    entered: Entered | None = None  # likewise

    @property
    def results(self) -> list[Scored]:
        return [attempt.scored for attempt in self.attempts if attempt.scored]

    @property
    def flags(self) -> list[Flag]:
        return [flag for scored in self.results for flag in scored.flags]


class Played(NamedTuple):
    game: Game
    card: Card
    order: list[Dealer]
    steps: tuple[RowOutcome, ...]  # by row
    opening: CardState
    state: CardState  # after the last round
    closing: CardClosing


# One tap asks about the game as it is, as it was before the typing began, and as it will be.
_KEPT = 3
_recent: tuple[Played, ...] = ()


def played(game: Game) -> Played:
    global _recent
    recent = _recent  # Another thread may replace it meanwhile.
    for known in recent:
        if known.game is game:
            return known
    setting = _setting(game)
    alike = [known for known in recent if _setting(known.game) == setting]
    # The store keeps a copy of the game that a command has just played through.
    sheet = game.rows, game.finished is None
    same = next((known for known in alike if (known.game.rows, known.game.finished is None) == sheet), None)
    play = same._replace(game=game) if same else _played(game, alike[0] if alike else None)
    _recent = play, *[known for known in recent if known is not same][: _KEPT - 1]
    return play


def _setting(game: Game) -> object:
    """Returns all that the card reads of a game, beside its rows and whether it is finished."""
    return game.rules, game.sides, game.number, game.extended_to


def _changed_rows(old: Sequence[Row], new: Sequence[Row]) -> set[int]:
    """Returns the indexes of the rows that must be read again.

    The last row of each game is among them, as an open round is run otherwise than a closed one.
    """
    last = max(0, min(len(old), len(new)) - 1)
    differing = compress(range(last), map(ne, old, new))
    return {index for index in differing if not _is_alike(old[index], new[index])}.union(
        range(last, len(new))
    )


def _is_alike(old: Row, new: Row) -> bool:
    """The card never reads the points that a finished game keeps."""
    return old._replace(points=new.points) == new


def card_row(card: Card, row: Row) -> CardRow:
    return next(spec for spec in card.rows if spec.id == row.spec_id)


def questions_of(card: Card, row: Row) -> tuple[CardQuestion, ...]:
    return card_row(card, row).asks if row.spec_id else card.asks


def typed_id(card: Card, row: Row) -> str:
    """Returns the id of the question whose answer is the cell's score, or nothing if a formula gives it."""
    if not row.spec_id:
        return "" if card.score else POINTS
    spec = card_row(card, row)
    return spec.id if spec.asks and spec.points.text == spec.id else ""


def _entered(card: Card, row: Row, seats: Sequence[int]) -> Entered:
    questions, typed = {question.id: question for question in questions_of(card, row)}, typed_id(card, row)
    answers = {Slot(answer.id): given(questions[answer.id], answer) for answer in row.hand}
    overruled: dict[Slot, Points] = {}
    picked: dict[str, list[int]] = {}
    for seat in seats:
        cell = row.cell(seat)
        if cell.score is not None and typed:
            answers[Slot(typed, seat)] = cell.score
        elif cell.score is not None:
            overruled[Slot(row.spec_id or POINTS, seat)] = cell.score
        for answer in row.answers[seat] if row.answers else ():
            question = questions.get(answer.id)
            if question is None:
                overruled[Slot(answer.id, seat)] = answer.figure or 0
            elif question.kind == "pick":
                picked.setdefault(answer.id, []).extend([seat] if answer.figure else [])
            else:
                column = None if question.per == "round" else seat
                member = answer.member if question.per == "player" else None
                answers[Slot(answer.id, column, member)] = given(question, answer)
    return answers | {Slot(id): tuple(columns) for id, columns in picked.items()}, overruled


def _moved(before: CardState, after: CardState, points: Sequence[Score]) -> tuple[Score, ...]:
    changes = zip(before.totals, after.totals, points, strict=True)
    return tuple(None if score is None and new == old else new - old for old, new, score in changes)


def _is_open(game: Game, index: int) -> bool:
    return index == len(game.rows) - 1 and game.finished is None


def _members(game: Game, index: int) -> tuple[int, ...]:
    """Counts each team as it played that round, so that a change of members leaves old hands alone."""
    present = [len(side.people) or 1 for side in game.sides]
    answered = [
        max([answer.member for answer in answers], default=0) + 1
        for answers in game.rows[index].answers or [()] * len(present)
    ]
    if game.rows[index].answers and not _is_open(game, index):
        # The fullest team shows how many played, even where a correction has blanked someone's answers.
        present = [min(count, max(answered)) for count in present]
    return tuple(map(max, present, answered))


def _dealer_place(order: list[Dealer], row: Row, state: CardState, due: int) -> int:
    """Finds who deals a round. It passes over whoever is out or away, unless they are written down."""
    written = next((place for place, dealer in enumerate(order) if dealer.id == row.dealer), None)
    if written is not None and row.is_entered:
        return written
    able = [seat for seat in row.seated if not state.out[seat]]
    return first_able(order, due if written is None else written, able)


def _round(
    card: Card,
    game: Game,
    order: list[Dealer],
    index: int,
    before: CardState,
    due: int,
    earlier: RowOutcome | None,
    has_changed: bool,
) -> RowOutcome:
    """Scores a round. `earlier` is what the card last made of the row, and serves for hands that stay."""
    row, state = game.rows[index], before
    place, seated = _dealer_place(order, row, state, due), tuple(row.seated)
    dealer = order[place].seat
    if card.by_entries:
        state = scoring.after_leaving(card, state, seated)
    is_open = _is_open(game, index)
    is_waiting = is_open and not row.is_entered
    number = [other.kind for other in game.rows[: index + 1]].count("round") if game.extended_to else 0
    is_further, goes_on = 0 < number <= game.extended_to, number < game.extended_to
    entering = sorted(seated, key=lambda seat: seat < dealer) if card.by_entries else [None]
    attempts, points = [], list[Score]([None] * len(game.sides))
    known = {old.hand.entering: old for old in earlier.attempts} if earlier and earlier.place == place else {}
    members = None
    for seat in entering:
        attempt = known.get(seat)
        if attempt and not has_changed:
            hand = attempt.hand
        else:
            answers, overruled = _entered(card, row, seated if seat is None else [seat])
            members = members or _members(game, index)
            hand = Hand(answers, seated, dealer if card.dealer else None, seat, overruled, members)
        if is_waiting or (seat is not None and not hand.answers and not hand.overruled):
            attempts.append(Attempt(state, hand, None))
            continue
        start = state._replace(ended=False) if is_further and state.ended else state
        if not (attempt and attempt.scored and attempt.hand == hand):
            scored = scoring.score(card, start, hand, goes_on, lists=is_open)
        elif attempt.before is state and not game.extended_to:
            scored = attempt.scored
        else:
            scored = scoring.rescore(card, start, hand, attempt.before, attempt.scored, goes_on)
        attempts.append(Attempt(state, hand, scored))
        state = scored.state
        points = [old if new is None else new for old, new in zip(points, scored.points, strict=True)]
    results = [attempt.scored for attempt in attempts if attempt.scored]
    if card.by_entries:
        next_place = place + any(scored.restart for scored in results)
    else:
        next_place = place + (not any(scored.keeps_deal for scored in results))
    return RowOutcome(
        before, state, tuple(points), _moved(before, state, points), place, next_place, tuple(attempts)
    )


def _extra(game: Game, index: int, before: CardState, due: int) -> RowOutcome:
    """Counts an adjustment or a start. The card's own start is the first row, where a score overrules it."""
    points = amounts = game.rows[index].scores
    if index == 0 and game.rows[0].kind == "start" and has_start_row(game.rules):
        pairs = list(zip(points, before.starts, strict=True))
        points = tuple(start if score is None else score for score, start in pairs)
        amounts = tuple(0 if score is None else score - start for score, start in pairs)
    after = scoring.adjusted(before, tuple(amount or 0 for amount in amounts)) if any(amounts) else before
    return RowOutcome(before, after, points, points, due, due)


def _opening(card: Card, game: Game, latest: Played | None) -> CardState:
    first = next((row for row in game.rows if row.kind == "round"), None)
    seated = (first and tuple(first.seated)) or tuple(range(len(game.sides)))
    if latest and latest.opening.seated == seated:
        return latest.opening
    members = tuple(max(1, len(side.people)) for side in game.sides)
    return scoring.opening(card, house_answers(game.rules), members, seated)


def _played(game: Game, latest: Played | None) -> Played:
    """Runs the game. `latest` is the same game with other rows, whose work is reused where it can be."""
    card, order = (latest.card, latest.order) if latest else (card_of(game.rules), dealing_order(game.sides))
    opening, earlier = _opening(card, game, latest), latest.steps if latest else ()
    changed = _changed_rows(latest.game.rows if latest else (), game.rows)
    named = {row.spec_id: index for index, row in enumerate(game.rows) if row.spec_id} if card.rows else {}
    kept = min([*changed, *named.values()], default=0) if latest and latest.opening is opening else 0
    steps, blank = list(earlier[:kept]), (None,) * len(game.sides)
    state, due = (steps[-1].after, steps[-1].next_place) if steps else (opening, game.number - 1)
    for index, row in enumerate(game.rows[kept:], kept):
        if row.spec_id:
            steps.append(RowOutcome(state, state, blank, blank, due, due))
            continue
        if row.kind == "round":
            old = earlier[index] if index < len(earlier) else None
            steps.append(_round(card, game, order, index, state, due, old, index in changed))
        else:
            steps.append(_extra(game, index, state, due))
        state, due = steps[-1].after, steps[-1].next_place
    is_alike = latest and len(earlier) == len(steps) and latest.state == state
    closed = _close(card, game, named, steps, state, latest if is_alike else None)
    return Played(game, card, order, tuple(steps), opening, state, closed)


def _close(
    card: Card,
    game: Game,
    named: dict[str, int],
    steps: list[RowOutcome],
    state: CardState,
    latest: Played | None,
) -> CardClosing:
    """Scores the named rows into their `steps`. `latest` came to the same state, with as many rows."""
    if latest and not named and not (card.rows and any(row.spec_id for row in latest.game.rows)):
        return latest.closing
    earlier = {
        id: latest.steps[index]
        for id, index in named.items()
        if latest and latest.game.rows[index] == game.rows[index]
    }
    answers: dict[Slot, Given] = {}
    overruled: dict[Slot, Points] = {}
    for id, index in named.items():
        entered = (id in earlier and earlier[id].entered) or _entered(card, game.rows[index], state.seated)
        steps[index].entered = entered
        answers |= entered[0]
        overruled |= entered[1]
    closed = closing.close(card, state, answers, overruled, bool(named), latest and latest.closing, earlier)
    for spec, points, asked in closed.rows:
        if spec.id in named:
            step, old = steps[named[spec.id]], earlier.get(spec.id)
            if old and (old.points, old.asked, old.before, old.place) == (
                points,
                asked,
                step.before,
                step.place,
            ):
                steps[named[spec.id]] = old
            else:
                step.points, step.asked, step.counted = points, asked, points if spec.counts else step.counted
    return closed


def asked_in(card: Card, step: RowOutcome) -> list[tuple[int | None, CardAsked]]:
    """Lists the questions that show in a row, each with the seat that makes the entry, if one does."""
    found: list[tuple[int | None, CardAsked]] = [(None, asked) for asked in step.asked]
    # A restart cuts the round short, as the next leg has another starter.
    is_cut_short = any(scored.restart for scored in step.results)
    for before, hand, scored in step.attempts:
        if scored and scored.asked is not None:
            found += [(hand.entering, asked) for asked in scored.asked]
        elif hand.entering is None or scored or not (is_cut_short or before.out[hand.entering]):
            found += [(hand.entering, asked) for asked in asking.questions(card, before, hand)]
    return found
