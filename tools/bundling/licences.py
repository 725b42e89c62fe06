"""Every licence of what a zip holds. No name ends in .txt, which a Kobo would list as a book."""

import re
import shutil
from importlib.metadata import distributions
from pathlib import Path

from tools.bundling.debian import Packages
from tools.bundling.host import ROOT, BuildError


def add(app: Path, packages: Packages, used: set[str], wheels: Path) -> None:
    folder = app / "licences"
    (folder / "common-licenses").mkdir(parents=True)
    shutil.copy(ROOT / "LICENSE", folder / "inkscore")
    shutil.copy(ROOT / "fonts" / "OFL.txt", folder / "ibm-plex")
    shutil.copy(ROOT / "inkscore" / "handwriting" / "CREDITS", folder / "handwriting")
    contents = [
        "The sources of the GPL and LGPL parts are in inkscore-sources.tar, published beside this zip.",
        "Debian 12 packages, unmodified, with the name and version of each one's source:",
    ]
    for package in sorted(used):
        terms = packages.copyright(package).read_text()
        (folder / package).write_text(terms)
        contents.append(f"  {package} ({packages.origin(package)})")
        for name in re.findall(r"common-licenses/([\w.-]*\w)", terms):
            if text := packages.common_licence(name):
                shutil.copy(text, folder / "common-licenses" / name)

    contents.append("Python libraries:")
    for library in sorted(distributions(path=[str(wheels)]), key=lambda library: library.name):
        texts = [file for file in library.files or () if re.match("LICEN[CS]E|COPY|NOTICE", file.name)]
        if not texts:
            raise BuildError(f"the wheel of {library.name} holds no licence text")
        (folder / library.name).write_text("\n".join(text.read_text() for text in texts))
        contents.append(f"  {library.name} ({library.version})")
    (folder / "CONTENTS").write_text("\n".join(contents) + "\n")
