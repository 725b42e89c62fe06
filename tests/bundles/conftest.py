from functools import cache

import pytest

from tests.support.system import needs
from tools.bundling.build import build, programs
from tools.bundling.targets import TARGETS


@pytest.fixture(scope="session")
def zip_for(tmp_path_factory):
    @cache
    def built(device):
        for program, package in programs(TARGETS[device]).items():
            needs(program, package)
        return build(device, tmp_path_factory.mktemp("dist"), lambda step: None)

    return built
