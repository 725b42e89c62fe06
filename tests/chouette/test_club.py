"""The club's one ledger, through its commands, and as every page and statement shows it."""

import json
from random import Random

import pytest

from inkscore.cli.main import main
from inkscore.exchange.chouette_log import check_evening, log_import, read_log_file, write_log
from inkscore.exchange.documents import chouette_statement
from inkscore.exchange.opening import open_file
from inkscore.games.chouette.moves import read_line
from inkscore.games.chouette.opening import new_evening
from inkscore.games.chouette.settings import Settings
from inkscore.games.clubs import (
    current_evening,
    evenings_of,
    season_of,
    statement_alone,
    statement_of,
)
from inkscore.games.commands.chouette import make_move, make_quick_move, record_payment
from inkscore.games.commands.clubs import rename_club, start_evening
from inkscore.games.commands.shelf import delete_entry
from inkscore.games.errors import Refused
from inkscore.games.notes import has_note, noting
from inkscore.games.people import person_called
from inkscore.games.records import PEOPLE_SCOPE, Change
from inkscore.games.settling import Payment
from inkscore.store.store import Store
from inkscore.views.chouette.ledger import balances, evening_settle_up, season_table
from tests.chouette.logs import evening_of
from tests.chouette.random_play import random_evening

CY_OWES_1 = "enter Bo 0; enter Cy -1; enter Dee 0"
TABLE = "join Ada 1\njoin Bo 1\njoin Cy 1\n"


@pytest.fixture
def store(tmp_path):
    with Store.open(tmp_path) as store:
        yield store


def begin(store, moves="", **setup):
    evening = evening_of(moves, **setup)
    store.apply(start_evening(store, evening))
    return evening.id


def make(store, evening_id, moves):
    for line in moves.split(";"):
        store.apply(make_move(store, evening_id, read_line(line)))


def owed(store, evening_id):
    return evening_settle_up(statement_of(store, evening_id)).sentences


def take_in(store, text, name="Tuesday club", now=1_900_000_000):
    changes, report = log_import(store, read_log_file(text, name, now))
    for change in changes:
        store.apply(change)
    return report


def exported(store, evening_id):
    return write_log(statement_of(store, evening_id))


def rename(store, old, new):
    store.apply(Change(PEOPLE_SCOPE, "renaming", (person_called(store.people(), old)._replace(name=new),)))


def test_a_debt_that_is_paid_on_the_next_evening_is_asked_for_nowhere(store):
    first = begin(store, CY_OWES_1)
    assert owed(store, first) == ["Cy pays Ada $1.00"]
    second = begin(store)
    assert owed(store, second) == ["Cy pays Ada $1.00"]
    assert owed(store, first) == ["The balances were carried forward to 15 Jan 2027."]
    with pytest.raises(Refused, match="carried forward"):
        record_payment(store, first, Payment("Cy", "Ada", 100))

    store.apply(record_payment(store, second, Payment("Cy", "Ada", 100)))
    assert owed(store, second) == ["Nobody owes anything."]
    assert (
        "Cy $0.00 (0 points), brought forward −$1.00, paid $1.00, balance $0.00"
        in chouette_statement.as_text(statement_of(store, second))
    )
    assert "Cy −$1.00 (−1 point), carried forward −$1.00" in chouette_statement.as_text(
        statement_of(store, first)
    )
    assert balances(statement_of(store, second))[2][:3] == (
        "Cy",
        "Forward −$1.00 · tonight $0.00 · paid $1.00",
        "$0.00",
    )


def test_a_club_is_the_evenings_of_one_name_and_currency(store):
    begin(store, "enter Bo 5; pay Ada Bo 2")
    begin(store, "enter Bo 9", currency="€")
    begin(store, "enter Bo 9", name="Friday")
    assert owed(store, begin(store, "enter Bo -1", name="TUESDAY CLUB")) == ["Ada pays Bo $2.00"]


def test_an_evening_that_is_still_being_set_up_leaves_the_last_one_open(store):
    first = begin(store, CY_OWES_1)
    store.apply(start_evening(store, new_evening("Tuesday club", Settings(), [("Ada", 1), ("Bo", 1)], 0)))
    assert owed(store, first) == ["Cy pays Ada $1.00"]
    assert evenings_of(store, store.evening(first).club_id)[0].id == first  # although the clock went back


def test_a_late_correction_to_an_old_evening_and_its_deletion_flow_through(store):
    first, second = begin(store, CY_OWES_1), begin(store)
    make(store, first, "correct 1 Cy 4")
    assert owed(store, second) == ["Ada pays Cy $4.00"]
    store.apply(delete_entry(store.evening(first)))
    assert owed(store, second) == ["Nobody owes anything."]


def test_noted_closings_spare_the_replay_and_never_outlive_their_log(store, monkeypatch):
    first, second = begin(store, CY_OWES_1), begin(store)
    store.apply(noting(store, [store.evening(first)]))
    assert has_note(store, store.evening(first))
    with monkeypatch.context() as patched:
        patched.setattr("inkscore.games.notes.__version__", "99")
        assert not has_note(store, store.evening(first))
    with monkeypatch.context() as patched:
        patched.delattr("inkscore.games.notes._replayed_closing")
        assert owed(store, second) == ["Cy pays Ada $1.00"]
    make(store, first, "correct 1 Cy -3")
    assert owed(store, second) == ["Cy pays Ada $3.00"]


def test_a_member_who_is_not_playing_can_pay_at_a_full_table_in_mid_round(store):
    begin(store, "join Zed 1; enter Zed -3")
    tonight = begin(store, "double-all", players=12)
    store.apply(record_payment(store, tonight, Payment("Zed", "Ada", 300)))
    assert owed(store, tonight) == ["Nobody owes anything."]
    assert ("Zed", "1 evening") in [line[:2] for line in season_table(season_of(store, tonight))]
    assert exported(store, tonight).splitlines()[2:4] == ["forward Ada 3.00", "forward Zed -3.00"]


def test_only_the_first_evenings_opening_balances_count(store):
    first = begin(store, "forward Zed 5; forward Ada -5")
    assert "not counted" in take_in(store, f"forward Bo 7\nforward Cy -7\n{TABLE}")
    assert owed(store, evenings_of(store, store.evening(first).club_id)[-1].id) == ["Ada pays Zed $5.00"]
    with pytest.raises(Refused, match="carries its own balances"):
        begin(store, "forward Bo 1; forward Cy -1")


def test_the_season_ranks_by_money_won_whatever_has_been_paid(store):
    begin(store, "forward Dee 9; forward Cy -9; win box single; pay Bo Ada 1")
    season = season_of(store, begin(store, "enter Bo 5; enter Cy -1; join Dee 1", players=3))
    assert chouette_statement.season_as_text(season).splitlines() == [
        "Tuesday club: 2 evenings · 15 Jan 2027",
        "",
        "Bo +$4.00 (+4 points), 2 evenings",
        "Ada −$1.00 (−1 point), 2 evenings",
        "Dee −$1.00 (−1 point), 1 evening",
        "Cy −$2.00 (−2 points), 2 evenings",
    ]
    assert chouette_statement.season_as_spreadsheet(season).decode("utf-8-sig").splitlines()[:2] == [
        "Player,Evenings,Points,Money",
        "Bo,2,4,4.00",
    ]


def test_a_renamed_person_shows_everywhere_and_their_old_name_is_free(store):
    first, second = begin(store, CY_OWES_1), begin(store, "@Cy double Cy")
    rename(store, "Cy", "Cy Young")
    assert owed(store, second) == ["Cy Young pays Ada $1.00"]
    assert "Cy Young" in chouette_statement.as_text(statement_of(store, first))
    make(store, second, 'pass "Cy Young"; join Cy 2; adjust Cy Bo 1')
    assert current_evening(store, second).lines[4] == '@"Cy Young" double "Cy Young"'
    assert owed(store, second) == ["Cy pays Bo $1.00"]
    for _ in range(3):
        store.steps.undo(second)
    assert owed(store, second) == ["Cy Young pays Ada $1.00"]


def test_people_who_swap_names_keep_their_own_money(store):
    tonight = begin(store, CY_OWES_1)
    for old, new in ("Cy", "X"), ("Ada", "Cy"), ("X", "Ada"):
        rename(store, old, new)
    assert owed(store, tonight) == ["Ada pays Cy $1.00"]


def test_merged_people_have_one_balance_even_where_both_played(store):
    begin(store, "join Cyrus 1; enter Cyrus -2")
    tonight = begin(store, "join Cyrus 1; enter Cyrus -4; enter Cy -1")
    cy, cyrus = (person_called(store.people(), name) for name in ("Cy", "Cyrus"))
    store.apply(Change(PEOPLE_SCOPE, "merging", (cy._replace(aliases=(cyrus.id,)),), (cyrus,)))
    assert owed(store, tonight) == ["Cy pays Ada $7.00"]
    assert season_table(season_of(store, tonight))[-1][:3] == ("Cy", "2 evenings", "−$7.00")
    alone = statement_alone(read_log_file(exported(store, tonight), "copy", 0).evening)
    assert evening_settle_up(alone).sentences == ["Cy pays Ada $7.00"]
    store.apply(record_payment(store, tonight, Payment("Cy", "Ada", 700)))
    assert owed(store, tonight) == ["Nobody owes anything."]


def test_a_renamed_club_keeps_its_ledger_and_its_old_name_starts_another(store):
    first, second = begin(store, CY_OWES_1), begin(store)
    store.apply(rename_club(store, second, "Wednesday club"))
    assert store.evening(first).name == "Wednesday club"
    assert owed(store, begin(store, name="Wednesday club")) == ["Cy pays Ada $1.00"]
    stray = begin(store, "enter Cy -2")
    assert owed(store, stray) == ["Cy pays Ada $2.00"]
    store.apply(rename_club(store, stray, "wednesday club"))
    assert len(season_of(store, first).dates) == 4


def test_a_log_under_a_clubs_name_adds_an_evening_once(store):
    club_id = store.evening(begin(store, CY_OWES_1)).club_id
    log = f"{TABLE}win box single\n"
    assert take_in(store, log, "tuesday CLUB").startswith("Added an evening of 1 round to Tuesday club.")
    added = evenings_of(store, club_id)[-1].id
    assert owed(store, added) == ["Cy pays Ada $2.00", "Bo pays Ada $1.00"]
    make(store, added, "pay Cy Ada 2; win team single")
    rename(store, "Bo", "Rob")
    make(store, added, "tie")
    for text in log, log.upper().replace("\n", "  # a remark\r\n"), exported(store, added):
        assert "already" in take_in(store, text)
    assert len(evenings_of(store, club_id)) == 2


def test_a_log_that_has_grown_continues_its_evening_and_one_that_differs_is_refused(store):
    take_in(store, TABLE + "win box single\n" * 3)
    tonight = store.shelf()[0].id
    assert take_in(store, TABLE + "win box single\n" * 4).startswith("Updated")
    export = exported(store, tonight)
    assert take_in(store, export + "join Zed 1\n").startswith("Updated")
    with pytest.raises(Refused, match="the two differ"):
        take_in(store, export + "win team single\n")
    assert [evening.id for evening in store.shelf()] == [tonight] and owed(store, tonight)[
        0
    ] == "Bo pays Ada $4.00"


def test_other_opening_balances_are_not_passed_over_and_a_deleted_evening_can_be_replaced(store):
    take_in(store, f"forward Ada 2\nforward Bo -2\n{TABLE}")
    corrected = exported(store, store.shelf()[0].id).replace("2.00", "3.00")
    with pytest.raises(Refused, match="the two differ"):
        take_in(store, corrected)
    store.apply(delete_entry(store.shelf()[0]))
    take_in(store, corrected)
    assert owed(store, store.shelf()[0].id) == ["Bo pays Ada $3.00"]


def test_exported_evenings_make_the_same_club_elsewhere_in_any_order(store, tmp_path):
    ids = [begin(store, moves) for moves in ("forward Zed 2; forward Bo -2", CY_OWES_1, CY_OWES_1)]
    with Store.open(tmp_path / "elsewhere") as other:
        for evening_id in ids[2], ids[0], ids[1], ids[2]:
            take_in(other, exported(store, evening_id))
        assert [exported(other, id) for id in ids] == [exported(store, id) for id in ids]
    assert take_in(store, exported(store, ids[1]), "Another") == "Imported Another: 1 round."


def test_an_import_says_when_opening_balances_differ_from_the_clubs(store, tmp_path):
    logs = [exported(store, begin(store, CY_OWES_1)) for _ in range(3)]
    orders = {(0, 1, 2): [], (2, 1, 0): [], (0, 2, 1): [2], (2, 0, 1): [0]}
    for number, (order, expected) in enumerate(orders.items()):
        with Store.open(tmp_path / str(number)) as other:
            assert [at for at in order if "an evening missing" in take_in(other, logs[at])] == expected


def test_logs_with_the_names_that_the_app_gave_them_go_to_their_club(store, tmp_path):
    ids = [begin(store, CY_OWES_1, name="Tue/Wed club") for _ in range(2)]
    with Store.open(tmp_path / "elsewhere") as other:
        for evening_id, stem in zip(
            ids, ("Tue-Wed club 2027-01-15", "Tue-Wed club 2027-01-15 2"), strict=True
        ):
            path = tmp_path / f"{stem}.chouette"
            path.write_text(exported(store, evening_id), newline="\r\n")
            assert "already" in log_import(store, open_file(path, 0, None))[1]
            other.apply(*log_import(other, open_file(path, 0, None))[0])
        assert owed(other, ids[1]) == ["Cy pays Ada $2.00"]
    assert open_file(path, 0, None, "Given").evening.name == "Given"
    assert open_file(path.rename(tmp_path / "Copy.chouette"), 0, None).evening.name == "Copy"


def test_the_text_statement_ends_with_the_grid():
    moves = "win box single; join Dee 1; win team single; adjust Ada Bo 0.5"
    statement = statement_alone(evening_of(moves, stakes=[2, 2, 1]))
    assert chouette_statement.as_text(statement).splitlines()[-5:] == [
        "Running totals in points",
        "Ada / Bo / Cy / Dee",
        "1 (box: Ada): +2 / −1 / −1 / –",
        "2 (box: Ada): −1 / 0 / 0 / +1",
        "Adj.: −1.5 / +0.5 / 0 / +1",
    ]
    long = chouette_statement.as_text(statement_alone(evening_of("win box single;" * 41)))
    assert "the last 40 rows\nAda / Bo / Cy / Dee\n2 (box: Ada): +6 / −2 / −2 / −2\n" in long


def test_a_quick_move_writes_the_usual_lines_as_one_undo_step(store):
    tonight = begin(store, "enter Dee 1")
    for quick_id in "team-doubles", "rest-take", "redouble-all", "rest-pass":
        store.apply(make_quick_move(store, tonight, quick_id))
    verbs = "double", "take", "redouble", "pass"
    assert store.evening(tonight).lines[5:] == tuple(
        f"{verb} {name}" for verb in verbs for name in ("Bo", "Cy")
    )
    store.steps.undo(tonight)
    assert store.evening(tonight).lines[-1] == "redouble Cy"
    with pytest.raises(Refused):
        make_quick_move(store, tonight, "rest-take", seat="Ada")


def test_rest_take_answers_for_one_side_only(store):
    tonight = begin(store, "double-all; beaver Bo; beaver Cy", players=5)
    store.apply(make_quick_move(store, tonight, "rest-take"))
    assert store.evening(tonight).lines[-3:] == ("beaver Cy", "take Dee", "take Eli")


@pytest.mark.parametrize("seed", range(12))
def test_paying_what_settle_up_says_leaves_nothing_owed_on_any_evening(store, seed):
    dice, ids = Random(seed), []
    for _ in range(4):
        evening = random_evening(dice, 50)
        store.apply(start_evening(store, evening))
        ids.append(evening.id)
        dues = evening_settle_up(statement_of(store, evening.id)).dues
        alone = statement_alone(read_log_file(exported(store, evening.id), "copy", 0).evening)
        assert evening_settle_up(alone).dues == dues
        for due in dues if len(ids) == 4 else dice.sample(dues, len(dues) // 2):
            store.apply(record_payment(store, evening.id, due.payment))
    assert not any(member.balance for member in statement_of(store, ids[-1]).members)
    assert not any(member.balance for member in season_of(store, ids[0]).members)
    for evening_id in ids:
        statement = statement_of(store, evening_id)
        check_evening(store.evening(evening_id))
        assert not evening_settle_up(statement).dues and not chouette_statement.figures(statement)["payments"]
        assert " pays " not in chouette_statement.as_text(statement) + repr(
            chouette_statement.as_document(statement)
        )
        assert (
            len(
                chouette_statement.as_spreadsheet(statement)
                .decode()
                .partition("From,To,Amount")[2]
                .split(",")
            )
            == 1
        )


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (f"set last-man extras\n{TABLE}double-all\nextras Bo", "line 6: Extras come straight after"),
        (f"{TABLE}win box single\njoin Dee 1\nadjust Dee Bo 1 1", "line 6: Dee did not play in round 1."),
        (
            f"forward Ada 2\nforward Bo -1\n{TABLE}",
            "line 2: The balances brought forward must add up to zero",
        ),
    ],
)
def test_a_bad_log_exits_2_with_its_line_and_changes_nothing(tmp_path, capsys, monkeypatch, lines, reason):
    monkeypatch.setenv("INKSCORE_DATA", str(tmp_path / "data"))
    (tmp_path / "club.chouette").write_text(lines)
    for command in "score", "import":
        status = main([command, str(tmp_path / "club.chouette")])
        out, err = capsys.readouterr()
        assert (status, out) == (2, "") and reason in err
    with Store.open(tmp_path / "data") as store:
        assert not store.shelf() and not store.people()


def test_score_gives_an_exported_log_the_payments_that_its_club_shows(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("INKSCORE_DATA", str(tmp_path / "data"))
    log = tmp_path / "Club.chouette"
    for moves in "enter Cy -1", "enter Bo 3":
        log.write_text(TABLE + moves)
        assert main(["import", str(log)]) == 0
    assert main(["export", "Club", "-o", str(log)]) == 0
    capsys.readouterr()
    assert main(["score", str(log), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["forward"] == [{"name": "Cy", "amount": "-1.00"}, {"name": "Ada", "amount": "1.00"}]
    assert [list(payment.values()) for payment in found["payments"]] == [
        ["Ada", "Bo", "2.00"],
        ["Cy", "Bo", "1.00"],
    ]


def test_a_new_name_never_runs_into_a_player_whose_record_is_missing(store):
    tonight = begin(store, CY_OWES_1)
    evening = store.evening(tonight)
    members = dict(evening.members)
    ada, bo = store.people()[members["Ada"]], store.people()[members.pop("Bo")]
    put = evening._replace(members=tuple(members.items())), ada._replace(name="Bo")
    store.apply(Change(tonight, "losing Bo", put, (bo,)))
    assert list(statement_of(store, tonight).position.accounts)[:2] == ["Bo 2", "Bo"]
