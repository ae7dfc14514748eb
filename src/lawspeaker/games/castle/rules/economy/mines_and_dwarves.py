"""There are {mines} gold mines of {gold_per_mine} gold each, hidden on random squares with no claim, unit or Lair. A
player's unit that enters one, even in passing, shows it to everyone and need not stop.

With the turn's income, each Peasant on a mine digs {peasant_digs} gold and each Dwarf {dwarf_digs}, oldest first, as
long as the gold lasts. Any number may dig at once. An empty mine is gone for good.

A Dwarven Enclave costs {dwarven_enclave_cost_gold} gold and {dwarven_enclave_cost_food} food, and makes Dwarves. A
Dwarf has Movement {dwarf_movement} and Combat {dwarf_combat}, and costs {dwarf_cost_gold} gold and {dwarf_cost_food}
food. It has +{enclave_bonus} Combat at a working Enclave of its owner."""

from lawspeaker.boards.grid import name_of
from lawspeaker.engine import EVERYONE, NOBODY, Count, Event, Game, Rule, View
from lawspeaker.engine.audience import Crowd
from lawspeaker.games.castle.rules.armies import combat, units
from lawspeaker.games.castle.rules.armies.units import Unit, UnitKind, moving
from lawspeaker.games.castle.rules.economy import buildings, resources
from lawspeaker.games.castle.rules.economy.buildings import BuildingKind
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import board, castles
from lawspeaker.games.castle.rules.land.board import Mark, Square
from lawspeaker.games.castle.rules.wilds import dragon

rule = Rule("castle/mines-and-dwarves", "Mines and Dwarves", needs=[buildings.rule, combat.rule])
MINES = rule.parameter("mines", 5, most=100)
GOLD_PER_MINE = rule.parameter("gold_per_mine", 15, least=1)
PEASANT_DIGS = rule.parameter("peasant_digs", 1)
DWARF_DIGS = rule.parameter("dwarf_digs", 2)
ENCLAVE_BONUS = rule.parameter("enclave_bonus", 1)
ENCLAVE = rule.add(
    buildings.KINDS, BuildingKind("dwarven-enclave", "Dwarven Enclave", "🗻", cost={"gold": 2, "food": 2})
)
DWARF = rule.add(
    units.KINDS, UnitKind("dwarf", "Dwarf", "D", movement=1, combat=2, cost={"gold": 2, "food": 2}, made_at=ENCLAVE)
)
DIGGERS = {buildings.PEASANT: PEASANT_DIGS, DWARF: DWARF_DIGS}


def once_it_is_found(game: View, square: Square) -> Crowd:
    return EVERYONE if game[FOUND, square] else NOBODY


FOUND = rule.attribute("mine_found", of=Square, holds=bool, default=False, seen_by=EVERYONE)
MINE = rule.attribute("mine", of=Square, holds=Count, default=0, seen_by=once_it_is_found)  # the gold left in it
UNFOUND = rule.variable("mines_unfound", holds=Count, default=0, seen_by=EVERYONE)


@rule.event("{unit} finds a mine at {square}, with {gold} gold in it.", seen_by=EVERYONE)
class Discovered(Event):
    unit: Unit
    square: Square
    gold: int


@rule.event("The mine at {square} is worked out.", seen_by=EVERYONE)
class Exhausted(Event):
    square: Square


@rule.query
def digs(game: View, unit: Unit) -> int:
    """How much gold a unit takes from a mine each turn."""
    rate = DIGGERS.get(game[units.KIND, unit])
    return game[rate] if rate else 0


@rule.once(turns.SETTING_UP, after=[dragon.the_dragon_hides])
def the_mines_are_hidden(game: Game) -> None:
    _hide(game, game[MINES])


@rule.redraw(MINE, after=[dragon.it_could_be_anywhere])
def the_rest_could_be_anywhere(game: Game) -> None:
    _hide(game, game[UNFOUND])


def _hide(game: Game, count: int) -> None:
    taken = {game[dragon.LAIR], *units.occupied_squares(game), *dict(game.items(MINE))}
    free = [square for square in castles.unclaimed(game) if square not in taken]
    game[UNFOUND] = min(count, len(free))
    for _ in range(game[UNFOUND]):
        square = game.pick(free)
        free.remove(square)
        game[MINE, square] = game[GOLD_PER_MINE]


@rule.after(moving.Entered)
def a_unit_stumbles_on_a_mine(game: Game, entered: moving.Entered) -> None:
    if game[MINE, entered.square] and game[units.OWNER, entered.unit]:
        _reveal(game, entered.unit, entered.square)


def _reveal(game: Game, unit: Unit, square: Square) -> None:
    if not game[FOUND, square]:
        game.happen(Discovered(unit, square, game[MINE, square]))


@rule.carry_out(Discovered)
def everyone_sees_it(game: Game, discovered: Discovered) -> None:
    game[FOUND, discovered.square] = True
    game[UNFOUND] = max(game[UNFOUND] - 1, 0)


@rule.during(turns.INCOME)
def miners_dig(game: Game) -> None:
    for square, _ in game.items(MINE):
        for unit in units.at(game, square):
            owner, gold = game[units.OWNER, unit], min(digs(game, unit), game[MINE, square])
            if owner and gold:
                # A miner may stand on a mine that it never entered, and digging cannot be kept secret.
                _reveal(game, unit, square)
                game[MINE, square] -= gold
                resources.earn(game, owner, gold, "gold", f"the mine at {name_of(square)}")
        if not game[MINE, square]:
            game[FOUND, square] = False
            game.happen(Exhausted(square))


@rule.adjust(combat.strength)
def a_dwarf_fights_harder_at_home(game: View, strength: int, unit: Unit, against: str) -> int:
    if (
        game[units.KIND, unit] == DWARF
        and (owner := game[units.OWNER, unit])
        and game[units.SQUARE, unit] in buildings.working(game, owner, ENCLAVE)
    ):
        return strength + game[ENCLAVE_BONUS]
    return strength


@rule.adjust(board.marks)
def found_mines_are_marked(game: View, marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
    return (*marks, *(Mark(square, "💰", f"A mine with {gold} gold left") for square, gold in game.items(MINE)))
