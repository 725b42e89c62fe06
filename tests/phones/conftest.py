"""Phones in Chromium, with the organiser on `drive`."""

import contextlib

import pytest

from inkscore.games.records import LIST_SCOPE, Change
from inkscore.store.store import Store
from tests.support.chromium import chromium, watched_pages
from tools.organiser import Organiser


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def new_phone(browser):
    with watched_pages(browser, (320, 568), 1) as new_page:
        yield new_page


@pytest.fixture
def start(tmp_path):
    def start(records=()):
        if records:
            with Store.open(tmp_path) as store:
                store.apply(Change(LIST_SCOPE, "the set-up", records))
        return cleanup.enter_context(contextlib.closing(Organiser(tmp_path, "600x800@167")))

    with contextlib.ExitStack() as cleanup:
        yield start
