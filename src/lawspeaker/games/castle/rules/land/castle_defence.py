"""A castle starts with a Defence of {full_defence}. After combat, every enemy fighter on its square rolls a die
and adds its Combat. Each total that is higher than the Defence before any of these rolls takes 1 off it, and a
miss costs nothing. At a Defence of {falls_at} or less the castle falls, and its claims end.

Its owner may repair it, up to its starting Defence, for {repair_cost} gold a point, but not while an enemy
fighter stands on it."""

from typing import Annotated

from msgspec import Meta

from lawspeaker.engine import EVERYONE, Count, Event, Game, Player, Rule, View
from lawspeaker.games.castle.rules.armies import combat, units
from lawspeaker.games.castle.rules.armies.units import Unit
from lawspeaker.games.castle.rules.economy import resources
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import castles
from lawspeaker.procedure import sealed_orders
from lawspeaker.procedure.sealed_orders import Order

rule = Rule("castle/castle-defence", "Sieges", needs=[castles.rule, combat.rule, resources.rule, turns.rule])
FULL_DEFENCE = rule.parameter("full_defence", 8, least=1, most=1000)
FALLS_AT = rule.parameter("falls_at", 1)
REPAIR_COST = rule.parameter("repair_cost", 2)

DEFENCE = rule.attribute("defence", of=Player, holds=Count, default=0, seen_by=EVERYONE)
A_CASTLE = "a castle"


@rule.action("repair [{points}]")
class Repair(Order):
    """Pay gold to restore points of your castle's Defence."""

    points: Annotated[int, Meta(ge=1, le=1000)] = 1


@rule.event("{player} repairs their castle to Defence {defence}.", seen_by=EVERYONE)
class Repaired(Event):
    player: Player
    defence: int


@rule.event("The castle of {player} is besieged: {rolls}. Its Defence of {before} is now {after}.", seen_by=EVERYONE)
class Besieged(Event):
    player: Player
    rolls: combat.Rolls
    before: int
    after: int


@rule.query
def besieges(game: View, unit: Unit, lord: Player) -> bool:
    return units.is_fighter(game, unit) and game[units.OWNER, unit] != lord


@rule.on_enact
def standing_castles_are_whole(game: Game) -> None:
    for lord in castles.lords(game):
        game[DEFENCE, lord] = game[FULL_DEFENCE]


@rule.after(castles.Founded)
def a_new_castle_is_whole(game: Game, founded: castles.Founded) -> None:
    game[DEFENCE, founded.player] = game[FULL_DEFENCE]


@rule.bar(Repair)
def only_a_damaged_castle_is_repaired(game: View, player: Player) -> str | None:
    if not game[castles.CASTLE, player]:
        return "You have no castle to repair."
    return "Your castle is not damaged." if game[DEFENCE, player] >= game[FULL_DEFENCE] else None


@rule.options(Repair, "points")
def up_to_the_damage(game: View, player: Player) -> range:
    return range(1, min(game[FULL_DEFENCE] - game[DEFENCE, player], 20) + 1)


@rule.during(turns.PREPARATION)
def repairs_are_made(game: Game) -> None:
    for lord, castle in game.items(castles.CASTLE):
        ordered = sum([repair.points for repair in sealed_orders.given_by(game, lord, Repair)])
        for _ in range(min(ordered, game[FULL_DEFENCE] - game[DEFENCE, lord])):
            hindrance = "an enemy is on the castle" if castle and units.enemy_fighters(game, lord, castle) else None
            if not resources.buy(game, lord, "a repair", {"gold": game[REPAIR_COST]}, hindrance):
                break
            game.happen(Repaired(lord, game[DEFENCE, lord] + 1))


@rule.carry_out(Repaired)
def the_walls_rise(game: Game, repaired: Repaired) -> None:
    game[DEFENCE, repaired.player] = repaired.defence


@rule.during(turns.SIEGES)
def intruders_roll_against_the_walls(game: Game) -> None:
    for castle, lord in sorted((castle, lord) for lord, castle in game.items(castles.CASTLE) if castle):
        if besiegers := tuple(unit for unit in units.at(game, castle) if besieges(game, unit, lord)):
            game.happen(combat.Begins(castle, besiegers, A_CASTLE))
            rolls, defence = combat.roll(game, besiegers, A_CASTLE), game[DEFENCE, lord]
            breaches = sum(die + bonus > defence for _, die, bonus in rolls)
            game.happen(Besieged(lord, rolls, defence, max(defence - breaches, 0)))
            game.happen(combat.Ends(castle, (), A_CASTLE))


@rule.carry_out(Besieged)
def the_walls_give_way(game: Game, siege: Besieged) -> None:
    game[DEFENCE, siege.player] = siege.after
    if siege.after <= game[FALLS_AT]:
        game[DEFENCE, siege.player] = 0
        game.happen(castles.Fell(siege.player, game[castles.NAME, siege.player] or "The keep"))
