"""When rules clash, an immutable one prevails over a mutable one, and then one with more power over one with less.
Between equals, the lower number prevails. Where the Admin enforces both, and one says that it prevails or gives way,
that comes first. This rule takes the place of any older rule of precedence."""

import re

from lawspeaker.engine import Rule, Standing
from lawspeaker.procedure.ruleset.power import power_of

rule = Rule("procedure/rank", "Precedence by rank")


@rule.precedence
def the_stronger_and_then_the_lower_number(standing: Standing) -> tuple[bool, float, list[int]]:
    number = [int(digits[:15]) for digits in re.findall(r"\d+", standing.cited_as)]
    return standing.facts.mutable is not False, -power_of(standing), number
