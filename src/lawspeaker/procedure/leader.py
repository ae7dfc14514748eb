"""There is an office of Leader. Other rules may give it powers."""

from lawspeaker.engine import Rule
from lawspeaker.procedure import offices

rule = Rule("procedure/leader", "The Leader", includes=[offices.rule])
rule.notes.append(offices.rule.text)
LEADER = rule.add(offices.OFFICES, offices.Office("leader", "Leader", "Leads the game, as far as its rules allow."))
