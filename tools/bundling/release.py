"""What is published beside the zips: the sources of their GPL and LGPL parts, and checksums."""

import hashlib
import re
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZipFile

from tools.bundling import debian, wheels

# Their terms name the GPL only for build scripts, tests or packaging, or beside a permissive licence.
_ONLY_MENTION_IT = {
    "freetype",
    "harfbuzz",
    "libffi",
    "libpng1.6",
    "libzstd",
    "python3.11",
    "sqlite3",
    "xz-utils",
}


def copyleft_origins(zips: Iterable[Path]) -> set[str]:
    """The Debian sources of the zips' GPL and LGPL parts, each as NAME=VERSION."""
    found = set()
    for path in zips:
        with ZipFile(path) as archive:
            (contents,) = (name for name in archive.namelist() if name.endswith("/licences/CONTENTS"))
            for package, name, version in re.findall(
                r"(\S+) \((\S+)=(\S+)\)", archive.read(contents).decode()
            ):
                terms = archive.read(contents.removesuffix("CONTENTS") + package)
                if re.search(rb"GPL|General\s+Public", terms) and name not in _ONLY_MENTION_IT:
                    found.add(f"{name}={version}")
    return found


def pack_sources(zips: Iterable[Path], folder: Path, mirror: str | None) -> Path:
    """The Python libraries are small, so all are included, whatever their licence."""
    with tempfile.TemporaryDirectory() as scratch:
        sources = Path(scratch, "inkscore-sources")
        (sources / "debian").mkdir(parents=True)
        debian.fetch_sources(copyleft_origins(zips), sources / "debian", mirror)
        shutil.copytree(wheels.fetch(wheels.requirements()), sources / "python")
        return Path(shutil.make_archive(str(folder / sources.name), "tar", scratch, sources.name))


def write_checksums(files: Iterable[Path], folder: Path) -> Path:
    """In the form that `sha256sum --check` reads."""
    lines = []
    for path in files:
        with path.open("rb") as file:
            lines.append(f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {path.name}\n")
    (folder / "SHA256SUMS").write_text("".join(lines))
    return folder / "SHA256SUMS"
