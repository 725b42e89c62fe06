"""Random evenings under random settings, and what must hold after every action."""

from contextlib import suppress

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from inkscore.exchange.chouette_log import check_session, read_log, write_log
from inkscore.games.chouette import words
from inkscore.games.chouette.actions import ANSWERS, RESULTS, Action
from inkscore.games.chouette.legal import SIDES, legal_actions
from inkscore.games.chouette.replay import evening_of, record, replayed
from inkscore.games.chouette.rules import apply
from inkscore.games.chouette.settings import HOUSE_RULES
from inkscore.games.chouette.settle import settle_evening
from inkscore.games.chouette.state import MAX_CUBE, settlement_limit, standings
from inkscore.games.errors import Refused
from tests.chouette.logs import NAMES, cleared, fewest_by_brute_force, session_of

PEOPLE = NAMES[:8]
STAKES = st.sampled_from([1, 25, 100, 233, 500])


def every_action(name):
    """Written apart from the rules' own list of candidates, so that one missing there shows."""
    verbs = "double", "redouble", *ANSWERS, "stand", "fold", "accept", "decline", "partner", "leave"
    yield from (Action("tie"), Action("double-all"), *[Action(verb, (name,)) for verb in (*verbs, "join")])
    yield from (Action(verb, (name,), amount=1) for verb in ("enter", "stake"))
    for side in SIDES:
        yield Action("offer", (name,), side, 1)
        yield from (Action("win", names, side, value=result) for result in RESULTS for names in ((), (name,)))


class Evenings(RuleBasedStateMachine):
    @initialize(
        rules=st.fixed_dictionaries(
            {key: st.sampled_from([*each.choices]) for key, each in HOUSE_RULES.items()}
        ),
        stakes=st.lists(STAKES, min_size=3, max_size=7),
    )
    def sit_down(self, rules, stakes):
        self.session = session_of(stakes=[each / 100 for each in stakes], **rules)
        self.history = []

    @property
    def evening(self):
        return evening_of(self.session)

    def filled_in(self, action, random):
        known, order = [*self.evening.accounts], self.evening.order
        if action.verb == "offer":
            limit = settlement_limit(self.evening.round.game(action.name))
            return action._replace(amount=random.randint(-limit, limit))
        if action.verb == "pay":
            return action._replace(names=tuple(random.sample(known, 2)), amount=random.randint(1, 900))
        if action.verb == "order":
            return action._replace(names=tuple(random.sample(order, len(order)))) if order else None
        if action.verb == "join" and not action.names:
            absent = [name for name in PEOPLE if name not in order]
            return Action("join", (absent[0],), amount=50) if absent else None
        if action.verb in ("enter", "stake"):
            return action._replace(amount=random.randint(-4, 4) if action.verb == "enter" else 75)
        return action

    @rule(random=st.randoms(use_true_random=True))
    def act(self, random):
        for _ in range(6):
            legal = legal_actions(self.evening)
            # By verb first, or results would end most rounds before a cube is turned.
            verbs = sorted({action.verb for action in legal})
            verb = random.choices(
                verbs,
                [
                    {"pass": 9, "take": 6, "double-all": 9, "double": 5, "redouble": 5, "accept": 5}.get(
                        each, 1
                    )
                    for each in verbs
                ],
            )[0]
            if action := self.filled_in(random.choice([each for each in legal if each.verb == verb]), random):
                assert words.describe(self.evening, action)
                self.history.append(self.session)
                self.session = record(self.session, action._replace(seat=random.choice(["", "Ada"])))
                self.everything_holds()

    @precondition(lambda self: self.history)
    @rule(steps=st.integers(1, 4))
    def undo(self, steps):
        self.session = self.history[-steps:][0]
        del self.history[-steps:]

    @invariant()
    def everything_holds(self):
        evening, accounts = self.evening, standings(self.evening)
        assert sum(each.halves for each in accounts) == sum(each.cents for each in accounts) == 0
        assert all(game.cube * (2 if game.pending else 1) <= MAX_CUBE for game in evening.round.games)

        legal = set(legal_actions(evening))
        assert {action.verb for action in legal} - {"pay"}
        for action in {action for name in PEOPLE for action in every_action(name)}:
            allowed = False
            with suppress(Refused):
                allowed = bool(apply(evening, action))
            assert allowed == (action._replace(amount=None) in legal), action

        check_session(self.session)
        assert read_log(write_log(self.session), "copy", 0).lines == self.session.lines
        assert replayed(self.session.lines) == evening

        balances = {each.name: each.balance for each in accounts}
        payments = settle_evening(evening).payments
        assert cleared(balances, payments)
        assert len(payments) == fewest_by_brute_force(balances.values())


TestEvenings = Evenings.TestCase
TestEvenings.settings = settings(max_examples=30, stateful_step_count=16, deadline=None, derandomize=True)


def test_a_refused_action_leaves_the_remembered_replay_sound():
    session = session_of("double Bo")
    with pytest.raises(Refused, match="line 7"):
        evening_of(session._replace(lines=(*session.lines, "take Bo", "take Bo")))
    assert evening_of(session).round.game("Bo").pending == "double"


def test_a_log_that_differs_in_an_old_round_is_replayed_afresh():
    session = session_of("win box single;" * 3)
    evening_of(session)
    other = session._replace(lines=session_of("win team single;" + "win box single;" * 2).lines)
    assert evening_of(other) == replayed(other.lines)


def test_an_action_and_an_undo_replay_no_more_than_their_round(monkeypatch):
    session = session_of("double Bo; pass Bo; win box single; order Ada Bo Cy Dee;" * 200 + "double Bo")
    evening_of(session)
    applied = []
    monkeypatch.setattr(
        "inkscore.games.chouette.replay.apply", lambda *args: applied.append(1) or apply(*args)
    )
    evening_of(session._replace(lines=(*session.lines, "take Bo")))
    assert len(applied) == 1
    evening_of(session)
    assert len(applied) == 3
