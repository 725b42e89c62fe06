"""A player enters their own score or side figure."""

from functools import partial

from inkscore.games.commands import scoring
from inkscore.games.commands.turns import after_turn
from inkscore.games.entry import Entry
from inkscore.games.errors import Refused
from inkscore.games.names import new_id
from inkscore.games.open_table import column_of
from inkscore.games.records import Change, Place
from inkscore.games.sheet.cells import answer_at, figure_at, row_in_words
from inkscore.games.sheet.model import ASIDE, Game, Rivalry, Spot
from inkscore.games.sheet.scorecard import page_of
from inkscore.phones.own_cells import own_spots
from inkscore.phones.parts import Fields
from inkscore.ui.state import Reservation, State, reservations_of
from inkscore.views.results import game_outcome
from inkscore.wording import formatted, phrase
from inkscore.wording.formats import figure, plain_figure, ungrouped, with_full_stop

RESERVED_SECONDS = 5  # after the organiser's last key in a cell
_CLOSED = phrase("That round is no longer open, so the score was not entered.")


def read_figure(fields: Fields) -> Entry:
    """Reads the field with the sign key beside it, as many phones' number pads have no minus."""
    entry = Entry.read(ungrouped(fields.figure))
    if fields.sign == "minus" and not entry.text.startswith("-"):
        return Entry.read(f"-{entry.text.removeprefix('+')}")
    return entry


def play(state: State, rivalry: Rivalry, seat: str, fields: Fields) -> State:
    game = scoring.game_in_play(state.records, rivalry)
    column = column_of(game.sides, seat)
    if column is None:
        raise Refused(_CLOSED)
    is_aside = False
    spot: Spot | None
    if game.rules.card:
        entered, spot = _answered(state, game, column, seat, fields)
    else:
        spot = own_spots(game, column).get(fields.move)
        if spot is None:
            raise Refused(_CLOSED)
        _check_free(state, game, spot, fields.game_id)
        entered, is_aside = _typed(state, game, spot, fields), spot.ask == ASIDE
    reserved, token = _reserved(state, game), new_id()
    label = phrase("{change}, from their phone", change=entered.label)
    state = state.then(entered._replace(label=label, token=token), partial(_tell_screens, rivalry.id, spot))
    # A figure that the organiser is half way through must not close a round or end the game.
    return state if reserved or is_aside else state.then(partial(_end_turn, rivalry.id, token))


def _tell_screens(rivalry_id: str, spot: Spot, state: State) -> State:
    game = scoring.game_in_play(state.records, state.records.rivalry(rivalry_id))
    place, answer = Place(game.id, spot), answer_at(game, spot)
    if answer is None:
        return state
    return state._replace(stack=tuple(screen.filled_by_phone(place, answer) for screen in state.stack))


def _answered(state: State, game: Game, column: int, seat: str, fields: Fields) -> tuple[Change, Spot]:
    from inkscore.phones import card_forms, card_moves

    offers = card_forms.offers(state.records.people(), game, column, seat)
    offer = next((offer for offer in offers if offer.form.key == fields.move.partition(":")[0]), None)
    if offer is None:
        raise Refused(_CLOSED)
    form = offer.form
    _check_free(state, game, form.spot, fields.game_id)
    if form.buttons or fields.move in offer.values:
        return card_moves.tapped(state.records, game, offer, fields, state.now), form.spot
    if form.adds:
        return card_moves.added(
            state.records, game, form.spot, read_figure(fields).value, state.now
        ), form.spot
    return _typed(state, game, form.spot, fields), form.spot


def _typed(state: State, game: Game, spot: Spot, fields: Fields) -> Change:
    _check_figure(game, spot, fields.seen)
    return scoring.enter(state.records, game, spot, read_figure(fields), state.now)


def _check_free(state: State, game: Game, spot: Spot, game_id: str) -> None:
    """Raises Refused if the organiser is in the way, or the form was made for another game."""
    reserved = _reserved(state, game)
    if None in reserved and page_of(game.rules) == "counter":
        raise Refused(phrase("The organiser is busy with this game, so that was not entered. Try again."))
    if None in reserved:
        raise Refused(phrase("The organiser is finishing this game, so the score was not entered."))
    if spot in reserved:
        raise Refused(phrase("The organiser is writing your score on the reader. Tell them yours."))
    if game_id not in ("", game.id):
        raise Refused(phrase("This game has been started again. Enter your figure again if it still holds."))


def _end_turn(rivalry_id: str, token: str, state: State) -> State:
    records = state.records
    change = after_turn(records, scoring.game_in_play(records, records.rivalry(rivalry_id)), state.now)
    if change is None:
        return state
    for game in change.put:
        if isinstance(game, Game) and game.finished is not None:
            state = state.say(with_full_stop(game_outcome(records.people(), game)))
    return state.then(change._replace(token=token))


def _reserved(state: State, game: Game) -> list[Spot | None]:
    """Lists the cells that the organiser is writing in, with None for the whole game."""

    def holds(reservation: Reservation) -> bool:
        is_fresh = reservation.place.spot is None or 0 <= state.now - reservation.since < RESERVED_SECONDS
        return (
            is_fresh
            and reservation.rivalry_id == game.rivalry_id
            and reservation.place.game_id in ("", game.id)
        )

    return [reservation.place.spot for reservation in reservations_of(state) if holds(reservation)]


def _check_figure(game: Game, spot: Spot, seen: str) -> None:
    now, row = figure_at(game, spot), row_in_words(game, spot.row)
    if seen == plain_figure(now):
        return
    if now is None:
        raise Refused(
            phrase(
                "Your figure for {row} has just been changed to blank. Enter yours again to replace it.",
                row=row,
            )
        )
    raise Refused(
        phrase(
            "Your figure for {row} has just been changed to {figure}. Enter yours again to replace it.",
            row=row,
            figure=formatted(figure, now),
        )
    )
