"""From nothing to one reader's zip."""

import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from tools.bundling import bridge, debian, licences, parts, runtime, wheels
from tools.bundling.host import BuildError, require
from tools.bundling.targets import LAUNCHERS, TARGETS, Target

LARGEST_ZIP = 20_000_000
LOG_BYTES = 65_536  # as in launchers/common.sh
STEPS = 6


def programs(target: Target) -> dict[str, str]:
    """Each program that the build runs, with its Debian package."""
    return {
        "apt-get": "apt",
        "dpkg-deb": "dpkg",
        "readelf": "binutils",
        **(bridge.PROGRAMS if target.bridges else {}),
        # Bytecode must be made by the version that runs it.
        **({} if sys.version_info[:2] == (3, 11) else {target.processor.qemu: "qemu-user"}),
    }


def build(device: str, folder: Path, begin: Callable[[str], None], mirror: str | None = None) -> Path:
    """`begin` hears of each of the STEPS."""
    target = TARGETS[device]
    require(programs(target))
    begin(f"Fetching Debian's {target.processor.architecture} packages")
    packages = debian.fetch(target.processor.architecture, mirror)
    begin("Fetching Python libraries")
    libraries = wheels.fetch(wheels.requirements())
    with tempfile.TemporaryDirectory() as scratch:
        stage = Path(scratch)
        app = stage / target.folder
        begin("Gathering and compiling Python")
        used = runtime.add_python(app, packages, libraries, target.processor)
        begin("Compiling the app")
        runtime.add_app(app)
        parts.check_app(app / runtime.MODULES)
        runtime.compile_modules(app, target.processor, optimise=0)
        runtime.drop_sources(app)
        begin("Adding the launcher and licences")
        add_launchers(stage, target)
        for abi in target.bridges:
            bridge.build(abi, app / "bin" / f"inkscore-{abi}-float")
        licences.add(app, packages, used, libraries)
        begin("Compressing")
        return _compress(stage, folder / f"inkscore-{device}.zip")


def add_launchers(stage: Path, target: Target) -> None:
    inside = {name: f"{target.folder}/{name}" for name in ("common.sh", "icon.png", *target.inside)}
    for name, place in {**inside, **target.outside}.items():
        (stage / place).parent.mkdir(parents=True, exist_ok=True)
        parts.check_launcher(LAUNCHERS / name)
        shutil.copy(LAUNCHERS / name, stage / place)
    (stage / target.folder / "inkscore.log").write_text(" " * LOG_BYTES)


def _compress(stage: Path, path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    with ZipFile(partial, "w") as archive:
        for file in sorted(file for file in stage.rglob("*") if file.is_file()):
            # No dates and two modes, so that the same sources give the same zip.
            entry, content = ZipInfo(str(file.relative_to(stage))), file.read_bytes()
            entry.external_attr = (0o100755 if content.startswith((b"#!", b"\x7fELF")) else 0o100644) << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    if (size := partial.stat().st_size) > LARGEST_ZIP:
        partial.unlink()
        raise BuildError(f"the zip would be {size / 1e6:.1f} MB, over the limit of {LARGEST_ZIP / 1e6:.0f}")
    return partial.replace(path)
