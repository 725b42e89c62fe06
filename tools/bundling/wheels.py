"""The pure-Python libraries that pyproject.toml asks for."""

import re
import sys
import tempfile
import tomllib
from collections.abc import Sequence
from pathlib import Path

from tools.bundling.host import ROOT, cached, run

# A reader opens no window, and gets the other two from Debian.
_NOT_FROM_WHEELS = {"pygame-ce", "pillow", "pyserial"}
_ANY_MACHINE = ("--only-binary=:all:", "--platform=any", "--implementation=py", "--python-version=3.11")


def requirements() -> list[str]:
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    return [line for line in listed if re.split(r"[^\w.-]", line)[0].lower() not in _NOT_FROM_WHEELS]


def fetch(wanted: Sequence[str], *pip_options: str) -> Path:
    """A folder that holds them unpacked, beside their .dist-info folders."""

    def install(folder: Path) -> None:
        with tempfile.TemporaryDirectory() as environment:
            run(sys.executable, "-m", "venv", environment)
            pip = (Path(environment, "bin", "python"), "-m", "pip", "install", "--no-compile")
            run(*pip, *_ANY_MACHINE, *pip_options, "--target", folder, *wanted)

    return cached("wheels", (sorted(wanted), pip_options), install)
