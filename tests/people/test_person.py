"""A person's page, and renaming and merging people."""

from inkscore.games.careers import against_each, played_and_won
from inkscore.games.people import Person, side_of
from inkscore.games.records import PEOPLE_SCOPE, Change
from inkscore.games.sheet.model import Rules
from tests.people.histories import history, spades, together, wonders
from tests.sheet.games import current, line_of, person, tally
from tests.support.player import SMALL, playing
from tests.support.tour import tour


def careers(player):
    return {person.name: (played, won) for person, played, won in played_and_won(player.records)}


def test_a_record_over_every_rivalry_with_team_wins_for_each_member(tmp_path):
    with playing(tmp_path, SMALL, together(wonders(), spades())) as player:
        assert careers(player) == {"Ada": (7, 4), "Bo": (6, 2), "Cy": (6, 3), "Dee": (5, 1), "Eli": (1, 0)}
        player.tap("people", "person:3")
        assert {"Cy", "Played 6 · won 3", "Spades", "2 won", "Wonders", "1 won"} <= set(player.texts)


def test_partners_are_not_opponents_and_a_shared_win_beats_nobody(tmp_path):
    shared = history("Tie", [{"Ada*": 5, "Bo*": 5, "Dee": 1}])
    with playing(tmp_path, SMALL, together(spades(), shared)) as player:
        found = {record.opponent.name: record[1:] for record in against_each(player.records, person("Ada"))}
        assert found == {"Bo": (4, 2, 1), "Dee": (4, 3, 1)}


def test_best_scores_follow_each_games_direction_and_skip_what_is_left_out(tmp_path):
    played = [{"Ada": 31, "Bo*": 20}, {"Ada*": 12, "Bo": 40}, {"Ada*": 3, "Bo": 9}]
    golf = list(history("Golf", played, rules=Rules(lowest_wins=True)))
    golf[3] = golf[3]._replace(counted=False)
    with playing(tmp_path, SMALL, together(golf, wonders())) as player:
        player.tap("people", "person:1")
        assert {"12", "Game 2 · 7 Sep 2026", "61", "Game 3 · 7 Sep 2026"} <= set(player.texts)


def test_a_rename_reaches_every_game_and_is_undone(tmp_path):
    with playing(tmp_path, SMALL, together(wonders(), spades())) as player:
        tour(player, None, "rivalry:2 standings back back people person:1 rename =bo done")
        assert "There is already someone called bo." in player.words
        tour(player, None, "backspace backspace =Ann done back back rivalry:2 standings")
        assert "Ann & Cy won" in player.texts
        tour(player, None, "back back people undo")
        assert "Ada" in careers(player)


def test_two_names_of_one_person_are_merged_and_parted_again(tmp_path):
    records = history("Chess", [{"Robert*": 1, "Ada": 0}, {"Bob*": 1, "Ada": 0}])
    with playing(tmp_path, SMALL, records) as player:
        player.tap("people", "person:2", "merge", "known:Robert", "confirm")
        assert (careers(player), tally(player)) == ({"Ada": (2, 0), "Bob": (2, 2)}, {"Bob": 2})
    with playing(tmp_path) as player:
        player.tap("rivalry:1", "standings")
        assert (player.texts.count("Bob won"), line_of(player, "Bob")) == (2, ["Ada"])
        player.tap("back", "back", "people", "undo")
        assert careers(player) == {"Ada": (2, 0), "Bob": (1, 1), "Robert": (1, 1)}


def test_a_game_that_names_two_ids_of_one_person_counts_once(tmp_path):
    records = history("Chess", [{"Robert*": 1, "Bob*": 1, "Ada": 0}, {"Bob": 0, "Ada*": 1}])
    with playing(tmp_path, SMALL, records) as player:
        assert careers(player)["Bob"] == (2, 1)
        bob, robert = person("Bob"), person("Robert")
        player.records.apply(Change(PEOPLE_SCOPE, "merging", (bob._replace(aliases=robert.ids),), (robert,)))
        assert careers(player) == {"Ada": (2, 1), "Bob": (2, 1)}


def test_people_who_sat_at_one_table_are_not_merged(tmp_path):
    with playing(tmp_path, SMALL, wonders()) as player:
        player.tap("people", "person:1", "merge", "known:Eli")
        assert "both have a seat in a game of Wonders" in player.words
        assert len(careers(player)) == 5


def test_one_of_many_people_is_found_by_name(tmp_path):
    crowds = [history(f"Game {n}", [{f"Player {n}*": 1, f"Rival {n}": 0}]) for n in range(20)]
    with playing(tmp_path, SMALL, together(*crowds)) as player:
        player.tap("people", "search")
        player.type("rival 1")
        player.tap("known:Rival 17")
        assert (player.screen, "Game 17" in player.texts) == ("person", True)


def test_namesakes_are_told_apart_ticked_and_merged(tmp_path):
    rivalry, game, ada, bo = history("Chess", [{"Ada*": 1, "Bo": 0}])
    other = Person("zz from a file", "Ada")
    sides = side_of(other), side_of(bo)
    imported = rivalry._replace(id="go", name="Go", sides=sides)
    won = game._replace(id="go 1", rivalry_id="go", sides=sides, winners=(other.id,))
    with playing(tmp_path, SMALL, (rivalry, game, imported, won, ada, bo, other)) as player:
        player.tap("rivalry:1", "players", "tick:Ada (2)")
        assert "There is already a player called Ada." in player.texts
        player.tap("tick:Ada", "add", "known:Ada (2)", "done")
        assert current(player).sides == sides[::-1]
        player.tap("done", "back", "people")
        assert {"Ada", "Ada (2)"} <= set(player.texts)
        player.tap("person:1", "merge", "known:Ada (2)", "confirm")
        assert careers(player) == {"Ada": (2, 2), "Bo": (2, 0)}
