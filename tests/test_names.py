"""One word has one meaning."""

import re
from collections import defaultdict

from tests.support.system import ROOT


def test_no_class_name_is_defined_twice():
    places = defaultdict(list)
    for folder in "inkscore", "drivers", "tools":
        for path in (ROOT / folder).rglob("*.py"):
            # The package holds a link to the drivers.
            if path.resolve().is_relative_to(ROOT / folder):
                for name in re.findall(r"^class (\w+)", path.read_text("utf-8"), re.MULTILINE):
                    places[name].append(str(path.relative_to(ROOT)))
    assert {"Game", "DeviceSettings"} <= places.keys()
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}
