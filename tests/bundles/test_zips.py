"""What each zip holds, and that its Python can load all of it."""

import ast
import os
import re
import stat
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from inkscore.drivers.models import MODELS, REFUSED_DRIVERS
from tests.bundles.standins.system import System
from tests.support.system import EXAMPLES, ROOT, needs
from tools.bundling import build, debian, host, wheels
from tools.bundling.emulate import unpack
from tools.bundling.targets import TARGETS, python_command

# These are for a type checker, for Windows and for the simulator's window.
NOT_ON_A_READER = re.compile(r"_typeshed|msvcrt|pygame|inkscore\.drivers\.window")


@pytest.mark.parametrize("device", TARGETS)
def test_a_zip_is_small_and_fit_for_fat(zip_for, device):
    entries = ZipFile(zip_for(device)).infolist()
    names = [entry.filename for entry in entries]
    assert zip_for(device).name == f"inkscore-{device}.zip"
    assert zip_for(device).stat().st_size <= 20_000_000
    assert all(stat.S_ISREG(entry.external_attr >> 16) for entry in entries)
    assert len(set(map(str.lower, names))) == len(names)
    assert not [name for name in names if re.search(r'[<>:"\\|?*]|[. ]$|\.py$', name)]
    # A Kobo lists these as books.
    books = [name for name in names if re.search(r"\.(txt|html?|png|jpe?g|gif|pdf|rtf)$", name)]
    assert books == [f"{TARGETS[device].folder}/icon.png"]


def test_bytecode_is_never_checked_and_names_no_folder_of_the_builder(zip_for):
    archive = ZipFile(zip_for("remarkable"))
    modules = [archive.read(name) for name in archive.namelist() if name.endswith(".pyc")]
    assert len(modules) > 500
    assert {module[4:8] for module in modules} == {b"\1\0\0\0"}
    assert not any(b"/inkscore/lib/python3.11/" in module for module in modules)


@pytest.mark.parametrize("device", ["kobo", "remarkable-pro"])
def test_every_part_has_its_licence(zip_for, device, tmp_path):
    unpack(zip_for(device), tmp_path)
    target = TARGETS[device]
    app, packages = tmp_path / target.folder, debian.fetch(target.processor.architecture, None)
    owners = {
        packages.owner(packages.library(so.name, target.processor.triplet)) for so in app.glob("lib/*.so*")
    }
    pure = {re.split(r"[^\w.-]", line)[0].lower() for line in wheels.requirements()}
    held = {file.name.lower(): file.read_text() for file in (app / "licences").iterdir() if file.is_file()}
    for part in {"inkscore", "ibm-plex", "python3.11-minimal", "python3-pil", "libc6", *owners, *pure}:
        assert "copyright" in held[part].lower(), part
    for cited in ("GPL-2", "GPL-3", "LGPL-2.1", "Apache-2.0"):
        assert (app / "licences" / "common-licenses" / cited).stat().st_size > 10_000
    assert re.search(r"libc6 \(glibc=2\.36", held["contents"])


def modules_that_the_app_names():
    """Also those imported inside a function, which only a rare tap would reach."""
    for folder in ("inkscore", "drivers"):
        for source in (ROOT / folder).rglob("*.py"):
            module = ".".join(source.relative_to(ROOT).with_suffix("").parts).removeprefix("inkscore.")
            yield f"inkscore.{module}".removesuffix(".__init__").removesuffix(".__main__")
            for node in ast.walk(ast.parse(source.read_text())):
                if isinstance(node, ast.Import):
                    yield from (alias.name for alias in node.names)
                elif isinstance(node, ast.ImportFrom):
                    yield node.module
                    if node.module == "PIL":
                        yield from (f"PIL.{alias.name}" for alias in node.names)


@pytest.fixture(params=["kobo", "remarkable-pro"])
def python(request, zip_for):
    """The zip's Python on a system that has no ARM library of its own."""
    system, target = System(), TARGETS[request.param]
    unpack(zip_for(request.param), system.root)
    system.emulate(system.path(f"{target.folder}/lib/{target.processor.loader}"), target.processor.qemu)
    command = " ".join(python_command(target.processor, Path("/", target.folder))[1:])

    def run(arguments):
        done = system.run(f"{command} -I -B {arguments}")
        assert done.returncode == 0, done.stdout
        return done.stdout

    yield system, run
    system.close()


def test_every_module_imports(python):
    system, run = python
    wanted = {name for name in modules_that_the_app_names() if not NOT_ON_A_READER.match(name)}
    assert {"evdev", "serial", "charset_normalizer", "bottle", "segno", "inkscore.drivers.inkview"} <= wanted
    system.write("imports.py", "".join(f"import {name}\n" for name in sorted(wanted)) + "print('all in')")
    assert run("/imports.py") == "all in\n"


def test_touch_does_not_wait_for_asyncio(python):
    _, run = python
    assert run("""-c 'import evdev, sys; print("asyncio" in sys.modules)'""") == "False\n"


def test_a_spreadsheet_goes_in_and_every_format_comes_out(python):
    system, run = python
    sheet = (EXAMPLES / "hearts.csv").read_text().replace("Ada", "Zoë")
    system.path("hearts.csv").write_bytes(sheet.encode("cp1252"))
    run("-m inkscore import /hearts.csv --name Hearts --data /data")
    beginnings = {"png": b"\x89PNG", "pdf": b"%PDF", "json": b"{"}
    for kind, beginning in beginnings.items():
        run(f"-m inkscore export Hearts --format {kind} -o /out.{kind} --data /data")
        assert system.path(f"out.{kind}").read_bytes().startswith(beginning)
    assert re.search(r"Zoë\W+63", run("-m inkscore export Hearts --format text --data /data"))


def test_the_command_shows_progress_and_builds_the_same_zip_again(zip_for, tmp_path):
    first = zip_for("remarkable").read_bytes()
    environment = {**os.environ, "PYTHON": sys.executable}
    command = [ROOT / "tools" / "bundle", "remarkable", "-o", "out"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True)
    assert done.stderr.splitlines()[-1] == "[#######] 7/7 Compressing"
    assert (tmp_path / done.stdout.split()[0]).read_bytes() == first


def test_a_script_runs_on_the_zips_python_and_can_start_another():
    needs("qemu-arm", "qemu-user")
    script = (
        "import subprocess, sys; subprocess.run([sys.executable, '-c', 'import os; print(os.uname()[4])'])"
    )
    assert subprocess.check_output([ROOT / "tools" / "bundle-python", "--", "-c", script]) == b"armv7l\n"


def test_missing_packages_are_named_before_any_work(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(host.BuildError, match=r"apt-get install .*binutils .*gcc-arm-linux-gnueabi "):
        build.build("pocketbook", tmp_path, pytest.fail)


def test_an_interrupted_download_is_not_kept(monkeypatch, tmp_path):
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    monkeypatch.setattr(host, "CACHE", tmp_path)
    with pytest.raises(KeyboardInterrupt):
        host.cached("parts", 1, interrupted)
    whole = host.cached("parts", 1, lambda folder: (folder / "whole").touch())
    assert os.listdir(whole) == ["whole"]
    assert host.cached("parts", 1, interrupted) == whole


def test_the_manual_lists_every_model_that_can_be_named():
    manual = (ROOT / "docs" / "devices.md").read_text()
    for model in MODELS:
        if model.driver not in (*REFUSED_DRIVERS, "inkview"):
            assert f"| `{model.name}` | {model.size[0]}×{model.size[1]} |" in manual
