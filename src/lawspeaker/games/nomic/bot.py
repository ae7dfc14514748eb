"""A bot for boardless Nomic. It leaves the game to any people; among bots, it proposes itself points."""

from collections.abc import Sequence
from random import Random

from lawspeaker.engine import Action, View, core
from lawspeaker.games.nomic.rules.points import POINTS
from lawspeaker.procedure import bots, edits, proposals
from lawspeaker.procedure.pace.proposing_in_turn import MOVER

CURIOSITY = 0.5  # the chance that a vote among bots comes with a command that it knows nothing about


def play(view: View, chance: Random) -> Sequence[Action]:
    me, answers = view.viewer or "", bots.answers(view, chance)
    if answers:
        return [*answers, *(bots.new_command(view, chance) if chance.random() < CURIOSITY else ())]
    if core.people(view) or proposals.open_ones(view) or not view.sees(POINTS, me):
        return ()
    if me != (view[MOVER] or view.players[len(view.all(proposals.PROPOSALS)) % len(view.players)]):
        return ()
    proposal = proposals.Propose(me, f"Points for {me}", (edits.Add(me, chance.randint(1, 20), POINTS.id, me),))
    return [proposal] if bots.allowed(view, proposal) else ()
