import pytest

from inkscore.store.disk import disk, saver
from inkscore.store.store import Store


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def store(folder):
    with Store.open(folder) as opened:
        yield opened


@pytest.fixture
def quick_retries(monkeypatch):
    monkeypatch.setattr(saver, "RETRY_SECONDS", 0.01)


@pytest.fixture
def commits(monkeypatch):
    """The rows of each commit."""
    made, commit = [], disk.Writer.commit

    def spy(writer, writes):
        commit(writer, writes)
        made.append(writes)

    monkeypatch.setattr(disk.Writer, "commit", spy)
    return made
