"""Random evenings under random settings, and what must hold after every move."""

import json
from contextlib import suppress
from random import Random

import pytest

from inkscore.exchange.chouette_log import check_evening, read_log, write_log
from inkscore.games.chouette.chain import Chain
from inkscore.games.chouette.earnings import accounts_now, earnings
from inkscore.games.chouette.legal import PARTIES, legal_moves, quick_moves
from inkscore.games.chouette.moves import ANSWERS, RESULTS, Move
from inkscore.games.chouette.narration import describe
from inkscore.games.chouette.replay import position_of, record, replayed, steps, timeline_of
from inkscore.games.chouette.rules import apply
from inkscore.games.chouette.state import MAX_CUBE, Position
from inkscore.games.clubs import statement_alone
from inkscore.games.errors import Refused
from inkscore.views.chouette.rounds import grid_backwards, grid_length, round_report
from inkscore.wording.saving import as_saved, from_saved
from tests.chouette.logs import cleared, evening_of, fewest_by_brute_force, payments
from tests.chouette.random_play import PEOPLE, random_evening, random_move, random_table


def every_move(name):
    """Written apart from the rules' own list of candidates, so that one missing there shows."""
    verbs = "double", "redouble", *ANSWERS, "stand", "fold", "extras", "accept", "decline", "partner", "leave"
    yield from (Move("tie"), Move("double-all"), *[Move(verb, (name,)) for verb in (*verbs, "join")])
    yield from (Move(verb, (name,), amount=1) for verb in ("enter", "stake"))
    for side in PARTIES:
        yield Move("offer", (name,), side, 1)
        yield from (Move("win", names, side, value=result) for result in RESULTS for names in ((), (name,)))


EVERY_MOVE = {move for name in PEOPLE for move in every_move(name)}


def check_the_moves_on_offer(position):
    legal = legal_moves(position)
    assert not position.round.games or any(move.verb in ("win", "take", "fold") for move in legal)
    for move in EVERY_MOVE:
        allowed = False
        with suppress(Refused):
            allowed = bool(apply(position, move))
        assert allowed == (move._replace(amount=None) in legal), move
    for quick in quick_moves(position.round, legal):
        after = position
        for move in quick.moves:
            after = apply(after, move)
    assert all(set(legal_moves(position, seat)) <= set(legal) for seat in position.order)


def check_the_figures(evening):
    position = position_of(evening)
    accounts = accounts_now(position)
    assert (
        sum(account.halves for account in accounts.values())
        == sum(account.cents for account in accounts.values())
        == 0
    )
    assert all(game.cube * (2 if game.pending else 1) <= MAX_CUBE for game in position.round.games)

    rows = list(grid_backwards(position))
    assert len(rows) == grid_length(position)
    running = {}
    for row in reversed(rows):
        running |= row.totals
        assert [sum(column) for column in zip(*running.values(), strict=True)] == [0, 0]
    assert all(
        running.get(name, (0, 0)) == (account.halves, account.cents) for name, account in accounts.items()
    )


@pytest.mark.long
def test_what_holds_after_every_move():
    verbs, extras_played = set(), 0
    for seed in range(30):
        dice = Random(seed)
        evening, earlier = random_table(dice), []
        for _ in range(60):
            if earlier and dice.random() < 0.05:
                evening = earlier[-dice.randint(1, min(4, len(earlier)))]
            position = position_of(evening)
            move = random_move(dice, position)
            told = describe(position, move)
            assert str(from_saved(json.loads(json.dumps(as_saved(told))))) == str(told)
            verbs.add(move.verb)
            extras_played += any(game.taker for game in position.round.live())
            earlier.append(evening)
            evening = record(evening, move._replace(seat=dice.choice(["", "Ada"])))
            check_the_moves_on_offer(position_of(evening))
            check_the_figures(evening)

        check_evening(evening)
        statement = statement_alone(evening)
        assert read_log(write_log(statement), "copy", 0).lines == evening.lines
        assert replayed(evening.lines) == statement.position
        assert all(
            round_report(timeline_of(evening), n + 1) for n in range(statement.position.rounds_played + 1)
        )
        balances = {member.name: member.balance for member in statement.members}
        assert cleared(balances, payments(evening))
        assert len(payments(evening)) == fewest_by_brute_force(balances.values())
    assert verbs >= {"extras", "fold", "correct", "adjust", "partner", "accept", "raccoon", "leave", "join"}
    assert extras_played > 30


def test_a_correction_gives_the_money_that_the_right_result_would_have_given():
    """Each `enter` of a random evening is given another figure, and played to its round's end."""
    compared = shared = 0
    for seed in range(60):
        dice = Random(seed)
        evening = random_evening(dice, 60, without={"correct", "adjust"})
        history = list(steps(Position(), evening.lines))
        for at, (before, move, _) in enumerate(history):
            number = before.rounds_played + 1
            if move.verb != "enter" or before.round.game(move.name).taker:
                continue
            right = dice.randint(-9, 9)
            rewritten = apply(before, move._replace(amount=right))
            for _, later, _ in history[at + 1 :]:
                if rewritten.rounds_played < number:
                    rewritten = apply(rewritten, later)
            old = position_of(evening)
            new = apply(old, Move("correct", move.names, amount=right, round=number))
            wanted, had = earnings(rewritten.numbered(number)), earnings(old.numbered(number))
            for name, account in accounts_now(new).items():
                was, (halves, cents) = accounts_now(old)[name], wanted.get(name, (0, 0))
                assert account.halves - was.halves == halves - had.get(name, (0, 0))[0]
                assert account.cents - was.cents == cents - had.get(name, (0, 0))[1]
            compared += 1
            shared += bool(before.round.partner)
    assert compared > 100 and shared > 10


def test_corrections_never_change_the_order_of_play():
    for seed in range(40):
        evening = random_evening(Random(seed), 80)
        plain = [line for line in evening.lines if not line.startswith(("correct", "adjust"))]
        assert len(plain) < len(evening.lines)
        orders = [
            [
                [past_round.box, *(game.name for game in past_round.games)]
                for past_round in position.past.items()
            ]
            for position in (position_of(evening), replayed(tuple(plain)))
        ]
        assert orders[0] == orders[1]


def test_a_chain_is_a_list_that_never_changes():
    chain = Chain()
    for item in range(200):
        chain = chain.plus(item)
    changed = chain.replacing(70, "a").replacing(199, "b")
    assert list(chain.items()) == [chain.at(index) for index in range(chain.size)] == list(range(200))
    assert list(changed.items()) == [*range(70), "a", *range(71, 199), "b"]


def test_a_refused_action_leaves_the_remembered_replay_sound():
    evening = evening_of("double Bo")
    with pytest.raises(Refused, match="line 7"):
        position_of(evening._replace(lines=(*evening.lines, "take Bo", "take Bo")))
    assert position_of(evening).round.game("Bo").pending == "double"


def test_a_log_that_differs_in_an_old_round_is_replayed_afresh():
    evening = evening_of("win box single;" * 3)
    position_of(evening)
    other = evening._replace(lines=evening_of("win team single;" + "win box single;" * 2).lines)
    assert position_of(other) == replayed(other.lines)


def test_an_action_and_an_undo_replay_no_more_than_their_round(monkeypatch):
    evening = evening_of("double Bo; pass Bo; win box single; order Ada Bo Cy Dee;" * 200 + "double Bo")
    position_of(evening)
    applied = []
    monkeypatch.setattr(
        "inkscore.games.chouette.replay.apply", lambda *args: applied.append(1) or apply(*args)
    )
    position_of(evening._replace(lines=(*evening.lines, "take Bo")))
    assert len(applied) == 1
    position_of(evening)
    assert len(applied) == 3
