"""The pure-Python libraries that pyproject.toml asks for."""

import re
import shutil
import sys
import tempfile
import tomllib
from collections.abc import Sequence
from pathlib import Path
from zipfile import ZipFile

from tools.bundling.host import ROOT, cached, run

# A reader opens no window, and gets the other two from Debian.
_NOT_FROM_WHEELS = {"pygame-ce", "pillow", "pyserial"}
_DEBIANS_PILLOW = "9.4.0"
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
            pillow = _empty_wheel("pillow", _DEBIANS_PILLOW, Path(environment))
            run(*pip, *_ANY_MACHINE, *pip_options, "--target", folder, pillow, *wanted)
        shutil.rmtree(folder / f"pillow-{_DEBIANS_PILLOW}.dist-info")

    return cached("wheels", (sorted(wanted), pip_options), install)


def _empty_wheel(name: str, version: str, folder: Path) -> Path:
    """Tells pip what a reader already has, so that it picks versions of the rest which work with that."""
    path = folder / f"{name}-{version}-py3-none-any.whl"
    files = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
    }
    with ZipFile(path, "w") as wheel:
        for file, text in files.items():
            wheel.writestr(f"{name}-{version}.dist-info/{file}", text)
    return path
