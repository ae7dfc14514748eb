"""A bot for Nomopoly. It takes every turn, and now and then tries something else first."""

from collections.abc import Sequence
from random import Random

from lawspeaker.engine import EVERYONE, Action, View
from lawspeaker.games.nomopoly.rules.travel import turns
from lawspeaker.procedure import bots

CURIOSITY = 0.5  # the chance that it does something else before a turn


def play(view: View, chance: Random) -> Sequence[Action]:
    me = view.viewer or ""
    if answers := bots.answers(view, chance):
        return answers
    if not (view[turns.TURN_DUE, me] and bots.may(view, turns.Roll)):
        return ()
    novelties = bots.new_command(view, chance) if chance.random() < CURIOSITY else []
    # Its chance changes only with the public history, so it would repeat a secret command for ever.
    return [command for command in novelties if command.declared.seen_by is EVERYONE] or [turns.Roll(me)]
