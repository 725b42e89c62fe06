"""The play that is cut. It is seeded, so the host knows what the guest's disk must hold at each point."""

import gzip
import random
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Protocol

from inkscore.drivers.settings import FILE_NAME, save_touch
from inkscore.drivers.transform import Transform
from inkscore.exchange.backup.writing import write_backup
from inkscore.exchange.folder import save_new
from inkscore.exchange.histories.bgstats import read_bgstats
from inkscore.exchange.importing import plan_import
from inkscore.games.chouette.evening import Evening
from inkscore.games.errors import Refused
from inkscore.games.people import Person, side_of
from inkscore.games.records import LIST_SCOPE, Change, Record, Setting
from inkscore.games.sheet import moves
from inkscore.games.sheet.model import Rivalry, Rules, Spot
from inkscore.store.disk.pair import SMALLEST, Pair, journal_size
from inkscore.store.store import Store

NEW, FILES = "inkscore/data", "inkscore"
"""The data folder of a first start, and where exports and settings go."""

UPGRADED = {"upgraded/data": "format-1-played", "upgraded/later": "format-2"}
"""The data folders that hold a save of an earlier format, and the sample in each."""

EXPORT, SETTINGS = f"{FILES}/Backup.json", f"{FILES}/{FILE_NAME}"
OLD_SAVES = [f"{name}/scores-1.db" for name in UPGRADED]
PEOPLE = tuple(Person(name.lower(), name) for name in ("Ada", "Bo", "Cy"))
_SAMPLES = Path(__file__).parents[2] / "tests/store/samples"

Holding = dict[str, int]
"""A checksum for each save and file of a disk."""


class Witness(Protocol):
    def changed(self, moment: str, name: str, checksum: Callable[[], int]) -> None: ...

    def saved(self) -> None:
        """Every change so far has been acknowledged."""


def prepare(root: Path) -> None:
    """What the disk holds before the evening."""
    for name, sample in UPGRADED.items():
        pair = Pair(root / name, 1)
        pair.folder.mkdir(parents=True)
        pair.database.write_bytes(gzip.decompress((_SAMPLES / f"{sample}.db.gz").read_bytes()))
        # A journal that has been used has a blank header, and something after it.
        pair.journal.write_bytes(b"used".rjust(1024, b"\0").ljust(journal_size(SMALLEST), b"\0"))


def holding(root: Path) -> Holding:
    """Raises Refused if a save won't open or isn't sound. An empty file counts as none."""
    found = {}
    for name in (NEW, *UPGRADED):
        with Store.read_only(root / name) as store:
            found[name] = _fingerprint(store)
            soundness = store._table.tables.value("PRAGMA integrity_check")
            if trouble := store.take_notice() or soundness.removeprefix("ok"):
                raise Refused(trouble)
    for name in (EXPORT, SETTINGS, *OLD_SAVES):
        found[name] = _checksum(root / name)
    return found


def _checksum(path: Path) -> int:
    return zlib.crc32(path.read_bytes() if path.exists() else b"")


def _fingerprint(store: Store) -> int:
    """Of every record, and of what undo and redo would do."""
    facts: list[object] = [
        store.setting("theme"),
        store.steps.next_undo(LIST_SCOPE),
        sorted(store.people().items()),
    ]
    for entry in store.shelf():
        facts += entry, store.steps.next_undo(entry.id), store.steps.next_redo(entry.id)
        if isinstance(entry, Rivalry):
            facts += store.games_of(entry.id)
    return zlib.crc32(repr(facts).encode())


def play(root: Path, seed: int, rounds: int, witness: Witness) -> None:
    """From the very first start, through two copies to a new pair and a restart, and then two upgrades."""
    chance = random.Random(seed)

    def make(moment: str, name: str, store: Store, changes: Iterator[object]) -> None:
        for _ in changes:
            witness.changed(moment, name, lambda: _fingerprint(store))
            store.save()
            # Otherwise the next move is made during the commit, as a quick player's is.
            if chance.random() < 0.75:
                store.wait_saved()
                witness.saved()
        store.wait_saved()
        witness.saved()

    def written(moment: str, name: str) -> None:
        witness.changed(moment, name, lambda: _checksum(root / name))
        witness.saved()

    with Store.open(root / NEW) as store:
        make("first start", NEW, store, iter([None]))
        make("play", NEW, store, _game_of_rounds(store, "rummy", rounds, chance))
        store.make_room()
        make("new pair", NEW, store, iter([None]))
        make("play", NEW, store, _chouette(store, rounds))
    with Store.open(root / NEW) as store:
        make("history import", NEW, store, _history(store, 10 * rounds, chance))
        save_new(root / FILES, "Backup", ".json", write_backup(store))
        written("export", EXPORT)
        for touch in (Transform(swap=True), Transform(mirror_x=True), Transform()):
            save_touch(root / FILES, touch)
            written("settings change", SETTINGS)
        make(
            "settings change",
            NEW,
            store,
            (store.apply(Setting("theme", theme)) for theme in ("dark", "light")),
        )
        make("new pair", NEW, store, _import_too_large(store, chance))
    for number, name in enumerate(UPGRADED, 1):
        with Store.open(root / name) as store:
            make(f"migration {number}", name, store, iter([None]))
            make("play", name, store, _game_of_rounds(store, f"hearts-{number}", 1, chance))


def _game_of_rounds(store: Store, name: str, rounds: int, chance: random.Random) -> Iterator[object]:
    def put(label: str, *records: Record, token: str = "") -> None:
        store.apply(Change(name, label, records, token=token))

    rivalry = Rivalry(name, name.title(), tuple(map(side_of, PEOPLE)), Rules())
    game = moves.blank_game(rivalry, 1)._replace(id=f"{name}-1")
    yield store.apply(Change(LIST_SCOPE, f"creating {name}", (*PEOPLE, rivalry)))
    for row in range(rounds):
        for seat in range(len(PEOPLE)):
            score = chance.randrange(10, 100)
            for typed in (score // 10, score):
                game = moves.set_figure(game, Spot(row, seat), 100 * typed)
                yield put(str(typed), game, rivalry._replace(game_id=game.id), token=f"{row}:{seat}")
        game = moves.finalize(game)
        yield put(f"round {row + 1}", game)
    yield put("finishing", moves.finish(game, ("bo",), 1), rivalry)
    yield store.steps.undo(name)
    yield store.steps.redo(name)


def _chouette(store: Store, rounds: int) -> Iterator[object]:
    evening = Evening("club", "Club", 0, ("join Ada 1.00", "join Bo 1.00", "join Cy 1.00"))
    yield store.apply(Change(LIST_SCOPE, "creating Club", (evening,)))
    for line in ("pay Ada Bo 1.00", "pay Bo Cy 2.00", "pay Cy Ada 3.00") * rounds:
        evening = evening._replace(lines=(*evening.lines, line))
        yield store.apply(Change(evening.id, line, (evening,)))


def _history(store: Store, plays: int, chance: random.Random) -> Iterator[object]:
    """A BG Stats backup, then a later one with more plays. That is undone and redone."""

    def listed(names: list[str]) -> list[dict[str, object]]:
        return [{"id": id, "uuid": chance.randbytes(16).hex(), "name": name} for id, name in enumerate(names)]

    def one_play(day: int) -> dict[str, object]:
        seats = enumerate(chance.sample(range(4), 3))
        return {
            "uuid": chance.randbytes(16).hex(),
            "gameRefId": chance.randrange(3),
            "playDate": f"2020-{1 + day % 12:02}-{1 + day % 28:02} 12:00:00",
            "playerScores": [{"playerRefId": id, "score": str(9 - at), "winner": not at} for at, id in seats],
        }

    backup = {
        "players": listed(["Ada", "Bo", "Dee", "Eli"]),
        "games": listed(["Azul", "Catan", "Go"]),
        "plays": [],
    }
    for _ in range(2):
        backup["plays"] += map(one_play, range(plays))
        [change] = plan_import(store, read_bgstats(backup)).changes
        yield store.apply(change)
    yield store.steps.undo(LIST_SCOPE)
    yield store.steps.redo(LIST_SCOPE)


def _import_too_large(store: Store, chance: random.Random) -> Iterator[object]:
    """It overflows the pair in mid-commit. The copy that follows deletes the first pair."""
    bulk = Evening("bulk", "Bulk", 0, tuple(chance.randbytes(500).hex() for _ in range(3700)))
    yield store.apply(Change(LIST_SCOPE, "importing", (bulk,)))
    yield store.apply(Change(LIST_SCOPE, "deleting Rummy", remove=(store.rivalry("rummy"),)))
    yield store.steps.undo(LIST_SCOPE)
    yield store.apply(Change(LIST_SCOPE, "deleting Bulk", remove=(bulk,)))


def carry_on(root: Path) -> tuple[Holding, Holding]:
    """Starts again after a cut, plays and makes a new pair. Gives what the disk held before and after."""
    before = holding(root)
    for name in (NEW, *UPGRADED):
        with Store.open(root / name) as store:
            for _ in _game_of_rounds(store, "again", 1, random.Random(0)):
                store.wait_saved()
            store.make_room()
    save_touch(root / FILES, Transform(mirror_y=True))
    return before, holding(root)
