"""A School of Diplomacy costs {school_of_diplomacy_cost_gold} gold and {school_of_diplomacy_cost_food} food. From the
turn after it is built, and while it works, its owner may have both Elves and Dwarves, and both Enclaves. Losing it
destroys nothing, but both bans then apply to purchases again."""

from lawspeaker.engine import EVERYONE, Count, Game, Player, Rule, View
from lawspeaker.games.castle.rules.armies import elves
from lawspeaker.games.castle.rules.economy import buildings, mines_and_dwarves
from lawspeaker.games.castle.rules.economy.buildings import BuildingKind
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land.board import Square

rule = Rule("castle/diplomacy-school", "The School of Diplomacy", needs=[mines_and_dwarves.rule, elves.rule])
SCHOOL = rule.add(
    buildings.KINDS, BuildingKind("school-of-diplomacy", "School of Diplomacy", "🎓", cost={"gold": 4, "food": 4})
)

BUILT_IN_TURN = rule.attribute("_built_in_turn", of=Square, holds=Count, default=0, seen_by=EVERYONE)


@rule.after(buildings.Built)
def note_when_it_was_built(game: Game, built: buildings.Built) -> None:
    if built.kind == SCHOOL:
        game[BUILT_IN_TURN, built.square] = game[turns.TURN]


@rule.adjust(elves.must_keep_them_apart)
def diplomats_keep_the_peace(game: View, apart: bool, player: Player) -> bool:
    schools = buildings.working(game, player, SCHOOL)
    return apart and not any(game[BUILT_IN_TURN, square] < game[turns.TURN] for square in schools)
