"""A game with a card, in each export and back."""

import csv
import io
import json

import pytest

from inkscore.exchange.backup.reading import read_backup
from inkscore.exchange.backup.writing import write_backup
from inkscore.exchange.documents import sheet_report
from inkscore.exchange.documents.document import Headline
from inkscore.exchange.exporting import Pick, made, subject_of
from inkscore.exchange.opening import open_file
from inkscore.games.commands import answers, scoring
from inkscore.games.entry import Entry
from inkscore.games.people import by_id, names_of
from inkscore.games.records import LIST_SCOPE, Change
from inkscore.games.sheet.endings import winning_seats
from inkscore.games.sheet.model import Game, Rules, Spot
from inkscore.games.sheet.scorecard import with_card
from inkscore.games.sheet.totals import totals
from tests.exchange.support import NOW, read
from tests.sheet.card_table import Table, playable_examples, played_example

AWKWARD = """
name = "<b>Card</b>"
columns = [2, 2]
rank = ["-total"]
[ask.suit]
label = "Suit"
kind = "choice"
choices = { a = "@SUM(A1)", b = "<i>" }
[ask.won]
label = "=1+1"
per = "column"
[carry.kept]
label = "+<u>kept</u>"
[score]
kept = "kept + won"
points = "2 * won"
[row.extra]
label = "-cmd|x (\\\\)"
"""


def exported(table, game, form):
    return made(subject_of(table.store, Pick(table.store.rivalry("table"), game)), form)


def result_of(people, game):
    names = names_of(people, game.sides)
    scores = {name: total for name, total in zip(names, totals(game), strict=True) if total}
    return scores, {names[seat] for seat in winning_seats(game)}


def check_round_trips(table, game, folder):
    for form in "csv", "bgsplay":
        (path := folder / f"game.{form}").write_bytes(exported(table, game, form))
        history = read(path.read_bytes()) if form == "csv" else open_file(path, NOW, None)
        (back,) = history.games
        assert result_of(by_id(history.people), back) == result_of(table.store.people(), game), form
    assert (back.rules, back.rows) == (game.rules, game.rows)


def awkward_game():
    table = Table(AWKWARD)
    table.do(answers.answer, Spot(0, 0, ask="suit"), "a")
    table.do(answers.answer, Spot(0, 0, ask="won"), 300)
    table.do(answers.answer, Spot(0, 1, ask="won"), 100)
    table.do(scoring.close_round)
    table.do(answers.begin_closing)
    table.type(5, 4)
    return table, table.finish()


@pytest.mark.parametrize(("id", "example"), list(playable_examples()))
def test_every_card_comes_back_with_its_totals_and_winner(id, example, tmp_path):
    table = played_example(id, example)
    check_round_trips(table, table.finish(), tmp_path)


def test_a_cards_words_stay_text_and_its_own_order_decides(tmp_path):
    table, game = awkward_game()
    assert list(csv.reader(io.StringIO(exported(table, game, "csv").decode("utf-8-sig")))) == [
        [
            "Round",
            "'P00",
            "[entered]",
            "[standing]",
            "'P10",
            "[entered]",
            "[standing: winner]",
            "[entered: hand]",
        ],
        ["1", "6", "'=1+1: 3", "", "2", "'=1+1: 1", "", "'@SUM(A1)"],
        ["'-cmd|x (\\)", "5", "", "Place 2, +<u>kept</u> 3", "4", "", "Place 1, +<u>kept</u> 1", ""],
    ]
    assert exported(table, game, "text").decode().splitlines()[-7:] == [
        *("1. P10 6", "2. P00 11", "", "P00 / P10"),
        "Round 1 (@SUM(A1)): 6 (=1+1: 3) / 2 (=1+1: 1)",
        "-cmd|x (\\): 5 / 4",
        "+<u>kept</u> 3 / +<u>kept</u> 1",
    ]
    headline, *_, listing, first, second = sheet_report.as_document(table.store.people(), "Table", game).parts
    assert headline == Headline("P10 won", marked=True)
    assert listing.lines[0].notes == ("@SUM(A1)", "=1+1: 3", "=1+1: 1")
    assert listing.lines[-1].notes == ("", "+<u>kept</u> 3", "+<u>kept</u> 1")
    assert [paragraph.text for paragraph in (first, second)] == ["1. P10 6", "2. P00 11"]
    assert exported(table, game, "pdf").startswith(b"%PDF")
    check_round_trips(table, game, tmp_path)


def test_entries_after_the_end_stay_out_of_a_csvs_totals(tmp_path):
    table = Table("life")
    for row, seat, points in (1, 0, "-3"), (2, 1, "-4"):
        table.do(scoring.enter, Spot(row, seat), Entry.read(points))
        table.do(scoring.close_round)
    table.do(scoring.enter, Spot(1, 0), Entry.read("-20"))
    game = table.finish()
    assert totals(game) == (0, 2000)
    check_round_trips(table, game, tmp_path)


def test_the_figures_have_the_answers_carries_and_ranking():
    table, game = awkward_game()
    found = sheet_report.figures(table.store.people(), game)
    assert found["rounds"] == [[6, 2], [5, 4]]
    assert [row["kind"] for row in found["rows"]] == ["round", "closing"]
    assert found["rows"][0]["answers"] == [
        {"id": "suit", "value": "a"},
        {"id": "won", "name": "P00", "value": 3},
        {"id": "won", "name": "P10", "value": 1},
    ]
    assert found["carries"] == [{"kept": "3"}, {"kept": "1"}]
    assert found["ranking"] == [{"name": "P10", "place": 1}, {"name": "P00", "place": 2}]


def test_a_backup_has_each_of_a_rivalrys_cards_once():
    table, game = awkward_game()
    older = with_card(Rules(), AWKWARD + "# An older edition.")
    games = [game._replace(id=f"g{number}", number=number, rules=older) for number in (5, 6, 7)]
    table.store.apply(Change(LIST_SCOPE, "adding games", tuple(games)))
    content = write_backup(table.store)
    assert (content.count(b"<b>Card</b>"), content.count(b"An older edition")) == (2, 1)
    (rivalry,) = json.loads(content)["rivalries"]
    assert rivalry["rules"]["card"] == AWKWARD
    assert all("lowest_wins" in written["rules"] for written in rivalry["games"])
    back = [record for record in read_backup(content, NOW).records if isinstance(record, Game)]
    assert [(found.rules, found.rows) for found in back] == [
        (kept.rules, kept.rows) for kept in (game, *games)
    ]
