"""What the tests ask of the machine, and how thorough this run is."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "tests" / "examples"

IS_QUICK = bool(os.environ.get("INKSCORE_QUICK_TESTS"))
"""Set by `tools/test --quick`."""

_QUICK_PACKAGES = ("git", "mujs", "poppler-utils")  # The rest are emulators, browsers and displays.


def cases(count):
    """Returns how many of that many random cases this run tries."""
    return count // 4 if IS_QUICK else count


def needs(program, package):
    """Returns the program's path, or skips and names the Debian package. List that in .ci/packages.d/."""
    if IS_QUICK and package not in _QUICK_PACKAGES:
        pytest.skip("needs an emulator, a browser or a display")
    return shutil.which(program) or pytest.skip(f"needs the system package {package}")
