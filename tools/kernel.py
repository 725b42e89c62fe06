"""Boots Debian's kernel under qemu-system, with this Python and this checkout in its initramfs.

    initrd = build_initramfs(folder, "python -m inkscore --version", modules=["vfb"])
    console = boot(initrd)

The guest has no network. The kernel package is fetched once with apt, and is never installed.
"""

import compileall
import fcntl
import lzma
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import platformdirs

ROOT = Path(__file__).parents[1]
QEMU = "qemu-system-x86_64"
PROGRAMS = {QEMU: "qemu-system-x86", "busybox": "busybox-static", "cpio": "cpio", "apt-get": "apt"}
"""What must be installed, and the Debian package of each."""

_UNUSED_IN_GUEST = shutil.ignore_patterns(
    "site-packages",
    "test",
    "idlelib",
    "tkinter",
    "_tkinter*",
    "ensurepip",
    "lib2to3",
    "config-*",
    "*.opt-?.pyc",
)
_INIT = """#!/bin/busybox sh
/bin/busybox --install -s /bin
export PATH=/bin PYTHONHOME={home} PYTHONPATH=/app PYTHONUTF8=1 HOME=/tmp
mount -t devtmpfs dev /dev; mount -t proc proc /proc; mount -t sysfs sys /sys
set -e
{insert}
set +e
sh -e /script
echo "script exited with $?"
poweroff -f
"""


@cache
def kernel_tree() -> Path:
    """The unpacked kernel package. Delete the folder to fetch a newer one."""
    folder = platformdirs.user_cache_path("inkscore", appauthor=False) / "kernel"
    folder.mkdir(parents=True, exist_ok=True)
    tree = folder / "tree"
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not tree.exists():
            package = re.findall(
                r"Depends: (linux-image-\S+)", _run("apt-cache", "depends", "linux-image-amd64")
            )[0]
            _run("apt-get", "download", package, cwd=folder)
            archive = next(folder.glob(f"{package}_*.deb"))
            _run("dpkg-deb", "-x", archive, folder / "unpacking")
            (folder / "unpacking").rename(tree)
            archive.unlink()
    return tree


def build_initramfs(
    folder: Path,
    script: str,
    *,
    modules: Iterable[str] = (),
    packages: Iterable[str] = (),
    files: Mapping[str, Path] | None = None,
) -> Path:
    """An initramfs in `folder` that loads `modules`, runs the shell `script` and powers off.

    A module may be followed by its parameters, and what it depends on is loaded first. `python` in
    the guest can import inkscore and the installed distributions named in `packages`. `files` maps
    a guest's path to a file or folder here.
    """
    stage = folder / "initramfs"
    for name in ("bin", "dev", "proc", "sys", "tmp", "mnt", "modules"):
        (stage / name).mkdir(parents=True)
    _copy(Path(shutil.which("busybox") or "busybox"), stage / "bin/busybox")
    _stage_python(stage, packages)
    for guest_path, source in (files or {}).items():
        _copy(source, stage / guest_path.lstrip("/"))
    inserts: dict[str, str] = {}
    for module in modules:
        _stage_module(stage, inserts, *module.split())
    (stage / "script").write_text(script)
    (stage / "init").write_text(_INIT.format(home=sys.base_prefix, insert="\n".join(inserts.values())))
    (stage / "init").chmod(0o755)

    initrd = folder / "initrd"
    names = "\0".join(str(path.relative_to(stage)) for path in sorted(stage.rglob("*")))
    with initrd.open("wb") as archive:
        command = ["cpio", "--create", "--null", "--format=newc", "--quiet"]
        subprocess.run(command, input=names.encode(), stdout=archive, cwd=stage, check=True)
    shutil.rmtree(stage)
    return initrd


def boot(initrd: Path, *options: str, arguments: Sequence[str] = (), timeout: float = 600) -> str:
    """Run the guest to its end and return its console. Raises RuntimeError unless the script succeeded.

    `options` go to qemu, and `arguments` to the kernel, which puts NAME=VALUE in the script's environment.
    """
    console = _run(
        *(QEMU, "-m", "1024", "-nodefaults", "-nic", "none", "-display", "none", "-no-reboot"),
        *("-serial", "stdio", "-kernel", next(kernel_tree().glob("boot/vmlinuz-*")), "-initrd", initrd),
        *("-append", " ".join(["console=ttyS0 quiet panic=-1 no_timer_check", *arguments]), *options),
        timeout=timeout,
    )
    if "script exited with 0" not in console:
        raise RuntimeError(f"the guest failed:\n{console[-6000:]}")
    return console


def _stage_python(stage: Path, packages: Iterable[str]) -> None:
    interpreter = Path(sys.executable).resolve()
    library = Path(sysconfig.get_path("stdlib"))
    _copy(interpreter, stage / "bin/python")
    shutil.copytree(library, stage / library.relative_to("/"), ignore=_UNUSED_IN_GUEST)
    _copy(ROOT / "inkscore", stage / "app/inkscore")
    compileall.compile_dir(stage / "app", quiet=2)
    binaries = [interpreter, *(stage / library.relative_to("/")).rglob("*.so")]
    for package in map(distribution, packages):
        for file in package.files or ():
            source = Path(file.locate())
            if ".." not in file.parts and source.exists():
                _copy(source, stage / "app" / file)
                if ".so" in file.suffixes:
                    binaries.append(stage / "app" / file)
    linked = subprocess.run(["ldd", *binaries], capture_output=True, text=True).stdout
    for path in map(Path, set(re.findall(r"(/\S+) \(0x", linked))):
        if not path.is_relative_to(stage):
            _copy(path, stage / path.relative_to("/"))


def _stage_module(stage: Path, inserts: dict[str, str], name: str, *parameters: str) -> None:
    """Modules that are built into the kernel have no file, and need nothing."""
    name = name.replace("-", "_")
    if name in inserts or (path := _module_files().get(name)) is None:
        return
    code = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    for needed in filter(None, re.findall(rb"depends=([\w,-]*)\0", code)[0].decode().split(",")):
        _stage_module(stage, inserts, needed)
    (stage / "modules" / f"{name}.ko").write_bytes(code)
    inserts[name] = " ".join([f"insmod /modules/{name}.ko", *parameters])


@cache
def _module_files() -> dict[str, Path]:
    return {path.name.split(".")[0].replace("-", "_"): path for path in kernel_tree().rglob("*.ko*")}


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    (shutil.copytree if source.is_dir() else shutil.copy2)(source, target)


def _run(*command: str | Path, cwd: Path | None = None, timeout: float = 600) -> str:
    done = subprocess.run(
        command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", timeout=timeout
    )
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout
