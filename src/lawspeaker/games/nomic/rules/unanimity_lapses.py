"""If nobody has amended the threshold by the end of circuit {circuits} of turns, it then falls to half of all
voters."""

from lawspeaker.engine import Game, Rule, amending
from lawspeaker.procedure import shares
from lawspeaker.procedure.pace import proposing_in_turn
from lawspeaker.procedure.votes import threshold

rule = Rule("nomic/unanimity-lapses", "Unanimity lapses", needs=[threshold.rule, proposing_in_turn.rule])
CIRCUITS = rule.parameter("circuits", 2, least=1)


@rule.after(proposing_in_turn.CircuitEnds)
def a_majority_will_do_from_now_on(game: Game, ended: proposing_in_turn.CircuitEnds) -> None:
    standing = game.law.holders[threshold.rule.id]
    if ended.circuits == game[CIRCUITS] and not standing.edition:
        amending.set_parameter(game, standing.rule, threshold.SHARE, shares.HALF)
