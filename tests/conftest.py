import os

import pytest

pytest.register_assert_rewrite("support.flipbook")

from support.flipbook import Flipbook  # noqa: E402


@pytest.fixture
def fb(tmp_path, monkeypatch):
    """The program, run in an empty folder of this test's own."""
    monkeypatch.chdir(tmp_path)
    return Flipbook()


def pytest_unconfigure(config):
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter and "PYTEST_XDIST_WORKER" not in os.environ:
        passed, failed, errors = (len(reporter.stats.get(kind, [])) for kind in ("passed", "failed", "error"))
        print(f"{passed} passed, {failed + errors} failed")
