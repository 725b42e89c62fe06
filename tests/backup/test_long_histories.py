"""A history with more JSON than is parsed at once, whose backup is read a game at a time."""

import json
import tracemalloc
from random import Random

import pytest

from inkscore.exchange.backup import format
from inkscore.exchange.backup.reading import read_backup
from inkscore.exchange.backup.writing import backup_pieces, write_backup
from inkscore.exchange.folder import save_new
from inkscore.exchange.reading import MAX_BACKUP
from inkscore.games.errors import Refused
from tests.exchange.logs import take
from tests.exchange.support import NOW, holding

GAMES = 20


def wizard_game(dice, seats):
    rounds, details = [], []
    for row in range(1, 60 // seats + 1):
        bids, takers = [dice.randint(0, row) for _ in range(seats)], dice.choices(range(seats), k=row)
        pairs = [(bid, takers.count(seat)) for seat, bid in enumerate(bids)]
        rounds.append([20 + 10 * won if won == bid else -10 * abs(won - bid) for bid, won in pairs])
        answers = [[{"id": "bid", "figure": bid}, {"id": "tricks", "figure": won}] for bid, won in pairs]
        details.append({"row": row, "entered": [None] * seats, "answers": answers})
    return {"finished": True, "rounds": rounds, "details": details}


def wizard_history(seats, count=GAMES):
    dice, records = Random(seats), holding()
    rivalry = {
        "name": "Wizard",
        "players": [{"name": name} for name in ("Ada", "Bo", "Cy", "Dee", "Eli", "Fay")[:seats]],
        "rules": {"card": "wizard"},
        "games": [wizard_game(dice, seats) for _ in range(count)],
    }
    take(records, read_backup(json.dumps({"version": 3, "rivalries": [rivalry]}).encode(), NOW))
    return records


@pytest.fixture
def scaled_limits(monkeypatch):
    """Makes a few games weigh as much as 10,000 do."""
    for name in "MAX_CONTAINERS", "MAX_VALUES":
        monkeypatch.setattr(format, name, getattr(format, name) * GAMES // 10_000)
    monkeypatch.setattr(format, "MAX_BACKUP", MAX_BACKUP * GAMES // 10_000)


@pytest.mark.parametrize("seats", [3, 6])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.long
def test_ten_thousand_games_of_wizard_are_written_and_restored(request, seats, line_end):
    records, restored = wizard_history(seats), holding()
    request.getfixturevalue("scaled_limits")
    content = write_backup(records)
    assert format.is_too_large(content)
    take(restored, read_backup(content.replace(b"\n", line_end), NOW))
    assert write_backup(restored) == content


def test_what_could_not_be_restored_is_not_written(request):
    records = wizard_history(3, 2 * GAMES)
    content = write_backup(records)
    request.getfixturevalue("scaled_limits")
    with pytest.raises(Refused, match="holds at most"):
        read_backup(content, NOW)
    with pytest.raises(Refused, match="one at a time"):
        write_backup(records)


@pytest.mark.parametrize(
    ("wrong", "place"), [(b'"rounds":[[x', "game 1: "), (b'"rounds":[[0,', "game 1, round 1: ")]
)
def test_damage_in_a_long_backup_is_refused_with_its_place(request, wrong, place):
    content = write_backup(wizard_history(3))
    request.getfixturevalue("scaled_limits")
    with pytest.raises(Refused, match=f"rivalry 1, {place}"):
        read_backup(content.replace(b'"rounds":[[', wrong, 1), NOW)


def test_a_backup_that_is_refused_half_way_leaves_no_file(request, tmp_path):
    records = wizard_history(3, 2 * GAMES)
    request.getfixturevalue("scaled_limits")
    with pytest.raises(Refused, match="one at a time"):
        save_new(tmp_path, "backup", ".json", backup_pieces(records))
    assert not list(tmp_path.iterdir())


def peak_of(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_writing_holds_few_games_at_a_time(monkeypatch):
    monkeypatch.setattr("inkscore.store.cache.RECENT_GAMES", 1)

    def size_and_peak(count):
        records = wizard_history(3, count)
        return len(write_backup(records)), peak_of(lambda: sum(map(len, backup_pieces(records))))

    (short, short_peak), (long, long_peak) = size_and_peak(GAMES // 2), size_and_peak(2 * GAMES)
    assert long_peak - short_peak < (long - short) / 2


def test_reading_holds_less_than_the_parsed_file():
    content = write_backup(wizard_history(3))
    read_backup(content, NOW)
    assert peak_of(lambda: read_backup(content, NOW)) < peak_of(lambda: json.loads(content)) / 2


@pytest.mark.parametrize(("old", "new"), [(b'},\n{"id":', b'},{"id":'), (b'"details":[{', b'\n"details":[{')])
def test_lines_that_were_joined_or_broken_read_the_same(old, new):
    content = write_backup(wizard_history(3, 2))
    assert old in content
    assert read_backup(content.replace(old, new), NOW) == read_backup(content, NOW)
