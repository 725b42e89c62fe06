import contextlib

import pytest

from inkscore.games.records import LIST_SCOPE, Change
from inkscore.store.store import Store
from tests.support.chromium import chromium, watched_pages
from tools.serving import TABLET_DENSITY, TABLET_SIZE, Serving


@pytest.fixture
def serve(tmp_path):
    """Starts `inkscore serve` on one data folder, after saving any records there."""

    def serve(records=(), *options):
        if records:
            with Store.open(tmp_path / "data") as store:
                store.apply(Change(LIST_SCOPE, "the set-up", tuple(records)))
        return cleanup.enter_context(contextlib.closing(Serving(tmp_path / "data", *options)))

    with contextlib.ExitStack() as cleanup:
        yield serve


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def new_page(browser):
    with watched_pages(browser, TABLET_SIZE, TABLET_DENSITY) as new_page:
        yield new_page
