"""A save of every format, each written by `play` and never to be written again, must open whole."""

import gzip
import random
from pathlib import Path

import pytest

from inkscore.games.chouette.session import Opening, Session
from inkscore.games.errors import Refused
from inkscore.games.model import Game, Player, Rivalry, Row, Rules
from inkscore.games.records import LIST_SCOPE, Change, Place, Setting, Step
from inkscore.store.library import Library
from inkscore.store.tables import FORMAT
from tests.store.saves import enter, everything, numbers, on_disk, overwrite

SETTING = {"names": ["Ада", "Βο"], "dark": True}


def play(library):
    """Every field has a value of its own and is given by name, so that one read as another shows."""
    ada, bo, cy = Player(id="a", name="Ада"), Player(id="b", name="Βο"), Player(id="c", name="Zoë")
    rules = Rules(
        lowest_wins=True, ending="limit", goal=100, play_on=False, dealer_mark=True, round_sums=(26, 78)
    )
    hearts = Rivalry(
        id="hearts", name="Hearts", players=(ada, bo), rules=rules, game_id="third", former_players=(cy,)
    )
    first = Game(
        id="first",
        rivalry_id="hearts",
        number=1,
        players=(cy, ada),
        rules=Rules(play_on=True, row_names=("Birds", "Eggs")),
        rows=(Row(scores=(0, None)), Row(scores=(-999_999, 16), sums=("", "12+7-3"))),
        started=1_700_000_000,
        finished=1_700_003_600,
        winners=("a", "c"),
        note="Shared",
    )
    second = first._replace(id="second", number=2, winners=())
    rows = (
        Row((None, 40), kind="start"),
        *(Row((n, 1)) for n in range(70)),
        Row((-3, None), kind="adjustment"),
    )
    third = Game("third", "hearts", 3, (ada, bo), rules, (*rows, Row((None, None))), 1_700_009_000)
    club = Session(
        id="club",
        name="Club",
        started=1_700_010_000,
        lines=("player Ada 1", "player Bo 2"),
        opening=Opening(stage="rolls", accepted=("Ada",), rolls=(("Bo", 5),)),
    )
    deleted = Session("deleted", "Deleted", 5, ())
    typed = third._replace(rows=(*rows, Row((57, None))))
    for change in (
        Change(LIST_SCOPE, "importing", (hearts, first, second, third, club, deleted)),
        Change(LIST_SCOPE, "deleting", remove=(deleted,)),
        Change("club", "a player", (club._replace(lines=(*club.lines, "player Cy 1"), opening=Opening()),)),
        Change("hearts", "deleting game 2", remove=(second,)),
        Change("hearts", "Ада's 57", (typed,), place=Place(game_id="third", row=72, seat=0)),
        Change("hearts", "renaming", (hearts._replace(name="Black Lady"),)),
        Setting("sample", SETTING),
    ):
        library.apply(change)
    library.undo("hearts")


@pytest.fixture(params=range(1, FORMAT + 1))
def sample(request, tmp_path):
    packed = Path(__file__).parent / "samples" / f"format-{request.param}.db.gz"
    folder = tmp_path / "sample"
    folder.mkdir()
    (folder / "scores-1.db").write_bytes(gzip.decompress(packed.read_bytes()))
    return folder


def test_the_sample_holds_every_record_and_step(sample, library):
    play(library)
    with Library.open(sample) as saved:
        assert (saved.opening_notice, saved.setting("sample")) == (None, SETTING)
        assert saved.game("third").rows[-1].scores == (57, None)
        turns = [("redo", "hearts"), *[("undo", "hearts")] * 3, ("undo", "club"), *[("undo", LIST_SCOPE)] * 2]
        for direction, scope in turns:
            assert everything(saved) == everything(library)
            assert getattr(saved, direction)(scope) == getattr(library, direction)(scope) is not None
        assert saved.shelf() == ()


def test_play_goes_on_in_a_new_pair_and_the_sample_stays(sample):
    before = (sample / "scores-1.db").read_bytes()
    with Library.open(sample) as saved:
        enter(saved, "hearts", 9)
        saved.wait_saved()
        assert on_disk(sample) == everything(saved)
    assert numbers(sample) == [1, 2] and (sample / "scores-1.db").read_bytes() == before


def test_a_flipped_bit_is_reported_or_changes_no_record(sample):
    def records():
        return [each for each in on_disk(sample) if not isinstance(each, Step | None)]

    path, whole = sample / "scores-1.db", records()
    original, reported = path.read_bytes(), 0
    chance = random.Random(1)
    for at in chance.sample([at for at, byte in enumerate(original[:65536]) if byte], 500):
        overwrite(path, at, bytes([original[at] ^ 1 << chance.randrange(8)]))
        try:
            assert records() == whole
        except Refused:
            reported += 1
        overwrite(path, at, original[at : at + 1])
    assert reported > 300
