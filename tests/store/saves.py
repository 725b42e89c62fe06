"""Small moves on a store, and ways to look at the result. Scores here are in hundredths, as stored."""

import gzip
import json
import random
import sqlite3
from contextlib import closing
from pathlib import Path

from inkscore.games.chouette.evening import Evening
from inkscore.games.commands import finishing, scoring
from inkscore.games.names import new_id
from inkscore.games.people import Person, side_of
from inkscore.games.records import LIST_SCOPE, Change
from inkscore.games.sheet import moves
from inkscore.games.sheet.model import Rivalry, Row, Rules, Spot
from inkscore.store.store import Store

SAMPLES = Path(__file__).parent / "samples"
PEOPLE = tuple(Person(name.lower(), name) for name in ("Ada", "Bo", "Cy"))


def create(store, name="Rummy", *, rounds=1, finished=0):
    """A rivalry whose game in play is stored, and has a figure in its last seat."""
    rivalry = Rivalry(new_id(), name, tuple(map(side_of, PEOPLE)), Rules(), new_id())
    rows = (*(Row((n, 2 * n, None)) for n in range(rounds - 1)), Row((None, None, 1)))
    game = moves.blank_game(rivalry, finished + 1)._replace(id=rivalry.game_id, rows=rows)
    people = [person for person in PEOPLE if person.id not in store.people()]
    store.apply(Change(LIST_SCOPE, f"creating {name}", (*people, rivalry, game, *past_games(game, finished))))
    return rivalry.id


def past_games(like, count):
    return [
        like._replace(
            id=new_id(),
            number=n + 1,
            rows=(Row((n, 1, 2)),),
            finished=2_000,
            winners=(like.sides[n % 3].id,),
        )
        for n in range(count)
    ]


def in_play(store, rivalry_id):
    return scoring.game_in_play(store, store.rivalry(rivalry_id))


def enter(store, rivalry_id, score, *, seat=0, row=-1, token=""):
    game = in_play(store, rivalry_id)
    spot = Spot(row % len(game.rows), seat)
    change = scoring.keep(store, moves.set_figure(game, spot, score), str(score), 2_500, spot)
    store.apply(change._replace(token=token))


def open_score(store, rivalry_id):
    return in_play(store, rivalry_id).rows[-1].scores[0]


def finish(store, rivalry_id, *seats, now=3_000, token=""):
    game = in_play(store, rivalry_id)
    change = finishing.record(store, game, tuple(game.sides[seat].id for seat in seats), now)
    store.apply(change._replace(token=token))
    return store.game(game.id)


def add_bulk(store, size):
    """An evening that takes about `size` bytes of the save."""
    noise = random.Random(size)
    evening = Evening(new_id(), "Bulk", 0, tuple(noise.randbytes(20).hex() for _ in range(size // 26)))
    store.apply(Change(LIST_SCOPE, "importing", (evening,)))
    return evening


def everything(store):
    """All records in order, with the steps at hand."""
    seen = [store.steps.next_undo(LIST_SCOPE), store.steps.next_redo(LIST_SCOPE), *store.named_people()]
    for entry in store.shelf():
        seen += entry, store.steps.next_undo(entry.id), store.steps.next_redo(entry.id)
        if isinstance(entry, Rivalry):
            seen += *store.games_of(entry.id), dict(store.tally(entry.id))
    return seen


def on_disk(folder):
    with Store.read_only(folder) as store:
        return everything(store)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def sizes(folder):
    return {path.name: path.stat().st_size for path in folder.iterdir()}


def numbers(folder):
    return sorted(int(path.stem.removeprefix("scores-")) for path in folder.glob("*.db"))


def overwrite(path, at, data):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(data)


def unpacked(sample, folder):
    """A data folder that holds that sample save."""
    folder.mkdir(exist_ok=True)
    (folder / "scores-1.db").write_bytes(gzip.decompress((SAMPLES / f"{sample}.db.gz").read_bytes()))
    return folder


def released_turns():
    """What the code that wrote `format-1-played` made of it: a backup before and after each undo or redo."""
    return json.loads(gzip.decompress((SAMPLES / "format-1-played.json.gz").read_bytes()))


def flip_a_bit(folder, query):
    """In the first blob that the query finds, wherever the file has those bytes."""
    path = folder / "scores-1.db"
    with closing(sqlite3.connect(":memory:")) as copy:
        copy.deserialize(path.read_bytes())
        [body] = copy.execute(query).fetchone()
    middle = len(body) // 2
    spoilt = body[:middle] + bytes([body[middle] ^ 4]) + body[middle + 1 :]
    assert body in path.read_bytes()
    overwrite(path, 0, path.read_bytes().replace(body, spoilt))
