"""Build the zip to copy to a reader."""

import argparse
import sys
from collections.abc import Callable
from itertools import count
from pathlib import Path

from tools.bundling import release
from tools.bundling.build import STEPS, build
from tools.bundling.host import CACHE, ROOT, BuildError
from tools.bundling.targets import TARGETS


def progress() -> Callable[[str], None]:
    steps = count(1)

    def begin(name: str) -> None:
        step = next(steps)
        print(f"[{'#' * step:.<{STEPS}}] {step}/{STEPS} {name}", file=sys.stderr, flush=True)

    return begin


def report(path: Path) -> Path:
    print(f"{path} ({path.stat().st_size / 1e6:.1f} MB)", flush=True)
    return path


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="tools/bundle",
        description=__doc__,
        epilog=f"Downloads are kept in {CACHE}; delete it for newer ones.",
    )
    parser.add_argument("devices", nargs="*", metavar="DEVICE", help=", ".join(TARGETS))
    parser.add_argument("--release", action="store_true", help="every zip, with sources and checksums")
    parser.add_argument(
        "-o", "--output", type=Path, default=ROOT / "dist", metavar="DIR", help="default: dist"
    )
    parser.add_argument("--mirror", metavar="URL", help="a Debian mirror, if this computer is not Debian 12")
    options = parser.parse_args()
    if options.release == bool(options.devices) or not TARGETS.keys() >= set(options.devices):
        parser.error(f"name any of {', '.join(TARGETS)}, or give --release")
    try:
        files = [
            report(build(device, options.output, progress(), options.mirror))
            for device in options.devices or TARGETS
        ]
        if options.release:
            print("Fetching the sources", file=sys.stderr, flush=True)
            files.append(report(release.pack_sources(files, options.output, options.mirror)))
            report(release.write_checksums(files, options.output))
    except (BuildError, OSError) as problem:
        print(f"tools/bundle: {problem}", file=sys.stderr)
        return 2
    return 0


sys.exit(main())
