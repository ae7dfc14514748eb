"""Plane Shift, Planar Shove and Haste."""

from lawspeaker.engine import Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules.board import null_space, siblings
from lawspeaker.games.nomopoly.rules.board.boards import SQUARE
from lawspeaker.games.nomopoly.rules.magic.spells import casting
from lawspeaker.games.nomopoly.rules.magic.spells.casting import SPELLS, Spell, Worked
from lawspeaker.games.nomopoly.rules.travel import dice, movement

rule = Rule("nomopoly/travel-spells", "Travel", needs=[siblings.rule, movement.rule], includes=[casting.rule])
PLANE_SHIFT = rule.add(SPELLS, Spell("plane-shift", "Plane Shift", 60, "Travel"))
PLANAR_SHOVE = rule.add(SPELLS, Spell("planar-shove", "Planar Shove", 120, "Travel", aimed=True))
HASTE = rule.add(SPELLS, Spell("haste", "Haste", 100, "Travel", upkeep=1))

BY_PLANAR_MAGIC = "planar magic"  # the cause of both jumps


@rule.adjust(casting.targets)
def another_player_on_a_board(game: View, targets: tuple[str, ...], player: Player, spell: str) -> tuple[str, ...]:
    if spell != PLANAR_SHOVE:
        return targets
    return tuple(other for other in game.players if other != player and not null_space.holds(game, other))


@rule.carry_out(Worked)
def across_to_the_sibling(game: Game, worked: Worked) -> None:
    if worked.spell in (PLANE_SHIFT, PLANAR_SHOVE):
        player = worked.target or worked.player
        game.happen(movement.Jump(player, siblings.sibling(game, game[SQUARE, player]), BY_PLANAR_MAGIC))


@rule.adjust(dice.movement_dice)
def haste_adds_a_die(game: View, count: int, player: Player) -> int:
    return count + casting.is_sustained(game, player, HASTE)
