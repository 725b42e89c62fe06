"""The evening on the reader, by touch."""

import json
from itertools import takewhile
from random import Random

import pytest

from inkscore.drivers.protocols import Phase, Signal, Touch
from inkscore.exchange.chouette_log import check_evening, read_log
from inkscore.exchange.documents.chouette_statement import figures
from inkscore.games.chouette.evening import Evening
from inkscore.games.chouette.legal import legal_moves
from inkscore.games.chouette.moves import line_of, read_line
from inkscore.games.chouette.opening import accept, new_evening
from inkscore.games.chouette.replay import position_of, record
from inkscore.games.chouette.requests import with_request
from inkscore.games.chouette.settings import Settings
from inkscore.games.clubs import statement_alone
from inkscore.games.open_table import OpenTable
from inkscore.games.records import Change
from inkscore.ink.geometry import Box
from inkscore.screens.chouette import adding_up
from inkscore.ui.routes import ToEvening
from inkscore.wording.language import ENGLISH
from tests.chouette.by_touch import at_table, enter, evening_on, key_in, set_up
from tests.chouette.logs import EXAMPLES, NAMES, cents, crowded, evening_of
from tests.support.player import LARGE, NOW, PANELS, SMALL, playing
from tests.support.pseudo import PSEUDO
from tests.support.walk import check_scene, walk

CUBE_VERBS = {
    "tie",
    "double-all",
    "double",
    "redouble",
    "take",
    "pass",
    "beaver",
    "raccoon",
    "stand",
    "fold",
    "accept",
    "decline",
}
BO_ON_4 = "double Bo; beaver Bo; take Bo"
STEPS = 45


def from_phone(player, change):
    evening = change(evening_on(player))
    player.app.post(lambda state: state.then(Change(evening.id, "a phone’s action", (evening,))))
    player.wait(1)


@pytest.mark.parametrize("panel", ["600x800", "800x600"])
@pytest.mark.parametrize("name", ["club-night", "house-rules"])
def test_the_examples_entered_by_touch_give_their_figures(tmp_path, name, panel):
    lines = read_log((EXAMPLES / f"{name}.chouette").read_text(), name, 0).lines
    opening = list(takewhile(lambda move: move.verb in ("set", "join"), map(read_line, lines)))
    with playing(tmp_path, PANELS[panel]) as player:
        set_up(player, opening)
        for line in lines[len(opening) :]:
            enter(player, line)
    with playing(tmp_path) as player:
        result = figures(statement_alone(player.records.shelf()[0]))
    result["fewest_payments"] = len(result.pop("payments"))
    assert result == json.loads((EXAMPLES / f"{name}.json").read_text())


def test_twelve_players_answer_with_one_tap_each_on_the_smallest_page(tmp_path):
    with at_table(tmp_path, evening_of(players=12)) as player:
        player.tap("do:double-all", *[f"do:take {name}" for name in NAMES[1:]], "do:win box gammon")
        assert cents(position_of(evening_on(player)))["Ada"] == 11 * 400


@pytest.mark.parametrize("panel", [LARGE, ((1872, 1404), 226)])
def test_every_legal_cube_action_is_in_view_and_a_second_tap_on_it_records_nothing_else(tmp_path, panel):
    dice, tapped = Random(4), set()
    with at_table(tmp_path, evening_of(players=6, last_man="on", automatics="first"), panel) as player:
        four_pass = "double-all; pass Bo; pass Cy; pass Dee; pass Eli"
        order = "order Ada Bo Cy Dee Eli Fay"
        rounds = (
            f"tie; {four_pass}; take Fay; stand Fay; offer Fay box 1; accept Fay",
            f"{order}; {four_pass}; beaver Fay; stand Fay; raccoon Fay; pass Fay",
            f"{order}; {four_pass}; take Fay; fold Fay",
        )
        script = [line for moves in rounds for line in moves.split("; ")]
        for _ in range(90):
            legal = legal_moves(position_of(evening_on(player)))
            offered = {
                id[3:] for id, control in player.controls.items() if id.startswith("do:") and control.action
            }
            moves = [move for move in legal if move.verb in CUBE_VERBS]
            assert {line_of(move) for move in moves} <= offered <= {line_of(move) for move in legal}
            if script and script[0].startswith(("offer", "order")):
                from_phone(player, lambda evening: record(evening, read_line(script.pop(0))))
                continue
            offers = [move for move in legal if move.verb == "offer"]
            if offers and not script and dice.random() < 0.3:
                enter(player, line_of(offers[0]._replace(amount=-2)))
                continue
            verb = dice.choice(sorted({move.verb for move in moves}))
            line = (
                script.pop(0)
                if script
                else line_of(dice.choice([move for move in moves if move.verb == verb]))
            )
            place = player.controls[f"do:{line}"].box.centre
            player.tap(f"do:{line}")
            tapped.add(line.split()[0])
            there = player.app.shown.control_at(*place)
            assert not (there and there.action and there.id.startswith("do:")) or there.id == "do:tie", line
    assert tapped >= CUBE_VERBS


@pytest.mark.parametrize("control", ["do:win box single", "do:tie"])
def test_a_double_tap_on_a_button_that_stays_counts_once(tmp_path, control):
    with at_table(tmp_path, evening_of(automatics="all")) as player:
        x, y = player.controls[control].box.centre
        player.tap(control)
        player.script.send(Touch(Phase.DOWN, 0, x, y), Touch(Phase.UP, 0, x, y), after=0.2)
        assert evening_on(player).lines.count(control[3:]) == 1
        player.tap(control)
        assert evening_on(player).lines.count(control[3:]) == 2


def test_an_answer_refreshes_only_its_row_and_the_line_that_says_who_is_awaited(tmp_path):
    with at_table(tmp_path, evening_of(players=6), LARGE) as player:
        player.tap("do:double-all", "do:take Bo")
        row = player.controls["game:Dee"].box._replace(x=0, w=1404)
        prompt = next(text.box for text in player.app.shown.texts() if text.text.startswith("Scoring waits"))
        updates = [Box(*update["box"]) for update in player.tap("do:take Dee")]
        assert all(row.union(box) == row or box.overlaps(prompt) for box in updates)
        assert sum(box.w * box.h for box in updates) < 1404 * 1872 // 15
        assert "Scoring waits for Cy, Eli and Fay to answer." in player.texts


def test_a_control_that_is_off_says_why(tmp_path):
    with at_table(tmp_path, evening_of("double Bo")) as player:
        player.script.tap("do:double-all")
        assert "Ada must answer Bo’s double first." in player.words
        player.script.tap("partner")
        assert "only when 6 or more are playing" in player.words
        player.tap("players")
        player.script.tap("do:leave Bo")
        assert "Bo is still playing" in player.words


def test_undo_and_redo_cross_the_end_of_a_round_and_a_restart(tmp_path):
    with at_table(tmp_path, evening_of()) as player:
        player.tap("do:win team single")
    with playing(tmp_path) as player:
        player.tap("rivalry:1", "undo")
        assert "Undid “The team wins a single game”" in player.words and "Round 1" in player.words
        player.tap("redo")
        assert position_of(evening_on(player)).order[0] == "Bo"


def test_an_offer_is_put_in_words_and_held_to_its_limit(tmp_path):
    with at_table(tmp_path, evening_of(BO_ON_4, stakes=[5, 2, 1])) as player:
        player.tap("settle:Bo", "proposer:box", "payer:player", "key:1", "key:3")
        assert "Bo pays Ada 13 ($26.00)" in player.texts
        player.tap("done")
        assert player.screen == "offer" and "12 points at most" in player.words
        player.tap("key:delete", "done")
        assert evening_on(player).lines[-1] == "offer Bo box -1"
        assert "Offer: Bo pays Ada 1. Bo to answer" in player.texts


def test_one_game_is_scored_or_entered_alone(tmp_path):
    with at_table(tmp_path, evening_of(jacoby="off")) as player:
        enter(player, "win team gammon Cy")
        assert cents(enter(player, "enter Bo -7")) == {"Ada": 500, "Cy": 200, "Bo": -700}


def test_a_dialog_records_nothing_once_a_phone_has_moved_its_game_on(tmp_path):
    with at_table(tmp_path, evening_of()) as player:
        player.tap("game:Cy")
        from_phone(player, lambda evening: record(evening, read_line("@Ada win team single")))
        player.tap("do:win box single Cy")
        assert "has moved on" in player.words and evening_on(player).lines[-1] == "@Ada win team single"
        player.tap("cancel", "history", "round:1")
        assert "The team wins a single game · from Ada’s phone" in player.words


def test_the_opening_shows_what_phones_do_and_the_order_can_be_set_by_hand(tmp_path):
    with at_table(
        tmp_path, new_evening("Club", Settings(), [(name, 100) for name in NAMES[:3]], 0)
    ) as player:
        from_phone(player, lambda evening: accept(evening, "Bo"))
        assert "Accepted" in player.texts and "accept:Bo" not in player.controls
        player.tap("change", "stake:Cy")
        key_in(player, "2.5")
        player.tap("start")
        assert "accept:Bo" in player.controls and "$2.50 a point" in player.texts
        player.tap("accept-all", "reorder", "pick:Cy", "done", "accept-all")
        assert (player.screen, position_of(evening_on(player)).order) == ("chouette", ("Cy", "Ada", "Bo"))


def test_a_round_shows_the_tables_code_and_a_claim_that_waits(tmp_path):
    with at_table(tmp_path, evening_of(players=12)) as player:
        evening = evening_on(player)
        claim = with_request((), position_of(evening), read_line("@Cy win team single Cy"), "claim")
        table = OpenTable(evening.id, "127.0.0.1", 1, "token", "KMRT", NOW, requests=claim)
        player.app.post(lambda state: state.then(table.as_setting()))
        player.wait(1)
        check_scene(player)
        assert "Round 1 · code KMRT" in player.words
        player.tap("request", "request:yes")
        assert evening_on(player).lines[-1] == "@Cy win team single Cy"


def test_a_stake_of_zero_is_refused(tmp_path):
    with at_table(tmp_path, evening_of()) as player:
        player.tap("players", "stake:Bo")
        key_in(player, "0.00")
        assert player.screen == "number" and "more than zero" in player.words


def test_changes_between_rounds(tmp_path):
    with at_table(tmp_path, evening_of(players=3)) as player:
        player.tap("players", "do:leave Bo", "do:leave Cy", "back")
        assert "A round needs two players." in player.words
        player.tap("players", "do:join Cy", "do:join Bo", "stake:Cy")
        key_in(player, 3)
        player.tap("reorder", "pick:Bo", "pick:Cy", "done")
        assert evening_on(player).lines[6:] == ("join Bo", "stake Cy 3.00", "order Bo Cy Ada")


def test_the_next_evening_starts_from_the_last_and_the_club_carries_its_balances(tmp_path):
    with playing(
        tmp_path, records=[evening_of("enter Bo 5", currency="€", jacoby="off")._replace(started=0)]
    ) as player:
        player.tap("new-chouette", "start", "accept-all", "reorder", "done", "accept-all")
        assert position_of(evening_on(player)).settings == Settings(currency="€", jacoby="off")
        enter(player, "enter Bo -2")
        player.tap("scores", "club")
        assert {"2 evenings", "+€3.00", "−€3.00"} <= set(player.texts)
        player.tap("settle-up", "paid:Ada:Bo", "done")
        assert "Nobody owes anything." in player.texts


def test_a_sleeping_reader_shows_the_money(tmp_path):
    with at_table(tmp_path, evening_of("enter Bo 5")) as player:
        player.script.send(Signal.SLEEP)
        assert {"Bo", "+$5.00", "−$5.00"} <= set(player.texts)


def test_an_offer_is_not_said_to_hold_up_the_result(tmp_path):
    with at_table(tmp_path, evening_of(f"{BO_ON_4}; offer Bo box 3; double Cy")) as player:
        assert "Scoring waits for Ada to answer." in player.texts
        player.tap("do:take Cy")
        assert "Bo to accept or decline an offer." in player.texts


def test_a_tie_says_whether_it_doubles_and_shows_that_it_was_counted(tmp_path):
    with at_table(tmp_path, evening_of(automatics="first")) as player:
        assert "Tie ×2" in player.texts
        player.tap("do:tie", "do:tie")
        assert "Tie" in player.texts and "2 ties: cubes on 2." in player.words


def test_a_partner_is_told_their_own_half_of_a_point(tmp_path):
    with at_table(tmp_path, evening_of(stakes=[3, 1, 0.25, 5], partner="4")) as player:
        player.tap("partner", "ask:Bo")
        assert "Bo’s half is $0.125 to $1.50 a point." in player.words


@pytest.mark.parametrize("taps", ["key:1 key:point key:5", "key:point key:5", "key:1 key:point"])
def test_a_point_in_a_games_points_spoils_the_figure_and_never_closes_up(tmp_path, taps):
    with at_table(tmp_path, evening_of()) as player:
        player.tap("game:Bo", "enter")
        for id in (*taps.split(), "done"):
            player.script.tap(id)
        assert player.screen == "enter" and "whole number" in player.words
        assert len(evening_on(player).lines) == 4


@pytest.mark.parametrize("typed", ["1o5", "1.505", "-2", "1 5", "2.5.0"])
def test_a_typed_payment_that_is_no_amount_is_refused_whole(tmp_path, typed):
    with at_table(tmp_path, evening_of("enter Bo 5")) as player:
        player.tap("settle-up", "paid:Ada:Bo")
        player.type(typed)
        player.tap("done")
        assert player.screen == "number" and evening_on(player).lines[-1] == "enter Bo 5"


def test_an_adjustment_takes_whole_or_half_points(tmp_path):
    with at_table(tmp_path, evening_of()) as player:
        player.tap("history", "adjust", "from:Bo", "to:Cy")
        key_in(player, "1.25")
        assert "whole or half points" in player.words
        player.tap("cancel", "back")
        assert cents(enter(player, "adjust Bo Cy 0.5")) == {"Cy": 50, "Bo": -50}


def test_the_grid_opens_at_the_latest_round_and_reaches_every_figure(tmp_path):
    with at_table(tmp_path, evening_of("win box single;" * 30, players=12)) as player:
        player.tap("history", "money")
        assert "round:30" in player.controls and "+330" in player.texts
        seen = set(player.texts)
        for _ in range(3):
            player.tap("others")
            seen |= set(player.texts)
        assert seen >= set(NAMES)
        player.tap("back")
        assert cents(enter(player, "correct 1 Lou 3"))["Lou"] == -2600


def test_the_box_may_turn_one_cube_where_the_club_allows_it(tmp_path):
    with at_table(tmp_path, evening_of(box_doubles="any")) as player:
        assert {"do:double Cy", "do:redouble Cy", "do:double-all"} <= set(player.controls)
        player.tap("do:redouble Cy", "do:pass Cy")
        assert cents(position_of(evening_on(player))) == {"Ada": 100, "Cy": -100}


def test_the_season_table_exports_like_a_statement(tmp_path):
    with at_table(tmp_path, evening_of("enter Bo 5")) as player:
        player.tap("scores", "club", "export", "export:text")
        (written,) = tmp_path.rglob("*.txt")
        assert "Bo +$5.00 (+5 points), 1 evening" in written.read_text()


def test_a_newcomer_is_offered_the_commonest_stake(tmp_path):
    with at_table(tmp_path, evening_of(stakes=[1, 2, 2, 5])) as player:
        player.tap("players", "add-player")
        player.type("Zed")
        player.tap("done", "done")
        assert evening_on(player).lines[-1] == "join Zed 2.00"


def test_a_player_and_the_club_are_renamed_by_typing_over_their_names(tmp_path):
    with at_table(tmp_path, evening_of("enter Bo 5")) as player:
        player.tap("players", "rename-player", "rename:Cy")
        player.type("Cyril")
        player.tap("done", "back", "do:double Cyril", "rename")
        player.type("Friday")
        player.tap("done")
        assert {"Cyril", "Friday"} <= set(player.texts) and "Cy" not in player.texts
        player.tap("undo", "undo", "undo")
        assert {"Cy", "Tuesday club"} <= set(player.texts)


def test_opening_balances_must_add_up_before_the_evening_starts(tmp_path):
    with at_table(tmp_path, evening_of()) as player:
        player.tap("next-evening", "brought-forward")
        assert "carries its own balances" in player.words
        player.script.reply_to("key escape")
        player.tap("name")
        player.type("Friday")
        player.tap("done", "brought-forward", "forward:Bo")
        key_in(player, 3)
        player.tap("back", "start")
        assert player.screen == "chouette-setup" and "$3.00 too much is owed" in player.words


def test_the_other_copy_of_an_evening_can_be_swapped_in(tmp_path):
    evening = evening_of("enter Bo 5")
    copy = evening_of("enter Bo 7")._replace(copy_of=evening.id)
    with at_table(tmp_path, evening, others=[copy]) as player:
        player.tap("other-copy")
        assert "Bo +$5.00" in player.words and "Bo +$7.00" in player.words
        player.tap("swap", "other-copy", "discard")
        assert evening_on(player).lines[-1] == "enter Bo 7" and not player.records.copies(evening.id)


def only_legal_moves_are_offered(player):
    if player.screen == "chouette":
        legal = {f"do:{line_of(move)}" for move in legal_moves(position_of(evening_on(player)))}
        assert {
            id for id, control in player.controls.items() if id.startswith("do:") and control.action
        } <= legal


@pytest.mark.parametrize("panel", PANELS)
def test_a_random_walk(tmp_path, panel):
    seed = [*PANELS].index(panel)
    fresh = new_evening("Club", Settings(partner="4"), [(name, 100) for name in NAMES[: 4 + seed]], 0)
    evenings = [fresh, crowded(), evening_of(BO_ON_4, players=6)]
    language = PSEUDO if PANELS[panel] == SMALL else ENGLISH
    with playing(tmp_path, PANELS[panel], evenings, language=language) as player:
        seen = set()
        player.typed.update(name for evening in evenings for name in position_of(evening).accounts)
        player.typed.update(["the import", "Wolfgang Amadeus"])
        for evening in player.records.shelf():
            player.app.post(lambda state, id=evening.id: state.home().then(ToEvening(id)))
            player.wait(1)
            check_scene(player)
            seen |= walk(
                player,
                seed,
                STEPS,
                ("delete", "new", "doctor", "files", "table", "theme"),
                only_legal_moves_are_offered,
            )
        for listed in player.records.shelf():
            if isinstance(listed, Evening):
                check_evening(listed)
    assert len(seen) >= 8


def test_a_restored_club_is_added_up_once_and_says_how_far_it_has_got(tmp_path, monkeypatch):
    monkeypatch.setattr(adding_up, "_MANY_LINES", 10)
    monkeypatch.setattr("inkscore.games.notes.LATEST", 1)  # The first page's evenings are noted anyway.
    seen, noted = [], adding_up._noted

    def watching(evenings, state):
        seen.append((str(state.notice), len(evenings)))
        return noted(evenings, state)

    monkeypatch.setattr(adding_up, "_noted", watching)
    earlier = [evening_of("enter Cy -1")._replace(started=day) for day in range(5)]
    with at_table(tmp_path, evening_of(), others=earlier) as player:
        assert player.screen == "chouette" and not player.app.state.notice
    with playing(tmp_path) as player:
        player.tap("rivalry:1")
        monkeypatch.delattr("inkscore.games.notes._replayed_closing")
        player.tap("scores", "settle-up")
        assert "$5.00" in player.texts
    steps = [(f"Adding up the club: {done} of 5 evenings…", size) for done, size in ((0, 2), (2, 2), (4, 1))]
    assert seen == steps
