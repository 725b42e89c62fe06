import argparse
import platform
import sys
import tempfile
from pathlib import Path

import PIL

from tools.benchmark import process, taps
from tools.benchmark.evening import print_evening
from tools.benchmark.report import Row, print_rows

PARTS = "taps", "start", "memory", "phones", "evening"


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/bench", description="Exits 1 if a budget is missed.")
    parser.add_argument("--only", choices=PARTS, action="append", help="measure just this part")
    parser.add_argument("--runs", type=int, default=21, help="that each median is taken over (default: 21)")
    parser.add_argument("--taps", type=int, default=10_000, help="for the memory rows (default: 10,000)")
    parser.add_argument("--emulated", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    parts = options.only or PARTS

    print(f"Python {platform.python_version()}, Pillow {PIL.__version__}, {platform.machine()}\n", flush=True)
    rows: list[Row] = []
    with tempfile.TemporaryDirectory(prefix="inkscore-bench-") as name:
        scratch = Path(name)
        folders = taps.prepare(scratch)
        if "taps" in parts:
            rows, repaint = taps.measure_sheets(folders, options.runs)
            rows += taps.measure_statistics(folders)
            rows += taps.measure_chouettes(scratch, options.runs, repaint)
        if "start" in parts:
            rows += process.measure_start(folders, options.runs)
        if "memory" in parts:
            rows += process.measure_memory(folders, options.taps, options.emulated)
        if "phones" in parts:
            from tools.benchmark.phones import measure_phones

            rows += measure_phones(scratch, options.emulated)
        print_rows(rows)
        if "evening" in parts:
            print_evening(scratch)
    return int(any(row.met is False for row in rows))


sys.exit(main())
