"""Nobody is surprised by what deleting an evening does to the club's debts."""

import re
from random import Random

import pytest

from inkscore.exchange.chouette_log import check_evening, log_import, read_log_file
from inkscore.games.clubs import balances_after, evenings_of, statement_of
from inkscore.games.commands.chouette import keep_evening
from inkscore.games.commands.clubs import start_evening
from inkscore.games.commands.deleting_evening import delete_keeping_balances
from inkscore.store.store import Store
from inkscore.views.chouette.ledger import evening_settle_up
from tests.chouette.logs import NAMES, crowded, evening_of
from tests.support.player import NOW, PANELS, SMALL, playing
from tests.support.walk import check_scene

WON, PAID, IDLE = "win box single", "pay Bo Ada 1", "stake Bo 2"


def club(folder, *evenings, table="join Ada 1\njoin Bo 1\n", panel=SMALL):
    with Store.open(folder) as store:
        for lines in evenings:
            [change], _ = log_import(store, read_log_file(table + lines, "Club", NOW))
            store.apply(change)
    return playing(folder, panel)


def owed(player):
    records = player.records
    latest = evenings_of(records, records.shelf()[0].club_id)[-1]
    return evening_settle_up(statement_of(records, latest.id)).sentences


def test_a_long_club_says_that_it_is_being_added_up_before_it_asks(tmp_path):
    with club(tmp_path, *(f"{WON}\nstake Bo {stake}" for stake in range(2, 13)), PAID) as player:
        player.tap("options:1")
        notices, show = [], player.app._display.show
        player.app._display.show = lambda *how: (notices.append(player.app.state.notice), show(*how))
        player.tap("delete")
        assert (str(notices[0]), notices[-1]) == ("Adding up 12 evenings…", "")
        assert "Delete this evening of Club?" in [text.text for text in player.app.shown.texts()]


def test_a_paid_debt_stays_paid_when_the_first_evening_goes(tmp_path):
    with club(tmp_path, WON, PAID) as player:
        before = set(player.records.shelf())
        player.tap("options:2", "delete", "confirm")
        assert (len(player.records.shelf()), owed(player)) == (1, ["Nobody owes anything."])
        player.tap("undo")
        assert {evening.lines for evening in player.records.shelf()} == {evening.lines for evening in before}


def test_its_money_can_go_with_it_as_the_dialog_says(tmp_path):
    with club(tmp_path, WON, PAID) as player:
        player.tap("rivalry:2", "delete")
        assert "Ada all square owes $1.00 Bo all square is owed $1.00" in player.words
        player.tap("confirm:money")
        assert (player.screen, owed(player)) == ("rivalries", ["Ada pays Bo $1.00"])


@pytest.mark.parametrize(
    ("evenings", "place", "said", "due"),
    [
        ((IDLE, WON, PAID), 2, "Ada all square owes $1.00", "Ada pays Bo $1.00"),
        ((WON, PAID), 1, "Ada all square is owed $1.00", "Bo pays Ada $1.00"),
        ((WON, IDLE), 1, "What is owed does not change.", "Bo pays Ada $1.00"),
    ],
)
def test_a_later_evening_says_what_would_change(tmp_path, evenings, place, said, due):
    with club(tmp_path, *evenings) as player:
        player.tap(f"options:{place}", "delete")
        assert said in player.words and "confirm:money" not in player.controls
        player.tap("confirm")
        assert owed(player) == [due]


@pytest.mark.parametrize("seed", range(20))
def test_no_balance_changes_as_the_oldest_evenings_go_one_by_one(seed):
    chance, records = Random(seed), Store()
    for night in range(4):
        moves = [f"forward Zed {night + 1}", f"forward bo -{night + 1}"] * chance.randrange(2)
        moves += [chance.choice((WON, "win team gammon", PAID)) for _ in range(3)]
        evening = evening_of(";".join(moves), players=chance.randint(2, 6), currency="kr")
        records.apply(start_evening(records, evening_of(currency="kr")._replace(id=evening.id)))
        records.apply(
            keep_evening(records, records.evening(evening.id)._replace(lines=evening.lines), "play")
        )
    expected = balances_after(records, evenings := evenings_of(records, evening.club_id))
    while evenings[1:]:
        records.apply(delete_keeping_balances(records, evenings[0]))
        evenings = evenings_of(records, evening.club_id)
        check_evening(evenings[0])
        assert balances_after(records, evenings) == expected


@pytest.mark.parametrize("panel", PANELS)
def test_every_debt_of_a_large_table_can_be_read(tmp_path, panel):
    table = "\n".join(crowded().lines[:14]) + "\n"
    with club(tmp_path, "win box backgammon", "tie", table=table, panel=PANELS[panel]) as player:
        player.tap("options:2", "delete")
        debts = []
        while True:
            check_scene(player)
            assert "can go too:" in player.words
            debts += [text for text in player.texts if re.fullmatch(r"(owes|is owed) CHF [\d,.]+", text)]
            if not player.controls["page:down"].action:
                break
            player.tap("page:down")
        assert len(debts) == len(NAMES)
