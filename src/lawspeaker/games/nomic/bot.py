"""A bot for boardless Nomic. It leaves the game to any people; among bots, it proposes itself points."""

from collections.abc import Sequence
from random import Random

from lawspeaker.engine import Action, View, core
from lawspeaker.games.nomic.rules.points import POINTS
from lawspeaker.procedure import edits, proposals, voting


def play(view: View, chance: Random) -> Sequence[Action]:
    me = view.viewer
    if me is None or core.people(view):
        return ()
    if awaited := voting.awaiting(view, me):
        return [voting.Vote(me, chance.choice(["yes", "no"]), proposal) for proposal in awaited]
    next_author = view.players[len(view.all(proposals.PROPOSALS)) % len(view.players)]
    if me == next_author and not proposals.open_ones(view):
        return [proposals.Propose(me, f"Points for {me}", (edits.Add(me, chance.randint(1, 20), POINTS.id, me),))]
    return ()
