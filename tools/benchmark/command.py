"""Times the command line."""

import subprocess
import sys
from time import perf_counter


def seconds_for(*words: object, status: int = 0) -> float:
    started = perf_counter()
    done = subprocess.run([sys.executable, "-m", "inkscore", *map(str, words)], capture_output=True)
    if done.returncode != status:
        raise RuntimeError(done.stderr.decode())
    return perf_counter() - started
