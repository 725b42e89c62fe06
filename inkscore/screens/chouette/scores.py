"""The money: the scoreboard and settle-up, each for this evening or for its whole club."""

from dataclasses import dataclass
from functools import lru_cache, partial

from inkscore.games.chouette import settle
from inkscore.games.chouette.club import club_accounts, club_of, record_club_payment
from inkscore.games.chouette.money import money, points_in_words, read_money, signed_money
from inkscore.games.chouette.state import Account, standings
from inkscore.games.chouette.words import NOT_SHORTEST, place_in
from inkscore.games.names import counted
from inkscore.ink.canvas import Canvas
from inkscore.ink.lettering import width_of
from inkscore.ink.page import Page
from inkscore.ink.scene import Scene
from inkscore.screens.base import Screen, State, opening
from inkscore.screens.chouette.amounts import Amount
from inkscore.screens.chouette.choices import Choices
from inkscore.screens.chouette.history import History
from inkscore.screens.chouette.recording import evening_in, saved
from inkscore.screens.chouette.rows import Row, draw_rows
from inkscore.screens.undo import undo_buttons
from inkscore.screens.widgets import Button, draw_header


@dataclass(frozen=True)
class _Balances(Screen):
    session_id: str
    club: bool = False
    first: int = 0

    def accounts(self, state: State) -> tuple[list[Account], str]:
        """With a subtitle that says what they cover."""
        session = state.records.session(self.session_id)
        if self.club:
            evenings = club_of(session, state.records.shelf())
            return club_accounts(evenings), f"The club’s {counted(len(evenings), 'evening')}"
        evening = evening_in(state, self.session_id)
        return standings(evening), f"This evening · {counted(evening.rounds_played, 'round')}"

    def switch(self) -> Button:
        if self.club:
            return Button("evening", "Evening", self.setting(club=False, first=0))
        return Button("club", "Club", self.setting(club=True, first=0))


@dataclass(frozen=True)
class Scores(_Balances):
    def view(self, state: State, page: Page) -> Scene:
        canvas, evening = Canvas(page), evening_in(state, self.session_id)
        (accounts, subtitle), currency = self.accounts(state), evening.settings.currency
        settling = Button("settle-up", "Settle up", opening(SettleUp(self.session_id, self.club)))
        area = draw_header(
            canvas,
            "Scores",
            subtitle,
            [settling, Button("history", "History", opening(History(self.session_id)))],
        )
        rows = []
        for each in accounts:
            paid = f" · {'paid' if each.paid > 0 else 'received'} {money(each.paid, currency)}" * bool(
                each.paid
            )
            note = (
                f"Score {signed_money(each.cents, currency)}"
                if self.club
                else place_in(evening.order, each.name)
            )
            figure = signed_money(each.balance if self.club else each.cents, currency)
            rows.append(Row(each.name, note + paid, figure, points_in_words(each.halves)))
        hint = "Balances, less what has been paid." if self.club else f"Order: {', '.join(evening.order)}"
        draw_rows(canvas, area, rows, self.first, state.notice, hint, [self.switch()])
        return Scene("chouette-scores", page.theme.paper, (canvas.done(),))


@lru_cache(maxsize=2)
def _settled(accounts: tuple[Account, ...]) -> settle.SettleUp:
    return settle.settle_up({each.name: each.balance for each in accounts})


@dataclass(frozen=True)
class SettleUp(_Balances):
    def view(self, state: State, page: Page) -> Scene:
        canvas, currency = Canvas(page), evening_in(state, self.session_id).settings.currency
        accounts, subtitle = self.accounts(state)
        undo, redo = undo_buttons(state, self.session_id)
        area = draw_header(canvas, "Settle up", subtitle, [undo], [redo])
        settled = _settled(tuple(accounts))
        rows = [self._row(page, payment, currency) for payment in settled.payments]
        rows = rows or [Row("Nobody owes anything.", bold=False)]
        if not settled.is_shortest:
            line, area = area.cut_top(page.small * 8 // 3)
            canvas.paragraph(NOT_SHORTEST, line, page.small)
        names = tuple(each.name for each in accounts)
        other = Button("payment", "Other payment", partial(self._ask_payer, names) if names[1:] else None)
        draw_rows(canvas, area, rows, self.first, state.notice, buttons=[other, self.switch()])
        return Scene("settle-up", page.theme.paper, (canvas.done(),))

    def _row(self, page: Page, payment: settle.Payment, currency: str) -> Row:
        payer, payee, cents = payment
        paid = Button(f"paid:{payer}:{payee}", "Paid", partial(self._ask_amount, *payment))
        row = Row(f"{payer} pays {payee}", "", money(cents, currency), buttons=(paid,))
        fits = width_of(row.title, page.large, True) <= page.area.w * 2 // 5
        return row if fits else row._replace(title=payer, note=f"pays {payee}")

    def _ask_payer(self, names: tuple[str, ...], state: State) -> State:
        buttons = [Button(f"from:{name}", name, partial(self._ask_payee, names, name)) for name in names]
        return state.push(Choices("payer", "Who pays?", "", tuple(buttons)))

    def _ask_payee(self, names: tuple[str, ...], payer: str, state: State) -> State:
        others = [name for name in names if name != payer]
        buttons = [
            Button(f"to:{name}", name, partial(self._ask_amount, payer, name, None)) for name in others
        ]
        return state.push(Choices("payee", f"Whom does {payer} pay?", "", tuple(buttons)))

    def _ask_amount(self, payer: str, payee: str, offered: int | None, state: State) -> State:
        def accept(state: State, typed: str) -> State:
            payment = settle.Payment(payer, payee, read_money(typed))
            session = record_club_payment(
                state.records.session(self.session_id), payment, self.accounts(state)[0]
            )
            return saved(state, session, f"{payer}’s payment to {payee}")

        return state.push(Amount(f"{payer} pays {payee}", "The money handed over.", accept, offered))
