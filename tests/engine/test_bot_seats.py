"""A bot's order is judged as anyone's is, whatever the bot has checked for itself."""

from dataclasses import replace

import pytest

from lawspeaker import games
from lawspeaker.engine import EVERYONE, Action, Preset, Rule
from lawspeaker.simulation.playing import seat_bots

rule = Rule("test/bell", "The bell", text="Bot1 may ring it once, softly.")
RINGS = rule.variable("rings", holds=int, default=0, seen_by=EVERYONE)


@rule.action("ring {how}", seen_by=EVERYONE)
class Ring(Action):
    how: str


@rule.bar(Ring)
def only_the_first_seat_rings(game, player):
    return None if player == "Bot1" else "Not you."


@rule.refuse(Ring)
def once_and_softly(game, ring):
    return "No." if game[RINGS] or ring.how != "softly" else None


@rule.carry_out(Ring)
def it_sounds(game, ring):
    game[RINGS] += 1


def played_by(seat, orders):
    game = games.load("unicycle")
    admin = seat_bots(replace(game, rules=[*game.rules, rule], presets={"test": Preset("", [rule])}), "test", 2, 1)
    admin.bot = lambda view, chance: orders(view) if view.viewer == seat and not view[RINGS] else ()
    admin.catch_up()
    return admin


def after_checking(view, ring):
    view.objection(ring)
    return [ring]


def test_a_legal_order_is_carried_out():
    assert played_by("Bot1", lambda view: after_checking(view, Ring("Bot1", "softly"))).game[RINGS] == 1


@pytest.mark.parametrize(
    ("seat", "orders"),
    [
        ("Bot1", lambda view: after_checking(view, Ring("Bot1", "loudly"))),
        ("Bot1", lambda view: after_checking(view, Ring("Bot1", "softly")) and [Ring("Bot1", "loudly")]),
        ("Bot1", lambda view: after_checking(view, Ring("Bot1", "softly")) * 2),
        ("Bot2", lambda view: after_checking(view, Ring("Bot2", "softly"))),
    ],
    ids=["refused", "another", "twice", "barred"],
)
def test_a_check_lets_no_illegal_order_by(seat, orders):
    admin = played_by(seat, orders)
    assert admin.game[RINGS] == 0
    assert "Illegal" in admin.faults[0].reason
