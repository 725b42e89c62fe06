"""Debian 12's packages and sources, fetched by a private apt that leaves the computer's own state alone."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from os.path import normpath
from pathlib import Path
from typing import NamedTuple

from tools.bundling.host import BuildError, cached, run

SUITES = ("bookworm", "bookworm-updates", "bookworm-security")
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
INTERPRETER = "python3.11-minimal"
LIBRARY = ("libpython3.11-minimal", "libpython3.11-stdlib")
# Two are compiled, and pyserial's wheel lacks its licence.
MODULES = {"python3-pil": "PIL", "python3-evdev": "evdev", "python3-serial": "serial"}
# base-files holds the licence texts that the others only cite.
WANTED = (INTERPRETER, *LIBRARY, *MODULES, "base-files")


class Packages(NamedTuple):
    """One unpacked folder a package, so that every file's owner, and so its licence, is known."""

    folder: Path

    def find(self, path: str) -> Path | None:
        """The real file or folder behind `path`, through links that may lead into another package."""
        for package in sorted(self.folder.iterdir()):
            candidate = package / path
            if candidate.is_symlink():
                target = Path("/", path).parent / candidate.readlink()
                return self.find(normpath(target).lstrip("/"))
            if candidate.exists():
                return candidate
        return None

    def owner(self, file: Path) -> str:
        return file.relative_to(self.folder).parts[0]

    def copyright(self, package: str) -> Path:
        return self._need(f"usr/share/doc/{package}") / "copyright"

    def common_licence(self, name: str) -> Path | None:
        return self.find(f"usr/share/common-licenses/{name}")

    def origin(self, package: str) -> str:
        """The source that it was built from, as NAME=VERSION."""
        return (self.folder / package / "origin").read_text().replace(" ", "=")

    def library(self, soname: str, triplet: str) -> Path:
        return self.find(f"lib/{triplet}/{soname}") or self._need(f"usr/lib/{triplet}/{soname}")

    def _need(self, path: str) -> Path:
        if found := self.find(path):
            return found
        raise BuildError(f"no downloaded package holds {path}")


def fetch(architecture: str, mirror: str | None) -> Packages:
    return Packages(cached(f"debian-12-{architecture}", WANTED, partial(_download, architecture, mirror)))


def fetch_sources(origins: Iterable[str], folder: Path, mirror: str | None) -> None:
    """Each origin is NAME or NAME=VERSION. apt checks every file against Debian's signed index."""
    with _private_apt("deb-src", "amd64", mirror, folder) as apt_get:
        apt_get("source", "--download-only", "--only-source", *sorted(origins))


def _download(architecture: str, mirror: str | None, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        archives = Path(scratch)
        with _private_apt("deb", architecture, mirror, archives) as apt_get:
            apt_get("install", "--download-only", "--no-install-recommends", *WANTED)
        for archive in archives.glob("*.deb"):
            package = folder / archive.name.partition("_")[0]
            run("dpkg-deb", "--extract", archive, package)
            origin = run("dpkg-deb", "--show", "--showformat=${source:Package} ${source:Version}", archive)
            (package / "origin").write_text(origin)


def _repositories(mirror: str | None) -> list[str]:
    if mirror:
        return [f"{mirror} {SUITES[0]} main"]
    own = run(
        "apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI) $(RELEASE) $(COMPONENT)"
    )
    endings = tuple(f" {suite} main" for suite in SUITES)
    if repositories := sorted({line for line in own.splitlines() if line.endswith(endings)}):
        return repositories
    raise BuildError("apt has no source for Debian 12 here: name a Debian mirror with --mirror URL")


@contextmanager
def _private_apt(
    kind: str, architecture: str, mirror: str | None, downloads: Path
) -> Iterator[Callable[..., str]]:
    """An apt-get with fresh lists of that kind, which believes that nothing is installed."""
    with tempfile.TemporaryDirectory() as scratch:
        apt = Path(scratch)
        for part in ("lists/partial", "empty"):
            (apt / part).mkdir(parents=True)
        (apt / "status").touch()
        lines = [f"{kind} [signed-by={KEYRING}] {repository}\n" for repository in _repositories(mirror)]
        (apt / "sources.list").write_text("".join(lines))
        (apt / "apt.conf").write_text(
            "#clear APT::Update;\n#clear DPkg;\n#clear Acquire::IndexTargets::deb::DEP-11;\n"
        )
        settings = {
            "APT::Architecture": architecture,
            "APT::Architectures": architecture,
            "Acquire::Languages": "none",
            "Acquire::Retries": 3,
            "Dir::Cache": apt,
            "Dir::Cache::Archives": downloads,
            "Dir::Etc::PreferencesParts": apt / "empty",
            "Dir::Etc::SourceList": apt / "sources.list",
            "Dir::Etc::SourceParts": apt / "empty",
            "Dir::State": apt,
            "Dir::State::status": apt / "status",
        }
        options = [f"-o{name}={value}" for name, value in settings.items()]
        apt_get = partial(run, "apt-get", "-qq", "-c", apt / "apt.conf", *options, cwd=downloads)
        apt_get("update", "--error-on=any")
        yield apt_get
