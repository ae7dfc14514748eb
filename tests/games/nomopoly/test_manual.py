"""The manual's example, its table of commands and its lists of amendments, against the rules."""

import re
from pathlib import Path

from lawspeaker import games
from lawspeaker.engine import Admin, commands
from lawspeaker.games.nomopoly.catalogue import AMENDMENTS, BASE, FULL
from lawspeaker.simulation.scenario import play

MANUAL = (Path(__file__).parents[3] / "docs" / "nomopoly.md").read_text(encoding="utf-8")


def test_the_example_plays(tmp_path):
    scenario = tmp_path / "manual.play"
    scenario.write_text(MANUAL.partition("```play\n")[2].partition("```")[0])
    assert play(scenario).expectations_met


def test_every_command_of_the_base_has_an_example_that_reads_as_one_of_its_rule():
    view = Admin.found(games.load("nomopoly"), ["Ann", "Bob"]).view("Ann")
    section = MANUAL.partition("## Commands")[2].partition("\n## ")[0]
    shown = set()
    for rule, examples in re.findall(r"^\| ([a-z-]+) \| (.+) \|$", section, re.MULTILINE):
        kinds = {type(commands.read(view, example)[0].action) for example in re.findall("`(.+?)`", examples)}
        assert {view.law.holders[kind.declared.rule].rule.short_id for kind in kinds} == {rule}
        shown |= kinds
    assert shown == {kind for kind in commands.known_actions(view) if kind.declared.rule.startswith("nomopoly/")}


def test_the_catalogue_is_whole_and_each_text_shows_its_own_figures():
    law = Admin.found(games.load("nomopoly"), ["Ann"]).game.law
    assert (len(BASE), len(AMENDMENTS), len(FULL)) == (50, 48, 40)
    for rule in (*BASE, *AMENDMENTS):
        assert "{" not in law.text(rule, None), rule.id


def test_every_amendment_is_described():
    assert [rule.short_id for rule in AMENDMENTS if f"`{rule.short_id}`" not in MANUAL] == []
