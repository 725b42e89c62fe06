"""Where an evening stands after some of its actions. All of it is derived from the log."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from inkscore.games.chouette.actions import Side
from inkscore.games.chouette.settings import Settings

MIN_PLAYERS, MAX_PLAYERS = 3, 12
MAX_PEOPLE = 200  # in one session, with everyone who has left
MAX_CUBE = 4096


class Offer(NamedTuple):
    side: Side
    points: int  # what the proposer would pay


class Matchup(NamedTuple):
    """One opponent's game against the box."""

    name: str
    price: int  # cents a point: the lower of the two stakes
    cube: int = 1  # while a double waits, what a pass would pay; a take makes it twice this
    owner: Side | None = None
    pending: str = ""  # the double, beaver or raccoon that waits for an answer
    answerer: Side | None = None
    held: int = 1  # cubes: more than one for the last man standing
    offer: Offer | None = None
    offers_made: int = 0  # tells an offer from the same one made again
    ending: str = ""  # pass, fold, single, gammon, backgammon, accept, enter or partner
    points: int = 0  # won by the opponent, once it has ended
    shared: bool = False  # it ended after the box took a partner


class Round(NamedTuple):
    box: str = ""
    games: tuple[Matchup, ...] = ()  # in queue order, the captain first; none with under three players
    phase: Literal["waiting", "rolling", "playing"] = "waiting"  # ties are allowed until "playing"
    ties: int = 0
    centre: int = 1  # the value of a cube that nobody has turned
    doubled: tuple[str, ...] = ()  # those to whom the box's first double went
    unanswered: tuple[str, ...] = ()  # those of them who have yet to answer it
    lone: str = ""  # the last man, while he has yet to stand or fold
    fees: tuple[tuple[str, str, int], ...] = ()  # last man, passer, and the cents that one point came to
    partner: str = ""

    def game(self, name: str) -> Matchup | None:
        for game in self.games:
            if game.name == name:
                return game
        return None

    def live(self) -> list[Matchup]:
        return [game for game in self.games if not game.ending]

    def who(self, game: Matchup, side: Side | None) -> str:
        return self.box if side == "box" else game.name

    def passers(self) -> list[str]:
        """Those who passed the box's first double. It holds until the last-man question is settled."""
        return [game.name for game in self.games if game.ending == "pass" and game.name in self.doubled]


class Account(NamedTuple):
    name: str
    stake: int
    halves: int = 0  # half points won
    cents: int = 0  # won at the board
    paid: int = 0  # handed over, less what was received

    @property
    def balance(self) -> int:
        """What they are still owed; below zero, what they owe."""
        return self.cents + self.paid


class Evening(NamedTuple):
    settings: Settings = Settings()
    accounts: Mapping[str, Account] = {}  # as of the last finished round; `standings` adds the current one
    order: tuple[str, ...] = ()  # who is at the table: box, captain, crew
    round: Round = Round()
    rounds_played: int = 0
    last_round: Round | None = None


def earnings(played: Round) -> dict[str, tuple[int, int]]:
    """Each player's half points and cents from the round so far."""
    won = {}
    box_halves = box_cents = shared_points = shared_cents = 0
    for game in played.games:
        points, cents = game.points, game.points * game.price
        won[game.name] = 2 * points, cents
        box_halves -= 2 * points
        box_cents -= cents
        if game.shared:
            shared_points -= points
            shared_cents -= cents
    won[played.box] = box_halves, box_cents
    transfers = [(payer, payee, 2, cents) for payer, payee, cents in played.fees]
    if played.partner:
        # Halving towards zero leaves the odd cent with the box, whether it was won or lost.
        share = shared_cents // 2 if shared_cents >= 0 else -(-shared_cents // 2)
        transfers.append((played.box, played.partner, shared_points, share))
    for payer, payee, halves, cents in transfers:
        won[payer] = won[payer][0] - halves, won[payer][1] - cents
        won[payee] = won[payee][0] + halves, won[payee][1] + cents
    return won


def credited(accounts: Mapping[str, Account], played: Round) -> dict[str, Account]:
    """The accounts with what the round has paid so far."""
    after = dict(accounts)
    if played.games:
        for name, (halves, cents) in earnings(played).items():
            _, stake, old_halves, old_cents, paid = accounts[name]
            after[name] = Account(name, stake, old_halves + halves, old_cents + cents, paid)
    return after


def accounts_now(evening: Evening) -> dict[str, Account]:
    return credited(evening.accounts, evening.round)


def standings(evening: Evening) -> list[Account]:
    """Everyone who has played, by money; equals stay in the order in which they first joined."""
    return sorted(accounts_now(evening).values(), key=lambda account: -account.cents)


def settlement_limit(game: Matchup) -> int:
    return 3 * game.cube * game.held


def partner_fee(evening: Evening, game: Matchup) -> int:
    """The points that this opponent would pay to become the box's partner."""
    return 0 if game.ending or evening.settings.partner_fee == "none" else game.cube * game.held


def price_between(evening: Evening, one: str, another: str) -> int:
    return min(evening.accounts[one].stake, evening.accounts[another].stake)


def last_man(evening: Evening, games: tuple[Matchup, ...]) -> str:
    """Who is left alone among `games` by the passes of the box's first double, if the rule applies."""
    if evening.settings.last_man == "off" or len(evening.order) < 5:
        return ""
    played = evening.round._replace(games=games)
    live = played.live()
    alone = len(live) == 1 and live[0].name in played.doubled and len(played.passers()) >= 2
    return live[0].name if alone else ""
