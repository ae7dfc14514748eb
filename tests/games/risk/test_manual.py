"""The manual's example and its table of orders, against the rules."""

import re
from pathlib import Path

from lawspeaker.engine import commands
from lawspeaker.simulation.scenario import play
from tests.games.risk.positions import start

MANUAL = Path(__file__).parents[3] / "docs" / "risk.md"


def test_the_example_plays(tmp_path):
    scenario = tmp_path / "manual.play"
    scenario.write_text(MANUAL.read_text(encoding="utf-8").partition("```play\n")[2].partition("```")[0])
    assert play(scenario).expectations_met


def test_every_order_has_an_example_that_reads_as_an_order_of_its_rule():
    admin = start("final", "enact buy-soldiers, missile-silo; create building with type = port, keeper = Ann, site = 8")
    view = admin.view("Ann")
    section = MANUAL.read_text(encoding="utf-8").partition("## Orders")[2].partition("\n## ")[0]
    shown = set()
    for example, rule in re.findall(r"^\| `(.+?)` \| ([a-z-]+) \|", section, re.MULTILINE):
        kind = type(commands.read(view, example)[0].action)
        assert view.law.holders[kind.declared.rule].rule.short_id == rule
        shown.add(kind)
    assert shown == {kind for kind in commands.known_actions(view) if kind.declared.rule.startswith("risk/")}
