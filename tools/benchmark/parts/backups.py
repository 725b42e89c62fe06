"""Writing a backup and merging it, at three sizes."""

from collections.abc import Callable, Iterator
from time import process_time

from inkscore.exchange.backup.importing import backup_changes
from inkscore.exchange.backup.reading import read_backup
from inkscore.exchange.backup.writing import write_backup
from inkscore.store.store import Store
from tools.benchmark import samples
from tools.benchmark.bench import Bench
from tools.benchmark.report import Measurement, ms
from tools.benchmark.rig import NOW

FEW, MANY = 1_500, 15_000


def _cpu(work: Callable[[], object]) -> float:
    started = process_time()
    work()
    return process_time() - started


def _costs(bench: Bench, source: Store) -> dict[str, float]:
    def import_it() -> None:
        for change in backup_changes(target, read_backup(content, NOW))[0]:
            target.apply(change)
        target.wait_saved()

    writing, content = _cpu(lambda: write_backup(source)), write_backup(source)
    with Store.open(bench.folder()) as target:
        return {
            "writing a backup": writing,
            "restoring it": _cpu(import_it),
            "merging it again": _cpu(import_it),
        }


def measure(bench: Bench) -> Iterator[Measurement]:
    with Store.read_only(bench.sample(samples.BIG)) as store:
        for what, seconds in _costs(bench, store).items():
            yield Measurement(f"{samples.BIG}: {what}, CPU", ms(seconds))
    costs = []
    for games in (FEW, MANY):
        samples.save_rivalry(folder := bench.folder(), games)
        with Store.read_only(folder) as store:
            costs.append(_costs(bench, store))
    for what, few in costs[0].items():
        many = costs[1][what]
        yield Measurement(f"{MANY:,} games: {what}, CPU", f"{ms(many)}, {many / few:.1f} × {FEW:,} games")
