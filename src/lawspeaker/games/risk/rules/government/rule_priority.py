"""Every rule binds every player. An order that is malformed, or that would break a rule, is refused with the reason
and costs nothing. Orders that are sent together stand or fall together, except that one which may roll dice or uncover
a secret is settled before the next is judged.

When rules clash, one that claims to prevail, or that gives way, settles it. Failing that, the rule that has gone
longest without amendment wins. Of two amendments that set one figure, the later wins."""

from lawspeaker.engine import Rule
from lawspeaker.procedure import obey_rules, precedence

rule = Rule("risk/rule-priority", "Priority of rules", includes=[obey_rules.rule, precedence.rule])
