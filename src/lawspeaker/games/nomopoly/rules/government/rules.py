"""Every rule binds every player, and a command that would break one is refused with the reason. When rules clash, one
that claims to prevail or to replace another wins, and otherwise the one that has gone longest unchanged.

Enacting a rule repeals any that conflicts with it. Repeal takes away a rule's pieces, items, attributes and timers with
no refund, restores what it replaced, and leaves its past effects standing. A rule that another needs cannot be repealed
alone."""

from lawspeaker.engine import Rule, View
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.procedure import changes, obey_rules, precedence

rule = Rule("nomopoly/rules", "The rules", includes=[obey_rules.rule, precedence.rule, calendar.rule])
rule.text += f"\n\n{calendar.rule.text}"


@rule.adjust(changes.rivals_give_way)
def the_newer_rule_stays(game: View, give_way: bool) -> bool:
    return True
