"""Run a fresh zip's own Python under qemu-user, with no network but loopback.

The checkout's `tools` and `tests` can be imported there, and `sys.executable` can be started.
"""

import argparse
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZipFile

from tools.bundling import runtime, wheels
from tools.bundling.build import build
from tools.bundling.host import ROOT, BuildError, require
from tools.bundling.targets import TARGETS, python_command

OFFLINE = ("unshare", "--map-root-user", "--net", "sh", "-c", 'busybox ip link set lo up && exec "$@"', "-")


def unpack(path: Path, folder: Path) -> None:
    """ZipFile alone forgets which files are programs."""
    with ZipFile(path) as archive:
        for entry in archive.infolist():
            Path(archive.extract(entry, folder)).chmod(entry.external_attr >> 16 & 0o777)


def prepare(device: str, extras: list[str], folder: Path) -> Path:
    target = TARGETS[device]
    require({target.processor.qemu: "qemu-user", "busybox": "busybox-static", "unshare": "util-linux"})
    unpack(build(device, folder, lambda step: None), folder)
    app = folder / target.folder
    if extras:
        shutil.copytree(wheels.fetch(extras, "--no-deps"), app / runtime.MODULES, dirs_exist_ok=True)
    for name in ("tools", "tests"):
        (app / runtime.MODULES / name).symlink_to(ROOT / name)
    python = app / "bin" / "python"
    *loader, program = python_command(target.processor, app)
    command = shlex.join([*loader, "--argv0", str(python), program, "-I", "-S", "-B", "-X", "utf8"])
    python.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    python.chmod(0o755)
    return python


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="tools/bundle-python", description=__doc__, usage="%(prog)s [OPTIONS] -- PYTHON_ARGUMENTS"
    )
    parser.add_argument("--device", choices=TARGETS, default="remarkable")
    parser.add_argument(
        "--with",
        dest="extras",
        action="append",
        default=[],
        metavar="PACKAGE",
        help="add a pure-Python package",
    )
    parser.add_argument("arguments", nargs="*", help=argparse.SUPPRESS)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        try:
            python = prepare(options.device, options.extras, Path(scratch))
        except BuildError as problem:
            parser.exit(2, f"{parser.prog}: {problem}\n")
        return subprocess.call([*OFFLINE, python, *options.arguments])


if __name__ == "__main__":
    sys.exit(main())
