"""Times a part of the workload with each hand-made memo, and again with it switched off."""

import gc
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean
from time import thread_time
from typing import Any

from inkscore.cli import preload
from inkscore.games.chouette import replay
from inkscore.games.sheet import playing, questions, totals
from inkscore.games.sheet.model import Game
from inkscore.ink import lettering
from inkscore.store import cache
from inkscore.store.store import Store
from tools.benchmark import samples
from tools.benchmark.bench import Bench
from tools.benchmark.caches import workload
from tools.benchmark.caches.unreached import print_unreached
from tools.benchmark.rig import rig

Part = Callable[[Bench, workload.Timer], None]


def _ask_the_table(self: cache.Cache, _: object, query: Callable[..., Any], *arguments: object) -> Any:
    with self._backlog as table:
        return query(table, *arguments)


def _work_it_out(self: Store, work: Callable[..., Any], *arguments: object) -> Any:
    return work(self, *arguments)


def _list_questions(game: Game, index: int) -> list[questions.Asked]:
    return questions._row_questions(playing.played(game), index)


def _replace(old: object, new: object) -> None:
    """Replaces a function wherever it has been imported."""
    modules = [module for name, module in sys.modules.items() if name.startswith("inkscore")]
    for holder in *modules, cache.Cache, Store:
        for name in [name for name, value in vars(holder).items() if value is old]:
            setattr(holder, name, new)
    totals._engine.cache_clear()


_plain, _wizard, _tarot = (partial(workload.play_sheet, name=name) for name in ("plain", "wizard", "tarot"))
_chouette = partial(workload.play_chouette, round_number=50)
MEMOS: dict[str, tuple[Any, Any, Part]] = {
    "totals": (totals._sums_of, partial(totals._added_up), workload.play_long_game),
    "store": (cache.Cache.answer, _ask_the_table, _plain),
    "replay": (replay._replay_for, lambda _: replay._Replayer(), _chouette),
    "glyphs": (lettering._glyphs, partial(lettering._Glyphs), workload.look_things_up),
    "advances": (lettering._advances, partial(lettering._Advances), workload.look_things_up),
    "played": (playing.played, lambda game: playing._played(game, None), _wizard),
    "questions": (questions.row_questions, _list_questions, _wizard),
    "derived": (Store.derived, _work_it_out, workload.look_things_up),
    "reading ahead": (preload._reading_ahead, lambda _: iter(()), workload.look_things_up),
    "drawing ahead": (preload.draw_ahead, lambda *_: None, _tarot),
}
"""Each has its function, a stand-in that remembers nothing, and the part that uses it.

A stand-in must be an object of its own, so that `_replace` can swap it back.
"""


def _times(bench: Bench, part: Part) -> dict[str, float]:
    taken = defaultdict(list)

    def timer(what: str, call: Callable[[], object]) -> None:
        started = thread_time()
        call()
        taken[what].append(thread_time() - started)

    part(bench, timer)
    return {what: mean(seconds) for what, seconds in taken.items()}


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="inkscore-bench-") as scratch:
        bench, usual = Bench(Path(scratch), 1, 0, False), {}
        gc.disable()
        print("| memo | the tap that gains most | ms with it | ms without |\n|---|---|--:|--:|")
        for name, (function, stand_in, part) in MEMOS.items():
            if part not in usual:
                _times(bench, part)  # It loads the code and fills the other caches.
                usual[part] = _times(bench, part)
            _replace(function, stand_in)
            without = _times(bench, part)
            _replace(stand_in, function)
            _, what = max((without[what] - seconds, what) for what, seconds in usual[part].items())
            figures = f"{1000 * usual[part][what]:.1f} | {1000 * without[what]:.1f}"
            print(f"| {name} | {what} | {figures} |", flush=True)
        gc.collect()
        with rig(bench.sample(samples.BIG)) as reader:
            reader.finish_chores()
            started = thread_time()
            gc.collect()
            print(f"| collecting when idle | a full search | 0 | {1000 * (thread_time() - started):.1f} |")


if __name__ == "__main__":
    main()
    print_unreached()
