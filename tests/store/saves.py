"""Small moves on a library, and ways to look at the result."""

import random

from inkscore.games import sheet
from inkscore.games.chouette.session import Session
from inkscore.games.model import Rivalry, Row, Rules
from inkscore.games.names import new_id
from inkscore.games.records import LIST_SCOPE, Change, Place
from inkscore.store.library import Library


def create(library, name="Rummy", *, rounds=1, finished=0):
    rivalry, game = sheet.new_rivalry(name, ("Ada", "Bo", "Cy"), Rules(), 1_000)
    closed = tuple(Row((n, 2 * n, None)) for n in range(rounds - 1))
    game = game._replace(number=finished + 1, rows=closed + game.rows)
    library.apply(Change(LIST_SCOPE, f"creating {name}", (rivalry, game, *past_games(game, finished))))
    return rivalry.id


def past_games(like, count):
    return [
        like._replace(
            id=new_id(),
            number=n + 1,
            rows=(Row((n, 1, 2)),),
            finished=2_000,
            winners=(like.players[n % 3].id,),
        )
        for n in range(count)
    ]


def in_play(library, rivalry_id):
    return library.game(library.rivalry(rivalry_id).game_id)


def enter(library, rivalry_id, score, *, seat=0, row=-1, token=""):
    game = in_play(library, rivalry_id)
    row %= len(game.rows)
    changed = sheet.set_score(game, row, seat, score)
    library.apply(Change(rivalry_id, str(score), (changed,), place=Place(game.id, row, seat), token=token))


def open_score(library, rivalry_id):
    return in_play(library, rivalry_id).rows[-1].scores[0]


def finish(library, rivalry_id, *seats, now=3_000, token=""):
    game = in_play(library, rivalry_id)
    done = sheet.finish(game, tuple(game.players[seat].id for seat in seats), now)
    following = sheet.new_game(library.rivalry(rivalry_id), game.number + 1, now)
    library.apply(Change(rivalry_id, "finishing", (done, *following), token=token))
    return done


def add_bulk(library, size):
    """A session that takes about `size` bytes of the save."""
    noise = random.Random(size)
    session = Session(new_id(), "Bulk", 0, tuple(noise.randbytes(20).hex() for _ in range(size // 26)))
    library.apply(Change(LIST_SCOPE, "importing", (session,)))
    return session


def everything(library):
    """All records in order, with the steps at hand."""
    seen = [library.next_undo(LIST_SCOPE), library.next_redo(LIST_SCOPE)]
    for each in library.shelf():
        seen += each, library.next_undo(each.id), library.next_redo(each.id)
        if isinstance(each, Rivalry):
            seen += library.game(each.game_id), *library.history(each.id), dict(library.tally(each.id))
    return seen


def on_disk(folder):
    with Library.read_only(folder) as library:
        return everything(library)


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
