"""The diary: which day a game belongs to, and what its pages say."""

import pytest
from PIL import Image

from inkscore.clock import UTC_OFFSET
from inkscore.drivers.protocols import Signal
from inkscore.exchange.diary_export import day_subject, year_subject
from inkscore.exchange.exporting import made
from inkscore.games.commands.details import set_date
from inkscore.games.diary import diary_of
from inkscore.games.records import LIST_SCOPE, Change, Setting
from inkscore.games.sheet.model import Rivalry
from inkscore.store.store import Store
from inkscore.store.tables import Tables
from tests.diary.nights import ADA_WINS, BO_WINS, at, forty_games, lived_in, played
from tests.people.histories import PLAIN, quiz, together
from tests.sheet.games import new_sheet
from tests.store.test_samples import unpacked
from tests.support.golden import every_look
from tests.support.player import NOW, PANELS, SMALL, playing
from tests.support.pseudo import PSEUDO
from tests.support.tour import tour
from tests.support.walk import check_scene, walk


def store_of(records, tables=None):
    store = Store(tables)
    store.apply(Change(LIST_SCOPE, "the import", tuple(records)))
    return store


def days_in(store):
    return [(str(day.date), len(day.played)) for day in diary_of(store)]


@pytest.mark.parametrize(
    ("ends", "days"),
    [
        (["05-15 23:00", "05-16 00:10", "05-16 02:40"], [("2026-05-15", 3)]),
        (["05-16 00:10"], [("2026-05-15", 1)]),
        (["05-15 23:00", "05-16 09:00"], [("2026-05-16", 1), ("2026-05-15", 1)]),
        (["05-15 12:00", "05-16 01:00"], [("2026-05-16", 1), ("2026-05-15", 1)]),
    ],
)
def test_a_night_runs_past_midnight(ends, days):
    assert days_in(store_of(played("Hearts", *((f"2026-{end}", ADA_WINS) for end in ends)))) == days


def test_games_that_a_file_dates_at_midnight_keep_their_days():
    games = played("Hearts", ("2026-05-15", ADA_WINS), ("2026-05-16", ADA_WINS), minutes=0)
    assert days_in(store_of(games)) == [("2026-05-16", 1), ("2026-05-15", 1)]


def test_a_game_left_open_for_a_week_belongs_where_it_ended():
    games = played("Hearts", ("2026-05-15 20:00", ADA_WINS), minutes=7 * 24 * 60)
    assert days_in(store_of(games)) == [("2026-05-15", 1)]


def test_the_diary_follows_a_new_date_and_a_deletion():
    rivalry, game, *people = played("Hearts", ("2026-05-15 20:00", ADA_WINS))
    store = store_of((rivalry, game, *people))
    assert days_in(store) == [("2026-05-15", 1)]
    store.apply(set_date(store, game, at("2025-01-02 20:00"), NOW))
    assert days_in(store) == [("2025-01-02", 1)]
    store.apply(Change(LIST_SCOPE, "deleting it", remove=(rivalry,)))
    assert days_in(store) == []
    store.steps.undo(LIST_SCOPE)
    assert days_in(store) == [("2025-01-02", 1)]


def test_a_damaged_index_loses_no_day():
    tables = Tables()
    games = played("Hearts", ("2026-05-15 20:00", ADA_WINS), ("2026-05-22 20:00", BO_WINS))
    diary_of(store_of(games, tables))
    tables.rows("UPDATE records SET summary = replace(summary, '17', '16') WHERE id = ?", games[1].id)
    assert days_in(Store(tables)) == [("2026-05-22", 1), ("2026-05-15", 1)]


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_save_of_each_format_has_its_games_dated(tmp_path, number):
    with Store.open(unpacked(f"format-{number}", tmp_path)) as store:
        rivalries = [entry for entry in store.shelf() if isinstance(entry, Rivalry)]
        times = {
            game.id: (game.started, game.finished) for one in rivalries for game in store.history(one.id)
        }
        assert times
        assert {game.id: (game.started, game.finished) for game in store.dated_games()} == times


def test_days_are_the_owners_own(tmp_path):
    with playing(tmp_path, SMALL, played("Hearts", ("2025-12-31 20:00", ADA_WINS))) as player:
        player.records.apply(Setting(UTC_OFFSET, 12 * 60))
        player.tap("diary", "day:1")
        assert {"Thursday 1 January", "2026 · 1 game"} <= set(player.texts)


def test_a_game_leads_to_its_results_and_back(tmp_path):
    games = played("Hearts", ("2026-05-15 20:00", ADA_WINS), ("2026-05-15 21:00", BO_WINS))
    with playing(tmp_path, SMALL, games) as player:
        player.tap("diary", "day:1")
        assert "Ada and Bo won 1 each" in player.texts
        player.tap("game:2")
        assert (player.screen, player.app.state.screen.game_id) == ("results", games[2].id)
        player.tap("back")
        assert player.screen == "diary-day"


def test_a_game_left_out_is_shown_but_wins_nothing(tmp_path):
    rivalry, first, *rest = played("Hearts", ("2026-05-15 20:00", ADA_WINS), ("2026-05-15 21:00", BO_WINS))
    with playing(tmp_path, SMALL, (rivalry, first._replace(counted=False), *rest)) as player:
        player.tap("diary", "day:1")
        assert {"Bo won 1 game", "Not counted", "50"} <= set(player.texts)


def test_someone_who_left_early_is_said_to_have(tmp_path):
    scores = {"Ada*": (5, 20), "Bo": (8, 3), "Cy": (30, None)}
    rivalry, game, *people = played("Rummy", ("2026-05-15 20:00", scores))
    rows = game.rows[0], game.rows[1]._replace(absent=(False, False, True))
    game = game._replace(rows=rows, left=(game.sides[2].id,))
    with playing(tmp_path, SMALL, (rivalry, game, *people)) as player:
        player.tap("diary", "day:1")
        assert {"Ada", "Bo", "Cy (left early)"} <= set(player.texts)


def test_games_with_no_date_come_last_and_are_in_no_year(tmp_path):
    with playing(tmp_path, SMALL, played("Hearts", ("", ADA_WINS), ("2026-05-15 21:00", BO_WINS))) as player:
        player.tap("diary", "day:2")
        assert {"No date", "Ada won"} <= set(player.texts)
        player.tap("back", "year")
        assert {"1 day of play · 1 game", "Bo won"} <= set(player.texts)
        player.tap("month:5")
        assert [id for id in player.controls if id.startswith("day:")] == ["day:1"]


def test_forty_games_are_one_page_and_each_can_be_reached(tmp_path):
    with playing(tmp_path, SMALL, forty_games()) as player:
        player.tap("diary", "day:1")
        assert {"2026 · 40 games", "Ada won 25 games", "20 games", "Azul"} <= set(player.texts)
        assert "page:down" not in player.controls
        player.tap("game:1")
        player.find("game:20")
        assert player.records.game(player.app.state.screen.game_id).number == 20


def test_a_long_ranking_says_how_many_it_leaves_out(tmp_path):
    with playing(tmp_path, SMALL, quiz(30)) as player:
        player.tap("diary", "day:1")
        shown = sum(text.startswith("The ") and not text.endswith("won") for text in player.texts)
        assert shown > 10
        assert f"{30 - shown} more" in player.texts


def test_a_chouette_is_listed_with_its_money_and_leads_to_its_evening(tmp_path):
    with playing(tmp_path, SMALL, lived_in()) as player:
        player.tap("diary", "day:1")
        assert {"Ada came out ahead", "+$32.00", "2026 · 1 chouette"} <= set(player.texts)
        player.tap("game:1")
        assert player.screen == "chouette"


@pytest.mark.parametrize(("route", "title"), [("day:1", "Friday 15 May"), ("year", "2026")])
def test_a_page_stays_up_asleep_and_can_be_shared(tmp_path, route, title):
    with playing(tmp_path, SMALL, forty_games()) as player:
        player.tap("diary", route, "share")
        assert "Ada" in player.app.state.screen.content
        player.tap("back", "picture")
        (picture,) = tmp_path.rglob("Diary 2026*.png")
        assert Image.open(picture).size == (1404, 1872)
        player.script.send(Signal.SLEEP)
        assert {title, "Ada won 25 games", "Asleep"} <= set(player.texts)
        assert not player.controls


def test_what_is_shared_says_who_won_what():
    store = store_of(played("=Hearts", ("2026-05-15 20:00", ADA_WINS)))
    day = day_subject(store, diary_of(store)[0].number)
    assert day.texts[0]() == "Friday 15 May\n2026 · 1 game\n\n=Hearts: Ada won\nAda\xa050 · Bo\xa041\n"
    assert made(year_subject(store, 2026), "csv").decode().splitlines()[1] == "2026-05-15,'=Hearts,Ada"
    assert made(day, "pdf").startswith(b"%PDF")


@pytest.mark.parametrize("panel", [*PANELS.values(), ((560, 737), 167)], ids=[*PANELS, "smallest"])
def test_a_walk_through_the_diary_in_longer_words(tmp_path, panel):
    records = together(forty_games(), quiz(30), played("Old", ("", ADA_WINS), ("2019-03-01 20:00", BO_WINS)))
    with playing(tmp_path, panel, records, language=PSEUDO) as player:
        player.typed.update(["the import"])
        for id in ("diary", "year", "back", "day:1", "earlier", "game:1"):
            player.tap(id)
            check_scene(player)
        walk(player, panel[0][0], 25, ("doctor", "files", "table", "export", "share", "picture", "flash"))


@every_look
def test_the_look_of_the_diary(tmp_path, golden, panel, theme):
    with playing(tmp_path / "new", panel, new_sheet(PLAIN), theme) as player:
        tour(player, golden, "diary @diary-empty")
    with playing(tmp_path / "busy", panel, forty_games(), theme) as player:
        tour(player, golden, "diary day:1 @diary-busy-day")
    with playing(tmp_path / "demo", panel, lived_in(), theme) as player:
        tour(player, golden, "diary @diary year @diary-year back day:2 @diary-day")
        player.script.send(Signal.SLEEP)
        golden(player, "diary-asleep")
