"""The .chouette file and the statement."""

import json
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from inkscore.exchange.chouette_log import check_evening, read_log, write_log
from inkscore.exchange.documents import chouette_statement as statement
from inkscore.games.chouette.evening import Opening
from inkscore.games.chouette.moves import Move, read_stake
from inkscore.games.chouette.replay import MAX_MOVES, position_of, record
from inkscore.games.chouette.state import MAX_PEOPLE
from inkscore.games.clubs import statement_alone
from inkscore.games.errors import Refused
from inkscore.games.names import tidy
from tests.chouette.logs import EXAMPLES, NAMES, evening_of
from tests.support.mangling import mangled_text
from tests.support.system import cases

CLUB_NIGHT = (EXAMPLES / "club-night.chouette").read_text()
TABLE = "join Ada 1\njoin Bo 1\njoin Cy 1\n"


def scored(text):
    return statement_alone(read(text))


def read(text):
    return read_log(text, "Club", 0)


@pytest.mark.parametrize("name", ["club-night", "house-rules"])
def test_the_examples_give_their_figures(name):
    figures = statement.figures(scored((EXAMPLES / f"{name}.chouette").read_text()))
    figures["fewest_payments"] = len(figures.pop("payments"))
    assert figures == json.loads((EXAMPLES / f"{name}.json").read_text())


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "  # it's a remark\n\n\t"),
        lambda text: text.replace(" ", "\u00a0 "),
        lambda text: text.replace("take Cy", "TAKE cY").replace("win team", "Win Team"),
        lambda text: text.replace(".00", ",00 €"),
        lambda text: text.replace("Dee", '"Dee"').replace("box 3", "box +3"),
    ],
)
def test_a_log_as_people_type_it_is_the_same_evening(retyped):
    assert read(retyped(CLUB_NIGHT)).lines == read(CLUB_NIGHT).lines


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        *[(typed, 200) for typed in ("2", "$2", "2$", "€ 2", "2.", "2.00", "+2", "kr 2", "2KR", "A$2")],
        *[(typed, 250) for typed in ("2.5", "2,5", "2,50", "£2.50", "02.50")],
        *[(typed, 125_000) for typed in ("1250", "1,250.00", "1.250,00")],
        (".5", 50),
    ],
)
def test_stakes_as_people_type_them(text, amount):
    assert read_stake(text, "kr") == amount


@pytest.mark.parametrize("text", ["-2.5", "−2,50", "-$2.50", "$-2.50", "–2.50 kr.", "-kr.2,50", "kr. -2.5"])
def test_a_debt_as_people_type_it(text):
    position = position_of(read(f"set currency kr.\nforward Ada {text}\nforward Bo +2.5\n{TABLE}"))
    assert position.forward == {"Ada": -250, "Bo": 250}


@pytest.mark.parametrize("text", ["1.5", "1,5", "1.50", "1½", "+1.5"])
def test_half_points_as_people_type_them(text):
    assert read(f"{TABLE}adjust Ada Bo {text}").lines[-1] == "adjust Ada Bo 1.5"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("join Dee 0", "more than zero"),
        ("join Dee -2", "more than zero"),
        ("join Dee $−2", "more than zero"),
        ("join Dee 0.005", "part of a cent"),
        ("join Dee 2.5051", "part of a cent"),
        ("join Dee 1,000", "thousands or parts of a cent"),
        ("join Dee 50¢", "not an amount"),
        ("join Dee 50p", "not an amount"),
        ("join Dee 1e3", "not an amount"),
        ("join Dee 1.2.3", "not an amount"),
        ("join Dee 1000000", "999999.99 at most"),
        ("join Dee 2 50", "join NAME STAKE"),
        ("join Mary Ann 2", "Quote a name with a space"),
        ("join O'Neil 2", "quotation mark"),
        ('join "" 2', "1 to 60 characters"),
        ("dubble Bo", "Did you mean “double”"),
        ("win Bo single", "win box"),
        ("enter Bo 1.5", "whole number"),
        ("enter Bo " + "9" * 5000, "2,000 characters"),
        ("enter Bo " + "9" * 500, "60 characters at most"),
        ("set jacoby yes", "on or off"),
        ("set jakoby on", "no setting"),
        ("@Zed tie", "not one of the players"),
        ("@Bo", "must follow"),
        ("extras", "extras NAME"),
        ("adjust Ada Bo 0.25", "whole or half points"),
        ("adjust Ada Bo -1", "more than zero"),
        ("adjust Ada Bo 0", "more than zero"),
        ("adjust Ada Bo 1 0", "given by its number"),
        ("correct Bo 1 2", "whole number|given by its number"),
        ("correct 1 Bo 1.5", "whole number"),
        ("forward Ada --2", "not an amount"),
        ("forward Ada 2-", "not an amount"),
        ("forward Ada 2", "add up to zero"),
    ],
)
def test_a_bad_line_is_refused_with_its_number(line, reason):
    with pytest.raises(Refused, match=f"^line 6: .*({reason})"):
        read(f"# A remark\x0c\u2028\n{TABLE}\n{line}\n")


def test_a_seat_is_kept_and_changes_no_score():
    evening = read(f"{TABLE}@cy double bo\n@CY take Bo")
    assert evening.lines[3:] == ("@Cy double Bo", "@Cy take Bo")
    assert position_of(evening) == position_of(read(f"{TABLE}double Bo\ntake Bo"))


def test_a_name_with_a_control_character_in_it_comes_back_from_the_log():
    evening = read(f"{TABLE}join Zoe\0\u0308 1\njoin 'Pat \0' 1")
    assert evening.lines[3:] == ("join Zoë 1.00", "join Pat 1.00")


def test_limits_are_refused():
    with pytest.raises(Refused, match="250,000 actions"):
        read(TABLE + "tie\n" * MAX_MOVES)
    with pytest.raises(Refused, match="200 people"):
        read("".join(f"join P{n} 1\nleave P{n}\n" for n in range(MAX_PEOPLE + 1)))
    with pytest.raises(Refused, match="Nobody joins"):
        read("# nothing\n")


@settings(max_examples=cases(150), derandomize=True, deadline=None)
@given(st.text(st.sampled_from("@#'\"\\ =é\u0301\u00a0\x00\nΩa1") | st.characters(), max_size=8).map(tidy))
def test_any_name_comes_back_from_the_log(name):
    name = tidy(name) or "Zed"
    assume(name.casefold() not in map(str.casefold, NAMES))  # They are at the table already.
    evening = record(evening_of(), Move("join", (name,), amount=1), Move("double", (name,), seat=name))
    copy = read(write_log(statement_alone(evening)))
    assert copy.lines == evening.lines and position_of(copy).order[-1] == name


OTHER_WORDS = "set currency order stake enter stand fold tie beaver decline @Bo @ '' - 0 1.5"
WORDS = sorted({*CLUB_NIGHT.split(), *OTHER_WORDS.split(), "extras", "forward", "correct", "adjust"})


def test_a_mangled_log_is_read_or_refused_and_never_crashes():
    chance, accepted = Random(0), 0
    for _ in range(400):
        *lines, last = CLUB_NIGHT.splitlines()[: chance.randint(1, 60)]
        other = " ".join(chance.choices(WORDS, k=chance.randint(1, 5)))
        try:
            evening = read("\n".join([*lines, chance.choice((mangled_text(last, chance), other, last))]))
        except Refused as reason:
            assert str(reason).startswith(("line ", "Nobody joins"))
            continue
        accepted += 1
        assert position_of(read(write_log(statement_alone(evening)))).order == position_of(evening).order
        assert statement.as_text(statement_alone(evening)) and statement.as_document(statement_alone(evening))
    assert 80 < accepted < 320


@pytest.mark.parametrize(
    "damage",
    [
        {"lines": ()},
        {"lines": ("forward Ada 1.00", "join Ada 1.00")},
        {"lines": ("set currency kr", "join Ada kr2")},
        {"lines": ("join Ada 1.00", "")},
        {"lines": ("join Ada 1 # \nleave Ada",)},
        {"opening": Opening("rolls", rolls=(("Zed", 5),))},
        {"opening": Opening("order", accepted=("Ada", "Bo", "Cy", "Dee"))},
        {"opening": Opening("settings"), "lines": evening_of("tie").lines},
    ],
)
def test_an_evening_that_the_app_could_not_have_made_is_refused(damage):
    with pytest.raises(Refused):
        check_evening(evening_of()._replace(**damage))


def test_the_statement_as_text():
    lines = statement.summary_text(scored(CLUB_NIGHT)).splitlines()
    assert lines[:4] == [
        "Club: 4 rounds",
        "",
        "Cy +$16.00 (+8 points)",
        "Eli +$7.00 (−1 point), received $7.00",
    ]
    assert lines[-4:] == ["Settle up", "Ada pays Cy $16.00", "Bo pays Fay $4.00", "Gus pays Fay $2.00"]


def test_the_statement_keeps_a_name_from_running_as_a_formula():
    rows = (
        statement.as_spreadsheet(scored(CLUB_NIGHT.replace("Ada", "=Ada"))).decode("utf-8-sig").splitlines()
    )
    assert rows[7:11] == ["'=Ada,-7.5,-23.00,7.00,-16.00", "", "From,To,Amount", "'=Ada,Cy,16.00"]
