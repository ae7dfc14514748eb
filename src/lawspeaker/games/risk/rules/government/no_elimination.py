"""No player may choose to knock another out. An order is refused if any fall of the dice, with anything that its
player cannot see, would eliminate someone else."""

from lawspeaker.engine import Rule, View
from lawspeaker.games.risk.rules.combat import attack
from lawspeaker.games.risk.rules.government import elimination, players

rule = Rule("risk/no-elimination", "No elimination", needs=[elimination.rule])


@rule.refuse(attack.Offensive)
def nobody_is_knocked_out_on_purpose(game: View, order: attack.Offensive) -> str | None:
    losses = attack.imperilled(game, order)
    for player in players.remaining(game) if losses else ():
        if player != order.actor and elimination.would_fall(game, player, losses):
            return f"That could eliminate {player}."
    return None
