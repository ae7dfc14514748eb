"""Files of CastleNomic's catalogue, submitted unchanged as scripts, pass the built-in rules' own scenarios."""

import re
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from lawspeaker import scripting
from lawspeaker.engine import HOST, Admin
from lawspeaker.procedure import changes
from lawspeaker.simulation.scenario import Scenario

CASTLE = scripting.load_game("castle")
SCENARIOS = Path(__file__).parent.parent / "games" / "castle"
RULES = ["elves", "market-day", "leap", "raiders"]


def source(name):
    return Path(sys.modules[CASTLE.by_id[f"castle/{name}"].module].__file__).read_text(encoding="utf-8")


@cache
def castle_without(name):
    return replace(CASTLE, rules=[rule for rule in CASTLE.rules if rule.short_id != name])


class WithScript(Scenario):
    """The catalogue lacks the rule, and wherever the scenario enacts it, its file is sent as a script."""

    def __init__(self, name):
        super().__init__(lambda game: castle_without(name))
        self.name = name
        self.scripts_sent = 0

    def set_up(self, game, words, script):
        for part in words.split("; "):
            enacted = re.split(r", | and ", part.removeprefix("enact ")) if part.startswith("enact ") else []
            if self.name not in enacted:
                super().set_up(game, part, script)
                continue
            if others := [other for other in enacted if other != self.name]:
                super().set_up(game, f"enact {', '.join(others)}", None)
            changes.apply(game, [changes.AddScript(HOST, source(self.name))], "Given")
            assert game.law.rules[f"house/{self.name}"].rule.source == source(self.name)
            self.scripts_sent += 1


@pytest.mark.parametrize("name", RULES)
def test_the_file_passes_its_scenarios_as_a_script(name):
    paths = sorted(SCENARIOS.rglob(f"{name}*.play"))
    assert paths
    for path in paths:
        scenario = WithScript(name).play(path)
        assert scenario.scripts_sent > 0, path
        assert scenario.expectations_met > 0, path


@pytest.mark.parametrize("name", RULES)
def test_the_file_has_no_problems_and_reads_as_the_built_in_rule_does(name):
    view = Admin.found(CASTLE, ["Green", "Red"], preset="classic").view(None)
    native = CASTLE.by_id[f"castle/{name}"]
    assert scripting.check(view, source(name)) == []
    assert scripting.describe(view, source(name)) == (native.title, view.law.text(native, None), ())
