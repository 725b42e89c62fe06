"""What each seat of a chouette is offered, and who has to agree."""

from random import Random

import pytest

from inkscore.games.chouette.legal import legal_moves
from inkscore.games.chouette.moves import line_of
from inkscore.games.chouette.replay import position_of
from inkscore.games.people import person_called
from inkscore.games.records import PEOPLE_SCOPE, Change
from tests.phones.tables import SIX, chouette, fresh_chouette, open_table

ON_FOUR = "double Bo\nbeaver Bo\ntake Bo\n"


def title(page):
    return page.html.partition("<title>")[2].partition("</title>")[0]


@pytest.mark.long
@pytest.mark.parametrize(("seed", "last_man"), [(0, "on"), (1, "extras")])
def test_each_seat_is_offered_exactly_its_legal_moves_and_all_of_them_work(tmp_path, seed, last_man):
    dice = Random(seed)
    with open_table(tmp_path, chouette(rules=f"set last-man {last_man}\nset automatics all\n")) as table:
        phones = dict(zip(SIX, table.seats(*SIX), strict=True))
        for _ in range(60):
            position, offered = position_of(table.reader.records.evening(table.record_id)), []
            for name, phone in phones.items():
                if (buttons := phone.ask().buttons) and buttons[0].fields["move"] == "seen":
                    buttons = phone.press("Next round").ask().buttons
                moves = {button.fields["move"] for button in buttons} - {"yes", "no", "withdraw"}
                assert {move for move in moves if not move.startswith("quick ")} == set(
                    map(line_of, legal_moves(position, name))
                )
                offered += [(phone, button) for button in buttons]
            verb = dice.choice(sorted({button.label.split()[0] for _, button in offered}))
            phone, button = dice.choice([offer for offer in offered if offer[1].label.startswith(verb)])
            reply = phone.send(button, figure="3", sign="minus")
            assert reply.status == 303, reply.text
        assert len(table.lines) > 20


def test_the_opening_is_live_on_the_reader(tmp_path):
    with open_table(tmp_path, fresh_chouette(SIX[:3])) as table:
        reader, (ada, bo) = table.reader, table.seats("Ada", "Bo")
        assert title(ada.ask()) == "Accept the house rules · Tuesday club"
        assert "gammons and backgammons count only" in ada.ask().text
        ada.press("Accept")
        assert reader.texts.count("Accepted") == 1 and title(ada.ask()) == "Tuesday club"
        reader.tap("accept-all")
        roll = ada.ask().button("Enter roll")
        with table.unchanged():
            for typed, reason in {"1": "to 24.", "25": "to 24.", "1o": "take “o”", "1.2": "whole"}.items():
                assert reason in ada.send(roll, figure=typed).text
            assert "accepted first" in ada.send(roll, move="double-all").text
        ada.send(roll, figure=" 11 ")
        bo.press("Enter roll", figure="11")
        reader.tap("roll:Cy", "rolled:12")
        assert title(ada.ask()).startswith("Roll again")
        with table.unchanged():
            assert ada.send(roll, figure=" 11 ").status == 303
            assert "moved on" in ada.send(roll, figure="24").text
        ada.press("Enter roll", figure="3")
        bo.press("Enter roll", figure="24").press("Accept the order")
        assert table.lines == ["order Cy Bo Ada"] and reader.texts.count("Accepted") == 1


def test_a_claim_waits_for_the_loser_and_a_concession_for_nobody(tmp_path):
    with open_table(tmp_path, chouette()) as table:
        ada, bo, cy = table.seats("Ada", "Bo", "Cy")
        cy.press("Concede single")
        bo.press("Claim gammon")
        assert table.lines == ["@Cy win box single Cy"]
        page = ada.ask()
        assert title(page) == title(ada.ask("/scores")) == "Confirm Bo’s win · Tuesday club"
        assert "Ada pays Bo 1 ($2.00)" in page.text
        with table.unchanged():
            assert bo.send(page.button("Confirm")).status == cy.send(page.button("Confirm")).status == 409
            assert cy.send(page.button("Confirm"), move="withdraw").status == 409
        ada.press("Reject")
        assert "Ada said no" in bo.ask().text
        bo.press("Claim single")
        with table.unchanged():
            assert "no longer stands" in ada.send(page.button("Confirm")).text
        ada.press("Confirm")
        assert table.lines[1:] == ["@Bo win team single Bo"]


def test_each_opponent_answers_a_claim_on_the_board_for_their_own_game(tmp_path):
    with open_table(tmp_path, chouette()) as table:
        reader, (ada, bo, cy) = table.reader, table.seats("Ada", "Bo", "Cy")
        ada.press("win box single")
        bo.press("Confirm")
        cy.press("Reject")
        assert "Waiting for Dee, Eli and Fay" in ada.ask().text and "Cy said no" in ada.ask().text
        reader.tap("request")
        assert "They pay Ada 3 in all ($6.00)." in reader.words
        reader.tap("request:yes")
        assert table.lines == ["@Ada win box single Bo", "@Ada win box single Dee Eli Fay"]
        assert "request" not in reader.controls


def test_the_organiser_answers_for_a_partner_or_confirms_the_board(tmp_path):
    with open_table(tmp_path, chouette()) as table:
        reader, ada = table.reader, table.seat("Ada")
        assert f"code {table.code}" in reader.words
        ada.press("Ask Bo").press("Ask Cy")
        assert "Ada asks Cy to be partner." in reader.words and "more to answer" not in reader.words
        reader.tap("request", "request:no")
        assert "The organiser said no" in ada.ask().text and not table.lines
        ada.press("Ask Dee")
        reader.tap("request", "request:yes")
        ada.press("win box gammon")
        reader.tap("request", "request:yes")
        assert table.lines == ["@Ada partner Dee", "@Ada win box gammon"]


def test_a_request_lapses_for_good_when_its_game_moves_on_or_it_is_withdrawn(tmp_path):
    with open_table(tmp_path, chouette()) as table:
        reader, (ada, bo) = table.reader, table.seats("Ada", "Bo")
        bo.press("Claim single")
        confirm = ada.ask().button("Confirm")
        reader.tap("do:double Cy")
        assert ada.ask().button("Confirm")
        reader.tap("do:double Bo", "undo")
        assert ada.send(confirm).status == 409 and "request" not in reader.controls
        bo.press("Claim single")
        reader.tap("request")
        bo.press("Withdraw")
        reader.tap("request:yes")
        assert "no longer stands" in reader.words and table.lines == ["double Cy"]


def test_an_offer_says_who_pays(tmp_path):
    with open_table(tmp_path, chouette(ON_FOUR)) as table:
        ada, bo = table.seats("Ada", "Bo")
        offer = bo.ask().button("Offer")
        with table.unchanged():
            for figure, sign, reason in [
                ("3", "", "Choose who pays"),
                ("-3", "minus", "less than zero"),
                ("13", "plus", "12 points at most"),
                ("2.5", "plus", "whole number"),
            ]:
                assert reason in bo.send(offer, figure=figure, sign=sign).text
        bo.send(offer, figure="3", sign="minus")
        assert "Answer Bo’s offer Ada pays Bo 3." in ada.ask().text
        assert ada.ask().button("Accept").label == "Accept pay $6.00"
        ada.press("Decline")
        assert "The offer was declined" in bo.ask().text
        ada.press("Offer", figure="0")
        assert "declined" not in bo.ask().text
        bo.press("Accept")
        assert table.lines[3:] == [
            "@Bo offer Bo player -3",
            "@Ada decline Bo",
            "@Ada offer Bo box 0",
            "@Bo accept Bo",
        ]


def test_history_is_paged_and_someone_who_left_can_still_settle_up(tmp_path):
    with open_table(tmp_path, chouette("win box single\n" * 20)) as table:
        fay = table.seat("Fay")
        assert "Round 21" in (latest := fay.ask("/history")).text and "/history?before=14" in latest.html
        assert (
            "Round 13 Box" in (older := fay.ask("/history?before=14")).text and "Round 14" not in older.text
        )
        assert {
            fay.ask(f"/history?before={before}").status for before in ("1", "999999", "-1", "x", "9" * 5000)
        } == {200}
        table.reader.tap("players", "do:leave Fay")
        assert "You are not in this round" in fay.ask().text
        assert "Fay pays Ada $40.00" in fay.ask("/settle-up").text


def test_nothing_is_taken_for_a_new_round_until_the_last_ones_result_has_been_seen(tmp_path):
    with open_table(tmp_path, chouette()) as table:
        reader, bo = table.reader, table.seat("Bo")
        reader.tap("do:win box single")
        page, new_rounds = bo.ask(), table.seat("Cy").ask().button("Concede single")
        assert "Round 1 is over Ada wins a single game. Bo Single: Bo pays Ada 1 −$2.00" in page.text
        assert [button.label for button in page.buttons] == ["Next round"]
        with table.unchanged():
            assert "Round 1 is over, so nothing was recorded" in bo.send(new_rounds).text
        bo.press("Next round")
        assert bo.ask().button("Concede")
        reader.tap("undo", "do:win box gammon")
        assert "Round 1 is over Ada wins a gammon." in bo.ask().text
        reader.tap("do:win box single")
        bo.send(page.button("Next round"), ticket="another")
        assert "Round 2 is over" in bo.ask().text


def test_history_leads_with_the_players_own_result_and_names_who_agreed(tmp_path):
    with open_table(tmp_path, chouette()) as table:
        ada, bo, cy = table.seats("Ada", "Bo", "Cy")
        ada.press("Ask Bo")
        bo.press("Accept")
        ada.press("win box single")
        cy.press("Confirm")
        table.reader.tap("request", "request:yes")
        history = cy.ask("/history").text
        assert "Round 1 Box: Ada, with Bo −$2.00 −1 point Cy Single: Cy pays Ada 1" in history
        for source in ("Bo", "Cy", "the organiser for Dee, Eli and Fay"):
            assert f"Ada’s phone, agreed by {source}" in history


def test_a_passers_row_shows_the_fee_that_the_last_man_paid(tmp_path):
    log = "double-all\npass Bo\npass Cy\npass Dee\npass Eli\ntake Fay\n"
    with open_table(tmp_path, chouette(log, rules="set last-man on\n")) as table:
        bo, fay = table.seats("Bo", "Fay")
        assert "To stand, Fay pays 4" in fay.ask().text
        fay.press("Stand")
        row = "Passed: Bo pays Ada 1 · Got 1 point from Fay"
        assert row in bo.ask().text and row in fay.ask("/round").text
        fay.press("Concede single")
        assert row in bo.ask().text and row in bo.ask("/history").text


def test_extras_are_given_doubled_and_scored_from_phones(tmp_path):
    log = "double-all\npass Bo\npass Cy\ntake Dee\n"
    with open_table(tmp_path, chouette(log, SIX[:4], "set last-man extras\n")) as table:
        ada, bo, dee = table.seats("Ada", "Bo", "Dee")
        assert dee.ask().button("Fold").label == "Fold pay $2.00"
        assert bo.ask().button("Give").label == "Give Dee an extra pay $2.00"
        bo.press("Give")
        assert title(dee.ask()).startswith("Answer Bo’s extra")
        dee.press("Accept").press("double Bo")
        assert bo.ask().button("Pass").label == "Pass pay $4.00"
        assert bo.press("Take").ask().button("Claim single").label == "Claim single win $8.00"
        bo.press("Claim single")
        dee.press("Confirm").press("Concede single")
        # Bo pays 1 to Ada and 1 to Dee, and wins 4. Dee gets that 1, and loses 4 and 2.
        scores = ada.ask("/scores").text
        assert all(money in scores for money in ("+$8.00", "+$4.00", "−$2.00", "−$10.00"))


def test_the_box_answers_every_double_with_one_tap_and_one_undo(tmp_path):
    with open_table(tmp_path, chouette("double Bo\ndouble Cy\n")) as table:
        ada = table.seat("Ada")
        stale = ada.ask().button("Rest pass")
        assert stale.label == "Rest pass pay $4.00"
        table.reader.tap("do:double Dee")
        with table.unchanged():
            assert "moved on" in ada.send(stale).text
        ada.press("Rest take")
        assert table.lines[3:] == ["@Ada take Bo", "@Ada take Cy", "@Ada take Dee"]
        table.reader.tap("undo")
        assert len(table.lines) == 3


def test_the_clubs_ledger_grid_corrections_and_season_are_on_phones(tmp_path):
    tonight, *people = chouette("win box single\ncorrect 1 Bo 2\nadjust Bo Cy 0.5\n", SIX[:3])
    earlier, *_ = chouette("win box single\n", SIX[:3])
    with open_table(
        tmp_path, (tonight, earlier._replace(started=tonight.started - 7 * 86400), *people)
    ) as table:
        bo = table.seat("Bo")
        assert "Bo Forward −$2.00 · tonight +$3.00 +$1.00" in bo.ask("/settle-up").text
        assert "Cy pays Ada $2.00 Cy pays Bo $1.00" in bo.ask("/settle-up").text
        assert "Season Ada 2 evenings +$2.00" in bo.ask("/season").text
        history = bo.ask("/history").text
        assert "1 −$2.00 box −1 +$4.00 +2 −$2.00 −1 Adj. −$2.00 −1 +$3.00" in history
        assert "Round 1 corrected: Ada pays Bo 2" in history and "Bo gives Cy" in history


def test_a_seat_follows_a_change_of_name(tmp_path):
    with open_table(tmp_path, chouette()) as table:
        bo, records = table.seat("Bo").press("Double"), table.reader.records
        renamed = person_called(records.people(), "Bo")._replace(name="Bob")
        table.reader.app.post(lambda state: state.then(Change(PEOPLE_SCOPE, "the new name", (renamed,))))
        table.reader.wait(1)
        table.reader.tap("do:take Bob")
        bo.press("Concede single")
        assert table.lines[-1] == "@Bob win box single Bob"
