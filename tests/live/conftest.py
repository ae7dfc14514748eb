import os

import pytest

from tests.programs import Lawspeaker


@pytest.fixture(scope="package")
def site():
    """A real server on this process's database, to which the tests' own `Hall` is another process."""
    from lawspeaker.storage.models import Heartbeat  # Django starts after this file is read

    with Lawspeaker(os.environ["LAWSPEAKER_HOME"], database=os.environ.get("DATABASE_URL")).serving() as address:
        yield address
    Heartbeat.objects.all().delete()
