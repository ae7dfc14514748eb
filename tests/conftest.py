import os
import shutil
import tempfile

import pytest

from tests.databases import POSTGRES, new_postgres_database
from tests.programs import Lawspeaker

# Django reads its settings once, so each test process has one data folder, and each test its own games in it.
HOME = os.environ["LAWSPEAKER_HOME"] = tempfile.mkdtemp(prefix="lawspeaker-tests-")
os.environ.pop("DATABASE_URL", None)
if POSTGRES:
    os.environ["DATABASE_URL"] = new_postgres_database()
else:
    collect_ignore = ["postgres"]
os.environ["LAWSPEAKER_PUBLIC_URL"] = "http://testserver"


def pytest_configure(config):
    from lawspeaker import storage

    storage.open_database("lawspeaker.web.settings")


def pytest_unconfigure(config):
    shutil.rmtree(HOME)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("LAWSPEAKER_ALLOW_NO_SKIPS"):
        report.outcome = "failed"
    return report


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    """Every test's requests come from one address."""
    from lawspeaker.storage.models import RateCount

    if RateCount.objects.exists():
        RateCount.objects.all().delete()


def pytest_itemcollected(item):
    if "open_browser" in item.fixturenames:
        item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="module", autouse=True)
def no_trace_of_a_server():
    """Or to later tests it would seem to be down."""
    from lawspeaker.storage.models import Heartbeat, Outage

    yield
    Heartbeat.objects.all().delete()
    Outage.objects.all().delete()


@pytest.fixture(scope="module")
def site():
    """A real server on this process's database, to which the tests' own `Hall` is another process."""
    with Lawspeaker.beside_the_tests().serving() as address:
        yield address
