"""When rules clash, one that claims to prevail, or that gives way, settles it. Opposed claims
cancel. Failing that, the rule that has gone longest without amendment wins and, between rules of
one age, the one with the lower number."""

from lawspeaker.engine import Rule, Standing

rule = Rule("procedure/precedence", "Precedence")


@rule.precedence
def longest_unchanged_wins(standing: Standing) -> tuple[int, int]:
    return standing.edition, standing.number
