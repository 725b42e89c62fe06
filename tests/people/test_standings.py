"""The standings, putting a game right, statistics, the chart and the scoreboard."""

import re
from itertools import pairwise

import pytest

from inkscore.games.merging.merge import merge
from inkscore.games.people import name_of
from inkscore.games.sheet.model import Row, Rules
from inkscore.games.sheet.statistics import statistics
from inkscore.views.standings import tally_lines
from inkscore.wording.formats import date_of
from tests.people.histories import DAY, history, quiz, spades, wonders
from tests.sheet.games import current, hundredths, line_of, scores, sheet, tally
from tests.support.player import NOW, SMALL, playing
from tests.support.rule_sets import RULE_SETS
from tests.support.tour import tour


def header(player):
    return [line[:3] for line in tally_lines(player.records, player.records.shelf()[0])]


def forms(player):
    records, rivalry = player.records, player.records.shelf()[0]
    found = statistics(records.people(), rivalry, list(records.summaries(rivalry.id)))
    return {name_of(records.people(), form.side): form[1:-1] for form in found.forms}


def games(player):
    return list(player.records.history(player.records.shelf()[0].id))


def merged_in(player, *records):
    player.app.post(lambda state: state.then(merge(state.records, records, "the import").change))
    player.wait(0)


def test_those_who_have_left_stay_in_the_header(tmp_path):
    with playing(tmp_path, SMALL, wonders()) as player:
        player.tap("rivalry:1", "players", "tick:Bo", "done", "standings")
        assert {"Ada", "Bo", "Cy", "Dee", "Eli", "Zed"} <= set(player.texts)
        assert {("Bo", 1, 3), ("Eli", 0, 1), ("Zed", 0, 1)} <= set(header(player))


def test_teams_stand_as_one_until_partners_change(tmp_path):
    with playing(tmp_path, SMALL, spades()) as player:
        assert header(player) == [("Ada & Cy", 2, 3), ("Bo & Dee", 1, 3)]
        player.tap("rivalry:1", "players", "seats", "player:1", "partner", "known:Bo")
        assert sorted(header(player)) == [("Ada", 2, 3), ("Bo", 1, 3), ("Cy", 2, 3), ("Dee", 1, 3)]


def test_statistics_by_hand(tmp_path):
    with playing(tmp_path, SMALL, wonders()) as player:
        assert forms(player)["Ada"] == (4, 2, 0, 1, 61_00, 50_80)
        assert forms(player)["Cy"] == (3, 1, 1, 1, 55_00, 50_70)


def test_an_average_has_one_decimal_or_two_where_the_scores_have_any(tmp_path):
    with playing(tmp_path, SMALL, history("Quiz", [{"Ada": 7.5, "Bo": -2}, {"Ada": 8, "Bo": -3}])) as player:
        assert (forms(player)["Ada"][-1], forms(player)["Bo"][-1]) == (7_75, -2_50)


def test_games_in_the_other_direction_have_no_part_in_best_and_average(tmp_path):
    rivalry, *others = wonders()
    with playing(tmp_path, SMALL, (rivalry._replace(rules=Rules(lowest_wins=True)), *others)) as player:
        assert forms(player)["Ada"] == (4, 2, 0, 1, None, None)


def test_a_game_that_is_left_out_breaks_no_streak_and_enters_no_average(tmp_path):
    played = [{"Ada*": 50, "Bo": 10}, {"Ada": 2, "Bo": 1}, {"Ada*": 60, "Bo": 20}]
    with playing(tmp_path, SMALL, history("Rummy", played)) as player:
        assert forms(player)["Ada"] == (3, 2, 1, 1, 60_00, 37_30)
        player.tap("rivalry:1", "standings", "game:2", "details", "counted:off", "done", "back")
        assert ("Not counted" in player.texts, forms(player)["Ada"]) == (True, (2, 2, 2, 2, 60_00, 55_00))
        player.tap("game:3", "details", "counted:off", "done", "back", "statistics")
        assert (tally(player), "Rummy · 1 game · 2 left out" in player.texts) == ({"Ada": 1}, True)


def test_a_new_date_moves_a_game_to_its_place(tmp_path):
    with playing(tmp_path, SMALL, wonders()) as player:
        last = games(player)[-1]
        player.tap("rivalry:1", "standings", "game:4", "details", "date", "day:22")
        assert "That day has not come yet." in player.texts
        player.tap("page:up", "day:30")
        moved = games(player)[1]
        assert (moved.id, moved.number, date_of(moved.finished)) == (last.id, 2, "30 Aug 2026")
        assert (moved.finished - moved.started, current(player).number) == (3600, 5)
        player.tap("done", "undo")
        assert [(game.number, game.finished) for game in games(player)] == [
            (number, NOW - (5 - number) * 7 * DAY) for number in (1, 2, 3, 4)
        ]


def test_the_players_of_one_game_are_put_right_and_the_win_follows_the_column(tmp_path):
    with playing(tmp_path, SMALL, wonders()) as player:
        tour(player, None, "rivalry:1 standings game:2 details players player:2 replace =Fay done")
        tour(player, None, "add known:Eli player:1:remove confirm")
        assert tally(player) == {"Ada": 2, "Fay": 1, "Cy": 1}
        assert scores(games(player)[1]) == [(57, 45, None)]
        assert len(current(player).sides) == 4


def test_a_game_that_was_set_aside_is_listed_and_resumed(tmp_path):
    rivalry, game, *people = sheet([(1, 2, 3, 4)])
    other = game._replace(id="begun elsewhere", rows=(Row(hundredths((9, 8, 7, 6))),))
    with playing(tmp_path, SMALL, (rivalry, game, *people)) as player:
        merged_in(player, rivalry._replace(game_id=other.id), other, *people)
        first = current(player).id
        player.tap("rivalry:1", "standings")
        assert "Set aside, unfinished" in player.texts
        player.tap("aside:1", "resume")
        assert (player.screen, {first, current(player).id}) == ("sheet", {game.id, other.id})
        player.tap("standings", "aside:1", "delete")
        assert not player.records.set_aside(rivalry.id)


def test_a_differing_copy_is_shown_and_swapped_and_counts_once(tmp_path):
    rivalry, game, *people = history("Chess", [{"Ada*": 30, "Bo": 10}])
    other = game._replace(rows=(Row(hundredths((30, 99))),), winners=(game.sides[1].id,))
    with playing(tmp_path, SMALL, (rivalry, game, *people)) as player:
        merged_in(player, rivalry, other, *people)
        (winner,) = tally(player)
        player.tap("rivalry:1", "standings")
        assert "1 differing copy" in player.texts
        player.tap("game:1", "copy:1", "swap")
        assert (player.screen, tally(player)) == ("standings", {"Bo" if winner == "Ada" else "Ada": 1})
        player.tap("game:1", "copy:1", "keep-both")
        assert (player.screen, tally(player)) == ("standings", {"Ada": 1, "Bo": 1})
        player.tap("undo")
        player.tap("game:1", "copy:1", "delete")
        assert "copy:1" not in player.controls


def test_the_statistics_of_many_games_are_announced_first(tmp_path):
    with playing(tmp_path, SMALL, history("Snap", [{"Ada*": 2, "Bo": 1}] * 120)) as player:
        notice, *page = player.tap("rivalry:1", "standings", "statistics")
        assert (notice["box"][1] > 700, len(page) > 0, "120" in player.texts) == (True, True, True)
        assert "Adding" not in player.words


def test_statistics_for_a_year(tmp_path):
    played = [{"Ada*": 10, "Bo": 1}, {"Ada": 2, "Bo*": 30}, {"Ada": 5, "Bo*": 41}]
    with playing(tmp_path, SMALL, history("Snap", played, days_apart=120)) as player:
        player.tap("rivalry:1", "standings", "statistics")
        assert line_of(player, "Bo", 0) == ["2", "3", "67%", "2", "2", "41", "24.0"]
        player.tap("period:2026")
        assert line_of(player, "Bo", 0) == ["2", "2", "100%", "2", "2", "41", "35.5"]
        player.tap("period:2025", "back")
        assert player.screen == "standings"


def test_equal_wins_go_by_seat_and_then_by_name(tmp_path):
    played = [{"Zoe": 1, "Bo": 1}, {"Bo": 1, "Eli": 1}, {"Fay": 1, "Ada": 1}]
    with playing(tmp_path, SMALL, history("Snap", played, seated=["Fay", "Ada"])) as player:
        assert (
            [line[0] for line in header(player)] == list(forms(player)) == ["Fay", "Ada", "Bo", "Eli", "Zoe"]
        )


def test_the_chart_inks_thirty_lines_five_at_a_time(tmp_path):
    with playing(tmp_path, SMALL, quiz(30)) as player:
        player.tap("rivalry:1", "chart")
        figures = []
        for page in range(6):
            right = [text for text in player.app.shown.texts() if text.box.right > 570 and text.box.y < 720]
            right = [text for text in right if text.text != "Round"]
            figures += [float(text.text) for text in sorted(right, key=lambda text: text.box.y)]
            if page < 5:
                player.tap("page:down")
        expected = sorted(sum(filter(None, column)) for column in zip(*scores(current(player)), strict=True))
        assert figures == expected[::-1]


def test_the_chart_of_a_count_down_ends_at_what_is_left(tmp_path):
    records = sheet([(180, 60), (180, 45)], rules=RULE_SETS["Darts 501"], names=["Ada", "Bo"])
    with playing(tmp_path, SMALL, records) as player:
        player.tap("rivalry:1", "chart")
        heights = {text.text: text.box.y for text in player.app.shown.texts()}
        assert (line_of(player, "Ada")[-1], heights["396"] < heights["141"]) == ("141", True)


@pytest.mark.parametrize("teams", [14, 30])
def test_the_scoreboard_ranks_every_team_with_a_distinct_name(tmp_path, teams):
    with playing(tmp_path, SMALL, quiz(teams)) as player:
        player.tap("rivalry:1", "scoreboard")
        figures = [text for text in player.app.shown.texts() if text.box.h >= 20 and text.text[0].isdigit()]
        assert len(figures) == teams
        assert all(float(one.text) >= float(other.text) for one, other in pairwise(figures))
        names = "|".join(re.sub(r"^[\d.]+$", "\n", text) for text in player.texts[2:]).split("\n")
        assert len({name.strip("|") for name in names} - {""}) == teams
