import pytest

from lawspeaker.simulation import batch


@pytest.fixture
def install(monkeypatch):
    """Have `simulate` play this catalogue, in this process."""

    def install(catalogue, **arguments):
        monkeypatch.setattr(batch, "load", lambda name: catalogue)
        return batch.simulate(catalogue.id, workers=1, **{"games": 1, "players": 2} | arguments)

    return install
