"""Seeded players press whatever the map offers, with every kind of unit and building in play."""

import re
from random import Random

from tests.web.tables import Table

KINDS = ("scout", "artillery", "medic", "space-shuttle", "spy-satellite", "artillery-satellite", "demolition-satellite")
ROUNDS, CLICKS = 2, 8


def test_every_button_that_is_offered_gives_an_order_that_is_accepted():
    table, chance, verbs = Table("risk", preset="final"), Random(1), set()
    changes = ["enact altitude, missile-silo, conquest-fee"]
    for player, territory in (("ann", 8), ("bob", 14)):
        changes += [f"edit money of {player} to 200M; edit reserve of {player} to 30"]
        changes += [f"create unit with kind = {kind}, owner = {player}, territory = {territory}" for kind in KINDS]
    for change in changes:
        table.do("host", f"decree set-up: {change}")

    def look(player, query):
        page = table.text(player, query)
        return page, re.findall(r'type="button" name="command" value="([^"]*)"', page)

    for player in ["ann", "bob"] * ROUNDS:
        for _ in range(CLICKS):
            page, offered = look(player, "")
            if not offered:
                at = chance.choice(re.findall(rf'id="at-(\w+)" aria-label="[^"]*\n{player}: ', page))
                page, offered = look(player, f"?at={at}")
                targets = re.findall(r'class="place target"[^>]* id="at-(\w+)"', page)
                if targets and chance.random() < 0.6:
                    page, offered = look(player, f"?at={at}&to={chance.choice(targets)}")
            if offered:
                verb = chance.choice(sorted({command.split()[0] for command in offered}))
                command = chance.choice([command for command in offered if command.startswith(verb)])
                during = re.search(r'id="headline">([^<]*)', page)[1]
                assert "message error" not in table.post(player, "command", command=command, during=during), command
                verbs.add(verb)
        table.do(player, "end turn")
    assert verbs >= {"place", "move", "train", "build", "harvest"}
