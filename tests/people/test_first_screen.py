from inkscore.cli.demo_games import sample_records
from inkscore.games.chouette.evening import Evening
from inkscore.views.search import findables, matches
from tests.people.histories import DAY, history, together, wonders
from tests.sheet.games import new_sheet, person, sheet
from tests.support.player import NOW, SMALL, playing
from tests.support.rule_sets import RULE_SETS
from tests.support.tour import tour

_FIRST = "Ancient", "Brass", "Castle", "Dragon", "Élan", "Forest", "Grand", "Harbour", "Iron", "Jade"
_SECOND = "Age", "Bazaar", "Crew", "Duel", "Empire", "Fair", "Gardens", "Heist", "Isles", "Jesters"
_THIRD = "", "Junior"


def spaced(player):
    return [text.replace("\xa0", " ") for text in player.texts]


def three_hundred():
    """Two hundred rivalries, and a hundred weekly evenings of one club."""
    names = [f"{one} {two} {three}".strip() for one in _FIRST for two in _SECOND for three in _THIRD]
    (evening,) = (
        record._replace(members=()) for record in sample_records(NOW) if isinstance(record, Evening)
    )
    evenings = [evening._replace(id=f"week {n}", started=NOW - 7 * n * DAY) for n in range(100)]
    return together(*(new_sheet(name=name) for name in names), evenings)


def test_a_game_in_progress_shows_its_totals_with_the_leader_first(tmp_path):
    hearts = sheet([(20, 55)], rules=RULE_SETS["Hearts"], names=["Bo", "Ada"])
    darts = sheet([(60, 100)], rules=RULE_SETS["Darts 501"], names=["Bo", "Ada"], name="Darts")
    with playing(tmp_path, SMALL, together(hearts, darts)) as player:
        assert {"Now: Bo 20 · Ada 55", "Now: Ada 401 · Bo 441", "21 Sep 2026"} <= set(spaced(player))


def test_between_games_it_shows_the_tally_and_the_last_date_and_never_a_row_of_zeros(tmp_path):
    left = history("Chess", [{"Eli*": 1, "Ada": 0}], seated=["Ada", "Bo"], days_apart=365)
    with playing(tmp_path, SMALL, together(wonders(), left, new_sheet(names=["Fay", "Gus"]))) as player:
        assert {"Won: Ada 2 · Bo 1 · Cy 1 · Dee 0", "14 Sep 2026"} <= set(spaced(player))
        assert {"Won: Eli 1 · Ada 0 · Bo 0", "21 Sep 2025", "Fay · Gus"} <= set(spaced(player))


def test_a_chouette_shows_what_each_has_won_under_their_present_names(tmp_path, monkeypatch):
    lines = "join Ada 2.00", "join Bo 2.00", "join Cy 2.00"
    people = [person(name) for name in ("Ada", "Bo", "Cy")]
    members = tuple((person.name, person.id) for person in people)
    evening = Evening("tonight", "Club", NOW, lines, club_id="club", members=members)
    people[0] = people[0]._replace(name="Adele")
    with playing(tmp_path, SMALL, (evening, *people)) as player:
        assert "Adele · Bo · Cy" in player.texts
        player.tap("rivalry:1", "do:win team single", "back")
        assert "Bo +$2.00 · Cy +$2.00 · Adele −$4.00" in spaced(player)
    monkeypatch.delattr("inkscore.games.notes._replayed_closing")  # The next start needs no replay.
    with playing(tmp_path) as player:
        assert "Bo +$2.00 · Cy +$2.00 · Adele −$4.00" in spaced(player)


def test_an_imported_game_may_have_no_date(tmp_path):
    rivalry, game, *people = history("Chess", [{"Eli*": 1, "Ada": 0}])
    with playing(tmp_path, SMALL, (rivalry, game._replace(started=0, finished=0), *people)) as player:
        assert "No date" in player.texts


def test_a_long_list_has_page_numbers_and_search(tmp_path):
    with playing(tmp_path, SMALL, three_hundred()) as player:
        player.tap("page:down")
        assert "Page 2 of 60" in player.texts
        player.tap("search", "char:e", "char:l", "space", "char:h", "found:1")
        assert (player.screen, "Élan Heist" in player.texts) == ("sheet", True)
        tour(player, None, "back search =zz done")
        assert "Nothing on the list matches that." in player.texts
        tour(player, None, "backspace backspace =tues done page:down found:1")
        assert player.screen == "chouette-closed"


def test_any_of_three_hundred_entries_is_about_five_taps_away(tmp_path):
    """One tap opens the search and one the entry. Between them come the first letters of its words."""
    with playing(tmp_path, SMALL, three_hundred()) as player:
        entries = findables(player.records)
        player.tap("search", "char:a")
        in_view = sum(id.startswith("found:") for id in player.controls)
    taps = []
    for entry in entries:
        first, second, *_ = (entry.note if entry.record_id.startswith("week") else entry.name).split()
        queries = first[:1], first[:2], f"{first[0]} {second[0]}", f"{first[:2]} {second[0]}"
        taps.append(2 + next(len(query) for query in queries if entry in matches(entries, query)[:in_view]))
    assert max(taps) <= 6
    assert sum(taps) <= 5 * len(taps)


def test_deleting_asks_and_is_undone(tmp_path):
    with playing(tmp_path, SMALL, wonders()) as player:
        player.tap("options:1", "delete", "cancel", "options:1", "delete", "confirm")
        assert not player.records.shelf()
        player.tap("undo")
        assert "Won: Ada 2 · Bo 1 · Cy 1 · Dee 0" in spaced(player)


def test_a_name_is_replaced_by_typing_or_kept_by_a_tap(tmp_path):
    with playing(tmp_path, SMALL, wonders()) as player:
        tour(player, None, "options:1 rename =Duel done options:1 rename field =s done")
        assert player.records.shelf()[0].name == "Duels"
