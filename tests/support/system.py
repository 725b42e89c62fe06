import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "tests" / "examples"


def needs(program, package):
    """The program's path, or a skip that names the Debian package. List that in .ci/packages.d/."""
    return shutil.which(program) or pytest.skip(f"needs the system package {package}")
