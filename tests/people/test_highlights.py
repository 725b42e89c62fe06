"""The line under a result is checked against a count made from the plain lists of scores."""

import re
from random import Random

import pytest

from inkscore.cards.library import shipped_text
from inkscore.games.records import LIST_SCOPE, Change
from inkscore.games.sheet.model import Row, Rules
from inkscore.games.sheet.scorecard import with_card
from inkscore.store.store import Store
from inkscore.views.highlights import highlight_line
from inkscore.views.results import ranks
from tests.people.histories import history
from tests.sheet.games import hundredths, new_sheet
from tests.support.player import SMALL, playing


def stored(records):
    store = Store()
    store.apply(Change(LIST_SCOPE, "the import", tuple(records)))
    return store


def random_games(chance):
    """Lists each game's scores, its winners and whether it counts. A winner need not have the best score."""
    for _ in range(70):
        names = chance.sample(["Ada", "Bo", "Cy", "Dee"], chance.randint(2, 4))
        scores = {name: chance.choice([None, *range(-5, 25)]) for name in names}
        yield scores, names[: chance.choice([0, 1, 1, 1, 1, 1, 2])], chance.random() < 0.9


@pytest.mark.parametrize("lowest_wins", [False, True])
def test_every_line_is_true(lowest_wins):
    sign, kinds = -1 if lowest_wins else 1, set()
    for seed in range(6):
        played = list(random_games(Random(seed)))
        starred = [
            {name + "*" * (name in won): score for name, score in scores.items()} for scores, won, _ in played
        ]
        rivalry, *others = history("Any", starred, rules=Rules(lowest_wins=lowest_wins))
        games = [game._replace(counted=counts) for game, (_, _, counts) in zip(others, played, strict=False)]
        store = stored([rivalry, *games, *others[len(games) :]])
        for at, (scores, winners, counts) in enumerate(played):
            line = highlight_line(store, games[at])
            kinds.add(re.sub(r"\d+|Ada|Bo|Cy|Dee", "", line))
            if not counts or len(winners) != 1:
                assert line == ("" if counts else "This game is left out of the tally.")
                continue
            name, own = winners[0], scores[winners[0]]
            before = [
                (name in won, old[name]) for old, won, counted in played[:at] if counted and name in old
            ]
            marks = "".join("W" if won else "L" for won, _ in before)
            streak = len(marks) - len(marks.rstrip("W")) + 1
            totals = [sign * total for _, total in before if total is not None]
            is_best = own is not None and bool(totals) and sign * own > max(totals)
            is_first = set(marks) == {"L"}
            assert re.findall(r"(\d+) wins in a row", line) == [str(streak)] * (streak > 1)
            assert ("first win" in line, "best score" in line) == (is_first, is_best and not is_first)
            for margin in re.findall(r"Won by (\d+)", line):
                rest = [
                    sign * score for other, score in scores.items() if other != name and score is not None
                ]
                assert int(margin) == sign * own - max(rest) > 0
    assert len(kinds) == 7


def test_a_streak_is_counted_however_long_and_follows_a_correction():
    records = history("Snap", [{"Ada*": 2, "Bo": 1}] * 199 + [{"Ada*": 3, "Bo": 1}])
    store, first, last = stored(records), records[1], records[200]
    assert highlight_line(store, last) == "200 wins in a row, and the best score yet for Ada."
    store.apply(Change(first.rivalry_id, "a correction", (first._replace(rows=(Row(hundredths((3, 1))),)),)))
    assert highlight_line(store, last) == "200 wins in a row."
    store.steps.undo(first.rivalry_id)
    assert "best score" in highlight_line(store, last)


def test_a_spoilt_summary_gives_way_to_the_game():
    records = history("Snap", [{"Ada*": 20, "Bo": 1}])
    store = stored(records)
    sound = list(store.summaries(records[0].id))
    store._table.tables.rows("UPDATE records SET summary = replace(summary, '2000', '9000')")
    assert list(store.summaries(records[0].id)) == sound


@pytest.mark.parametrize("play_on", [False, True])
def test_someone_is_out_only_where_play_goes_on(play_on):
    rules = Rules(lowest_wins=True, ending="limit", goal=100_00, play_on=play_on)
    game = history("Hearts", [{"Ada*": 20, "Bo": 104}], rules=rules)[1]
    last = ranks({}, game)[-1]
    assert (last.out, bool(last.remark)) == (play_on, play_on)


def test_back_from_a_new_result_leads_to_the_list(tmp_path):
    with playing(tmp_path, SMALL, history("Snap", [{"Ada*": 2, "Bo": 1}])) as player:
        player.tap("rivalry:1")
        player.round(9, 4)
        player.tap("finish", "confirm")
        assert {"Ada wins", "2 wins in a row, and the best score yet for Ada."} <= set(player.texts)
        player.tap("back")
        assert player.screen == "rivalries"


def test_a_card_says_when_its_tie_break_has_decided(tmp_path):
    rules = with_card(Rules(), shipped_text("seven-wonders"))
    with playing(tmp_path, SMALL, new_sheet(rules, ("Ada", "Bo", "Cy"))) as player:
        # Three coins and five are each worth a point.
        player.tap("rivalry:1", "cell:2:1", "key:3", "cell:2:2", "key:5", "cell:2:3", "key:0")
        player.tap("key:main", "finish:count", "confirm")
        assert {"Bo wins", "Won on a tie-break."} <= set(player.texts)
