"""That no worked example, amendment or secret is without its tests, and that the base stands alone."""

import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

from lawspeaker.games.nomopoly import rules
from lawspeaker.games.nomopoly.catalogue import AMENDMENTS, BASE

HERE = Path(__file__).parent
MANUAL = (HERE.parents[2] / "docs" / "nomopoly.md").read_text(encoding="utf-8")
SCENARIOS = {path.relative_to(HERE): path.read_text(encoding="utf-8") for path in HERE.rglob("*.play")}

# For each row of the manual's table of secrets, a test in which somebody is kept in the dark.
SECRETS = {
    "rules": "test_time.py",
    "voting": "government/voting.play",
    "trading": "things/trading.play",
    "buildings": "things/buildings.play",
    "mafia": "creatures/mafia/dons.play",
    "timebomb": "creatures/test_timebomb_timer.py",
    "rulesets": "government/rulesets.play",
    "markers": "things/markers.play",
    "cards": "things/cards.play",
    "offices": "government/offices/taxes.play government/offices/elections.play",
    "custom-instruction-cards": "creatures/custom-instruction-cards.play",
    "player-attributes": "government/player-attributes.play",
}


def test_every_worked_example_is_a_scenario():
    found = {path.name[:3] for path in SCENARIOS if path.parent.name == "worked"}
    assert found >= {*(f"s{number:02}" for number in range(1, 13)), *(f"e{number:02}" for number in range(1, 20))}


@pytest.mark.parametrize("name", [rule.short_id for rule in AMENDMENTS])
def test_an_amendment_is_seen_to_fire_to_hold_back_and_to_go(name):
    longer = tuple(other for rule in AMENDMENTS if (other := rule.short_id).startswith(f"{name}-"))
    own = [
        text
        for path, text in SCENARIOS.items()
        if name in path.parts or (path.stem.lstrip("_").startswith(name) and not path.stem.startswith(longer))
    ]
    for sign in (rf"\benact {name}(?![\w-])", r"^# Must not fire: .*^expect", rf"\brepeal {name}(?![\w-]).*^expect"):
        assert any(re.search(sign, text, re.MULTILINE | re.DOTALL) for text in own), sign


def test_every_secret_is_seen_to_be_kept():
    table = MANUAL.partition("## What is secret")[2].partition("\n## ")[0]
    listed = re.findall(r"\| ([a-z-]+) \|$", table, re.MULTILINE)
    assert sorted(listed) == sorted(rule for rule, tests in SECRETS.items() for _ in tests.split())
    for test in " ".join(SECRETS.values()).split():
        text = (HERE / test).read_text(encoding="utf-8")
        assert re.search(r"expect \w+ sees .*\b(none|no|nothing|lacks)\b|\.view\(", text), test


def test_no_base_rule_names_or_imports_an_amendment():
    base = {part for rule in BASE for part in rule.parts}
    later = {part for rule in AMENDMENTS for part in rule.parts} - base
    modules = [module for name, module in sys.modules.items() if name.startswith(f"{rules.__name__}.")]
    checked = [module for module in modules if getattr(module, "rule", None) in base]
    assert len(checked) > 45
    hyphenated = [rule.short_id for rule in AMENDMENTS if "-" in rule.short_id]
    for module in checked:
        imported = [value for value in vars(module).values() if isinstance(value, ModuleType)]
        assert not [other for other in imported if getattr(other, "rule", None) in later], module
        assert not [name for name in hyphenated if name in (module.__doc__ or "")], module
