"""Games with a card come back whole from the store, a backup and a merge."""

import json
import random
from contextlib import suppress

import pytest

from inkscore.cards.library import listings, shipped_text
from inkscore.exchange.backup.reading import read_backup
from inkscore.games.commands import answers, corrections, finishing, scoring
from inkscore.games.commands import rivalry as rivalries
from inkscore.games.entry import Entry
from inkscore.games.errors import Refused
from inkscore.games.people import Side
from inkscore.games.sheet.coming_and_going import is_under_way, with_latecomer, with_leaver
from inkscore.games.sheet.endings import front_runners, leaders, ranking
from inkscore.games.sheet.model import Spot
from inkscore.games.sheet.presence import staying
from inkscore.games.sheet.questions import row_questions
from inkscore.games.sheet.totals import totals
from inkscore.store.store import Store
from inkscore.views import sheet
from tests.backup.devices import NOW
from tests.sheet.card_table import TO_TEN, Table, playable_examples, played_example


@pytest.mark.parametrize(("id", "example"), list(playable_examples()))
def test_a_cards_examples_come_out_the_same_on_a_sheet_and_through_a_backup(id, example):
    table = played_example(id, example)
    game = table.game
    if example.totals:
        assert tuple(total or 0 for total in totals(game)) == example.totals
    if example.winners:
        assert front_runners(game) == leaders(game) == example.winners
        assert {placing.seat for placing in ranking(game) if placing.place == 1} == set(example.winners)
    assert len(sheet.written_lines(game, table.store.people())) >= len(game.rows) - 1
    assert len(sheet.headings(table.store.people(), game, {})) == len(game.sides)
    if game.id:
        assert table.device.clone().records.game(game.id).rows == game.rows
        finished = table.finish()
        assert totals(finished) == totals(game)
        assert table.device.clone().records.game(game.id).rows == finished.rows


def test_a_cards_text_is_stored_once_and_comes_back(tmp_path):
    with Store.open(tmp_path) as store:
        table = Table(TO_TEN, store=store)
        for _ in range(3):
            table.round(5, 2)
            table.finish()
        games = store.games_of("table")
    with Store.open(tmp_path) as store:
        assert store.games_of("table") == games
        assert len(store._table.tables.column("SELECT key FROM settings WHERE key LIKE 'card:%'")) == 1
        assert max(store._table.tables.column("SELECT length(fields) FROM heads")) < 250
        assert store.steps.undo("table") and totals(store.game(games[-1].id)) == (1000, 400)


def test_a_merge_keeps_a_differing_answer():
    table = Table(TO_TEN)
    table.round(1, 2)
    other = table.device.clone()
    other.records.apply(answers.answer(other.records, table.game, Spot(1, 0, ask="made"), 300, NOW))
    table.type(4)
    table.device.take(other)
    games = [table.game, *table.store.copies(table.game.id)]
    assert {game.rows[1].answers[0][0].figure for game in games} == {300, 400}


def random_move(table, chance):
    game, store, roll = table.game, table.store, chance.random()
    index = len(game.rows) - 1 if chance.random() < 0.7 else chance.randrange(len(game.rows))
    seat = chance.randrange(len(game.sides))
    if roll < 0.6:
        for asked in row_questions(game, index):
            if asked.question.kind == "pick":
                seats = chance.sample(asked.among, min(len(asked.among), asked.least or 0))
                table.do(answers.pick, index, asked.spot.ask, seats)
            elif asked.is_due or chance.random() < 0.2:
                values = [key for key, _ in asked.question.choices] or [asked.least or 0, asked.most or 3000]
                table.do(answers.answer, asked.spot, chance.choice(values))
        table.do(scoring.close_round)
    elif roll < 0.68:
        table.do(scoring.enter, Spot(index, seat), Entry.read("7"))
    elif roll < 0.74:
        table.do(scoring.enter_total, seat, 900)
    elif roll < 0.8:
        table.do(chance.choice([answers.begin_closing, answers.play_on, finishing.play_further_round]))
    elif roll < 0.9 and is_under_way(game) and not game.left:
        after = (
            with_leaver(game, seat) if roll < 0.85 else with_latecomer(game, Side(f"s{roll}", f"S{roll}"), 0)
        )
        if staying(after):
            store.apply(
                rivalries.amend(store, store.rivalry("table")._replace(sides=staying(after)), "", game=after)
            )
    elif game.id:
        store.apply(corrections.resume(store, table.finish()))


@pytest.mark.long
@pytest.mark.parametrize("listing", listings(), ids=lambda listing: listing.id)
def test_whatever_is_played_can_be_shown_and_comes_back_from_a_backup(listing):
    chance = random.Random(listing.id)
    table = Table(listing.id, (2 if listing.teams else 1,) * (listing.teams or max(2, listing.columns[0])))
    for _ in range(14):
        with suppress(Refused):
            random_move(table, chance)
        sheet.lines(table.game, people=table.store.people())
        sheet.headings(table.store.people(), table.game, {})
        finishing.doubts_about(table.game)
    restored = table.device.clone().records
    for game in table.store.games_of("table"):
        assert totals(restored.game(game.id)) == totals(game)
        assert [row.answers for row in restored.game(game.id).rows] == [row.answers for row in game.rows]


def imported(rules, version=3, **game):
    players = [{"name": "Ada"}, {"name": "Bo"}]
    rivalry = {"name": "R", "players": players, "rules": rules, "games": [{"finished": False, **game}]}
    return read_backup(json.dumps({"version": version, "rivalries": [rivalry]}).encode(), NOW).records[-1]


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_backup_may_name_a_shipped_card(version):
    for id in ("life", "yahtzee", "gin-rummy"):
        assert imported({"card": id}, version, rounds=[[None, None]]).rules.card == shipped_text(id)
    assert totals(imported({"card": "life"}, version, rounds=[[-3, None], [None, None]])) == (1700, 2000)


@pytest.mark.parametrize(
    ("card", "detail", "words"),
    [
        ("no-such", {}, "no card has the id"),
        ("name = 3", {}, "name"),
        (TO_TEN, {"hand": [{"id": "made", "figure": 1}]}, "does not take"),
        (TO_TEN, {"answers": [[{"id": "made", "choice": "x"}], []]}, "does not take"),
        ("", {"answers": [[{"id": "made", "figure": 1}], []]}, "does not take"),
        (TO_TEN, {"kind": "closing"}, "closing rows"),
    ],
)
def test_a_backup_with_a_wrong_card_or_answer_is_refused(card, detail, words):
    with pytest.raises(Refused, match=words):
        imported({"card": card}, rounds=[[1, 2], [None, None]], details=[{"row": 1, **detail}])
