"""The format's rulings, each on the smallest card that shows it."""

from itertools import product

import pytest

from inkscore.games.cards.answers import can_extend, check_answer, few_values
from inkscore.games.cards.asking import house_questions, questions
from inkscore.games.cards.card import Slot
from inkscore.games.cards.closing import close
from inkscore.games.cards.examples import check_examples
from inkscore.games.cards.loading import load
from inkscore.games.cards.play import Hand
from inkscore.games.cards.scoring import adjusted, carried, next_dealer, opening, rescore, result, score
from inkscore.games.errors import Refused
from tests.support.system import EXAMPLES

FIGURE = '[ask.x]\nlabel = "X"\nper = "column"\n'


def example(name):
    return load((EXAMPLES / "cards" / f"{name}.toml").read_text("utf-8"))


def card_of(text):
    return load(f'name = "Test"\n{text}')


def figures(**columns):
    return {
        Slot(id, column): round(figure * 100)
        for id, row in columns.items()
        for column, figure in enumerate(row)
        if figure is not None
    }


def played(card, columns, *hands, house=None):
    state = opening(card, house or {}, (2 if card.teams else 1,) * columns)
    for hand in hands:
        scored = score(card, state, hand if isinstance(hand, Hand) else Hand(hand))
        state = scored.state
    return scored


def entry(column, id, figure):
    return Hand({Slot(id, column): figure * 100}, entering=column)


def kinds(scored):
    return [flag.kind for flag in scored.flags]


@pytest.mark.parametrize("path", sorted((EXAMPLES / "cards").glob("*.toml")), ids=lambda path: path.stem)
def test_the_examples_of_the_format_hold(path):
    card = example(path.stem)
    assert card.examples
    check_examples(card)


@pytest.mark.parametrize(
    ("formula", "points"),
    [
        ("(0.1 + 0.2 == 0.3) + x / 3 * 3", [8, 3, 8]),
        ("-x // 2 + -x % 4 + 2 ** -1", [-2.5, 1.5, -2.5]),
        ("floor(x / 2) + ceil(x / 2) + abs(-x)", [14, 4, 14]),
        ("sum(x) + lowest(x) * highest(x)", [30, 30, 30]),
        ("place(x) * 10 + seat", [11, 32, 13]),
        ("1 < x <= 2 or x not in [7] or columns", [3, 1, 3]),
        ("{7: [1, 2], 2: [3]}[x][-1] + min(x, 3) + max([x, 5])", [12, 10, 12]),
        ("sum(sum(sum(x == highest(x))))", [18, 18, 18]),
    ],
)
def test_formulas_are_exact(formula, points):
    scored = played(card_of(f'{FIGURE}[score]\npoints = "{formula}"'), 3, figures(x=(7, 2, 7)))
    assert scored.points == tuple(figure * 100 for figure in points)


def test_a_round_waits_for_every_answer_but_keeps_its_number():
    wizard = example("wizard")
    blank = played(wizard, 3, figures(bid=(0, 1, 1), tricks=(0, 0, None)))
    assert (blank.points, blank.complete, blank.flags) == ((None,) * 3, False, ())
    assert questions(wizard, blank.state, Hand())[0].high == 200


def test_typed_points_count_as_they_come_but_end_nothing_before_the_round_is_full():
    card = card_of('ends = "total >= 10"')
    half = played(card, 2, figures(points=(12, None)))
    assert (half.state.totals, half.state.ended) == ((1200, 0), False)
    assert played(card, 2, figures(points=(12, 0))).state.ended


def test_questions_go_round_from_the_dealers_left_and_wait_for_what_their_when_reads():
    spades = example("spades")
    state = opening(spades, {}, (2, 2))

    def slots(answers, id):
        asked = questions(spades, state, Hand(answers, dealer=0))
        return [question.slot[1:] for question in asked if question.slot.id == id]

    assert slots({}, "bid") == [(1, 0), (1, 1), (0, 0), (0, 1)]
    assert slots({}, "blind") == []
    assert slots({Slot("bid", 0, 1): 0, Slot("bid", 1, 0): 300}, "blind") == [(0, 1)]


def test_an_answer_that_when_hides_has_its_default():
    card = card_of(
        f'{FIGURE}[ask.y]\nlabel = "Y"\nper = "column"\nwhen = "x"\ndefault = 4\n[score]\npoints = "y"'
    )
    assert played(card, 2, figures(x=(1, 0), y=(9, 9))).points == (900, 400)


def test_a_sum_and_a_check_flag_and_never_block():
    scored = played(example("wizard"), 3, figures(bid=(0, 0, 0), tricks=(1, 1, 0)))
    assert scored.complete
    assert [str(flag.words) for flag in scored.flags] == ["Tricks: 2 in all, not 1."]
    hook = card_of(
        f'{FIGURE}[ask.y]\nlabel = "Y"\n[score]\npoints = "y"\n'
        '[[check]]\nwhen = "sum(x) == round"\nsays = "Not {round} {{}"'
    )
    assert [str(flag.words) for flag in played(hook, 2, figures(x=(1, 0))).flags] == ["Not 1 {{}"]


def test_columns_are_those_seated_in_that_round():
    card = card_of('start = 5\n[score]\npoints = "columns * 10 + seat"')
    scored = played(card, 3, Hand(seated=(0, 1)), Hand(seated=(0, 1, 2)), Hand(seated=(1, 2)))
    assert scored.points == (None, 2100, 2200)
    assert scored.state.totals == (5700, 8000, 6000)
    assert close(card, scored.state).places == (None, 1, 2)


def test_a_dealer_who_sits_out_is_scored_but_not_asked():
    card = card_of(f'dealer = "sits out from 3"\n{FIGURE}[score]\npoints = "x if plays else 30"')
    assert played(card, 3, Hand(figures(x=(1, None, 2)), dealer=1)).points == (100, 3000, 200)
    assert not played(card, 2, Hand(figures(x=(1, None)), dealer=1)).complete


def test_a_pick_of_the_dealer_who_sits_out_is_asked_again():
    answers = {Slot("declarer"): (0,), Slot("game"): "null"}
    scored = played(example("skat"), 4, Hand(answers, dealer=0))
    assert (scored.complete, kinds(scored)) == (False, ["range"])


def test_the_deal_passes_unless_it_is_kept_and_skips_those_who_are_out():
    card = card_of(
        f'dealer = "deals"\nout = "total < 0"\n{FIGURE}[score]\npoints = "x"\nkeeps_deal = "x > 5"'
    )
    for row, dealer in ((9, 0, 0), 0), ((0, 9, 0), 1), ((0, -1, 0), 2):
        hand = Hand(figures(x=row), dealer=0)
        assert next_dealer(hand, played(card, 3, hand)) == dealer


def test_those_who_are_out_stay_out_and_come_last_the_later_ahead():
    card = card_of('lowest_wins = true\nout = "total >= 10"\nends = "sum(not out) == 1"')
    scored = played(card, 3, figures(points=(10, 0, 0)), figures(points=(-9, 50, 3)))
    assert scored.state.totals == (1000, 5000, 300)
    assert scored.state.ended
    assert close(card, scored.state).places == (3, 2, 1)


def test_an_entry_scores_one_column_and_sees_the_others():
    card = card_of(f'page = "turns"\n{FIGURE}[score]\npoints = "x + highest(total) + round"')
    scored = played(card, 2, entry(0, "x", 5), entry(0, "x", 0), entry(1, "x", 1))
    assert (scored.points, scored.state.totals) == ((None, 1600), (1400, 1600))


def test_a_restart_resets_every_total_and_keeps_the_carries():
    card = card_of(
        f'page = "turns"\nstart = "leg"\n[house.leg]\nlabel = "Leg"\ndefault = 501\n{FIGURE}'
        '[carry.legs]\nlabel = "Legs"\n'
        '[score]\npoints = "-x"\nrestart = "x == total"\nlegs = "legs + restart"'
    )
    scored = played(card, 2, entry(0, "x", 60), entry(1, "x", 101), house={"leg": 101_00})
    assert (scored.restart, scored.state.totals) == (True, (101_00, 101_00))
    assert [carried(card, scored.state, column)[0][1] for column in (0, 1)] == [0, 100]


def test_later_formulas_see_what_was_written_by_hand():
    card = card_of(f'{FIGURE}[carry.c]\n[carry.d]\n[score]\npoints = "x"\nc = "c + points"\nd = "c + d"')
    by_hand = {Slot("points", 0): 700, Slot("c", 1): 900}
    scored = played(card, 2, Hand(figures(x=(1, 2)), overruled=by_hand))
    assert scored.points == (700, 200)
    assert scored.state.carries == ({"c": 7, "d": 7}, {"c": 9, "d": 9})


def test_an_adjustment_enters_the_total_and_is_no_round():
    card = card_of('[score]\npoints = "total + round"')
    assert score(card, adjusted(opening(card, {}, (1, 1)), (500, None)), Hand()).points == (600, 100)


def test_entries_after_the_end_are_flagged_and_uncounted_unless_it_was_a_tie():
    card = card_of('ends = "total >= 10"')
    late = played(card, 2, figures(points=(10, 0)), figures(points=(0, 50)))
    assert (late.state.totals, kinds(late)) == ((1000, 0), ["late"])
    played_on = played(card, 2, figures(points=(10, 10)), figures(points=(0, 1)))
    assert (played_on.state.totals, played_on.state.ended, played_on.state.tied) == (
        (1000, 1100),
        True,
        False,
    )


@pytest.mark.parametrize(
    "formula", ["1 / x", "(x + 1) / 3", "[1][x - 2]", "10 ** (99 - x)", "(x + 10) ** 12"]
)
def test_a_formula_that_fails_flags_the_round_which_can_then_be_written_by_hand(formula):
    card = card_of(f'{FIGURE}[carry.c]\n[score]\nc = "c + 1"\npoints = "{formula}"')
    failed = played(card, 2, figures(x=(0, 2)))
    assert (failed.points, failed.state.carries) == ((None, None), ({"c": 0}, {"c": 0}))
    assert [(flag.kind, flag.key) for flag in failed.flags] == [("failed", "score.points")]
    mended = played(card, 2, Hand(figures(x=(0, 2)), overruled=figures(points=(1, 2))))
    assert (mended.state.totals, mended.flags) == ((100, 200), ())


def test_rows_are_blank_until_they_appear_and_are_answered():
    gin = example("gin-rummy")
    state = adjusted(opening(gin, {}, (1, 1)), (100_00, 0))
    assert close(gin, state, shown=False).totals == (100_00, 0)
    assert close(gin, state).totals == (300_00, 0)
    wonders = example("seven-wonders")
    pad = close(wonders, opening(wonders, {}, (1, 1, 1)), figures(coins=(7, None, 0)))
    assert (pad.rows[1].points, pad.places) == ((200, None, 0), (1, 2, 2))
    assert [asked.missing for asked in pad.rows[1].asked] == [False, True, False]


def test_a_subtotal_does_not_count_and_later_rows_see_an_overruled_one():
    card = card_of(
        'page = "pad"\n[row.a]\nlabel = "A"\npoints = "2 * a"\n'
        '[row.b]\nlabel = "B"\nasks = {}\npoints = "a"\ncounts = false\n'
        '[row.c]\nlabel = "C"\nasks = {}\npoints = "b + 1"'
    )
    assert close(card, opening(card, {}, (1, 1)), figures(a=(1, 1)), figures(b=(None, 9))).totals == (
        500,
        1200,
    )


def test_a_result_is_worded_in_the_picked_column():
    card = card_of(
        '[ask.who]\nlabel = "Who"\nkind = "pick"\n[ask.suit]\nlabel = "Suit"\nkind = "choice"\n'
        'choices = { h = "Hearts" }\n[score]\npoints = "seat / 2"\n'
        '[[result]]\nwhen = "seat == 1"\nsays = "No"\n[[result]]\nsays = "{who}: {points} in {suit}"'
    )
    state, hand = opening(card, {}, (1, 1, 1)), Hand({Slot("who"): (2,), Slot("suit"): "h"})
    assert str(result(card, state, hand, ("Ada", "Bo", "{Cy}"))) == "{Cy}: 1.5 in Hearts"
    assert result(card, state, Hand(), ()) is None


def asked_for(keys):
    (asked,) = house_questions(card_of(f'[house.x]\nlabel = "Bid"\n{keys}'), {}, 2)
    return asked


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (1400, "Bid is from 0 to 13."),
        (-100, "Bid is from 0 to 13."),
        (150, "steps of 1"),
        ("1", "does not offer"),
    ],
)
def test_an_answer_outside_its_range_is_refused_with_the_range(answer, words):
    check_answer(asked_for("range = [0, 13]"), 1300)
    with pytest.raises(Refused, match=words):
        check_answer(asked_for("range = [0, 13]"), answer)


def test_an_answer_that_a_correction_puts_out_of_range_is_flagged_and_counts():
    scored = played(example("gin-rummy"), 2, {Slot("knocker"): (0,), **figures(deadwood=(40, 50))})
    assert (scored.complete, kinds(scored)) == (True, ["range"])


@pytest.mark.parametrize(
    ("keys", "longer", "whole"),
    [
        ("range = [0, 13]", ["", "1"], ["0", "2", "13"]),
        ("range = [0, 91]\nstep = 0.5", ["0", "49", "49."], ["91", "49.5"]),
        ("range = [-20, 150]\nstep = 50", ["1", "10", "5"], ["2", "50", "-1"]),
        ("", ["1", "-12345678"], ["0", "123456789"]),
    ],
)
def test_whether_a_digit_can_be_extended(keys, longer, whole):
    assert [typed for typed in longer + whole if can_extend(asked_for(keys), typed)] == longer


def test_a_small_figure_lists_its_values():
    assert few_values(asked_for("range = [10, 150]\nstep = 50")) == (50_00, 100_00, 150_00)
    assert few_values(asked_for("range = [0, 91]")) == ()


@pytest.mark.parametrize("rule", ["total >= 9", "x >= 5", "round >= 1"])
@pytest.mark.parametrize("key", ["ends", "out"])
@pytest.mark.parametrize("goes_on", [False, True])
def test_a_hand_is_rescored_as_it_would_be_scored(key, rule, goes_on):
    card = card_of(f'{key} = "{rule}"\n{FIGURE}[score]\npoints = "x"')
    start = opening(card, {}, (1, 1))
    states = [
        start._replace(totals=totals, ended=ended, tied=tied)
        for totals in [(0, 0), (800, 0), (800, 1200)]
        for ended, tied in product([False, True], repeat=2)
    ]
    for before, state, x in product(states, states, [(1, 1), (5, 1)]):
        hand = Hand(figures(x=x))
        again = rescore(card, state, hand, before, score(card, before, hand), goes_on)
        assert again == score(card, state, hand, goes_on)


def test_listing_the_questions_changes_no_score():
    card = card_of(f'{FIGURE}default = "6 / total"\n[score]\npoints = "x"')
    state, hand = opening(card, {}, (1, 1)), Hand(figures(x=(1, 2)))
    assert score(card, state, hand, lists=True).points == (100, 200)
    state = adjusted(state, (100, 200))
    assert [asked.default for asked in score(card, state, hand, lists=True).asked] == [600, 300]


def test_a_range_is_worked_out_for_each_column_that_it_depends_on():
    card = card_of(f'{FIGURE}range = [0, "seat"]\n[score]\npoints = "x"')
    assert [asked.high for asked in questions(card, opening(card, {}, (1, 1, 1)), Hand())] == [100, 200, 300]
