"""Proves that a zip about to be made is whole. A reader would only show a gap when its owner tapped on it."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from tools.bundling.host import ROOT, BuildError

_OWN_IMPORT = re.compile(r"^\s*(?:from|import) (inkscore[\w.]*)", re.MULTILINE)
_FONTS = tuple(f"IBMPlexSans-{weight}.{kind}" for weight in ("Regular", "Bold") for kind in ("ttf", "woff"))


def check_app(modules: Path) -> None:
    """`modules` holds the app as source."""
    if missing := sorted({*_missing_modules(modules), *_missing_data(modules)}):
        raise BuildError(f"the zip would lack {', '.join(missing[:8])}; is this checkout whole?")


def check_launcher(path: Path) -> None:
    if path.suffix != ".png" and b"\r" in path.read_bytes():
        raise BuildError(f"{path} has CRLF line ends, which a reader cannot run; check it out again")


def _missing_modules(modules: Path) -> Iterator[str]:
    sources = (modules / "inkscore").rglob("*.py")
    imported = {name for source in sources for name in _OWN_IMPORT.findall(source.read_text("utf-8"))}
    for name in {"inkscore.__main__", *imported}:
        path = modules.joinpath(*name.split("."))
        if not (path.is_dir() or path.with_suffix(".py").is_file()):
            yield name


def _missing_data(modules: Path) -> Iterator[str]:
    """What pyproject.toml gives to a wheel, less what only a desktop needs."""
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["package-data"]
    for package, patterns in (listed | {"inkscore.fonts": _FONTS}).items():
        for pattern in set(patterns) - {"py.typed"}:
            wanted = f"{package.replace('.', '/')}/{pattern}"
            if not any(modules.glob(wanted)):
                yield wanted
