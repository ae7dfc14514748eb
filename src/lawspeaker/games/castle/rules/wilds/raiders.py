"""Raiders are units that belong to no player. They start on random squares with no unit, castle or building, and
are never replaced.

- Goblins: {goblins}, with Movement {goblin_movement} and Combat {goblin_combat}.
- Orcs: {orcs}, with Movement {orc_movement} and Combat {orc_combat}.
- Trolls: {trolls}, with Movement {troll_movement} and Combat {troll_combat}.

Before anything else in a turn, a Raider razes the buildings where it stands. It then draws one of the eight
directions and goes straight on for its full Movement, halting like any unit. The map shows its path.

Raiders are all one side. They pay no heed to each other, castles, Princesses, the Dragon, mines or items."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View
from lawspeaker.games.castle.rules.armies import combat, units
from lawspeaker.games.castle.rules.armies.units import Unit, UnitKind, moving
from lawspeaker.games.castle.rules.economy import buildings
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import board, castle_defence, castles
from lawspeaker.games.castle.rules.land.board import Path

rule = Rule("castle/raiders", "Raiders", needs=[combat.rule, buildings.rule])
GOBLIN = rule.add(units.KINDS, UnitKind("goblin", "Goblin", "G", movement=3, combat=0))
ORC = rule.add(units.KINDS, UnitKind("orc", "Orc", "O", movement=2, combat=1))
TROLL = rule.add(units.KINDS, UnitKind("troll", "Troll", "T", movement=1, combat=2))
RAIDING_KINDS = (GOBLIN, ORC, TROLL)
GOBLINS = rule.parameter("goblins", 3, most=100)
ORCS = rule.parameter("orcs", 2, most=100)
TROLLS = rule.parameter("trolls", 1, most=100)

COMPASS = {
    "east": (1, 0), "north-east": (1, 1), "north": (0, 1), "north-west": (-1, 1),
    "west": (-1, 0), "south-west": (-1, -1), "south": (0, -1), "south-east": (1, -1),
}  # fmt: skip

PILLAGE = rule.step("pillage", within=turns.RESOLUTION, before=[turns.BIDDING])


@rule.event("{raider} heads {direction}.", seen_by=EVERYONE)
class Headed(Event):
    raider: Unit
    direction: str


def is_raider(game: View, unit: Unit) -> bool:
    return game[units.OWNER, unit] is None and game[units.KIND, unit] in RAIDING_KINDS


def raiders(game: View) -> list[Unit]:
    """In square order, which is the order of their draws."""
    found = [unit for kind in RAIDING_KINDS for unit in game.where(units.KIND, kind) if is_raider(game, unit)]
    return sorted(found, key=lambda unit: (game[units.SQUARE, unit], unit))


@rule.once(turns.SETTING_UP)
def the_raiders_arrive(game: Game) -> None:
    free = [square for square in board.grid(game).squares if not castles.occupied(game, square)]
    for kind in [GOBLIN] * game[GOBLINS] + [ORC] * game[ORCS] + [TROLL] * game[TROLLS]:
        if free:
            square = game.pick(free)
            free.remove(square)
            units.make(game, kind, None, square)


@rule.during(PILLAGE)
def they_raze_where_they_begin(game: Game) -> None:
    for raider in raiders(game):
        if buildings.at(game, game[units.SQUARE, raider]):
            game.happen(buildings.Razed(raider, game[units.SQUARE, raider]))


@rule.during(turns.SETTING_OUT)
def each_draws_a_direction(game: Game) -> None:
    for raider in raiders(game):
        game.happen(Headed(raider, game.pick(list(COMPASS))))


@rule.carry_out(Headed)
def it_goes_straight_on(game: Game, headed: Headed) -> None:
    moving.set_out(game, headed.raider, straight_path(game, headed.raider, headed.direction))


def straight_path(game: View, raider: Unit, direction: str) -> Path:
    """To the edge of the board or, if the edges meet, all the way round."""
    grid = board.grid(game)
    path = [game[units.SQUARE, raider]]
    square = grid.step(path[0], COMPASS[direction])
    while square is not None and square != path[0]:
        path.append(square)
        square = grid.step(square, COMPASS[direction])
    return tuple(path[1:])


@rule.adjust(units.hostile)
def they_ignore_those_who_do_not_fight(game: View, hostile: bool, unit: Unit, other: Unit) -> bool:
    if hostile and (is_raider(game, unit) or is_raider(game, other)):
        return units.is_fighter(game, unit) and units.is_fighter(game, other)
    return hostile


@rule.adjust(castle_defence.besieges)
def they_lay_no_siege(game: View, besieges: bool, unit: Unit, lord: Player) -> bool:
    return besieges and not is_raider(game, unit)
