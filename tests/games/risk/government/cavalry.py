"""A Soldier can become Cavalry. Each attacker's die has {charge} more faces. Nobody learns a ballot by shouting."""

from lawspeaker.engine import EVERYONE, Action, Event, Game, Rule, View
from lawspeaker.games.risk.rules.armies import unit_training, units
from lawspeaker.games.risk.rules.combat import attack
from lawspeaker.procedure import voting

rule = Rule("cavalry", "Cavalry", needs=[unit_training.rule])
CHARGE = rule.parameter("charge", 2)
rule.add(
    units.KINDS,
    units.UnitKind("cavalry", "Cavalry", "Cv", 8, 4, 0, cost=3_000_000, turns=0, upgrades_from="soldier", steps=2),
)


@rule.action("shout", seen_by=EVERYONE)
class Shout(Action):
    """Try to publish Bob's ballot on proposal 3."""


@rule.event("Bob's ballot is {ballot}.", seen_by=EVERYONE)
class Shouted(Event):
    ballot: str


@rule.carry_out(Shout)
def publish_it(game: Game, shout: Shout) -> None:
    game.happen(Shouted(game[voting.BALLOT, (3, "Bob")] or "unknown"))


@rule.adjust(attack.die)
def attackers_charge(game: View, faces: int, unit: units.Unit, side: attack.Side, foes: units.Squad) -> int:
    return faces + game[CHARGE] if side == "attack" else faces
