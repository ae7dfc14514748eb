"""A game that may never end can still have its dice checked: it reveals their seed, and commits to a new one."""

from lawspeaker.engine import Event, Game, Rule, Sender, View
from lawspeaker.engine.events import OutsideTheRules
from lawspeaker.procedure.changes import Change

rule = Rule("procedure/reseeding", "A new seed")


@rule.action("reveal [the] seed", sender=Sender.EITHER)
class RevealSeed(Change):
    """Publish the seed of the dice so far, so that anyone can check them, and go on with a new one."""

    def described(self, view: View) -> str | None:
        return (
            "Reveal the seed of the dice and commit to a new one. Anything that the dice have decided so far "
            "can then be worked out, secrets included."
        )


@rule.event()
class SeedIsSpent(Event, OutsideTheRules):
    pass


@rule.carry_out(RevealSeed)
def once_nothing_can_undo_it(game: Game, reveal: RevealSeed) -> None:
    game.schedule(SeedIsSpent())


@rule.carry_out(SeedIsSpent)
def take_a_new_one(game: Game, spent: SeedIsSpent) -> None:
    game.reseed()
