"""A seat's own page in a round: what waits for it, its games, and exactly the moves that it may make."""

from collections.abc import Sequence
from typing import NamedTuple

from inkscore.games.chouette import requests, words
from inkscore.games.chouette.actions import Action, line_of, other
from inkscore.games.chouette.legal import awaited, legal_actions
from inkscore.games.chouette.money import money
from inkscore.games.chouette.rules import points_won, tie_doubles
from inkscore.games.chouette.seats import confirmers
from inkscore.games.chouette.state import Evening, Matchup, settlement_limit
from inkscore.games.names import listed
from inkscore.games.table import OpenTable
from inkscore.table.chouette_moves import NO, WITHDRAW, YES, move_stamp
from inkscore.table.views import Call, Choice, Form

TOO_FEW = "A round needs three players."

_CUBE_MOVES = (
    "double",
    "redouble",
    "take",
    "pass",
    "beaver",
    "raccoon",
    "stand",
    "fold",
    "accept",
    "decline",
)


class Card(NamedTuple):
    """One game against the box."""

    name: str
    role: str
    price: str
    cube: int  # 0 once the game is over
    status: str
    unanswered: bool
    moves: Form | None = None
    offer: Form | None = None
    most: int = 0  # points that may be offered
    results: Form | None = None


class Asking(NamedTuple):
    """A request as its asker or the one asked sees it."""

    id: str
    title: str
    text: str
    form: Form | None


def card(evening: Evening, game: Matchup) -> Card:
    played = evening.round
    role, price = words.role(played, game.name), money(game.price, evening.settings.currency)
    cube = 0 if game.ending else game.cube * (2 if game.pending else 1)
    return Card(game.name, role, price, cube, words.status(played, game), bool(game.pending or game.offer))


def calls(evening: Evening, table: OpenTable, seat: str) -> list[Call]:
    played, found = evening.round, []
    if seat == played.lone:
        found.append(Call("Stand or fold?", f"You are the last man. {words.last_man_terms(evening, seat)}"))
    elif seat in awaited(played):
        for game in played.live():
            section = f"game {game.name}"
            if game.pending and played.who(game, game.answerer) == seat:
                asker = played.who(game, other(game.answerer))
                found.append(Call(f"Answer {asker}’s {game.pending} to {2 * game.cube}", "", section))
            elif game.offer and played.who(game, other(game.offer.side)) == seat:
                asker, terms = played.who(game, game.offer.side), words.offer_terms(played, game, game.offer)
                found.append(Call(f"Answer {asker}’s offer", f"{terms}.", section))
    for request in requests.asked_of(table.requests, seat):
        asker, is_win = request.action.seat, request.action.verb == "win"
        title = f"Confirm {asker}’s win" if is_win else f"Answer {asker}: will you be partner?"
        found.append(Call(title, "", f"asking {request.id}"))
    # Only the box's page is longer than a screen.
    return found if seat == played.box else [call._replace(section="") for call in found]


def values(evening: Evening, table: OpenTable, seat: str) -> dict[str, object]:
    played = evening.round
    legal = legal_actions(evening, seat)

    def form(name: str | None, *verbs: str) -> Form | None:
        names = (name,) if name else ()
        actions = [each for each in legal if each.verb in verbs and each.names == names]
        if not actions:
            return None
        return Form(move_stamp(table, evening, actions[0]), _choices(evening, seat, actions))

    cards = [
        card(evening, game)._replace(
            moves=form(game.name, *_CUBE_MOVES),
            offer=form(game.name, "offer"),
            most=settlement_limit(game),
            results=form(game.name, "win"),
        )
        for game in played.games
        if seat in (played.box, game.name)
    ]
    others = [name for name in awaited(played) if name != seat]
    news = f"Waiting for {listed(others)}." if others else f"{words.consulting(evening)}."
    if not cards:
        news = "You are not in this round." if played.games else TOO_FEW
    elif played.partner:
        news = f"{played.partner} is {played.box}’s partner. {news}"
    return {
        "is_box": seat == played.box,
        "box": played.box,
        "news": news,
        "askings": _askings(evening, table, seat),
        "opening_moves": list(filter(None, (form(None, "double-all"), form(None, "tie")))),
        "cards": cards,
        "board": form(None, "win"),
        "partners": [form(each.name, "partner") for each in legal if each.verb == "partner"],
    }


def _choices(evening: Evening, seat: str, actions: Sequence[Action]) -> list[Choice]:
    choices = [
        Choice(line_of(each), *_wording(evening, seat, each), each.verb == "double-all") for each in actions
    ]
    if actions[0].verb == "win":
        choices.sort(key=lambda choice: not choice.label.startswith("Claim"))
    return choices


def _wording(evening: Evening, seat: str, action: Action) -> tuple[str, str]:
    """A button's label, and what it will cost or make."""
    played, verb, currency = evening.round, action.verb, evening.settings.currency
    if verb == "tie":
        return "Record a tie", f"cubes to {2 * played.centre}" if tie_doubles(evening) else "no double"
    if verb == "double-all":
        return "Double all", f"to {2 * played.centre}"
    games = [game for game in played.games if game.name in action.names] or played.live()
    if verb in ("win", "pass", "fold", "accept"):
        cents = sum(points_won(evening, game, action) * game.price for game in games)
        gain = -cents if seat == played.box else cents
        amount = f"{'win' if gain > 0 else 'pay'} {money(gain, currency)}" if gain else "nobody pays"
        amount += ", shared" * bool(gain and played.partner and seat == played.box)
        if verb == "win":
            return f"{'Claim' if confirmers(evening, seat, action) else 'Concede'} {action.value}", amount
        return verb.capitalize(), amount
    game = games[0]
    if verb == "partner":
        return f"Ask {game.name}", "out" if game.ending else "still in"
    if verb in ("double", "redouble"):
        return "Double", f"to {2 * game.cube}"
    details = {
        "take": f"at {2 * game.cube}",
        "beaver": f"to {4 * game.cube}",
        "raccoon": f"to {4 * game.cube}",
        "stand": f"with {len(played.passers()) + 1} cubes",
        "decline": "play on",
    }
    return verb.capitalize(), details.get(verb, "")


def _askings(evening: Evening, table: OpenTable, seat: str) -> list[Asking]:
    askings = []
    for request in requests.asked_of(table.requests, seat):
        yes, no = ("Confirm", "Reject") if request.action.verb == "win" else ("Accept", "Decline")
        form = Form(request.id, [Choice(YES, yes, main=True), Choice(NO, no)])
        askings.append(
            Asking(request.id, requests.in_words([request]), requests.terms([request], evening), form)
        )
    for claim in requests.by_claim(each for each in table.requests if each.action.seat == seat):
        id, refused_by = claim[0].id, claim[0].refused_by
        if refused_by:
            askings.append(
                Asking(f"{id} {refused_by}", f"{refused_by} said no", f"{requests.in_words(claim)}.", None)
            )
        else:
            text = f"Waiting for {listed(each.asked for each in claim)}, or the organiser."
            askings.append(
                Asking(id, requests.in_words(claim), text, Form(id, [Choice(WITHDRAW, "Withdraw")]))
            )
    return askings
