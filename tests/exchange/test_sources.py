"""A file is remembered, so that no version of it adds a game twice, on any device."""

import json
import random

import pytest

from inkscore.exchange.backup.reading import read_backup
from inkscore.exchange.backup.writing import write_backup
from inkscore.exchange.histories.bgstats import read_bgstats
from inkscore.exchange.histories.recall import SameSource
from inkscore.exchange.opening import open_file
from inkscore.exchange.spreadsheets.records import remembered_mapping
from inkscore.games.commands.corrections import delete, set_note
from inkscore.games.commands.details import set_counted
from inkscore.games.commands.people import merge_people, rename
from inkscore.games.errors import Refused
from inkscore.games.mapping import ColumnRole, Mapping
from inkscore.games.people import Person, names_of, side_of
from inkscore.games.records import LIST_SCOPE, Change
from inkscore.games.sheet.model import Rivalry, Rules
from inkscore.store.record_table import RecordTable
from inkscore.store.store import Store
from tests.exchange.logs import cells, games_in, log, merge_into, results, take
from tests.exchange.support import HISTORIES, NOW, holding
from tests.sheet.games import points_of

LOG = (
    "Date,Game,Adda,Bo,Cy / 2024-01-13,Azul,50,40,7 / 2024-01-14,Azul,30,60,8 / 2024-01-15,Hearts,12,26,80"
    " / 2024-01-16,Azul,44,45,9"
)
SERVICES = HISTORIES / "bgstats-sample.json", HISTORIES / "bgg-plays-sample.xml"


def having(*found):
    records = holding()
    for history in found:
        take(records, history)
    return records


def plays(path):
    return open_file(path, NOW, None)


def person(records, name):
    return next(person for person in records.named_people() if person.name == name)


def names(records):
    return sorted(person.name for person in records.named_people())


def winners(records, title):
    rivalry = next(entry for entry in records.shelf() if entry.name == title)
    won = (side for game in records.history(rivalry.id) for side in game.sides if side.id in game.winners)
    return names_of(records.people(), won)


@pytest.mark.parametrize("name", ["Cards", "Game nights"])
@pytest.mark.parametrize(
    ("text", "told"),
    [
        (LOG, {}),
        (LOG.replace("Adda", "Ada"), {}),
        (LOG.replace("2024-01-", "2024/01/"), {}),
        (LOG.replace("01-14", "01-12"), {}),
        (LOG.replace("Azul", "Azul Duel"), {}),
        (LOG.replace("14,Azul", "14,Hearts"), {}),
        (LOG.replace("30,60", "31,61"), {}),
        (LOG, {"players": ("Adda", "Bo")}),
    ],
)
def test_another_version_of_a_file_adds_no_game_twice(text, told, name):
    records, later = having(log(LOG)), log(text, name, **told)
    take(records, later)
    assert sorted((game.finished, points_of(game)) for game in games_in(records)) == sorted(
        (game.finished, points_of(game)) for game in later.games
    )
    assert (len(records.shelf()), len(records.sources())) == (2, 1)
    assert take(records, later).startswith("Nothing to add")


def test_a_name_corrected_in_the_header_is_the_same_person():
    records = having(log(LOG))
    assert "Adda is renamed Ada" in take(records, log(LOG.replace("Adda", "Ada")))
    assert (names(records), results(records, counted=False)) == (["Ada", "Bo", "Cy"], [])


def test_a_wrong_name_in_the_header_does_not_rename_someone_who_plays_elsewhere():
    records = having(log("Date,Game,Adda,Di / 2023-05-20,Go,1,2 / 2023-05-21,Go,5,3", "Go"), log(LOG))
    take(records, log(LOG.replace("Adda", "Eve")))
    assert (winners(records, "Azul"), winners(records, "Go")) == (("Eve", "Bo", "Bo"), ("Di", "Adda"))


YEARS = {
    "2025": "Game,Ada,Bo / Gin,21,19 / Gin,21,15 / Gin,18,21 / Gin,21,9",
    "2026": "Game,Ada,Bo / Gin,21,19 / Gin,21,15 / Gin,18,21 / Gin,7,21",
}


def test_two_years_of_undated_games_are_asked_about_and_then_stay_apart():
    records = having(log(YEARS["2025"], "2025"))
    with pytest.raises(SameSource, match="“2025”"):
        take(records, log(YEARS["2026"], "2026"))
    take(records, log(YEARS["2026"], "2026"), is_new=True)
    assert all(take(records, log(text, year)).startswith("Nothing to add") for year, text in YEARS.items())
    assert (len(games_in(records)), len(records.shelf())) == (8, 1)


def test_two_years_stay_apart_when_two_devices_each_imported_one():
    ours, theirs = (having(log(text, year)) for year, text in YEARS.items())
    merge_into(ours, theirs)
    assert len(games_in(ours)) == 8


def test_update_says_which_source_a_file_is():
    records = having(log(YEARS["2025"], "2025"))
    with pytest.raises(Refused, match="These have: “2025”"):
        take(records, log(YEARS["2026"], "2026"), update="2024")
    take(records, log(YEARS["2026"], "2026"), update="2025.csv")
    assert results(records) == [(21, 19), (21, 15), (18, 21), (7, 21)]


@pytest.mark.parametrize("found", [lambda: log(LOG), lambda: plays(SERVICES[0]), lambda: plays(SERVICES[1])])
def test_what_was_done_here_holds(found):
    records = having(found())
    renamed, merged, *_ = records.named_people()
    records.apply(rename(records, renamed, "Zed"))
    records.apply(Change(LIST_SCOPE, "adding", (Person("other", "Yan"),)))
    records.apply(merge_people(records, records.people()["other"], merged))
    first, second, *_ = games_in(records)
    records.apply(delete(records, first))
    records.apply(set_counted(second, False))
    before = names(records), games_in(records)
    assert "Deleted here, and not brought back: 1 game." in take(records, found())
    assert (names(records), games_in(records)) == before


def test_new_games_go_to_those_who_were_renamed_or_merged():
    records = having(log(LOG))
    records.apply(rename(records, person(records, "Adda"), "Ada"))
    records.apply(Change(LIST_SCOPE, "adding", (Person("bob", "Bob"),)))
    records.apply(merge_people(records, records.people()["bob"], person(records, "Bo")))
    take(records, log(f"{LOG} / 2024-01-17,Azul,9,1,2 / 2024-01-18,Azul,1,9,2"))
    assert winners(records, "Azul") == ("Ada", "Bob", "Bob", "Ada", "Bob")


def test_a_play_that_was_deleted_does_not_return_from_the_other_service():
    records = having(plays(SERVICES[0]))
    posted = {alias for game in plays(SERVICES[1]).games for alias in game.aliases}
    records.apply(delete(records, next(game for game in games_in(records) if posted & set(game.aliases))))
    assert "not brought back: 1 game." in take(records, plays(SERVICES[1]))


def test_a_file_starts_afresh_once_all_its_rivalries_are_deleted():
    records = having(log(LOG))
    records.apply(Change(LIST_SCOPE, "deleting", remove=tuple(records.shelf())))
    take(records, log(LOG))
    assert (len(games_in(records)), len(records.sources())) == (4, 1)


def test_each_title_has_its_direction_and_a_wrong_one_can_be_mended():
    records = having(log(LOG))
    assert "In Hearts, the lowest total now wins." in take(records, log(LOG, lowest_in=("hearts",)))
    take(records, log(f"{LOG} / 2024-01-17,Hearts,9,1,20"))
    assert (winners(records, "Hearts"), winners(records, "Azul")) == (("Adda", "Bo"), ("Adda", "Bo", "Bo"))
    assert results(records, counted=False) == []


def test_a_limit_goes_when_the_highest_total_is_said_to_win():
    records, found = having(log(LOG, limit=10_000)), log(LOG)
    take(records, found._replace(lowest={rivalry.id: False for rivalry in found.rivalries}))
    assert (
        {entry.rules for entry in records.shelf()} == {game.rules for game in games_in(records)} == {Rules()}
    )


def test_a_title_joins_the_rivalry_of_that_name():
    ada = Person("ada", "Ada")
    records = holding(ada, Rivalry("ours", "Scrabble", (side_of(ada),), Rules()))
    take(records, log("Date,Game,Ada,Bo / 2024-01-13,scrabble,350,340 / 2024-01-14,scrabble,300,360"))
    assert ([entry.name for entry in records.shelf()], records.finished_count("ours")) == (["Scrabble"], 2)


def test_a_source_is_saved_undone_and_backed_up_with_its_mapping(tmp_path):
    told = Mapping(players=("Adda", "Bo"))
    with Store.open(tmp_path) as store:
        take(store, log(LOG, **told._asdict()))
    with Store.open(tmp_path) as store:
        assert having(read_backup(write_backup(store), NOW)).sources() == store.sources()
        assert remembered_mapping(store.sources(), cells(f"{LOG} / 2024-01-17,Azul,1,2,3"), "Other") == told
        assert remembered_mapping(store.sources(), cells("Di,Eve / 1,2"), "Cards") is None
        store.steps.undo(LIST_SCOPE)
        assert store.sources() == ()


def test_a_heading_of_two_lines_goes_through_a_backup():
    text = LOG.replace("Adda", '"Ada\nLee"')
    roles = [("Date", "date"), ("Game", "title"), ("Ada\nLee", "score"), ("Bo", "score")]
    records = having(log(text, roles=tuple(ColumnRole(*role) for role in roles), games="rows"))
    restored = having(read_backup(write_backup(records), NOW))
    told = remembered_mapping(restored.sources(), cells(text), "Cards")
    assert take(restored, log(text, **told._asdict())).startswith("Nothing to add")


def test_games_that_the_same_cells_no_longer_give_are_left_out():
    text = "Date,Ada,Bo / 2024-01-13,5,1 / 2024-01-13,2,9 / 2024-01-14,7,3 / 2024-01-14,4,4"
    records = having(log(text, games="rows"))
    take(records, log(text, games="days"))
    assert results(records) == [(7, 10), (11, 7)]
    assert not any(game.copy_of for game in games_in(records, counted=False))
    take(records, log(text, games="rows"))
    assert sorted(results(records)) == [(2, 9), (4, 4), (5, 1), (7, 3)]


def test_a_skipped_line_is_remembered_by_what_it_holds():
    records = having(log(LOG, skip=(5,)))
    grown = cells(LOG.replace(" / 2024-01-16", " / 2024-01-15,Azul,1,2,3 / 2024-01-16"))
    assert remembered_mapping(records.sources(), grown, "Cards").skip == (6,)


def test_a_backup_of_one_rivalry_does_not_pass_the_others_off_as_deleted():
    ours = having(log(LOG))
    azul = [entry for entry in ours.shelf() if entry.name == "Azul"]
    theirs = having(read_backup(write_backup(ours, azul), NOW), log(LOG))
    assert len(games_in(theirs)) == 4


@pytest.mark.parametrize(
    ("ours", "theirs", "count"),
    [
        (lambda: log(LOG), lambda: log(LOG, "Nights"), 4),
        (lambda: log(LOG), lambda: log(LOG.replace("2024-01-", "2024/01/") + " / 2024/01/17,Azul,1,2,3"), 5),
        (lambda: log(YEARS["2025"], "a"), lambda: log(YEARS["2025"] + " / Gin,1,21", "a"), 5),
        (lambda: plays(SERVICES[0]), lambda: plays(SERVICES[0]), 20),
        (lambda: plays(SERVICES[0]), lambda: plays(SERVICES[1]), 31),
    ],
)
def test_a_play_that_two_devices_imported_counts_once(ours, theirs, count):
    devices = []
    for number, found in enumerate((ours(), theirs())):
        # Each device knows the players already, under ids of its own.
        known = {person.name: Person(f"{number}-{at}", person.name) for at, person in enumerate(found.people)}
        devices.append(holding(*known.values()))
        take(devices[-1], found)
    for one, other in devices, devices[::-1], devices:
        merge_into(one, other)
        games = games_in(one) + games_in(one, counted=False)
        assert (len(games), [game for game in games if game.copy_of]) == (count, [])
    assert all(take(devices[0], found()).startswith("Nothing to add") for found in (ours, theirs))


def test_a_play_that_was_not_yet_posted_counts_once_on_two_devices():
    early = json.loads(SERVICES[0].read_text(encoding="utf-8"))
    for play in early["plays"]:
        play.pop("bggId", None)
    ours = having(read_bgstats(early))
    merge_into(ours, having(plays(SERVICES[1])))
    assert len(games_in(ours) + games_in(ours, counted=False)) == 31


class Club:
    """A log that is edited, and two devices that import it. Each game is known by its first score."""

    def __init__(self, seed):
        self.chance, self.devices = random.Random(seed), (holding(), holding())
        self.name, self.players, self.separator, self.rows = "Log", ["Ada", "Bo", "Cy"], "-", []
        self.notes, self.left_out, self.deleted, self.step = {}, set(), set(), 0
        for _ in range(6):
            self.grow(None)

    def grow(self, _):
        number = len(self.rows)
        title = self.chance.choice(("Azul", "Gin"))
        self.rows.append(
            [
                13 + number % 15,
                1 + number // 15,
                title,
                100 + number * 37 % 101,
                500 + number * 29 % 53,
                900 - number * 17 % 41,
            ]
        )

    def correct_score(self, _):
        self.chance.choice(self.rows)[4] += 1000

    def correct_name(self, _):
        self.players[self.chance.randrange(3)] += "x"

    def respell_dates(self, _):
        self.separator = "/" if self.separator == "-" else "-"

    def rename_file(self, _):
        self.name += "x"

    def bring_in(self, records):
        lines = [["Date", "Game", *self.players]]
        lines += [
            [self.separator.join(("2024", f"{month:02}", str(day))), *rest] for day, month, *rest in self.rows
        ]
        found = log(" / ".join(",".join(map(str, line)) for line in lines), self.name)
        try:
            take(records, found)
        except SameSource as question:
            take(records, found, update=question.name)

    def merge(self, records):
        merge_into(records, next(other for other in self.devices if other is not records))

    def rename_person(self, records):
        if records.named_people():
            records.apply(rename(records, self.chance.choice(records.named_people()), f"Renamed {self.step}"))

    def edit_game(self, records):
        if games := games_in(records):
            game = self.chance.choice(games)
            key, action = points_of(game)[0], self.chance.randrange(3)
            if action == 0 and key not in self.deleted:
                self.notes.setdefault(key, []).append(note := f"Note {self.step}.")
                records.apply(set_note(records, game, f"{game.note} {note}".strip(), NOW))
            elif action == 1 and key not in self.deleted:
                self.left_out.add(key)
                records.apply(set_counted(game, False))
            elif key not in self.left_out and key not in self.notes and len(games) > 1:
                self.deleted.add(key)
                records.apply(delete(records, game))
                self.bring_in(records)
                assert key not in [points_of(game)[0] for game in games_in(records)]


@pytest.mark.parametrize("seed", range(40))
def test_every_game_counts_once_and_nothing_entered_is_lost(seed):
    club = Club(seed)
    in_file = club.grow, club.correct_score, club.correct_name, club.respell_dates, club.rename_file
    here = club.bring_in, club.bring_in, club.merge, club.rename_person, club.edit_game, club.edit_game
    for club.step in range(24):
        club.chance.choice(in_file + here)(club.chance.choice(club.devices))
    for action in club.bring_in, club.merge, club.bring_in:
        for records in club.devices:
            action(records)
    for records in club.devices:
        games = [game for game in games_in(records) + games_in(records, counted=False) if not game.copy_of]
        by_key = {points_of(game)[0]: game for game in games}
        assert (len(by_key), len(records.shelf())) == (len(games), len({row[2] for row in club.rows}))
        assert len({records.people()[side.people[0]].id for game in games for side in game.sides}) == 3
        for row in club.rows:
            if game := by_key.get(row[3]):
                assert (points_of(game), game.counted) == (tuple(row[3:]), row[3] not in club.left_out)
                assert all(note in game.note for note in club.notes.get(row[3], ()))
            else:
                assert row[3] in club.deleted


def test_opening_a_save_reads_no_source(tmp_path, monkeypatch):
    with Store.open(tmp_path) as store:
        take(store, log(LOG))
    kinds, read = set(), RecordTable.read
    monkeypatch.setattr(RecordTable, "read", lambda table, entry: kinds.add(entry.kind) or read(table, entry))
    with Store.open(tmp_path) as store:
        store.shelf(), store.named_people()
        assert kinds == {"person", "rivalry"}


def test_new_titles_are_listed_with_the_latest_played_first():
    records = having(plays(SERVICES[0]))
    latest = [max(game.finished for game in records.history(entry.id)) for entry in records.shelf()]
    assert latest == sorted(latest, reverse=True)
