"""A chouette's tabs: the opening or the seat's games, the round, scores, history, settle-up and rules."""

from functools import lru_cache
from typing import NamedTuple

from inkscore.games.chouette import opening, words
from inkscore.games.chouette.money import money, points_in_words, signed_money
from inkscore.games.chouette.replay import steps
from inkscore.games.chouette.settings import HOUSE_RULES, highlights
from inkscore.games.chouette.settle import SettleUp, settle_up
from inkscore.games.chouette.state import Evening, accounts_now, earnings, standings
from inkscore.games.table import OpenTable
from inkscore.table import chouette_play
from inkscore.table.chouette_moves import AGREE, ROLL, opening_stamp
from inkscore.table.snapshot import ChouetteFacts
from inkscore.table.views import TABS, Call, Choice, Form, Place, View

ROUNDS_A_PAGE = 8

_STAGES = {
    "settings": Call("Accept the house rules", "Read them and the stakes below."),
    "rolls": Call("Enter your roll", "The highest is the box, and the next the captain."),
    "order": Call("Accept the starting order"),
}


class Row(NamedTuple):
    title: str
    note: str = ""
    figure: str = ""
    aside: str = ""
    cents: int = 0  # colours the figure
    own: bool = False


class PastRound(NamedTuple):
    number: int
    summary: Row
    actions: list[tuple[str, str]]  # what happened, and who entered it
    made: list[Row]


def view(facts: ChouetteFacts, table: OpenTable, seat: str, place: Place) -> View:
    session, evening, _ = facts
    begun, tab = session.opening.stage == "done", place.tab
    tabs = {"": "Play" if seat else "Seats", **{key: TABS[key] for key in TABS if begun and key != "rules"}}
    if begun:
        calls = chouette_play.calls(evening, table, seat) if seat else []
    else:
        calls = [_opening_call(facts, seat)] if seat in opening.waiting_for(session) else []

    if tab == "rules":
        template, values = "rules", _rules(evening)
    elif not begun:
        template, values = "opening", _opening(facts, seat)
    elif tab == "scores":
        template, values = "lists", _scores(evening, seat)
    elif tab == "settle-up":
        template, values = "lists", _settle_up(evening, seat)
    elif tab == "history":
        template, values = "history", _history(facts, place.before)
    elif tab == "round" or not seat:
        template, values = "round", _round(evening, seat)
    else:
        own = accounts_now(evening)[seat]
        you = _money_row(evening, seat, words.place_in(evening.order, seat), own.halves, own.cents)
        template, values = "play", {"you": you, **chouette_play.values(evening, table, seat)}
    progress = f"Round {evening.rounds_played + 1}" if begun else "Getting ready" + f" as {seat}" * bool(seat)
    subtitle = " · ".join([progress, *highlights(evening.settings)])
    return View(session.name, subtitle, calls, template, values, tabs if begun else tabs | {"rules": "Rules"})


def _money_row(evening: Evening, name: str, note: str, halves: int, cents: int, seat: str = "") -> Row:
    figure = signed_money(cents, evening.settings.currency)
    return Row(name, note, figure, points_in_words(halves), cents, name == seat)


def _stake(evening: Evening, name: str) -> str:
    return f"{money(evening.accounts[name].stake, evening.settings.currency)} a point"


def _rules(evening: Evening) -> dict[str, object]:
    value = evening.settings.value
    return {
        "rules": [
            (rule.title, rule.choices[value(key)], rule.explanation) for key, rule in HOUSE_RULES.items()
        ]
    }


def _opening_call(facts: ChouetteFacts, seat: str) -> Call:
    stage = facts.session.opening.stage
    if stage == "rolls" and opening.rolls_of(facts.session, seat):
        return Call("Roll again: you tied", "It only orders those who tied.")
    return _STAGES[stage]


def _opening(facts: ChouetteFacts, seat: str) -> dict[str, object]:
    session, evening, _ = facts
    stage, waiting, rows = session.opening.stage, opening.waiting_for(session), []
    for name in evening.order:
        rolls = ", then ".join(map(str, opening.rolls_of(session, name)))
        if stage == "rolls":
            note = ("Tied: rolls again" if rolls else "To roll") if name in waiting else "Has rolled"
            rows.append(Row(name, note, rolls, own=name == seat))
        else:
            place = words.place_in(evening.order, name) + f" · rolled {rolls}" * bool(rolls)
            note = _stake(evening, name) if stage == "settings" else place
            rows.append(
                Row(name, note, aside="To accept" if name in waiting else "Accepted", own=name == seat)
            )
    choice = {
        "settings": Choice(AGREE, "Accept the rules", main=True),
        "rolls": Choice(ROLL, "Enter roll", main=True),
        "order": Choice(AGREE, "Accept the order", main=True),
    }[stage]
    form = Form(opening_stamp(session, seat), [choice]) if seat in waiting else None
    return {
        "stage": stage,
        "step": [*_STAGES].index(stage) + 1,
        "form": form,
        "rows": rows,
        **_rules(evening),
    }


def _round(evening: Evening, seat: str) -> dict[str, object]:
    played = evening.round
    if not played.games:
        return {"you": None, "cards": [], "news": chouette_play.TOO_FEW}
    box, note = accounts_now(evening)[played.box], "Box" + f", with {played.partner}" * bool(played.partner)
    return {
        "you": _money_row(evening, box.name, note, box.halves, box.cents, seat),
        "cards": [chouette_play.card(evening, game) for game in played.games],
        "news": f"{words.consulting(evening)}.",
    }


def _scores(evening: Evening, seat: str) -> dict[str, object]:
    scores = [
        _money_row(evening, each.name, _stake(evening, each.name), each.halves, each.cents, seat)
        for each in standings(evening)
    ]
    order = [Row(name, aside=words.place_in(evening.order, name), own=name == seat) for name in evening.order]
    return {"lists": [("Scores", scores, ""), ("Order of play", order, "")]}


@lru_cache(maxsize=1)
def _settled(balances: tuple[tuple[str, int], ...]) -> SettleUp:
    return settle_up(dict(balances))


def _settle_up(evening: Evening, seat: str) -> dict[str, object]:
    payments, is_shortest = _settled(tuple((each.name, each.balance) for each in standings(evening)))
    rows = [
        Row(
            f"{payer} pays {payee}",
            figure=money(cents, evening.settings.currency),
            own=seat in (payer, payee),
        )
        for payer, payee, cents in payments
    ]
    note = "The fewest payments that clear this evening. The organiser records them."
    note = note if is_shortest else words.NOT_SHORTEST
    return {"lists": [("Settle up", rows, note if rows else "Nobody owes anything.")]}


def _history(facts: ChouetteFacts, before: int) -> dict[str, object]:
    count = len(facts.starts)
    last = min(before - 1, count) if before > 1 else count
    first = max(1, last - ROUNDS_A_PAGE + 1)
    later = last + ROUNDS_A_PAGE
    return {
        "rounds": [_past_round(facts, number) for number in range(last, first - 1, -1)],
        "earlier": first > 1 and Place("history", first).path,
        "later": last < count and Place("history", (later + 1) * (later < count)).path,
    }


def _past_round(facts: ChouetteFacts, number: int) -> PastRound:
    session, now, starts = facts
    first, evening = starts[number - 1]
    end, after = starts[number] if number < len(starts) else (None, None)
    actions = [
        (words.describe(before, action), f"{action.seat}’s phone" if action.seat else "Reader")
        for before, action, _ in steps(evening, session.lines[first:end])
    ]
    played = after and after.last_round
    if not played:
        progress = "Not begun" if now.round.phase == "waiting" else "In play"
        return PastRound(number, Row(f"Round {number}", progress), actions, [])
    won = earnings(played)
    notes = {played.box: "Box"} | {game.name: words.status(played, game) for game in played.games}
    made = [_money_row(now, name, note, *won[name]) for name, note in notes.items()]
    box = f"Box: {played.box}" + f", with {played.partner}" * bool(played.partner)
    return PastRound(number, made[0]._replace(title=f"Round {number}", note=box), actions, made)
