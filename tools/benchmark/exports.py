"""`python -m tools.benchmark.exports FOLDER` makes every export, and prints its resident kilobytes."""

import sys
from pathlib import Path

from tools.benchmark.child import resident_kilobytes
from tools.benchmark.rig import rig


def _exports(*forms: str) -> str:
    return " ".join(f"export export:{form} cancel" for form in forms)


_TAPS = f"""
    files files:backup cancel back
    rivalry:1 {_exports("png", "pdf", "text", "csv", "json")}
    export export:tally export:bgsplay cancel export share back back
    rivalry:3 {_exports("png", "pdf", "chouette")}
"""

if __name__ == "__main__":
    if "--without-openssl" in sys.argv:  # as in a reader's zip
        sys.modules.update(_hashlib=None, _ssl=None)
    with rig(Path(sys.argv[1])) as reader:
        for control in _TAPS.split():
            reader.tap(control)
        print(resident_kilobytes())
