"""Clicks that put orders on a sheet, through Django's test client."""

import re
from random import Random

from tests.web.tables import Table


def buttons(page):
    return re.findall(r'type="button" name="add" value="([^"]*)"', page)


def targets(page):
    return re.findall(r'class="place target"[^>]* id="at-([\w-]+)"', page)


def castles(*changes):
    table = Table()
    table.do("ann", "castle 4,2")
    table.do("bob", "castle 8,8")
    for change in changes:
        table.do("host", f"decree set-up: {change}")
    return table


def test_a_piece_with_one_way_to_a_square_goes_with_one_click_and_the_next_piece_is_then_selected():
    table = castles("place knight for ann at 4,2")
    assert '"add": "move 1 to (4,3)"' in table.text("ann", "?at=4,2")
    table.post("ann", "orders", add="move 1 to (4,3)", during="Turn 1")
    assert '"add": "move 3 to (4,3)"' in table.text("ann", "?at=4,2")
    assert '"add": "move 1 to (5,2)"' in table.text("ann", "?at=4,2&with=1")
    assert targets(table.text("ann", "?at=4,2&with=none")) == []


def test_a_piece_with_two_ways_asks_which_and_can_be_routed_step_by_step():
    table = castles("enact leap", "set knight_movement 2")
    assert buttons(table.text("ann", "?at=4,2&with=1&to=4,3"))[:2] == ["move 1 to (4,3)", "leap 1 to (4,3)"]
    assert "Choose the route step by step" in table.text("ann", "?at=4,2")
    assert buttons(table.text("ann", "?at=4,2&with=1&steps=1&to=5,3&to=4,4"))[0] == "move 1 to (5,3) (4,4)"


def test_every_button_on_the_unicycle_gives_an_order_that_is_accepted():
    table, chance, verbs = Table("unicycle"), Random(1), set()
    throat = [f"throat-{number}" for number in range(1, 7)]
    table.do(
        "host", f"decree set-up: {'; '.join(f'edit holder of {t} to ann; edit gnomes of {t} to 4' for t in throat)}"
    )
    table.do("ann", "hold")
    table.do("bob", "hold")
    land = re.findall(r'id="at-([\w-]+)" aria-label="[^"]*\nann: ', table.text("ann"))
    for at in [*throat[:3], *chance.sample(land, 8), "throat-1", "throat-2"]:
        page = table.text("ann", f"?at={at}")
        if targets(page):
            page = table.text("ann", f"?at={at}&to={chance.choice(targets(page))}")
        if offered := buttons(page):
            untried = [command for command in offered if command.split()[0] not in verbs]
            command = chance.choice(untried or offered)
            assert "message error" not in table.post("ann", "orders", add=command, during="Turn 1"), command
            verbs.add(command.split()[0])
    assert verbs >= {"place", "rappel"}
    assert "sent, and sealed" in table.post("ann", "orders", send=1, during="Turn 1")


def test_the_numbers_offered_follow_the_sheet_so_far():
    table = Table("unicycle")
    table.do("host", "decree set-up: edit holder of rim-1 to ann; edit holder of rim-2 to ann")
    table.post("ann", "orders", add="place 10 on rim-1", during="Setting up")
    assert [command.split()[1] for command in buttons(table.text("ann", "?at=rim-2"))] == ["1", "2", "3", "4", "5"]
    assert buttons(table.text("ann", "?at=rim-1"))[-1] == "place 15 on rim-1"


def test_an_optional_field_gives_a_button_for_each_value_that_a_rule_suggests():
    page = castles("enact wizardry", "place mage for ann at 4,2").text("ann", "?at=4,2&with=3")
    assert {"cast might with 3", "cast might with 3 on 1"} <= set(buttons(page))
    assert ">Might on Sir Alder <" in page
