"""Whoever beats the Dragon gains a Princess, on its old Lair. She has Movement {princess_movement}, never fights and
cannot die. After combat she passes to the player whose fighters hold her square. While she is on her owner's castle
she pays {princess_gold} gold a turn."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule
from lawspeaker.games.castle.rules.armies import units
from lawspeaker.games.castle.rules.armies.units import OWNER, SQUARE, Unit, UnitKind
from lawspeaker.games.castle.rules.economy import resources
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import castles
from lawspeaker.games.castle.rules.wilds import dragon

rule = Rule("castle/princesses", "Princesses", needs=[dragon.rule])
PRINCESS = rule.add(units.KINDS, UnitKind("princess", "Princess", "♛", movement=2, combat=None))
PRINCESS_GOLD = rule.parameter("princess_gold", 2)

CAPTURES = rule.step("captures", within=turns.RESOLUTION, after=[dragon.DUELS], before=[turns.SIEGES])


@rule.event("{captor} captures {princess}.", seen_by=EVERYONE)
class Captured(Event):
    captor: Player
    princess: Unit


@rule.after(dragon.Beaten)
def the_victor_gains_a_princess(game: Game, beaten: dragon.Beaten) -> None:
    units.make(game, PRINCESS, game[OWNER, beaten.knight], beaten.square)


@rule.during(CAPTURES)
def she_passes_to_whoever_holds_her_square(game: Game) -> None:
    for princess in game.where(units.KIND, PRINCESS):
        holders = {game[OWNER, unit] for unit in units.fighters(game, game[SQUARE, princess])}
        captor = holders.pop() if len(holders) == 1 else None
        if captor and captor != game[OWNER, princess]:
            game.happen(Captured(captor, princess))


@rule.carry_out(Captured)
def she_changes_sides(game: Game, captured: Captured) -> None:
    game[OWNER, captured.princess] = captured.captor


@rule.during(turns.INCOME)
def she_pays_on_her_owners_castle(game: Game) -> None:
    for princess in game.where(units.KIND, PRINCESS):
        owner = game[OWNER, princess]
        if owner and game[SQUARE, princess] == game[castles.CASTLE, owner]:
            resources.earn(game, owner, game[PRINCESS_GOLD], "gold", "a Princess")
