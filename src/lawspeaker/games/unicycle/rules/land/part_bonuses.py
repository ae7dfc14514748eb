"""A Party gets more Gnomes for each Part that it controls as the turn opens: {wheel_bonus} for the Wheel,
{axle_bonus} for the Axle, {pedals_bonus} for the Pedals, {fork_bonus} for the Fork, {throat_bonus} for the Throat
and {seat_bonus} for the Seat."""

from lawspeaker.engine import Player, Rule, View
from lawspeaker.games.unicycle.rules.land import board, placing, reinforcements

rule = Rule("unicycle/part-bonuses", "Bonuses for Parts", needs=[reinforcements.rule])
BONUS = {
    part: rule.parameter(f"{part}_bonus", bonus, most=10_000)
    for part, bonus in {"wheel": 7, "axle": 2, "pedals": 5, "fork": 2, "throat": 3, "seat": 5}.items()
}


@rule.adjust(placing.new_gnomes)
def whole_parts_yield_more(game: View, gnomes: int, party: Player) -> int:
    land = set(game.where(board.HOLDER, party))
    return gnomes + sum([game[bonus] for part, bonus in BONUS.items() if land.issuperset(board.GRAPH.members[part])])
