"""A card is a stranger's file: a mistake names its key, and nothing in one can crash or swamp the app."""

import ast
import re
import subprocess
import sys
from fractions import Fraction
from random import Random

import pytest

from inkscore.games.cards.answers import few_values
from inkscore.games.cards.asking import house_questions, questions
from inkscore.games.cards.card import Slot
from inkscore.games.cards.closing import close
from inkscore.games.cards.examples import check_examples
from inkscore.games.cards.loading import load
from inkscore.games.cards.mistakes import Mistake
from inkscore.games.cards.play import Hand
from inkscore.games.cards.remarks import told
from inkscore.games.cards.scoring import adjusted, carried, opening, rescore, result, score
from tests.support.system import EXAMPLES, ROOT

HEAD = 'name = "Test"\n[ask.x]\nlabel = "X"\nper = "column"\n'
CHOICE = '[ask.suit]\nlabel = "Suit"\nkind = "choice"\nchoices = { h = "Hearts" }\n'
TEXTS = [
    path.read_text("utf-8")
    for folder in (EXAMPLES / "cards", ROOT / "inkscore/cards")
    for path in sorted(folder.glob("*.toml"))
]


def scoring(formula):
    return f"{HEAD}{CHOICE}[score]\npoints = '''{formula} '''\n"


@pytest.mark.parametrize(
    "formula",
    [
        *(
            "y",
            "x – 1",
            "x +",
            "",
            "x.real",
            "__import__('os')",
            "eval('1')",
            "[x for x in [1]][0]",
            "(lambda: 1)()",
        ),
        *("9 ** 9 ** 9", "x ** 1000", "x ** 0.5", "1 << 9", "1e999", "1e-300", "9" * 30, "x / 0", "[1][3]"),
        *("'a' * x", "[0] * x", "suit + 1", "suit == 'hearts'", "suit == 1", "[x] == [x]", "suit", "[1][:1]"),
        *("min()", "abs(1, 2)", "sum(x, start=1)", "None", "1j", "x is x", "(y := 1)", "f'{x}'", "{**{}}"),
        *("-" * 1500 + "x", "(" * 900 + "x" + ")" * 900, "x" + "+x" * 900, "points"),
    ],
    ids=lambda formula: formula[:20],
)
def test_a_bad_formula_names_its_key(formula):
    with pytest.raises(Mistake, match=r"at score\.points: "):
        load(scoring(formula))


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("", "name"),
        ('name = "Test"\ncolumns = [4, 2]', "columns"),
        ('name = "Test"\nlowest_win = true', "lowest_win"),
        ('name = "Test"\npage = "book"', "page"),
        ('name = "Test"\nstart = nan', "start"),
        ('name = "Test"\ndealer = "sometimes"', "dealer"),
        ('name = "Test"\nrank = ["bags"]', "rank"),
        ('name = "A\\u0000"', "name"),
        (f"{HEAD}range = [0, 1", "ask.x.range"),
        (f"{HEAD}rnage = [0, 1]", "ask.x.rnage"),
        (f"{HEAD}range = [3, 1]", "ask.x.range"),
        (f"{HEAD}range = [1, 3]\ndefault = 7", "ask.x.default"),
        (f"{HEAD}step = 0", "ask.x.step"),
        ('name = "Test"\npage = "turns"\nask.who = { label = "Who", kind = "pick" }', "ask.who.kind"),
        ('name = "Test"\npage = "counter"\nask.who = { label = "Who", kind = "pick" }', "ask.who.kind"),
        (f'{HEAD}when = "x"', "ask.x.when"),
        (f'{HEAD}{CHOICE}default = "s"', "ask.suit.default"),
        (f'{HEAD}[ask.total]\nlabel = "T"', "ask.total"),
        (f'{HEAD}[ask.if]\nlabel = "T"', "ask.if"),
        (f"{HEAD}[carry.x]", "ask.x"),
        (f'{HEAD}[score]\npionts = "x"', "score.points"),
        (f'{HEAD}[ask.y]\nlabel = "Y"\nper = "player"\n[score]\npoints = "y"', "score.points"),
        (f'{HEAD}[[check]]\nwhen = "x"\nsays = "{{y}}"', "check[1].says"),
        (f"{HEAD}[[example]]\nrounds = [{{ y = [1] }}]", "example[1].rounds[1].y"),
    ],
)
def test_a_mistake_names_its_key(text, key):
    with pytest.raises(Mistake) as refusal:
        load(text)
    assert refusal.value.key == key


HUGE = {
    "megabyte": (scoring("x+" * 500_000 + "x"), "score.points"),
    "many": (scoring("x") + "".join(f'n{n} = "{"x+" * 40}x"\n' for n in range(150)), "score.n"),
    "power": (scoring("9 ** 9 ** 9 ** 9"), "score.points"),
    "dotted": (f"{HEAD}a{'.a' * 30_000} = 1", "ask.x"),
    "nested": (f"{HEAD}range = {'[' * 30_000}", "ask.x.range"),
    "digits": (f"{HEAD}step = {'9' * 60_000}", "ask.x.step"),
    "hexadecimal": (f"{HEAD}step = 0x{'f' * 60_000}", "ask.x.step"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.parametrize("kind", HUGE)
@pytest.mark.long
def test_a_huge_card_is_refused_under_caps_on_memory_and_processor_time(tmp_path, kind):
    text, key = HUGE[kind]
    (tmp_path / "card.toml").write_text(text)
    capped = 'ulimit -v 200000; ulimit -t 5; exec "$0" -m inkscore card check "$1"'
    done = subprocess.run(
        ["sh", "-c", capped, sys.executable, tmp_path / "card.toml"], cwd=ROOT, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert f"at {key}" in done.stderr


def test_nested_calls_across_columns_cost_no_more_than_one():
    card = load(scoring("lowest(place(team(" * 15 + "x" + ")))" * 15))
    answers = {Slot("suit"): "h", **{Slot("x", column): 0 for column in range(30)}}
    assert score(card, opening(card, {}, (6,) * 30), Hand(answers)).points == (100,) * 30


def any_answer(dice, asked):
    kind = asked.question.kind
    if dice.random() < 0.03:
        return dice.choice([10**15, -1, "?", True, (99,), (0, 0)])
    if kind == "number":
        return dice.choice(few_values(asked, 200) or (0, 100, -500, 999_999_999_00))
    if kind == "pick":
        return tuple(
            dice.sample(asked.among, min(len(asked.among), max(0, dice.choice([asked.low or 0, 1]))))
        )
    return dice.random() < 0.3 if kind == "tick" else dice.choice(asked.question.choices)[0]


def play_at_random(dice, card, hands):
    columns = dice.randint(card.columns[0], min(card.columns[1], card.columns[0] + 3))
    house = {asked.slot.id: any_answer(dice, asked) for asked in house_questions(card, {}, columns)}
    state = opening(card, house, (2 if card.teams else 1,) * columns)
    for _ in range(hands):
        seated = tuple(column for column in range(columns) if dice.random() < 0.95)
        hand = Hand({}, seated, dice.randrange(columns), dice.randrange(columns) if card.by_entries else None)
        for _ in range(4):
            for asked in questions(card, state, hand):
                hand.answers.setdefault(asked.slot, any_answer(dice, asked))
        if dice.random() < 0.2:
            id = dice.choice(["points", *(carry.id for carry in card.carries)])
            hand = hand._replace(overruled={Slot(id, dice.randrange(columns)): 250})
        scored = score(card, state, hand)
        assert scored == score(card, state, hand), "scoring changed its state"
        listed = score(card, state, hand, lists=True)
        assert listed._replace(asked=None, result=None, recalled=scored.recalled) == scored
        assert listed.asked in (None, questions(card, state, hand))
        corrected = adjusted(state, [dice.choice([0, 700, -900_00, 90_000_00]) for _ in range(columns)])
        assert rescore(card, corrected, hand, state, scored) == score(card, corrected, hand)
        assert rescore(card, corrected, hand, state, listed) == score(card, corrected, hand)
        assert all(str(flag.words) for flag in scored.flags)
        worded = str(result(card, state, hand, ["Ada"] * columns))
        assert not listed.result or str(told(card, listed.result, ["Ada"] * columns)) == worded
        added = tuple(
            total + (points or 0) for total, points in zip(state.totals, scored.points, strict=True)
        )
        assert scored.state.totals == (state.starts if scored.restart else added)
        state = scored.state
        carried(card, state, 0)
    asked = [asked for row in close(card, state).rows for asked in row.asked]
    closing = close(card, state, {question.slot: any_answer(dice, question) for question in asked})
    assert all(str(flag.words) for flag in closing.flags)
    assert bool(closing.leaders) == bool(state.seated)


def test_random_answers_never_crash_a_card():
    for seed, text in enumerate(TEXTS):
        play_at_random(Random(seed), load(text), 8)


ODDITIES = [
    *[
        "0",
        "-1",
        "0.001",
        "1e30",
        "nan",
        "true",
        "[]",
        "{}",
        "[[]]",
        "1979-05-27",
        "total",
        "round",
        "sum(out)",
        "1/0",
        "/",
        "**",
        "not",
        "''",
        '""',
        '"-"',
    ],
    "",
]


def damaged(dice, text):
    pieces = re.findall(r'"[\w ]*"|\w+|\s+|.', text)
    for _ in range(dice.choice([1, 1, 2])):
        pieces[dice.randrange(len(pieces))] = dice.choice(dice.choice([ODDITIES, pieces]))
    return "".join(pieces)


def test_a_damaged_card_is_refused_or_plays(rounds=400):
    loaded = 0
    for seed in range(rounds):
        dice = Random(seed)
        try:
            card = load(damaged(dice, dice.choice(TEXTS)))
            loaded += 1
            play_at_random(dice, card, 3)
            check_examples(card)
        except Mistake as mistake:
            assert "\n" not in str(mistake)
    assert 0 < loaded < rounds


def any_formula(dice, depth):
    if not depth:
        return dice.choice(["x", "x", "seat", "0", "2", "7", "0.5", "True"])
    a, b, c = (f"({any_formula(dice, dice.randrange(depth))})" for _ in range(3))
    sign = dice.choice(["+", "-", "*", "/", "//", "%", "<", "==", ">=", "and", "or"])
    forms = [f"{a} if {b} else {c}", f"not {a}", f"-{a}", f"min({a}, {b})", f"abs({a})", f"{a} in [{b}, {c}]"]
    return dice.choice([*forms, f"{a} < {b} <= {c}", f"[{a}, {b}][{c} > 1]", *[f"{a} {sign} {b}"] * 8])


class Exactly(ast.NodeTransformer):
    def visit_BinOp(self, node):
        left, right = (ast.unparse(self.visit(side)) for side in (node.left, node.right))
        node.left, node.right = (ast.parse(f"F({side})", mode="eval").body for side in (left, right))
        return node


def test_random_formulas_agree_with_python_over_fractions(rounds=400):
    agreed = 0
    for seed in range(rounds):
        dice = Random(seed)
        formula, x = any_formula(dice, 4), dice.randint(-3, 3)
        try:
            card = load(f'{HEAD}[carry.c]\n[score]\npoints = 0\nc = "{formula}"')
        except Mistake as mistake:
            assert "divides by zero" in str(mistake), formula
            continue
        scored = score(card, opening(card, {}, (1,)), Hand({Slot("x", 0): x * 100}))
        try:
            expected = eval(
                ast.unparse(Exactly().visit(ast.parse(formula))), {"F": Fraction, "x": x, "seat": 1}
            )
        except ZeroDivisionError:
            assert [flag.kind for flag in scored.flags] == ["failed"], formula
        else:
            assert (scored.state.carries[0]["c"], scored.flags) == (expected, ()), formula
            agreed += 1
    assert agreed > rounds / 2
