"""Who's playing: the tick list, guests, teams, and the Seats page."""

import pytest

from inkscore.games.careers import played_and_won
from inkscore.games.sheet.deal import dealer
from inkscore.games.sheet.model import Rules
from inkscore.games.sheet.totals import totals
from tests.people.histories import history, quiz, spades, together, wonders
from tests.sheet.games import RUMMY, current, in_points, names, new_sheet, scores, sheet
from tests.support.player import SMALL, playing
from tests.support.tour import tour


def ticks(player):
    return [id for id in player.controls if id.startswith(("tick:", "guest:"))]


def careers(player):
    return {person.name: (played, won) for person, played, won in played_and_won(player.records)}


def type_names(player, *typed):
    for name in typed:
        player.type(name)
        player.tap("add")
    player.tap("done")


def test_regulars_come_first_then_everyone_else_then_one_time_guests(tmp_path):
    records = together(wonders(), history("Chess", [{"Abe*": 1, "Zoë": 0}]))
    with playing(tmp_path, SMALL, records) as player:
        player.tap("rivalry:1", "players")
        regulars = [f"tick:{name}" for name in ("Ada", "Bo", "Cy", "Dee", "Eli")]
        assert ticks(player) == [*regulars, "tick:Abe", "tick:Zoë", "guest:Zed"]


def test_three_leave_and_one_joins_in_a_tap_each_and_as_one_undo_step(tmp_path):
    with playing(tmp_path, SMALL, wonders()) as player:
        player.tap("rivalry:1", "players")
        before = ticks(player)
        player.tap("tick:Bo", "tick:Cy", "tick:Dee", "tick:Eli")
        assert (names(player), ticks(player)) == (("Ada", "Eli"), before)
        player.tap("done", "undo")
        assert names(player) == ("Ada", "Bo", "Cy", "Dee")


def test_the_last_column_stays(tmp_path):
    with playing(tmp_path, SMALL, new_sheet(names=["Ada"])) as player:
        player.tap("rivalry:1", "players", "tick:Ada")
        assert (names(player), "A sheet needs a player" in player.words) == (("Ada",), True)


def test_a_typed_name_is_the_same_person_in_any_letter_case(tmp_path):
    with playing(tmp_path, SMALL, wonders()) as player:
        player.tap("new", "players", "add")
        type_names(player, "ELI", "Fay")
        assert ticks(player)[0] == "tick:Fay"
        player.tap("done", "start")
        assert (names(player), careers(player)["Eli"]) == (("Eli", "Fay"), (1, 0))


def test_nobody_is_saved_from_a_form_that_is_abandoned_or_from_a_seat_taken_away(tmp_path):
    with playing(tmp_path) as player:
        player.tap("new", "players")
        type_names(player, "Ada", "Bo")
        player.tap("back", "back", "new", "players")
        type_names(player, "Cy", "Dee")
        player.tap("players", "seats", "player:2:remove", "done", "done", "start")
        assert [person.name for person in player.records.people().values()] == ["Cy"]


def test_a_guest_wins_a_game_keeps_no_record_and_is_known_again(tmp_path):
    with playing(tmp_path, SMALL, new_sheet(names=["Ada"])) as player:
        player.tap("rivalry:1", "players", "guest")
        type_names(player, "Zed")
        player.tap("done")
        player.round(1, 5)
        player.tap("finish", "confirm", "again", "players", "guest:Zed", "done", "players", "guest")
        type_names(player, "zed")
        assert careers(player) == {"Ada": (1, 0)}
        assert player.records.tally(current(player).rivalry_id) == {current(player).sides[1].id: 1}


def test_a_thirty_first_column_is_refused_and_nothing_is_lost(tmp_path):
    with playing(tmp_path, SMALL, quiz(30)) as player:
        before = scores(current(player))
        player.tap("rivalry:1", "players", "guest")
        player.type("One too many")
        player.tap("done")
        assert "A sheet holds 30 columns at most." in player.texts
        assert scores(current(player)) == before


@pytest.mark.parametrize(
    ("preset", "columns"),
    [("Spades", ("Ada & Cy", "Bo & Dee")), ("Co-operative", ("Ada, Bo, Cy & Dee",))],
)
def test_a_team_game_deals_the_players_into_teams(tmp_path, preset, columns):
    with playing(tmp_path) as player:
        player.tap("new", "presets", "search")
        player.type(preset)
        player.tap(f"preset:{preset}", "players")
        type_names(player, "Ada", "Bo", "Cy", "Dee")
        assert " · ".join(columns) in player.texts
        player.tap("start")
        assert names(player) == columns


@pytest.mark.parametrize(
    ("route", "columns"),
    [
        ("tick:Bo add =Eli done", ("Ada & Cy", "Eli & Dee")),
        ("tick:Bo done players add =Bo done", ("Ada & Cy", "Bo & Dee")),
        ("tick:Bo tick:Cy add =Eli done add =Fay done", ("Ada & Eli", "Fay & Dee")),
    ],
)
def test_a_substitute_joins_the_team_that_is_short_and_its_scores_stay(tmp_path, route, columns):
    with playing(tmp_path, SMALL, new_sheet()) as player:
        tour(player, None, "rivalry:1 players teams teams:2 done")
        player.round(41, -70)
        tour(player, None, f"players {route}")
        assert (names(player), scores(current(player))) == (columns, [(41, -70), (None, None)])


@pytest.mark.parametrize(
    ("first", "columns"), [("teams teams:1", ("Ada & Bo",)), ("tick:Bo", ("Ada", "Bo"))], ids=["team", "solo"]
)
def test_after_a_game_alone_a_co_operative_group_plays_together_again(tmp_path, first, columns):
    with playing(tmp_path, SMALL, new_sheet(names=["Ada", "Bo"])) as player:
        tour(player, None, f"rivalry:1 players {first} done key:main winner:1 again players")
        if "&" in names(player)[0]:
            player.tap("tick:Bo")
        tour(player, None, "done key:main winner:1 again players add =Bo done")
        assert names(player) == columns


def test_a_name_typed_into_a_quiz_is_one_more_team_and_no_person(tmp_path):
    with playing(tmp_path, SMALL, quiz(3)) as player:
        tour(player, None, "rivalry:1 players add =Latecomers done done")
        assert (names(player)[-1], current(player).sides[-1].people) == ("Latecomers", ())
        assert not player.records.people()


def test_a_quiz_team_is_just_a_name(tmp_path):
    with playing(tmp_path) as player:
        player.tap("new", "presets", "group:dice")
        player.find("preset:Pub quiz")
        player.tap("players")
        type_names(player, "Owls", "Otters")
        player.tap("start")
        assert (names(player), careers(player)) == (("Owls", "Otters"), {})


def test_a_substitute_takes_the_free_place_in_a_team(tmp_path):
    with playing(tmp_path, SMALL, together(spades(), wonders())) as player:
        player.tap("rivalry:1", "players", "tick:Dee", "tick:Eli")
        assert names(player) == ("Ada & Cy", "Bo & Eli")
        player.tap("teams", "teams:none")
        assert names(player) == ("Ada", "Bo", "Cy", "Eli")
        player.tap("tick:Dee")
        assert len(names(player)) == 5


def test_a_substitute_in_mid_game_inherits_the_scores(tmp_path):
    with playing(tmp_path, SMALL, together(spades(), wonders())) as player:
        player.tap("rivalry:1", "cell:1:1", "key:7", "cell:1:2", "key:9", "players", "tick:Dee", "tick:Eli")
        assert (names(player), scores(current(player))) == (("Ada & Cy", "Bo & Eli"), [(7, 9)])
        player.tap("teams")
        assert "The game has scores" in player.words


def test_any_teams_are_made_and_split_under_seats(tmp_path):
    with playing(tmp_path, SMALL, new_sheet()) as player:
        player.tap("rivalry:1", "players", "seats", "player:1", "partner", "known:Bo")
        player.tap("player:2", "partner", "known:Bo")
        assert names(player) == ("Ada", "Cy & Bo", "Dee")
        player.tap("player:2", "rename")
        player.type("Owls")
        player.tap("done")
        assert (names(player), "Cy and Bo" in player.texts) == (("Ada", "Owls", "Dee"), True)
        player.tap("player:2", "split")
        assert names(player) == ("Ada", "Cy", "Bo", "Dee")


def test_teaming_up_never_drops_a_column_with_scores(tmp_path):
    with playing(tmp_path, SMALL, sheet(RUMMY[:1])) as player:
        player.tap("rivalry:1", "players", "seats", "player:1", "partner", "known:Bo")
        assert ("Bo has a column with scores" in player.words, len(names(player))) == (True, 4)


def test_leaving_in_mid_game_asks_and_joining_asks_for_a_start(tmp_path):
    with playing(
        tmp_path, SMALL, together(sheet(RUMMY[:2], rules=Rules(lowest_wins=True)), wonders())
    ) as player:
        player.tap("rivalry:1", "players", "tick:Bo", "cancel")
        assert len(names(player)) == 4
        player.tap("tick:Bo", "remove", "tick:Eli", "done")
        assert names(player) == ("Ada", "Cy", "Dee", "Eli")
        assert in_points(totals(current(player))) == (97, 20, 120, 120)
        player.tap("done", "undo", "undo")
        assert scores(current(player))[:2] == RUMMY[:2]


def test_renaming_keeps_the_wins_and_replacing_hands_over_only_the_column(tmp_path):
    with playing(tmp_path, SMALL, wonders()) as player:
        player.tap("rivalry:1", "key:7", "players", "seats", "player:1", "rename")
        player.type("Ann")
        player.tap("done", "player:1", "replace", "known:Eli")
        assert (names(player)[0], scores(current(player))[0][0]) == ("Eli", 7)
        assert (careers(player)["Ann"], careers(player)["Eli"]) == ((4, 2), (1, 0))


@pytest.mark.parametrize(("choice", "name"), [("rename", "eli"), ("rename", "Bo"), ("replace", "Bo")])
def test_two_columns_or_two_people_never_share_a_name(tmp_path, choice, name):
    with playing(tmp_path, SMALL, wonders()) as player:
        player.tap("rivalry:1", "players", "seats", "player:1", choice)
        player.type(name)
        player.tap("done")
        assert ("There is already" in player.words, names(player)[0]) == (True, "Ada")


def test_whoever_replaces_the_dealer_deals(tmp_path):
    records = together(sheet(RUMMY[:1], rules=Rules(dealer_mark=True)), wonders())
    with playing(tmp_path, SMALL, records) as player:
        player.tap("rivalry:1")
        player.round(1, 2, 3, 4)
        player.tap("players", "seats", "player:3", "replace", "known:Eli")
        assert names(player)[dealer(current(player)).seat] == "Eli"


def test_a_guest_becomes_a_person_and_back(tmp_path):
    with playing(tmp_path, SMALL, wonders()) as player:
        player.tap("rivalry:1", "players", "guest:Zed", "seats", "player:5", "guest")
        assert "Zed" in careers(player)
        player.tap("player:5", "guest", "done")
        assert ("Zed" in careers(player), "Zed (guest)" in player.texts) == (False, True)
