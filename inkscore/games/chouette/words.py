"""Actions and positions in words, shared by the reader, the phones and the statement."""

from inkscore.games.chouette.actions import Action, other
from inkscore.games.chouette.legal import acting_captain, advisers
from inkscore.games.chouette.money import money
from inkscore.games.chouette.rules import points_won, tie_doubles
from inkscore.games.chouette.settings import HOUSE_RULES
from inkscore.games.chouette.settle import MAX_EXACT
from inkscore.games.chouette.state import Evening, Matchup, Offer, Round, partner_fee, price_between
from inkscore.games.names import counted, listed

NOT_SHORTEST = f"With over {MAX_EXACT} balances to match, this list is short but may not be the shortest."

_ENDINGS = {"pass": "Passed", "fold": "Folded", "accept": "Settled", "enter": "Entered"}


def who_pays(played: Round, game: Matchup, points: int) -> str:
    """Bo pays Ada 2, where `points` is what the opponent wins."""
    if not points:
        return "nobody pays"
    payer, payee = (played.box, game.name) if points > 0 else (game.name, played.box)
    return f"{payer} pays {payee} {abs(points)}"


def offer_terms(played: Round, game: Matchup, offer: Offer) -> str:
    return who_pays(played, game, offer.points if offer.side == "box" else -offer.points)


def role(played: Round, name: str) -> str:
    if name == played.box:
        return "Box"
    if name == played.partner:
        return "Partner"
    if played.games and name == played.games[0].name:
        return "Captain"
    return "Acting captain" if name == acting_captain(played) else "Crew"


def status(played: Round, game: Matchup) -> str:
    """One line on a game: how it ended, what it waits for, or where its cube is."""
    if game.ending:
        ending = _ENDINGS.get(game.ending, game.ending.capitalize())
        return f"{ending}: {who_pays(played, game, game.points)}"
    if game.name == played.lone:
        return f"Last man: {game.name} to stand or fold"
    if game.pending:
        asker, answerer = played.who(game, other(game.answerer)), played.who(game, game.answerer)
        called = {"double": "doubled", "beaver": "beavered", "raccoon": "raccooned"}[game.pending]
        later = bool(played.unanswered) and game.name not in played.unanswered
        return f"{asker} {called} to {2 * game.cube}: {answerer} {'answers later' if later else 'to answer'}"
    if game.offer:
        answerer = played.who(game, other(game.offer.side))
        return f"Offer: {offer_terms(played, game, game.offer)}. {answerer} to answer"
    if game.owner is None:
        return "In the middle"
    return f"{played.who(game, game.owner)} owns {'it' if game.held == 1 else f'{game.held} cubes'}"


def consulting(evening: Evening) -> str:
    captain, names = acting_captain(evening.round), advisers(evening)
    if not names:
        return f"{captain} plays without advice"
    everyone = len(names) > 2 and len(names) == len(evening.round.live()) - 1
    return f"{'All still in' if everyone else listed(names)} may advise {captain}"


def last_man_terms(evening: Evening, name: str) -> str:
    played, currency = evening.round, evening.settings.currency
    passers = played.passers()
    cost = money(sum(price_between(evening, name, each) for each in passers), currency)
    return (
        f"To stand, {name} pays {counted(len(passers), 'point')} ({cost}) and plays "
        f"{len(passers) + 1} cubes. Folding costs {counted(played.centre, 'point')}."
    )


def partner_terms(evening: Evening, name: str) -> str:
    """What the asked player pays, and what they stand to win or lose."""
    played, currency = evening.round, evening.settings.currency
    prices = sorted({game.price for game in played.live() if game.name != name})
    ends = dict.fromkeys(prices[:1] + prices[-1:])
    worth = " to ".join(money(price // 2, currency) + "5" * (price % 2) for price in ends)
    terms = f"The two share what {played.box} then wins or loses, and {name}’s half is {worth} a point."
    game = played.game(name)
    if game is None or game.ending:
        return terms
    fee = partner_fee(evening, game)
    cost = f"pays {played.box} {fee} ({money(fee * game.price, currency)})" if fee else "pays nothing"
    return f"{name} gives up their own game and {cost}. {terms}"


def describe(before: Evening, action: Action) -> str:
    """A legal action as a sentence without its full stop, given the state that it was taken in."""
    played, verb = before.round, action.verb
    if verb == "tie":
        return f"Tied roll: the cubes go to {2 * played.centre}" if tie_doubles(before) else "Tied roll"
    if verb == "double-all":
        return f"{played.box} doubles all to {2 * played.centre}"
    if verb == "win":
        result = "a single game" if action.value == "single" else f"a {action.value}"
        if action.side == "box":
            return f"{played.box} wins {result}" + (
                f" against {listed(action.names)}" if action.names else ""
            )
        return f"{listed(action.names) or 'The team'} win{'' if action.names[1:] else 's'} {result}"
    game = played.game(action.name) if action.names else None
    if game is None or verb in ("leave", "stake", "order", "pay"):
        return _housekeeping(before, action)
    return _in_game(before, game, action)


def _housekeeping(before: Evening, action: Action) -> str:
    amount = money(action.amount or 0, before.settings.currency)
    if action.verb == "set":
        if rule := HOUSE_RULES.get(action.setting):
            return f"{rule.title}: {rule.choices[action.value].lower()}"
        return f"Currency: {action.value or 'no sign'}"
    if action.verb == "join":
        arrives = "returns" if action.name in before.accounts else "joins"
        return f"{action.name} {arrives}" + (f" at {amount} a point" if action.amount else "")
    if action.verb == "stake":
        return f"{action.name} now plays for {amount} a point"
    if action.verb == "order":
        return f"New order: {', '.join(action.names)}"
    if action.verb == "pay":
        return f"{action.name} hands {action.names[1]} {amount}"
    return f"{action.name} leaves"


def _in_game(before: Evening, game: Matchup, action: Action) -> str:
    played, verb, name = before.round, action.verb, game.name
    answerer, asker = played.who(game, game.answerer), played.who(game, other(game.answerer))
    if verb in ("double", "redouble"):
        doubler, doubled = (name, played.box) if verb == "double" else (played.box, name)
        return f"{doubler} doubles {doubled} to {2 * game.cube}"
    if verb == "take":
        return f"{answerer} takes {asker}’s {game.pending} at {2 * game.cube}"
    if verb in ("beaver", "raccoon"):
        return f"{answerer} {verb}s {asker} to {4 * game.cube}"
    if verb == "stand":
        passers = played.passers()
        return f"{name} stands, pays {listed(passers)} 1 each and holds {len(passers) + 1} cubes"
    if verb == "offer":
        offer = Offer(action.side or "box", action.amount or 0)
        return f"{played.who(game, offer.side)} offers to settle: {offer_terms(played, game, offer)}"
    points = points_won(before, game, action)
    if verb in ("accept", "decline") and game.offer:
        answer = f"{played.who(game, other(game.offer.side))} {verb}s the offer"
        return f"{answer}: {who_pays(played, game, points)}" if verb == "accept" else answer
    if verb == "partner":
        return f"{name} partners {played.box}" + (f" and pays {-points} to drop out" if points else "")
    if verb == "pass":
        return f"{answerer} passes and pays {asker} {abs(points)}"
    if verb == "fold":
        return f"{name} folds and pays {played.box} {abs(points)}"
    return f"Entered for {name}: {who_pays(played, game, points)}"


def place_in(order: tuple[str, ...], name: str) -> str:
    if name not in order:
        return "Has left"
    place = order.index(name)
    return ("Box", "Captain")[place] if place < 2 else f"Crew {place - 1}"
