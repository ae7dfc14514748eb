"""Trying a proposal on copies of a game, before the vote.

A `Case` is taken from one viewer's view, and is all that the rest ever sees of the real game. A `glance` at it gives
the verdict at once. Then bots play it on in `pairs` of games, with and without the proposal.
"""
