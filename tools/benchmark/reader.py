"""The reader of the phone rows: it taps each control named on standard input, and prints the time."""

import os
import sys
import threading
from pathlib import Path

from inkscore.games.open_table import open_table
from tools.benchmark.rig import Rig, rig


def _open_table(reader: Rig) -> str:
    for id in ("table", "table:open", "back"):
        reader.tap(id)
    table = open_table(reader.app.store)
    assert table is not None
    return table.url


def serve(folder: Path) -> None:
    def read() -> None:
        for line in sys.stdin:
            reader.input.inbox.put(line.strip())
        reader.input.inbox.put("")

    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    with rig(folder) as reader:
        threading.Thread(target=read).start()
        while (line := reader.input.inbox.get()) != "":
            if line is None:
                reader.clock.elapsed += 1  # or the tap guard would keep every scene that a phone has replaced
                reader.app.step()
                reader.panel.updates.clear()  # or the benchmark's own record would count as memory
            else:
                print(_open_table(reader) if line == "open table" else reader.tap(line), flush=True)


if __name__ == "__main__":
    serve(Path(sys.argv[1]))
