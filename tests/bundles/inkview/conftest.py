"""The PocketBook driver and the real bridge, emulated, against a stand-in for InkView."""

import tempfile
from functools import cache
from pathlib import Path

import pytest

from inkscore.drivers.pocketbook import inkview as driver
from tests.bundles.standins.inkview import TRIPLETS, InkView, build_library
from tests.support.system import needs
from tools.bundling import bridge


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    @cache
    def build(abi, old=False):
        folder = tmp_path_factory.mktemp("bridge")
        build_library(abi, folder, old)
        bridge.build(abi, folder / "bridge")
        return folder

    return build


@pytest.fixture
def use_bridge(tmp_path, monkeypatch):
    def use(script):
        (tmp_path / "bridge").write_text(script)
        (tmp_path / "bridge").chmod(0o755)
        monkeypatch.setenv("INKSCORE_BRIDGE", str(tmp_path / "bridge"))

    return use


@pytest.fixture
def firmware(built, use_bridge, cleanup):
    def start(abi="soft", old=False, library_abi=None, **traits):
        inkview = InkView(Path(cleanup.enter_context(tempfile.TemporaryDirectory())), **traits)
        cleanup.callback(inkview.close)
        use_bridge(
            f"#!/bin/sh\nexec {needs('unshare', 'util-linux')} --map-root-user --net"
            f" {needs('qemu-arm', 'qemu-user')} -L /usr/{TRIPLETS[abi]}"
            f" -E STANDIN_SOCKET={inkview.socket_path} {'' if library_abi else '-E LD_PRELOAD=libinkview.so'}"
            f' -E LD_LIBRARY_PATH={built(library_abi or abi, old)} {built(abi, old) / "bridge"} "$@"'
        )
        return inkview

    return start


@pytest.fixture
def pocketbook(firmware, cleanup):
    def start(**traits):
        inkview = firmware(**traits)
        device = driver.open_inkview()
        cleanup.callback(device.panel.close)
        cleanup.callback(device.input.close)
        return inkview, device

    return start
