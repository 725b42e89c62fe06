"""What each seat of a chouette is offered, and who has to agree."""

from random import Random

import pytest

from inkscore.games.chouette.actions import line_of
from inkscore.games.chouette.legal import legal_actions
from inkscore.games.chouette.replay import evening_of
from tests.table.tables import SIX, chouette, fresh_chouette, open_table

ON_FOUR = "double Bo\nbeaver Bo\ntake Bo\n"


def title(page):
    return page.html.partition("<title>")[2].partition("</title>")[0]


@pytest.mark.parametrize("seed", range(2))
def test_each_seat_is_offered_exactly_its_legal_actions_and_all_of_them_work(tmp_path, seed):
    dice = Random(seed)
    with open_table(tmp_path, chouette(rules="set last-man on\nset automatics all\n")) as table:
        phones = dict(zip(SIX, table.seats(*SIX), strict=True))
        for _ in range(60):
            evening, offered = evening_of(table.reader.records.session(table.record_id)), []
            for name, phone in phones.items():
                buttons = phone.ask().buttons
                moves = {each.fields["move"] for each in buttons} - {"yes", "no", "withdraw"}
                assert moves == set(map(line_of, legal_actions(evening, name)))
                offered += [(phone, each) for each in buttons]
            verb = dice.choice(sorted({each.label.split()[0] for _, each in offered}))
            phone, button = dice.choice([each for each in offered if each[1].label.startswith(verb)])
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
            for typed in ("1", "25", "", "seven", "7.5", "²"):
                assert "from 2 to 24." in ada.send(roll, figure=typed).text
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
                ("-3", "minus", "without a sign"),
                ("13", "plus", "12 points at most"),
                ("2.5", "plus", "whole number"),
            ]:
                assert reason in bo.send(offer, figure=figure, sign=sign).text
        bo.send(offer, figure="3", sign="minus")
        assert "Answer Bo’s offer Ada pays Bo 3." in ada.ask().text
        assert ada.ask().button("Accept").label == "Accept pay $6.00"
        ada.press("Decline").press("Offer", figure="0")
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
            fay.ask(f"/history?before={each}").status for each in ("1", "999999", "-1", "x", "9" * 5000)
        } == {200}
        table.reader.tap("players", "do:leave Fay")
        assert "You are not in this round" in fay.ask().text
        assert "Fay pays Ada $40.00" in fay.ask("/settle-up").text
