"""The manual's links lead somewhere, and its example runs."""

import re

import pytest

from inkscore.ui.state import opening
from tests.support.player import playing
from tests.support.system import ROOT
from tests.support.walk import check_scene

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*/*.md")])


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures(page):
    for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text()):
        name, _, anchor = target.partition("#")
        path = page.parent / name if name else page
        assert path.exists(), target
        assert not anchor or anchor in anchors(path), target


def test_a_new_screen_is_one_module(tmp_path):
    example = re.search(
        r"```python\n(.*?)```", (ROOT / "docs/design/architecture.md").read_text(), re.DOTALL
    )[1]
    module = {}
    exec(example, module)
    with playing(tmp_path) as player:
        player.app.post(opening(module["Counter"]()))
        player.wait(0)
        assert len(player.tap("add", "add")) == 1
        assert "2" in player.texts
        check_scene(player)
