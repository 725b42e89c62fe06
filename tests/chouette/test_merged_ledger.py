"""Each debt and each payment counts once, however a club's evenings reach a device."""

import json
import re
from itertools import permutations
from random import Random

import pytest

from inkscore.exchange.backup.writing import write_backup
from inkscore.games.clubs import balances_after, evenings_of
from inkscore.games.commands.chouette import record_payment
from inkscore.games.commands.clubs import rename_club, start_evening
from inkscore.games.commands.deleting_evening import delete_keeping_balances
from inkscore.games.commands.shelf import delete_entry
from inkscore.games.errors import Refused
from inkscore.games.nights import is_closed
from inkscore.games.records import LIST_SCOPE
from inkscore.games.settling import Payment
from tests.backup.devices import Device
from tests.chouette.logs import evening_of
from tests.chouette.test_club import TABLE, exported, make, rename, take_in

START, WEEK = 1_800_000_000, 7 * 86_400
PAPER = "forward Ada 100; forward Bo -100"


class Reader(Device):
    def begin(self, week, moves, **setup):
        evening = evening_of(moves, **setup)._replace(started=START + week * WEEK)
        self.apply(start_evening(self.records, evening))
        return evening.id

    def pay(self, payer, payee, dollars):
        self.apply(record_payment(self.records, self.club()[-1].id, Payment(payer, payee, 100 * dollars)))

    def club(self):
        return evenings_of(self.records, self.rivalry("Tuesday club").club_id)

    def owed(self):
        return {name: cents / 100 for name, cents in balances_after(self.records, self.club()).items()}

    def log(self, evening_id, marked=True):
        text = exported(self.records, evening_id)
        return text if marked else re.sub(r"# (Repeats|Opening).*\n", "", text)

    def as_released(self):
        backup = json.loads(self.backup()) | {"version": 2}
        for evening in backup["chouettes"]:
            evening.pop("forward", None)
        return backup


def pair(moves="enter Bo -20"):
    one, other = Reader(), Reader()
    one.begin(0, moves)
    other.take(one)
    return one, other


def exchange(one, other):
    report = one.take(other)
    other.take(one)
    assert one.owed() == other.owed()
    for here, there in (one, other), (other, one):
        before = here.everything()
        assert here.take(there).startswith("Nothing to add") and here.everything() == before
    return report


@pytest.mark.parametrize("released", [False, True])
@pytest.mark.parametrize("way", ["backup", "log", "unmarked log", "rename"])
def test_an_earlier_evening_does_not_cancel_opening_balances(way, released):
    source, here, other = Reader(), Reader(), Reader()
    source.begin(1, f"{PAPER}; enter Bo -5")
    here.take(source.as_released() if released else source)
    earlier = other.begin(0, "enter Bo -5", name="Stray" if way == "rename" else "Tuesday club")
    if way == "rename":
        here.take(other)
        here.apply(rename_club(here.records, earlier, "Tuesday club"))
    else:
        report = (
            exchange(here, other)
            if way == "backup"
            else take_in(here.records, other.log(earlier, way == "log"))
        )
        assert "Bo now owes $110.00 instead of $105.00." in report
    assert here.owed() == {"Ada": 110, "Bo": -110}
    for order in permutations(here.club()):
        third = Reader()
        for evening in order:
            take_in(third.records, here.log(evening.id))
        assert third.owed() == here.owed()


def test_the_same_opening_balances_on_two_devices_count_once():
    one, other = Reader(), Reader()
    one.begin(0, f"{PAPER}; enter Bo -1")
    other.begin(1, f"{PAPER}; enter Bo -2")
    exchange(one, other)
    assert one.owed()["Bo"] == -103


@pytest.mark.parametrize("marked", [True, False])
@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_repeated_debts_give_way_for_good_when_their_evenings_arrive(order, marked):
    source, here = Reader(), Reader()
    ids = [
        source.begin(*numbered)
        for numbered in enumerate((f"{PAPER}; enter Bo -1", "enter Bo -2", "enter Bo -4"))
    ]
    for count, place in enumerate(order, 1):
        take_in(here.records, source.log(ids[place], marked))
        if marked:
            assert here.owed()["Bo"] == (-101, -103, -107)[max(order[:count])]
    assert here.owed()["Bo"] == -107
    make(here.records, ids[0], "correct 1 Bo -11")
    here.apply(delete_entry(here.records.evening(ids[1])))
    assert here.owed()["Bo"] == -115


def test_repeated_debts_outlast_an_evening_that_they_do_not_repeat():
    source, other, here = Reader(), Reader(), Reader()
    source.begin(1, "enter Bo -1")
    take_in(here.records, source.log(source.begin(2, "enter Bo -2")))
    other.begin(0, "enter Bo -1")
    here.take(other)
    assert here.owed()["Bo"] == -4


def test_a_deleted_evening_that_comes_back_does_not_double_the_balances_that_it_left():
    one, other = pair(f"{PAPER}; enter Bo -1")
    one.begin(1, "enter Bo -2")
    one.apply(delete_keeping_balances(one.records, one.club()[0]))
    assert "Debts" not in exchange(one, other)
    assert one.owed()["Bo"] == -103


def test_later_lines_that_the_last_release_did_not_count_stay_uncounted():
    source, here = Reader(), Reader()
    take_in(source.records, f"{TABLE}enter Bo -1")
    take_in(source.records, f"forward Ada 7\nforward Bo -7\n{TABLE}enter Bo -2")
    here.take(source.as_released())
    exchange(here, source)
    assert here.owed() == {"Ada": 3, "Bo": -3}


@pytest.mark.parametrize("respelling", [("\n", "\r"), ("\n", " \r\n"), (" ", "\xa0")])
def test_marks_are_read_whatever_an_editor_did_to_the_spaces(respelling):
    (source, _), here = pair(), Reader()
    take_in(here.records, source.log(later := source.begin(1, "tie")).replace(*respelling))
    assert here.records.evening(later).forward.repeats == (source.club()[0].id,)


def test_a_mark_that_does_not_fit_its_log_is_refused():
    one, _ = pair()
    with pytest.raises(Refused, match="add up to zero"):
        take_in(Reader().records, one.log(one.begin(1, "tie")) + "# Opening balance: forward Bo -3\n")


def test_payments_on_two_devices_both_count_and_equal_ones_are_one():
    one, other = pair()
    one.pay("Bo", "Ada", 5)
    other.pay("Bo", "Ada", 5)
    assert "Bo paid Ada $5.00, which counts as one payment." in exchange(one, other)
    one.pay("Bo", "Ada", 5)
    other.pay("Bo", "Zed", 3)
    report = exchange(one, other)
    assert "Bo now owes $7.00 instead of $10.00." in report
    assert "copy" not in report and "one payment" not in report
    assert one.owed() == other.owed() == {"Ada": 10, "Bo": -7, "Zed": -3}


def test_a_payment_follows_its_payer_through_a_rename():
    one, other = pair()
    rename(one.records, "Bo", "Rob")
    one.pay("Rob", "Ada", 1)
    other.pay("Bo", "Ada", 2)
    exchange(one, other)
    assert one.owed() == {"Ada": 17, "Rob": -17}


def test_an_undone_payment_stays_undone_until_it_is_redone():
    one, other = pair()
    one.pay("Bo", "Ada", 5)
    other.take(one)
    one.records.steps.undo(one.club()[0].id)
    other.take(one)
    assert other.owed()["Bo"] == -20
    one.records.steps.redo(one.club()[0].id)
    exchange(one, other)
    assert other.owed()["Bo"] == -15


def test_undoing_a_merge_takes_no_payment_from_the_other_device():
    one, other = pair()
    one.pay("Bo", "Ada", 1)
    other.pay("Bo", "Ada", 2)
    for here, there in (one, other), (other, one):
        before = here.owed()
        here.take(there)
        here.records.steps.undo(LIST_SCOPE)
        assert here.owed() == before
    exchange(one, other)
    assert one.owed()["Bo"] == -17


@pytest.mark.parametrize("seed", range(15))
def test_devices_agree_on_every_debt_whatever_passes_between_them(seed):
    chance, readers, expected = Random(seed), [Reader(), Reader(), Reader()], 0
    for place, reader in enumerate(readers):
        reader.begin(-place, f"forward Ada {1000 + place}; forward Bo -{1000 + place}")
        expected -= 1000 + place
    for step in range(1, 16):
        here, there = chance.sample(readers, 2)
        action = chance.choice(("play", "pay", "pay", "undo", "backup", "log"))
        if action == "play":
            here.begin(step, f"enter Bo -{step}")
            expected -= step
        elif action == "pay":
            here.pay("Bo", "Ada", step)
            expected += step
        elif action == "undo":
            here.pay("Bo", "Ada", step)
            there.take(here)
            here.records.steps.undo(here.club()[-1].id)
        elif action == "backup":
            here.take(there)
        elif not here.records.has((evening := chance.choice(there.club())).id):
            take_in(here.records, there.log(evening.id))
    for place in 0, 1, 0, 1:
        readers[place].take(readers[place + 1])
        readers[place + 1].take(readers[place])
    exchange(readers[0], readers[2])
    assert [reader.owed() for reader in readers] == [{"Ada": -expected, "Bo": expected}] * 3
    assert len({tuple(evening.lines for evening in reader.club()) for reader in readers}) == 1


def test_undated_logs_go_before_tonights_evening_in_the_order_of_their_import():
    here = Reader()
    tonight = here.begin(0, "tie")
    for points in 1, 2, 3:
        assert "closed" not in take_in(here.records, f"{TABLE}enter Bo {points}", now=START + 600)
    assert [evening.lines[-1] for evening in here.club()] == ["enter Bo 1", "enter Bo 2", "enter Bo 3", "tie"]
    assert not is_closed(here.records, here.records.evening(tonight))


@pytest.mark.parametrize("both_began", [False, True])
@pytest.mark.parametrize("at_once", [False, True])
def test_one_payment_that_two_devices_put_in_different_evenings_counts_once(both_began, at_once):
    one, other = pair()
    if both_began:
        one.begin(1, "tie")
    other.begin(2, "tie")
    rename(other.records, "Bo", "Rob")
    one.pay("Bo", "Ada", 5)
    other.pay("Rob", "Ada", 5)
    backup = one.backup()
    assert "paid Ada $5.00, which counts as one payment." in one.take(other)
    if at_once:
        assert "one payment" in other.take(backup)
    other.pay("Rob", "Ada", 5)
    assert other.owed()["Rob"] == -10
    exchange(other, one)
    assert one.owed()["Rob"] == -10


def test_equal_payments_that_one_device_knew_of_both_count():
    one, other = pair()
    one.pay("Bo", "Ada", 5)
    other.take(one)
    later = other.begin(1, "tie")
    other.pay("Bo", "Ada", 5)
    partial = Reader()
    partial.take(one)
    partial.take(write_backup(other.records, [other.records.evening(later)]))
    assert "one payment" not in exchange(one, other)
    assert one.owed()["Bo"] == partial.owed()["Bo"] == -10


def test_equal_payments_that_each_settle_their_own_evening_both_count():
    one, other = pair("tie")
    for week, reader in enumerate((one, other), 1):
        reader.begin(week, "enter Bo -20")
        reader.pay("Bo", "Ada", 20)
    assert "one payment" not in exchange(one, other)
    assert "Bo" not in one.owed()
