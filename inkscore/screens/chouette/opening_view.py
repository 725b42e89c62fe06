"""Before round 1: who has accepted and who has rolled. Phones change the same session, so it is live."""

from functools import partial

from inkscore.games.chouette import opening as rules
from inkscore.games.chouette.money import money
from inkscore.games.chouette.replay import evening_of
from inkscore.games.chouette.session import Session
from inkscore.games.chouette.words import place_in
from inkscore.games.names import listed
from inkscore.ink.canvas import Canvas
from inkscore.ink.geometry import Box
from inkscore.ink.page import Page
from inkscore.ink.scene import Fragment
from inkscore.screens.base import State, opening
from inkscore.screens.chouette.choices import Choices
from inkscore.screens.chouette.house_rules import HouseRules
from inkscore.screens.chouette.players import Reorder
from inkscore.screens.chouette.recording import saved
from inkscore.screens.chouette.rows import Row, draw_rows
from inkscore.screens.chouette.setup import like
from inkscore.screens.widgets import Button, draw_buttons

_HINTS = {
    "settings": "Step 1 of 3: everyone accepts the house rules and the stakes.",
    "rolls": "Step 2 of 3: everyone rolls. The highest is the box and the next the captain.",
    "order": "Step 3 of 3: everyone accepts the starting order.",
}


def opening_fragment(state: State, page: Page, area: Box, session: Session, first: int) -> Fragment:
    canvas, evening = Canvas(page), evening_of(session)
    stage, waiting = session.opening.stage, rules.waiting_for(session)
    accept_all = Button("accept-all", "Accept for all", partial(_accept, session.id, waiting), "main")
    by_hand = Button(
        "reorder", "Set the order by hand", opening(Reorder(evening.order, partial(_order, session.id)))
    )
    buttons = {
        "settings": [
            accept_all,
            Button("rules", "House rules", opening(HouseRules(evening.settings))),
            Button("change", "Change", opening(like(session).changed(replaces=session.id))),
        ],
        "rolls": [by_hand],
        "order": [accept_all, by_hand],
    }[stage]
    # At the top, because the foot of the next page scores a round.
    line, area = area.cut_top(page.button, page.gap)
    draw_buttons(canvas, buttons, line)

    rows = []
    for name in evening.order:
        rolls = ", then ".join(map(str, rules.rolls_of(session, name)))
        if stage == "rolls":
            note = ("Tied: rolls again" if rolls else "To roll") if name in waiting else "Has rolled"
            roll = Button(f"roll:{name}", "Roll", partial(_ask_roll, session.id, name))
            rows.append(Row(name, note, rolls, buttons=(roll if name in waiting else None,)))
            continue
        stake = f"{money(evening.accounts[name].stake, evening.settings.currency)} a point"
        note = (
            stake
            if stage == "settings"
            else place_in(evening.order, name) + f" · rolled {rolls}" * bool(rolls)
        )
        accept = Button(f"accept:{name}", "Accept", partial(_accept, session.id, (name,)))
        rows.append(Row(name, note, buttons=(accept,)) if name in waiting else Row(name, note, "Accepted"))
    draw_rows(canvas, area, rows, first, state.notice, _HINTS[stage])
    return canvas.done()


def _accept(session_id: str, names: tuple[str, ...], state: State) -> State:
    return saved(
        state, rules.accept(state.records.session(session_id), *names), f"accepting for {listed(names)}"
    )


def _order(session_id: str, state: State, order: tuple[str, ...]) -> State:
    return saved(state, rules.set_order(state.records.session(session_id), order), "setting the order")


def _ask_roll(session_id: str, name: str, state: State) -> State:
    def enter(roll: int, state: State) -> State:
        session = rules.enter_roll(state.records.session(session_id), name, roll)
        return saved(state, session, f"{name}’s roll of {roll}")

    rolls = range(rules.MIN_ROLL, rules.MAX_ROLL + 1)
    buttons = tuple(Button(f"rolled:{roll}", str(roll), partial(enter, roll)) for roll in rolls)
    return state.push(Choices("roll", f"What did {name} roll?", "", buttons, across=6))
