"""Every `.play` file among the tests and the examples. A name that starts with `_` is only for including."""

import pytest

from lawspeaker.simulation.scenario import play
from tests.manual import ROOT

FILES = sorted(path for folder in ("tests", "examples") for path in (ROOT / folder).rglob("[!_]*.play"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(ROOT)))
def test_scenario(path):
    assert play(path).expectations_met > 0
