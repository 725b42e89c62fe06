import os
import shutil
from contextlib import ExitStack, closing
from functools import cache

import pytest

from tests.bundles.twin import Game
from tests.support.system import needs
from tools.bundling.build import build, programs
from tools.bundling.emulate import unpack
from tools.bundling.targets import TARGETS


@pytest.fixture(scope="session")
def zip_for(tmp_path_factory):
    @cache
    def built(device):
        for program, package in programs(TARGETS[device]).items():
            needs(program, package)
        return build(device, tmp_path_factory.mktemp("dist"), lambda step: None)

    return built


@pytest.fixture(scope="session")
def copy_zip(zip_for, tmp_path_factory):
    """Unpacks each zip once, and links to its bytecode, which is most of it and never changes."""

    @cache
    def unpacked(device):
        unpack(zip_for(device), folder := tmp_path_factory.mktemp("unpacked"))
        return folder

    def copy(source, target):
        (os.link if source.endswith(".pyc") else shutil.copy)(source, target)

    return lambda device, to: shutil.copytree(unpacked(device), to, copy_function=copy, dirs_exist_ok=True)


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def install(copy_zip, cleanup):
    def install(reader, device):
        cleanup.callback(reader.close)
        copy_zip(device, reader.path(reader.drive))
        reader.emulate_app()
        return reader

    return install


@pytest.fixture
def begin(install, cleanup, tmp_path):
    def begin(reader, device, dpi, *menu_entry, spreadsheet=None):
        """With a spreadsheet, the game starts on that sheet."""
        game = cleanup.enter_context(closing(Game(install(reader, device), dpi, tmp_path)))
        if spreadsheet:
            game.bring_in(spreadsheet)
        game.start(*menu_entry)
        if spreadsheet:
            game.tap("rivalry:1")
        return game

    return begin
