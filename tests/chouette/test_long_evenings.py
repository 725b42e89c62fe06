"""The longest evenings: they fit in memory, old rounds can be read, and what is saved comes back in."""

import json
import tracemalloc
from itertools import cycle, islice

import pytest
from PIL import Image

from inkscore.exchange import chouette_log
from inkscore.exchange.chouette_log import check_evening, read_log, write_log
from inkscore.exchange.documents import chouette_statement
from inkscore.games.chouette import replay
from inkscore.games.chouette.moves import Move
from inkscore.games.chouette.replay import MAX_MOVES, position_of, record, replayed, timeline_of
from inkscore.games.clubs import statement_alone
from inkscore.games.errors import Refused
from inkscore.views.chouette.rounds import round_report
from tests.chouette.logs import NAMES, evening_of
from tests.exchange.test_limits import MEMORY, capped

CROWD = [line for number in range(188) for line in (f"join P{number} 1", f"leave P{number}")]
TABLE = [f"join {name} {100 + place}" for place, name in enumerate(NAMES)]
WORST = {
    "a round a line": ["win box single", "win team gammon"],
    "new stakes": [
        line for cents in range(100, 999) for line in (f"stake Ada {cents / 100}", "win box single")
    ],
    "corrections": ["win box single", "correct 1 Bo 2"],
}


def log(lines, length):
    return tuple(islice([*CROWD, *TABLE, *islice(cycle(lines), length)], length))


@pytest.mark.parametrize("kind", WORST)
@pytest.mark.long
def test_two_replays_of_the_longest_log_leave_room_for_the_rest(kind):
    """An export replays the evening that is open. This measures what each further line adds."""
    lines = log(WORST[kind], 3_000)
    evening = evening_of()._replace(lines=lines[:1_500])
    tracemalloc.start()
    try:
        position_of(evening)
        before, _ = tracemalloc.get_traced_memory()
        position_of(evening._replace(lines=lines))
        after, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (after - before) / 1_500 * MAX_MOVES < MEMORY / 3


@pytest.mark.long
def test_the_longest_log_is_scored_within_the_memory_limit(tmp_path):
    (tmp_path / "long.chouette").write_text("\n".join([*TABLE, *["win box single"] * (MAX_MOVES - 12)]))
    done = capped("score", tmp_path / "long.chouette", "--json", seconds=120)
    assert done.stderr == ""
    assert json.loads(done.stdout)["players"][0]["points"] == 11 * (MAX_MOVES - 12)


def test_any_round_of_a_long_evening_can_be_read_and_undone_to():
    evening = evening_of(";".join(f"enter Bo -{number}" for number in range(1, 801)), players=2)
    timeline = timeline_of(evening)
    for number in 1, 2, 250, 251, 252, 549, 550, 551, 552, 800:
        (happening,) = [
            happening for happening in round_report(timeline, number).happenings if happening.line > 1
        ]
        assert (happening.sentence[-len(f" {number}") :], happening.line) == (f" {number}", number + 1)
    for length in 801, 553, 552, 551, 300, 252, 251, 700, 2:
        shorter = evening._replace(lines=evening.lines[:length])
        assert position_of(shorter) == replayed(shorter.lines)


def test_a_full_evening_comes_back_in_with_the_balances_that_its_club_adds(monkeypatch):
    for module in replay, chouette_log:
        monkeypatch.setattr(module, "MAX_MOVES", 5)
    full = evening_of("win box single")
    with pytest.raises(Refused, match="actions at most"):
        record(full, Move("tie"))
    heir = full._replace(lines=("forward Ada 2.00", "forward Bo -2.00", *full.lines))
    check_evening(heir)
    assert read_log(write_log(statement_alone(heir)), "Club", 0).lines == heir.lines


def test_a_statement_says_when_it_leaves_out_the_earliest_rounds(monkeypatch):
    monkeypatch.setattr(chouette_statement, "_ROWS_IN_A_DOCUMENT", 2)
    statement = statement_alone(evening_of("win box single; win box single; win box single"))
    *_, title, grid = chouette_statement.as_document(statement).parts
    assert title == ("Running totals in money, the last 2 rows",)
    assert [line.cells[:3] for line in grid.lines] == [("2", "Ada", "+$6.00"), ("3", "Ada", "+$9.00")]


@pytest.mark.long
def test_the_picture_of_an_evening_with_two_hundred_players_fits_in_memory(tmp_path):
    lines = [f"join P{number} 1" for number in range(12)]
    for number in range(12, 200):
        lines += [*["win box single"] * 10, f"leave P{number - 12}", f"join P{number} 1"]
    (tmp_path / "crowd.chouette").write_text("\n".join(lines))
    data = "--data", tmp_path / "data"
    assert capped("import", tmp_path / "crowd.chouette", *data).stderr == ""
    assert capped("export", "crowd", "-o", tmp_path / "crowd.png", *data).stderr == ""
    with Image.open(tmp_path / "crowd.png") as picture:
        assert 30_000 < picture.height < 50_000
