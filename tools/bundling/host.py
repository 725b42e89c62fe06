"""What the build needs of the computer it runs on: programs and a cache."""

import fcntl
import hashlib
import os
import shutil
import subprocess
from collections.abc import Callable, Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "inkscore-bundle"


class BuildError(Exception):
    """Why there is no zip, for whoever ran the command."""


def require(packages: Mapping[str, str]) -> None:
    """Name every missing program's Debian package at once, before any work is done."""
    missing = sorted({package for program, package in packages.items() if not shutil.which(program)})
    if missing:
        raise BuildError(f"install these first: sudo apt-get install {' '.join(missing)}")


def run(*command: str | Path, env: Mapping[str, str] | None = None, cwd: Path | None = None) -> str:
    environment = {**os.environ, **(env or {})}
    done = subprocess.run(command, capture_output=True, text=True, env=environment, cwd=cwd)
    if done.returncode:
        raise BuildError(f"{Path(command[0]).name} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def cached(kind: str, recipe: object, fill: Callable[[Path], None]) -> Path:
    """A folder that `fill` makes once for each recipe. No build ever sees half of it."""
    name = f"{kind}-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:12]}"
    folder, partial = CACHE / name, CACHE / f"{name}.partial"
    CACHE.mkdir(parents=True, exist_ok=True)
    with open(CACHE / f"{name}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            shutil.rmtree(partial, ignore_errors=True)
            partial.mkdir()
            fill(partial)
            partial.rename(folder)
    return folder
