"""A club: the evenings that share a name and a currency, with balances that carry across them."""

from collections.abc import Iterable
from functools import lru_cache

from inkscore.games.chouette.actions import Action, read_line
from inkscore.games.chouette.replay import evening_of, record, replayed
from inkscore.games.chouette.session import Session
from inkscore.games.chouette.settings import Settings
from inkscore.games.chouette.settle import Payment
from inkscore.games.chouette.state import Account, standings
from inkscore.games.names import same_name


def settings_of(session: Session) -> Settings:
    """Reads only the top of the log."""
    settings = Settings()
    for line in session.lines:
        action = read_line(line, settings.currency)
        if action is None or action.verb != "set":
            break
        settings = settings.with_value(action.setting, action.value)
    return settings


def club_of(session: Session, records: Iterable[object]) -> list[Session]:
    """The club's evenings among `records`, oldest first."""
    currency = settings_of(session).currency
    evenings = [
        each
        for each in records
        if isinstance(each, Session)
        and same_name(each.name, session.name)
        and same_name(settings_of(each).currency, currency)
    ]
    return sorted(evenings, key=lambda each: each.started)


@lru_cache(maxsize=512)
def _closing_accounts(lines: tuple[str, ...]) -> list[Account]:
    return standings(replayed(lines))


def club_accounts(evenings: Iterable[Session]) -> list[Account]:
    """Each member's sums, the highest balance first, with their latest spelling and stake."""
    members: dict[str, Account] = {}
    for session in evenings:
        for name, stake, halves, cents, paid in _closing_accounts(session.lines):
            old = members.get(name.casefold(), Account(name, stake))
            members[name.casefold()] = Account(
                name, stake, old.halves + halves, old.cents + cents, old.paid + paid
            )
    return sorted(members.values(), key=lambda account: -account.balance)


def record_club_payment(session: Session, payment: Payment, members: Iterable[Account]) -> Session:
    """A member who has not played tonight is signed in and out, so that the log knows their name."""
    names = payment.payer, payment.payee
    present = {name.casefold() for name in evening_of(session).accounts}
    for member in members:
        if member.name in names and member.name.casefold() not in present:
            join = Action("join", (member.name,), amount=member.stake)
            session = record(session, join, Action("leave", (member.name,)))
    return record(session, Action("pay", names, amount=payment.cents))
