"""On their turn a player rolls {dice} six-sided dice and moves forward by the sum. A player with {limping_wounds} or
more wounds rolls one die fewer. Doubles mean nothing."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules.fighting.wounds import WOUNDS
from lawspeaker.games.nomopoly.rules.travel import movement, turns

rule = Rule("nomopoly/dice", "Dice", needs=[turns.rule, movement.rule])
DICE = rule.parameter("dice", 2, least=1, most=20)
LIMPING_WOUNDS = rule.parameter("limping_wounds", 2, least=1)

BY_A_TURN = "turn"  # the cause of its moves


@rule.event(seen_by=EVERYONE)
class Throw(Event):
    """Some of a turn's dice, which make one move."""

    player: Player
    dice: int
    forced: bool = False
    still_to_throw: int = 0
    heading: str = movement.FORWARD


@rule.event("{player} rolls {faces}.", seen_by=EVERYONE)
class Rolled(Event):
    player: Player
    faces: tuple[int, ...]


@rule.query
def movement_dice(game: View, player: Player) -> int:
    return game[DICE] - (game[WOUNDS, player] >= game[LIMPING_WOUNDS])


@rule.query
def modifier(game: View, player: Player) -> int:
    """What is added to a turn's roll."""
    return 0


def possible_totals(game: View, player: Player) -> range:
    dice, added = movement_dice(game, player), modifier(game, player)
    return range(max(dice + added, 0), 6 * dice + added + 1)


@rule.carry_out(turns.SetsOut)
def all_the_dice_are_thrown(game: Game, sets_out: turns.SetsOut) -> None:
    if (dice := movement_dice(game, sets_out.player)) > 0:
        game.happen(Throw(sets_out.player, dice, sets_out.forced))


@rule.carry_out(Throw)
def move_by_the_sum(game: Game, throw: Throw) -> None:
    faces = game.dice(throw.dice)
    game.happen(Rolled(throw.player, faces))
    steps = sum(faces) + (0 if throw.still_to_throw else modifier(game, throw.player))
    game.happen(movement.Move(throw.player, steps, BY_A_TURN, throw.heading))
