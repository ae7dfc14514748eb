"""People who play as the game's bot would."""

from contextlib import suppress
from random import Random

from lawspeaker.engine import Refusal, core

PEOPLE = ("ann", "bob")
TITLE = "Kept for later"


def play_on(admin, steps):
    """At each step each person moves if they can, and otherwise the clock goes on to the next deadline."""
    for step in range(steps):
        before = len(admin.entries)
        for person in PEOPLE:
            with suppress(Refusal):
                if actions := admin.game.catalogue.bot(admin.view(person), Random(step)):
                    admin.act(*actions)
        if len(admin.entries) == before and not admin.game[core.OUTCOME] and (due := admin.next_due()):
            admin.set_clock(step=max(due - admin.now(), 0))
