"""Every finished game as one CSV, and back."""

import csv
import io

import pytest

from inkscore.cli.main import main
from inkscore.exchange.exporting import games_csv_of, plays_of
from inkscore.games.errors import Refused
from inkscore.games.figures import MAX_SCORE
from inkscore.games.names import derived_id
from inkscore.games.people import Person, Side, members_of, name_of
from inkscore.games.records import LIST_SCOPE, Change
from inkscore.games.sheet.line_up import side_for
from inkscore.games.sheet.model import Game, Rivalry, Row, Rules
from inkscore.games.sheet.totals import totals
from inkscore.store.store import Store
from tests.exchange.support import AWKWARD_NAMES, NOW, bring_in, holding, rummy
from tests.exchange.test_card_exports import awkward_game
from tests.sheet.card_table import playable_examples, played_example
from tests.support.player import playing


def club():
    people = [Person(derived_id(name), name) for at, name in enumerate(AWKWARD_NAMES)]
    singles = tuple(side_for([person]) for person in people)
    teams = side_for(people[:2], "=Us"), side_for(people[2:4])
    plays = {
        "=Teams": [(teams, Rules(), [(500, 250), (100, -1050)], [0], {"note": '@home, "late"'})],
        "Ties": [(singles[4:7], Rules(), [(500, 500, 0)], [0, 1], {})] * 2,
        "Hearts": [
            (singles[7:27], Rules(lowest_wins=True), [tuple(range(20))], [0], {}),
            (singles[27:29], Rules(lowest_wins=True), [(100, 900)], [1], {"counted": False}),
        ],
        "Chess": [(singles[29:31], Rules(), [], [1], {"finished": 0}), (singles[29:31], Rules(), [], [], {})],
        "Pandemic": [((side_for(people[31:]),), Rules(), [], won, {}) for won in ([0], [])],
        "1,000": [((singles[0], Side("g", "-Guest")), Rules(), [(MAX_SCORE, None)] * 3, [0], {})],
    }
    records = [*people]
    for at, (title, games) in enumerate(plays.items()):
        records.append(Rivalry(home := derived_id("title", at), title, *games[-1][:2]))
        for number, (sides, rules, rows, won, more) in enumerate(games, 1):
            winners = tuple(sides[seat].id for seat in won)
            game = Game(
                derived_id(at, number), home, number, sides, rules, tuple(map(Row, rows)), 0, NOW + at
            )
            records.append(game._replace(winners=winners, **more))
    return holding(*records)


def results(store):
    people = store.people()
    return {
        (rivalry.name, rivalry.rules.lowest_wins, game.number): (
            (game.finished, game.rules.lowest_wins, game.counted, game.note),
            [(name_of(people, side), side.id in game.winners) for side in game.sides],
            [[person.name for person in members_of(people, side)] for side in game.sides],
            totals(game),
        )
        for rivalry in store.shelf()
        for game in store.history(rivalry.id)
    }


def everything(store):
    return [game for rivalry in store.shelf() for game in store.games_of(rivalry.id)], dict(store.people())


@pytest.fixture
def path(tmp_path):
    return tmp_path / "all.csv"


def check_round_trip(store, path):
    path.write_bytes(games_csv_of(store, store.shelf()))
    bring_in(elsewhere := holding(), path)
    assert results(elsewhere) == results(store)
    for place in store, elsewhere:
        before = everything(place)
        assert bring_in(place, path).startswith("Nothing to add")
        assert everything(place) == before


def rewrite(path, change, separator=","):
    rows = list(csv.reader(io.StringIO(path.read_text(encoding="utf-8-sig"))))
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(change(rows))


def test_teams_ties_directions_and_games_without_scores_come_back(path):
    check_round_trip(club(), path)


@pytest.mark.parametrize(("id", "example"), list(playable_examples())[::12])
def test_games_with_cards_come_back(id, example, path):
    table = played_example(id, example)
    table.finish()
    check_round_trip(table.store, path)


def test_no_cell_is_a_formula():
    store = club()
    rows = csv.DictReader(io.StringIO(games_csv_of(store, store.shelf()).decode("utf-8-sig")))
    assert not [
        text for row in rows for key, text in row.items() if key != "Total" and text[:1] in set("=+-@")
    ]


def test_a_later_export_leaves_a_corrected_sheet_whole(path):
    store = club()
    check_round_trip(store, path)
    game = store.game(derived_id(0, 1))
    store.apply(Change(game.rivalry_id, "correcting", (game._replace(rows=(*game.rows, Row((700, 0)))),)))
    check_round_trip(store, path)


def test_it_may_be_sorted_titled_and_saved_with_semicolons(path):
    store = club()
    path.write_bytes(games_csv_of(store, store.shelf()))
    rewrite(
        path,
        lambda rows: [
            ["Our games"],
            map(str.upper, rows[0]),
            *sorted(rows[1:], key=lambda row: row[3], reverse=True),
        ],
        ";",
    )
    bring_in(elsewhere := holding(), path)
    assert results(elsewhere) == results(store)


def test_a_game_typed_in_without_ids_is_added_once(path):
    store = holding(*rummy())
    path.write_bytes(games_csv_of(store, store.shelf()))
    typed = [["2025-07-01", "Rummy", 2, "", "Ada", "", 5], ["2025-07-01", "Rummy", 2, "", "Bo", "", 9, "yes"]]
    rewrite(path, lambda rows: rows + typed)
    bring_in(store, path)
    bring_in(store, path)
    assert [totals(game) for game in store.history(store.shelf()[0].id)] == [(9700, 4000), (500, 900)]
    assert len(store.named_people()) == 2


@pytest.mark.parametrize(
    ("column", "text", "cause"),
    [
        (0, "1/2/2025", "line 3, column A: “1/2/2025” is no clear date"),
        (2, "7", "line 3, column C: this differs from line 2"),
        (6, "lots", "line 3, column G: “lots” is not a score"),
        (7, "maybe", "line 3, column H: “maybe” should be yes"),
        (1, "Gin", "line 3, column M: this id has another name above"),
    ],
)
def test_a_bad_cell_is_named(column, text, cause, path):
    store = holding(*rummy())
    path.write_bytes(games_csv_of(store, store.shelf()))
    rewrite(path, lambda rows: [*rows[:2], [*rows[2][:column], text, *rows[2][column + 1 :]]])
    with pytest.raises(Refused, match=cause):
        bring_in(holding(), path)


def test_the_command_writes_one_rivalry_or_all(path, tmp_path, capsys):
    store, data = club(), ["--data", str(tmp_path / "data")]
    path.write_bytes(games_csv_of(store, store.shelf()))
    assert main(["import", str(path), *data]) == 0
    for name, count in ([], len(results(store))), (["hearts"], 2):
        assert main(["export", *name, "--all", "-o", str(path), *data]) == 0
        bring_in(elsewhere := Store(), path)
        assert len(results(elsewhere)) == count
    assert main(["export", "--all", "--format", "pdf", "-o", str(path), *data]) == 2
    assert "--all writes csv" in capsys.readouterr().err


def test_a_bgsplay_holds_a_card_once(tmp_path):
    table, game = awkward_game()
    earlier = [game._replace(id=f"again-{at}", number=at, finished=game.finished - at) for at in (2, 3)]
    table.store.apply(Change(LIST_SCOPE, "playing", tuple(earlier)))
    (path := tmp_path / "all.bgsplay").write_bytes(plays_of(table.store, table.store.shelf()))
    assert path.read_text(encoding="utf-8").count("kept + won") == 1
    bring_in(elsewhere := holding(), path)
    back = elsewhere.history(elsewhere.shelf()[0].id)
    assert [(play.rules, play.rows) for play in back] == [(game.rules, game.rows)] * 3


@pytest.mark.parametrize(
    "taps", [("files", "files:all"), ("rivalry:1", "export", "export:tally", "export:all")], ids=str
)
def test_it_is_saved_on_screen(taps, tmp_path):
    with playing(tmp_path, records=rummy()) as player:
        player.tap(*taps)
        (saved,) = (tmp_path / "files").glob("*games*.csv")
        bring_in(elsewhere := holding(), saved)
        assert results(elsewhere) == results(player.records)
