"""Twins move when their players steer them."""

from collections.abc import Iterator
from typing import Literal

from lawspeaker.engine import EVERYONE, Action, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.creatures import creatures, evil_twins
from lawspeaker.games.nomopoly.rules.creatures.creatures import Creature
from lawspeaker.games.nomopoly.rules.travel import dice

rule = Rule("nomopoly/mafia-steering", "Steering twins", needs=[evil_twins.rule])
STEERING_HOURS = rule.hours("steering_hours", 72)


@rule.action("steer [{twin}] {heading} {steps}", "steer [my] twin {heading} {steps}", seen_by=EVERYONE)
class Steer(Action):
    """Move your evil twin, by any total that your next roll could give. With several, the oldest that is ready moves
    unless you name one."""

    heading: Literal["forward", "backward"]
    steps: int
    twin: Creature | None = None

    @property
    def gain(self) -> int:
        return self.steps if self.heading == "forward" else -self.steps


@rule.event(seen_by=EVERYONE, awaited="{twin} may be steered again")
class Rested(calendar.Expiry):
    twin: Creature


def ready(game: View, player: Player) -> list[Creature]:
    return [twin for twin in evil_twins.twins_of(game, player) if not game.is_scheduled(Rested(twin))]


def ways(game: View, player: Player, twin: Creature) -> Iterator[tuple[Square, Steer]]:
    """Each way to steer a twin, after the square that it comes to."""
    possible = totals(game, player)
    farthest = max(possible, default=0)
    if ahead := creatures.ahead(game, twin, farthest):
        behind = creatures.ahead(game, twin, -farthest)
        yield from ((ahead[steps - 1], Steer(player, "forward", steps, twin)) for steps in possible)
        yield from ((behind[steps - 1], Steer(player, "backward", steps, twin)) for steps in possible)


@rule.carry_out(evil_twins.NextTurn, overrides=[evil_twins.a_twin_takes_its_turn])
def a_twin_waits_to_be_steered(game: Game, turn: evil_twins.NextTurn) -> None:
    """Its timer runs on, so that it moves by itself again however this rule ends."""


@rule.bar(Steer)
def only_a_rested_twin(game: View, player: Player) -> str | None:
    return None if ready(game, player) else "You have steered your twin too recently."


@rule.options(Steer, "steps")
def totals(game: View, player: Player, *earlier: object) -> list[int]:
    return [total for total in dice.possible_totals(game, player) if total > 0]


@rule.options(Steer, "twin")
def a_choice_of_twins(game: View, player: Player, *earlier: object) -> list[Creature]:
    return ready(game, player) if len(evil_twins.twins_of(game, player)) > 1 else []


@rule.refuse(Steer)
def ones_own_twin_by_a_possible_total(game: View, steer: Steer) -> str | None:
    if steer.twin is not None and steer.twin not in ready(game, steer.actor):
        is_own = steer.twin in evil_twins.twins_of(game, steer.actor)
        return "You have steered that twin too recently." if is_own else "That is not a twin of yours."
    possible = totals(game, steer.actor)
    if not possible:
        return "Your next roll could not move you."
    return None if steer.steps in possible else f"Your next roll could give {possible[0]} to {possible[-1]}."


@rule.carry_out(Steer)
def it_is_the_twins_turn(game: Game, steer: Steer) -> None:
    twin = steer.twin or ready(game, steer.actor)[0]
    game.schedule(Rested(twin), hours=game[STEERING_HOURS])
    game.happen(evil_twins.TakesTurn(twin, steer.gain))


@rule.after(creatures.Removed)
def a_twin_that_is_gone_needs_no_rest(game: Game, removed: creatures.Removed) -> None:
    game.cancel(Rested(removed.creature))
