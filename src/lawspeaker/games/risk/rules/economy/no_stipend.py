"""The payment at the start of each turn is done away with, and is now {stipend}. Players keep what they have."""

from lawspeaker.engine import Rule
from lawspeaker.games.risk.rules.economy import money

rule = Rule("risk/no-stipend", "No stipend", needs=[money.rule])
rule.sets(money.STIPEND, 0)
