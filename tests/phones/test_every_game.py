"""What the rules switch on works on a phone as it does on the reader."""

from inkscore.games.people import guest, side_of, team_of
from inkscore.games.sheet.model import Formula, RowSpec, Rules, Spot, UnsureInk
from inkscore.games.sheet.moves import set_ink
from tests.phones.tables import open_table, sheet
from tests.sheet import games


def with_sides(records, *sides):
    rivalry, *people = records
    return rivalry._replace(sides=sides), *people


def test_each_partner_has_a_seat_and_writes_the_teams_bid_and_score(tmp_path):
    records = sheet(aside="Bid", dealer_mark=True)
    ada, bo, cy, dee = records[1:]
    with open_table(tmp_path, with_sides(records, team_of([ada, cy]), team_of([bo, dee], "Them"))) as table:
        ada, cy, dee = table.seats("Ada", "Cy", "Dee")
        assert "Enter your Bid for round 1" in cy.ask().text and "Ada deals" in cy.ask().text
        stale = cy.ask().button("Cy’s Bid")
        ada.press("Enter", figure="5")
        dee.press("Enter", figure="7")
        assert "changed to 5" in cy.send(stale, figure="4").text
        assert "Enter your score for round 1" in cy.ask().text and "Bid 12" in cy.ask().text
        cy.press("Enter", figure="51")
        assert table.rows == [(51, None)] and table.game.rows[0].asides == (5_00, 7_00)


def test_a_guest_scores_half_points_among_thirty_columns(tmp_path):
    names = [f"The Quizzards of Oz {number}" for number in range(1, 30)]
    records = sheet(names, round_names=("Music",))
    with open_table(tmp_path, with_sides(records, *map(side_of, records[1:]), guest("Visitor"))) as table:
        visitor = table.seat("Visitor")
        assert "Enter your score for Music" in visitor.ask().text
        visitor.press("Enter", figure="7,5")
        page = visitor.ask().text
        assert table.rows[0][-1] == 7.5 and "Visitor leads" in page
        assert len({word for word in page.split() if "…" in word and word != "again…"}) == 29


def test_the_dealer_sits_out_and_a_wrong_round_sum_is_flagged(tmp_path):
    rules = {"dealer_mark": True, "dealer_sits_out": True, "round_sums": (0,), "same_key": True}
    with open_table(tmp_path, sheet(**rules)) as table:
        ada, bo, cy, dee = table.seats(*games.FOUR)
        assert "sit this round out" in ada.ask().text and not ada.ask().buttons
        bo.press("Enter", figure="3")
        assert "Same 3" in cy.ask().text and "Rest" not in cy.ask().text
        cy.press("Enter", figure="3")
        assert "Rest −6" in dee.ask().text
        dee.press("Enter", figure="-5")
        assert "Round 1 adds up to 1, not 0." in ada.ask().text
        dee.press("Change", figure="−6")
        assert "adds up" not in ada.ask().text


def test_computed_rows_show_but_take_no_figure(tmp_path):
    rows = (
        RowSpec("sixes", "Sixes", Formula("times", points=6_00)),
        RowSpec("upper", "Upper", Formula("subtotal")),
        RowSpec("bonus", "Bonus", Formula("bonus", "upper", 24_00, 35_00)),
        RowSpec("chance", "Chance"),
    )
    with open_table(tmp_path, sheet(("Ada", "Bo"), rows=rows)) as table:
        ada = table.seat("Ada")
        assert [button.question for button in ada.ask().buttons] == [
            "Ada’s score for Sixes",
            "Ada’s score for Chance",
        ]
        page = ada.press("Enter", figure="4").ask().text
        assert "Ada 59" in page and "24 (4) Upper 24 Bonus 35" in page


def test_darts_count_down_turn_by_turn_with_a_bust(tmp_path):
    rules = Rules(ending="target", goal=501_00, counts_down=True, exact=True, by_turns=True)
    with open_table(tmp_path, games.sheet([(461, 400)], rules=rules, names=("Ada", "Bo"))) as table:
        ada, bo = table.seats("Ada", "Bo")
        assert "Enter your score" in ada.ask().text and "Enter your score" not in bo.ask().text
        page = ada.press("Enter", figure="3*20").ask().text
        assert "Ada 40" in page and "bust: 60" in page and "Enter your score" in bo.ask().text
        bo.press("Enter", figure="1")
        assert table.rows == [(461, 400), (60, 1), (None, None)]
        ada.press("Enter", figure="40")
        assert "Ada won game 1" in bo.ask().text and table.game.number == 2
        assert "Ada won game 1." in table.reader.texts
        table.reader.tap("undo")
        assert table.rows == [(461, 400), (60, 1), (None, None)] and "won game" not in bo.ask().text


def test_unsure_ink_shows_as_such_and_holds_up_the_end_of_a_game(tmp_path):
    rules = Rules(ending="target", goal=121_00, by_turns=True)
    rivalry, game, *people = games.sheet([(120, 120)], rules=rules, names=("Ada", "Bo"))
    inked = set_ink(game, Spot(1, 0), UnsureInk((((0, 0), (9, 9)),)))
    with open_table(tmp_path, (rivalry, inked, *people)) as table:
        page = table.seat("Bo").press("Enter", figure="2").ask().text
        assert "2 ? subtotal 120" in page and table.game.number == 1


def test_a_poker_night_shows_money_and_who_pays_whom(tmp_path):
    rows = RowSpec("in", "Buy-in", Formula("times", points=-1_00)), RowSpec("out", "Cash-out")
    with open_table(tmp_path, sheet(("Ada", "Bo"), rows=rows, currency="$")) as table:
        ada, bo = table.seats("Ada", "Bo")
        ada.press("Enter", figure="20").press("Enter", figure="32.50")
        bo.press("Enter", figure="20").press("Enter", figure="7")
        assert "Ada $12.50 Bo −$13.00" in bo.ask().text and "add up to −$0.50" in bo.ask().text
        bo.press("Bo’s score for Cash-out", figure="7,5")
        table.reader.tap("finish", "confirm")
        assert "Bo pays Ada $12.50" in bo.ask().text and "+$12.50" in bo.ask("/season").text
