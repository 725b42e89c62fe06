"""What a chouette's screen shows of its open table, and how a phone's request is answered."""

from collections.abc import Callable
from functools import partial

from inkscore.games.chouette import requests
from inkscore.games.chouette.requests import Request
from inkscore.games.errors import Refused
from inkscore.games.table import OpenTable, open_table
from inkscore.screens.base import State
from inkscore.screens.chouette.recording import evening_in, recorded
from inkscore.screens.dialogs import Question
from inkscore.screens.widgets import Button

LAPSED = "That request no longer stands: it was answered or withdrawn, or its game has moved on."


def _table_of(state: State, record_id: str) -> OpenTable | None:
    table = open_table(state.records)
    return table if table and table.record_id == record_id else None


def table_code(state: State, record_id: str) -> str:
    table = _table_of(state, record_id)
    return table.code if table else ""


def waiting(state: State, table: OpenTable, wanted: Callable[[Request], bool]) -> list[Request]:
    live = requests.standing(table.requests, evening_in(state, table.record_id))
    return [each for each in live if not each.refused_by and wanted(each)]


def question(state: State, session_id: str) -> tuple[str, Button] | None:
    """The oldest request that waits, and the button that answers it for whoever is asked."""
    table = _table_of(state, session_id)
    if not table or not table.requests:
        return None
    claims = requests.by_claim(waiting(state, table, lambda each: True))
    if not claims:
        return None
    more = f" {len(claims) - 1} more to answer." * (len(claims) > 1)
    ask = Button("request", "Answer", partial(_ask, session_id, claims[0]), "main")
    return f"{requests.in_words(claims[0])}.{more}", ask


def answered(
    state: State, table: OpenTable, claim: list[Request], refused_by: str
) -> tuple[State, OpenTable]:
    """Records the claim, unless someone refuses it. The table is the caller's to save."""
    if not claim:
        raise Refused(LAPSED)
    kept = [each for each in table.requests if each not in claim]
    if refused_by:
        kept += [each._replace(refused_by=refused_by) for each in claim]
    else:
        action = requests.agreed_action(claim, evening_in(state, table.record_id))
        state = recorded(state, table.record_id, action)
    return state, table._replace(requests=tuple(kept))


def _ask(session_id: str, claim: list[Request], state: State) -> State:
    def answer(refused_by: str, state: State) -> State:
        table = _table_of(state, session_id)
        if table is None:
            raise Refused(LAPSED)
        state, table = answered(state, table, waiting(state, table, claim.__contains__), refused_by)
        return state.then(table.as_setting())

    yes, no = ("Accepts", "Refuses") if claim[0].action.verb == "partner" else ("Confirm", "Reject")
    answers = (
        Button("request:no", no, partial(answer, "The organiser")),
        Button("request:yes", yes, partial(answer, ""), "main"),
    )
    terms = requests.terms(claim, evening_in(state, session_id))
    return state.push(Question(requests.in_words(claim), terms, answers, "Later", "request"))
