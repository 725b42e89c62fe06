"""Which cells take a figure, what they are called, and whether a row adds up."""

import math

from inkscore.games.figures import WHOLE, Points, Score
from inkscore.games.sheet.deal import sitting_out
from inkscore.games.sheet.model import Game, Spot, UnsureInk
from inkscore.games.sheet.presence import leavers
from inkscore.games.sheet.scorecard import card_of
from inkscore.games.sheet.totals import (
    card_play,
    card_questions,
    counted_rows,
    has_score,
    is_computed,
    missing_questions,
    open_row,
    round_number,
    seats_in_play,
    spec_of,
    totals,
)
from inkscore.wording import Words, phrase, pphrase


def figure_at(game: Game, spot: Spot) -> Score:
    row = game.rows[spot.row]
    if not spot.ask:
        return row.scores[spot.seat]
    for answer in (*row.cell(spot.seat).answers, *row.hand):
        if answer.id == spot.ask and answer.member == spot.member:
            return answer.figure
    return None


def answer_at(game: Game, spot: Spot) -> Score | str | tuple[int, ...]:
    """Returns the figure at the spot, or a card's tick, choice or pick. A row to come has none."""
    if spot.row >= len(game.rows):
        return None
    questions = card_questions(game, spot.row) if game.rules.card else ()
    return next((asked.value for asked in questions if asked.spot == spot), figure_at(game, spot))


def ink_at(game: Game, spot: Spot) -> UnsureInk | None:
    inks = game.rows[spot.row].inks
    if not inks:
        return None
    return next((ink for ink in inks[spot.seat] if spot == ink.spot_in(spot.row, spot.seat)), None)


def open_seats(game: Game, index: int) -> list[int]:
    """Lists the cells that take a figure. A blank is closed to whoever is out, sits out or has left."""
    row = game.rows[index]
    if is_computed(game.rules, row):
        return []
    if game.rules.card:
        out = card_play(game).steps[index].before.out
        playing = {seat for seat, hand in enumerate(out) if row.spec_id or not hand}
    else:
        playing = set(seats_in_play(game))
    playing -= {sitting_out(game, index)}
    if row.absent:
        playing -= leavers(game).difference(row.seated)
    return [seat for seat, score in enumerate(row.scores) if seat in playing or score is not None]


def playing_seats(game: Game, index: int) -> list[int]:
    """Lists the open seats of those who played that row. A latecomer may fill a cell but need not."""
    seated = game.rows[index].seated
    return [seat for seat in open_seats(game, index) if seat in seated]


def blank_seats(game: Game, index: int) -> list[int]:
    """Lists the seats that still need a score or an answer in that row."""
    if game.rules.card:
        return sorted({asked.spot.seat for asked in missing_questions(game, index) if asked.is_in_cell})
    return [seat for seat in playing_seats(game, index) if game.rows[index].scores[seat] is None]


def is_partly_filled(game: Game) -> bool:
    """Says whether the open round has both a score and a blank that someone should still fill."""
    index = open_row(game)
    return index is not None and has_score(game.rows[index:]) and has_blanks(game, index)


def has_blanks(game: Game, index: int) -> bool:
    """Says whether a row lacks a score, or any answer that its card waits for."""
    return bool(missing_questions(game, index) if game.rules.card else blank_seats(game, index))


def lacks_an_answer(game: Game, index: int) -> bool:
    """Says whether a card leaves a round, or an entry in it, uncounted."""
    return bool(game.rules.card) and not all(
        scored.complete for scored in card_play(game).steps[index].results
    )


def flags_of(game: Game, index: int) -> list[Words]:
    """Lists what a card finds wrong with a row, each as a sentence."""
    if not game.rules.card:
        return []
    row, play = game.rows[index], card_play(game)
    step = play.steps[index]
    if row.spec_id:
        return [flag.words for flag in play.closing.flags if flag.key.split(".")[:2] == ["row", row.spec_id]]
    flags = [flag.words for at, flag in enumerate(step.flags) if flag not in step.flags[:at]]
    if not flags and index != open_row(game) and lacks_an_answer(game, index):
        return [phrase("An answer is missing, so it does not count.")]
    return flags


def row_name(game: Game, index: int, number: int) -> str:
    """Returns the name that the rules give the row at `index`, which is round `number`, or else nothing."""
    row = game.rows[index]
    names, spec = game.rules.round_names, spec_of(game.rules, row)
    name = names[number - 1] if row.kind == "round" and number <= len(names) else ""
    if not game.rules.card:
        return spec.name if spec else name
    from inkscore.games.cards.words import worded

    card = card_of(game.rules)
    # The saved rules hold a round's name without the card's translations of it.
    name = next((own for own in card.round_names if own == name), name)
    return worded(next((named.label for named in card.rows if named.id == row.spec_id), name))


def row_in_words(game: Game, index: int) -> Words:
    """Names a row for the middle of a sentence: round 3, Military, or the adjustment."""
    number, kind = round_number(game, index), game.rows[index].kind
    if name := row_name(game, index, number):
        return name
    if kind == "round":
        return phrase("round {number}", number=number)
    return pphrase("row", "the start") if kind == "start" else pphrase("row", "the adjustment")


def row_title(game: Game, index: int) -> Words:
    """Names a row for the start of a sentence: Round 3, Military, or The adjustment."""
    number = round_number(game, index)
    unnamed = {
        "round": phrase("Round {number}", number=number),
        "adjustment": pphrase("row", "The adjustment"),
        "start": pphrase("row", "The start"),
    }
    return row_name(game, index, number) or unnamed[game.rows[index].kind]


def takes_decimals(game: Game) -> bool:
    """Says whether the rules ask for them, or the sheet holds one."""
    if game.rules.decimals or game.rules.currency:
        return True
    # A long game is judged by its totals and its latest rows, so that no tap reads all of it.
    figures = set(totals(game)).union(*[row.scores + row.asides for row in game.rows[-16:]])
    if game.rules.card:
        figures.update([question.step for question in card_of(game.rules).asks if question.id != "points"])
    return math.gcd(WHOLE, *filter(None, figures)) != WHOLE


def unexpected_sum(game: Game, index: int) -> Score:
    """Returns the round's sum if the rules do not allow it. A row in play is checked once it is full."""
    row, sums = counted_rows(game)[index], game.rules.round_sums
    if not sums or row.kind != "round" or not has_score([row]) or is_computed(game.rules, row):
        return None
    if index == open_row(game) and is_partly_filled(game):
        return None
    from inkscore.games.sheet.simple_cards import breaks_round_sums

    scores = tuple(sorted(row.scores[seat] or 0 for seat in playing_seats(game, index)))
    return sum(scores) if breaks_round_sums(sums, game.rules.sweep, scores) else None


def imbalance(game: Game) -> Points:
    """Adds up the totals of a game for money. Anything but zero is a mistake."""
    return sum(filter(None, totals(game))) if game.rules.currency else 0
