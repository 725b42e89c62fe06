"""Answering a card on the sheet: arming a figure, ticking, choosing, and picking players."""

from functools import partial

from inkscore.games.cards.words import card_phrase
from inkscore.games.commands import answers
from inkscore.games.entry import Entry
from inkscore.games.figures import WHOLE, Points
from inkscore.games.people import People, name_of
from inkscore.games.sheet.cells import figure_at, takes_decimals
from inkscore.games.sheet.model import Game, Spot
from inkscore.games.sheet.order import spots_in
from inkscore.games.sheet.questions import Asked, asked_at, round_questions
from inkscore.games.sheet.scorecard import card_of
from inkscore.screens.sheet.card.by_hand import open_details
from inkscore.screens.sheet.cell_plans import is_about_the_round
from inkscore.screens.sheet.editor import corrected, editor, leaving
from inkscore.screens.sheet.moving import arm, arm_in_place, move_on
from inkscore.screens.sheet.phones_figure import writing_at
from inkscore.ui.dialogs import Question
from inkscore.ui.number_entry import NumberEntry
from inkscore.ui.state import Action, State
from inkscore.ui.widgets import Button
from inkscore.wording import Words, pphrase


def spots_of_cell(game: Game, cell: Spot) -> list[Spot]:
    """Lists what is answered in a cell, player by player."""
    spots = (spot for spot in spots_in(game, cell.row) if spot.seat == cell.seat and is_in_a_cell(game, spot))
    return sorted(spots, key=lambda spot: spot.member)


def is_in_a_cell(game: Game, spot: Spot) -> bool:
    """Tells a column's or a player's question from one about the whole round."""
    card, spec_id = card_of(game.rules), game.rows[spot.row].spec_id
    asks = next((row.asks for row in card.rows if row.id == spec_id), card.asks)
    if card.by_entries and not spec_id:
        return True
    return not any(ask.id == spot.ask and is_about_the_round(ask) for ask in asks)


def questions_about(game: Game, index: int) -> list[Asked]:
    """Lists what a pad's row or a closing row asks of the whole table, such as who has the longest road."""
    return round_questions(game, index) if game.rows[index].spec_id else []


def is_awaited(game: Game, spot: Spot) -> bool:
    asked = asked_at(game, spot)
    return asked.is_due and asked.value is None if asked else figure_at(game, spot) is None


def tap_answers(cell: Spot, top: int, left: int, state: State) -> State:
    """Arms the cell's first blank, and on further taps each of its answers in turn."""
    armed = editor(state).spot

    def arm_next(state: State) -> State:
        game = editor(state).game(state)
        spots = spots_of_cell(game, cell)
        if not spots:
            state = arm_in_place(armed, top, left, state)
            about_row = next(iter(questions_about(game, cell.row)), None)
            if about_row is None:
                return open_details(cell, state)
            if about_row.question.kind == "pick":
                return _pick(about_row.spot, cell.seat, state)
            return tap_question(about_row.spot, state)
        if armed in spots:
            spot = spots[(spots.index(armed) + 1) % len(spots)]
        else:
            blanks = (spot for spot in spots_in(game, cell.row) if spot in spots and is_awaited(game, spot))
            spot = next(blanks, spots[0])
        return arm_in_place(spot, top, left, state)

    return leaving(arm_next, moves=True)(state)


def tap_question(spot: Spot, state: State) -> State:
    """Turns a tick over, lists the answers to a choice or a pick, or arms a figure."""
    armed = editor(state).spot

    def accept(state: State, value: Points) -> State:
        return _answer(spot, value, state)

    def ask(state: State) -> State:
        game = editor(state).game(state)
        asked = asked_at(game, spot)
        if asked and asked.question.kind == "tick":
            return _answer(spot, 0 if asked.standing else WHOLE, arm(armed, state))
        if asked and (keys := answer_keys(state.records.people(), game, asked)):
            return arm(armed, state).push(Question(asked.label, "", keys, name="choice"))
        if asked and not asked.is_in_cell:
            entry, decimals = Entry.of(figure_at(game, spot)), takes_decimals(game)
            return arm(armed, state).push(NumberEntry(asked.label, "", accept, entry, decimals))
        return arm(spot, state)

    return leaving(ask, moves=True)(state)


def answer_keys(people: People, game: Game, asked: Asked) -> tuple[Button, ...]:
    """Returns a key for each answer to a choice or a pick."""
    spot = asked.spot

    def key(name: int | str, label: Words, action: Action, is_chosen: bool = False) -> Button:
        return Button(f"ask:{spot.ask}:{name}", label, action, "chosen" if is_chosen else "plain")

    if asked.question.kind != "pick":
        return tuple(
            key(choice, card_phrase(label), partial(_choose, spot, choice), choice == asked.standing)
            for choice, label in asked.question.choices
        )
    keys = tuple(
        key(seat + 1, name_of(people, game.sides[seat]), partial(_pick, spot, seat), seat in _picked(asked))
        for seat in asked.among
    )
    nobody = key(0, pphrase("pick no player", "Nobody"), partial(_pick, spot, None))
    return keys if asked.least else (*keys, nobody)


def _picked(asked: Asked) -> tuple[int, ...]:
    return asked.standing if isinstance(asked.standing, tuple) else ()


def toggled(seats: tuple[int, ...], seat: int, most: int | None) -> tuple[int, ...]:
    """Adds a seat to those picked, or drops it again. A seat too many begins the pick afresh."""
    return (seat,) if seat not in seats and len(seats) == most else tuple(sorted({*seats} ^ {seat}))


def _pick(spot: Spot, seat: int | None, state: State) -> State:
    """Picks that seat or drops it again, or with None picks nobody."""

    def write(state: State) -> State:
        game = editor(state).game(state)
        asked = asked_at(game, spot)
        if asked is None:
            return state
        seats = () if seat is None else toggled(_picked(asked), seat, asked.most)
        answer = seats if seats or not asked.least else None
        change = answers.pick(state.records, game, spot.row, spot.ask, answer, state.now)
        return corrected(state, game, change)

    return writing_at(spot, write, state)


def _choose(spot: Spot, key: str, state: State) -> State:
    return _answer(spot, key, state, move_on if editor(state).spot == spot else None)


def _answer(spot: Spot, value: Points | str, state: State, onward: Action | None = None) -> State:
    def write(state: State) -> State:
        game = editor(state).game(state)
        state = corrected(state, game, answers.answer(state.records, game, spot, value, state.now))
        return state.then(partial(_if_still_armed, spot, onward)) if onward else state

    return writing_at(spot, write, state)


def _if_still_armed(spot: Spot, action: Action, state: State) -> State:
    """Takes the action, unless the answer has ended the game or raised a question."""
    return action(state) if getattr(state.screen, "spot", None) == spot else state


def tap_play_on(state: State) -> State:
    """Takes the closing rows away again."""
    game = editor(state).game(state)
    return state.swap(state.screen.covered(), answers.play_on(state.records, game, state.now))
