"""Using and attaching items. No rule of the catalogue has such an item, so these tests bring their own."""

from dataclasses import replace

import pytest

from lawspeaker.engine import Rule
from lawspeaker.games.castle import CATALOGUE
from lawspeaker.games.castle.rules.economy import items, resources
from lawspeaker.simulation.scenario import play

rule = Rule("test/trinkets", "Trinkets", text="Using a Purse or a Lamp pays 5 gold.", needs=[items.rule])
rule.add(items.KINDS, items.ItemKind("purse", "Purse", "👛", usable=True))
rule.add(items.KINDS, items.ItemKind("lamp", "Lamp", "🪔", usable=True, spent_by_use=False))
rule.add(items.KINDS, items.ItemKind("shield", "Shield", "🔰", upgrade=True))


@rule.after(items.Used)
def it_pays(game, used):
    resources.earn(game, used.player, 5, "gold", "a trinket")


OPENING = """
game castle classic
players Green, Red
Green: castle 4,2
Red: castle 8,6
given enact trinkets
"""

USED = """
given create item with sort = purse, stock_of = Green; create item with sort = lamp, bearer = 1
Green: use item 1; use item 1
expect refused by items "two orders"
Green: use item 1; use item 2
Red: hold
expect gold of Green is 13
expect no items where sort is purse
expect 1 item where sort is lamp
"""

ATTACHED = """
given create item with sort = shield, stock_of = Green; create item with sort = shield, stock_of = Green
given create item with sort = shield, bearer = 1
Green: attach 1 to 2
expect refused by items "unit is not yours"
Green: attach 3
expect refused by items "only to that unit"
Green: attach 1 to 1; attach 2
Red: hold
expect bearer of 1 is 1
expect castle_of of 2 is Green
expect no items where stock_of is Green
wait 24h
Green: attach 1 to 1
expect refused by items "attached already"

# The Knight dies and the castle falls. Only the Shield that was merely carried is dropped.
given enact itemization; edit square of 2 to 4,2; edit defence of Green to 2
dice 1 6, 6
Green: hold
Red: hold
expect 1 item
expect lies_at of 3 is 4,2
"""


@pytest.mark.parametrize("scenario", [USED, ATTACHED], ids=["used", "attached"])
def test_trinkets(scenario, tmp_path):
    path = tmp_path / "trinkets.play"
    path.write_text(OPENING + scenario, encoding="utf-8")
    catalogue = replace(CATALOGUE, rules=[*CATALOGUE.rules, rule])
    assert play(path, lambda _: catalogue).expectations_met == scenario.count("expect ")
