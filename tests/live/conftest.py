import pytest

from tests.programs import Lawspeaker


@pytest.fixture(scope="module", autouse=True)
def no_trace_of_a_server():
    """Or to later tests it would seem to be down."""
    from lawspeaker.storage.models import Heartbeat, Outage  # Django starts after this file is read

    yield
    Heartbeat.objects.all().delete()
    Outage.objects.all().delete()


@pytest.fixture(scope="module")
def site():
    """A real server on this process's database, to which the tests' own `Hall` is another process."""
    with Lawspeaker.beside_the_tests().serving() as address:
        yield address
