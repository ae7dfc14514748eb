"""A proposal lapses if it would raise the number of mutable rules above {most_mutable}. In a game that brought its own
rules, the Admin's working rules are not counted."""

from lawspeaker.engine import EVERYONE, Count, Game, Rule, View
from lawspeaker.engine.facts import WORKING
from lawspeaker.procedure import proposals
from lawspeaker.procedure.ruleset import immutability

rule = Rule("procedure/mutable-limit", "A limit on mutable rules", needs=[immutability.rule])
MOST_MUTABLE = rule.parameter("most_mutable", 25, least=1)
BEFORE = rule.variable("_before", holds=Count, default=0, seen_by=EVERYONE)


def mutable_rules(game: View) -> int:
    return sum(each.facts.mutable is not False and not each.cited_as.startswith(WORKING) for each in game.rules)


@rule.carry_out(proposals.TakesEffect, before=[proposals.make_its_changes])
def count_them_first(game: Game, effect: proposals.TakesEffect) -> None:
    game[BEFORE] = mutable_rules(game)


@rule.carry_out(proposals.TakesEffect, after=[proposals.make_its_changes])
def and_again_afterwards(game: Game, effect: proposals.TakesEffect) -> None:
    if mutable_rules(game) > max(game[MOST_MUTABLE], game[BEFORE]):
        game.refuse(f"There may be at most {game[MOST_MUTABLE]} mutable rules.")
    game[BEFORE] = 0
