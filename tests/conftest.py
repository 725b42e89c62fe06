import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.support.system import IS_QUICK

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile("quick", settings.get_profile("seeded"), max_examples=25)
settings.load_profile("quick" if IS_QUICK else "seeded")
gc.set_threshold(50_000, 10, 1000)  # At the usual thresholds, the collector takes much of the run.

_MEMORY_FOLDER = "/dev/shm"
_SWEEPS = "panel", "seed", "code", "listing", "card", "id"  # The last three name a card.


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")
    parser.addoption("--update-golden", action="store_true", help="write the golden images anew")


def pytest_configure():
    """A quick run keeps its files in memory, as a disk would make each tap wait for a flush."""
    if IS_QUICK and os.access(_MEMORY_FOLDER, os.W_OK):
        memory = os.statvfs(_MEMORY_FOLDER)
        # In a container it is often small, and runs no programs.
        if memory.f_bavail * memory.f_frsize > 2**30 and not memory.f_flag & os.ST_NOEXEC:
            os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", _MEMORY_FOLDER)


def pytest_collection_finish():
    """The tests and their modules last the whole run, so the garbage collector need not look at them."""
    gc.freeze()
    # An app would thaw them as it closes, and its own pages would be put among the objects that last.
    gc.freeze = gc.unfreeze = lambda: None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol():
    """Frees each test's app while it is young, so that the next test uses the same memory again."""
    try:
        return (yield)
    finally:
        gc.collect(1)


@pytest.fixture
def golden(request):
    from tests.support.golden import Golden

    compare = Golden(request.config.getoption("--update-golden"))
    yield compare
    compare.finish()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _fail_if_skipped((yield), collector.config)


def _fail_if_skipped(report, config):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"skipped under --no-skips: {report.longrepr}"
    return report


def pytest_sessionstart():
    """A shell's background job ignores Ctrl+C, and so would every program that a test interrupts."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(config, items):
    """A quick run tries the first case of each sweep, and leaves out the tests marked `long`."""
    if not IS_QUICK:
        return
    firsts = {}

    def is_quick(item):
        values = item.callspec.params if hasattr(item, "callspec") else {}
        sweeps = [(name, values[name]) for name in _SWEEPS if name in values]
        return firsts.setdefault(item.function, sweeps) == sweeps and not item.get_closest_marker("long")

    config.hook.pytest_deselected(items=[item for item in items if not is_quick(item)])
    items[:] = filter(is_quick, items)
