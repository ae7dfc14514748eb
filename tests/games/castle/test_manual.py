"""The manual's tables of orders against the rules."""

import re
from pathlib import Path

from lawspeaker.engine import Admin, Sender, commands
from lawspeaker.games.castle import CATALOGUE
from lawspeaker.games.castle.rules.economy import chocolate, items, merchants_guild
from lawspeaker.procedure.sealed_orders import Send

MANUAL = Path(__file__).parents[3] / "docs" / "castle.md"


def test_every_order_has_an_example_that_reads_as_an_order_of_its_rule():
    admin = Admin.found(CATALOGUE, ["Green", "Red"], preset="full", seed=1, clock_rate=0)
    admin.submit("Green", "castle 4,2")
    admin.submit("Red", "castle 8,6")
    admin.intervene(lambda game: (items.make(game, chocolate.BLOCK), game.create(merchants_guild.LOTS)))
    view = admin.view("Green")

    section = MANUAL.read_text(encoding="utf-8").partition("## Orders")[2].partition("\n## ")[0]
    shown = set()
    for example, rule in re.findall(r"^\| `(.+?)` \| ([a-z-]+) \|", section, re.MULTILINE):
        kind = type(commands.read(view, example)[0].action)
        assert view.law.holders[kind.declared.rule].rule.short_id == rule
        shown.add(kind)
    own = [kind for kind in commands.known_actions(view) if kind.declared.rule.startswith("castle/")]
    assert shown == {Send, *(kind for kind in own if kind.declared.sender is Sender.PLAYER)}
