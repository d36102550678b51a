import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def public_data():
    """The folder of public data files, as their publishers serve them."""
    folder = os.environ.get("ID3CORE_DATA")
    if not folder:
        pytest.skip("set ID3CORE_DATA to a folder with the public data files")
    return Path(folder).resolve()


def pytest_addoption(parser):
    parser.addoption(
        "--require-data", action="store_true", help="fail tests of the public data that skip"
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    needs_data = "public_data" in item.fixturenames
    if report.skipped and needs_data and item.config.getoption("--require-data"):
        report.outcome, report.longrepr = "failed", f"under --require-data: {report.longrepr[2]}"
    return report
