"""An evening's statement: who won what, and who pays whom."""

import time

from inkscore.exchange.document import Column, Document, Heading, Line, Paragraph, Table
from inkscore.exchange.spreadsheet import as_csv, as_text_cell
from inkscore.games.chouette.money import decimal, money, points_in_words, signed_money, signed_points
from inkscore.games.chouette.replay import evening_of, steps
from inkscore.games.chouette.session import Session
from inkscore.games.chouette.settings import spelt_out
from inkscore.games.chouette.settle import SettleUp, settle_evening
from inkscore.games.chouette.state import Evening, earnings, standings
from inkscore.games.chouette.words import NOT_SHORTEST
from inkscore.games.names import counted


def figures(session: Session) -> dict[str, object]:
    """What `inkscore score --json` prints. Halves are exact as floats."""
    evening = evening_of(session)
    settled = settle_evening(evening)
    return {
        "kind": "chouette",
        "rounds": evening.rounds_played,
        "order": list(evening.order),
        "players": [
            {"name": each.name, "points": each.halves / 2, "money": decimal(each.cents)}
            for each in standings(evening)
        ],
        "payments": [
            {"from": each.payer, "to": each.payee, "amount": decimal(each.cents)} for each in settled.payments
        ],
        **({} if settled.is_shortest else {"shortest": False}),
    }


def _progress(evening: Evening) -> str:
    unfinished = f", and round {evening.rounds_played + 1} so far" * (evening.round.phase != "waiting")
    return counted(evening.rounds_played, "round") + unfinished


def _settle_up_lines(evening: Evening, settled: SettleUp) -> list[str]:
    currency = evening.settings.currency
    lines = [f"{each.payer} pays {each.payee} {money(each.cents, currency)}" for each in settled.payments]
    return (lines or ["Nobody owes anything."]) + [NOT_SHORTEST] * (not settled.is_shortest)


def as_text(session: Session) -> str:
    """For a chat message, so nothing depends on columns lining up."""
    evening = evening_of(session)
    currency = evening.settings.currency
    lines = [f"{session.name}: {_progress(evening)}", ""]
    for each in standings(evening):
        paid = f", {'paid' if each.paid > 0 else 'received'} {money(each.paid, currency)}" * bool(each.paid)
        lines.append(
            f"{each.name} {signed_money(each.cents, currency)} ({points_in_words(each.halves)}){paid}"
        )
    return "\n".join([*lines, "", "Settle up", *_settle_up_lines(evening, settle_evening(evening)), ""])


def as_spreadsheet(session: Session) -> bytes:
    """The balances, an empty row, then the payments that clear them."""
    evening = evening_of(session)
    settled = settle_evening(evening)
    rows = [["Player", "Points", "Money", "Paid out", "Balance"]]
    for each in standings(evening):
        points = signed_points(each.halves).replace("−", "-").lstrip("+")
        rows.append([as_text_cell(each.name), points, *map(decimal, (each.cents, each.paid, each.balance))])
    rows += [[], ["From", "To", "Amount"]]
    rows += [[as_text_cell(payer), as_text_cell(to), decimal(cents)] for payer, to, cents in settled.payments]
    return as_csv(rows + [[NOT_SHORTEST]] * (not settled.is_shortest))


def _balances(evening: Evening) -> Table:
    currency = evening.settings.currency
    accounts = standings(evening)
    shown = 5 if any(each.paid for each in accounts) else 3
    columns = Column("Player", figures=False), *map(Column, ("Points", "Money", "Paid out", "Balance"))
    lines = []
    for each in accounts:
        amounts = [signed_money(cents, currency) for cents in (each.cents, each.paid, each.balance)]
        lines.append(Line((each.name, signed_points(each.halves), *amounts)[:shown]))
    return Table(columns[:shown], tuple(lines))


def _rounds(session: Session) -> Table:
    lines = []
    for before, _, after in steps(Evening(), session.lines):
        if after.rounds_played > before.rounds_played and (played := after.last_round):
            halves, cents = earnings(played)[played.box]
            box = f"{played.box} with {played.partner}" if played.partner else played.box
            won = signed_points(halves), signed_money(cents, after.settings.currency)
            lines.append(Line((f"Round {after.rounds_played}", box, played.games[0].name, *won)))
    words = [Column(title, figures=False) for title in ("", "Box", "Captain")]
    return Table((*words, Column("Box’s points"), Column("Box’s money")), tuple(lines))


def as_document(session: Session) -> Document:
    evening = evening_of(session)
    day = time.strftime("%Y-%m-%d", time.localtime(session.started))
    parts: list[Heading | Paragraph | Table] = [_balances(evening), Heading("Settle up")]
    parts += map(Paragraph, _settle_up_lines(evening, settle_evening(evening)))
    parts += [Heading("House rules"), Paragraph(spelt_out(evening.settings))]
    if evening.rounds_played:
        parts += [Heading("Rounds"), _rounds(session)]
    return Document(session.name, f"Chouette · {day} · {_progress(evening)}", tuple(parts))
