"""A rule keeps its number for good. Beside it stands a revision, which starts at 0 and rises by one with each
amendment."""

from lawspeaker.engine import Game, Rule, adopting, core
from lawspeaker.procedure.ruleset import renumbering

rule = Rule("procedure/revision-numbers", "Revision numbers", conflicts=[renumbering.rule])


@rule.after(core.Enacted)
def a_new_rule_is_at_nought(game: Game, enacted: core.Enacted) -> None:
    adopting.restate(game, enacted.rule, revision=0)


@rule.after(core.Amended)
def each_amendment_raises_it(game: Game, amended: core.Amended) -> None:
    adopting.restate(game, amended.rule, revision=(game.law.rules[amended.rule].facts.revision or 0) + 1)
