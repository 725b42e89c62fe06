"""A file that is imported again, after it was corrected there or here."""

import json

import pytest

from inkscore.exchange.backup.reading import read_backup
from inkscore.exchange.backup.writing import write_backup
from inkscore.exchange.histories.bgstats import read_bgstats
from inkscore.exchange.histories.recall import SameSource
from inkscore.games.commands.copies import keep_both
from inkscore.games.records import LIST_SCOPE, Change
from inkscore.games.sheet.model import Row
from inkscore.store.store import Store
from tests.exchange.logs import games_in, log, results, take
from tests.exchange.support import HISTORIES, NOW, bring_in, holding

DATED = "Date,Game,Ada,Bo / 2024-01-01,Azul,50,40 / 2024-01-02,Azul,30,60"
UNDATED = "Game,Ada,Bo / Gin,21,19 / Gin,21,15 / Gin,18,21"


def after(*texts):
    records = holding()
    for text in texts:
        bring_in(records, log(text))
    return records


def edit(records, game, *scores):
    rows = (Row(tuple(100 * score for score in scores)),)
    records.apply(Change(game.rivalry_id, "a score", (game._replace(rows=rows),)))


def test_a_corrected_game_counts_once_and_its_old_figures_are_kept():
    records = after(DATED)
    assert "whose version counts: 1 game." in bring_in(records, log(DATED.replace("60", "66")))
    assert (results(records), results(records, counted=False)) == ([(50, 40), (30, 66)], [(30, 60)])
    bring_in(records, log(DATED.replace("30,60", "70,7") + " / 2024-01-03,Azul,1,2"))
    assert results(records) == [(50, 40), (70, 7), (1, 2)]
    assert bring_in(records, log(DATED)).startswith("Nothing to add")


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("21,19 / Gin,21,16 / Gin,18,21", [(21, 19), (21, 16), (18, 21)]),
        ("21,19 / Gin,15,21 / Gin,18,21 / Gin,3,21", [(21, 19), (15, 21), (18, 21), (3, 21)]),
        ("21,2 / Gin,21,19 / Gin,21,15 / Gin,17,21", [(21, 19), (21, 15), (17, 21), (21, 2)]),
    ],
)
def test_without_dates_a_correction_is_known_by_its_place_and_figures(rows, expected):
    assert sorted(results(after(UNDATED, f"Game,Ada,Bo / Gin,{rows}"))) == sorted(expected)


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        (DATED, "Date,Game,Ada,Bo / 2024-01-02,Azul,30,61 / 2024-01-03,Azul,1,2", 4),
        (DATED, f"{DATED} / 2024-01-02,Azul,30,61", 3),
    ],
)
def test_another_game_on_the_same_day_is_no_correction(first, second, count):
    records = after(first, second)
    assert (len(results(records)), results(records, counted=False)) == (count, [])


@pytest.mark.parametrize(
    "rows", ["21,19 / Gin,21,4 / Gin,5,21", "21,15 / Gin,18,21 / Gin,21,7", "21,19 / Gin,21,15 / Gin,11,9"]
)
def test_a_file_that_shares_only_some_games_is_asked_about(rows):
    records = after(UNDATED)
    with pytest.raises(SameSource, match="“Cards”"):
        take(records, log(f"Game,Ada,Bo / Gin,{rows}"))
    take(records, log(f"Game,Ada,Bo / Gin,{rows}"), is_new=True)
    assert (len(results(records)), results(records, counted=False)) == (6, [])


def test_a_new_game_may_have_the_scores_that_a_corrected_one_had():
    corrected = UNDATED.replace("21,15", "21,16")
    grown = f"{corrected} / Gin,21,15"
    assert results(after(UNDATED, corrected, grown, grown)) == [(21, 19), (21, 16), (18, 21), (21, 15)]


def test_a_copy_can_be_made_a_game_of_its_own():
    records = after(DATED, DATED.replace("60", "66"))
    records.apply(keep_both(records, *games_in(records, counted=False)))
    assert bring_in(records, log(DATED.replace("60", "66"))).startswith("Nothing to add")
    assert sorted(results(records)) == [(30, 60), (30, 66), (50, 40)]


def test_an_edit_made_here_outranks_the_file():
    records = after(DATED)
    edit(records, games_in(records)[1], 31, 60)
    assert bring_in(records, log(DATED)).startswith("Nothing to add")
    assert "where your version counts: 1 game." in bring_in(records, log(DATED.replace("60", "66")))
    assert (results(records), results(records, counted=False)) == ([(50, 40), (31, 60)], [(30, 66)])
    assert bring_in(records, log(DATED.replace("60", "66"))).startswith("Nothing to add")


def test_a_winner_follows_the_file():
    text = "Game,Ada,Bo,Winner / Gin,5,5,Ada / Gin,3,9,"
    records = after(text, text.replace("5,Ada", "5,Bo"))
    assert [game.winners for game in games_in(records)] == [(games_in(records)[0].sides[1].id,)] * 2


@pytest.mark.parametrize("name", ["rummy (1)", "rummy(2)", "Rummy - Copy", "rummy copy 2", "Copy of rummy"])
def test_a_second_copy_of_a_file_is_the_same_file(name):
    records, text = holding(), "Game,Round,Ada,Bo / 1,1,5,0 / 1,2,3,3 / 2,1,1,7 / 2,2,2,2"
    bring_in(records, log(text, "rummy"))
    assert bring_in(records, log(text, name)).startswith("Nothing to add")
    assert take(records, log(text, "rummy (2024)"), is_new=True).startswith("Added 1 rivalry")


def test_a_correction_is_one_undo_step_and_goes_through_a_backup(tmp_path):
    with Store.open(tmp_path) as store:
        bring_in(store, log(DATED))
        other = holding()
        bring_in(other, read_backup(write_backup(store), NOW))
        bring_in(store, log(DATED.replace("60", "66")))
        bring_in(other, read_backup(write_backup(store), NOW))
        assert results(other) == [(50, 40), (30, 66)]
        store.steps.undo(LIST_SCOPE)
        assert (results(store), results(store, counted=False)) == ([(50, 40), (30, 60)], [])
        bring_in(store, log(DATED.replace("60", "67")))
        assert results(store) == [(50, 40), (30, 67)]


def bg_stats(score, modified):
    file = json.loads((HISTORIES / "bgstats-sample.json").read_text(encoding="utf-8"))
    play = file["plays"][0] | {"modificationDate": f"2030-01-{modified:02} 10:00:00"}
    play["playerScores"][0]["score"] = str(score)
    return read_bgstats(file | {"plays": [play]})


def test_a_play_follows_bg_stats_until_it_is_edited_here():
    records = holding()
    for score, modified, counts in (10, 1, 10), (11, 3, 11), (12, 2, 11), (13, 4, 13), (10, 1, 13):
        bring_in(records, bg_stats(score, modified))
        assert [result[0] for result in results(records)] == [counts]
    (game,) = games_in(records)
    edit(records, game, *[99] * len(game.sides))
    bring_in(records, bg_stats(14, 5))
    assert results(records)[0][0] == 99
    assert sorted(result[0] for result in results(records, counted=False)) == [10, 11, 14]
