"""A player with more than one die to roll may say first that they will roll them singly. Each die is then a move of its
own, with its own landing. All must be rolled, unless the player reaches the Null Space. Whatever is added to a roll is
added to the last, and the turn ends once."""

from typing import Literal

from lawspeaker.engine import EVERYONE, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import null_space
from lawspeaker.games.nomopoly.rules.travel import dice, turns
from lawspeaker.procedure.choices import Choice

rule = Rule("nomopoly/one-die-at-a-time", "One die at a time", needs=[dice.rule, turns.rule])


@rule.action("roll singly", "roll one [die] at a time", seen_by=EVERYONE)
class RollSingly(turns.UsesTurn):
    """Take your turn with a move for each die."""


@rule.event(seen_by=EVERYONE, awaited="{player} chooses roll, for their next die")
class NextDie(Choice):
    dice_left: int
    answer: Literal["roll"] = "roll"


@rule.bar(RollSingly)
def only_with_several_dice(game: View, player: Player) -> str | None:
    too_few = "You have only one die to roll." if dice.movement_dice(game, player) < 2 else None
    return null_space.unless_on_a_board(game, player) or too_few


@rule.carry_out(RollSingly)
def the_first_die(game: Game, roll: RollSingly) -> None:
    turns.begin(game, roll.actor)
    game.happen(dice.Throw(roll.actor, 1, still_to_throw=dice.movement_dice(game, roll.actor) - 1))
    turns.finish(game, roll.actor)


@rule.after(dice.Throw)
def the_next_waits_on_the_player(game: Game, throw: dice.Throw) -> None:
    if throw.still_to_throw and not null_space.holds(game, throw.player):
        calendar.ask(game, NextDie(throw.player, throw.still_to_throw))


@rule.carry_out(NextDie)
def another_die(game: Game, next_die: NextDie) -> None:
    if not null_space.holds(game, next_die.player):
        game.happen(dice.Throw(next_die.player, 1, still_to_throw=next_die.dice_left - 1))
