"""Spreadsheets as people keep them: each is read rightly, or refused at a cell, and never misread."""

import json
import random

import pytest

from inkscore.cli.main import main
from inkscore.exchange.spreadsheets.findings import Ambiguous
from inkscore.games.errors import Refused
from inkscore.games.mapping import ColumnRole
from inkscore.games.people import by_id, name_of
from inkscore.wording.formats import day_of
from tests.exchange.support import SPREADSHEETS, bring_in, holding, read, totals_of, understood

EXPECTED = json.loads((SPREADSHEETS / "expected.json").read_text())
ONE = [{"Ada": 35, "Bo": 42}]
TWO = [{"Ada": 30, "Bo": 12}, {"Ada": 3, "Bo": 39}]


def lines(text):
    return text.replace(" / ", "\n")


@pytest.mark.parametrize("name", EXPECTED)
def test_every_sample_gives_its_totals(name, capsys):
    assert main(["score", str(SPREADSHEETS / name), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    sheets = printed["games"] if printed["kind"] == "games" else [printed]
    assert {sheet["kind"] for sheet in sheets} == {"sheet"}
    found = [{player["name"]: player["total"] for player in sheet["players"]} for sheet in sheets]
    assert (found if printed["kind"] == "games" else found[0]) == EXPECTED[name]


@pytest.mark.parametrize(
    "text",
    [
        "Name,1,2,3 / Ada,10,20,5 / Bo,5,7,30",
        ",1,2,3 / Ada,10,20,5 / Bo,5,7,30",
        ",Quiz 1,Quiz 2,Quiz 3 / Ada,10,20,5 / Bo,5,7,30",
        "Wer,Woche 1,Woche 2,Woche 3,Gesamt / Ada,10,20,5,35 / Bo,5,7,30,42",
        "League,2021-02-03,2021-02-10,2021-02-17 / Ada,10,20,5 / Bo,5,7,30",
        "Rank,Team,R1,R2,Subtotal,R3,Total / 2,Ada,10,20,30,5,35 / 1,Bo,5,7,12,30,42 / ,Total,15,27,42,35,77",
        "Player,Birds,Eggs,Food,Points / Ada,10,20,5,35 / Bo,5,7,30,42",
        "Player,Score / Ada,35 / Bo,42",
        "Round,Player,Score / 1,Ada,10 / 1,Bo,5 / 2,Ada,20 / 2,Bo,7 / 3,Bo,30 / 3,Ada,5",
        "Player,Round,Points / Ada,1,10 / Ada,2,20 / Ada,3,5 / Bo,1,5 / Bo,2,7 / Bo,3,30",
        "Round,Year,Ada,Bo / 1,2021,10,5 / 2,2021,20,7 / 3,2022,5,30",
        "Round,Ada,Total,Bo,Total / 1,10,10,5,5 / 2,20,30,7,12 / 3,5,35,30,42",
        "Round,Ada,,Bo, / 1,10,10,5,5 / 2,20,30,7,12 / 3,5,35,30,42",
        "Ada,Bo,Ada bisher,Bo bisher / 10,5,10,5 / 20,7,30,12 / 5,30,35,42",
        "Hand,Ada score,Ada total,Bo score,Bo total / 1,10,10,5,5 / 2,20,30,7,12 / 3,5,35,30,42",
        "Round,Ada bid,Ada,Bo bid,Bo / 1,1,10,0,5 / 2,2,20,1,7 / 3,0,5,3,30",
        "Round,Ada,Bo,Diff / 1,10,5,5 / 2,20,7,13 / 3,5,30,-25",
        "Round,Ada,Bo,Best / 1,10,5,10 / 2,20,7,20 / 3,5,30,30",
        "Runde,Ada,Bo / 1,10,5 / 2,20,7 / 3,5,30 / Endstand,35,42 / Bestwert,20,30",
        "Round,Ada,Bo / Stand,35,42 / 1,10,5 / 2,20,7 / 3,5,30",
        "Round,Ada,Bo / 1,10,5 / 2,20,7 / ,30,12 / 3,5,30 / ,35,42",
        "Ada,Bo / 10,5 / 10,5 / 20,7 / 30,12 / 5,30 / 35,42",
        "Ada,Bo / -,- / 10,5 / 11,3 / 9,4 / 30,12 / 5,30 / 35,42",
        "Round,Ada,Bo / 1,10,5 / 2,20,7 / 3,5,30 / Rounds won,2,1",
        "Round,Ada,Bo / 1,10,5 / 2,20,7 / Round,Ada,Bo / 3,5,30",
        "Year,Ada,Bo / 2021,30,12 / 2022,5,30 / Total,35,42",
        "Round,Ada,Bo / 1,10,5 / 2,20,7 / Bonus,5,30",
        "Team,Player,Score / Owls,Ada,35 / Owls,Bo,42",
        "Cards,Hand,Ada,Bo / 1,1,10,5 / 2,2,20,7 / 1,3,5,30",
        "Hand,Ada,Bo / 1,10,5 / 2,10,3 / 3,10,4 / 2,0,10 / 1,5,20",
        "Game,Ada,Bo / 1,30,12 / 2,5,30",
        "Game,Ada,Bo / Darts,30,12 / Pool,5,30 / Total,35,42",
        "Jeu,Ada,Bo / Barbu,10,5 / Dames,20,7 / Plis,5,30",
        "Hole,Par,Ada,Bo / 1,4,10,5 / 2,3,20,7 / 3,5,5,30",
        "Hole,1,2,3,Total / Par,4,3,5,12 / Ada,10,20,5,35 / Bo,5,7,30,42",
        "Pos,Team,R1,R2,Total / 1,Bo,5,37,42 / 2,Ada,10,25,35",
        "Nick,Gold,Fame / Ada,10,25 / Bo,5,37",
        ",Jan,Feb,Mar / Ada,10,20,5 / Bo,5,7,30",
        "Kto,I,II,III / Ada,10,20,5 / Bo,5,7,30",
        "Category,Ada,Bo / Ones,3,2 / Twos,8,4 / Upper total,11,6 / Bonus,4,0 / Chance,20,36"
        " / Lower total,20,36 / Total of upper,11,6 / Grand total,35,42",
        "Name,Buy in,Rebuy,Cash out,Profit / Ada,20,0,55,35 / Bo,20,20,82,42",
        "Round,Name,Bid,Score / 1,Ada,1,35 / 1,Bo,0,42",
        ",Ada,,Bo, / Turn,Score,Total,Score,Total / 1,10,10,5,5 / 2,25,35,37,42",
        ",Ada,,Bo, / Round,Bid,Score,Bid,Score / 1,0,10,1,5 / 2,1,25,0,37",
        "Round,Ada,Bo,,Player,Total / 1,10,5,,Ada,35 / 2,20,7,,Bo,42 / 3,5,30",
        "Double,Ada,Bo / 12,10,5 / 11,20,7 / 10,5,30",
        "Visit,Ada,Ada left,Bo,Bo left / 1,10,491,5,496 / 2,20,471,7,489 / 3,5,466,30,459",
        "Date,Time (min),Ada,Bo / 2024-01-01,45,30,12 / 2024-01-02,60,5,30",
        "Round,Ada,Bo / 1,10,5 / 2,25,37 / ,Ada,Bo / Total,35,42 / Winner,Bo",
        "Category,Ada,Bo / Birds,30,25 / Eggs,5,17 / Winner,0,1",
        "Category,Ada,Bo / Birds,30,25 / Eggs,5,17 / Wins,1,1 / Place,2,1",
        "Category,Ada,Bo / Birds,30,25 / Wins,5,17 / Total,35,42",
        "Player,1,2,Out,3,4,In,Total / Ada,9,8,17,11,7,18,35 / Bo,12,9,21,13,8,21,42",
        "Hole,1,2,Out,3,4,In,Tot / Par,4,5,9,3,4,7,16 / Handicap,3,1,,2,4,,"
        " / Ada,9,8,17,11,7,18,35 / Bo,12,9,21,13,8,21,42",
        "Name,Game 1,Game 2,Series,Avg / Ada,10,25,35,17.5 / Bo,5,37,42,21",
        "Player,Games,Total / Ada,5,35 / Bo,4,42",
        "Category,Ada,Bo / Eggs,10,5 / Food,25,37 / Platz,2,1",
        "Kolejka,Ada,Bo / 1,35,42",
        "Round,Ada,Bo / 1,10,25 / 2,20,7 / 3,3,6 / ,2,4",
        "Date,Ada,Bo / 45296,10,5 / 45297,20,7 / 45298,5,30",
    ],
)
def test_one_game_in_any_layout(text):
    assert totals_of(read(lines(text))) == ONE


@pytest.mark.parametrize(
    "text",
    [
        "Round,Ada,Bo / 1,10,5 / 2,20,7 / 1,1,30 / 2,2,9",
        ",Ada,Bo / Round 1,10,5 / Round 2,20,7 / Total,30,12 / Round 1,1,30 / Round 2,2,9 / Total,3,39",
        "Game,Round,Ada,Bo / 1,1,10,5 / ,2,20,7 / 2,1,1,30 / ,2,2,9 / Grand total,,33,51",
        "Category,Ada,Bo / Eggs,10,5 / Food,20,7 / Points,30,12 / Eggs,1,30 / Food,2,9 / Points,3,39",
        "Game 1 / Ada,Bo / 10,5 / 20,7 /  / Game 2 / Ada,Bo / 1,30 / 2,9",
        "Ada,Bo / 10,5 / 20,7 /  / Bo,Ada / 30,1 / 9,2",
        "Partida,Mano,Ada,Bo / 1,1,10,5 / 1,2,20,7 / 2,1,1,30 / 2,2,2,9",
        "Datum,Abend,Ada,Bo / 3.2.21,1,10,5 / 3.2.21,1,20,7 / 9.2.21,2,1,30 / 9.2.21,2,2,9",
        "Game,Ada,Bo,Winner / 1,30,12,Ada / 2,3,39,Bo / Total,33,51",
        ",Ada,Bo / ,10,5 / ,20,7 / Total,30,12 /  / ,1,30 / ,2,9 / Total,3,39",
        "Datum,Spiel,Ada,Bo / 5.1.2024,Catan,30,12 / 12.3.2024,Azul,3,39",
        "Timestamp,What game did you play?,Ada,Bo / 1/15/2024 20:31,Gin,30,12 / 1/16/2024 21:02,Gin,3,39",
        "Winner,Loser,Loser score,Winner score / Ada,Bo,12,30 / Bo,Ada,3,39",
        "White,Black,White pts,Black pts / Ada,Bo,30,12 / Bo,Ada,39,3",
        "Home,Away,HG,AG / Ada,Bo,30,12 / Bo,Ada,39,3",
        "Game,Player,Score,Elo / 1,Ada,30,1516 / 1,Bo,12,1484 / 2,Ada,3,1499 / 2,Bo,39,1501",
        "Player,R1,R2 / Ada,10,20 / Bo,5,7 / Ada,1,2 / Bo,30,9",
        "Date,Game,Ada,Bo,Cy / 2021-02-09,Azul,3,39,- / 2021-02-03,Gin,30,12,-",
        "Date,Ada,Bo,Winner / 3 Feb 2021,30,12,Ada / 9 Feb 2021,3,39,Bo",
        "Date,Player 1,Score 1,Player 2,Score 2 / 2021-02-03,Ada,30,Bo,12 / 2021-02-09,Bo,39,Ada,3",
        "Winner,Loser,Winning score,Losing score / Ada,Bo,30,12 / Bo,Ada,39,3",
        "Date,Who,Score,Place / 3/2/21,Ada,30,1 / 9/2/21,Ada,3,2 / 3/2/21,Bo,12,2 / 9/2/21,Bo,39,1",
        "Date,Player,Score / 2021-02-03,Ada,30 / 2021-02-03,Bo,12 / 2021-02-03,Ada,3 / 2021-02-03,Bo,39",
        "Game,Player,Score / ,ＡＤＡ.,30 / １,Bo,12 / 2,Ada,3 / 2,Bo,39",
        "Date,Duration,Ada,Bo / 2021-02-03,0:40,30,12 / 2021-02-09,1:05,3,39",
        "Ada,Bo / Game 1 / 10,5 / 20,7 / Game 2 / 1,30 / 2,9",
        "Game,Round,Ada,Bo / 1,1,30,12 / 2,1,3,39",
        "Game,Rounds,Ada,Bo / Gin,5,30,12 / Gin,9,3,39",
        "Omgang,Speler,Punten / 1,Ada,30 / 1,Bo,12 / 2,Ada,3 / 2,Bo,39",
        "Game,Round,Name,Score / 1,1,Ada,10 / ,,Bo,5 / ,2,Ada,20 / ,,Bo,7 / 2,1,Ada,3 / ,,Bo,39",
        "time,player,score / 1612378800000,Ada,30 / 1612378800000,Bo,12"
        " / 1612897200000,Ada,3 / 1612897200000,Bo,39",
    ],
)
def test_several_games_in_any_layout(text):
    assert totals_of(read(lines(text))) == TWO


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ada,Bo,Zusammen / 31,17,48 / 22,51,73", "column C: “Zusammen” is the total of other columns"),
        ("Ada,Bo,Vorsprung / 31,17,14 / 22,51,29 / 7,40,33", "column C: “Vorsprung” is the spread"),
        ("Ada,Lauf,Bo / 31,31,17 / 22,53,51 / 7,60,40", "column B: “Lauf” is the running total"),
        ("Rok,Ada,Bo / 2021,10,5 / 2022,20,7", "column A: “Rok” may hold years"),
        ("Abend,Ada,Bo / 1,10,5 / 1,20,7 / 2,1,30 / 2,2,9", "column A: “Abend” rises in steps"),
        (
            "Ada,Bo,Tisch / 1,5,4 / 7,3,4 / 2,9,4 / 8,1,4 / 6,6,4",
            "column C: “Tisch” is the same in every row",
        ),
        ("Ada,Bo,Ada bonus,Bo bonus / 10,5,1,0 / 20,7,0,3", "column C: “Ada bonus” may be a player, or"),
        (",Eggs,Food,Total / Ada,10,25,35 / Bo,5,37,42", "column A: this column holds words such as “Ada”"),
        ("Name,R1,R2,Plc / Ada,10,25,2 / Bo,5,37,1", "column D: “Plc” stands among rounds"),
        ("Name,Eggs,Food,Platz / Ada,10,25,2 / Bo,5,37,1 / Cy,4,9,3", "column D: “Platz” ranks the players"),
        (
            "Match,Wer,Gold,Fame / 1,Ixi,9,21 / 1,Oz,5,7 / 2,Ixi,3,0 / 2,Oz,8,31",
            "column B: “Wer” holds words",
        ),
        ('Fordulo,Ixi / 1,10 / 2,25 / "3\n5",4', "column A: “Fordulo” holds 1, 2, so"),
        ("Fordulo,Ixi,Oz / 1,10,5 / 2,25,37 / ,35,42", "column A: “Fordulo” holds 1, 2,"),
        ("?????,Ixi,Oz / 1,3,4", r"column A: “\?+” holds 1,"),
        ("ï»¿Round,Ixi,Oz / 1,3,4 / 2,4,1", "column A: “ï»¿Round” holds 1, 2,"),
        ("Name,Buy-in,Cash-out / Ada,20,50 / Bo,40,10", "column B: “Buy-in” is paid in"),
        ("Ada,Bo,Cy,Wert / 48,,,48 / ,-36,,-36 / ,,23,23", "column D: “Wert” is the total"),
        ("Ada,Bo,Ahead / 40,15,25 / 20,37,-17 / 35,18,17", "column C: “Ahead” is the difference"),
        ("Ada,Bo,Us,Cy,Di / 10,5,15,3,9 / 20,7,27,8,10 / 5,8,13,6,11", "column C: “Us” is the total"),
        ("Karten,Ada,Bo / 3,0,31 / 4,22,0 / 5,23,10 / 6,0,20 / 7,4,0", "column A: “Karten” goes in steps"),
        (
            "Ada,Bo,Cy,Di / 13,4,9,0 / 18,17,10,7 / 31,20,14,13 / 44,20,27,13",
            "column A: .* build on each other",
        ),
        ("Round,Ada,Bo,Pot / 1,10,5,20 / 2,3,8,40", "column D: “Pot” may hold scores, or"),
        ("Category,Max points,Ada,Bo / Film,10,7,5 / Music,20,12,15", "column B: “Max points” may hold"),
        ("Player,R1,R2,Total,Hcp / Ada,10,25,35,4 / Bo,5,37,42,9", "column E: “Hcp” stands among"),
        ("Name,R1,R2,Max / Ada,1,2,2 / Bo,3,1,3", "column D: “Max” may hold scores, or"),
        ("Ada,Bo,Alle / 31,17,48 / 22,51,73 / 14,9,24 / 40,12,52", "column C: “Alle” is nearly the total"),
        (
            "Ada,Lauf,Bo / 31,31,17 / 22,53,51 / 7,61,40 / 12,73,3 / 20,93,8",
            "column B: “Lauf” is nearly the running total",
        ),
        ("Ada meld,Ada play,Bo meld,Bo play / 20,4,10,1 / 30,0,3,5", "column A: .* one of several columns"),
        (",Ada,Bo,Cy / Ada,-,21,15 / Bo,18,-,21 / Cy,21,9,-", "column A: .* may be the players"),
        ("Player,Points,Birds / Ada,35,9 / Bo,42,8", "column B: “Points” may be a total"),
        ("Ada,Bo / 3,1 / 9,4 / 10,12 / 18,13 / 25,20 / 27,31", "column A: .* build on each other"),
    ],
)
def test_a_column_with_two_readings_is_refused_at_its_heading(text, message):
    with pytest.raises(Ambiguous, match=message.partition(":")[0]) as doubt:
        read(lines(text))
    assert len({choice.mapping for choice in doubt.value.choices}) > 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "Category,Ada,Bo / Eggs,11,23 / Food,26,19 / Wynik,37,42",
            "line 4, column A: this row equals the totals",
        ),
        (
            "Category,Ada,Bo / Eggs,10,5 / Food,25,37 / Points,35,43",
            "line 4, column C: the total for Bo is 43",
        ),
        ("Round,Ada,Bo / 1,10,5 / 2,20,7 / Points,31,13", "line 4, column B: the total for Ada is 31"),
        ("Ada,Bo / 10,5 / 20,7 / 30,12", "line 4, column A: this row equals the totals"),
        ("Ada,Bo / 10,5 / Ada,Bo / 20,7", "line 3, column A: the names stand here again"),
        ("Ada,Bo,,Ada,Bo / 10,5,,1,30", "column D: the name “Ada” is repeated"),
        (
            "Date,Name,Score / 1/2/21,Ada,3 / 1/2/21,Bo,4 / 1/2/21,Cy,5 / 1/2/21,Ada,6",
            "line 5, .* comes again",
        ),
        (
            "Session,Ada,Bo / n/a,1,2 / 1,3,4 / 2,5,6 / 2,7,8",
            "line 2, column A: “n/a” does not say which game",
        ),
        ("Runde,Ada,Bo / 1,10,5 / 2,20,7 / Stiche,2,0", "line 4, column A: “Stiche” is under the rounds"),
        (
            "Name,Eggs,Food,Score / Ada,1,9,30 / Bo,5,15,20",
            "line 2, column D: the row's total is 30",
        ),
        ("Category,Ada,Bo / Birds,30,25 / Eggs,10,14 / Wins,3,5", "line 4, column A: “Wins” may be points"),
        ("Round,Ada,Bo / Target,500,500 / 1,10,5 / 2,20,7", "line 2, column A: “Target” may be points"),
        ("Round,Type,Ada,Bo / 1,Bid,2,1 / 1,Score,40,-10", "line 2, column B: “Bid” may be points"),
        ("Round,Ada,Bo / 1 bid,2,1 / 1 score,40,-10 / 2 bid,0,3", "line 2, column A: “1 bid” may be points"),
        ("Player,1,2,Out,3,4,In / Ada,9,8,17,3,7,10 / Bo,5,9,15,4,8,12", "line 3, column D: .* total is 15"),
        ("Player,Score / Ada,3 / ,4", "line 3, column A: this row has scores, but no name"),
        ("Date,Game,Ada,Bo / 2021-02-03,Gin,1,2 / 2021-02-30,Gin,3,4", "line 3, column A: .* is not a date"),
        ("Date,Ada,Bo,Winner / 2021-02-03,1,2,Cy / 2021-02-04,3,4,Bo", "line 2, column D: the winner “Cy”"),
        ("Date,Game,Winner / 2021-02-03,Gin,Ada", "no column under these headings holds scores"),
    ],
)
def test_other_doubts_name_their_cell(text, message):
    with pytest.raises(Refused, match=message):
        read(lines(text))


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("Hero,Gold,Fame / Ada,10,5 / Bo,7,12", {"Ada": 15, "Bo": 19}),
        ("Hero,Gold,Fame / Ixi,110,5 / Oz,87,12 / Uma,95,3", {"Ixi": 115, "Oz": 99, "Uma": 98}),
        (",Birds,Eggs,Dice / Ixi,10,25,3 / Oz,5,37,4", {"Ixi": 38, "Oz": 46}),
        ("Wer,Hinrunde,Rückrunde / Ixi,10,25 / Oz,5,37", {"Ixi": 35, "Oz": 42}),
        (",Ruhm,Gold,Holz / Ixi,41,6,3 / Oz,28,0,7 / Uma,35,9,4", {"Ixi": 50, "Oz": 35, "Uma": 48}),
        ("Rnud,Ixi,Oz / 1,10,5 / 2,20,7 / 3,5,30", {"Ixi": 35, "Oz": 42}),
        ("Fordulo,Ixi / 1,10 / 2,25", {"Ixi": 35}),
        ("Fordulo,Ada,Bo / 1,4,0 / 2,1,3", {"Ada": 5, "Bo": 3}),
        ("Date,Fordulo,Ixi,Oz / 3.2.21,1,10,5 / 3.2.21,2,25,37", {"Ixi": 35, "Oz": 42}),
        (",Ada,Bo / Eggs,1,2 / Food,3,4 / Wynik,4,6", {"Ada": 4, "Bo": 6}),
        ("Ada,Bo / 5,6 / 7,8 /  / 12,14", {"Ada": 12, "Bo": 14}),
    ],
)
def test_a_table_with_two_readings_is_asked_about_and_one_answer_is_right(text, mended):
    with pytest.raises(Ambiguous) as question:
        read(lines(text))
    choices = question.value.choices
    assert [mended] in [totals_of(read(lines(text), **choice.mapping._asdict())) for choice in choices]


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.long
def test_real_games_are_not_taken_for_summaries(players):
    """Zero-sum games above all, in which every column follows from the others."""
    chance, names = random.Random(players), ["Ada", "Bo", "Max", "Dee", "Eli"][:players]
    for trial in range(150):
        rounds = [[chance.randint(-40, 90) for _ in names] for _ in range(chance.randint(3, 12))]
        if trial % 3:
            rounds = [[*row[1:], (26 if trial % 3 == 1 else 0) - sum(row[1:])] for row in rounds]
        table = [["Round", *names], *([at, *row] for at, row in enumerate(rounds, 1))]
        expected = dict(zip(names, map(sum, zip(*rounds, strict=True)), strict=True))
        assert totals_of(read("\n".join(",".join(map(str, row)) for row in table))) == [expected]


def test_players_settle_a_doubt_and_pick_columns_or_names():
    doubtful = lines("Ada,Bo,Cy / 31,17,48 / 22,51,73")
    assert totals_of(read(doubtful, players=("ada", "Bo"))) == [{"Ada": 53, "Bo": 68}]
    assert totals_of(read(doubtful, players=("Ada", "Bo", "Cy"))) == [{"Ada": 53, "Bo": 68, "Cy": 121}]
    assert totals_of(read(lines("Year,Bo / 35,42"), players=("Year", "Bo"))) == [{"Year": 35, "Bo": 42}]
    sideways = lines(",Eggs,Food,Total / Ada,10,25,35 / Bo,5,37,42 / Cy,1,1,2")
    assert totals_of(read(sideways, players=("Ada", "Bo"))) == ONE
    assert totals_of(read(lines("Player,Points,Birds / Ada,35,9 / Bo,42,8"), players=("Points",))) == ONE
    with pytest.raises(Refused, match=r"no scores for “Dee”\. Choose among “Ada”, “Bo” or “Cy”"):
        read(doubtful, players=("Ada", "Dee"))


def test_dated_rows_are_rounds_unless_they_are_said_to_be_games():
    text = lines("Date,Ada,Bo / 2021-02-03,10,5 / 2021-02-03,20,7 / 2021-02-09,3,39")
    assert totals_of(read(text)) == [{"Ada": 33, "Bo": 51}]
    assert [choice.mapping.games for choice in understood(text).remarks[0].choices] == ["rows", "days"]
    assert totals_of(read(text, games="days")) == TWO
    assert len(read(text, games="rows").games) == 3


@pytest.mark.parametrize(
    ("first", "second", "order"),
    [
        ("3/2/21", "9/2/21", "dmy"),
        ("02-03-2021", "02-09-2021", "mdy"),
        ("3.2.2021", "9.2.2021", None),
        ('"Feb 3, 2021"', '"Tuesday, February 9, 2021"', None),
        ("03-Feb-21", "09-Feb-21 7:30 PM", None),
        ("2021-02-03T19:00:00Z", "2021/2/9", None),
        ("44230", "44236.8", None),
        ("20210203", "20210209", None),
        ("1612378800", "1612897200000", None),
    ],
)
def test_dates(first, second, order):
    text = lines(f"Date,Game,Ada,Bo / {first},Gin,30,12 / {second},Gin,3,39")
    assert [day_of(game.finished) for game in read(text, dates=order).games] == ["2021-02-03", "2021-02-09"]


def test_a_date_that_could_be_either_way_round_is_left_until_something_settles_it():
    records, log = holding(), lines("Date,Game,Ada,Bo / 4/2/21,Gin,30,12 / 3/5/21,Gin,3,39")
    assert str(understood(log).remarks[-1].text).startswith(
        "“4/2/21” in line 2 may have the day or the month"
    )
    assert totals_of(read(log)) == TWO
    bring_in(records, read(log))
    (rivalry,) = records.shelf()
    assert [game.finished for game in records.history(rivalry.id)] == [0, 0]
    assert "Added 1 finished game." in bring_in(records, read(f"{log}\n13/5/21,Gin,1,2"))
    days = [day_of(game.finished) for game in records.history(rivalry.id)]
    assert days == ["2021-02-04", "2021-05-03", "2021-05-13"]


def test_a_date_goes_on_down_its_own_table_only():
    text = "Date,Game,Ada,Bo / 2021-02-03,Gin,30,12 / ,Azul,3,39 /  / Cy,Di / 4,7"
    assert [day_of(game.finished) for game in read(lines(text)).games] == ["", "2021-02-03", "2021-02-03"]


def test_people_who_are_known_here_turn_a_table_that_has_no_other_sign():
    text, known = lines("Hero,Gold,Fame / Ixi,10,25 / Oz,5,37"), frozenset({"ixi", "oz"})
    for choices in {"known": known}, {"roles": (ColumnRole("Hero", "player"),)}, {"players": ("Ixi", "Oz")}:
        assert totals_of(read(text, **choices)) == [{"Ixi": 35, "Oz": 42}]
    assert totals_of(read(text, known=known | {"gold"})) == [{"Gold": 15, "Fame": 62}]


def test_a_bonus_counts_though_it_equals_each_players_best_round():
    text = "Round,Ada,Bo / 1,34,20 / 2,-18,-26 / 3,26,82 / Bonus,34,82"
    assert totals_of(read(lines(text))) == [{"Ada": 76, "Bo": 158}]


def test_sheets_that_only_look_like_something_else():
    assert list(totals_of(read(lines(",April,May / Eggs,1,2 / Food,3,1")))[0]) == ["April", "May"]
    paper = "Round,Ada,Bo / 1,10,5 / 2,20,7 / 3,30,12 / 4,5,30 / 5,35,42"
    assert totals_of(read(lines(paper))) == [{"Ada": 100, "Bo": 96}]
    rising = ",Ada,Bo,Cy,Di / Coins,1,2,0,3 / Army,4,3,7,5 / Guilds,11,9,8,12 / Science,26,13,18,21"
    assert totals_of(read(lines(rising))) == [{"Ada": 42, "Bo": 27, "Cy": 33, "Di": 41}]
    partners = "Ada,Bo,Cy,Di / 8,-8,-8,8 / 4,-4,4,-4 / 6,6,-6,-6 / 7,-7,7,-7"
    assert totals_of(read(lines(partners))) == [{"Ada": 25, "Bo": -13, "Cy": -3, "Di": -9}]
    golf = "Hole,Max,Bo,Cy / 1,5,3,4 / 2,7,3,7 / 3,6,4,6 / 4,4,4,3"
    assert totals_of(read(lines(golf))) == [{"Max": 22, "Bo": 14, "Cy": 20}]
    namesakes = "First name,Last name,R1,R2 / Ada,Lee,10,25 / Ada,Roy,5,37"
    assert totals_of(read(lines(namesakes))) == [{"Ada Lee": 35, "Ada Roy": 42}]


@pytest.mark.parametrize(
    ("text", "known", "first"),
    [
        ("Ada,Bo / 1,50 / 2,70 / 3,40", "", {"Ada": 6}),
        ("Ixi,Oz / 1,50 / 2,70 / 3,40", "ixi", {"Ixi": 6}),
        ("Ixi,Oz / 1,0 / 2,4 / 3,1", "", {"Ixi": 6}),
        ("Ixi,Ada,Bo / 1,400,250", "", {"Ixi": 1}),
        ("Ixi,Oz,Uma / 1,30,-31 / 2,-17,15", "", {"Ixi": 3}),
        ("Round,Ixi,Oz / 1,1,50 / 2,2,70 / 3,3,40", "", {"Ixi": 6}),
    ],
)
def test_a_player_may_score_1_2_3(text, known, first):
    assert first.items() <= totals_of(read(lines(text), known=frozenset([known])))[0].items()


def test_named_rows_under_rare_names_are_read_as_they_stand():
    """Players differ in skill, and the rows in size. Neither the names nor the labels are in any list."""
    chance = random.Random(0)
    for _ in range(300):
        names = ["Ixi", "Oz", "Uma", "Yul"][: chance.randint(2, 4)]
        skills = [chance.uniform(0.6, 1.4) for _ in names]
        sizes = {label: chance.randint(8, 40) for label in ("Ruhm", "Holz", "Lehm", "Erz")}
        rows = [
            [round(size * skill * chance.uniform(0.3, 1.7)) for skill in skills] for size in sizes.values()
        ]
        table = [["", *names], *([label, *row] for label, row in zip(sizes, rows, strict=True))]
        expected = dict(zip(names, map(sum, zip(*rows, strict=True)), strict=True))
        assert totals_of(read("\n".join(",".join(map(str, row)) for row in table))) == [expected]


def test_the_winner_that_the_file_states_is_kept():
    history = read(lines("Game,Ada,Bo,Winner,Notes / Gin,30,12,Bo,Forfeit / Gin,5,5,Tie, / Azul,1,9,,"))
    people = by_id(history.people)
    winners = [
        [name_of(people, side) for side in game.sides if side.id in game.winners] for game in history.games
    ]
    assert winners == [["Bo"], ["Ada", "Bo"], ["Bo"]]
    assert ([rivalry.name for rivalry in history.rivalries], history.games[0].note) == (
        ["Gin", "Azul"],
        "Forfeit",
    )


def test_a_log_that_has_grown_adds_only_its_new_games():
    records, log = holding(), "Game,Ada,Bo / Gin,30,12 / Gin,30,12"
    assert bring_in(records, read(lines(log))).startswith("Added 1 rivalry and 2 finished games.")
    assert bring_in(records, read(lines(f"{log} / Gin,3,39"))).startswith(
        "Added 1 finished game. Already here: 2"
    )
    (rivalry,) = records.shelf()
    assert [(game.number, game.rows[0].scores[0]) for game in records.history(rivalry.id)] == [
        (1, 3000),
        (2, 3000),
        (3, 300),
    ]
    assert [person.aliases for person in records.named_people()] == [(), ()]


@pytest.mark.parametrize(
    "text",
    [
        'Round,"Ada\nLee",Bo / 1,10,5 / Total,11,5',
        '"Ada\nLee",Bo,"Ada\nLee gems",Bo gems / 10,5,1,0 / 20,7,0,3',
    ],
)
def test_a_heading_on_two_lines_is_named_in_one(text):
    with pytest.raises(Refused, match=r"(for |“)Ada Lee"):
        read(lines(text))
