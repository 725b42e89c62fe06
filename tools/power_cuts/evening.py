"""The play that is cut. It is seeded, so the host knows what the guest's save must hold at each point."""

import random
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from inkscore.games import sheet
from inkscore.games.chouette.session import Session
from inkscore.games.model import Game, Player, Rivalry, Rules
from inkscore.games.records import LIST_SCOPE, Change, Record, Setting
from inkscore.store.library import Library

FOLDER = "inkscore/data"
PLAYERS = tuple(Player(name.lower(), name) for name in ("Ada", "Bo", "Cy"))


def fingerprint(library: Library) -> int:
    """Of every record, and of what undo and redo would do."""
    facts: list[object] = [library.setting("theme"), library.next_undo(LIST_SCOPE)]
    for each in library.shelf():
        facts += each, library.next_undo(each.id), library.next_redo(each.id)
        if isinstance(each, Rivalry):
            facts += library.game(each.game_id), *library.history(each.id)
    return zlib.crc32(repr(facts).encode())


def play(
    folder: Path, seed: int, rounds: int, changed: Callable[[Library], None], saved: Callable[[], None]
) -> None:
    """From the very first start, through two copies to a new pair and a restart."""
    chance = random.Random(seed)

    def make(library: Library, moves: Iterator[object]) -> None:
        for _ in moves:
            changed(library)
            library.save()
            # Otherwise the next move is made during the commit, as a quick player's is.
            if chance.random() < 0.75:
                library.wait_saved()
                saved()
        library.wait_saved()
        saved()

    with Library.open(folder) as library:
        make(library, _game_of_rounds(library, "rummy", rounds, chance))
        library.make_room()
        make(library, _chouette(library, rounds))
    with Library.open(folder) as library:
        make(library, _game_of_rounds(library, "hearts", rounds, chance))
        make(library, _import_too_large(library, chance))


def _game_of_rounds(library: Library, name: str, rounds: int, chance: random.Random) -> Iterator[object]:
    def put(label: str, *records: Record, token: str = "") -> None:
        library.apply(Change(name, label, records, token=token))

    game = Game(f"{name} 1", name, 1, PLAYERS, Rules(), sheet.blank_rows(Rules(), len(PLAYERS)), 0)
    rivalry = Rivalry(name, name.title(), PLAYERS, Rules(), game.id)
    following = game._replace(id=f"{name} 2", number=2)
    yield library.apply(Change(LIST_SCOPE, f"creating {name}", (rivalry, game)))
    for row in range(rounds):
        for seat in range(len(PLAYERS)):
            score = chance.randrange(10, 100)
            for typed in (score // 10, score):
                game = sheet.set_score(game, row, seat, typed)
                yield put(str(typed), game, token=f"{row}:{seat}")
        game = sheet.finalize(game)
        yield put(f"round {row + 1}", game)
    yield put("finishing", sheet.finish(game, ("bo",), 1), following, rivalry._replace(game_id=following.id))
    yield library.undo(name)
    yield library.redo(name)
    yield library.apply(Setting("theme", name))


def _chouette(library: Library, rounds: int) -> Iterator[object]:
    session = Session("club", "Club", 0, ())
    yield library.apply(Change(LIST_SCOPE, "creating Club", (session,)))
    for line in ("double all", "take Bo", "win box") * rounds:
        session = session._replace(lines=(*session.lines, line))
        yield library.apply(Change(session.id, line, (session,)))


def _import_too_large(library: Library, chance: random.Random) -> Iterator[object]:
    """It overflows the pair in mid-commit. The copy that follows deletes the first pair."""
    bulk = Session("bulk", "Bulk", 0, tuple(chance.randbytes(500).hex() for _ in range(3700)))
    yield library.apply(Change(LIST_SCOPE, "importing", (bulk,)))
    yield library.apply(Change(LIST_SCOPE, "deleting Rummy", remove=(library.rivalry("rummy"),)))
    yield library.undo(LIST_SCOPE)
    yield library.apply(Change(LIST_SCOPE, "deleting Bulk", remove=(bulk,)))


def carry_on(folder: Path) -> tuple[int, int]:
    """Start again after a cut, play, and make a new pair. Gives the fingerprints before and after."""
    with Library.open(folder) as library:
        assert library.opening_notice is None, library.opening_notice
        before = fingerprint(library)
        for _ in _game_of_rounds(library, "again", 1, random.Random(0)):
            library.wait_saved()
        library.make_room()
        return before, fingerprint(library)
