"""BG Stats and BoardGameGeek, in and out."""

import json
import time
from urllib.parse import unquote

import pytest
from hypothesis import given, settings

from inkscore.exchange.backup.reading import read_backup
from inkscore.exchange.backup.writing import write_backup
from inkscore.exchange.exporting import plays_of
from inkscore.exchange.histories.bgg import read_bgg
from inkscore.exchange.histories.bgsplay import play_link, write_bgsplay
from inkscore.exchange.histories.bgstats import read_bgstats
from inkscore.exchange.histories.history import fitted
from inkscore.exchange.opening import open_file
from inkscore.games.careers import played_and_won
from inkscore.games.errors import Refused
from inkscore.games.people import Person, by_id, identity_of, members_of, names_of
from inkscore.games.records import LIST_SCOPE, PEOPLE_SCOPE, Change
from inkscore.games.sheet.cells import row_name
from inkscore.store.store import Store
from tests.exchange.support import HISTORIES, NOW, bring_in, finished, holding, played, rummy
from tests.sheet.games import in_points, points_of
from tests.support.system import cases

BG_STATS, BGG = HISTORIES / "bgstats-sample.json", HISTORIES / "bgg-plays-sample.xml"
EXPECTED = json.loads((HISTORIES / "history-expected.json").read_text(encoding="utf-8"))
OUR_NAMES = {"Wren (id 5)": "Wren", "Wren (id 6)": "Wren 2"}


def sample():
    return json.loads(BG_STATS.read_text(encoding="utf-8"))


def imported(*files):
    records = holding()
    for file in files:
        bring_in(records, file)
    return records


def games_in(records):
    return [game for rivalry in records.shelf() for game in records.history(rivalry.id)]


def seats_of(records, game):
    """A person's name or None, their score, whether they won, and their column."""
    return [
        (person and person.name, points_of(game)[seat], side.id in game.winners, seat)
        for seat, side in enumerate(game.sides)
        for person in members_of(records.people(), side) or [None]
    ]


@pytest.mark.parametrize("name", [name for name in EXPECTED if name != "rules"])
def test_every_play_arrives_as_the_file_states_it(name):
    records, expected = imported(HISTORIES / name), EXPECTED[name]
    games = {id: game for game in games_in(records) for id in (game.id, *game.aliases)}
    assert len(games_in(records)) == expected["plays_in_file"]
    for play in expected["plays"]:
        game = games[play.get("uuid") or f"bgg-play-{play['id']}"]
        seats, has_wins = seats_of(records, game), play.get("wins_counted", True) or not play["counted"]
        wanted = [
            (OUR_NAMES.get(seat["person"], seat["person"]), seat["score"], seat["winner"] and has_wins)
            for seat in play["seats"]
        ]
        assert [seat[:3] for seat in seats] == (wanted or [(None, None, False)]), play["trap"]
        assert game.counted == play["counted"]
        date = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(game.finished))
        assert date.startswith(play["date"]) if play["date"] else game.finished == 0
        for index, (label, *cells) in enumerate(play.get("rows", [])):
            assert (row_name(game, index, index + 1) or str(index + 1)) == label
            assert [in_points(game.rows[index].scores)[seat[3]] for seat in seats] == cells
        assert len(game.rows) == len(play["rows"]) if play.get("rows") else len(game.rows) <= 1
    assert {person.name: (games, wins) for person, games, wins in played_and_won(records)} == {
        OUR_NAMES.get(name, name): (record["plays"], record["wins"])
        for name, record in expected["people"].items()
    }


def test_each_game_is_a_rivalry_with_its_direction_and_its_plays_in_order():
    records = imported(BG_STATS)
    assert {rivalry.name: rivalry.rules.lowest_wins for rivalry in records.shelf()} == {
        "Orchard Row": False,
        "Orchard Row 2": False,
        "Low Tide": True,
        "Lighthouse Watch": False,
        "Whisper Words": False,
        "The Very Long Chronicle of the Lantern Makers: Second Revis…": False,
    }
    lowest = [game.finished for game in games_in(records) if game.rules.lowest_wins]
    assert sorted(time.localtime(moment).tm_mday for moment in lowest) == [7, 8, 9, 19]
    first, *others = records.history(records.shelf()[0].id)
    assert (first.number, first.note) == (1, "First line second line")
    assert [game.number for game in others] == list(range(2, len(others) + 2))


def test_the_report_says_what_did_not_arrive_as_it_was_logged():
    report = bring_in(holding(), read_bgg(BGG.read_text("utf-8").replace('score="55"', 'score="5.1255"')))
    assert "one result, and counted once: 1 game." in report and "into the notes of 2 games." in report


@pytest.mark.parametrize(("words", "is_whole"), [(3000, True), (5000, False)])
def test_long_comments_are_kept_whole_or_reported(words, is_whole):
    file, records, comments = sample(), holding(), "word " * words + "end"
    file["plays"][0]["comments"] = comments
    report = bring_in(records, read_bgstats(file))
    notes = [game.note for game in games_in(records)]
    assert (comments in notes) == is_whole == ("too long to keep whole: 1 game." not in report)
    restored = imported(read_backup(write_backup(records), NOW))
    assert [game.note for game in games_in(restored)] == notes


def test_boardgamegeek_says_what_is_missing_and_keeps_words_in_the_note():
    records = holding()
    assert "holds 12 of 112 plays" in bring_in(records, BGG)
    notes = [game.note for game in games_in(records)]
    assert {"Ilse: Narrow win.", "Pears & plums Played with expansions: - Orchard Row: Frost"} <= set(notes)
    assert [rivalry.name for rivalry in records.shelf() if rivalry.rules.lowest_wins] == ["Low Tide"]


@pytest.mark.parametrize("files", [(BG_STATS, BGG), (BGG, BG_STATS)])
def test_a_play_that_is_in_both_counts_once(files):
    records = imported(*files)
    assert (len(games_in(records)), len(records.shelf()), len(records.named_people())) == (31, 10, 6)
    assert all(bring_in(records, file).startswith("Nothing to add") for file in files)


@pytest.mark.parametrize("step", [1, -1])
def test_a_play_counts_once_though_it_left_bg_stats_before_it_was_posted(step):
    early = sample()
    posted = next(
        play for play in early["plays"] if f'<play id="{play.get("bggId")}"' in BGG.read_text("utf-8")
    )
    del posted["bggId"]
    # A second play that is alike in everything was never posted.
    early["plays"].append(posted | {"uuid": "again"})
    files = [read_bgstats(early), BGG][::step]
    records = imported(*files)
    assert len(games_in(records)) == 32
    assert all(bring_in(records, file).startswith("Nothing to add") for file in (*files, BG_STATS))


def test_people_match_by_name_and_from_then_on_by_id():
    ours = Person("ours", "tomo")
    records, early, later = holding(ours), sample(), sample()
    del early["plays"][5:]
    assert "Known here: tomo." in bring_in(records, read_bgstats(early))
    records.apply(Change(PEOPLE_SCOPE, "renaming", (records.people()["ours"]._replace(name="Tom"),)))
    later["players"][2]["name"] = "Tomasz"
    assert "15 finished games. Already here: 5 games." in bring_in(records, read_bgstats(later))
    careers = {person.name: games for person, games, _ in played_and_won(records)}
    assert (careers["Tom"], careers["Wren"], careers["Wren 2"], len(careers)) == (15, 5, 3, 6)


def test_a_game_corrected_here_stays_corrected():
    records = imported(BG_STATS)
    game = games_in(records)[0]
    records.apply(Change(game.rivalry_id, "the note", (game._replace(note="Mine"),)))
    assert bring_in(records, BG_STATS).startswith("Nothing to add")
    assert (records.game(game.id).note, records.copies(game.id)) == ("Mine", ())


def test_an_import_is_one_undo_step_and_can_be_made_again(tmp_path):
    with Store.open(tmp_path) as store:
        bring_in(store, BG_STATS)
        store.steps.undo(LIST_SCOPE)
        assert (list(store.shelf()), list(store.named_people())) == ([], [])
        bring_in(store, BG_STATS)
        assert (len(games_in(store)), len(store.named_people())) == (20, 6)


@pytest.mark.parametrize(
    ("name", "made"),
    [
        ("花子 🤖", "花子 🤖"),
        (" Zoe\u0308  Ω ", "Zoë Ω"),
        ("x" * 61, "x" * 59 + "…"),
    ],
)
def test_a_name_is_made_to_fit(name, made):
    assert fitted(name) == made


def test_a_sheet_that_misses_the_stated_score_gets_an_adjustment():
    file = sample()
    file["plays"][18]["playerScores"][0]["score"] = "10"
    game = imported(read_bgstats(file)).game(file["plays"][18]["uuid"])
    assert (points_of(game), game.rows[-1].kind) == ((10, 12), "adjustment")


def test_a_crowd_shares_the_last_columns():
    file = sample()
    file["players"] = [{"id": at, "uuid": str(at), "name": f"Guest {at}"} for at in range(40)]
    seats = [{"playerRefId": at, "winner": at == 39, "score": str(at)} for at in range(40)]
    file["plays"] = [file["plays"][0] | {"playerScores": seats}]
    records = imported(read_bgstats(file))
    (game,) = games_in(records)
    assert [len(side.people) for side in game.sides[27:]] == [1, 1, 11]
    assert [(person.name, wins) for person, _, wins in played_and_won(records) if wins] == [("Guest 39", 1)]
    assert game.note.endswith("Guest 39: 39.")


def facts_of(records):
    """Everything that is kept, but for its edits and imports, and the ids of people and sides."""
    people = records.people()

    def bare(game):
        ids = list(game.aliases)
        return game._replace(sides=(), winners=(), edits=0, rivalry_id="", aliases=ids)

    def sides(record):
        members = [[person.name for person in members_of(people, side)] for side in record.sides]
        return names_of(people, record.sides), members

    def winners(game):
        return [seat for seat, side in enumerate(game.sides) if side.id in game.winners]

    return {
        (rivalry.name, rivalry.rules, repr(sides(rivalry))): [
            (sides(game), winners(game), bare(game)) for game in records.history(rivalry.id)
        ]
        for rivalry in records.shelf()
    }


def exported(records):
    return json.loads(plays_of(records, records.shelf()))


@pytest.mark.parametrize("file", [BG_STATS, BGG])
def test_what_we_export_imports_back_to_equal_records(file):
    records = imported(file)
    back = imported(read_bgstats(exported(records)))
    assert facts_of(back) == facts_of(records)
    assert bring_in(records, read_bgstats(exported(records))).startswith("Nothing to add")


@given(played())
@settings(max_examples=cases(60))
def test_any_game_of_ours_comes_back_whole(made):
    rivalry, game, *people = made
    people = [person._replace(name=f"Player {seat}") for seat, person in enumerate(people)]
    records = holding(rivalry._replace(game_id=None), finished(game, 0, when=NOW + 615), *people)
    assert facts_of(imported(read_bgstats(exported(records)))) == facts_of(records)
    assert bring_in(records, read_bgstats(exported(records))).startswith("Nothing to add")


def test_an_export_reads_the_same_without_our_own_data_and_follows_a_change_made_elsewhere():
    records = imported(BG_STATS)
    file = exported(records)
    for play in file["plays"]:
        del play["metaData"]
    back = imported(read_bgstats(file))
    for game in games_in(records):
        assert seats_of(back, back.game(game.id)) == seats_of(records, game)
        assert [row.scores for row in back.game(game.id).rows] == [row.scores for row in game.rows]

    file = exported(holding(*rummy()))
    file["plays"][0]["playerScores"][0]["score"] = "99"
    assert points_of(games_in(imported(read_bgstats(file)))[0]) == (99, 40)


def test_a_history_goes_through_a_backup():
    records = imported(BG_STATS, BGG)
    restored = imported(read_backup(write_backup(records), NOW))
    assert facts_of(restored) == facts_of(records)
    assert bring_in(restored, BGG).startswith("Nothing to add")


def test_the_link_holds_every_key_that_bg_stats_documents():
    rivalry, game, *_ = made = rummy()
    link = play_link(holding(*made).people(), rivalry, game._replace(note="A close one"))
    address, _, data = link.partition("?data=")
    assert (address, set(data) & set(' +"{&#')) == ("https://app.bgstatsapp.com/createPlay.html", set())
    play = json.loads(unquote(data))
    assert play.pop("game") == {
        "name": "Rummy",
        "sourceGameId": rivalry.id,
        "bggId": 0,
        "highestWins": True,
        "noPoints": False,
    }
    same = {"role": "", "startPlayer": False}
    assert play.pop("players") == [
        {"name": "Ada", "sourcePlayerId": "person ada", "score": 97, "rank": 1, "winner": True, **same},
        {"name": "Bo", "sourcePlayerId": "person bo", "score": 40, "rank": 2, "winner": False, **same},
    ]
    assert play == {
        "sourceName": "inkscore",
        "sourcePlayId": game.id,
        "playDate": "2025-06-15 11:10:00",
        "durationMin": 10,
        "location": "",
        "board": "",
        "comments": "A close one",
    }


@pytest.mark.parametrize("ending", [".json", ".bgsplay", ".xml", ".csv", ""])
def test_a_file_is_known_by_its_content(tmp_path, ending):
    for file, plays in (BG_STATS, 20), (BGG, 12):
        (tmp_path / f"plays{ending}").write_text(file.read_text(encoding="utf-8"), encoding="utf-16")
        assert len(open_file(tmp_path / f"plays{ending}", NOW, None).games) == plays


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (BG_STATS.read_bytes()[:9000], "BG Stats file is .*cut short. Export it again"),
        (BG_STATS.read_bytes()[:300], "BG Stats file is .*cut short. Export it again"),
        (BGG.read_bytes()[:3000], "BoardGameGeek file is cut short. Save it"),
        (BGG.read_bytes().replace(b"</item>", b"", 1), r"line \d+: this BoardGameGeek file is damaged"),
        (b'<!DOCTYPE plays [<!ENTITY a "b">]><plays>&a;</plays>', "declares XML entities"),
        (b'<plays total="0"></plays>', "holds no plays"),
        (b"<errors><error>Invalid username</error></errors>", "a message from BoardGameGeek"),
        (
            b'{"players": [], "games": [], "plays": [{"gameRefId": 1}]}',
            "play 1 .*its game is not in the file",
        ),
        (b'{"players": [], "games": [{"name": 7}], "plays": []}', 'game 1 .*"name" should be text'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_what_to_do(tmp_path, content, message):
    (tmp_path / "plays").write_bytes(content)
    with pytest.raises(Refused, match=message):
        open_file(tmp_path / "plays", NOW, None)


def test_one_name_twice_in_a_play_is_a_person_and_a_guest():
    text = BGG.read_text(encoding="utf-8").replace("Anonymous player", "Tomo")
    records = imported(read_bgg(text))
    game = next(game for game in games_in(records) if "bgg-play-7007" in game.aliases)
    assert names_of(records.people(), game.sides) == ("Ilse", "Tomo", "Tomo 2")
    assert len({identity_of(records.people(), side) for side in game.sides}) == 3


BROWSER_REMARKS = [
    "This XML file does not appear to have any style information associated with it. "
    "The document tree is shown below.\n",
    "Mit dieser XML-Datei sind anscheinend keine Style-Informationen verknüpft.\r\n\r\n",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("remark", BROWSER_REMARKS)
def test_plays_copied_from_a_browsers_window_are_the_same_plays(tmp_path, remark, encoding):
    saved = BGG.read_text(encoding="utf-8").replace('<item name="', '<item name="Q&amp;A &amp; ')
    copied = remark + saved[saved.index("<plays") :].replace("&amp; ", "& ").replace("Q&amp;A", "Q&A")
    (tmp_path / "plays.txt").write_text(copied, encoding=encoding)
    assert open_file(tmp_path / "plays.txt", NOW, None) == read_bgg(saved)


@pytest.mark.parametrize(
    "reply",
    [
        "Unauthorized",
        "Unauthorized. See https://boardgamegeek.com/using_the_xml_api\n",
        "<html><body><pre>Unauthorized. See https://boardgamegeek.com/using_the_xml_api</pre></body></html>",
    ],
)
def test_boardgamegeeks_refusal_is_explained(tmp_path, reply):
    (tmp_path / "plays.xml").write_text(reply)
    with pytest.raises(Refused, match="with a token"):
        open_file(tmp_path / "plays.xml", NOW, None)


def test_a_player_may_be_called_unauthorized(tmp_path):
    (tmp_path / "Cards.csv").write_text("Unauthorized,Bo\n1,2\n")
    assert open_file(tmp_path / "Cards.csv", NOW, None).worksheets


def test_an_export_comes_from_one_of_its_players():
    rivalry, game, _, *people = rummy()
    file = json.loads(write_bgsplay(by_id(people), [(rivalry, [game])]))
    assert file["userInfo"]["meRefId"] in [player["id"] for player in file["players"]]
