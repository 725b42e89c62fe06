"""A game in progress whose file comes again, perhaps after it was played on here."""

import pytest

from inkscore.exchange.histories.recall import SameSource
from inkscore.exchange.spreadsheets.records import remembered_mapping
from inkscore.games.errors import Refused
from inkscore.games.records import LIST_SCOPE, Change
from inkscore.games.sheet import moves
from inkscore.games.sheet.model import Spot
from tests.exchange.logs import cells, games_in, log, merge_into, results, take
from tests.exchange.support import finished, holding
from tests.sheet.games import points_of

SHEET = "Round,Ada,Bo / 1,10,20 / 2,5,7"
LONGER = f"{SHEET} / 3,1,2"
LOG = "Game,Round,Ada,Bo / 1,1,10,20 / 1,2,5,7 / 1,3,1,2 / 2,1,8,3 / 2,2,4,4"


@pytest.fixture
def records():
    records = holding()
    take(records, log(SHEET, "Rummy"))
    return records


def enter(records, row, seat, points):
    (game,) = games_in(records)
    records.apply(
        Change(game.rivalry_id, "a score", (moves.set_figure(game, Spot(row, seat), 100 * points),))
    )


def listed(records):
    return sorted(entry.name for entry in records.shelf())


@pytest.mark.parametrize("name", ["Rummy", "rummy (1)"])
def test_the_same_file_adds_nothing_whatever_was_entered_since(records, name):
    assert take(records, log(SHEET, name)).startswith("Nothing to add")
    enter(records, 0, 0, 11)
    assert take(records, log(SHEET, name)).startswith("Nothing to add")
    assert (listed(records), results(records), results(records, False)) == (["Rummy"], [(16, 27)], [])


@pytest.mark.parametrize("entered_here_too", [False, True])
def test_more_rounds_update_the_game_and_an_older_file_does_not(records, entered_here_too):
    if entered_here_too:
        enter(records, 2, 0, 1)
    assert "Changed in the file" in take(records, log(LONGER, "Rummy"))
    assert take(records, log(SHEET, "Rummy")).startswith("Nothing to add")
    assert (listed(records), results(records), results(records, False)) == (["Rummy"], [(16, 29)], [])
    records.steps.undo(LIST_SCOPE)
    assert results(records) == [(15 + entered_here_too, 27)]


def test_a_file_that_disagrees_is_asked_about_and_loses_nothing(records):
    enter(records, 2, 0, 50)
    with pytest.raises(SameSource):
        take(records, log(LONGER, "Rummy"))
    assert "your version counts" in take(records, log(LONGER, "Rummy"), update="Rummy")
    assert (results(records), results(records, False)) == ([(65, 27)], [(16, 29)])
    assert take(records, log(LONGER, "Rummy")).startswith("Nothing to add")


def test_a_game_that_was_finished_here_stays_as_it_was(records):
    (game,) = games_in(records)
    rivalry = records.rivalry(game.rivalry_id)._replace(game_id=None)
    records.apply(Change(rivalry.id, "finishing", (finished(game, 1), rivalry)))
    take(records, log(LONGER, "Rummy"))
    assert (results(records), results(records, False)) == ([(15, 27)], [(16, 29)])


@pytest.mark.parametrize(("text", "name"), [(SHEET, "Gin"), ("Round,Ada,Bo / 1,10,4", "Rummy")])
def test_another_name_or_other_scores_are_asked_about(records, text, name):
    with pytest.raises(SameSource):
        take(records, log(text, name))
    take(records, log(text, name), is_new=True)
    assert len(listed(records)) == len(results(records)) == 2


def test_another_game_in_a_file_of_the_same_name_is_added(records):
    assert take(records, log("Round,Ada,Bo / 1,3,4", "Rummy")).startswith("Imported Rummy 2:")


def test_how_a_sheet_was_read_holds_for_its_later_version_and_not_for_another_game():
    records = holding()
    take(records, log(SHEET, "Rummy", running=True))
    assert remembered_mapping(records.sources(), cells(LONGER), "Rummy").running
    assert remembered_mapping(records.sources(), cells("Round,Ada,Bo / 1,3,4 / 2,5,6"), "Rummy") is None


def test_an_empty_form_is_filled_by_its_later_version():
    records = holding()
    for text in "Round,Ada,Bo / 1,,", "Round,Ada,Bo / 1,,", SHEET:
        take(records, log(text, "Rummy"))
    assert (listed(records), results(records)) == (["Rummy"], [(15, 27)])


def test_a_player_who_joins_in_the_file_gets_a_seat(records):
    take(records, log("Round,Ada,Bo,Cy / 1,10,20, / 2,5,7, / 3,1,2,3", "Rummy"))
    (game,) = games_in(records)
    assert results(records) == [(16, 29, 3)] and records.rivalry(game.rivalry_id).sides == game.sides


def test_a_later_import_mends_the_direction(records):
    assert "the lowest total now wins" in take(records, log(LONGER, "Rummy", lowest=True))
    assert games_in(records)[0].rules.lowest_wins and results(records) == [(16, 29)]


@pytest.mark.parametrize("is_finished_here", [False, True])
def test_a_sheet_that_grows_into_a_log_is_its_first_game(records, is_finished_here):
    if is_finished_here:
        enter(records, 2, 0, 1)
        enter(records, 2, 1, 2)
        (game,) = games_in(records)
        rivalry = records.rivalry(game.rivalry_id)._replace(game_id=None)
        records.apply(Change(rivalry.id, "finishing", (finished(game, 1), rivalry)))
    take(records, log(LOG, "Rummy"))
    # A game that was finished here has a date, and so follows those without.
    numbers = {game.number: points_of(game) for game in games_in(records)}
    assert numbers[2 if is_finished_here else 1] == (16, 29)
    for text in SHEET, LOG:
        assert take(records, log(text, "Rummy")).startswith("Nothing to add")
    take(records, log(f"{LOG} / 3,1,9,0 / 3,2,1,1", "Rummy"))
    other = holding()
    merge_into(other, records)
    for device in records, other:
        (rivalry,) = device.shelf()
        assert (sorted(results(device)), results(device, False)) == ([(10, 1), (12, 7), (16, 29)], [])
        assert rivalry.game_id is None
        assert [device.tally(rivalry.id)[side.people[0]] for side in rivalry.sides] == [2, 1]


@pytest.mark.parametrize(
    ("answer", "games"),
    [({"update": "Rummy"}, [(12, 7), (65, 27)]), ({"is_new": True}, [(12, 7), (16, 29), (65, 27)])],
)
def test_a_log_that_disagrees_with_the_sheet_is_asked_about_once(records, answer, games):
    enter(records, 2, 0, 50)
    with pytest.raises(SameSource, match="the game that was imported from “Rummy”"):
        take(records, log(LOG, "Rummy"))
    take(records, log(LOG, "Rummy"), **answer)
    assert take(records, log(LOG, "Rummy")).startswith("Nothing to add")
    assert take(records, log(LOG, "Rummy"), update="Rummy").startswith("Nothing to add")
    assert sorted(results(records)) == games


def test_a_deleted_sheet_can_be_imported_afresh(records):
    records.apply(Change(LIST_SCOPE, "deleting", remove=tuple(records.shelf())))
    assert take(records, log(SHEET, "Rummy")).startswith("Imported Rummy:")


def test_two_devices_that_imported_it_have_one_game(records):
    other = holding()
    take(other, log(SHEET, "Rummy"))
    merge_into(records, other)
    take(records, log(LONGER, "Rummy"))
    merge_into(other, records)
    assert (listed(other), results(other), results(other, False)) == (["Rummy"], [(16, 29)], [])


FIRST = "Game,Round,Ada,Bo / 1,1,8,3 / 1,2,4,4 / 2,1,30,1 / 2,2,2,6"
HOLDING_IT = {
    "as it was": (f"{FIRST} / 3,1,10,20 / 3,2,5,7", (15, 27)),
    "played on": (f"{FIRST} / 3,1,10,20 / 3,2,5,7 / 3,3,1,2", (16, 29)),
    "as totals": ("Game,Ada,Bo,Winner / 1,12,7,Ada / 2,32,7,Ada / 3,15,27,Bo", (15, 27)),
    "seated anew": ("Game,Round,Bo,Ada / 1,1,8,3 / 1,2,4,4 / 2,1,3,1 / 3,1,20,10 / 3,2,7,5", (15, 27)),
}


def has_each_game_once(records, points, count=3):
    assert [sorted(totals) for totals in results(records)].count(list(points)) == 1
    assert len(results(records)) == count and all(game.finished is not None for game in games_in(records))
    return not any(entry.game_id for entry in records.shelf())


@pytest.mark.parametrize("name", ["Rummy", "Season"])
@pytest.mark.parametrize("case", HOLDING_IT)
def test_a_sheet_that_is_a_later_game_of_a_log_is_asked_about(records, case, name):
    text, points = HOLDING_IT[case]
    with pytest.raises(SameSource, match="“Rummy”"):
        take(records, log(text, name))
    take(records, log(text, name), update="Rummy")
    for again in log(text, name), log(SHEET, "Rummy"):
        assert take(records, again).startswith("Nothing to add")
    assert has_each_game_once(records, points)


@pytest.mark.parametrize("case", HOLDING_IT)
def test_a_sheet_of_a_game_that_a_log_has_brought_is_asked_about(case):
    records, (text, points) = holding(), HOLDING_IT[case]
    take(records, log(text, "Season"))
    with pytest.raises(SameSource, match="“Season”"):
        take(records, log(SHEET, "Rummy"))
    take(records, log(SHEET, "Rummy"), update="Season")
    for again in log(SHEET, "Rummy"), log(text, "Season"):
        assert take(records, again).startswith("Nothing to add")
    assert has_each_game_once(records, points) and listed(records) == ["Season"]


def test_a_known_log_that_gains_two_sheets_is_asked_about_once(records):
    take(records, log(FIRST, "Season"))
    take(records, log("Round,Ada,Bo / 1,40,41 / 2,42,43", "Friday"))
    longer = log(f"{FIRST} / 3,1,10,20 / 3,2,5,7 / 4,1,40,41 / 4,2,42,43", "Season")
    with pytest.raises(SameSource) as question:
        take(records, longer)
    take(records, longer, update=question.value.name)
    assert take(records, longer).startswith("Nothing to add")
    assert has_each_game_once(records, (82, 84), count=4)


@pytest.mark.parametrize("order", [1, -1])
def test_games_that_only_look_alike_stay_apart_once_that_is_said(order):
    records = holding()
    first, second = [log(SHEET, "Rummy"), log(HOLDING_IT["as it was"][0], "Season")][::order]
    take(records, first)
    take(records, second, is_new=True)
    for again in first, second:
        assert take(records, again).startswith("Nothing to add")
    assert results(records).count((15, 27)) == 2


def test_a_sheet_cannot_update_a_log_that_lacks_its_game():
    records = holding()
    take(records, log(FIRST, "Season"))
    with pytest.raises(Refused, match="No game from “Season”"):
        take(records, log(SHEET, "Rummy"), update="Season")


def test_a_sheet_of_the_second_game_of_a_grown_log_is_that_game(records):
    take(records, log(LOG, "Rummy"))
    second = log("Round,Ada,Bo / 1,8,3 / 2,4,4", "Friday")
    with pytest.raises(SameSource, match="“Rummy”"):
        take(records, second)
    assert take(records, second, update="Rummy").startswith("Nothing to add")
    assert (sorted(results(records)), results(records, False)) == ([(12, 7), (16, 29)], [])
