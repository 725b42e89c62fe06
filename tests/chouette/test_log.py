"""The .chouette file and the statement."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inkscore.exchange import chouette_statement as statement
from inkscore.exchange.chouette_log import check_session, read_log, write_log
from inkscore.exchange.importing import plan_import
from inkscore.games.chouette.actions import Action, read_stake
from inkscore.games.chouette.replay import MAX_ACTIONS, evening_of, record
from inkscore.games.chouette.session import Opening
from inkscore.games.chouette.state import MAX_PEOPLE
from inkscore.games.errors import Refused
from inkscore.games.names import tidy
from inkscore.screens.chouette.listing import open_session
from tests.chouette.logs import EXAMPLES, session_of
from tests.support.player import playing

CLUB_NIGHT = (EXAMPLES / "club-night.chouette").read_text()
TABLE = "join Ada 1\njoin Bo 1\njoin Cy 1\n"


def read(text):
    return read_log(text, "Club", 0)


@pytest.mark.parametrize("name", ["club-night", "house-rules"])
def test_the_examples_give_their_figures(name):
    figures = statement.figures(read((EXAMPLES / f"{name}.chouette").read_text()))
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
def test_a_log_as_people_type_it_is_the_same_session(retyped):
    assert read(retyped(CLUB_NIGHT)).lines == read(CLUB_NIGHT).lines


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        *[(each, 200) for each in ("2", "$2", "2$", "€ 2", "2.", "2.00", "+2", "kr 2", "2KR", "A$2")],
        *[(each, 250) for each in ("2.5", "2,5", "2,50", "£2.50", "02.50")],
        *[(each, 125_000) for each in ("1250", "1,250.00", "1.250,00")],
        (".5", 50),
    ],
)
def test_stakes_as_people_type_them(text, amount):
    assert read_stake(text, "kr") == amount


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
    ],
)
def test_a_bad_line_is_refused_with_its_number(line, reason):
    with pytest.raises(Refused, match=f"^line 6: .*{reason}"):
        read(f"# A remark\x0c\u2028\n{TABLE}\n{line}\n")


def test_a_seat_is_kept_and_changes_no_score():
    session = read(f"{TABLE}@cy double bo\n@CY take Bo")
    assert session.lines[3:] == ("@Cy double Bo", "@Cy take Bo")
    assert evening_of(session) == evening_of(read(f"{TABLE}double Bo\ntake Bo"))


def test_a_name_with_a_control_character_in_it_comes_back_from_the_log():
    session = read(f"{TABLE}join Zoe\0\u0308 1\njoin 'Pat \0' 1")
    assert session.lines[3:] == ("join Zoë 1.00", "join Pat 1.00")


def test_limits_are_refused():
    with pytest.raises(Refused, match="250,000 actions"):
        read(TABLE + "tie\n" * MAX_ACTIONS)
    with pytest.raises(Refused, match="200 people"):
        read("".join(f"join P{n} 1\nleave P{n}\n" for n in range(MAX_PEOPLE + 1)))
    with pytest.raises(Refused, match="Nobody joins"):
        read("# nothing\n")


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text(st.sampled_from("@#'\"\\ =é\u0301\u00a0\x00\nΩa1") | st.characters(), max_size=8).map(tidy))
def test_any_name_comes_back_from_the_log(name):
    name = tidy(name) or "Zed"
    session = record(session_of(), Action("join", (name,), amount=1), Action("double", (name,), seat=name))
    copy = read(write_log(session))
    assert copy.lines == session.lines and evening_of(copy).order[-1] == name


OTHER_WORDS = "set currency order stake enter stand fold tie beaver decline @Bo @ '' - 0"
WORDS = sorted({*CLUB_NIGHT.split(), *OTHER_WORDS.split()})


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.integers(0, 60), st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=5))
def test_a_mangled_log_is_read_or_refused_and_never_crashes(at, words):
    lines = CLUB_NIGHT.splitlines()[:at]
    with suppress(Refused):
        session = read("\n".join([*lines, " ".join(words)]))
        assert read(write_log(session)).lines == session.lines
        assert statement.as_text(session) and statement.as_document(session)


@pytest.mark.parametrize(
    "damage",
    [
        {"lines": ()},
        {"lines": ("set currency kr", "join Ada kr2")},
        {"lines": ("join Ada 1.00", "")},
        {"lines": ("join Ada 1 # \nleave Ada",)},
        {"opening": Opening("rolls", rolls=(("Zed", 5),))},
        {"opening": Opening("order", accepted=("Ada", "Bo", "Cy", "Dee"))},
        {"opening": Opening("settings"), "lines": session_of("tie").lines},
    ],
)
def test_a_session_that_the_app_could_not_have_made_is_refused(damage):
    with pytest.raises(Refused):
        check_session(session_of()._replace(**damage))


def test_the_statement_as_text():
    lines = statement.as_text(read(CLUB_NIGHT)).splitlines()
    assert lines[:4] == [
        "Club: 4 rounds",
        "",
        "Cy +$16.00 (+8 points)",
        "Eli +$7.00 (−1 point), received $7.00",
    ]
    assert lines[-4:] == ["Settle up", "Ada pays Cy $16.00", "Bo pays Fay $4.00", "Gus pays Fay $2.00"]


def test_the_statement_keeps_a_name_from_running_as_a_formula():
    rows = statement.as_spreadsheet(read(CLUB_NIGHT.replace("Ada", "=Ada"))).decode("utf-8-sig").splitlines()
    assert rows[7:11] == ["'=Ada,-7.5,-23.00,7.00,-16.00", "", "From,To,Amount", "'=Ada,Cy,16.00"]


def test_an_import_that_is_numbered_says_how_to_join_its_club(tmp_path):
    evening = session_of("enter Bo 5")
    with playing(tmp_path, records=[session_of("enter Bo 2")]) as player:
        assert "club’s" not in plan_import(player.records, session_of(currency="€"), 0).report
        plan = plan_import(player.records, evening, 0)
        assert "Tuesday club 2." in plan.report and plan.report.endswith("Rename it to Tuesday club.")
        player.app.post(lambda state: open_session(state.then(*plan.changes), evening.id))
        player.wait(1)
        player.tap("rename", "backspace", "backspace", "done", "scores", "club")
        assert {"The club’s 2 evenings", "+$7.00"} <= set(player.texts)
