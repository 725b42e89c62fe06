from contextlib import ExitStack, closing
from functools import cache

import pytest

from tests.bundles.twin import Game, Twin
from tests.support.system import needs
from tools.bundling.build import build, programs
from tools.bundling.emulate import unpack
from tools.bundling.targets import TARGETS, python_command


@pytest.fixture(scope="session")
def zip_for(tmp_path_factory):
    @cache
    def built(device):
        for program, package in programs(TARGETS[device]).items():
            needs(program, package)
        return build(device, tmp_path_factory.mktemp("dist"), lambda step: None)

    return built


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def install(zip_for, cleanup):
    def install(reader, device):
        cleanup.callback(reader.close)
        unpack(zip_for(device), reader.path(reader.drive))
        reader.emulate_app()
        return reader

    return install


@pytest.fixture
def begin(install, zip_for, cleanup, tmp_path):
    def begin(reader, device, dpi, *menu_entry):
        install(reader, device)
        unpack(zip_for(device), tmp_path / "zip")
        python = python_command(TARGETS[device].processor, tmp_path / "zip" / TARGETS[device].folder)
        twin = cleanup.enter_context(closing(Twin(python, reader.screen.glass.picture.size, dpi, tmp_path)))
        game = Game(reader, twin, tmp_path)
        game.start(*menu_entry)
        return game

    return begin
