"""The secrecy check has teeth: each of these rules leaks in one way, and must be caught in that way."""

from dataclasses import replace

import pytest

from lawspeaker import games
from lawspeaker.engine import EVERYONE, Action, Event, Preset, Rule, Stage, core
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land.board import Square
from lawspeaker.games.castle.rules.wilds.dragon import LAIR
from lawspeaker.procedure.sealed_orders import Send
from lawspeaker.procedure.standstill import Business
from tests.secrecy.checking import Leak, check
from tests.secrecy.listing import Secret, secrets_of
from tests.secrecy.recording import Recording


def rumour(rule):
    @rule.event("It is said: {words}", seen_by=EVERYONE)
    class Rumoured(Event):
        words: str

    return Rumoured


def probe(rule):
    @rule.action("probe {square}")
    class Probe(Action, Business):
        square: Square

    return Probe


def nothing(rule):
    told = rumour(rule)
    rule.after(turns.Opened)(lambda game, _: game.happen(told("all is well")))


def an_event_names_the_lair(rule):
    told = rumour(rule)
    rule.after(turns.Opened)(lambda game, _: game.happen(told(str(game[LAIR]))))


def an_event_counts_sealed_orders(rule):
    told = rumour(rule)
    rule.after(Send)(lambda game, send: game.happen(told(f"{len(send.orders)} orders")))


def an_event_holds_the_seed(rule):
    told = rumour(rule)
    rule.after(turns.Opened)(lambda game, _: game.happen(told(game._dice.seed.hex())))


def a_public_value_follows_the_lair(rule):
    smoke = rule.variable("smoke", holds=Square | None, default=None, seen_by=EVERYONE)
    rule.after(turns.Opened)(lambda game, _: game.__setitem__(smoke, game[LAIR]))


def options_avoid_the_lair(rule):
    rule.refuse(probe(rule))(lambda view, asked: "Not there." if asked.square == view._admin[LAIR] else None)


def a_query_tells(rule):
    rule.adjust(core.headline, stage=Stage.LIMIT)(lambda view, headline: f"{headline}, near {view._admin[LAIR]}")


def a_late_refusal_tells(rule):
    rule.carry_out(probe(rule))(lambda game, asked: asked.square == game[LAIR] and game.refuse("Not there."))


def check_with(plant, secrets=None):
    """Check the last player's view as the first turn opens, and again when the other sheets are in."""
    rule, castle = Rule("test/leak", "A leak", text=""), games.load("castle")
    plant(rule)
    presets = {"leaky": Preset("", [*castle.presets["classic"].rules, rule])}
    recording = Recording(replace(castle, rules=[*castle.rules, rule], presets=presets), "leaky", 918_273_641, (), 30)
    sending = [at for at, entry in enumerate(recording.entries) if Send in map(type, entry.commands)]
    for point in (sending[0], sending[2]):
        check(recording, secrets or secrets_of("castle"), point, recording.players[2], luck=point)


@pytest.mark.parametrize(
    ("plant", "finding"),
    [
        (an_event_names_the_lair, "history .* redrawn"),
        (an_event_counts_sealed_orders, "history .* resealed"),
        (an_event_holds_the_seed, "history holds the seed"),
        (a_public_value_follows_the_lair, "report .* redrawn"),
        (options_avoid_the_lair, "forms .* imagined"),
        (a_query_tells, "report .* imagined"),
        (a_late_refusal_tells, "replies .* imagined"),
    ],
)
def test_a_planted_leak_is_caught(plant, finding):
    with pytest.raises(Leak, match=finding):
        check_with(plant)


def test_a_planted_rule_that_tells_nothing_passes():
    check_with(nothing)


def test_a_listed_secret_that_the_rules_make_public_is_caught():
    with pytest.raises(Leak, match="listed as a secret"):
        check_with(nothing, [Secret("gold", ("castle/resources.gold",), "owner")])
