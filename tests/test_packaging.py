"""Installed from a wheel or from a git URL, far from the checkout, inkscore is whole and works."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.support.system import EXAMPLES, ROOT, needs

pytestmark = pytest.mark.long


def run(*command, folder, input=None, **environment):
    done = subprocess.run(
        [str(word) for word in command],
        cwd=folder,
        input=input,
        env=os.environ | {"PYTHONPATH": ""} | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the work tree as it is now, so that no build leaves anything in the checkout."""
    git, copy = needs("git", "git"), tmp_path_factory.mktemp("source")
    for name in run(git, "ls-files", "-z", "--cached", "--others", "--exclude-standard", folder=ROOT).split(
        "\0"
    ):
        if name and not name.startswith(("tests/", "docs/")) and (ROOT / name).exists():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name, follow_symlinks=False)
    run(git, "init", "--quiet", folder=copy)
    run(git, "add", ".", folder=copy)
    author = "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"
    run(git, *author, "commit", "--quiet", "--message", "Copy", folder=copy)
    return copy


@pytest.fixture(scope="module", params=["wheel", "git URL"])
def installed(request, source, tmp_path_factory):
    """A new environment, and its site-packages."""
    folder = tmp_path_factory.mktemp("installed")
    pip = sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"
    what = f"git+{source.as_uri()}"
    if request.param == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", folder, source, folder=folder)
        (what,) = folder.glob("*.whl")
    run(sys.executable, "-m", "venv", "--without-pip", folder / "env", folder=folder)
    run(*pip, "--python", folder / "env" / "bin" / "python", "install", "--no-deps", what, folder=folder)
    (packages,) = (folder / "env").glob("lib/python*/site-packages")
    # The dependencies are borrowed. A folder added this way has its own .pth files ignored, and with
    # them the link to the checkout.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return folder, packages


def test_it_scores_and_exports(installed):
    folder, packages = installed
    programs = folder / "env" / "bin"
    where = run(programs / "python", "-c", "import inkscore.fonts as f; print(f.__file__)", folder=folder)
    assert where.startswith(str(packages))
    shutil.copy(EXAMPLES / "hearts.csv", folder)
    figures = json.loads(run(programs / "inkscore", "score", "hearts.csv", "--json", folder=folder))
    assert [player["total"] for player in figures["players"]] == [63, 101, 48, 48]
    for words in ("import", "hearts.csv"), ("export", "hearts", "-o", "hearts.png"):
        run(programs / "inkscore", *words, folder=folder, INKSCORE_DATA="data")
    assert (folder / "hearts.png").read_bytes().startswith(b"\x89PNG")


def test_it_scores_a_card_game_in_german(installed):
    folder, _ = installed
    names = [line for name in ("Ada", "Bo", "Cy") for line in (f"type {name}", "tap add")]
    # The bids and then the tricks are asked from the dealer's left: Bo, Cy and Ada.
    hand = [f"tap key:{key}" for key in (1, 0, 1, 1, 0, 0, "main")]
    lines = ["tap preset:Wizard", *names, "tap done", "tap start", *hand, "look"]
    command = folder / "env" / "bin" / "inkscore", "drive", "--data", "wizard", "--language", "de"
    replies = [*map(json.loads, run(*command, folder=folder, input="\n".join(lines)).splitlines())]
    assert not any("error" in reply for reply in replies), replies
    cells = {control["id"]: control["label"] for control in replies[-1]["controls"]}
    assert [cells[f"cell:1:{seat}"] for seat in (1, 2, 3)] == ["−10", "30", "20"]
    assert any("Ansage" in text["text"] for text in replies[-1]["texts"])


def test_no_module_or_data_file_drops_out_and_site_packages_gains_one_name(installed, source):
    _, packages = installed

    def files(folder):
        return {
            os.path.relpath(os.path.join(parent, name), folder)
            for parent, _, names in os.walk(folder, followlinks=True)
            for name in names
            # C is compiled into a zip from the checkout, and only translators need the catalogues' sources.
            if not name.endswith((".pyc", ".c", ".po", ".pot"))
        }

    assert files(packages / "inkscore") == files(source / "inkscore")
    assert [path.name for path in packages.iterdir() if path.suffix not in (".pth", ".dist-info")] == [
        "inkscore"
    ]
