"""Only a club's latest night takes play, and its tables share one ledger."""

import json

import pytest

from inkscore.cli.main import main
from inkscore.exchange.chouette_log import read_log_file
from inkscore.games.chouette.moves import read_line
from inkscore.games.clubs import season_of, statement_alone, statement_of
from inkscore.games.commands.chouette import make_move, make_quick_move, record_payment
from inkscore.games.commands.clubs import rename_club, start_evening
from inkscore.games.commands.deleting_evening import delete_keeping_balances
from inkscore.games.commands.shelf import delete_entry
from inkscore.games.errors import Refused
from inkscore.games.people import person_called
from inkscore.games.records import LIST_SCOPE
from inkscore.games.settling import Payment
from inkscore.store.store import Store
from inkscore.views.careers import game_lines
from inkscore.views.chouette.ledger import evening_settle_up, season_table
from tests.chouette.by_touch import at_table, evening_on, key_in
from tests.chouette.logs import evening_of
from tests.chouette.test_club import CY_OWES_1, TABLE, begin, exported, make, owed, rename, take_in
from tests.support.player import LARGE, PANELS, SMALL
from tests.support.walk import walk

WEEK = 7 * 24 * 3600
RESULT = "do:win box single"


@pytest.fixture
def store(tmp_path):
    with Store.open(tmp_path / "here") as store:
        yield store


def takes_play(store, evening_id):
    try:
        make_move(store, evening_id, read_line("win box single"))
    except Refused as reason:
        assert "closed to play" in str(reason)
        return False
    return True


def another_table(store, first, log="join Eli 1\njoin Cy 1\nenter Cy -5"):
    table = read_log_file(log, "Tuesday club", 0).evening._replace(night_id=first)
    store.apply(start_evening(store, table))
    return table.id


def play_begins(player, *order):
    player.tap("start", "accept-all", "reorder", *(f"pick:{name}" for name in order), "done", "accept-all")


def test_an_earlier_evening_takes_corrections_and_no_play(store):
    first, second = begin(store, "win box single"), begin(store)
    for line in "win box single", "double-all", "enter Bo 1", "join Zed 1", "leave Bo", "stake Bo 2":
        with pytest.raises(Refused, match="closed to play"):
            make(store, first, line)
    with pytest.raises(Refused, match="closed to play"):
        make_quick_move(store, first, "team-doubles")
    make(store, first, "correct 1 Bo 0; correct 1 Dee 0; adjust Cy Ada 2")
    assert owed(store, second) == ["Cy pays Ada $3.00"]


def test_an_evening_is_open_again_once_the_next_is_undone_or_deleted(store):
    first, second = begin(store), begin(store)
    store.steps.undo(LIST_SCOPE)
    assert takes_play(store, first)
    store.steps.redo(LIST_SCOPE)
    assert not takes_play(store, first)
    store.apply(delete_entry(store.evening(second)))
    begin(store, name="Friday")
    assert takes_play(store, first)


def test_an_import_says_which_evening_it_closes(store):
    tonight = begin(store)
    older = f"# Evening old, started 2020-01-01 19:00:00 UTC\n{TABLE}"
    assert "closed" not in take_in(store, older)
    assert takes_play(store, tonight) and not takes_play(store, "old")
    assert "the evening of 15 Jan 2027 is closed to play" in take_in(store, f"{TABLE}tie")
    assert not takes_play(store, tonight)


@pytest.mark.parametrize("panel", [SMALL, LARGE])
def test_last_weeks_evening_shows_its_date_and_reopens_on_purpose(tmp_path, golden, panel):
    """Its record is as 0.2.0 saved it, with nothing to say that it is over."""
    old = evening_of("win box single")
    tonight = evening_of()._replace(started=old.started + WEEK)
    with at_table(tmp_path, old, panel, others=[tonight]) as player:
        assert "15 Jan 2027 · Closed" in player.texts and "+$3.00" in player.texts
        assert not {RESULT, "undo"} & player.controls.keys()
        golden(player, "club-closed")

        player.tap("history", "round:1", "correct:Bo", "payer:box")
        key_in(player, 2)
        assert evening_on(player).lines[-1] == "correct 1 Bo 2"
        player.tap("undo", "back", "back", "reopen", "confirm", RESULT)
        assert "15 Jan 2027 · Reopened" in player.words
        player.tap("close-evening", "history")
        assert player.controls["undo"].action is None
        player.tap("back", "reopen", "confirm", "undo")
        assert evening_on(player).lines == old.lines

        player.tap("next-evening")
        assert "Start closes the evening of 22 Jan 2027." in player.words
        play_begins(player, "Ada")
        newest = evening_on(player).id
        assert not takes_play(player.records, old.id) and not takes_play(player.records, tonight.id)
        player.tap("back", "rivalry:2", "latest-evening")
        assert evening_on(player).id == newest


@pytest.mark.parametrize("panel", [SMALL, LARGE])
def test_a_club_splits_into_two_tables(tmp_path, golden, panel):
    with at_table(tmp_path, evening_of("win box single; double-all"), panel) as player:
        player.tap("another-table", "add-players", "known:Dee")
        player.type("Eli")
        player.tap("add", "done")
        golden(player, "club-another-table")
        player.tap("start")
        assert "Table 1: Dee is still playing" in player.words and len(player.records.shelf()) == 1

        player.tap("back")
        player.tap("do:pass Bo", "rest-pass", "another-table", "add-players", "known:Dee")
        player.type("Eli")
        player.tap("add", "done", "start", "change", "start")
        player.tap("accept-all", "reorder", "pick:Dee", "done", "accept-all", RESULT)
        assert "Table 2 · Round 2" in player.words

        player.tap("to-table:1", RESULT, "players", "do:join Dee")
        assert "Dee is at table 2, and has to leave it first." in player.words
        player.tap("back", "settle-up")
        golden(player, "club-two-tables")
        dues = ["Bo pays Ada $3.00", "Cy pays Ada $3.00", "Dee pays Ada $1.00", "Eli pays Ada $1.00"]
        assert [owed(player.records, table.id) for table in player.records.shelf()] == [dues, dues]
        player.tap("paid:Eli:Ada", "done", "back", "to-table:2", "settle-up")
        assert "paid:Bo:Ada" in player.controls and "paid:Eli:Ada" not in player.controls

        player.tap("back", "next-evening")
        assert {"Ada", "Bo", "Cy", "Dee", "Eli"} <= set(player.texts)
        player.tap("start")
        assert not any(takes_play(player.records, table.id) for table in player.records.shelf()[1:])


def test_two_tables_are_one_evening_of_the_season(store):
    last_week, first = begin(store, CY_OWES_1), begin(store, CY_OWES_1 + "; leave Cy")
    second = another_table(store, first)
    assert takes_play(store, first) and takes_play(store, second) and not takes_play(store, last_week)
    assert owed(store, first) == owed(store, second) == ["Cy pays Eli $5.00", "Cy pays Ada $2.00"]
    season = season_of(store, second)
    assert len(season.dates) == 2 and season_table(season)[-1][:3] == ("Cy", "2 evenings", "−$7.00")
    assert game_lines(store, person_called(store.people(), "Cy"))[0].note == "Chouette · 2 evenings"

    store.apply(record_payment(store, first, Payment("Cy", "Eli", 500)))
    following = begin(store)
    assert owed(store, following) == ["Cy pays Ada $2.00"]
    assert all("carried forward" in owed(store, table)[0] for table in (first, second))
    with pytest.raises(Refused, match="latest evening"):
        another_table(store, first)


def test_a_renamed_player_has_one_balance_at_both_tables(store):
    first = begin(store, CY_OWES_1 + "; leave Cy")
    second = another_table(store, first)
    for old, new in ("Cy", "X"), ("Ada", "Cy"), ("X", "Ada"):
        rename(store, old, new)
    assert owed(store, first) == owed(store, second) == ["Ada pays Eli $5.00", "Ada pays Cy $1.00"]


def test_a_night_moves_to_another_club_whole(store):
    begin(store, name="Friday")
    first = begin(store, CY_OWES_1)
    another_table(store, first)
    store.apply(rename_club(store, first, "Friday"))
    assert {table.name for table in store.shelf()} == {"Friday"} and len(season_of(store, first).dates) == 2


@pytest.mark.parametrize("gone", [0, 1])
def test_deleting_the_clubs_oldest_table_or_night_can_keep_every_debt(store, gone):
    ids = [begin(store, "forward Zed 2; forward Bo -2; " + CY_OWES_1), begin(store, CY_OWES_1)]
    second = another_table(store, ids[1])
    before = owed(store, second)
    for evening_id in ids[: gone + 1]:
        store.apply(delete_keeping_balances(store, store.evening(evening_id)))
    assert sorted(owed(store, second)) == sorted(before) and takes_play(store, second)


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_the_tables_logs_make_the_same_night_elsewhere(store, tmp_path, order):
    begin(store, "enter Bo 7")
    first = begin(store, CY_OWES_1)
    logs = [exported(store, table) for table in (first, another_table(store, first))]
    assert evening_settle_up(statement_alone(read_log_file(logs[1], "", 0).evening)).sentences == [
        "Cy pays Eli $5.00"
    ]
    with Store.open(tmp_path / "elsewhere") as other:
        for place in order:
            assert not {"closed", "missing?"} & set(take_in(other, logs[place]).split())
        assert owed(other, first) == owed(store, first)
        assert all(takes_play(other, table.id) for table in other.shelf())


def test_tables_travel_in_a_backup_and_merge_into_their_night(tmp_path, capsys):
    here, there, backup = (str(tmp_path / name) for name in ("here", "there", "backup.json"))

    def send():
        assert main(["export", "--data", here, "-o", backup]) == 0
        return main(["import", backup, "--data", there])

    with Store.open(tmp_path / "here") as store:
        last_week, first = begin(store), begin(store, CY_OWES_1)
    assert send() == 0
    with Store.open(tmp_path / "here") as store:
        second = another_table(store, first)
    with Store.open(tmp_path / "there") as store:
        make(store, first, "enter Cy -1")
    assert send() == 0
    with Store.open(tmp_path / "there") as store:
        assert owed(store, second) == ["Cy pays Eli $5.00", "Cy pays Ada $2.00"]
        assert [takes_play(store, night) for night in (last_week, first, second)] == [False, True, True]
        assert statement_of(store, first).tables == 2

    content = json.loads((tmp_path / "backup.json").read_text())
    content["chouettes"][0]["night_id"] = "not an id"
    (tmp_path / "backup.json").write_text(json.dumps(content))
    assert main(["import", backup, "--data", there]) == 2 and "night_id" in capsys.readouterr().err


def test_other_payment_offers_a_member_who_is_away_and_all_square(tmp_path):
    last_week = evening_of("join Zed 1; enter Zed -3; pay Zed Ada 3")._replace(started=1)
    with at_table(tmp_path, evening_of(), others=[last_week]) as player:
        player.tap("settle-up", "payment", "from:Zed", "to:Bo")
        key_in(player, 5)
        assert owed(player.records, evening_on(player).id) == ["Bo pays Zed $5.00"]


@pytest.mark.parametrize("panel", PANELS)
def test_walk(tmp_path, panel):
    old = evening_of("win box single", players=12)._replace(started=1)
    table = evening_of()._replace(started=2, night_id=old.id)
    with at_table(tmp_path, old, PANELS[panel], others=[table, evening_of()]) as player:
        away = "theme", "export", "share", "files", "doctor", "delete", "rename", "table", "latest-evening"
        walk(player, 1, 20, away)
        assert player.glass_is_fresh()
