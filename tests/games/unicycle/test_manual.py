"""The manual's example and its table of orders, against the rules."""

import re

from lawspeaker import games
from lawspeaker.engine import Admin, commands
from lawspeaker.games.unicycle.bot.campaign import ORDERS
from lawspeaker.procedure.sealed_orders import Send
from lawspeaker.simulation.scenario import play
from tests.manual import ROOT, block


def test_the_example_plays(tmp_path):
    (tmp_path / "manual.play").write_text(block("docs/unicycle.md", "play"))
    assert play(tmp_path / "manual.play").expectations_met


def test_every_order_has_an_example():
    view = Admin.found(games.load("unicycle"), ["Ann", "Bob"]).view("Ann")
    examples = re.findall(r"^\| `(.+?)` \| [a-z]+ \|", (ROOT / "docs/unicycle.md").read_text(), re.MULTILINE)
    assert {type(commands.read(view, example)[0].action) for example in examples} == {*ORDERS, Send}
