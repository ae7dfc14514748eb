"""The units that defend are those with the highest Defence times hit points. Attackers who are not named are those
with the highest Attack times hit points. Both are chosen afresh for each round."""

from lawspeaker.engine import Rule, Stage, View
from lawspeaker.games.risk.rules.armies.units import Unit
from lawspeaker.games.risk.rules.combat import attack, hit_points

rule = Rule("risk/strongest-fight", "The strongest fight", needs=[hit_points.rule])


@rule.adjust(attack.prowess, stage=Stage.SCALE)
def hit_points_count_in_the_choice(game: View, prowess: int, unit: Unit, side: attack.Side) -> int:
    return prowess * game[hit_points.HIT_POINTS, unit]
